"""A distribution as a labelled table and chart, for diagrams/tables.html to draw."""

from dataclasses import dataclass
from itertools import islice, product
from math import floor, log10

import numpy as np

from itembank.rendering.charts import Chart, line_chart
from scoring.network.model import LEVEL
from scoring.network.variables import Node, Variable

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


def state_names(variable: Variable) -> tuple[str, ...]:
    """The level's states are only numbered, so its values stand for them."""
    if variable.id != LEVEL:
        return variable.states
    step = variable.values[1] - variable.values[0]
    return tuple(f"{value:z.{max(1 - floor(log10(step * 2)), 1)}f}" for value in variable.values)


def shown_table(title: str, node: Node) -> ShownTable:
    variable, parents = node.variable, node.parents
    rows = node.table.reshape(-1, variable.size)
    combinations = list(islice(product(*map(state_names, parents)), _MOST_ROWS))
    chart = None
    if variable.scale:
        shown = np.unique(np.linspace(0, len(combinations) - 1, 5).astype(int))
        series = {", ".join(combinations[at]) or "everyone": rows[at].tolist() for at in shown}
        chart = line_chart(title, variable.id, "Probability", variable.values, series)
    elif len(parents) == 1 and parents[0].scale:
        series = dict(zip(variable.states, rows.T.tolist(), strict=True))
        chart = line_chart(title, parents[0].id, "Probability", parents[0].values, series)
    grid = [
        (states, [f"{value:.2f}" for value in row])
        for states, row in zip(combinations, rows, strict=False)
    ]
    names = ["the overall level" if parent.id == LEVEL else parent.id for parent in parents]
    return ShownTable(title, names, variable.states, grid, len(rows) - len(grid), chart)
