"""Plan a junction tree: which tables exist, and how each lines up with its parent.

Every clique's table is a run of cells in one flat array, with the variables that it sums out
first and its separator last. Cliques of one shape that do not wait for each other lie side by
side in a *layer*, and pass their messages in one step.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
import scipy

from scoring.arrays import Indices
from scoring.network.triangulation import Elimination, Scope, cells

# Below this many cells numpy's cost is per call, not per cell, so fewer cliques are faster.
MERGE_CELLS = 64
# Above this, several footprints are cheaper to read from a shared partial sum.
SHARE_CELLS = 256


@dataclass(frozen=True)
class Clique:
    own: tuple[int, ...]
    separator: tuple[int, ...]
    cells: slice
    shape: tuple[int, int]  # [cell of own, cell of separator]
    parent: int | None  # Its place among the tree's cliques.
    layer: int

    @property
    def variables(self) -> tuple[int, ...]:
        return self.own + self.separator


@dataclass(frozen=True)
class Layer:
    """The messages of all cliques lie end to end on one axis, a cell for each of a separator's."""

    cells: slice
    messages: slice
    shape: tuple[int, int]  # [clique, cell of own]
    # Without variables of their own, its tables only hold shared sums.
    has_own: bool
    # Sparse ones: [cell of this layer, message] and [message of this layer, cell of the tree].
    from_children: Any
    from_parents: Any


@dataclass(frozen=True)
class JunctionTree:
    sizes: tuple[int, ...]
    cliques: tuple[Clique, ...]  # Children before parents; the root is last.

    @property
    def cells(self) -> int:
        return self.cliques[-1].cells.stop

    def locate(self, variables: Sequence[int]) -> tuple[slice, Indices]:
        """The smallest clique that holds the variables, and for each of its cells, their cell."""
        host = next(filter(set(variables).issubset, self._smallest_first))
        return self._smallest_first[host].cells, self._align(self._smallest_first[host], variables)

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        starts = np.cumsum([0, *(clique.shape[1] for clique in self.cliques)]).tolist()
        down = self._links(starts)
        up, ones = down.T.tocsr(), np.ones(down.nnz)

        def rows(matrix: Any, which: slice) -> Any:
            part = matrix[which]
            part.data = ones[: part.nnz]  # Shared, as a wide model has millions.
            return part if part.nnz else None

        layers = []
        for _, group in groupby(enumerate(self.cliques), key=lambda pair: pair[1].layer):
            places, members = zip(*group, strict=True)
            span = slice(members[0].cells.start, members[-1].cells.stop)
            messages = slice(starts[places[0]], starts[places[-1] + 1])
            shape, has_own = (len(members), members[0].shape[0]), bool(members[0].own)
            layers.append(
                Layer(span, messages, shape, has_own, rows(up, span), rows(down, messages))
            )
        return tuple(layers)

    def _links(self, starts: Sequence[int]) -> Any:
        """[message, cell]: true where a cell of a parent agrees with one of a child's separator."""
        rows, columns = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
        for start, clique in zip(starts, self.cliques, strict=False):
            if clique.parent is not None:
                parent = self.cliques[clique.parent]
                rows.append((start + self._align(parent, clique.separator)).astype(np.int32))
                columns.append(np.arange(parent.cells.start, parent.cells.stop, dtype=np.int32))
        places = (np.concatenate(rows), np.concatenate(columns))
        marks = np.ones(len(places[0]), dtype=bool)
        return scipy.sparse.csr_array((marks, places), shape=(starts[-1], self.cells))

    @cached_property
    def _smallest_first(self) -> dict[Scope, Clique]:
        by_size = sorted(self.cliques, key=lambda each: each.cells.stop - each.cells.start)
        return {frozenset(clique.variables): clique for clique in by_size}

    def _align(self, host: Clique, variables: Sequence[int]) -> Indices:
        index = np.zeros([1] * len(host.variables), dtype=np.intp)
        for variable in variables:
            shape = [self.sizes[v] if v == variable else 1 for v in host.variables]
            index = index * self.sizes[variable] + np.arange(self.sizes[variable]).reshape(shape)
        return np.broadcast_to(index, [self.sizes[v] for v in host.variables]).flatten()


@dataclass(eq=False)
class _Draft:
    own: set[int]
    separator: Scope
    children: list["_Draft"] = field(default_factory=list)

    @property
    def variables(self) -> Scope:
        return self.separator | self.own


def plan(sizes: Sequence[int], order: Elimination, read: Iterable[Scope]) -> JunctionTree:
    """`read` holds the scopes at which evidence enters and margins are taken."""
    rank = {variable: position for position, (variable, _) in enumerate(order)}
    drafts = {variable: _Draft({variable}, others) for variable, others in order}
    root = _Draft(set(), frozenset())
    for draft in drafts.values():
        _merge_children(draft, sizes)
        first = min(draft.separator, key=rank.__getitem__, default=None)
        (root if first is None else drafts[first]).children.append(draft)
    _merge_children(root, sizes)
    if not root.own and len(root.children) == 1:
        root = root.children[0]
    root = _recentre(root)

    unplaced = set(read)
    for draft, _ in sorted(_walk(root), key=lambda pair: cells(pair[0].variables, sizes)):
        hosted = set(filter(draft.variables.issuperset, unplaced))
        unplaced -= hosted
        _share_sums(draft, hosted, sizes)
    return _lay_out(root, rank, sizes)


def _merge_children(parent: _Draft, sizes: Sequence[int]) -> None:
    for child in sorted(parent.children, key=lambda child: cells(child.own, sizes)):
        merged = cells(parent.variables | child.own, sizes)
        if merged <= max(MERGE_CELLS, cells(child.variables, sizes)):
            parent.own |= child.own
            parent.children.remove(child)
            parent.children += child.children


def _recentre(root: _Draft) -> _Draft:
    """Move the root down its longest branch while that makes the tree shallower."""
    height: dict[_Draft, int] = {}
    for draft, _ in _walk(root):
        height[draft] = 1 + max(map(height.__getitem__, draft.children), default=0)
    while root.children:
        *others, tallest = sorted(root.children, key=height.__getitem__)
        height[root] = 1 + (height[others[-1]] if others else 0)
        if height[root] >= height[tallest]:
            break
        shared = tallest.separator
        root.own, root.separator, root.children = root.own - shared, shared, others
        tallest.own, tallest.separator = tallest.own | shared, frozenset()
        tallest.children.append(root)
        root = tallest
    return root


def _share_sums(draft: _Draft, scopes: set[Scope], sizes: Sequence[int]) -> None:
    """Hang smaller tables under a large one, each lacking variables that many scopes lack."""
    if cells(draft.variables, sizes) <= SHARE_CELLS:
        return
    while scopes:
        uses = Counter(variable for scope in scopes for variable in scope)
        rarest = min(sorted(draft.variables), key=uses.__getitem__)
        served = {scope for scope in scopes if rarest not in scope}
        if not served:
            return
        child = _Draft(set(), frozenset().union(*served))
        draft.children.append(child)
        _share_sums(child, served, sizes)
        scopes = scopes - served


def _walk(root: _Draft) -> list[tuple[_Draft, _Draft | None]]:
    """Each draft with its parent, the deepest first."""
    found: list[tuple[_Draft, _Draft | None]] = [(root, None)]
    for draft, _ in found:
        found += [(child, draft) for child in draft.children]
    return found[::-1]


def _layers(root: _Draft, sizes: Sequence[int]) -> list[list[_Draft]]:
    """Each time, the deepest draft that can go, with all of its shape that can too."""

    def shape(draft: _Draft) -> tuple[bool, int, int]:
        return bool(draft.own), cells(draft.own, sizes), cells(draft.separator, sizes)

    waiting = {draft: shape(draft) for draft, _ in _walk(root)}
    layers = []
    while waiting:
        ready = [draft for draft in waiting if waiting.keys().isdisjoint(draft.children)]
        layers.append([draft for draft in ready if waiting[draft] == waiting[ready[0]]])
        for draft in layers[-1]:
            del waiting[draft]
    return layers


def _lay_out(root: _Draft, rank: dict[int, int], sizes: Sequence[int]) -> JunctionTree:
    def ordered(variables: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(variables, key=rank.__getitem__))

    layer_of = {draft: at for at, layer in enumerate(_layers(root, sizes)) for draft in layer}
    parent_of = {child: at for at, draft in enumerate(layer_of) for child in draft.children}
    cliques, start = [], 0
    for draft, layer in layer_of.items():
        shape = (cells(draft.own, sizes), cells(draft.separator, sizes))
        span = slice(start, start := start + shape[0] * shape[1])
        own, separator = ordered(draft.own), ordered(draft.separator)
        cliques.append(Clique(own, separator, span, shape, parent_of.get(draft), layer))
    return JunctionTree(tuple(sizes), tuple(cliques))
