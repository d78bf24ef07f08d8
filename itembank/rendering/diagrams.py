"""Lay out a proficiency network, left to right, for diagrams/network.html to draw.

Generations are columns, so a model with many leaves grows downwards and its labels stay full size.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from textwrap import wrap

import scipy

from itembank.bank.compiler import CompiledBank
from itembank.rendering.layers import arrange

WIDTH, HEIGHT = 172, 56
BAR_HEIGHT = 44
SHADES = 9
_COLUMN, _ROW, _LANE, _MARGIN = 212, 68, 20, 6
_LINE_LETTERS, _LINES, _LINE_HEIGHT = 19, 3, 15
_THINNEST, _THICKEST, _FULL_FLOW = 1.2, 12.0, 150.0

Edge = tuple[str, str]
Point = tuple[float, float]


@dataclass(frozen=True)
class Reading:
    """What a node shows: the probability of its positive states, before and after."""

    before: float
    after: float
    description: str
    link: str = ""
    symbol: str = ""


@dataclass(frozen=True)
class DrawnNode:
    id: str
    label: str
    x: int
    y: int
    lines: list[tuple[int, str]]
    reading: Reading

    @property
    def shade(self) -> int:
        """From 0, red, to 8, blue."""
        return min(int(self.reading.after * SHADES), SHADES - 1)

    @property
    def bars(self) -> list[dict[str, int]]:
        heights = (round(BAR_HEIGHT * p) for p in (self.reading.before, self.reading.after))
        return [
            {"x": x, "y": 6 + BAR_HEIGHT - height, "height": height}
            for x, height in zip((6, WIDTH - 13), heights, strict=True)
        ]


@dataclass(frozen=True)
class DrawnEdge:
    path: str
    width: float
    title: str
    kind: str


@dataclass(frozen=True)
class Diagram:
    width: int
    height: int
    nodes: list[DrawnNode]
    edges: list[DrawnEdge]
    shades = range(SHADES)


def draw_network(
    compiled: CompiledBank, readings: Mapping[str, Reading], flows: Mapping[Edge, float] = {}
) -> Diagram:
    """The skills that have a reading, with the author's arrows among them.

    `flows` gives the centibans that passed along edges, which sets their widths.
    """
    skills = {id: spec for id, spec in compiled.skills.items() if id in readings}
    edges = tuple((p, id) for id, spec in skills.items() for p in spec.all_parents if p in skills)
    places, routes = _layout(tuple(skills), edges)
    nodes = []
    for id, (x, y) in places.items():
        lines = wrap(skills[id].label, _LINE_LETTERS, max_lines=_LINES, placeholder="…")
        top = (HEIGHT - _LINE_HEIGHT * len(lines)) // 2 + 11
        placed = [(top + _LINE_HEIGHT * at, line) for at, line in enumerate(lines)]
        nodes.append(DrawnNode(id, skills[id].label, round(x), round(y), placed, readings[id]))
    drawn = []
    for edge, route in routes.items():
        title, flow = " → ".join(skills[id].label for id in edge), flows.get(edge, 0.0)
        width = _THINNEST + (_THICKEST - _THINNEST) * min(abs(flow) / _FULL_FLOW, 1)
        kind = "plain" if abs(flow) < 1 else "for" if flow > 0 else "against"
        title += f": {flow:+.0f} centibans" if flows else ""
        drawn.append(DrawnEdge(_curve(route), round(width, 1), title, kind))
    points = [*places.values(), *((0, y - HEIGHT / 2) for r in routes.values() for _, y in r)]
    right, bottom = (max(point[axis] for point in points) for axis in (0, 1))
    return Diagram(round(right) + WIDTH + _MARGIN, round(bottom) + HEIGHT + _MARGIN, nodes, drawn)


@lru_cache(maxsize=32)
def _layout(
    ids: tuple[str, ...], edges: tuple[Edge, ...]
) -> tuple[dict[str, Point], dict[Edge, list[Point]]]:
    """Each node's top left corner, and the points that each edge passes through."""
    number = {id: at for at, id in enumerate(ids)}
    joined = scipy.cluster.hierarchy.DisjointSet(ids)
    for edge in edges:
        joined.merge(*edge)
    components = defaultdict(list)
    for parent, child in edges:
        components[joined[child]].append((number[parent], number[child]))
    corners: dict[int, Point] = {}
    routes, top = {}, float(_MARGIN)
    for links in sorted(components.values(), key=min):
        layers = arrange(links, _ROW, _LANE)
        middles = {item: top + height for item, height in layers.heights.items()}
        lefts = {at: _MARGIN + column * _COLUMN for at, column in layers.columns.items()}
        corners |= {at: (left, middles[at] - HEIGHT / 2) for at, left in lefts.items()}
        for start, end in links:
            route: list[Point] = [(lefts[start] + WIDTH, middles[start])]
            if lane := middles.get((start, end)):
                route += [(lefts[start] + _COLUMN, lane), (lefts[end] - _COLUMN + WIDTH, lane)]
            routes[ids[start], ids[end]] = [*route, (lefts[end], middles[end])]
        top += layers.height
    # Skills with no edges fill a grid below the rest.
    per_row = max([3, *(round(x / _COLUMN) + 1 for x, _ in corners.values())])
    for count, at in enumerate(at for at in range(len(ids)) if at not in corners):
        row, column = divmod(count, per_row)
        corners[at] = (_MARGIN + column * _COLUMN, top + _MARGIN + row * _ROW)
    return {id: corners[at] for at, id in enumerate(ids)}, routes


def _curve(route: list[Point]) -> str:
    steps = [f"M{route[0][0]:.0f},{route[0][1]:.0f}"]
    for (x1, y1), (x2, y2) in pairwise(route):
        middle = (x1 + x2) / 2
        steps.append(f"C{middle:.0f},{y1:.0f} {middle:.0f},{y2:.0f} {x2:.0f},{y2:.0f}")
    return " ".join(steps)
