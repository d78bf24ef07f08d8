"""Squared paper, coordinate planes and scatter plots, with points, lines and shapes on them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from django.utils.translation import gettext as _

from itembank.figures.canvas import BLUE, DOWN, LEFT, RIGHT, TINT, UP, Canvas, spoken
from itembank.figures.reading import BadFigure, Lines, labelled, points, whole
from itembank.figures.scales import Scale

Point = Sequence[Fraction]

_AROUND = [1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j, UP, RIGHT, LEFT, DOWN]


def grid(lines: Lines, canvas: Canvas) -> None:
    across, by, up = lines.take_heading().partition(" by ")
    if not by:
        raise BadFigure("its first line should read like 'grid 8 by 6'")
    columns, rows = whole(across, 1, 24), whole(up, 1, 24)
    cell = min(270 / max(columns, rows), 28)
    x, y = Scale(f"0 to {columns}", columns * cell), Scale(f"0 to {rows}", rows * cell)
    canvas.say(
        _("A grid of squares, {x} across and {y} up. Places are counted from its bottom left."),
        x=columns,
        y=rows,
    )
    words = _("{x} across and {y} up")
    _plot(lines, canvas, x, y, lambda at: words.format(x=x.written(at[0]), y=y.written(at[1])))


def coordinates(lines: Lines, canvas: Canvas) -> None:
    titles = lines.one("x title"), lines.one("y title")
    texts = [lines.one(name) or "-5 to 5" for name in "xy"]
    steps = [len(Scale(text, 250).ticks) - 1 for text in texts]
    cell = min(250 / max(steps), 30)
    x, y = Scale(texts[0], steps[0] * cell), Scale(texts[1], steps[1] * cell, upright=True)
    canvas.say(_("A coordinate grid."))
    _with_axes(lines, canvas, x, y, titles, [])


def scatter_plot(lines: Lines, canvas: Canvas) -> None:
    titles = lines.one("x title"), lines.one("y title")
    data = points(" ".join(lines.each("points")), 1)
    xs, ys = (_with_zero_if_near([at[n] for at in data]) for n in (0, 1))
    x, y = (
        Scale.around(lines.one("x"), xs, 230),
        Scale.around(lines.one("y"), ys, 180, upright=True),
    )
    canvas.say(_("A scatter plot."))
    _with_axes(lines, canvas, x, y, titles, sorted(data))


def _with_zero_if_near(values: list[Fraction]) -> list[Fraction]:
    return [*values, Fraction(0)] if 0 < 2 * min(values) < max(values) else values


def say_axis(canvas: Canvas, scale: Scale, title: str) -> None:
    canvas.say(_("One axis goes up.") if scale.upright else _("One axis goes across."))
    canvas.say_label(title)
    canvas.words.append(scale.spoken())


def _with_axes(
    lines: Lines, canvas: Canvas, x: Scale, y: Scale, titles: Sequence[str], data: Sequence[Point]
) -> None:
    def where(at: Point) -> str:
        if data or any(titles) or not (0 in x.ticks and 0 in y.ticks):
            return _("(across: {x}; up: {y})").format(x=x.where(at[0]), y=y.where(at[1]))
        return _from_origin(at[0] / x.step, at[1] / y.step)

    left, bottom = (s.place(min(max(Fraction(0), s.start), s.end)) for s in (x, y))
    say_axis(canvas, x, titles[0])
    say_axis(canvas, y, titles[1])
    # Where the axes cross, a label would lie on the other axis, so 0 is written once, aslant.
    has_origin = 0 in x.labels and 0 in y.labels
    if has_origin and not left:  # Beside −1, it would read as −10.
        canvas.tick_label("0", complex(left, bottom) + 2 * UP - 4, -0.4 - 1j)
    for tick in x.labels:
        if x.place(tick) != left or not (has_origin or bottom):
            canvas.tick_label(x.written(tick), complex(x.place(tick), bottom), DOWN)
    for tick in y.labels:
        if y.place(tick) != bottom or not (has_origin or left):
            canvas.tick_label(y.written(tick), complex(left, y.place(tick)), LEFT)
    _plot(lines, canvas, x, y, where, complex(left, bottom))
    for at in data:
        canvas.dot(complex(x.place(at[0]), y.place(at[1])), 2.5)
    if data:
        canvas.say(
            _("From left to right, the dots are {places}."), places=", ".join(map(where, data))
        )
    if not data and not any(titles):
        canvas.label("x", complex(x.length + 12, bottom), RIGHT)
        canvas.label("y", complex(left, y.length + 12), UP)
    canvas.caption(titles[0], DOWN, x.length / 2)
    canvas.upright_title(titles[1], y.length / 2)


def _from_origin(across: Fraction, up: Fraction) -> str:
    """In squares, which leaves it to the pupil to turn them into coordinates."""
    sideways = _("{count} left") if across < 0 else _("{count} right")
    upright = _("{count} down") if up < 0 else _("{count} up")
    return _("{sideways} and {upright} from the origin").format(
        sideways=sideways.format(count=f"{float(abs(across)):.3g}"),
        upright=upright.format(count=f"{float(abs(up)):.3g}"),
    )


def _plot(
    lines: Lines,
    canvas: Canvas,
    x: Scale,
    y: Scale,
    where: Callable[[Point], str],
    origin: complex | None = None,
) -> None:
    def placed(at: Point) -> complex:
        return complex(x.place(at[0]), y.place(at[1]))

    shapes = [(points(text, 3, 20), label) for text, label in map(labelled, lines.each("shape"))]
    for corners, _label in shapes:  # Beneath the grid, so that their squares can be counted.
        canvas.line(*map(placed, corners), pen="none", fill=TINT)
    for across in map(x.place, x.ticks):
        canvas.line(across, complex(across, y.length), pen="grid")
    for up in map(y.place, y.ticks):
        canvas.line(up * UP, complex(x.length, up), pen="grid")
    if origin is not None:
        for start, way, length in (
            (origin.imag * UP, RIGHT, x.length),
            (origin.real, UP, y.length),
        ):
            canvas.line(start, start + way * (length + 12))
            canvas.arrowhead(start + way * (length + 12), way)
    for corners, label in shapes:
        canvas.line(*map(placed, corners), pen="mark", fill="none")
        middle = sum(map(placed, corners)) / len(corners)
        canvas.label(label, middle, 0, *_AROUND, colour=BLUE)
        canvas.say(_("A shape has these corners: {places}."), places=", ".join(map(where, corners)))
        canvas.say_label(label)
    strokes = {
        "segment": ("mark", _("A line joins these places: {places}.")),
        "line": ("mark", _("A straight line goes through these places: {places}.")),
        "dashed line": ("dashed", _("A dashed line goes through these places: {places}.")),
    }
    for keyword, (pen, words) in strokes.items():
        for text, label in map(labelled, lines.each(keyword)):
            through = points(text, 2, 20 if keyword == "segment" else 2)
            if any(a == b for a, b in pairwise(through)):
                raise BadFigure(f"'{keyword} {text}' needs points that differ")
            path = list(map(placed, through))
            path = path if keyword == "segment" else _extended(path[0], path[1], x.length, y.length)
            canvas.line(*path, pen=pen)
            along = path[-1] - path[-2]
            at = path[-1] - along * (0.5 if keyword == "segment" else 0.12)
            canvas.label(label, at, along * UP, along * DOWN, colour=BLUE)
            canvas.say(words, places=", ".join(map(where, through)))
            canvas.say_label(label)
    for text, label in map(labelled, lines.each("point")):
        [point] = points(text, 1, 1)
        canvas.dot(placed(point), 3)
        canvas.label(label, placed(point), *_AROUND, colour=BLUE)
        words = _("Point {label} is {place}.") if label else _("A point is {place}.")
        canvas.say(words, label=spoken(label), place=where(point))


def _extended(a: complex, b: complex, width: float, height: float) -> list[complex]:
    """Where the line through two points on the grid meets the grid's edges."""
    axes = ((a.real, (b - a).real, width), (a.imag, (b - a).imag, height))
    spans = [sorted((-start / step, (end - start) / step)) for start, step, end in axes if step]
    return [a + (b - a) * t for t in (max(s[0] for s in spans), min(s[1] for s in spans))]
