"""What is believed about the tables before any answer is seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from math import prod

import numpy as np

from scoring.arrays import Array, Mask
from scoring.calibration.models.layout import PROFICIENCY, Key, Layout
from scoring.calibration.models.parametric_families import ParametricFamily
from scoring.network.variables import Node

# For maximum likelihood. It only keeps finite the estimates of a task that everyone got right.
_FLAT_SD = 100.0
# Of a normal prior around each of an author's numbers. It settles what pseudo-counts cannot, such
# as how two probabilities are shared among a slope, a difficulty, a guess and a slip.
_AUTHORS_SD = 1.0
# However many rows a free table has, each gets at least this share of the prior's weight.
_LEAST_ROW_SHARE = 0.1
# With a smaller pseudo-count, a Dirichlet's tail in log odds is too long for MCMC to explore.
_LEAST_SAMPLED_COUNT = 0.5
_LEAST_SAMPLED_COUNT = 0.5


@dataclass(frozen=True)
class Prior:
    """With a `weight`, each table's present values count as that many examinees' answers.

    Without, the fit is by maximum likelihood, or if it is `sampled` has vague priors.
    """

    weight: float = 0.0
    sampled: bool = False
    own_weights: Mapping[Key, float] = field(default_factory=dict)  # In place of `weight`.

    def pseudo_counts(self, key: Key, node: Node, least_share: float = 0.0) -> Array:
        """[row, state]: `weight` examinees, spread evenly over levels and normally over a scale."""
        if not self.weight:
            return np.zeros(node.table.shape).reshape(-1, node.variable.size)
        each = [
            np.exp(-np.square(parent.values) / 2) if parent.scale else np.ones(parent.size)
            for parent in node.parents
        ]
        shares = reduce(np.multiply.outer, each, np.ones(())).reshape(-1, 1) + 1e-12
        shares = np.maximum(shares / shares.sum(), least_share)
        weight = self.own_weights.get(key, self.weight)
        return np.asarray(weight * shares * node.table.reshape(len(shares), -1))

    def for_free_rows(self, layout: Layout, key: Key) -> tuple[Array, float]:
        """Pseudo-counts [row, state], and the least pseudo-count of any free probability."""
        counts = self.pseudo_counts(key, layout.nodes[key], _LEAST_ROW_SHARE)
        if not self.sampled:
            return counts, 0.0
        return counts, _LEAST_SAMPLED_COUNT if self.weight else _flat_count(layout, key)

    def for_parameters(self, family: ParametricFamily, starts: Array) -> tuple[Array, Array, Mask]:
        """Normal priors: their means, standard deviations, and which are on the log scale."""
        plain = np.zeros(family.size, dtype=bool)
        if self.weight:
            return starts, np.full(family.size, _AUTHORS_SD), plain
        if self.sampled:
            return *family.vague, family.positive
        return np.zeros(family.size), np.full(family.size, _FLAT_SD), plain


def _flat_count(layout: Layout, key: Key) -> float:
    """The pseudo-count of a flat prior. In a saturated model, where each skill is a child of all
    earlier ones, the prior is flat over whole profiles: one for each profile of the later skills.
    """
    skills = list(layout.model.proficiencies.values())
    if key[0] != PROFICIENCY or any(len(node.parents) != at for at, node in enumerate(skills)):
        return 1.0
    return prod(node.variable.size for node in skills[layout.number[key[1]] + 1 :])
