"""A junction tree: which tables exist, and how each lines up with its parent.

Every clique's table is a run of cells in one flat array, with the variables that it sums out
first and its separator last. The *core* comes first, and is all that inference needs. Its cliques
that do not wait for each other lie side by side in a *layer*, and pass their messages in one
step. Under a large clique hang *shared sums*: smaller tables, through which evidence enters
and margins are read more cheaply.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from typing import Any

import numpy as np
import scipy

from scoring.arrays import Indices
from scoring.network.sparse import Sparse
from scoring.network.triangulation import Scope


@dataclass(frozen=True)
class Clique:
    own: tuple[int, ...]
    separator: tuple[int, ...]
    cells: slice
    shape: tuple[int, int]  # [cell of own, cell of separator]
    parent: int | None  # Its place among the tree's cliques.

    @property
    def variables(self) -> tuple[int, ...]:
        return self.own + self.separator


@dataclass(frozen=True)
class Layer:
    """The core's messages lie end to end on one axis, a cell for each of a separator's."""

    cells: slice
    messages: slice
    runs: tuple[tuple[slice, tuple[int, int]], ...]  # Cliques of one shape: their cells, and it.
    message_of_cell: Indices
    # All of ones. The comments give rows and columns.
    from_children: Sparse | None  # [cell of this layer, message]
    to_messages: Sparse  # [message of this layer, cell of this layer]
    from_parents: Sparse  # [message of this layer, cell of the core]


@dataclass(frozen=True)
class Sums:
    """All the shared sums at one depth below the core."""

    cells: slice
    parents: slice
    from_parents: Sparse  # Of ones, [cell, cell of the parents].
    to_parents: Sparse


@dataclass(frozen=True)
class JunctionTree:
    sizes: tuple[int, ...]
    core: tuple[tuple[Clique, ...], ...]  # By layer, children before parents; the root is last.
    shared: tuple[tuple[Clique, ...], ...]  # By depth.

    @cached_property
    def cliques(self) -> tuple[Clique, ...]:
        return tuple(chain(*self.core, *self.shared))

    @cached_property
    def cells(self) -> int:
        return self.cliques[-1].cells.stop

    @cached_property
    def root(self) -> slice:
        return self.core[-1][-1].cells

    @cached_property
    def core_cells(self) -> int:
        return self.root.stop

    @cached_property
    def message_cells(self) -> int:
        return sum(each.shape[1] for each in chain(*self.core[:-1]))

    def locate(self, variables: Sequence[int]) -> tuple[slice, Indices]:
        """The smallest clique that holds the variables, and for each of its cells, their cell."""
        host = self.host(variables, self.cells)
        return host.cells, self._each_cell(host, variables)

    def host(self, variables: Sequence[int], within: int) -> Clique:
        """The smallest clique that holds the variables, among the first so many cells."""
        wanted = set(variables)
        return next(
            clique
            for scope, clique in self._smallest_first
            if wanted <= scope and clique.cells.stop <= within
        )

    def align(self, host: Clique, variables: Sequence[int]) -> Indices:
        """Their cell, with an axis for each of the host's variables. The others' have length 1."""
        index = np.zeros([1] * len(host.variables), dtype=np.intp)
        for variable in variables:
            shape = [self.sizes[v] if v == variable else 1 for v in host.variables]
            index = index * self.sizes[variable] + np.arange(self.sizes[variable]).reshape(shape)
        return index

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        """All but the root."""
        if len(self.core) == 1:
            return ()
        layers: list[Layer] = []
        down, start = self._down(), 0
        up = down.T.tocsr()
        for members in self.core[:-1]:
            span = _span(members)
            messages = slice(start, start := start + sum(each.shape[1] for each in members))
            runs = groupby(members, lambda each: each.shape)
            own = self.message_of_cell[span]
            places = (own - messages.start, np.arange(len(own)))
            layer = Layer(
                span,
                messages,
                tuple((_span(list(run)), shape) for shape, run in runs),
                message_of_cell=own,
                from_children=Sparse(up[span]) if layers else None,
                to_messages=Sparse(scipy.sparse.csr_array((np.ones(len(own)), places))),
                from_parents=Sparse(down[messages]),
            )
            layers.append(layer)
        return tuple(layers)

    @cached_property
    def to_root(self) -> Sparse:
        """Of ones, [cell of the root, message]."""
        return Sparse(self._down()[:, self.root].T.tocsr())

    @cached_property
    def message_of_cell(self) -> Indices:
        """For each cell of the core below the root, the cell of the message that it adds to."""
        parts, start = [np.empty(0, np.intp)], 0
        for own, separator in (each.shape for each in chain(*self.core[:-1])):
            parts.append(np.tile(np.arange(start, start := start + separator), own))
        return np.concatenate(parts)

    @cached_property
    def sums(self) -> tuple[Sums, ...]:
        spans = [slice(0, self.core_cells), *map(_span, self.shared)]
        links = list(map(self._links, self.shared, spans))
        ones = np.ones(max((each.nnz for each in links), default=0))
        for each in links:
            each.data = ones[: each.nnz]  # Shared, as a wide model has tens of millions.
        return tuple(
            Sums(span, parents, Sparse(each), Sparse(each.T))
            for span, parents, each in zip(spans[1:], spans, links, strict=False)
        )

    def _down(self) -> Any:
        """[message, cell of the core]"""
        return self._links(list(chain(*self.core[:-1])), slice(0, self.core_cells))

    def _links(self, children: Sequence[Clique], parents: slice) -> Any:
        """[cell of a separator, cell of the parents]: true where the two agree."""
        rows, columns, start = [np.empty(0, np.int32)], [np.empty(0, np.int32)], 0
        for child in children:
            assert child.parent is not None
            parent = self.cliques[child.parent]
            rows.append((start + self._each_cell(parent, child.separator)).astype(np.int32))
            first = parent.cells.start - parents.start
            columns.append(np.arange(first, first + len(rows[-1]), dtype=np.int32))
            start += child.shape[1]
        places = (np.concatenate(rows), np.concatenate(columns))
        shape = (start, parents.stop - parents.start)
        return scipy.sparse.csr_array((np.ones(len(places[0]), dtype=bool), places), shape=shape)

    @cached_property
    def _smallest_first(self) -> list[tuple[Scope, Clique]]:
        by_size = sorted(self.cliques, key=lambda each: each.cells.stop - each.cells.start)
        return [(frozenset(clique.variables), clique) for clique in by_size]

    def _each_cell(self, host: Clique, variables: Sequence[int]) -> Indices:
        shape = [self.sizes[variable] for variable in host.variables]
        return np.broadcast_to(self.align(host, variables), shape).flatten()


def _span(cliques: Sequence[Clique]) -> slice:
    return slice(cliques[0].cells.start, cliques[-1].cells.stop)
