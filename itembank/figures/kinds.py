"""The table of kinds of figure, and the function that draws any of them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from itembank import limits
from itembank.figures import angles, charts, number_lines, parts, planes, polygons, solids
from itembank.figures.canvas import DOWN, UP, Canvas
from itembank.figures.reading import BadFigure, Lines

KINDS: dict[str, Callable[[Lines, Canvas], None]] = {
    "number line": number_lines.number_line,
    "fraction bar": parts.fraction_bar,
    "fraction pie": parts.fraction_pie,
    "fraction grid": parts.fraction_grid,
    "bar model": parts.bar_model,
    "angle": angles.angles,
    "angles": angles.angles,
    "angles on a line": angles.on_a_line,
    "angles at a point": angles.at_a_point,
    "crossing lines": angles.crossing_lines,
    "parallel lines": angles.parallel_lines,
    "rectangle": polygons.rectangle,
    "square": polygons.square,
    "triangle": polygons.triangle,
    "right triangle": polygons.right_triangle,
    "parallelogram": polygons.parallelogram,
    "trapezium": polygons.trapezium,
    "trapezoid": polygons.trapezium,
    "l-shape": polygons.l_shape,
    "regular polygon": polygons.regular_polygon,
    "polygon": polygons.polygon,
    "circle": solids.circle,
    "cube": solids.cube,
    "cuboid": solids.cuboid,
    "triangular prism": solids.triangular_prism,
    "cylinder": solids.cylinder,
    "cone": solids.cone,
    "sphere": solids.sphere,
    "grid": planes.grid,
    "coordinates": planes.coordinates,
    "scatter plot": planes.scatter_plot,
    "bar chart": charts.bar_chart,
    "histogram": charts.histogram,
    "line chart": charts.line_chart,
    "pie chart": charts.pie_chart,
    "dot plot": charts.dot_plot,
    "box plot": charts.box_plot,
}

# A semicolon ends a line too, but not within a description.
_LINE = re.compile(r"\s*(describe\b.*|[^;\n]+)", re.IGNORECASE)


class Figure(NamedTuple):
    svg: str
    description: str


def draw(source: str) -> Figure:
    """Raises BadFigure."""
    return _drawn(source, get_language())


@lru_cache(maxsize=4_096)
def _drawn(source: str, language: str) -> Figure:
    """The description is in the active language, so that is part of the cache's key."""
    written = [" ".join(line.split()) for line in _LINE.findall(source[: limits.FIGURE_LENGTH])]
    first, *rest = [line for line in written if line] or [""]
    if len(source) > limits.FIGURE_LENGTH or len(rest) >= limits.FIGURE_LINES:
        raise BadFigure(
            f"it may have at most {limits.FIGURE_LINES} lines "
            f"and {limits.FIGURE_LENGTH:,} characters"
        )
    named = [name for name in KINDS if f"{first} ".lower().startswith(f"{name} ")]
    if not (kind := max(named, key=len, default="")):
        raise BadFigure(f"its first line should start with one of: {', '.join(KINDS)}")
    lines, canvas = Lines(first[len(kind) :].strip(), rest), Canvas()
    description, title = lines.one("describe"), lines.one("title")
    try:
        KINDS[kind](lines, canvas)
    except ArithmeticError:
        raise BadFigure("its sizes are too far apart to be drawn") from None
    for line in filter(None, [lines.heading, *lines.left]):
        keywords = ", ".join(sorted(set(lines.keywords)))
        raise BadFigure(f"'{line}' is not understood; lines after the first start with: {keywords}")
    canvas.caption(title, UP)
    canvas.caption(canvas.note, DOWN)
    words = [title and f"{title}.", *canvas.words, canvas.note and f"{canvas.note}."]
    description = description or " ".join(filter(None, words))
    return Figure(canvas.svg(description), description)
