"""A figure's lines, and the numbers, lengths and points that they hold."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from itembank import limits

NUMBER = r"[-−]?(?:(?:\d{1,9} )?\d{1,12}/\d{1,12}|\d{1,12}(?:\.\d{1,12})?)"
_MEASURE = re.compile(rf"({NUMBER})(°|[mck]?m| [^\W\d]+)?")
_POINT = re.compile(r"\(([^(),]*),([^(),]*)\),? ?")
_METRES = {"mm": 0.001, "cm": 0.01, "m": 1.0, "km": 1000.0}


class BadFigure(ValueError):
    """The message tells the author what to change."""


class Measure(NamedTuple):
    """A length or an angle. It shows its own value, unless the author put a label in its place."""

    value: float  # 0 if the author left it to be worked out. Metric lengths are in metres.
    label: str
    is_shown: bool = False  # Whether the label is the value.


UNMARKED = Measure(0, "")


class Lines:
    """The lines after the first. Each is taken once, so any that are left were not understood."""

    def __init__(self, heading: str, lines: Sequence[str]) -> None:
        self.heading = heading  # What follows the kind's name on the first line.
        self.left = list(lines)
        self.keywords: list[str] = []

    def each(self, keyword: str) -> list[str]:
        """What follows the keyword, on every line that starts with it."""
        self.keywords.append(keyword)
        taken = [line for line in self.left if f"{line} ".lower().startswith(f"{keyword} ")]
        self.left = [line for line in self.left if line not in taken]
        return [line[len(keyword) :].strip() for line in taken]

    def one(self, keyword: str) -> str:
        if len(found := self.each(keyword)) > 1:
            raise BadFigure(f"it has more than one line for '{keyword}'")
        return found[0] if found else ""

    def has(self, keyword: str) -> bool:
        """For a line that is only a keyword."""
        if any(found := self.each(keyword)):
            raise BadFigure(f"'{keyword}' stands alone on its line")
        return bool(found)

    def take_heading(self) -> str:
        heading, self.heading = self.heading, ""
        return heading

    def length(self, keyword: str, required: bool = True) -> Measure:
        found = measure(text) if (text := self.one(keyword)) else UNMARKED
        if required and not found.value:
            raise BadFigure(f"it needs a line such as '{keyword} 5 cm', or '{keyword} 5 cm as x'")
        return found

    def rows(self, example: str) -> list[tuple[str, str]]:
        """The lines that are a name, a colon and a value."""
        rows = [line.rpartition(":") for line in self.left if ":" in line]
        self.left = [line for line in self.left if ":" not in line]
        if not 0 < len(rows) <= limits.FIGURE_ROWS:
            raise BadFigure(f"it needs from 1 to {limits.FIGURE_ROWS} lines such as '{example}'")
        return [(name.strip(), value.strip()) for name, _, value in rows]


def number(text: str) -> Fraction:
    if not re.fullmatch(NUMBER, text := text.strip()) or re.search(r"/0+$", text):
        raise BadFigure(f"'{text}' should be a number, such as 3, -0.5, 3/4 or 1 1/2")
    size = sum(map(Fraction, text.lstrip("-−").split()), Fraction())
    return -size if text[0] in "-−" else size


def whole(text: str, least: int, most: int) -> int:
    if not (text := text.strip()).isdecimal() or not least <= number(text) <= most:
        raise BadFigure(f"'{text}' should be a whole number from {least} to {most}")
    return int(text)


def listed(text: str) -> list[str]:
    items = [item.strip() for item in text.split(",")] if text else []
    if len(items) > limits.FIGURE_VALUES:
        raise BadFigure(f"a list may have at most {limits.FIGURE_VALUES} values")
    return items


def labelled(text: str) -> tuple[str, str]:
    """From '3/4 as A', the value and the label."""
    value, _, label = f" {text}".partition(" as ")
    return value.strip(), label.strip()


def measure(text: str, unit: str = "") -> Measure:
    """From '5 cm', '5 cm as x', '5 cm hidden' or just 'x'. `unit` is shown if it has none."""
    written, label = labelled(text)
    is_hidden = written.endswith("hidden")
    written = written.removesuffix("hidden").strip()
    if not re.match(r"[-−\d]", written):
        return Measure(0, label or written)
    if not (found := _MEASURE.fullmatch(written)):
        raise BadFigure(f"to show '{written}', give its size first, as in '40 as {written}'")
    if (value := float(number(found[1]))) <= 0:
        raise BadFigure(f"'{written}' should be more than 0")
    value *= _METRES.get((found[2] or "").strip(), 1)
    if label or is_hidden:
        return Measure(value, label)
    return Measure(value, written if found[2] else written + unit, is_shown=True)


def measures(text: str, unit: str = "") -> list[Measure]:
    return [measure(item, unit) for item in listed(text)]


def adding_up(angles: Sequence[Measure], total: int) -> list[Measure]:
    """Angles that have no size share what the others leave."""
    rest, unknown = total - sum(each.value for each in angles), sum(not a.value for a in angles)
    if rest < 0.5 if unknown else abs(rest) > 0.5:
        raise BadFigure(
            f"its angles should add up to {total}, and those given make {total - rest:g}"
        )
    return [each if each.value else Measure(rest / unknown, each.label) for each in angles]


def points(text: str, least: int, most: int = limits.FIGURE_VALUES) -> list[tuple[Fraction, ...]]:
    found = _POINT.findall(text)
    if _POINT.sub("", text).strip() or not least <= len(found) <= most:
        count = least if least == most else f"from {least} to {most}"
        raise BadFigure(f"'{text}' should be points written like (2, -3), and {count} of them")
    return [(number(x), number(y)) for x, y in found]
