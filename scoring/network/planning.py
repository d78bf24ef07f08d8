"""From an order of elimination to a junction tree that takes few steps to propagate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from scoring.network.junction_tree import Clique, JunctionTree
from scoring.network.triangulation import Elimination, Scope, cells

# Below this many cells numpy's cost is per call, not per cell, so fewer cliques are faster.
MERGE_CELLS = 64
# Above this, several footprints are cheaper to read from a shared partial sum.
SHARE_CELLS = 256


@dataclass(eq=False)
class _Draft:
    own: set[int]
    separator: Scope
    children: list["_Draft"] = field(default_factory=list)
    sums: list["_Draft"] = field(default_factory=list)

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
    height = _heights(root)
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
        draft.sums.append(child)
        _share_sums(child, served, sizes)
        scopes = scopes - served


def _walk(root: _Draft) -> list[tuple[_Draft, _Draft | None]]:
    """Each draft with its parent, the deepest first."""
    found: list[tuple[_Draft, _Draft | None]] = [(root, None)]
    for draft, _ in found:
        found += [(child, draft) for child in draft.children]
    return found[::-1]


def _layers(root: _Draft, sizes: Sequence[int]) -> list[list[_Draft]]:
    """By height, so the root is last and alone; and within a layer by shape."""
    heights = _heights(root)
    layers: list[list[_Draft]] = [[] for _ in range(heights[root])]
    for draft in sorted(heights, key=lambda d: (cells(d.own, sizes), cells(d.separator, sizes))):
        layers[heights[draft] - 1].append(draft)
    return layers


def _heights(root: _Draft) -> dict[_Draft, int]:
    height: dict[_Draft, int] = {}
    for draft, _ in _walk(root):
        height[draft] = 1 + max(map(height.__getitem__, draft.children), default=0)
    return height


def _lay_out(root: _Draft, rank: dict[int, int], sizes: Sequence[int]) -> JunctionTree:
    def ordered(variables: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(variables, key=rank.__getitem__))

    core, shared = _layers(root, sizes), []
    below = [each for draft in chain(*core) for each in draft.sums]
    while below:
        shared.append(below)
        below = [each for draft in below for each in draft.sums]
    drafts = list(chain(*core, *shared))
    parent_of = {each: at for at, d in enumerate(drafts) for each in d.children + d.sums}
    made, start = {}, 0
    for draft in drafts:
        shape = (cells(draft.own, sizes), cells(draft.separator, sizes))
        span = slice(start, start := start + shape[0] * shape[1])
        own, separator = ordered(draft.own), ordered(draft.separator)
        made[draft] = Clique(own, separator, span, shape, parent_of.get(draft))

    def cliques(groups: list[list[_Draft]]) -> tuple[tuple[Clique, ...], ...]:
        return tuple(tuple(map(made.__getitem__, group)) for group in groups)

    return JunctionTree(tuple(sizes), cliques(core), cliques(shared))
