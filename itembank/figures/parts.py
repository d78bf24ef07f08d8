"""Wholes in parts: fraction bars, pies and grids, and bar models."""

import re
from collections.abc import Iterator
from math import isqrt

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from itembank.figures.canvas import (
    DOWN,
    LEFT,
    RIGHT,
    SHADE,
    SMALL,
    TINT,
    UP,
    WASH,
    WHITE,
    Canvas,
    arc,
    box,
    size_of,
    spoken,
)
from itembank.figures.reading import (
    BadFigure,
    Lines,
    Measure,
    labelled,
    listed,
    measure,
    whole,
)

_MOST_WHOLES = 6


def fraction_bar(lines: Lines, canvas: Canvas) -> None:
    for at, (shaded, parts, label) in enumerate(_wholes(lines, 40)):
        corner, width = 44 * at * DOWN, 240 / parts
        for part in range(parts):
            _part(canvas, box(corner + part * width, width, 34), part < shaded)
        canvas.line(*box(corner, 240, 34), fill="none")
        canvas.label(label, corner + 17 * UP - 3, LEFT)
        words = ngettext("A bar in {count} part.", "A bar in {count} equal parts.", parts)
        _say(canvas, words, shaded, parts, label)


def fraction_pie(lines: Lines, canvas: Canvas) -> None:
    wholes = list(_wholes(lines, 24))
    radius = 56 if len(wholes) < 3 else 42
    for at, (shaded, parts, label) in enumerate(wholes):
        centre = complex(at % 3 * (2 * radius + 14), -(at // 3) * (2 * radius + 44))
        for part in range(parts):
            rim = arc(centre, radius, 90 - 360 * part / parts, 90 - 360 * (part + 1) / parts)
            _part(canvas, [centre, *rim] if parts > 1 else rim, part < shaded)
        canvas.line(*arc(centre, radius, 0, 360))
        canvas.label(label, centre + radius * DOWN, DOWN)
        words = ngettext("A circle in {count} part.", "A circle in {count} equal parts.", parts)
        _say(canvas, words, shaded, parts, label)


def fraction_grid(lines: Lines, canvas: Canvas) -> None:
    wholes, chosen = list(_wholes(lines, 100)), lines.one("rows")
    side = 170 if len(wholes) == 1 else 125
    for at, (shaded, parts, label) in enumerate(wholes):
        squarest = max(n for n in range(1, isqrt(parts) + 1) if not parts % n)
        rows = whole(chosen, 1, 20) if chosen else squarest
        if parts % rows or parts // rows > 20:
            raise BadFigure(f"{parts} parts cannot be put in {rows} equal rows of at most 20")
        corner = complex(at % 2 * (side + 14), -(at // 2) * (side + 44))
        width, height = side * rows / parts, side / rows
        for part in range(parts):
            cell = corner + complex(part // rows * width, side - (part % rows + 1) * height)
            _part(canvas, box(cell, width, height), part < shaded)
        canvas.line(*box(corner, side, side), fill="none")
        canvas.label(label, corner + side / 2, DOWN)
        canvas.say(_("A square, cut into a grid of {x} by {y}."), x=parts // rows, y=rows)
        _say(canvas, "", shaded, parts, label)


def _wholes(lines: Lines, most_parts: int) -> Iterator[tuple[int, int, str]]:
    """The shaded parts, all the parts and the label of each whole. 7/4 takes two wholes."""
    count = 0
    for text, label in map(labelled, listed(lines.take_heading()) or [""]):
        if not (found := re.fullmatch(r"(?:(\d) )?(\d{1,3})/(\d+)", text)):
            raise BadFigure("its first line should end with fractions, such as 3/4 or 6/8, 1 1/2")
        parts = whole(found[3], 1, most_parts)
        shaded = int(found[1] or 0) * parts + int(found[2])
        for done in range(0, shaded or 1, parts):
            if (count := count + 1) > _MOST_WHOLES:
                raise BadFigure(f"it can show at most {_MOST_WHOLES} wholes")
            yield min(shaded - done, parts), parts, "" if done else label


def _part(canvas: Canvas, corners: list[complex], is_shaded: bool) -> None:
    canvas.line(*corners, pen="thin", fill=SHADE if is_shaded else WHITE)


def _say(canvas: Canvas, whole: str, shaded: int, parts: int, label: str) -> None:
    canvas.say(whole, count=parts)
    canvas.say_label(label)
    canvas.say(
        ngettext("{count} part is shaded.", "{count} parts are shaded.", shaded), count=shaded
    )


def bar_model(lines: Lines, canvas: Canvas) -> None:
    total = lines.one("total")
    given = [("", text) for text in lines.each("bar")] or lines.rows("Red: 3 parts")
    rows = [(name, list(_pieces(text))) for name, text in given]
    longest = max(sum(piece.value for piece in pieces) for _name, pieces in rows)
    beside = size_of(total).real + 16 if total and len(rows) > 1 else 0
    width = max(290 - beside, 180)
    canvas.say(_("A bar model."))
    for at, (name, pieces) in enumerate(rows):
        corner = (64 if name else 46) * at * DOWN
        canvas.label(name, corner + size_of(name).real / 2 + 36 * UP, UP)
        for place, piece in enumerate(pieces):
            length = piece.value / longest * width
            canvas.line(*box(corner, length, 36), fill=WASH if at % 2 else TINT)
            # Equal parts that are too narrow for their label share one, with a pointer.
            if size_of(piece.label, SMALL).real + 4 < length or piece not in pieces[place + 1 :]:
                canvas.label(piece.label, corner + length / 2 + 18 * UP, size=SMALL)
            corner += length
        if len({piece.value for piece in pieces}) == 1:
            words = ngettext("A bar in {count} part.", "A bar in {count} equal parts.", len(pieces))
        else:
            words = _("A bar in parts of different sizes.")
        canvas.say(words, count=len(pieces))
        canvas.say_label(name)
        if any(piece.label for piece in pieces):
            labels = ", ".join(spoken(piece.label) or _("blank") for piece in pieces)
            canvas.say(_("From the left, it holds: {labels}."), labels=labels)
    if len(rows) > 1 and len({piece.value for _name, row in rows for piece in row}) == 1:
        canvas.say(_("The parts of all the bars are the same size."))
    if total:
        start, end = (0j, width + 0j) if len(rows) == 1 else (width + corner.imag * UP, width + 36j)
        side = DOWN if len(rows) == 1 else RIGHT
        canvas.line(
            start + 5 * side, start + 11 * side, end + 11 * side, end + 5 * side, pen="mark"
        )
        canvas.label(total, (start + end) / 2 + 11 * side, side)
        canvas.say(_("A bracket around it all is marked {label}."), label=spoken(total))


def _pieces(text: str) -> Iterator[Measure]:
    """'3 parts' is three pieces of size 1, and '3 parts of 5' three of size 5."""
    count = 0
    for item in listed(text) or [""]:
        found = re.fullmatch(r"(\d+) parts?(?: of (.+)|( as .+))?", item)
        piece = measure(found[2] or f"1{found[3] or ' hidden'}" if found else item)
        times = whole(found[1], 1, 20) if found else 1
        if not piece.value or (count := count + times) > 20:
            raise BadFigure(f"'{text}' should be up to 20 parts, like '3 parts' or '12, 8 as x'")
        yield from [piece] * times
