"""Discrete variables, and abilities on a scale cut into cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from statistics import NormalDist

import numpy as np

from scoring.arrays import Array, Mask
from scoring.errors import ModelError, unknown


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    cells: int

    @property
    def edges(self) -> Array:
        # Rounded so that a cut typed as 0.3 falls on the edge at 0.3, not a hair beside it.
        return np.linspace(self.low, self.high, self.cells + 1).round(12)

    @property
    def midpoints(self) -> Array:
        return ((self.edges[:-1] + self.edges[1:]) / 2).round(12) + 0.0


@dataclass(frozen=True)
class Variable:
    """States run from lowest to highest. `mastery` is a state's position or, on a scale, a cut."""

    id: str
    states: tuple[str, ...]
    values: tuple[float, ...]
    mastery: float
    scale: Scale | None = None

    @classmethod
    def with_states(
        cls,
        id: str,
        states: Sequence[str],
        values: Sequence[float] | None = None,
        mastery: str | None = None,
    ) -> "Variable":
        if len(states) < 2:
            raise ModelError("a variable needs at least two states")
        if len(set(states)) < len(states):
            raise ModelError("two states have the same name")
        if values is not None and len(values) != len(states):
            raise ModelError(f"there are {len(states)} states but {len(values)} values")
        if mastery is not None and mastery not in states:
            raise ModelError(unknown("mastery state", mastery, states))
        position = len(states) - 1 if mastery is None else states.index(mastery)
        return cls(id, tuple(states), tuple(values or normal_scores(len(states))), position)

    @classmethod
    def on_scale(cls, id: str, scale: Scale, mastery: float = 0.0) -> "Variable":
        if scale.low >= scale.high:
            raise ModelError("the low end of a scale must be below its high end")
        values = tuple(scale.midpoints.tolist())
        return cls(id, tuple(f"{value:.10g}" for value in values), values, mastery, scale)

    @property
    def size(self) -> int:
        return len(self.states)

    @property
    def mastered(self) -> Mask:
        """[state]: does it count as mastered?"""
        positions = np.array(self.values) if self.scale else np.arange(self.size)
        return positions >= self.mastery

    def position(self, state: str) -> int:
        if state not in self.states:
            raise ModelError(unknown(f"state of {self.id}:", state, self.states))
        return self.states.index(state)


@dataclass(frozen=True, eq=False)
class Node:
    """A variable with its conditional probabilities, [*parents, state]."""

    variable: Variable
    parents: tuple[Variable, ...]
    table: Array

    @property
    def family(self) -> tuple[str, ...]:
        return (*(parent.id for parent in self.parents), self.variable.id)


@cache
def normal_scores(count: int) -> tuple[float, ...]:
    """The medians of `count` equally likely slices of a standard normal."""
    return tuple(NormalDist().inv_cdf((k + 0.5) / count) for k in range(count))


def parents_first(parents: Mapping[str, Sequence[str]]) -> list[str]:
    """The keys, each after its parents. Parents that are not keys are left out."""
    try:
        return [id for id in TopologicalSorter(parents).static_order() if id in parents]
    except CycleError as cycle:
        raise ModelError(f"the parents form a cycle: {' → '.join(cycle.args[1])}") from None


def with_ancestors(ids: Iterable[str], parents_of: Callable[[str], Iterable[str]]) -> set[str]:
    """The ids, their parents, their parents' parents, and so on."""
    found, waiting = set[str](), list(ids)
    while waiting:
        if (id := waiting.pop()) not in found:
            found.add(id)
            waiting += parents_of(id)
    return found
