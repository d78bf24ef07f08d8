"""Message passing on a planned junction tree, for a batch of examinees at once.

Tables are [cell, examinee]: with the batch last, every sum runs over long contiguous rows.
Messages travel to the root as logarithms, so no amount of evidence underflows. They come back
as plain probabilities, where only what is truly negligible can round to zero.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.arrays import TINY, Array, Indices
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
            sums.to_parents.add(log_tables[sums.cells], log_tables[sums.parents])
    return log_tables[: tree.core_cells]


def collect(tree: JunctionTree, log_tables: Array) -> Collected:
    """Sum towards the root. `log_tables` is overwritten."""
    core = fold(tree, log_tables)
    if tree.layers:
        _collect_layers(tree, core)
    return Collected(core, _normalise(core[tree.root]))


def distribute(tree: JunctionTree, conditionals: Array) -> Array:
    """Each clique's posterior, [cell, examinee]; all zeros where the evidence is impossible."""
    posteriors = np.zeros((tree.cells, conditionals.shape[1]))
    core, messages = posteriors[: tree.core_cells], _no_messages(tree, conditionals)
    core[:] = conditionals
    for layer in reversed(tree.layers):
        layer.from_parents.add(core, messages[layer.messages])
        tables = core[layer.cells]
        tables *= messages.take(layer.message_of_cell, 0)
    for sums in tree.sums:
        sums.from_parents.add(posteriors[sums.parents], posteriors[sums.cells])
    return posteriors


def most_probable(tree: JunctionTree, log_tables: Array) -> Indices:
    """The jointly most probable states, [examinee, variable]. `log_tables` is overwritten."""
    core = fold(tree, log_tables)
    messages = _no_messages(tree, core)
    for layer in tree.layers:
        if layer.from_children:
            layer.from_children.add(messages, core[layer.cells])
        messages[layer.messages] = _peaks(layer, core)
    if tree.layers:
        tree.to_root.add(messages, core[tree.root])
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


def _collect_layers(tree: JunctionTree, core: Array) -> None:
    """Turn the layers' logarithms into conditionals, and add their messages to the root."""
    messages, totals = _no_messages(tree, core), _no_messages(tree, core)
    below = core[: tree.root.start]
    weights = np.empty(below.shape)
    with np.errstate(divide="ignore", under="raise", over="raise"):
        for layer in tree.layers:
            logs, own = core[layer.cells], weights[layer.cells]
            if layer.from_children:
                layer.from_children.add(messages, logs)
            sent, total = messages[layer.messages], totals[layer.messages]
            try:
                np.exp(logs, own)
                np.log(layer.to_messages.add(own, total), sent)
            except FloatingPointError:  # It takes hundreds of answers, and then each row is scaled.
                sent[:] = _peaks(layer, core)
                with np.errstate(under="ignore"):
                    np.exp(logs - messages.take(layer.message_of_cell, 0), own)
                    sent += np.log(layer.to_messages.add(own, total))
    tree.to_root.add(messages, core[tree.root])
    np.divide(weights, np.maximum(totals, TINY).take(tree.message_of_cell, 0), below)


def _normalise(table: Array) -> Array:
    """Turn logarithms into probabilities, [cell, examinee], and return the log of the sums."""
    peak = np.maximum.reduce(table)
    table -= np.maximum(peak, _LOWEST_PEAK)
    # The peak alone contributes 1, so only an impossible column sums to less.
    total = np.maximum(np.add.reduce(np.exp(table, table)), 1.0)
    table /= total
    return np.asarray(peak + np.log(total))


def _peaks(layer: Layer, core: Array) -> Array:
    """The greatest of the layer's cells that add to each message, [message, examinee]."""
    peaks = []
    for cells, (own, separator) in layer.runs:
        cliques, width = (cells.stop - cells.start) // (own * separator), core.shape[1]
        tables = core[cells].reshape(cliques, own, separator, width)
        peaks.append(tables.max(1, initial=_LOWEST_PEAK).reshape(cliques * separator, width))
    return np.concatenate(peaks)


def _no_messages(tree: JunctionTree, tables: Array) -> Array:
    return np.zeros((tree.message_cells, tables.shape[1]))
