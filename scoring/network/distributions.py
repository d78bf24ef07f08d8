"""Conditional distributions: each turns a few parameters into a table of probabilities."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import prod
from typing import Annotated, Protocol
from weakref import WeakValueDictionary

import numpy as np

from scoring.arrays import Array
from scoring.errors import ModelError, unknown
from scoring.network import curves
from scoring.network.curves import COMBINATIONS
from scoring.network.variables import Node, Variable

MAX_TABLE_CELLS = 2**20
ROW_SUM_TOLERANCE = 0.01

Numbers = float | Sequence[float]
Parents = Sequence[Variable]

_shared_tables: WeakValueDictionary[tuple[object, ...], Array] = WeakValueDictionary()


@dataclass(frozen=True)
class Parameter:
    """Optional notes on a distribution's field, for the bank file and the authors' forms."""

    help: str = ""
    label: str | None = None
    choices: Collection[str] = ()
    is_probability: bool = False
    per_state: bool = False  # Otherwise a list is taken to follow the order of the parents.
    always_listed: bool = False  # In a file, one number is a list of one, not one for all.


Probability = Annotated[float, Parameter(is_probability=True)]
Slope = Annotated[Numbers, Parameter("One number, or one for each parent.")]
Difficulty = Annotated[Numbers, Parameter("One for each state above the lowest.", per_state=True)]
Combination = Annotated[str, Parameter(choices=COMBINATIONS)]


class Distribution(Protocol):
    """A frozen dataclass. Its fields are its keys in a bank file, and its inputs in the admin."""

    def probabilities(self, child: Variable, parents: Parents) -> Array:
        """[combination of parent states, child state], the last parent changing fastest."""


@dataclass(frozen=True)
class Table:
    """Probabilities given outright. `family` names the constraints that calibration keeps."""

    rows: Annotated[
        Sequence[Sequence[float]],
        Parameter("A line for each combination of parents, the last changing fastest."),
    ]
    family: Annotated[
        str | None, Parameter("How calibration constrains the rows, such as lcdm.")
    ] = None

    def probabilities(self, child: Variable, parents: Parents) -> Array:
        needed = prod(parent.size for parent in parents)
        if len(self.rows) != needed:
            sizes = " × ".join(f"{parent.size} states of {parent.id}" for parent in parents)
            raise ModelError(
                f"the table has {len(self.rows)} rows but needs {needed} ({sizes or 'no parents'})"
            )
        for number, row in enumerate(self.rows, start=1):
            if len(row) != child.size:
                raise ModelError(
                    f"row {number} of the table has {len(row)} entries but needs {child.size}, "
                    "one for each state"
                )
            if min(row) < 0:
                raise ModelError(f"row {number} of the table has a negative probability")
            if round(abs(sum(row) - 1), 12) > ROW_SUM_TOLERANCE:
                raise ModelError(f"row {number} of the table sums to {sum(row):.6g}, not 1")
        table = np.array(self.rows, dtype=float)
        return table / table.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Normal:
    """A latent normal around mean + Σ weight × parent's value, cut into the child's states."""

    mean: float = 0.0
    weights: Annotated[Numbers, Parameter("One for each parent.", always_listed=True)] = 1.0
    sd: Annotated[float, Parameter(label="SD")] = 1.0

    def probabilities(self, child: Variable, parents: Parents) -> Array:
        if self.sd <= 0:
            raise ModelError("sd must be above 0")
        means = self.mean + _values(parents) @ _one_each("weights", self.weights, len(parents))
        return curves.cut_normal(means, self.sd, curves.normal_cuts(child))


@dataclass(frozen=True)
class Logistic:
    """The logistic item curve; with more than two states, the graded response model."""

    slope: Slope = 1.0
    difficulty: Difficulty = 0.0
    guess: Probability = 0.0
    slip: Probability = 0.0
    combine: Combination = "compensatory"

    def probabilities(self, child: Variable, parents: Parents) -> Array:
        _check_noise(self.guess, self.slip)
        if self.guess + self.slip > 1:
            raise ModelError("guess and slip together must not pass 1")
        # Thousands of tasks on starting values have the same table.
        numbers = (tuple(n) if np.iterable(n) else n for n in (self.slope, self.difficulty))
        values = (parent.values for parent in parents)
        key = *numbers, self.guess, self.slip, self.combine, child.size, *values
        if (table := _shared_tables.get(key)) is None:
            table = _shared_tables[key] = np.array(self._table(child, parents))
            table.flags.writeable = False
        return table

    def _table(self, child: Variable, parents: Parents) -> Array:
        z = _logits(self.slope, self.difficulty, self.combine, child, parents)
        if (z[:, 1:] > z[:, :-1]).any():
            raise ModelError("with several states, difficulties must ascend and slopes be positive")
        return curves.logistic(z, self.guess, self.slip)


@dataclass(frozen=True)
class PartialCredit:
    """The generalised partial credit model: each logit compares a state with the one below."""

    slope: Slope = 1.0
    difficulty: Difficulty = 0.0
    combine: Combination = "compensatory"

    def probabilities(self, child: Variable, parents: Parents) -> Array:
        z = _logits(self.slope, self.difficulty, self.combine, child, parents)
        return curves.partial_credit(z)


@dataclass(frozen=True)
class Gate:
    """DINA or DINO: right but for slips with all, or any, parents mastered; else by guessing."""

    guess: Probability
    slip: Probability
    combine: Combination = "conjunctive"

    def probabilities(self, child: Variable, parents: Parents) -> Array:
        _check_noise(self.guess, self.slip)
        if child.size != 2:
            raise ModelError(f"a gate needs a variable with 2 states, not {child.size}")
        if self.combine not in ("conjunctive", "disjunctive"):
            raise ModelError("a gate combines its parents as conjunctive or disjunctive")
        mastered = curves.parent_grid([parent.mastered for parent in parents])
        able = mastered.all(axis=1) if self.combine == "conjunctive" else mastered.any(axis=1)
        return np.where(
            able.reshape(-1, 1), [self.slip, 1 - self.slip], [1 - self.guess, self.guess]
        )


DISTRIBUTIONS: dict[str, type[Distribution]] = {
    "table": Table,
    "normal": Normal,
    "logistic": Logistic,
    "partial_credit": PartialCredit,
    "gate": Gate,
}


def make_node(variable: Variable, parents: Parents, distribution: Distribution) -> Node:
    shape = [*(parent.size for parent in parents), variable.size]
    if prod(shape) > MAX_TABLE_CELLS:
        raise ModelError(
            f"{len(parents)} parents make a table of {prod(shape):,} probabilities, "
            f"and the limit is {MAX_TABLE_CELLS:,}; use fewer parents or states"
        )
    table = distribution.probabilities(variable, parents)
    return Node(variable, tuple(parents), table.reshape(shape))


def _values(parents: Parents) -> Array:
    return curves.parent_grid([parent.values for parent in parents])


def _one_each(key: str, numbers: Numbers, parents: int) -> Array:
    if isinstance(numbers, Sequence) and len(numbers) != parents:
        raise ModelError(f"{key} has {len(numbers)} numbers but there are {parents} parents")
    return np.full(parents, numbers, dtype=float)


def _logits(
    slope: Numbers, difficulty: Numbers, combine: str, child: Variable, parents: Parents
) -> Array:
    """[combination of parent states, state above the lowest]"""
    difficulties = np.atleast_1d(difficulty)
    if len(difficulties) != child.size - 1:
        raise ModelError(
            f"difficulty needs {child.size - 1} numbers, one for each state above the lowest, "
            f"but has {len(difficulties)}"
        )
    if combine not in COMBINATIONS:
        raise ModelError(unknown("way to combine", combine, COMBINATIONS))
    # Without parents, the distribution is that of a person of average ability.
    values = _values(parents) if parents else np.zeros((1, 1))
    slopes = _one_each("slope", slope, values.shape[1])
    return curves.logits(values, slopes, difficulties, combine)


def _check_noise(guess: float, slip: float) -> None:
    if not (0 <= guess <= 1 and 0 <= slip <= 1):
        raise ModelError("guess and slip are probabilities, from 0 to 1")
