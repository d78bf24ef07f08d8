"""Plan a junction tree: which tables exist, and how each lines up with its parent.

Every clique's table is a run of cells in one flat array. Its variables are in elimination
order, so those it sums out come first and its separator last, and no message is transposed.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from scoring.arrays import Indices
from scoring.network.triangulation import Elimination, Scope, cells

# Below this many cells numpy's cost is per call, not per cell, so fewer cliques are faster.
MERGE_CELLS = 128
# Above this, several footprints are cheaper to read from a shared partial sum.
SHARE_CELLS = 256


@dataclass(frozen=True)
class Clique:
    own: tuple[int, ...]
    separator: tuple[int, ...]
    cells: slice
    shape: tuple[int, int]  # [cell of own, cell of separator]
    parent_cells: slice | None
    # The parent's table with neighbouring axes fused, the separator's shape against it, and
    # the axes that the separator lacks.
    parent_shape: tuple[int, ...]
    message_shape: tuple[int, ...]
    other_axes: tuple[int, ...]

    @property
    def variables(self) -> tuple[int, ...]:
        return self.own + self.separator


@dataclass(frozen=True)
class JunctionTree:
    sizes: tuple[int, ...]
    cliques: tuple[Clique, ...]  # Children before parents; the root is last.

    @property
    def cells(self) -> int:
        return self.cliques[-1].cells.stop

    def locate(self, variables: Sequence[int]) -> tuple[slice, Indices]:
        """The smallest clique that holds the variables, and for each of its cells, their cell."""
        wanted = set(variables)
        host = min(
            (clique for clique in self.cliques if wanted.issubset(clique.variables)),
            key=lambda clique: clique.cells.stop - clique.cells.start,
        )
        index = np.zeros([self.sizes[variable] for variable in host.variables], dtype=np.intp)
        for variable in variables:
            shape = [self.sizes[v] if v == variable else 1 for v in host.variables]
            index = index * self.sizes[variable] + np.arange(self.sizes[variable]).reshape(shape)
        return host.cells, index.ravel()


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
    """Each draft with its parent, children first."""
    found: list[tuple[_Draft, _Draft | None]] = [(root, None)]
    for draft, _ in found:
        found += [(child, draft) for child in draft.children]
    return found[::-1]


def _lay_out(root: _Draft, rank: dict[int, int], sizes: Sequence[int]) -> JunctionTree:
    def ordered(variables: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(variables, key=rank.__getitem__))

    drafts = _walk(root)
    places, start = {}, 0
    for draft, _ in drafts:
        places[draft] = slice(start, start + cells(draft.variables, sizes))
        start = places[draft].stop

    cliques = []
    for draft, parent in drafts:
        axes = ordered(parent.variables) if parent else ()
        runs = [
            (shared, cells(run, sizes))
            for shared, run in groupby(axes, key=draft.separator.__contains__)
        ]
        cliques.append(
            Clique(
                own=ordered(draft.own),
                separator=ordered(draft.separator),
                cells=places[draft],
                shape=(cells(draft.own, sizes), cells(draft.separator, sizes)),
                parent_cells=places[parent] if parent else None,
                parent_shape=tuple(size for _, size in runs),
                message_shape=tuple(size if shared else 1 for shared, size in runs),
                other_axes=tuple(axis for axis, (shared, _) in enumerate(runs) if not shared),
            )
        )
    return JunctionTree(tuple(sizes), tuple(cliques))
