"""What each parent tells about a variable, and the variable's table with some parents averaged out.

Both come from profiles drawn from the whole network, which is easy however wide it is.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod

import numpy as np
import scipy

from scoring.arrays import Array, Indices
from scoring.chance import draw, key_of
from scoring.network.profiles import cell_of
from scoring.network.variables import Node, Variable, parents_first

PROFILES = 20_000
# A row that few profiles reach leans, with the weight of this many, on profiles at the same level.
_PSEUDO_COUNT = 2.0
_MOST_STAND_INS, _FEWEST_STAND_INS, _STAND_IN_CELLS = 64, 4, 2**16
_MOST_RANKED_ROWS = 256

States = Mapping[str, Indices]  # By variable, [profile].


@dataclass(frozen=True)
class Conditional:
    """A skill's distribution, which may have too many parents to be written out as a table."""

    node: Node
    firm: frozenset[str] = frozenset()  # The parents that are the last to be dropped.
    # Each of these parents of `node` stands for several skills, and is mastered if they all are.
    all_of: Mapping[str, tuple[Variable, ...]] = field(default_factory=dict)

    @cached_property
    def parents(self) -> tuple[Variable, ...]:
        return tuple(each for p in self.node.parents for each in self.all_of.get(p.id, [p]))

    def rows(self, states: States) -> Array:
        """[profile, state]"""
        own = {}
        for parent in self.node.parents:
            own[parent.id] = states[parent.id]
            if group := self.all_of.get(parent.id):
                met = np.all([each.mastered[states[each.id]] for each in group], axis=0)
                own[parent.id] = met * (parent.size - 1)
        table = self.node.table.reshape(-1, self.node.variable.size)
        return table.take(np.atleast_1d(cell_of(self.node.parents, own)), axis=0)


def draw_profiles(skills: Mapping[str, Conditional], count: int = PROFILES) -> States:
    """By ancestral sampling. Each skill has its own seed, so an edit moves only its descendants."""
    states: dict[str, Indices] = {}
    for id in parents_first({id: [p.id for p in each.parents] for id, each in skills.items()}):
        rows, uniforms = skills[id].rows(states), np.random.default_rng(key_of(id)).random(count)
        drawn = draw(rows, np.arange(count) % len(rows), uniforms)
        states[id] = drawn.astype(np.min_scalar_type(rows.shape[1]))
    return states


@dataclass(frozen=True, eq=False)
class Family:
    """Probabilities that depend on some skills: a skill's own, or those of several tasks."""

    level: Variable | None  # If they depend on the level too.
    parents: tuple[Variable, ...]
    rows: Callable[[States], Array]  # [profile, probability]
    profiles: States

    def ranked(self, first: frozenset[str]) -> dict[Variable, float]:
        """The parents, with the nats that each adds to the level and those before it.

        The next is always the one that adds most, but those in `first` come before the others.
        """
        ranked: dict[Variable, float] = {}
        entropy, left = self._entropy([]), list(self.parents)
        while left:
            choices = [each for each in left if each.id in first] or left
            best, after = choices[0], entropy
            # Beyond this, the profiles are too few to tell the parents apart.
            if prod(each.size for each in ranked) < _MOST_RANKED_ROWS:
                entropies = [self._entropy([*ranked, each]) for each in choices]
                best, after = choices[int(np.argmin(entropies))], min(entropies)
            ranked[best], entropy = max(entropy - after, 0.0), after
            left.remove(best)
        return ranked

    def averaged(self, kept: Sequence[Variable], merged: Indices) -> tuple[Array, float]:
        """The table [merged level, *kept, probability], and its mean distance from the true rows.

        `merged` numbers the state into which each of the level's is merged.
        """
        states, counts, rows = self._distinct
        bands = merged[states[self.level.id]] if self.level else np.zeros(len(rows), np.intp)
        shape = (int(merged.max()) + 1 if self.level else 1, *(each.size for each in kept))
        cell = cell_of(kept, states, bands)
        sums = _sums(cell, counts[:, None] * rows, prod(shape))
        sums += _PSEUDO_COUNT * self._supposed(kept, merged, shape)
        table = sums / (np.bincount(cell, counts, prod(shape)) + _PSEUDO_COUNT)[:, None]
        distance = counts @ np.abs(table[cell] - rows).sum(axis=1) / (counts @ rows.sum(axis=1))
        return table.reshape(*shape, -1), float(distance / 2)

    def _supposed(self, kept: Sequence[Variable], merged: Indices, shape: tuple[int, ...]) -> Array:
        """[row, probability]: the mean for profiles at each level, with the kept parents set."""
        count = int(np.clip(_STAND_IN_CELLS // prod(shape), _FEWEST_STAND_INS, _MOST_STAND_INS))
        chosen = np.arange(count)[None]
        if self.level:
            bands = merged[self.profiles[self.level.id][: PROFILES // 4]]
            chosen = np.array(
                [np.resize(np.flatnonzero(bands == b), count) for b in range(shape[0])]
            )
        band, *grid = np.indices(shape).reshape(len(shape), -1)
        states = {each.id: self.profiles[each.id][chosen][band] for each in self._variables}
        for parent in self.parents:
            # With both extremes among them, nothing becomes impossible that the model allows.
            states[parent.id][:, :2] = 0, parent.size - 1
        for parent, column in zip(kept, grid, strict=True):
            states[parent.id][:] = column[:, None]
        rows = self.rows({id: each.ravel() for id, each in states.items()})
        return np.asarray(rows.reshape(len(band), count, -1).mean(axis=1))

    def _entropy(self, given: Sequence[Variable]) -> float:
        states, counts, rows = self._distinct
        given = [self.level, *given] if self.level else given
        cell = cell_of(given, states, np.zeros(len(rows), np.intp))
        sums, totals = _sums(cell, counts[:, None] * rows), np.bincount(cell, counts)
        means = sums / np.maximum(totals, 1)[:, None]
        return float(totals @ scipy.special.entr(means).sum(axis=1) / counts.sum())

    @property
    def _variables(self) -> tuple[Variable, ...]:
        return (self.level, *self.parents) if self.level else self.parents

    @cached_property
    def _distinct(self) -> tuple[States, Array, Array]:
        """The combinations of parents that occur, how often each does, and their rows."""
        shape = [each.size for each in self._variables]
        if prod(shape) > PROFILES:
            return self.profiles, np.ones(PROFILES), self.rows(self.profiles)
        counts = np.bincount(cell_of(self._variables, self.profiles))
        found = np.unravel_index(np.flatnonzero(counts), shape)
        states = {each.id: column for each, column in zip(self._variables, found, strict=True)}
        return states, counts[counts > 0].astype(float), self.rows(states)


def _sums(cell: Indices, rows: Array, cells: int = 0) -> Array:
    """[cell, column]: the sum of the rows that fall in each cell."""
    width = rows.shape[1]
    places = (cell[:, None] * width + np.arange(width)).ravel()
    return np.asarray(np.bincount(places, rows.ravel(), cells * width), float).reshape(-1, width)
