"""The likelihood of a set of answers under any tables, by the engine's own propagation.

A clique's log table is linear in the indicators of who gave which pattern. So entering everyone's
evidence is one matrix product, and so is reading back the expected counts.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from scoring.arrays import NONE, Array, Indices, Sparse, batches
from scoring.calibration.estimation.patterns import Patterns, TaskPatterns
from scoring.calibration.models.layout import PROFICIENCY, Layout
from scoring.network import propagation
from scoring.network.answers import Starts, starting_beliefs, starts_of
from scoring.network.profiles import draw_from_posterior
from scoring.network.propagation import Collected

# Stands in for zero, whose logarithm would turn a matrix product into NaN.
_LEAST_PROBABILITY = 1e-100
# A batch's tables should fit the processor's cache, but have a least width and a greatest size.
_BATCH_CELLS, _LEAST_BATCH, _LARGEST_BATCH = 2**16, 64, 4096
_MOST_CACHES, _MOST_CELLS = 16, 2**23
_LEAST_SINGLE_CELLS, _LEAST_SINGLE_LOG = 128, -50  # For single precision.
_LEAST_DENSITY, _MOST_DENSE_CELLS = 0.04, 2**26  # For the indicators to be a dense matrix.

# For each clique, matrices whose product with its indicators is its log table.
Weights = list[tuple[Array, ...]]


@dataclass(frozen=True)
class _Host:
    """A clique with the tasks whose evidence enters there."""

    cells: slice
    # Ones and zeros, [clique cell, site], if it is less work to add up the evidence on each
    # footprint first. A site is then a cell of a footprint; otherwise it is a cell of the clique.
    spread: Array | None
    place: slice  # Of its [site, indicator] weights among all hosts'.
    indicators: list[Any]  # For each batch, [indicator, examinee]. The last is all ones.


class Likelihood:
    def __init__(self, layout: Layout, answers: Mapping[str, Indices], starts: Starts = {}) -> None:
        """`answers` holds state positions [examinee, observable] for each of the model's tasks."""
        self.layout, self.answers, self.tree = layout, answers, layout.tree
        self.examinees = len(next(iter(answers.values())))
        self.patterns = Patterns(layout, answers)
        # Each clique costs a few calls a batch, so with many, larger batches beat the cache.
        size = _BATCH_CELLS * min(len(self.tree.cliques), _MOST_CACHES) // self.tree.cells
        size = max(min(size, _LARGEST_BATCH), min(_LEAST_BATCH, _MOST_CELLS // self.tree.cells), 1)
        self.batches = list(batches(self.examinees, size))
        skills = layout.model.proficiencies.items()
        places = ((node.family, layout.places[PROFICIENCY, id].start) for id, node in skills)
        self.prior_cells = layout.spreading(places, layout.cells)
        self._hosts, self._placing = self._plan()
        self._unplacing, self._prior_counts = self._placing.T, self.prior_cells.T
        self._starts = starts
        self._at_start = [self._starting_evidence(rows) for rows in self.batches] if starts else []

    def subset(self, examinees: Indices) -> "Likelihood":
        answers = {id: each[examinees] for id, each in self.answers.items()}
        return Likelihood(self.layout, answers, starts_of(self._starts, examinees))

    def in_single_precision(self) -> "Likelihood":
        """A copy for screening starting points. If the tree is one large clique, single
        precision cuts the whole fit's time by about a quarter. Otherwise it is not used.
        """
        [host, *others], single = self._hosts, copy(self)
        if not others and self.tree.cells >= _LEAST_SINGLE_CELLS:
            spread: Any = None if host.spread is None else host.spread.astype(np.float32)
            indicators = [each.astype(np.float32) for each in host.indicators]
            single._hosts = [replace(host, spread=spread, indicators=indicators)]
        return single

    def weights(self, tables: Array) -> Weights:
        log_tables = logarithm(tables)
        placed = self._placing @ self.patterns.log_likelihoods(log_tables)
        prior = self.prior_cells @ log_tables
        weights: Weights = []
        for host in self._hosts:
            own = placed[host.place].reshape(-1, host.indicators[0].shape[0])
            if host.spread is None:
                own[:, -1] += prior[host.cells]
                weights.append((own,))
            else:
                constant = np.eye(1, own.shape[1], own.shape[1] - 1)
                spread = np.column_stack([host.spread, prior[host.cells]])
                weights.append((spread, np.vstack([own, constant])))
        precision = self._hosts[0].indicators[0].dtype
        return [tuple(each.astype(precision, copy=False) for each in own) for own in weights]

    def log_cliques(self, weights: Weights, batch: int, out: Array | None = None) -> Array:
        """The log tables of one batch, [clique cell, examinee], before any message is passed."""
        shape = (self.tree.cells, self._hosts[0].indicators[batch].shape[1])
        tables = np.empty(shape, weights[0][0].dtype) if out is None else out
        for host, (last, *first) in zip(self._hosts, weights, strict=True):
            product = first[0] @ host.indicators[batch] if first else host.indicators[batch]
            if isinstance(product, np.ndarray):
                np.dot(last, product, out=tables[host.cells])
            else:
                tables[host.cells] = last @ product
        if self._at_start:
            tables += self.layout.in_cliques(self._at_start[batch])
        return tables

    def collected(self, tables: Array) -> Iterator[tuple[slice, Collected]]:
        """For each batch, its examinees and the result of the pass towards the root."""
        weights = self.weights(tables)
        for batch, rows in enumerate(self.batches):
            yield rows, self._collect(self.log_cliques(weights, batch))

    def posteriors(self, collected: Collected, out: Array | None = None) -> Array:
        """Each clique's posterior, [clique cell, examinee]."""
        if len(self._hosts) == 1:
            return collected.conditionals
        return propagation.distribute(self.tree, collected.conditionals, out)

    def sample(self, tables: Array, rng: np.random.Generator, count: int = 1) -> Indices:
        """Profiles from each examinee's posterior, [proficiency, examinee, replicate]."""
        beliefs = (each.conditionals for _, each in self.collected(tables))
        return np.hstack([draw_from_posterior(self.tree, each, count, rng) for each in beliefs])

    def pointwise(self, tables: Array) -> Array:
        """Each examinee's log-likelihood."""
        return np.concatenate([each.log_mass for _, each in self.collected(tables)])

    def expect(self, tables: Array) -> tuple[float, Array]:
        """The E step of EM: the log-likelihood, and the expected count in every table cell."""
        total, in_cliques = 0.0, np.zeros(self.tree.cells)
        sums: list[Any] = [0.0] * len(self._hosts)
        weights, cells = self.weights(tables), self.tree.cells
        # All batches share two buffers, because fresh memory costs as much as the arithmetic.
        buffers = np.empty((2, cells * self.batches[0].stop), weights[0][0].dtype)
        for batch, rows in enumerate(self.batches):
            logs, spare = buffers[:, : cells * (rows.stop - rows.start)].reshape(2, cells, -1)
            collected = self._collect(self.log_cliques(weights, batch, logs), spare)
            total += float(collected.log_mass.sum())
            posteriors = self.posteriors(collected, spare)
            for at, host in enumerate(self._hosts):
                own = posteriors[host.cells]
                if host.spread is not None:
                    in_cliques[host.cells] += own @ np.ones_like(own[0])
                    own = host.spread.T @ own
                sums[at] += own @ host.indicators[batch].T
        for at, host in enumerate(self._hosts):
            if host.spread is None:
                in_cliques[host.cells] = sums[at][:, -1]
        # A count that is found by subtraction can round to just below zero.
        entries = np.maximum(self._unplacing @ np.concatenate([s.ravel() for s in sums]), 0)
        counts = self.patterns.table_counts(logarithm(tables), entries)
        return total, counts + self._prior_counts @ in_cliques

    def _starting_evidence(self, rows: slice) -> Array:
        """[site cell, examinee], scaled so that by itself it has a likelihood of 1."""
        model = self.layout.model
        belief = starting_beliefs(model, self._starts, np.arange(rows.start, rows.stop))
        log_mass, first = belief.log_mass, next(iter(model.sites.values()))
        belief.evidence[first] -= log_mass
        return belief.evidence

    def _collect(self, logs: Array, scratch: Array | None = None) -> Collected:
        if logs.dtype == np.float32:
            return _collect_single(logs)
        return propagation.collect(self.tree, logs, scratch)

    def _plan(self) -> tuple[list[_Host], Sparse]:
        """The hosts, and the matrix [weight, entry] that turns the patterns' log-likelihoods
        into all the hosts' weights.
        """
        hosted: dict[int, list[TaskPatterns]] = {each.cells.start: [] for each in self.tree.cliques}
        for each in self.patterns.tasks:
            hosted[self.layout.locate(each.task.skills)[0].start].append(each)

        hosts, terms, start = [], [], 0
        for clique in self.tree.cliques:
            tasks, first, sites = hosted[clique.cells.start], {}, 0
            for each in tasks:
                if each.task.skills not in first:
                    first[each.task.skills], sites = sites, sites + each.entries.shape[1]
            # Where everyone answered, the first pattern needs no indicator: it is the constant,
            # and the others are differences from it. That halves the work on right-wrong tasks.
            skipped = [int(each.codes.min() != NONE) for each in tasks]
            columns = sum(len(each.entries) for each in tasks) - sum(skipped) + 1
            cells, spread = clique.cells.stop - clique.cells.start, None
            if tasks and sites * (cells + columns) < cells * columns / 2:
                spread = np.zeros((cells, sites))
                for skills, offset in first.items():
                    spread[np.arange(cells), offset + self.layout.locate(skills)[1]] = 1
            else:
                sites = cells
            column = 0
            for each, skip in zip(tasks, skipped, strict=True):
                entries, offset = each.entries, first[each.task.skills]
                if spread is None:
                    entries, offset = entries[:, self.layout.locate(each.task.skills)[1]], 0
                own, rows = entries[skip:], start + (offset + np.arange(entries.shape[1])) * columns
                places = (rows + column + np.arange(len(own))[:, None]).ravel()
                terms.append((places, own.ravel(), 1.0))
                if skip:
                    terms.append((places, entries[[0] * len(own)].ravel(), -1.0))
                    terms.append((rows + columns - 1, entries[0], 1.0))
                column += len(own)
            place = slice(start, start + sites * columns)
            hosts.append(_Host(clique.cells, spread, place, self._indicators(tasks, skipped)))
            start = place.stop
        places, entries, signs = zip(*terms, strict=True)
        values = np.repeat(signs, [len(each) for each in places])
        indices = (np.concatenate(places), np.concatenate(entries))
        return hosts, sparse.csr_array((values, indices), shape=(start, self.patterns.entries))

    def _indicators(self, tasks: Sequence[TaskPatterns], skipped: Sequence[int]) -> list[Any]:
        codes = np.array([*(each.codes for each in tasks), np.zeros(self.examinees, np.int8)])
        wanted = [np.arange(s, len(each.entries)) for each, s in zip(tasks, skipped, strict=True)]
        owner = np.repeat(np.arange(len(codes)), [*map(len, wanted), 1])
        pattern = np.concatenate([*wanted, [0]]).astype(codes.dtype)[:, None]
        cells = len(owner) * self.examinees
        dense = _MOST_DENSE_CELLS > cells < np.count_nonzero(codes != NONE) / _LEAST_DENSITY
        marks = (codes[owner, rows] == pattern for rows in self.batches)
        return [
            each.astype(float) if dense else sparse.csr_array(each, dtype=float) for each in marks
        ]


def _collect_single(logs: Array) -> Collected:
    """`propagation.collect` for one clique in single precision."""
    peak = logs.max(axis=0)
    logs -= peak
    # Numbers near the least that single precision holds are very slow to multiply.
    np.exp(np.maximum(logs, _LEAST_SINGLE_LOG, out=logs), out=logs)
    total = logs.sum(axis=0)
    logs *= 1 / total
    return Collected(logs, np.log(total, dtype=float) + peak)


def logarithm(tables: Array) -> Array:
    return np.log(np.maximum(tables, _LEAST_PROBABILITY))
