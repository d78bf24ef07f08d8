"""The posterior of a nested normal model, in which each unit has two parameters.

A unit's parameters are drawn around those of its group, and each group's around those of a larger
one. With normal likelihoods, one pass up the hierarchy and one down give the exact posterior.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices


@dataclass(frozen=True)
class NormalLikelihood:
    """For each unit, exp(θ·linear − θ·information·θ / 2)."""

    information: Array  # [unit, 2, 2]
    linear: Array  # [unit, 2]

    @classmethod
    def from_numbers(cls, numbers: Array) -> "NormalLikelihood":
        return cls(numbers[:, [2, 3, 3, 4]].reshape(-1, 2, 2), numbers[:, :2])

    @property
    def numbers(self) -> Array:
        """[unit, 5], for storing."""
        return np.hstack([self.linear, self.information.reshape(-1, 4)[:, [0, 1, 3]]])

    def __add__(self, other: "NormalLikelihood") -> "NormalLikelihood":
        return NormalLikelihood(self.information + other.information, self.linear + other.linear)


@dataclass(frozen=True)
class Tier:
    """The units, or one kind of group."""

    parent: Indices  # [member]: its group in the next tier up. In the top tier, all are 0.
    sd: Array  # [member, 2]: how far it is expected to lie from that group.


@dataclass(frozen=True)
class Normals:
    mean: Array  # [unit, 2]
    covariance: Array  # [unit, 2, 2]


def pooled(
    likelihood: NormalLikelihood, centres: Array, tiers: Sequence[Tier]
) -> tuple[Normals, Normals]:
    """The posterior of each unit's parameters, and of how far they lie from its group's.

    `centres` are the prior means, [unit, 2]. `tiers` starts with the units and goes up.
    """
    information = likelihood.information
    linear = likelihood.linear - np.einsum("uij,uj->ui", information, centres)
    on_the_way_up = []
    for tier in tiers:
        variance = np.square(tier.sd)
        # The share of a member's likelihood that reaches its group.
        passed = np.linalg.inv(np.eye(2) + information * variance[:, None, :])
        on_the_way_up.append((tier.parent, passed, variance[:, :, None] * passed, linear))
        information = _summed(passed @ information, tier.parent)
        linear = _summed(np.einsum("uij,uj->ui", passed, linear), tier.parent)

    members = Normals(np.zeros((1, 2)), np.zeros((1, 2, 2)))
    for parent, passed, given_group, linear in reversed(on_the_way_up):
        group = Normals(members.mean[parent], members.covariance[parent])
        own = Normals(np.einsum("uij,uj->ui", given_group, linear), given_group)
        members = _added(own, passed, group)
    deviations = _added(own, passed - np.eye(2), group)
    return Normals(centres + members.mean, members.covariance), deviations


def _added(own: Normals, weights: Array, group: Normals) -> Normals:
    """The distribution of own + group @ weights, for independent normals."""
    mean = own.mean + np.einsum("ui,uij->uj", group.mean, weights)
    return Normals(mean, own.covariance + weights.transpose(0, 2, 1) @ group.covariance @ weights)


def _summed(values: Array, groups: Indices) -> Array:
    sums = np.zeros((groups.max() + 1, *values.shape[1:]))
    np.add.at(sums, groups, values)
    return sums
