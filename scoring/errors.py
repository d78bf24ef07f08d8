"""What the engine raises when a model cannot be used. Messages are written for authors."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass
class _Allowance:
    comparisons: int = 20_000  # About a fifth of a second.


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


class ModelError(ValueError):
    """A variable, distribution, hypothesis or rule that makes no sense."""


class TooWide(ModelError):
    """Exact inference would need larger tables than the engine allows."""

    def __init__(self, message: str, culprits: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.culprits = tuple(culprits)


def some_of(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most} more"


@contextmanager
def few_hints() -> Iterator[None]:
    """Within this, only the first unknown names get a hint: a file may hold thousands, and each
    would be compared with every known name.
    """
    token = _allowance.set(_allowance.get() or _Allowance())
    try:
        yield
    finally:
        _allowance.reset(token)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, and what was probably meant."""
    allowance = _allowance.get() or _Allowance()
    if allowance.comparisons <= 0:
        return f"unknown {kind} '{name}'"
    by_folded = {candidate.casefold(): candidate for candidate in known}
    allowance.comparisons -= len(by_folded)
    if nearest := get_close_matches(name.casefold(), by_folded, n=1):
        return f"unknown {kind} '{name}'; did you mean '{by_folded[nearest[0]]}'?"
    if by_folded:
        return f"unknown {kind} '{name}'; the choices are {some_of(by_folded.values())}"
    return f"unknown {kind} '{name}'; there are none"
