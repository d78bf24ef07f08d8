"""What a calibration says of each examinee, as tables."""

import numpy as np

from itembank.analysis.calibration.run import Calibration
from scoring.calibration.diagnostics.comparison import averaged_mastery
from scoring.calibration.diagnostics.reliability import expectations
from scoring.calibration.population.model import levels_of
from scoring.library.tables import ResultTable


def averaged_scores(found: Calibration) -> ResultTable:
    """Mastery averaged over the models that converged, and the first model's abilities."""
    models = [each for each in found.models if each.fit.converged]
    bics = np.array([-2 * each.criteria.bic.value for each in models])
    columns = dict(averaged_mastery([each.fit for each in models], bics))
    # Each model gives a scale its own unit, so abilities are not averaged.
    if scales := [id for id, each in found.fit.layout.model.skills.items() if each.scale]:
        means = expectations(found.fit, levels_of)
        squares = expectations(found.fit, lambda skill: levels_of(skill) ** 2)
        for id in scales:
            columns[f"{id}.mean"] = means[id]
            columns[f"{id}.sd"] = np.sqrt((squares[id] - means[id] ** 2).clip(0))
    return ResultTable({"examinee": found.examinees}, columns)


def plausible_values(found: Calibration) -> ResultTable:
    assert found.plausible_values is not None
    columns = {
        f"{id}.{number}": levels_of(variable)[draw[:, at]]
        for at, (id, variable) in enumerate(found.fit.layout.model.skills.items())
        for number, draw in enumerate(found.plausible_values, start=1)
    }
    return ResultTable({"examinee": found.examinees}, columns)
