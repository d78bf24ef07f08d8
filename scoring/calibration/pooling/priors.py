"""How far tasks, skills and classes are expected to lie from others of their kind.

Each has two parameters: easiness, in logits, and log sharpness. A task's are drawn around its
template's, those around its skill's, and those around the bank's. A skill's are drawn around those
of all skills. A class's say where its pupils stand, so that a strong class is not mistaken for
easy tasks.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.arrays import Array, Indices
from scoring.calibration.pooling.hierarchy import Normals, Tier

# Standard deviations of the two parameters: of a unit around its template, of that around its
# skill, of that around the bank, and of the bank around the starting values.
_FROM_A_TEMPLATE = [(0.6, 0.28), (0.4, 0.15), (0.3, 0.12), (1.0, 0.35)]
_LONE_TASK = [(0.72, 0.32), (0, 0), (0.3, 0.12), (1.0, 0.35)]
_SKILL = [(0.5, 0.15), (0, 0), (0, 0), (0.4, 0.3)]
_CLASS = [(0.35, 0.1), (0, 0), (0, 0), (0, 0)]
# How many well-measured tasks the first of those is worth, when the bank's own spread is learnt.
_SPREAD_WEIGHT = 3
# Most classes are near the average and a few are sets, so their prior is Student's t.
_CLASS_DEGREES = 2
_CLASS_SIZE = 30  # A larger group is taken to be several classes, and so nearer the average.


@dataclass(frozen=True)
class Groups:
    """Those that a task belongs to."""

    skill: Hashable
    template: Hashable | None


class Spreads:
    """The hierarchy's `tiers`, whose units are the tasks and skills and then the classes."""

    def __init__(
        self, groups: Sequence[Groups | None], sizes: Indices, class_spread: float, carries_on: bool
    ) -> None:
        """`groups` is None for a skill. `sizes` counts each class's members. `carries_on` says
        that earlier classes were learnt from.
        """
        # A bank's first class has no other to stand out from, so only its answers can move it far.
        self._can_compare = carries_on or len(sizes) > 1
        paths = [(bool(g), g and g.skill, g and g.template) for g in groups]
        sds = [(_FROM_A_TEMPLATE if g.template else _LONE_TASK) if g else _SKILL for g in groups]
        scales = class_spread * np.sqrt(_CLASS_SIZE / sizes.clip(_CLASS_SIZE))
        all_sds = np.concatenate([np.array(sds), scales[:, None, None] * _CLASS])
        self.tiers = _tiers([*paths, *[(None, None, None)] * len(sizes)], all_sds)
        self._usual, self._classes = all_sds[:, 0], slice(len(groups), None)
        self._tasks = np.flatnonzero([bool(each) for each in groups])

    def update(self, deviations: Normals) -> None:
        """One step of empirical Bayes, from how far the units now seem to lie from their groups.

        If tasks are more alike than was expected, the ones that seem sharpest are mostly lucky.
        Adaptive tests choose just those, so the spread must be learnt and not assumed.
        """
        sd, tasks, classes = self.tiers[0].sd.copy(), self._tasks, self._classes
        # MacKay's update: the squared deviations, over the number that the answers determine.
        determined = 1 - deviations.covariance[tasks].diagonal(axis1=1, axis2=2) / sd[tasks] ** 2
        squares = np.square(deviations.mean[tasks] / self._usual[tasks]).sum(axis=0)
        ratio = (squares + _SPREAD_WEIGHT) / (determined.sum(axis=0) + _SPREAD_WEIGHT)
        sd[tasks] = self._usual[tasks] * np.sqrt(ratio)
        if self._can_compare:
            sd[classes] = self._class_sd(deviations.mean[classes])
        self.tiers[0] = replace(self.tiers[0], sd=sd)

    def _class_sd(self, offsets: Array) -> Array:
        """A t prior acts as a normal one that widens as a class proves to be unusual."""
        squares = _CLASS_DEGREES * self._usual[self._classes] ** 2 + offsets**2
        return np.sqrt(squares / (_CLASS_DEGREES + 1))


def _tiers(paths: Sequence[tuple[Hashable, ...]], sds: Array) -> list[Tier]:
    """`paths` names each unit's groups, the largest first. `sds` is [unit, tier, 2]."""
    tiers, members = [], np.arange(len(paths))  # One unit stands for each member of a tier.
    for tier, depth in enumerate(range(len(paths[0]), -1, -1)):
        groups: dict[Hashable, int] = {}
        names = (paths[unit][:depth] for unit in members.tolist())
        parent = np.array([groups.setdefault(name, len(groups)) for name in names])
        tiers.append(Tier(parent, sds[members, tier]))
        members = members[np.unique(parent, return_index=True)[1]]
    return tiers
