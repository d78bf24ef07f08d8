"""Templates that are rendered once, with holes, since filling those is ten times as fast.

It serves a template that tests only flags, and prints its texts without filters.
"""

from collections.abc import Mapping
from functools import cache
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_EDGE = "\x00"  # On each side of a hole's name.


def fill(template: str, context: Mapping[str, Any]) -> str:
    """As `render_to_string` would, from the context's texts and flags alone."""
    texts = tuple([name for name, value in context.items() if isinstance(value, str)])
    pieces = list(_cut(template, texts, tuple([n for n, v in context.items() if v is True])))
    for at in range(1, len(pieces), 2):
        text = context[pieces[at]]
        pieces[at] = text if isinstance(text, SafeString) else escape(text)
    return "".join(pieces)


@cache
def _cut(template: str, texts: tuple[str, ...], flags: tuple[str, ...]) -> tuple[str, ...]:
    """Markup and the names of holes, in turn."""
    holes = {name: f"{_EDGE}{name}{_EDGE}" for name in texts}
    return tuple(render_to_string(template, holes | dict.fromkeys(flags, True)).split(_EDGE))
