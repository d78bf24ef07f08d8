"""Message passing on a planned junction tree, for a batch of examinees at once.

Tables are [cell, examinee]: with the batch last, every sum runs over long contiguous rows.
Messages travel to the root as logarithms, so no amount of evidence underflows. They come back
as plain probabilities, where only what is truly negligible can round to zero.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices
from scoring.network.junction_tree import Clique, JunctionTree

# Stands in for the peak of an impossible row, so that subtracting it leaves -inf and not NaN.
_LOWEST_PEAK = -1e300


@dataclass(frozen=True)
class Collected:
    """Each clique's P(own variables | separator, evidence), and the log of the total mass.

    A clique with no variables of its own has no conditional, and its cells are not to be read.
    """

    conditionals: Array
    log_mass: Array


def collect(tree: JunctionTree, log_tables: Array) -> Collected:
    """Sum towards the root. `log_tables` is overwritten."""
    with np.errstate(divide="ignore"):
        return Collected(log_tables, _towards_root(tree, log_tables, _normalise))


def distribute(tree: JunctionTree, conditionals: Array) -> Array:
    """Each clique's posterior, [cell, examinee]; all zeros where the evidence is impossible."""
    posteriors = conditionals.copy()
    batch = posteriors.shape[1]
    for clique in tree.cliques[-2::-1]:
        parent = posteriors[clique.parent_cells].reshape(*clique.parent_shape, batch)
        table = _table(posteriors, clique)
        separator = np.add.reduce(parent, clique.other_axes).reshape(-1, batch)
        if clique.own:
            table *= separator
        else:
            table[0] = separator
    return posteriors


def most_probable(tree: JunctionTree, log_tables: Array) -> Indices:
    """The jointly most probable states, [examinee, variable]. `log_tables` is overwritten."""
    _towards_root(tree, log_tables, lambda table: table.max(axis=0))
    examinees = np.arange(log_tables.shape[1])
    return trace(tree, log_tables, examinees, lambda rows: rows.argmax(axis=1))


def trace(
    tree: JunctionTree, tables: Array, examinees: Indices, pick: Callable[[Array], Indices]
) -> Indices:
    """Fix every variable from the root outwards. `pick` chooses a cell in each row it is given."""
    states = np.zeros((len(examinees), len(tree.sizes)), dtype=np.intp)
    for clique in reversed(tree.cliques):
        separator_cell = np.zeros(len(examinees), dtype=np.intp)
        for variable in clique.separator:
            separator_cell = separator_cell * tree.sizes[variable] + states[:, variable]
        if clique.own:
            cell = pick(_table(tables, clique)[:, separator_cell, examinees].T)
            for variable in reversed(clique.own):
                cell, states[:, variable] = np.divmod(cell, tree.sizes[variable])
    return states


def _towards_root(tree: JunctionTree, tables: Array, reduce: Callable[[Array], Array]) -> Array:
    batch = tables.shape[1]
    for clique in tree.cliques[:-1]:
        parent = tables[clique.parent_cells].reshape(*clique.parent_shape, batch)
        # A table that only holds a shared sum has nothing of its own to sum out.
        message = reduce(_table(tables, clique)) if clique.own else tables[clique.cells]
        parent += message.reshape(*clique.message_shape, batch)
    return reduce(_table(tables, tree.cliques[-1]))[0]


def _normalise(table: Array) -> Array:
    """Turn logarithms into probabilities over the first axis, and return the log of the sums."""
    peak = np.maximum.reduce(table, initial=_LOWEST_PEAK)
    table -= peak
    np.exp(table, out=table)
    total = np.add.reduce(table)
    # The peak alone contributes 1, so only an impossible row sums to less.
    table /= np.maximum(total, 1.0)
    return np.log(total) + peak


def _table(tables: Array, clique: Clique) -> Array:
    return tables[clique.cells].reshape(*clique.shape, tables.shape[1])
