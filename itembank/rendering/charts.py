"""Bar and line charts as coordinates, for diagrams/chart.html to draw along with their table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10

_WIDTH, _HEIGHT = 520, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 506, 12, 204
_MOST_LABELS = 12

Series = Mapping[str, Sequence[float]]
Tick = tuple[float, str]


@dataclass(frozen=True)
class DrawnSeries:
    name: str
    points: str
    bars: list[tuple[float, float, float, float]]  # x, y, width, height


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    series: list[DrawnSeries]
    rows: list[list[str]]
    width, height, left, right, bottom = _WIDTH, _HEIGHT, _LEFT, _RIGHT, _BOTTOM


@dataclass(frozen=True)
class Axis:
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        """Round ticks that cover the values."""
        finite = [value for value in values if isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        span = high - low or abs(high) or 1.0
        unit = 10 ** floor(log10(span / 5))
        step = next(unit * size for size in (1, 2, 5, 10) if span / (unit * size) <= 6)
        first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
        return cls([at * step for at in range(first, max(last, first + 1) + 1)], start, end)

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    @property
    def labelled(self) -> list[Tick]:
        return [(self.at(tick), _number(tick)) for tick in self.ticks]


def line_chart(title: str, x_label: str, y_label: str, x: Sequence[float], series: Series) -> Chart:
    """Values that are not finite are left out."""
    x_axis, y_axis = Axis.over(x, _LEFT, _RIGHT), _y_axis(series)
    drawn = []
    for name, values in series.items():
        pairs = ((a, b) for a, b in zip(x, values, strict=True) if isfinite(b))
        drawn.append(
            DrawnSeries(name, " ".join(f"{x_axis.at(a)},{y_axis.at(b)}" for a, b in pairs), [])
        )
    rows = _rows([_number(each) for each in x], series)
    return Chart(title, x_label, y_label, x_axis.labelled, y_axis.labelled, drawn, rows)


def bar_chart(
    title: str, x_label: str, y_label: str, labels: Sequence[str], series: Series
) -> Chart:
    y_axis, pitch = _y_axis(series), (_RIGHT - _LEFT) / max(len(labels), 1)
    width = min(pitch * 0.8 / len(series), 48)
    drawn = []
    for number, (name, values) in enumerate(series.items()):
        offset = _LEFT + pitch / 2 + (number - len(series) / 2) * width
        tops = (
            (at, *sorted((y_axis.at(v), y_axis.at(0))))
            for at, v in enumerate(values)
            if isfinite(v)
        )
        bars = [
            (round(offset + at * pitch, 1), a, round(width, 1), round(b - a, 1))
            for at, a, b in tops
        ]
        drawn.append(DrawnSeries(name, "", bars))
    every = ceil(len(labels) / _MOST_LABELS) or 1
    letters = max(int(pitch * every / 6.5), 3)
    ticks = [
        (
            round(_LEFT + (at + 0.5) * pitch, 1),
            label if len(label) <= letters else label[: letters - 1] + "…",
        )
        for at, label in list(enumerate(labels))[::every]
    ]
    return Chart(title, x_label, y_label, ticks, y_axis.labelled, drawn, _rows(labels, series))


def _y_axis(series: Series) -> Axis:
    return Axis.over(
        [0.0, *(value for values in series.values() for value in values)], _BOTTOM, _TOP
    )


def _rows(labels: Sequence[str], series: Series) -> list[list[str]]:
    return [
        [label, *map(_number, row)] for label, *row in zip(labels, *series.values(), strict=True)
    ]


def _number(value: float) -> str:
    if not isfinite(value):
        return "–"
    return (
        f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 10) + 0.0:.3g}".replace("-", "−")
    )
