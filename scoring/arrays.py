"""The kinds of array that the engine passes around, and what all its parts do with them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

TINY = float(np.finfo(np.float64).tiny)
NONE = -1  # In an array of indices: no answer, no task or no target.

# glibc hands freed memory back to the system, to fault it in again at the next step, until it has
# seen a larger block freed. This one is never touched, and saves a third of a large batch's time.
np.empty(24 * 2**20, dtype=np.uint8)


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def some(mask: Mask) -> bool:
    """`mask.any()`, in a third of the time on a few values."""
    return bool(np.count_nonzero(mask))


def every(mask: Mask) -> bool:
    return bool(np.count_nonzero(mask) == mask.size)


def log(values: Array) -> Array:
    """The natural logarithm, for tables in which zeros are ordinary."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def draw(probabilities: Array, uniforms: Array) -> Indices:
    """One state for each row of [row, state], which need not be normalised."""
    cumulative = probabilities.cumsum(axis=1)
    return (cumulative[:, :-1] <= uniforms[:, None] * cumulative[:, -1:]).sum(axis=1)
