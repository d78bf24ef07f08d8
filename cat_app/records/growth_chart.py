"""Progress over time as coordinates, for records/progress_chart.html to draw with its table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from cat_app.records.growth import Point
from itembank.rendering.charts import Axis, Tick

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 334, 10, 140
_INSET = 10  # Keeps the first and last points off the edges.
_DATE_WIDTH = 62


@dataclass(frozen=True)
class ProgressChart:
    title: str
    points: Sequence[Point]
    line: list[tuple[float, float]]
    band: str  # The outline of the 90% intervals.
    x_ticks: list[tuple[float, date]]
    y_ticks: list[Tick]
    width, height, left, right, bottom = 350, 162, _LEFT, _RIGHT, _BOTTOM

    @property
    def path(self) -> str:
        return _as_points(self.line)

    @property
    def dots(self) -> str:
        """Lines of no length, which round caps draw as dots."""
        return "".join(f"M{x},{y}h0" for x, y in self.line)

    @property
    def is_of_group(self) -> bool:
        return any(each.pupils > 1 for each in self.points)


def progress_chart(
    title: str, points: Sequence[Point], beside: Sequence[Point] = ()
) -> ProgressChart | None:
    """None until there are two points to join. It shares its scale with the points `beside` it."""
    if len(points) < 2:
        return None
    highs = [each.mastered + each.margin for each in points]
    lows = [max(each.mastered - each.margin, 0) for each in points]
    # The axis starts at nothing, so that a small change never looks like a large one.
    y = Axis.over([0, *highs, *(each.mastered + each.margin for each in beside)], _BOTTOM, _TOP)
    days = [each.day.toordinal() for each in points]
    x = Axis([days[0], days[-1]], _LEFT + _INSET, _RIGHT - _INSET)
    across = [x.at(day) for day in days]
    line, top, bottom = (
        list(zip(across, map(y.at, values), strict=True))
        for values in ([each.mastered for each in points], highs, lows)
    )
    ticks = [(across[0], points[0].day)]
    for at, point in zip(across, points, strict=True):
        if ticks[-1][0] + _DATE_WIDTH <= at <= across[-1] - _DATE_WIDTH:
            ticks.append((at, point.day))
    ticks.append((across[-1], points[-1].day))
    return ProgressChart(title, points, line, _as_points(top + bottom[::-1]), ticks, y.labelled)


def _as_points(places: Sequence[tuple[float, float]]) -> str:
    """A template writes numbers slowly, and a page may have ten charts."""
    return " ".join(f"{x},{y}" for x, y in places)
