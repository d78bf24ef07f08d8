"""Circles, and solids seen from the front, a little above and to the right."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from itembank.figures.angles import angle_words, mark_angle
from itembank.figures.canvas import (
    DOWN,
    INK,
    LEFT,
    RIGHT,
    TINT,
    UP,
    WASH,
    Canvas,
    arc,
    box,
    cross,
    polar,
    spoken,
)
from itembank.figures.polygons import RIGHT_ANGLE, right_triangle_of
from itembank.figures.reading import BadFigure, Lines, Measure, measure, whole

_BACK = polar(0.6, 35)  # Where a unit of depth leads on the page.
_SQUASH = 0.3  # Of a level circle.


def circle(lines: Lines, canvas: Canvas) -> None:
    angle = measure(lines.one("angle") or "360", "°")
    if not 10 <= angle.value <= 360:
        raise BadFigure("its angle should be from 10 to 360")
    radius = 75 if angle.value > 180 else 110
    rim = arc(0, radius, 0, angle.value)
    canvas.line(*rim, *[0j] * (angle.value < 360), fill=WASH)
    if angle.value in (180, 360):
        canvas.say(_("A circle.") if angle.value == 360 else _("Half of a circle."))
    else:
        mark_angle(canvas, 0, 0, angle.value, angle)
        canvas.say(_("A sector of a circle, with {angle} at its centre."), angle=angle_words(angle))
    _across(canvas, _width(lines), 0, radius, UP if angle.value == 360 else DOWN)


def sphere(lines: Lines, canvas: Canvas) -> None:
    canvas.line(*arc(0, 80, 0, 360), fill=WASH)
    _rim(canvas, 0, 80)
    canvas.say(_("A sphere."))
    _across(canvas, _width(lines), 0, polar(80, 65), polar(1, 155), share=0.68)


def cylinder(lines: Lines, canvas: Canvas) -> None:
    width, height, radius, top = _upright(lines, canvas)
    canvas.line(
        -radius + top, *arc(0, radius, 180, 360, _SQUASH), radius + top, pen="none", fill=WASH
    )
    canvas.line(*arc(top, radius, 0, 360, _SQUASH), fill=TINT)
    _rim(canvas, 0, radius)
    for x in (-radius, radius):
        canvas.line(x, x + top)
    canvas.say(_("A cylinder."))
    _across(canvas, width, top, radius, UP)
    _length(canvas, _("Its height is marked {label}."), height, radius + top / 2, RIGHT)


def cone(lines: Lines, canvas: Canvas) -> None:
    width, height, radius, top = _upright(lines, canvas)
    canvas.line(top, *arc(0, radius, 180, 360, _SQUASH), fill=WASH)
    _rim(canvas, 0, radius)
    canvas.line(0, top, pen="dashed")
    canvas.say(_("A cone."))
    _across(canvas, width, 0, radius, DOWN)
    # The height is shown beside the cone, as a narrow one has no room within.
    beside = radius + 12
    canvas.line(beside, beside + top, pen="thin")
    canvas.arrowhead(beside, DOWN, pen="thin")
    canvas.arrowhead(beside + top, UP, pen="thin")
    _length(canvas, _("Its height is marked {label}."), height, beside + top / 2, RIGHT)


def cuboid(lines: Lines, canvas: Canvas) -> None:
    width, height, depth = (lines.length(name) for name in ("width", "height", "depth"))
    in_cubes = lines.has("cubes")
    x, y, z = _in_pixels(canvas, [width.value, height.value, depth.value], 0 if in_cubes else 0.25)
    _prism(canvas, box(0, x, y), z * _BACK, hidden_edges=not in_cubes)
    canvas.say(_("A cuboid."))
    if in_cubes:
        counts = [whole(f"{each.value:g}", 1, 12) for each in (width, height, depth)]
        _cubes(canvas, counts, x / counts[0])
        words = _("It is made of small cubes: {x} across, {y} up and {z} from front to back.")
        canvas.say(words, x=counts[0], y=counts[1], z=counts[2])
        return
    _length(canvas, _("Its width is marked {label}."), width, x / 2, DOWN)
    _length(canvas, _("Its height is marked {label}."), height, y / 2 * UP, LEFT)
    _length(canvas, _("Its depth is marked {label}."), depth, x + z * _BACK / 2, _BACK * DOWN)


def cube(lines: Lines, canvas: Canvas) -> None:
    _prism(canvas, box(0, 100, 100), 100 * _BACK)
    canvas.say(_("A cube."))
    _length(canvas, _("One edge is marked {label}."), lines.length("side"), 50, DOWN)


def triangular_prism(lines: Lines, canvas: Canvas) -> None:
    corners, (base, slope, height) = right_triangle_of(lines)
    length = lines.length("length")
    x, y, z = _in_pixels(canvas, [abs(corners[1]), abs(corners[2]), length.value], 0.35)
    back = z * _BACK
    _prism(canvas, [0, x, y * UP], back)
    mark_angle(canvas, 0, 0, 90, RIGHT_ANGLE)
    canvas.say(_("A prism, whose end is a right-angled triangle."))
    _length(canvas, _("The triangle's base is marked {label}."), base, x / 2, DOWN)
    _length(canvas, _("Its height is marked {label}."), height, y / 2 * UP, LEFT)
    middle = back + complex(x, y) / 2
    _length(canvas, _("Its sloping side is marked {label}."), slope, middle, complex(y, x))
    _length(canvas, _("The prism's length is marked {label}."), length, x + back / 2, back * DOWN)


def _in_pixels(canvas: Canvas, lengths: Sequence[float], least: float) -> list[float]:
    """None is drawn shorter than the share `least` of the longest."""
    shares = [length / max(lengths) for length in lengths]
    if min(shares) < least:
        canvas.note = _("Not to scale")
    return [140 * max(share, least) for share in shares]


def _length(canvas: Canvas, words: str, length: Measure, at: complex, side: complex) -> None:
    if length.label:
        canvas.label(length.label, at, side)
        canvas.say(words, label=spoken(length.label))


def _width(lines: Lines) -> tuple[Measure, Measure]:
    """The radius and the diameter, of which at most one is given."""
    radius, diameter = (lines.length(name, required=False) for name in ("radius", "diameter"))
    if any(radius) and any(diameter):
        raise BadFigure("give it a radius or a diameter, not both")
    return radius, diameter


def _upright(
    lines: Lines, canvas: Canvas
) -> tuple[tuple[Measure, Measure], Measure, float, complex]:
    """The width and height as given, and the radius and the top as drawn."""
    width, height = _width(lines), lines.length("height")
    if not (diameter := 2 * width[0].value or width[1].value):
        raise BadFigure("it needs a line such as 'radius 5 cm' or 'diameter 10 cm'")
    across, up = _in_pixels(canvas, [diameter, height.value], 0.45)
    return width, height, across * 0.55, up * 1.1 * UP


def _across(
    canvas: Canvas,
    width: tuple[Measure, Measure],
    centre: complex,
    size: complex,
    side: complex,
    share: float = 0,
) -> None:
    """`size` leads to the edge. The label is halfway along the line, or at `share` of `size`."""
    radius, diameter = width
    if radius.label or diameter.label:
        start = centre if radius.label else centre - size
        canvas.line(start, centre + size, pen="thin")
        canvas.dot(centre, 1.5, INK, INK)
        middle = centre + share * size if share else (start + centre + size) / 2
        words = _("A line from the centre to the edge is marked {label}.")
        _length(canvas, words, radius, middle, side)
        words = _("A line from edge to edge, through the centre, is marked {label}.")
        _length(canvas, words, diameter, middle, side)


def _rim(canvas: Canvas, centre: complex, radius: float) -> None:
    canvas.line(*arc(centre, radius, 180, 360, _SQUASH))
    canvas.line(*arc(centre, radius, 0, 180, _SQUASH), pen="dashed")


def _prism(canvas: Canvas, front: list[complex], back: complex, hidden_edges: bool = True) -> None:
    edges = list(zip(front, front[1:] + front[:1], strict=True))
    is_seen = [cross(b - a, back) < 0 for a, b in edges]
    canvas.line(*front, fill=WASH)
    for (a, b), seen in zip(edges, is_seen, strict=True):
        if seen:
            canvas.line(a, b, b + back, a + back, fill=TINT)
    for at, (a, b) in enumerate(edges if hidden_edges else []):
        if not is_seen[at]:
            canvas.line(*[a] * (not is_seen[at - 1]), a + back, b + back, pen="dashed")


def _cubes(canvas: Canvas, counts: Sequence[int], edge: float) -> None:
    x, y, z = (edge * count * way for count, way in zip(counts, (RIGHT, UP, _BACK), strict=True))
    bands = [(x, [0, y, y + z]), (y, [0, x, x + z]), (z, [x, x + y, y])]
    for count, (along, band) in zip(counts, bands, strict=True):
        for n in range(1, count):
            canvas.line(*(at + along * n / count for at in band), pen="thin")
