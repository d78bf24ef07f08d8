"""Find an elimination order with small cliques, or say what stands in the way.

Variables are numbers here. A scope is a set of variables that must share a clique.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import prod

MAX_CELLS = 2**22
_MOST_TRIALS = 64

Scope = frozenset[int]
Graph = dict[int, set[int]]
# Each variable as it is eliminated, with its neighbours at that moment.
Elimination = list[tuple[int, Scope]]


def cells(scope: Iterable[int], sizes: Sequence[int]) -> int:
    return prod(sizes[variable] for variable in scope)


def triangulate(sizes: Sequence[int], scopes: Iterable[Scope]) -> Elimination | None:
    """The cheaper of two greedy orders, or None if neither keeps every clique in the limit."""
    scopes = set(scopes)

    def weight(graph: Graph, variable: int) -> tuple[int, ...]:
        return (cells(graph[variable], sizes), variable)

    def fill(graph: Graph, variable: int) -> tuple[int, ...]:
        neighbours = graph[variable]
        missing = sum(len(neighbours - graph[other]) - 1 for other in neighbours)
        return (missing, *weight(graph, variable))

    orders = [order for cost in (fill, weight) if (order := _eliminate(sizes, scopes, cost))]
    return min(orders, key=lambda order: total_cells(order, sizes), default=None)


def cliques_of(order: Elimination) -> list[Scope]:
    return [others | {variable} for variable, others in order]


def total_cells(order: Elimination, sizes: Sequence[int]) -> int:
    return sum(sizes[variable] * cells(others, sizes) for variable, others in order)


def obstacles(sizes: Sequence[int], needed: list[Scope], wanted: list[Scope]) -> list[Scope]:
    """Scopes of `wanted` without which the rest can be compiled. Earlier ones are kept first.

    Bisection finds a few culprits exactly. If there are very many, the search stops early, and
    names every scope that does not fit in a clique of what it has kept so far.
    """
    kept = list(needed)
    waiting = deque([wanted])
    for _ in range(_MOST_TRIALS):
        if not waiting:
            break
        group = waiting.popleft()
        if triangulate(sizes, kept + group):
            kept += group
        elif len(group) > 1:
            waiting.extendleft([group[len(group) // 2 :], group[: len(group) // 2]])
    cliques = cliques_of(triangulate(sizes, kept) or [])
    return [scope for scope in wanted if not any(scope <= clique for clique in cliques)]


def _eliminate(
    sizes: Sequence[int], scopes: set[Scope], cost: Callable[[Graph, int], tuple[int, ...]]
) -> Elimination | None:
    graph: Graph = {variable: set() for variable in range(len(sizes))}
    for scope in scopes:
        _connect(graph, scope)
    costs: dict[int, tuple[int, ...]] = {}

    def price(variables: Iterable[int]) -> None:
        for variable in variables:
            costs.pop(variable, None)
            if sizes[variable] * cells(graph[variable], sizes) <= MAX_CELLS:
                costs[variable] = cost(graph, variable)

    price(graph)
    order: Elimination = []
    while costs:
        variable = min(costs, key=costs.__getitem__)
        del costs[variable]
        neighbours = frozenset(graph.pop(variable))
        for neighbour in neighbours:
            graph[neighbour].discard(variable)
        _connect(graph, neighbours)
        price(neighbours)
        order.append((variable, neighbours))
    return None if graph or total_cells(order, sizes) > 4 * MAX_CELLS else order


def _connect(graph: Graph, scope: Scope) -> None:
    for variable in scope:
        graph[variable] |= scope - {variable}
