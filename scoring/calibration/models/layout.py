"""Every table of a model, end to end in one vector, so that a step of a fit is a few array
operations however many tasks there are.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from math import prod

import numpy as np

from scoring.arrays import Array, Indices, Sparse
from scoring.network.fragments import Fragment
from scoring.network.model import Model
from scoring.network.planning import plan
from scoring.network.profiles import cell_of
from scoring.network.variables import Node

Key = tuple[str, str]  # A task's id, or PROFICIENCY, and a variable's id.
PROFICIENCY = ""
MOST_PROFILES = 4096  # The limit for statistics that sum over every profile.
_PRODUCTS_A_CELL = 50  # Propagating one cell of a tree costs about so many multiplications.


class Layout:
    """Where each node's table lies in the vector `tables`. `given` holds the model's own."""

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
        self.profile_count, self.tree = prod(model.tree.sizes), model.tree
        products = self.profile_count * min(len(model.tasks), model.site_cells)
        if self.profile_count < self.tree.cells and products < _PRODUCTS_A_CELL * self.tree.cells:
            # One table of all profiles is smaller than the tree, so use that as a single clique.
            numbers = range(len(self.number))
            self.tree = plan(
                self.tree.sizes, [(n, frozenset(numbers[n + 1 :])) for n in numbers], []
            )
        self._located: dict[tuple[str, ...], tuple[slice, Indices]] = {}

    def table(self, key: Key, tables: Array) -> Array:
        """One node's table, [*parents, state]."""
        return tables[self.places[key]].reshape(self.nodes[key].table.shape)

    def fragment(self, task: Fragment, tables: Array) -> Fragment:
        """The task with its tables taken from this vector."""
        nodes = (
            replace(node, table=self.table((task.id, node.variable.id), tables))
            for node in task.nodes
        )
        return replace(task, nodes=tuple(nodes))

    def locate(self, ids: tuple[str, ...]) -> tuple[slice, Indices]:
        if ids not in self._located:
            self._located[ids] = self.tree.locate([self.number[id] for id in ids])
        return self._located[ids]

    def spreading(self, starts: Iterable[tuple[tuple[str, ...], int]], cells: int) -> Sparse:
        """As `JunctionTree.spreading`, with proficiencies given by id."""
        numbered = (([self.number[id] for id in ids], start) for ids, start in starts)
        return self.tree.spreading(numbered, cells)

    def in_cliques(self, evidence: Array) -> Array:
        """[clique cell, examinee], from log-likelihoods at the model's sites."""
        return np.asarray(self._to_sites.T @ evidence)

    def margins(self, posteriors: Array) -> Array:
        """[cell of the model's sites, examinee], from clique posteriors."""
        return np.asarray(self._to_sites @ posteriors)

    @cached_property
    def _to_sites(self) -> Sparse:
        starts = ((ids, site.start) for ids, site in self.model.sites.items())
        return self.spreading(starts, self.model.site_cells).T

    def cell_of(self, ids: tuple[str, ...], profiles: Indices) -> Indices:
        """Where each of [row, proficiency] falls in a table over these proficiencies."""
        states = {id: profiles[:, self.number[id]] for id in ids}
        variables = (self.model.variables[id] for id in ids)
        return cell_of(variables, states, np.zeros(len(profiles), dtype=np.intp))

    @cached_property
    def profiles(self) -> Indices:
        """Every profile, [profile, proficiency], the last proficiency changing fastest."""
        sizes = self.model.tree.sizes
        return np.indices(sizes).reshape(len(sizes), -1).T

    def profile_probabilities(self, tables: Array) -> Array:
        return np.prod([tables[cells] for cells in self.profile_cells], axis=0)

    def clique_cells(self, profiles: Indices) -> Iterator[Indices]:
        """The cell in which each profile lies, in each clique that has variables of its own.
        Those cliques' conditional probabilities multiply to the profile's.
        """
        ids = list(self.model.variables)
        for clique in (each for each in self.tree.cliques if each.own):
            own = tuple(ids[number] for number in clique.variables)
            yield clique.cells.start + self.cell_of(own, profiles)

    @cached_property
    def profile_cells(self) -> list[Indices]:
        return [
            self.places[PROFICIENCY, id].start + self.cell_of(node.family, self.profiles)
            for id, node in self.model.proficiencies.items()
        ]
