"""One calibration from start to end, as the command, the jobs and a notebook all run it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from itembank.analysis.calibration.fitting import Fitted, fit_model
from itembank.analysis.calibration.options import Options
from itembank.bank.parameters import BankCandidate
from itembank.formats.responses.background import design_of, groups_of
from itembank.formats.responses.reader import Responses
from itembank.problems import BadInput
from scoring.arrays import Indices
from scoring.calibration.diagnostics.dif import Dif, differential_functioning
from scoring.calibration.diagnostics.task_scores import TaskScores
from scoring.calibration.estimation.fitting import Fit
from scoring.calibration.population.model import Population, indicators_of, levels_of
from scoring.calibration.population.regression import (
    Average,
    Coefficient,
    Design,
    Prediction,
    Regression,
)
from scoring.calibration.progress import ReportProgress, part_of, quietly
from scoring.calibration.run import Evaluation, answers_of, cautions, evaluate, usable
from scoring.errors import Unavailable, unknown
from scoring.network.answers import starts_of


@dataclass(frozen=True)
class SkillRegression:
    coefficients: list[Coefficient]
    log_bayes_factors: dict[str, float]  # Of each set of predictors, against none.
    average: Average | Unavailable
    predictions: dict[str, Prediction] | Unavailable


@dataclass(eq=False)
class Calibration:
    options: Options
    models: list[Fitted]  # The first is the one asked for, and the others are its rivals.
    responses: Responses
    used: list[int]  # Positions in the responses of the examinees who were not left out.
    scores: TaskScores
    notes: list[str]
    evaluation: Evaluation | None = None
    dif: list[Dif] | Unavailable | None = None
    plausible_values: Indices | None = None  # [draw, examinee, skill]
    regressions: dict[str, SkillRegression] = field(default_factory=dict)

    @property
    def fit(self) -> Fit:
        return self.models[0].fit

    @property
    def examinees(self) -> list[str]:
        return [self.responses.examinees[at] for at in self.used]


def calibrate(
    candidates: Sequence[tuple[BankCandidate, Responses]],
    options: Options,
    progress: ReportProgress = quietly,
) -> Calibration:
    """Each candidate comes with its own reading of the same examinees' answers."""
    first, responses = candidates[0]
    readings = [(candidate, own.answers) for candidate, own in candidates]
    kept, notes = usable(readings, len(responses.examinees))
    columns = {name: list(compress(responses.background[name], kept)) for name in options.columns}
    # A group or background column may be refused, so read them before the long work of fitting.
    groups = groups_of(options.group, columns[options.group]) if options.group else None
    design = _design(options, columns)

    known = starts_of(responses.starts, kept)
    models, share = [], (0.75 if options.mcmc else 0.4) / len(candidates)
    for at, (candidate, answers) in enumerate(readings):
        prefix = f"{candidate.name}. " if len(candidates) > 1 else ""
        watch = part_of(progress, at * share, (at + 1) * share, prefix)
        models.append(fit_model(candidate, answers_of(answers, kept), options, watch, known))
    fit, progress = models[0].fit, part_of(progress, share * len(models), 1)
    scores = TaskScores(fit.likelihood, responses.adaptive)
    notes = [*responses.notes, *notes, *cautions(first, fit)]
    found = Calibration(options, models, responses, np.flatnonzero(kept).tolist(), scores, notes)
    if options.fit:
        progress(0, "Measuring fit and reliability")
        found.evaluation = evaluate(fit, scores, options.seed, part_of(progress, 0.1, 0.7))
    if groups:
        found.dif = differential_functioning(fit, scores, *groups, part_of(progress, 0.7, 0.8))
    if design or options.plausible_values:
        _add_population(found, design, groups[1] if groups else None, part_of(progress, 0.8, 1))
    return found


def _design(options: Options, columns: Mapping[str, Sequence[str]]) -> Design | None:
    design = design_of({n: columns[n] for n in options.background}) if options.background else None
    for term in options.coefficient_priors:
        if not design or term not in design.terms:
            raise BadInput(unknown("term", term, design.terms if design else []))
    return design


def _add_population(
    found: Calibration, design: Design | None, groups: Indices | None, progress: ReportProgress
) -> None:
    options, fit = found.options, found.fit
    rng = np.random.default_rng(options.seed)
    predictors = design.matrix if design else np.empty((len(found.used), 0))
    if groups is not None and options.group not in options.background:
        # Unless the draws allow for the groups, they understate the differences between them.
        predictors = np.hstack([predictors, indicators_of(groups)])
    values = Population(fit, predictors, progress).plausible_values(options.imputations, rng)
    found.plausible_values = values
    if not design:
        return
    sets = options.predictor_sets or {name: [name] for name in options.background}
    sets = sets | ({"all predictors": options.background} if len(options.background) > 1 else {})
    priors = options.coefficient_priors
    for at, (id, variable) in enumerate(fit.layout.model.skills.items()):
        progress(0.9, f"Regressing {id} on the background")
        regression = Regression(design, levels_of(variable)[values[:, :, at]], not variable.scale)
        found.regressions[id] = SkillRegression(
            regression.coefficients(priors),
            {name: regression.log_evidence(each, priors) for name, each in sets.items()},
            regression.average(),
            regression.predictive_scores(rng),
        )
