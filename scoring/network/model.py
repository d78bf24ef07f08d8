"""A proficiency model and its tasks, compiled once for exact inference."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from scoring.arrays import Array, Indices, Mask, Sparse, log
from scoring.errors import TooWide, some_of
from scoring.network.fragments import Fragment
from scoring.network.outcomes import OutcomeTables
from scoring.network.planning import plan
from scoring.network.triangulation import (
    MAX_CELLS,
    Elimination,
    Scope,
    cells,
    obstacles,
    triangulate,
)
from scoring.network.variables import Node, parents_first

# Batches of about this many numbers stay in the processor's cache.
_BATCH_CELLS = 2**18

# The id of the hidden level that skills may share. No author's skill can have such an id.
LEVEL = "<level>"

Skills = tuple[str, ...]


class Model:
    """Evidence enters, and margins are read, at *sites*: each proficiency alone, each task's
    footprint and each hypothesis's variables. All sites' cells lie end to end on one axis.
    """

    def __init__(
        self,
        proficiencies: Sequence[Node],
        tasks: Sequence[Fragment],
        hypotheses: Mapping[str, Skills] | None = None,
    ) -> None:
        """`hypotheses` gives the variables of each compound hypothesis that will be weighed.

        Any level comes last in `proficiencies`, so that `skills` and `variables` number alike.
        """
        self.proficiencies = {node.variable.id: node for node in proficiencies}
        self.variables = {id: node.variable for id, node in self.proficiencies.items()}
        self.skills = {id: each for id, each in self.variables.items() if id != LEVEL}
        self.tasks = tuple(tasks)
        self.task_index = {task.id: index for index, task in enumerate(tasks)}
        self._number = {id: number for number, id in enumerate(self.variables)}
        self._sizes = [variable.size for variable in self.variables.values()]

        users = [(task.id, task.skills) for task in tasks]
        users += [(f"the hypothesis {text}", ids) for text, ids in (hypotheses or {}).items()]
        order = self._triangulate(users)
        self.sites: dict[Skills, slice] = {}
        self.site_cells = 0
        for ids in dict.fromkeys([(id,) for id in self.variables] + [ids for _, ids in users]):
            start = self.site_cells
            self.site_cells += cells(self._scope(ids), self._sizes)
            self.sites[ids] = slice(start, self.site_cells)
        self.tree = plan(self._sizes, order, map(self._scope, self.sites))
        self._in_core: dict[Skills, tuple[slice, list[int], Indices]] = {}

    def log_tables(self, evidence: Array) -> Array:
        """[clique cell, examinee], from log-likelihoods [site cell, examinee]."""
        tables: Array = self._sites_to_cliques @ evidence
        tables += self._log_prior
        return tables

    def in_core(self, skills: Skills) -> tuple[slice, list[int], Indices]:
        """For the smallest core clique that holds the skills: its cells, its variables' sizes,
        and the cells of a table over the skills, shaped to broadcast over those sizes.
        """
        if skills not in self._in_core:
            numbers = [self._number[id] for id in skills]
            host = self.tree.host(numbers, self.tree.core_cells)
            shape = [self._sizes[variable] for variable in host.variables]
            self._in_core[skills] = host.cells, shape, self.tree.align(host, numbers)
        return self._in_core[skills]

    def margins(self, posteriors: Array) -> Array:
        """[site cell, examinee], from clique posteriors."""
        return self._cliques_to_sites @ posteriors

    @property
    def batch_size(self) -> int:
        """How many examinees to propagate at once."""
        widest = max(self.tree.cells, self.site_cells, len(self.tasks))
        return max(_BATCH_CELLS // widest, min(32, 8 * _BATCH_CELLS // widest), 1)

    @cached_property
    def outcomes(self) -> OutcomeTables:
        return OutcomeTables(self.tasks, self.sites, self.site_cells)

    @cached_property
    def topological_order(self) -> list[str]:
        """The proficiencies, each after its parents."""
        return parents_first({id: node.family[:-1] for id, node in self.proficiencies.items()})

    @cached_property
    def footprint_numbers(self) -> Indices:
        """[task]: the same number for tasks that tap the same skills."""
        return np.array([self.sites[task.skills].start for task in self.tasks])

    def tapping(self, skills: Skills) -> Mask:
        """[task]: is one of the skills in its footprint?"""
        return np.asarray(self._q_matrix[[self._number[id] for id in skills]].any(axis=0))

    def bearing_on(self, skills: Skills) -> Mask:
        """[task]: does it tap one of the skills, or a descendant of one?"""
        return np.asarray(self._bearing[[self._number[id] for id in skills]].any(axis=0))

    def taps(self, footprints: Sequence[Skills]) -> Mask:
        """[variable, footprint]. A skill that the model lacks is passed over."""
        taps = np.zeros((len(self.variables), len(footprints)), dtype=bool)
        for index, skills in enumerate(footprints):
            taps[[self._number[id] for id in skills if id in self._number], index] = True
        return taps

    def with_ancestors(self, taps: Mask) -> Mask:
        """[variable, footprint]: does it tap the variable, or a descendant of it?"""
        bears = taps.copy()
        for id in reversed(self.topological_order):
            parents = [self._number[each] for each in self.proficiencies[id].family[:-1]]
            bears[parents] |= bears[self._number[id]]
        return bears

    @cached_property
    def _bearing(self) -> Mask:
        return self.with_ancestors(self._q_matrix)

    @cached_property
    def _q_matrix(self) -> Mask:
        return self.taps([task.skills for task in self.tasks])

    @cached_property
    def _log_prior(self) -> Array:
        prior = np.zeros(self.tree.cells)
        for node in self.proficiencies.values():
            host, index = self.tree.locate([self._number[id] for id in node.family])
            prior[host] += log(node.table).ravel()[index]
        return prior[:, None]

    @cached_property
    def _sites_to_cliques(self) -> Sparse:
        # It must be sparse, because a dense product would multiply zeros by -inf.
        starts = (([self._number[id] for id in ids], at.start) for ids, at in self.sites.items())
        return self.tree.spreading(starts, self.site_cells)

    @cached_property
    def _cliques_to_sites(self) -> Sparse:
        return self._sites_to_cliques.T.tocsr()

    def _scope(self, ids: Skills) -> Scope:
        return frozenset(self._number[id] for id in ids)

    def _triangulate(self, users: list[tuple[str, Skills]]) -> Elimination:
        families = [self._scope(node.family) for node in self.proficiencies.values()]
        uses = Counter(self._scope(ids) for _, ids in users)
        if order := triangulate(self._sizes, [*families, *uses]):
            return order
        problem = f"too wide for exact inference (a table would pass {MAX_CELLS:,} cells)"
        if not triangulate(self._sizes, families):
            raise TooWide(f"the proficiency model is {problem}; give its skills fewer parents")

        def suspicion(scope: Scope) -> tuple[int, int]:
            """Blame first the scopes that reach furthest outside a family and are least used."""
            shared = max(len(scope & family) for family in families)
            return len(scope) - shared, -uses[scope]

        blamed = set(obstacles(self._sizes, families, sorted(uses, key=suspicion)))
        culprits = [name for name, ids in users if self._scope(ids) in blamed]
        raise TooWide(
            f"the model is {problem}. These join skills that lie far apart; remove them or "
            f"give them fewer parents: {some_of(culprits, most=40)}",
            culprits,
        )
