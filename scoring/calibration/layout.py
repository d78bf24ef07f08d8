"""Every table of a model, end to end in one vector, so that a step of a fit is a few array
operations however many tasks there are.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np

from scoring.arrays import Array, Indices
from scoring.network.fragments import Fragment
from scoring.network.model import Model
from scoring.network.variables import Node

Key = tuple[str, str]  # A task's id, or PROFICIENCY, and a variable's id.
PROFICIENCY = ""
MOST_PROFILES = 4096  # Statistics that sum over every profile stop here.

# Long work calls this with the share done and a few words. It may raise, to cancel.
Progress = Callable[[float, str], None]


def quietly(share: float, message: str) -> None:
    """Progress that nobody watches."""


def part_of(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    return lambda share, message: progress(start + share * (end - start), prefix + message)


@dataclass(frozen=True)
class Unavailable:
    """A statistic that these data cannot support."""

    reason: str


class Layout:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.nodes: dict[Key, Node] = {
            (PROFICIENCY, id): node for id, node in model.proficiencies.items()
        }
        self.nodes |= {
            (task.id, node.variable.id): node for task in model.tasks for node in task.nodes
        }
        self.places: dict[Key, slice] = {}
        self.cells = 0
        for key, node in self.nodes.items():
            self.places[key] = slice(self.cells, self.cells + node.table.size)
            self.cells += node.table.size
        self.given = np.concatenate([node.table.ravel() for node in self.nodes.values()])
        self.number = {id: number for number, id in enumerate(model.variables)}
        self.profile_count = prod(model.tree.sizes)

    def table(self, key: Key, tables: Array) -> Array:
        """[*parents, state]"""
        return tables[self.places[key]].reshape(self.nodes[key].table.shape)

    def fragment(self, task: Fragment, tables: Array) -> Fragment:
        nodes = (
            replace(node, table=self.table((task.id, node.variable.id), tables))
            for node in task.nodes
        )
        return replace(task, nodes=tuple(nodes))

    def locate(self, ids: tuple[str, ...]) -> tuple[slice, Indices]:
        return self.model.tree.locate([self.number[id] for id in ids])

    def cell_of(self, ids: tuple[str, ...], profiles: Indices) -> Indices:
        """Where each of [row, proficiency] falls in a table over these proficiencies."""
        cell = np.zeros(len(profiles), dtype=np.intp)
        for id in ids:
            cell = cell * self.model.variables[id].size + profiles[:, self.number[id]]
        return cell

    @cached_property
    def profiles(self) -> Indices:
        """Every profile, [profile, proficiency], the last proficiency changing fastest."""
        sizes = self.model.tree.sizes
        return np.indices(sizes).reshape(len(sizes), -1).T

    def profile_probabilities(self, tables: Array) -> Array:
        return np.prod([tables[cells] for cells in self._profile_cells], axis=0)

    def clique_cells(self, profiles: Indices) -> Iterator[Indices]:
        """The cell in which each profile lies, in each clique that has variables of its own.
        Those cliques' conditional probabilities multiply to the profile's.
        """
        ids = list(self.model.variables)
        for clique in (each for each in self.model.tree.cliques if each.own):
            own = tuple(ids[number] for number in clique.variables)
            yield clique.cells.start + self.cell_of(own, profiles)

    @cached_property
    def _profile_cells(self) -> list[Indices]:
        return [
            self.places[PROFICIENCY, id].start + self.cell_of(node.family, self.profiles)
            for id, node in self.model.proficiencies.items()
        ]
