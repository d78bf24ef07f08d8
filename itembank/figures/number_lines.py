"""A number line, with points, jumps and the solutions of inequalities."""

import re
from fractions import Fraction

from django.utils.translation import gettext as _

from itembank.figures.canvas import BLUE, UP, WHITE, Canvas, arc
from itembank.figures.reading import BadFigure, Lines, labelled, number
from itembank.figures.scales import WIDTH, Scale


def number_line(lines: Lines, canvas: Canvas) -> None:
    points = [
        (number(value), label, is_open)
        for keyword, is_open in (("point", False), ("open point", True))
        for value, label in map(labelled, lines.each(keyword))
    ]
    # A point that is called A or ? is there to be read, so its own number is not printed.
    secret = [value for value, label, _open in points if label and not re.search(r"\d", label)]
    scale = Scale(lines.take_heading(), WIDTH, secret=secret)
    scale.draw(canvas)
    canvas.words += [_("A number line."), scale.spoken()]
    for text in lines.each("segment"):
        start, end = _ends(text)
        canvas.line(scale.place(start), scale.place(end), pen="heavy")
        canvas.say(
            _("A thick line starts {start} and ends {end}."),
            start=scale.where(start),
            end=scale.where(end),
        )
    for text in lines.each("ray"):
        _ray(text, scale, canvas)
    for value, label, is_open in points:
        canvas.dot(scale.place(value), 4.5, WHITE if is_open else BLUE)
        canvas.label(label, scale.place(value) + 6 * UP, UP, colour=BLUE)
        words = _("An open circle is {where}.") if is_open else _("A dot is {where}.")
        canvas.say(words, where=scale.where(value))
        canvas.say_label(label)
    _jumps(lines.each("jump"), scale, canvas)


def _ends(text: str) -> tuple[Fraction, Fraction]:
    start, to, end = text.removeprefix("from ").partition(" to ")
    if not to or number(start) == number(end):
        raise BadFigure(f"'{text}' should go from one number to another, like '2 to 5'")
    return number(start), number(end)


def _ray(text: str, scale: Scale, canvas: Canvas) -> None:
    start, _space, way = text.rpartition(" ")
    if way not in ("left", "right"):
        raise BadFigure(f"write 'ray {text}' like 'ray 2 left' or 'ray 2 right'")
    tip = -16 if way == "left" else WIDTH + 16
    canvas.line(scale.place(number(start)), tip, pen="heavy")
    canvas.arrowhead(tip, tip, pen="heavy")
    left, right = (
        _("An arrow starts {where} and goes left."),
        _("An arrow starts {where} and goes right."),
    )
    canvas.say(left if way == "left" else right, where=scale.where(number(start)))


def _jumps(texts: list[str], scale: Scale, canvas: Canvas) -> None:
    """A jump arches over any shorter one that it overlaps, leaving room for that one's label."""
    jumps = [(*_ends(ends), label) for ends, label in map(labelled, texts)]
    drawn: list[tuple[float, float, float]] = []
    for start, end, label in sorted(jumps, key=lambda jump: abs(jump[1] - jump[0])):
        left, right = sorted((scale.place(start), scale.place(end)))
        beneath = [top for a, b, top in drawn if a < right and left < b]
        height = max(beneath, default=0) + min(24, 8 + (right - left) / 3)
        drawn.append((left, right, height + (34 if "/" in label else 18)))
        middle, radius = (left + right) / 2 + 8 * UP, (right - left) / 2
        path = arc(middle, radius, *((180, 0) if end > start else (0, 180)), height / radius)
        canvas.line(*path, pen="mark")
        behind = next((at for at in reversed(path) if abs(at - path[-1]) > 7), path[0])
        canvas.arrowhead(path[-1], path[-1] - behind, pen="mark")
        canvas.label(label, middle + height * UP, UP, colour=BLUE)
    for start, end, label in jumps:
        canvas.say(
            _("A jump starts {start} and ends {end}."),
            start=scale.where(start),
            end=scale.where(end),
        )
        canvas.say_label(label)
