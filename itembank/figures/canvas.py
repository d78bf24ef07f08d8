"""Lines, dots and labels, and the SVG that holds them.

A point is a complex number, in pixels, with y upwards. The picture is cut to fit whatever was
drawn, so nothing is clipped. Colours are attributes, so that it also works as a file of its own.
"""

import re
from cmath import rect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise, product
from math import ceil, radians
from typing import NamedTuple

from django.utils.translation import gettext as _

from itembank import limits
from itembank.figures.reading import BadFigure

UP, DOWN, LEFT, RIGHT = 1j, -1j, -1 + 0j, 1 + 0j
INK, BLUE, WHITE = "#1c2733", "#1d5c96", "#fff"
WASH, TINT, SHADE = "#eaf2fa", "#cfe1f2", "#8fb8de"
TEXT, SMALL = 15, 13

_WIDEST = 380  # A phone shrinks this by a quarter, which leaves its text legible.
_ZOOM = 1.15
_PENS = {
    "line": f'stroke="{INK}" stroke-width="1.6"',
    "thin": f'stroke="{INK}" stroke-width="1"',
    "dashed": f'stroke="{INK}" stroke-width="1.1" stroke-dasharray="5 4"',
    "grid": 'stroke="#b9c3cd" stroke-width=".8"',
    "mark": f'stroke="{BLUE}" stroke-width="1.8"',
    "heavy": f'stroke="{BLUE}" stroke-width="4"',
    "none": "",
}
# Distances and turns at which a label may stand with a pointer, the best first.
_FURTHER_OFF = sorted(
    product(range(16, 130, 9), range(-150, 181, 30)), key=lambda way: way[0] + abs(way[1]) / 5
)
_FRACTION = re.compile(r"([^/]*?) ?(\d+|\?)/(\d+|\?)([^/]*)")
# A letter that is no word or unit.
_VARIABLE = re.compile(r"(?<![^\W\d])(?<![\d?] )(?<!^ )(?:(?<!\d)[a-z]|[a-fnxyz])(?![^\W\d²³])")
# In ems, at least as wide as in Arial. Labels are placed here, so they need a face of known width.
_WIDTHS = dict.fromkeys("ijlI.,:;!' /", 0.29) | dict.fromkeys("ftr()²³°", 0.4)
_WIDTHS |= dict.fromkeys("mwMW%@", 0.95) | dict.fromkeys("0123456789", 0.56)


def polar(length: float, degrees: float) -> complex:
    return rect(length, radians(degrees))


def arc(
    centre: complex, radius: float, start: float, end: float, squash: float = 1
) -> list[complex]:
    """Points from one angle to another, in degrees. `squash` makes the circle an ellipse."""
    steps = ceil(abs(end - start) / (6 if radius > 35 else 12)) or 1
    around = (polar(radius, start + (end - start) * n / steps) for n in range(steps + 1))
    return [centre + complex(each.real, each.imag * squash) for each in around]


def box(corner: complex, width: float, height: float) -> list[complex]:
    return [corner, corner + width, corner + complex(width, height), corner + height * UP]


def cross(a: complex, b: complex) -> float:
    """Positive if b points to the left of a."""
    return a.real * b.imag - a.imag * b.real


def meet(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether the segments ab and cd cross, at a point that is the end of neither."""
    return (
        cross(b - a, c - a) * cross(b - a, d - a) < -1e-9
        and cross(d - c, a - c) * cross(d - c, b - c) < -1e-9
    )


def spoken(label: str) -> str:
    """Screen readers take a question mark for punctuation, and pass over it."""
    return label.replace("?", _("question mark"))


@lru_cache(maxsize=1_024)
def size_of(text: str, size: float = TEXT) -> complex:
    """Its width and height. A fraction is stacked."""
    if found := _FRACTION.fullmatch(text):
        before, top, bottom, after = (_width(each, size) for each in found.groups())
        return complex(before + max(top, bottom) + 4 + after, 2.1 * size)
    return complex(_width(text, size), size)


def _width(text: str, size: float) -> float:
    return size * sum(
        _WIDTHS.get(char) or (1 if char > "\u2e80" else 0.76 if char.isupper() else 0.59)
        for char in text
    )


class _Area(NamedTuple):
    centre: complex
    half: complex

    def overlaps(self, other: "_Area") -> bool:
        apart, reach = self.centre - other.centre, self.half + other.half
        return abs(apart.real) < reach.real + 2 and abs(apart.imag) < reach.imag + 1

    def is_cut_by(self, a: complex, b: complex) -> bool:
        along, apart = (b - a) / 2, self.centre - (a + b) / 2
        x, y = self.half.real + 1.5, self.half.imag + 1
        return (
            abs(apart.real) < x + abs(along.real)
            and abs(apart.imag) < y + abs(along.imag)
            and abs(cross(along, apart)) <= abs(along.real) * y + abs(along.imag) * x
        )


class _Label(NamedTuple):
    text: str
    at: complex
    sides: Sequence[complex]
    reach: int
    colour: str
    size: float

    def area(self, side: complex, gap: float) -> _Area:
        half = size_of(self.text, self.size) / 2
        clearance = abs(side.real) * half.real + abs(side.imag) * half.imag
        return _Area(self.at + side * (gap + clearance), half)


class Canvas:
    def __init__(self) -> None:
        self.words: list[str] = []  # The sentences that describe it.
        self.note = ""  # Written beneath it.
        self._shapes: list[str] = []
        self._texts: list[str] = []
        self._extent: list[complex] = []
        self._strokes: list[tuple[complex, complex]] = []  # Those that a label must keep off.
        self._areas: list[_Area] = []
        self._labels: list[_Label] = []
        self._has_grid = False

    def say(self, sentence: str, **values: object) -> None:
        if sentence:
            self.words.append(sentence.format(**values))

    def say_label(self, label: str) -> None:
        """Of whatever was last described."""
        if label:
            self.say(_("It is marked {label}."), label=spoken(label))

    def line(self, *points: complex, pen: str = "line", fill: str = "") -> None:
        """With a `fill`, which may be "none", it is closed."""
        path = " ".join(f"{_short(each.real)},{_short(-each.imag)}" for each in points)
        element = f'polygon fill="{fill}"' if fill else "polyline"
        self._shapes.append(f'<{element} points="{path}" {_PENS[pen]}/>')
        self._extent += points
        self._has_grid |= pen == "grid"
        if pen not in ("grid", "none"):
            self._strokes += pairwise(points + points[:1] if fill else points)

    def arrowhead(self, tip: complex, direction: complex, pen: str = "line") -> None:
        back = -direction / abs(direction)
        self.line(tip + back * polar(8, 28), tip, tip + back * polar(8, -28), pen=pen)

    def dot(self, at: complex, radius: float = 4, fill: str = BLUE, edge: str = BLUE) -> None:
        self._shapes.append(
            f'<circle cx="{_short(at.real)}" cy="{_short(-at.imag)}" r="{_short(radius)}" '
            f'fill="{fill}" stroke="{edge}" stroke-width="1.6"/>'
        )
        self._occupy(_Area(at, complex(radius, radius)))

    def label(
        self,
        text: str,
        at: complex,
        *sides: complex,
        reach: int = 12,
        colour: str = INK,
        size: float = TEXT,
    ) -> None:
        """Write it, once all else is drawn, on the first of these sides that has room within
        `reach`. With no side it is centred. Failing that it goes further off, with a pointer.
        """
        if len(text) > limits.FIGURE_LABEL:
            raise BadFigure(f"the label '{text}' has more than {limits.FIGURE_LABEL} characters")
        if text:
            text = re.sub(r"(?<![^\W\d]{2})-(?![^\W\d]{2})", "−", text)
            units = [side and side / abs(side) for side in sides] or [0j]
            self._labels.append(_Label(text, at, units, reach, colour, size))

    def tick_label(self, text: str, at: complex, side: complex) -> None:
        """A number on a grid's axis stays by its tick, even if a line passes behind it."""
        label = _Label(text, at, [side], 0, INK, SMALL)
        self._write(label, label.area(side, 4))

    def upright_title(self, text: str, height: float) -> None:
        """Beside all that is drawn so far, reading upwards, with its middle at this height."""
        if text:
            self._place_labels()
            at = complex(self._corners()[0].real - SMALL, height)
            turn = f'transform="rotate(-90 {_short(at.real)} {_short(-at.imag)})"'
            self._texts.append(f"<g {turn}>{_text(text, at, SMALL, INK)}</g>")
            self._occupy(_Area(at, complex(SMALL, _width(text, SMALL)) / 2))

    def caption(self, text: str, side: complex, middle: float | None = None) -> None:
        """Above or below all that is drawn so far."""
        if text:
            self._place_labels()
            low, high = self._corners()
            x = (low + high).real / 2 if middle is None else middle
            self.label(text, complex(x, (high if side == UP else low).imag), side, size=SMALL)

    def svg(self, description: str) -> str:
        self._place_labels()
        low, high = self._corners()
        width, height = ceil((high - low).real + 8), ceil((high - low).imag + 8)
        if width > _WIDEST:
            raise BadFigure("it is too wide to be read on a phone; shorten its labels")
        halo = f' stroke="{WHITE}" stroke-width="3" paint-order="stroke"' * self._has_grid
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" class="drawing" role="img" '
            f'aria-label="{escape(description)}" width="{round(width * _ZOOM)}" '
            f'height="{round(height * _ZOOM)}" '
            f'viewBox="{_short(low.real - 4)} {_short(-high.imag - 4)} {width} {height}">'
            f'<g fill="none" stroke-linejoin="round" stroke-linecap="round">{"".join(self._shapes)}'
            '</g><g aria-hidden="true" font-family="Arial, Liberation Sans, Roboto, sans-serif" '
            f'text-anchor="middle" stroke-linejoin="round"{halo}>{"".join(self._texts)}</g></svg>'
        )

    def _corners(self) -> tuple[complex, complex]:
        xs, ys = [each.real for each in self._extent], [each.imag for each in self._extent]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def _occupy(self, area: _Area) -> None:
        self._areas.append(area)
        self._extent += [area.centre - area.half, area.centre + area.half]

    def _place_labels(self) -> None:
        """Those that need a pointer go last, so that they take no other label's place."""
        crowded = []
        for label in self._labels:
            if area := next(self._near(label), None):
                self._write(label, area)
            else:
                crowded.append(label)
        self._labels = []
        for label in crowded:
            self._write(label, self._with_pointer(label))

    def _write(self, label: _Label, area: _Area) -> None:
        self._occupy(area)
        self._texts.append(_written(label, area))

    def _is_free(self, area: _Area) -> bool:
        return not any(map(area.overlaps, self._areas)) and not any(
            area.is_cut_by(a, b) for a, b in self._strokes
        )

    def _near(self, label: _Label) -> Iterator[_Area]:
        """Never across a line, where it would seem to name something else."""
        for gap in range(4, label.reach + 5, 3):
            for side in label.sides:
                area, start = label.area(side, gap), label.at + 3 * side
                if self._is_free(area) and not any(
                    meet(start, area.centre, a, b) for a, b in self._strokes
                ):
                    yield area

    def _with_pointer(self, label: _Label) -> _Area:
        for gap, turn in _FURTHER_OFF:
            side = (label.sides[0] or UP) * polar(1, turn)
            area, end = label.area(side, gap), label.at + side * (gap - 2)
            start = label.at + 9 * side  # Clear of any dot that it points to.
            if self._is_free(area) and not any(a.is_cut_by(start, end) for a in self._areas):
                self.line(label.at, end, pen="thin")
                return area
        raise BadFigure(f"there is no room for the label '{label.text}'; use fewer or shorter ones")


def _short(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _written(label: _Label, area: _Area) -> str:
    size, colour = label.size, label.colour
    if not (found := _FRACTION.fullmatch(label.text)):
        return _text(label.text, area.centre, size, colour)
    before, top, bottom, after = found.groups()
    left = area.centre - area.half.real + _width(before, size)
    right = area.centre + area.half.real - _width(after, size)
    pieces = [
        (before, left - _width(before, size) / 2),
        (top, (left + right) / 2 + 0.56 * size * UP),
        (bottom, (left + right) / 2 + 0.6 * size * DOWN),
        (after, right + _width(after, size) / 2),
    ]
    bar = f"M{_short(left.real + 1)} {_short(-left.imag)}H{_short(right.real - 1)}"
    texts = "".join(_text(text, at, size, colour) for text, at in pieces if text)
    return f'{texts}<path d="{bar}" stroke="{colour}" stroke-width="1"/>'


def _text(text: str, centre: complex, size: float, colour: str) -> str:
    content = escape(text, quote=False)
    if not re.search(r"[^\W\d]{3}", content):
        face = 'font-family="Times New Roman, Liberation Serif, serif" font-size="118%"'
        content = _VARIABLE.sub(rf'<tspan {face} font-style="italic">\g<0></tspan>', content)
    place = f'x="{_short(centre.real)}" y="{_short(0.35 * size - centre.imag)}"'
    return f'<text {place} font-size="{size}" fill="{colour}">{content}</text>'
