"""Angles: alone, on a line, at a point, and where lines cross."""

from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext as _

from itembank.figures.canvas import BLUE, RIGHT, Canvas, arc, polar, spoken
from itembank.figures.reading import (
    BadFigure,
    Lines,
    Measure,
    adding_up,
    labelled,
    measures,
    number,
)

_ARM = 105


def is_square(angle: Measure) -> bool:
    """An unknown that happens to be 90° is not marked as a right angle."""
    return angle.is_shown and angle.value == 90


def mark_angle(
    canvas: Canvas,
    at: complex,
    start: float,
    turn: float,
    angle: Measure,
    nudge: float = 0,
    room: float = 38,
) -> None:
    """It runs anticlockwise from `start`, in degrees. `room` limits its arc's radius."""
    if is_square(angle):
        a, b = polar(11, start), polar(11, start + turn)
        canvas.line(at + a, at + a + b, at + b, pen="thin")
    elif angle.label:
        radius, middle = min(16 + 400 / turn, room) + nudge, start + turn / 2
        canvas.line(*arc(at, radius, start, start + turn), pen="mark")
        sides = [polar(1, middle + share * turn) for share in (0, 0.2, -0.2)]
        canvas.label(angle.label, at + polar(radius, middle), *sides, reach=45, colour=BLUE)


def angle_words(angle: Measure) -> str:
    if is_square(angle):
        return _("a right angle")
    if angle.label:
        return _("an angle marked {label}").format(label=spoken(angle.label))
    return _("an unmarked angle")


def angles(lines: Lines, canvas: Canvas) -> None:
    given = _given(lines)
    if not all(each.value for each in given) or sum(each.value for each in given) >= 360:
        raise BadFigure("each angle needs a size, as in '50 as x', and they must total under 360")
    canvas.say(_("Lines meet at a point."))
    _fan(canvas, given)


def on_a_line(lines: Lines, canvas: Canvas) -> None:
    canvas.say(_("Angles lie side by side on a straight line, and fill one side of it."))
    _fan(canvas, adding_up(_given(lines), 180)[::-1], from_left=True)


def at_a_point(lines: Lines, canvas: Canvas) -> None:
    canvas.say(_("Angles go all the way around a point."))
    _fan(canvas, adding_up(_given(lines), 360))


def _given(lines: Lines) -> list[Measure]:
    if not 0 < len(given := measures(lines.take_heading(), "°")) <= 8:
        raise BadFigure("its first line should end with up to 8 angles, such as 50, 130 as x")
    return given


def _fan(canvas: Canvas, given: Sequence[Measure], from_left: bool = False) -> None:
    starts = [0, *accumulate(each.value for each in given)]
    for start in starts:
        canvas.line(0, polar(_ARM, start))
    for at, angle in enumerate(given):
        # Neighbouring arcs differ in radius, so that they do not read as one.
        mark_angle(canvas, 0, starts[at], angle.value, angle, nudge=4 * (at % 2))
    words = ", ".join(map(angle_words, given[::-1] if from_left else given))
    canvas.say(_("In order: {angles}.") if given[1:] else _("They make {angles}."), angles=words)


def crossing_lines(lines: Lines, canvas: Canvas) -> None:
    slope = _slope(lines)
    canvas.line(-_ARM, _ARM)
    canvas.line(polar(-_ARM, slope), polar(_ARM, slope))
    canvas.say(_("Two straight lines cross. One is level."))
    _crossing(lines, canvas, "", 0, slope)


def parallel_lines(lines: Lines, canvas: Canvas) -> None:
    slope = _slope(lines)
    along = polar(1, slope)
    upper = along * min(42 / along.imag, 75)
    canvas.line(-upper - 55 * along, upper + 55 * along)
    for height in (upper.imag, -upper.imag):
        canvas.line(complex(-135, height), complex(135, height))
        canvas.arrowhead(complex(-118 if slope < 90 else 126, height), RIGHT)
    canvas.say(_("Two level lines are marked as parallel. A third line crosses both."))
    _crossing(lines, canvas, "upper ", upper, slope, _("At the upper crossing:"))
    _crossing(lines, canvas, "lower ", -upper, slope, _("At the lower crossing:"))


def _slope(lines: Lines) -> float:
    text = lines.take_heading().removeprefix("at ").removesuffix("°")
    if not text or not 20 <= number(text) <= 160:
        raise BadFigure("its first line should end with an angle from 20 to 160, as in 'at 65'")
    return float(number(text))


def _crossing(
    lines: Lines, canvas: Canvas, prefix: str, at: complex, slope: float, heading: str = ""
) -> None:
    corners = {
        "top right": (0.0, slope, _("At the top right is {angle}.")),
        "top left": (slope, 180 - slope, _("At the top left is {angle}.")),
        "bottom left": (180.0, slope, _("At the bottom left is {angle}.")),
        "bottom right": (180 + slope, 180 - slope, _("At the bottom right is {angle}.")),
    }
    for name, (start, turn, words) in corners.items():
        for extra, label in map(labelled, lines.each(prefix + name)):
            if extra:
                raise BadFigure(
                    f"write '{prefix}{name}' to show its size, or add 'as x' to hide it"
                )
            angle = Measure(turn, label or f"{turn:g}°", is_shown=not label)
            mark_angle(canvas, at, start, turn, angle)
            canvas.say(heading)
            canvas.say(words, angle=angle_words(angle))
            heading = ""
