"""Message passing on a planned junction tree, for a batch of examinees at once.

Tables are [cell, examinee]: with the batch last, every sum runs over long contiguous rows.
Messages travel to the root as logarithms, so no amount of evidence underflows. They come back
as plain probabilities, where only what is truly negligible can round to zero.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices
from scoring.network.junction_tree import JunctionTree, Layer

# Stands in for the peak of an impossible row, so that subtracting it leaves -inf and not NaN.
_LOWEST_PEAK = -1e300


@dataclass(frozen=True)
class Collected:
    """Each core clique's P(own variables | separator, evidence), and the log of the total mass."""

    conditionals: Array
    log_mass: Array


def fold(tree: JunctionTree, log_tables: Array) -> Array:
    """The core's tables, with the shared sums, if given, added in. `log_tables` is overwritten."""
    if len(log_tables) > tree.core_cells:
        for sums in reversed(tree.sums):
            log_tables[sums.parents] += sums.to_parents @ log_tables[sums.cells]
    return log_tables[: tree.core_cells]


def collect(tree: JunctionTree, log_tables: Array) -> Collected:
    """Sum towards the root. `log_tables` is overwritten."""
    core = fold(tree, log_tables)
    with np.errstate(divide="ignore"):
        return Collected(core, _towards_root(tree, core, _normalise))


def distribute(tree: JunctionTree, conditionals: Array) -> Array:
    """Each clique's posterior, [cell, examinee]; all zeros where the evidence is impossible."""
    posteriors = np.empty((tree.cells, conditionals.shape[1]))
    core = posteriors[: tree.core_cells]
    core[:] = conditionals
    for layer in tree.layers[-2::-1]:
        tables = _stacked(core, layer)
        tables *= (layer.from_parents @ core).reshape(len(tables), 1, -1)
    for sums in tree.sums:
        posteriors[sums.cells] = sums.from_parents @ posteriors[sums.parents]
    return posteriors


def most_probable(tree: JunctionTree, log_tables: Array) -> Indices:
    """The jointly most probable states, [examinee, variable]. `log_tables` is overwritten."""
    core = fold(tree, log_tables)
    _towards_root(tree, core, lambda tables: tables.max(axis=1))
    return trace(tree, core, np.arange(core.shape[1]), lambda rows: rows.argmax(axis=1))


def trace(
    tree: JunctionTree, tables: Array, examinees: Indices, pick: Callable[[Array], Indices]
) -> Indices:
    """Fix every variable from the root outwards. `pick` chooses a cell in each row it is given."""
    states = np.zeros((len(examinees), len(tree.sizes)), dtype=np.intp)
    for clique in (each for each in reversed(tree.cliques) if each.own):
        separator_cell = np.zeros(len(examinees), dtype=np.intp)
        for variable in clique.separator:
            separator_cell = separator_cell * tree.sizes[variable] + states[:, variable]
        table = tables[clique.cells].reshape(*clique.shape, tables.shape[1])
        cell = pick(table[:, separator_cell, examinees].T)
        for variable in reversed(clique.own):
            cell, states[:, variable] = np.divmod(cell, tree.sizes[variable])
    return states


def _towards_root(tree: JunctionTree, tables: Array, reduce: Callable[[Array], Array]) -> Array:
    messages = np.empty((tree.layers[-1].messages.stop, tables.shape[1]))
    for layer in tree.layers:
        if layer.from_children is not None:
            tables[layer.cells] += layer.from_children @ messages
        sent = messages[layer.messages]
        sent[:] = reduce(_stacked(tables, layer)).reshape(sent.shape)
    return messages[-1].copy()


def _normalise(tables: Array) -> Array:
    """Turn logarithms into probabilities over the middle axis, and return the log of the sums."""
    peak = np.maximum.reduce(tables, 1, keepdims=True, initial=_LOWEST_PEAK)
    tables -= peak
    np.exp(tables, out=tables)
    total = np.add.reduce(tables, 1, keepdims=True)
    # The peak alone contributes 1, so only an impossible row sums to less.
    tables /= np.maximum(total, 1.0)
    peak += np.log(total)
    return peak


def _stacked(tables: Array, layer: Layer) -> Array:
    """[clique, cell of own, cell of separator and examinee]"""
    return tables[layer.cells].reshape(*layer.shape, -1)
