"""Shapes with straight sides. Each kind finds its corners, and one function marks and describes.

Corners go anticlockwise from the bottom left, and side n leads from corner n to the next.
"""

from cmath import phase
from collections.abc import Sequence
from itertools import accumulate, combinations
from math import degrees, isclose, radians, sqrt, tan

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from itembank.figures.angles import angle_words, mark_angle
from itembank.figures.canvas import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    WASH,
    Canvas,
    box,
    cross,
    meet,
    polar,
    spoken,
)
from itembank.figures.reading import (
    UNMARKED,
    BadFigure,
    Lines,
    Measure,
    adding_up,
    listed,
    measure,
    measures,
    points,
    whole,
)

RIGHT_ANGLE = Measure(90, "90°", is_shown=True)

_WAYS = {"right": RIGHT, "up": UP, "left": LEFT, "down": DOWN}
_MOST_SIDES = 12
_WIDTH, _HEIGHT, _THINNEST = 200, 170, 55


def rectangle(lines: Lines, canvas: Canvas) -> None:
    width, height = lines.length("width"), lines.length("height")
    canvas.say(_("A rectangle."))
    _draw(lines, canvas, box(0, width.value, height.value), [width, height])


def square(lines: Lines, canvas: Canvas) -> None:
    side = lines.length("side")
    canvas.say(_("A square."))
    _draw(lines, canvas, box(0, side.value, side.value), [side], equal_sides=True)


def right_triangle(lines: Lines, canvas: Canvas) -> None:
    corners, sides = right_triangle_of(lines)
    canvas.say(_("A triangle."))
    _draw(lines, canvas, corners, sides, [RIGHT_ANGLE])


def right_triangle_of(lines: Lines) -> tuple[list[complex], list[Measure]]:
    """Its corners and sides, from any two sides."""
    sides = [lines.length(name, required=False) for name in ("base", "hypotenuse", "height")]
    base, slope, height = (side.value for side in sides)
    if sum(map(bool, (base, slope, height))) < 2:
        raise BadFigure("it needs lengths for two of 'base', 'height' and 'hypotenuse'")
    corners = [0j, complex(base or _leg(slope, height)), (height or _leg(slope, base)) * UP]
    _check_lengths(corners, sides)
    return corners, sides


def triangle(lines: Lines, canvas: Canvas) -> None:
    canvas.say(_("A triangle."))
    if (base := lines.length("base", required=False)).value:
        height, side = lines.length("height"), lines.length("side", required=False)
        lean = _leg(side.value, height.value) if side.value else base.value * 0.35
        apex = complex(lean, height.value)
        _draw(lines, canvas, [0, base.value, apex], [base, UNMARKED, side], height=height)
        return
    sides, angles = measures(lines.one("sides")), measures(lines.one("angles"), "°")
    if len(sides) == 3 and all(side.value for side in sides):
        a, b, c = (side.value for side in sides)
        if 2 * max(a, b, c) >= (a + b + c) * (1 - 1e-9):
            raise BadFigure("each of its sides must be shorter than the other two together")
        along = (a * a + c * c - b * b) / (2 * a)
        corners = [0j, complex(a), complex(along, sqrt(c * c - along * along))]
    elif len(angles) == 3:
        corners = _with_angles(angles, sides)
    else:
        raise BadFigure("it needs three 'sides', three 'angles', or a 'base' and a 'height'")
    _draw(lines, canvas, corners, sides, angles)


def parallelogram(lines: Lines, canvas: Canvas) -> None:
    base, height = lines.length("base"), lines.length("height")
    side = lines.length("side", required=False)
    lean = _leg(side.value, height.value) if side.value else min(height.value, base.value * 0.8) / 2
    top = complex(lean, height.value)
    canvas.say(_("A parallelogram."))
    corners = [0, base.value, top + base.value, top]
    _draw(lines, canvas, corners, [base, side], height=height)


def trapezium(lines: Lines, canvas: Canvas) -> None:
    base, top, height = (lines.length(name) for name in ("base", "top", "height"))
    side, lean = lines.length("side", required=False), (base.value - top.value) / 2
    if side.value:
        lean = 0 if side.value == height.value else _leg(side.value, height.value)
    corner = complex(lean, height.value)
    canvas.say(_("A trapezium, whose top and bottom are parallel."))
    corners = [0, base.value, corner + top.value, corner]
    if lean:
        _draw(lines, canvas, corners, [base, UNMARKED, top, side], height=height)
    else:
        _draw(lines, canvas, corners, [base, UNMARKED, top, height], [RIGHT_ANGLE])


def l_shape(lines: Lines, canvas: Canvas) -> None:
    sides = measures(lines.one("sides"))
    if len(sides) != 6 or not all(side.value for side in sides):
        raise BadFigure("it needs six 'sides', anticlockwise from the bottom: 8, 3, 5, 4, 3, 7")
    ways = [RIGHT, UP, LEFT, UP, LEFT]
    corners = [0j, *accumulate(way * side.value for way, side in zip(ways, sides, strict=False))]
    if abs(corners[-1].real) > 1e-6 * sides[0].value:
        raise BadFigure("its third and fifth sides should add up to its first")
    canvas.say(_("An L shape, whose corners are all square."))
    _draw(lines, canvas, corners, sides)


def regular_polygon(lines: Lines, canvas: Canvas) -> None:
    count, side = whole(lines.one("sides"), 3, _MOST_SIDES), lines.length("side", required=False)
    steps = (polar(side.value or 1, 360 * n / count) for n in range(count - 1))
    angle = measure(lines.one("angle"), "°")
    canvas.say(
        ngettext(
            "A regular polygon with {count} side.", "A regular polygon with {count} sides.", count
        ),
        count=count,
    )
    _draw(lines, canvas, [0, *accumulate(steps)], [side], [angle], is_regular=True)


def polygon(lines: Lines, canvas: Canvas) -> None:
    sides, angles = measures(lines.one("sides")), measures(lines.one("angles"), "°")
    if path := [item.partition(" ") for item in listed(lines.one("path"))]:
        sides = [measure(length) for _way, _space, length in path]
        if not all(way in _WAYS for way, *_rest in path) or not all(s.value for s in sides):
            raise BadFigure("write its path like 'path right 8 cm, up 3 cm, left 5 cm'")
        steps = (_WAYS[step[0]] * side.value for step, side in zip(path, sides, strict=True))
        corners = [0j, *accumulate(steps)]
        if abs(corners[-1]) < 1e-6 * sides[0].value:
            corners.pop()
    elif text := lines.one("corners"):
        corners = [complex(*point) for point in points(text, 3)]
    elif len(angles) > 2:
        corners = _with_angles(angles, sides)
    else:
        raise BadFigure("it needs a line for its 'path', its 'corners' or its 'angles'")
    count = len(corners)
    canvas.say(
        ngettext("A shape with {count} side.", "A shape with {count} sides.", count), count=count
    )
    _draw(lines, canvas, corners, sides, angles, by_walking=True)


def _leg(slope: float, other: float) -> float:
    if slope <= other:
        raise BadFigure("its sloping side is too short for the rest of the shape")
    return sqrt(slope * slope - other * other)


def _with_angles(angles: Sequence[Measure], sides: Sequence[Measure]) -> list[complex]:
    """Any angles under 180° with the right sum fit around a circle that each side touches."""
    turns = [180 - each.value for each in adding_up(angles, 180 * (len(angles) - 2))]
    if min(turns) <= 0:
        raise BadFigure("each angle must be under 180; for other shapes give the 'corners'")
    halves = [tan(radians(turn / 2)) for turn in turns]
    lengths = [a + b for a, b in zip(halves, halves[1:] + halves[:1], strict=True)]
    unit = next((s.value / n for s, n in zip(sides, lengths, strict=False) if s.value), 1)
    headings = [0, *accumulate(turns[1:-1])]
    return [0j, *accumulate(polar(unit * n, h) for n, h in zip(lengths, headings, strict=False))]


def _edges(corners: Sequence[complex]) -> list[tuple[complex, complex]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def _opening(corners: Sequence[complex], at: int) -> tuple[float, float]:
    """Where the inside of this corner starts, and how far it turns anticlockwise, in degrees."""
    ahead, behind = (corners[(at + n) % len(corners)] - corners[at] for n in (1, -1))
    if _area(corners) < 0:
        ahead, behind = behind, ahead
    return degrees(phase(ahead)), degrees(phase(behind / ahead)) % 360


def _area(corners: Sequence[complex]) -> float:
    return sum(cross(a - corners[0], b - corners[0]) for a, b in _edges(corners)) / 2


def _check_lengths(corners: Sequence[complex], sides: Sequence[Measure]) -> None:
    """A figure that contradicts itself would make a question with no right answer."""
    for at, ((a, b), side) in enumerate(zip(_edges(corners), sides, strict=False), start=1):
        if side.value and not isclose(side.value, abs(b - a), rel_tol=0.02):
            raise BadFigure(f"the length of side {at} does not agree with the rest of the shape")


def _fitted(corners: Sequence[complex], canvas: Canvas, may_stretch: bool) -> list[complex]:
    xs, ys = [each.real for each in corners], [each.imag for each in corners]
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    across = up = min(_WIDTH / width, _HEIGHT / height)
    if may_stretch and min(width, height) * up < 0.7 * _THINNEST:
        across, up = max(across, _THINNEST / width), max(up, _THINNEST / height)
        canvas.note = _("Not to scale")
    return [
        complex((x - min(xs)) * across, (y - min(ys)) * up) for x, y in zip(xs, ys, strict=True)
    ]


def _draw(
    lines: Lines,
    canvas: Canvas,
    corners: Sequence[complex],
    sides: Sequence[Measure],
    angles: Sequence[Measure] = (),
    height: Measure = UNMARKED,
    equal_sides: bool = False,
    is_regular: bool = False,
    by_walking: bool = False,
) -> None:
    sides = measures(lines.one("sides")) or sides
    angles = measures(lines.one("angles"), "°") or angles
    names, count = listed(lines.one("names")), len(corners)
    _check_shape(corners, sides, angles, names)
    may_stretch = all(each == RIGHT_ANGLE or not each.label for each in angles)
    shown = _fitted(corners, canvas, may_stretch)
    canvas.line(*shown, fill=WASH)
    side_names, corner_names = _names(names, count, by_walking)
    if names:
        canvas.say(_("Its corners are {names}."), names=", ".join(names))
    for at, angle in enumerate(angles):
        shortest = min(abs(shown[(at + n) % count] - shown[at]) for n in (1, -1))
        mark_angle(canvas, shown[at], *_opening(shown, at), angle, room=min(0.35 * shortest, 38))
        if angle.label:
            canvas.say(
                _("At {corner} is {angle}."), corner=corner_names[at], angle=angle_words(angle)
            )
    if outside := lines.one("exterior angle"):
        _exterior_angle(canvas, shown, _opening(corners, 1)[1], outside, corner_names[1])
    outwards = DOWN if _area(shown) > 0 else UP
    for at, (a, b) in enumerate(_edges(shown)):
        label = sides[at].label if at < len(sides) else ""
        out = (b - a) / abs(b - a) * outwards
        canvas.label(label, (a + b) / 2 + 2 * out, out, -out, reach=3)
        if (by_walking or count > 4) and not is_regular and (sides or not angles):
            canvas.say(_("{side} goes {way}."), side=side_names[at], way=_way(b - a))
            canvas.say_label(label)
        elif label:
            canvas.say(_("{side} is marked {label}."), side=side_names[at], label=spoken(label))
    for at, name in enumerate(names):
        start, turn = _opening(shown, at)
        canvas.label(name, shown[at], polar(-1, start + turn / 2))
    if height.label:
        _height(canvas, shown, height.label)
    if lines.has("equal sides") or equal_sides:
        _equal_sides(canvas, corners, shown, side_names)
    if inside := lines.one("inside"):
        canvas.label(inside, _middle(shown))
        canvas.say(_("Inside it is written {label}."), label=spoken(inside))


def _check_shape(
    corners: Sequence[complex],
    sides: Sequence[Measure],
    angles: Sequence[Measure],
    names: list[str],
) -> None:
    count = len(corners)
    if not 3 <= count <= _MOST_SIDES or len(set(corners)) < count or not _area(corners):
        raise BadFigure(f"it needs from 3 to {_MOST_SIDES} different corners, not all in a line")
    size = max(abs(each - corners[0]) for each in corners)
    edges = _edges([each / size for each in corners])
    if any(meet(*one, *other) for one, other in combinations(edges, 2)):
        raise BadFigure("its sides cross each other")
    if max(len(sides), len(angles)) > count or len(names) not in (0, count):
        raise BadFigure(f"it has {count} corners, which does not fit its sides, angles or names")
    _check_lengths(corners, sides)
    for at, angle in enumerate(angles):
        if angle.value and abs(angle.value - _opening(corners, at)[1]) > 1:
            raise BadFigure(f"the size of angle {at + 1} does not agree with the rest of the shape")


def _names(names: list[str], count: int, by_walking: bool) -> tuple[list[str], list[str]]:
    """What to call each side, at the start of a sentence, and each corner."""
    if names:
        pairs = zip(names, names[1:] + names[:1], strict=True)
        return [_("Side {name}").format(name=a + b) for a, b in pairs], names
    if by_walking or count > 4:
        numbers = range(1, count + 1)
        sides = [_("Side {name}").format(name=n) for n in numbers]
        return sides, [_("corner {number}").format(number=n) for n in numbers]
    sides = [_("The bottom"), _("The right side"), _("The top"), _("The left side")]
    bottom = [_("the bottom left"), _("the bottom right")]
    if count == 3:
        return sides[:2] + sides[3:], [*bottom, _("the top")]
    return sides, [*bottom, _("the top right"), _("the top left")]


def _way(step: complex) -> str:
    across = _("right") if step.real > 0 else _("left")
    upright = _("up") if step.imag > 0 else _("down")
    if min(abs(step.real), abs(step.imag)) < 0.01:
        return across if abs(step.real) > abs(step.imag) else upright
    return _("{up_or_down} and {left_or_right}").format(up_or_down=upright, left_or_right=across)


def _height(canvas: Canvas, shown: Sequence[complex], label: str) -> None:
    """Dropped from the top to the base, which is extended if the shape leans beyond it."""
    left, right = shown[0].real, shown[1].real
    x = min(max(left, shown[-1].real), shown[2].real)
    top, foot = complex(x, shown[2].imag), complex(x)
    canvas.line(top, foot, pen="dashed")
    if not left <= x <= right:
        canvas.line(foot, left if x < left else right, pen="dashed")
    wider = RIGHT if x - left < right - x else LEFT
    mark_angle(canvas, foot, 0 if wider == RIGHT else 90, 90, RIGHT_ANGLE)
    share = 0.65 if shown[2].real - shown[-1].real > right - left else 0.42  # Where it is wider.
    canvas.label(label, foot + (top - foot) * share, wider, -wider, reach=3)
    canvas.say(
        _("A dashed line from the top, at right angles to the bottom, is marked {label}."),
        label=spoken(label),
    )


def _exterior_angle(
    canvas: Canvas, shown: Sequence[complex], interior: float, text: str, corner: str
) -> None:
    angle = measure(text, "°")
    if (
        interior >= 180
        or _area(shown) < 0
        or (angle.value and abs(angle.value + interior - 180) > 1)
    ):
        raise BadFigure("its exterior angle and its second angle should add up to 180")
    along = shown[1] - shown[0]
    canvas.line(shown[1], shown[1] + 60 * along / abs(along))
    mark_angle(canvas, shown[1], degrees(phase(along)), 180 - _opening(shown, 1)[1], angle, 4)
    canvas.say(
        _("The first side is extended past {corner}, making {angle} outside the shape."),
        corner=corner,
        angle=angle_words(angle),
    )


def _equal_sides(
    canvas: Canvas, corners: Sequence[complex], shown: Sequence[complex], names: list[str]
) -> None:
    groups: dict[str, list[int]] = {}
    for at, (a, b) in enumerate(_edges(corners)):
        groups.setdefault(f"{abs(b - a):.5g}", []).append(at)
    for dashes, group in enumerate((each for each in groups.values() if each[1:]), start=1):
        for a, b in (_edges(shown)[at] for at in group):
            along = (b - a) / abs(b - a)
            for dash in range(dashes):
                middle = (a + b) / 2 + along * 4 * (dash - (dashes - 1) / 2)
                canvas.line(middle + 4j * along, middle - 4j * along, pen="thin")
        canvas.say(
            _("These are marked as equal: {sides}."), sides=", ".join(names[n] for n in group)
        )


def _middle(shown: Sequence[complex]) -> complex:
    """Halfway along the widest stretch inside it, at the height of its centre of gravity."""
    y = (sum((a + b) * cross(a, b) for a, b in _edges(shown)) / (6 * _area(shown))).imag
    xs = sorted(
        a.real + (b - a).real * (y - a.imag) / (b - a).imag
        for a, b in _edges(shown)
        if (a.imag > y) != (b.imag > y)
    )
    left, right = max(zip(xs[::2], xs[1::2], strict=True), key=lambda pair: pair[1] - pair[0])
    return complex((left + right) / 2, y)
