"""Estimate each table's easiness and sharpness, under a prior that is itself learnt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice

import numpy as np

from scoring.arrays import Array, Indices, Mask
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.calibration.pooling.gradients import Gradients
from scoring.calibration.pooling.hierarchy import NormalLikelihood, pooled
from scoring.calibration.pooling.priors import Groups, Spreads
from scoring.calibration.pooling.units import averaged
from scoring.calibration.progress import ReportProgress, quietly
from scoring.network.answers import Answers, Starts
from scoring.network.fragments import Fragment
from scoring.network.model import Model
from scoring.network.variables import Node

_SKILL_REACH = 2.0  # The logits of a skill's table at which it is averaged exactly.

# All units move at once, each as if the others stood still, so a whole step would overshoot.
_DAMPING, _LONGEST_STEP, _TOLERANCE = 0.6, 0.5, 1e-3
_LOWEST, _HIGHEST = (-8.0, -4.0), (8.0, 2.0)
# A large sample is taken a part at a time, with a step after each, so that about two passes over
# it are enough. Work is counted in cells propagated.
_MOST_STEPS, _LEADING_STEPS, _LEAST_PART = 80, 8, 500
_WORK_IN_A_PART, _WORK_IN_ALL = 2e7, 2e8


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
    def __init__(
        self,
        proficiencies: Sequence[Node],
        tasks: Mapping[str, Fragment],
        units: Mapping[Key, Unit],
        answers: Answers,
        classes: Indices,
        class_spread: float = 1.0,
        starts: Starts = {},
    ) -> None:
        """`class_spread` is how much more classes differ than those of one school year do."""
        families = {node.variable.id: node.family for node in proficiencies}
        model = Model(proficiencies, [tasks[id] for id in answers], families)
        logits = {key: unit.logits for key, unit in units.items()}
        self._gradients = Gradients(model, logits, answers, classes, starts)
        self._keys = list(units)
        self._cells = model.tree.cells + model.site_cells
        self._parts: list[Indices] = []  # The examinees so far.
        self._likelihoods: dict[int, NormalLikelihood] = {}  # Each part's, when it was last taken.

        sizes, each = np.bincount(classes), list(units.values())
        self._is_skill = np.array([task == PROFICIENCY for task, _ in units])
        centres = [(unit.easiness, np.log(unit.sharpness)) for unit in each]
        self._point = self._centres = np.array(centres + [(0, 0)] * len(sizes))
        earlier = [unit.earlier or [0] * 5 for unit in each] + [[0] * 5] * len(sizes)
        self._earlier = NormalLikelihood.from_numbers(np.array(earlier, dtype=float))
        self._spreads = Spreads(
            [unit.groups for unit in each], sizes, class_spread, any(unit.earlier for unit in each)
        )

    def add(self, examinees: Mask, progress: ReportProgress = quietly) -> dict[Key, Pooled]:
        """The values from these examinees, who must be new, and all who were added before."""
        rows, known = np.flatnonzero(examinees), len(self._parts)
        count = -(-len(rows) // max(int(_WORK_IN_A_PART / self._cells), _LEAST_PART))
        self._parts += [rows[at::count] for at in range(count)]
        needed = [0] * (0 if known else _LEADING_STEPS) + list(range(known, len(self._parts)))
        affordable = min(int(_WORK_IN_ALL / self._cells / len(self._parts[0])), _MOST_STEPS)
        steps = max(len(needed), affordable)
        for step, part in enumerate(islice(chain(needed, cycle(range(len(self._parts)))), steps)):
            progress(step / steps, "Learning from the answers")
            self._likelihoods[part] = self._gradients.near(self._point, self._parts[part])
            likelihood = sum(self._likelihoods.values(), self._earlier)
            posterior, deviations = pooled(likelihood, self._centres, self._spreads.tiers)
            self._spreads.update(deviations)
            if self._move_towards(posterior.mean) < _TOLERANCE and step >= len(needed):
                break
        own, reach = slice(len(self._keys)), np.where(self._is_skill, _SKILL_REACH, 1.0)
        values = averaged(self._point[own], posterior.covariance[own], reach).tolist()
        found = zip(self._keys, values, likelihood.numbers[own].tolist(), strict=True)
        return {key: Pooled(easy, sharp, numbers) for key, (easy, sharp), numbers in found}

    def _move_towards(self, mode: Array) -> float:
        """Take a damped Newton step, and return the furthest that any parameter had to go."""
        move = mode.clip(_LOWEST, _HIGHEST) - self._point
        longest = abs(move).max(axis=1, keepdims=True)
        share = np.minimum(_DAMPING, _LONGEST_STEP / longest.clip(_TOLERANCE))
        self._point = self._point + share * move
        return float(longest.max())
