"""Lay out a proficiency network, left to right, for diagrams/network.html to draw.

Generations are columns, so a model with many leaves grows downwards and its labels stay full size.
A long, thin one may be turned to run downwards, so that it too fits the page.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from textwrap import wrap

import scipy
from django.utils.translation import gettext as _

from itembank.bank.compiler import CompiledBank
from itembank.rendering.layers import arrange

WIDTH, HEIGHT = 172, 56
BAR_HEIGHT = 44
SHADES = 9
_COLUMN, _ROW, _LANE, _MARGIN = 212, 68, 20, 6
_TURNED_COLUMN, _TURNED_ROW = 186, 88
_PAGE_WIDTH = 1300  # A wider drawing cannot be shrunk to the page and still be read.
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
    caption: str = ""  # A last line under its name.
    is_inferred: bool = False  # No answer was about it, so its outline is broken.
    is_focus: bool = False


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
    compiled: CompiledBank,
    readings: Mapping[str, Reading],
    flows: Mapping[Edge, float] | None = None,
    may_turn: bool = False,
) -> Diagram:
    """The skills that have a reading, with the author's arrows among them.

    `flows` gives the centibans that passed along edges, which sets their widths. An arrow that it
    lacks is one that the release's network was narrowed to do without.
    """
    skills = {id: spec for id, spec in compiled.skills.items() if id in readings}
    edges = tuple((p, id) for id, spec in skills.items() for p in spec.all_parents if p in skills)
    layout = _layout(tuple(skills), edges, turned=False)
    if may_turn and layout.width > _PAGE_WIDTH:
        turned = _layout(tuple(skills), edges, turned=True)
        layout = min(layout, turned, key=lambda each: each.width)
    nodes = []
    for id, (x, y) in layout.corners.items():
        label, reading = skills[id].label, readings[id]
        caption = [reading.caption] if reading.caption else []
        lines = wrap(label, _LINE_LETTERS, max_lines=_LINES - len(caption), placeholder="…")
        top = (HEIGHT - _LINE_HEIGHT * len(lines + caption)) // 2 + 11
        placed = [(top + _LINE_HEIGHT * at, line) for at, line in enumerate(lines + caption)]
        nodes.append(DrawnNode(id, label, round(x), round(y), placed, reading))
    drawn = [
        _drawn_edge(path, " → ".join(skills[id].label for id in edge), flows, edge)
        for edge, path in layout.paths.items()
    ]
    return Diagram(layout.width, layout.height, nodes, drawn)


def _drawn_edge(path: str, title: str, flows: Mapping[Edge, float] | None, edge: Edge) -> DrawnEdge:
    if flows is None:
        return DrawnEdge(path, _THINNEST, title, "plain")
    if edge not in flows:
        return DrawnEdge(path, _THINNEST, title, "dropped")
    flow = flows[edge]
    width = _THINNEST + (_THICKEST - _THINNEST) * min(abs(flow) / _FULL_FLOW, 1)
    kind = "plain" if abs(flow) < 1 else "for" if flow > 0 else "against"
    title = _("{edge}: {flow:+.0f} centibans").format(edge=title, flow=flow)
    return DrawnEdge(path, round(width, 1), title, kind)


@dataclass(frozen=True)
class _Layout:
    corners: dict[str, Point]  # Each node's top left.
    paths: dict[Edge, str]
    width: int
    height: int


@lru_cache(maxsize=256)
def _layout(ids: tuple[str, ...], edges: tuple[Edge, ...], turned: bool) -> _Layout:
    """Points are worked out as (along the arrows, across them), and turned at the end."""
    length, breadth = (HEIGHT, WIDTH) if turned else (WIDTH, HEIGHT)
    step, room = (_TURNED_ROW, _TURNED_COLUMN) if turned else (_COLUMN, _ROW)
    corners: dict[int, Point] = {}
    routes, side = {}, float(_MARGIN)
    for links in _components(ids, edges):
        layers = arrange(links, room, _LANE)
        middles = {item: side + height for item, height in layers.heights.items()}
        starts = {at: _MARGIN + column * step for at, column in layers.columns.items()}
        corners |= {at: (start, middles[at] - breadth / 2) for at, start in starts.items()}
        for tail, head in links:
            route: list[Point] = [(starts[tail] + length, middles[tail])]
            if lane := middles.get((tail, head)):
                route += [(starts[tail] + step, lane), (starts[head] - step + length, lane)]
            routes[ids[tail], ids[head]] = [*route, (starts[head], middles[head])]
        side += layers.height
    far = max((along + step for along, _across in corners.values()), default=0)
    width, top = (side, far) if turned else (far, side)
    placed = {at: _on_page(corner, turned) for at, corner in corners.items()}
    # Skills with no edges fill a grid below the rest.
    alone = [at for at in range(len(ids)) if at not in corners]
    per_row = max(3 if len(alone) < 8 else 5, int(width // _COLUMN))
    for count, at in enumerate(alone):
        row, column = divmod(count, per_row)
        placed[at] = (_MARGIN + column * _COLUMN, top + _MARGIN + row * _ROW)
    reached = [(x + WIDTH, y + HEIGHT) for x, y in placed.values()]
    reached += [_on_page(point, turned) for route in routes.values() for point in route]
    right, bottom = (round(max(point[axis] for point in reached)) + _MARGIN for axis in (0, 1))
    paths = {edge: _curve(route, turned) for edge, route in routes.items()}
    return _Layout({id: placed[at] for at, id in enumerate(ids)}, paths, right, bottom)


def _components(ids: tuple[str, ...], edges: tuple[Edge, ...]) -> list[list[tuple[int, int]]]:
    """The edges of each connected part, with nodes as their places in `ids`."""
    number = {id: at for at, id in enumerate(ids)}
    joined = scipy.cluster.hierarchy.DisjointSet(ids)
    for edge in edges:
        joined.merge(*edge)
    components = defaultdict(list)
    for parent, child in edges:
        components[joined[child]].append((number[parent], number[child]))
    return sorted(components.values(), key=min)


def _curve(route: list[Point], turned: bool) -> str:
    def written(along: float, across: float) -> str:
        return "{:.0f},{:.0f}".format(*_on_page((along, across), turned))

    steps = [f"M{written(*route[0])}"]
    for start, end in pairwise(route):
        middle = (start[0] + end[0]) / 2
        steps.append(f"C{written(middle, start[1])} {written(middle, end[1])} {written(*end)}")
    return " ".join(steps)


def _on_page(point: Point, turned: bool) -> Point:
    return (point[1], point[0]) if turned else point
