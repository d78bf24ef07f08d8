"""Estimate each table's easiness and sharpness, under a prior that is itself learnt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices, Mask
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.calibration.pooling.gradients import Gradients
from scoring.calibration.pooling.hierarchy import NormalLikelihood, pooled
from scoring.calibration.pooling.priors import Groups, Spreads
from scoring.calibration.pooling.units import averaged
from scoring.calibration.progress import ReportProgress, part_of, quietly
from scoring.network.answers import Answers
from scoring.network.fragments import Fragment
from scoring.network.model import Model
from scoring.network.variables import Node

_SKILL_REACH = 2.0  # The logits of a skill's table at which it is averaged exactly.

# All units move at once, each as if the others stood still, so a whole step would overshoot.
_DAMPING, _LONGEST_STEP, _TOLERANCE = 0.6, 0.5, 1e-3
_LOWEST, _HIGHEST = (-8.0, -4.0), (8.0, 2.0)
# Large samples get fewer steps, after a part of the sample has led the way.
_MOST_STEPS, _LEAST_STEPS, _CELLS_PROPAGATED, _LEADING_PART = 60, 3, 2e8, 8


@dataclass(frozen=True)
class Unit:
    """A table to learn. See `scoring.network.recalibration`."""

    logits: Array  # [row, step]
    easiness: float
    sharpness: float
    groups: Groups | None = None  # Only a task has any.
    earlier: Sequence[float] | None = None  # The `likelihood` that earlier answers gave it.


@dataclass(frozen=True)
class Pooled:
    """A unit's values, averaged over what is still unknown."""

    easiness: float
    sharpness: float
    likelihood: list[float]  # Of all its answers so far, as `NormalLikelihood.numbers`.


class Estimator:
    """Each call of `fit` starts from where the last one ended."""

    def __init__(
        self,
        proficiencies: Sequence[Node],
        tasks: Mapping[str, Fragment],
        units: Mapping[Key, Unit],
        answers: Answers,
        classes: Indices,
        class_spread: float = 1.0,
    ) -> None:
        """`class_spread` is how much more classes differ than those of one school year do."""
        families = {node.variable.id: node.family for node in proficiencies}
        model = Model(proficiencies, [tasks[id] for id in answers], families)
        logits = {key: unit.logits for key, unit in units.items()}
        self._gradients, self._keys = Gradients(model, logits, answers, classes), list(units)
        self._cells = model.tree.cells + model.site_cells

        sizes, each = np.bincount(classes), list(units.values())
        self._is_skill = np.array([task == PROFICIENCY for task, _ in units])
        starts = [(unit.easiness, np.log(unit.sharpness)) for unit in each]
        self._point = self._centres = np.array(starts + [(0, 0)] * len(sizes))
        earlier = [unit.earlier or [0] * 5 for unit in each] + [[0] * 5] * len(sizes)
        self._earlier = NormalLikelihood.from_numbers(np.array(earlier, dtype=float))
        self._spreads = Spreads([unit.groups for unit in each], sizes, class_spread)

    def fit(self, examinees: Mask, progress: ReportProgress = quietly) -> dict[Key, Pooled]:
        rows = np.flatnonzero(examinees)
        steps = int(np.clip(_CELLS_PROPAGATED / self._cells / len(rows), _LEAST_STEPS, _MOST_STEPS))
        if steps < _MOST_STEPS and self._point is self._centres:
            lead = min(steps * _LEADING_PART // 2, _MOST_STEPS)
            self._approach_mode(rows[::_LEADING_PART], lead, part_of(progress, 0, 0.3))
        likelihood = self._approach_mode(rows, steps, part_of(progress, 0.3, 1))
        own = slice(len(self._keys))
        covariance = pooled(likelihood, self._centres, self._spreads.tiers)[0].covariance
        reach = np.where(self._is_skill, _SKILL_REACH, 1.0)
        values = averaged(self._point[own], covariance[own], reach).tolist()
        found = zip(self._keys, values, likelihood.numbers[own].tolist(), strict=True)
        return {key: Pooled(*pair, numbers) for key, pair, numbers in found}

    def _approach_mode(
        self, rows: Indices, steps: int, progress: ReportProgress
    ) -> NormalLikelihood:
        """Damped Newton steps towards the posterior's mode. Returns the last likelihood."""
        for step in range(steps):
            progress(step / steps, "Learning from the answers")
            likelihood = self._gradients.near(self._point, rows) + self._earlier
            posterior, deviations = pooled(likelihood, self._centres, self._spreads.tiers)
            self._spreads.update(deviations)
            move = posterior.mean - self._point
            longest = abs(move).max(axis=1, keepdims=True)
            move *= np.minimum(_DAMPING, _LONGEST_STEP / longest.clip(_TOLERANCE))
            self._point = (self._point + move).clip(_LOWEST, _HIGHEST)
            if longest.max() < _TOLERANCE:
                break
        return likelihood
