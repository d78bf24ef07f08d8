"""A distribution as a labelled table and chart, for diagrams/tables.html to draw."""

from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from itembank.rendering.charts import Chart, line_chart
from scoring.network.model import LEVEL
from scoring.network.variables import Node

_MOST_ROWS = 100


@dataclass(frozen=True)
class ShownTable:
    """A distribution as a labelled grid or, along a scale, as curves."""

    title: str
    parents: list[str]
    states: tuple[str, ...]
    rows: list[tuple[tuple[str, ...], list[str]]]
    rows_hidden: int = 0
    chart: Chart | None = None


def shown_table(title: str, node: Node) -> ShownTable:
    variable, parents = node.variable, node.parents
    rows = node.table.reshape(-1, variable.size)
    combinations = list(islice(product(*(parent.states for parent in parents)), _MOST_ROWS))
    chart = None
    if variable.scale:
        shown = np.unique(np.linspace(0, len(combinations) - 1, 5).astype(int))
        series = {", ".join(combinations[at]) or "everyone": rows[at].tolist() for at in shown}
        chart = line_chart(title, variable.id, "Probability", variable.values, series)
    elif len(parents) == 1 and parents[0].scale:
        series = dict(zip(variable.states, rows.T.tolist(), strict=True))
        chart = line_chart(title, parents[0].id, "Probability", parents[0].values, series)
    elif parents and parents[0].id == LEVEL:
        chart = _along_level(title, node)
    grid = [
        (states, [f"{value:.2f}" for value in row])
        for states, row in zip(combinations, rows, strict=False)
    ]
    names = [parent.id for parent in parents]
    return ShownTable(title, names, variable.states, grid, len(rows) - len(grid), chart)


def _along_level(title: str, node: Node) -> Chart:
    """The chance of mastery, with any other parents at their highest and at their lowest."""
    level, *others = node.parents
    mastery = (node.table @ node.variable.mastered).reshape(level.size, -1)
    series = {"with what it builds on": mastery[:, -1], "without": mastery[:, 0]}
    series = series if others else {"everyone": mastery[:, 0]}
    lines = {name: each.tolist() for name, each in series.items()}
    return line_chart(title, "Overall level", "Chance of mastery", level.values, lines)
