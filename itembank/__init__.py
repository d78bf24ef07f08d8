"""What authors make: banks of tasks, their checks, files and releases.

From a notebook, start with `itembank.load("bank.yaml")`, which needs no Django.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from itembank.analysis.library import BadInput, LoadedBank, from_fit, from_history, load

__all__ = ["BadInput", "LoadedBank", "from_fit", "from_history", "load"]


def __getattr__(name: str) -> Any:
    # Loaded on first use: Django's settings import this package, and must configure numpy first.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("itembank.analysis.library"), name)


def __dir__() -> list[str]:
    return __all__
