"""A network as a file gives it, before anyone has said what its nodes are for."""

from collections.abc import Sequence
from dataclasses import dataclass

from itembank import limits
from itembank.problems import BadInput

DECISIONS = "it is a decision or utility node, and only networks of chance nodes can be scored"


@dataclass(frozen=True)
class NetworkNode:
    id: str
    states: Sequence[str]
    parents: Sequence[str]
    # The last parent changes more slowly than the node's own state, and faster than the others.
    probabilities: Sequence[float] | None
    name: str = ""
    values: Sequence[float] | None = None
    marked_observable: bool = False
    line: int | None = None


def certainties(results: Sequence[int], states: int) -> list[float]:
    """The table of a node that its parents determine, from the position of each row's state."""
    if len(results) * states > limits.FILE_VALUES:
        raise BadInput("one of its tables is too large")
    return [float(at == result) for result in results for at in range(states)]
