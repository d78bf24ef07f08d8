"""Follow each examinee's record through a history."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from typing import Any

import numpy as np
import scipy

from itembank.analysis.histories.matching import Matched, item_of, match
from itembank.bank.compiler import CompiledBank
from itembank.bank.rates import dynamics_of
from itembank.formats.responses.history import HistoryFile
from scoring.arrays import NONE, Array
from scoring.learning.dynamics import LEAST_CHANCE
from scoring.learning.history import History, Item, records
from scoring.learning.measures import prediction_measures
from scoring.library.tables import ResultTable
from scoring.network.belief import Belief
from scoring.network.recalibration import cumulative_logits, recalibrated, standardised


@dataclass(frozen=True, repr=False, eq=False)
class Tracking:
    """`posteriors` has an array [examinee, state] for each skill, after the examinee's last row."""

    examinees: Sequence[str]
    posteriors: dict[str, Array]
    answers: ResultTable  # Each row's `predicted` chance of full marks, and whether it was `right`.
    mastery: ResultTable  # The probability that each skill is mastered, at the end.

    @property
    def measures(self) -> dict[str, Any]:
        """How good the predictions were."""
        given = ~np.isnan(self.answers["right"])
        return prediction_measures(self.answers["predicted"][given], self.answers["right"][given])

    def __repr__(self) -> str:
        return f"<Tracking: rows {self.answers.shape[0]:,}, examinees {len(self.examinees):,}>"


def track(bank: CompiledBank, file: HistoryFile, ignore_unknown: bool = False) -> Tracking:
    history, model = _with_usual_values(match(file, bank, ignore_unknown), bank), bank.model([])
    predicted = np.empty(len(history.item))
    margins = {id: list[Array]() for id in model.skills}
    each_examinee = records(dynamics_of(bank, model), history)
    # The network takes a batch of examinees in little more time than one.
    while batch := list(islice(each_examinee, min(model.batch_size, 200))):
        for _, rows, chances in batch:
            predicted[rows] = chances
        evidence = np.hstack([record.belief(model).evidence for record, _, _ in batch])
        belief = Belief(model, evidence, np.zeros(len(batch), dtype=bool))
        for id, own in margins.items():
            own.append(belief.marginal(id))
    posteriors = {id: np.concatenate(own) for id, own in margins.items()}
    mastery = {id: own @ model.skills[id].mastered for id, own in posteriors.items()}
    full_marks = np.array([*(item.table.shape[1] - 1 for item in history.items), 0])
    right = np.where(history.mark == NONE, np.nan, history.mark == full_marks[history.item])
    labels = {"examinee": file.cells.examinees, "task": [each or None for each in file.tasks]}
    return Tracking(
        file.examinees,
        posteriors,
        ResultTable(labels, {"predicted": predicted, "right": right}),
        ResultTable({"examinee": file.examinees}, mastery),
    )


def _with_usual_values(matched: Matched, bank: CompiledBank) -> History:
    """A task that the bank lacks gets the mean, over its skills' tasks, of the weakest pupils'
    chance of full marks and of the strongest's.
    """
    items = list(matched.history.items)
    lacking = [at for at, key in enumerate(matched.keys) if not key and items[at].table.size]
    ranges = defaultdict[str, list[tuple[float, float]]](list)
    for task in bank.tasks.values() if lacking else []:
        for item in (item_of(task, part.id) for part in task.parts):
            chances = item.table[:, -1].tolist()
            for skill in item.skills:
                ranges[skill].append((min(chances), max(chances)))
    usual = {id: list(map(fmean, zip(*own, strict=True))) for id, own in ranges.items()}
    for at in lacking if usual else []:
        own = [usual[id] for id in items[at].skills if id in usual] or list(usual.values())
        low, high = scipy.special.logit(np.mean(own, axis=0).clip(LEAST_CHANCE, 1 - LEAST_CHANCE))
        logits = standardised(cumulative_logits(items[at].table))[0]
        items[at] = Item(items[at].skills, recalibrated(logits, (high + low) / 2, (high - low) / 2))
    return replace(matched.history, items=items)
