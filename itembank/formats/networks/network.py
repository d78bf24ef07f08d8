"""A network as a file gives it, before anyone has said what its nodes are for."""

from collections.abc import Sequence
from dataclasses import dataclass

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
