"""The likelihood of a set of answers under any tables, by the engine's own propagation.

A clique's log table is linear in the indicators of who gave which pattern. So entering everyone's
evidence is one matrix product, and so is reading back the expected counts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from scoring.arrays import NONE, Array, Indices, draw
from scoring.calibration.layout import PROFICIENCY, Layout
from scoring.calibration.patterns import Patterns, TaskPatterns, incidence
from scoring.network import propagation
from scoring.network.propagation import Collected

# Stands in for zero, which a matrix product cannot take the logarithm of.
_LEAST_PROBABILITY = 1e-100
_BATCH_CELLS, _LEAST_BATCH, _LARGEST_BATCH = 2**16, 64, 4096
_LEAST_DENSITY, _MOST_DENSE_CELLS = 0.04, 2**26

# For each clique, matrices whose product with its indicators is its log table.
Weights = list[tuple[Array, ...]]


@dataclass(frozen=True)
class _Host:
    """A clique with the tasks whose evidence enters there."""

    cells: slice
    spread: Array  # [clique cell, footprint cell]
    place: slice  # Of its [footprint cell, indicator] weights among all hosts'.
    indicators: list[Any]  # For each batch, [indicator, examinee]. The last is all ones.

    @property
    def shape(self) -> tuple[int, int]:
        return self.spread.shape[1], self.indicators[0].shape[0]

    @property
    def by_footprint(self) -> bool:
        """Is it less work to add evidence up by footprint before spreading it over the clique?"""
        (sites, columns), cells = self.shape, len(self.spread)
        return sites * (cells + columns) < cells * columns / 2


class Likelihood:
    def __init__(self, layout: Layout, answers: Mapping[str, Indices]) -> None:
        """`answers` holds state positions [examinee, observable] for each of the model's tasks."""
        self.layout, self.answers, self.tree = layout, answers, layout.model.tree
        self.examinees = len(next(iter(answers.values())))
        self.patterns = Patterns(layout, answers)
        size = min(max(_BATCH_CELLS // self.tree.cells, _LEAST_BATCH), _LARGEST_BATCH)
        self.batches = [
            slice(start, min(start + size, self.examinees))
            for start in range(0, self.examinees, size)
        ]
        rows, cells = [], []
        for id, node in layout.model.proficiencies.items():
            host, index = layout.locate(node.family)
            rows.append(np.arange(host.start, host.stop))
            cells.append(layout.places[PROFICIENCY, id].start + index)
        shape = (self.tree.cells, layout.cells)
        self.prior_cells = incidence(np.concatenate(rows), np.concatenate(cells), shape)
        self._hosts, self._placing = self._plan()
        self._unplacing, self._prior_counts = self._placing.T, self.prior_cells.T

    def of_some(self, examinees: Indices) -> "Likelihood":
        return Likelihood(self.layout, {id: each[examinees] for id, each in self.answers.items()})

    def weights(self, tables: Array) -> Weights:
        log_tables = logarithm(tables)
        placed = self._placing @ self.patterns.log_likelihoods(log_tables)
        prior = self.prior_cells @ log_tables
        weights: Weights = []
        for host in self._hosts:
            own = placed[host.place].reshape(host.shape)
            if host.by_footprint:
                constant = np.eye(1, host.shape[1], host.shape[1] - 1)
                spread = np.column_stack([host.spread, prior[host.cells]])
                weights.append((spread, np.vstack([own, constant])))
            else:
                own = host.spread @ own
                own[:, -1] += prior[host.cells]
                weights.append((own,))
        return weights

    def log_cliques(self, weights: Weights, batch: int) -> Array:
        """[clique cell, examinee of the batch]"""
        parts = []
        for host, matrices in zip(self._hosts, weights, strict=True):
            product = host.indicators[batch]
            for matrix in reversed(matrices):
                product = matrix @ product
            parts.append(product)
        return np.ascontiguousarray(parts[0] if len(parts) == 1 else np.concatenate(parts))

    def collected(self, tables: Array) -> Iterator[tuple[slice, Collected]]:
        weights = self.weights(tables)
        for batch, rows in enumerate(self.batches):
            yield rows, propagation.collect(self.tree, self.log_cliques(weights, batch))

    def posteriors(self, collected: Collected) -> Array:
        """[clique cell, examinee]"""
        if len(self._hosts) == 1:
            return collected.conditionals
        return propagation.distribute(self.tree, collected.conditionals)

    def sample(self, collected: Collected, rng: np.random.Generator) -> Indices:
        """One profile for each examinee, [examinee, proficiency]."""
        return propagation.trace(
            self.tree,
            collected.conditionals,
            np.arange(len(collected.log_mass)),
            lambda rows: draw(rows, rng.random(len(rows))),
        )

    def pointwise(self, tables: Array) -> Array:
        """Each examinee's log-likelihood."""
        return np.concatenate([each.log_mass for _, each in self.collected(tables)])

    def expect(self, tables: Array) -> tuple[float, Array]:
        """The log-likelihood, and the expected count in every table cell."""
        total, in_cliques = 0.0, np.zeros(self.tree.cells)
        sums: list[Any] = [0.0] * len(self._hosts)
        for batch, (_, collected) in enumerate(self.collected(tables)):
            total += float(collected.log_mass.sum())
            posteriors = self.posteriors(collected)
            for at, host in enumerate(self._hosts):
                own = posteriors[host.cells]
                if host.by_footprint:
                    in_cliques[host.cells] += own.sum(axis=1)
                    own = host.spread.T @ own
                sums[at] += own @ host.indicators[batch].T
        for at, host in enumerate(self._hosts):
            if not host.by_footprint:
                in_cliques[host.cells] = sums[at][:, -1]
                sums[at] = host.spread.T @ sums[at]
        # A count that is found by subtraction can round to just below zero.
        entries = np.maximum(self._unplacing @ np.concatenate([s.ravel() for s in sums]), 0)
        counts = self.patterns.table_counts(logarithm(tables), entries)
        return total, counts + self._prior_counts @ in_cliques

    def _plan(self) -> tuple[list[_Host], Any]:
        footprints = dict.fromkeys(each.task.skills for each in self.patterns.tasks)
        located = {skills: self.layout.locate(skills) for skills in footprints}
        hosted: dict[int, list[TaskPatterns]] = {each.cells.start: [] for each in self.tree.cliques}
        for each in self.patterns.tasks:
            hosted[located[each.task.skills][0].start].append(each)

        hosts, terms, start = [], [], 0
        for clique in self.tree.cliques:
            tasks, first, sites = hosted[clique.cells.start], {}, 0
            for each in tasks:
                if each.task.skills not in first:
                    first[each.task.skills], sites = sites, sites + each.entries.shape[1]
            spread = np.zeros((clique.cells.stop - clique.cells.start, sites))
            for skills, offset in first.items():
                spread[np.arange(len(spread)), offset + located[skills][1]] = 1
            # Where everyone answered, the first pattern needs no indicator: it is the constant,
            # and the others are differences from it. That halves the work on right-wrong tasks.
            skipped = [int(each.codes.min() != NONE) for each in tasks]
            columns = sum(len(each.entries) for each in tasks) - sum(skipped) + 1
            column = 0
            for each, skip in zip(tasks, skipped, strict=True):
                own = each.entries[skip:]
                rows = start + (first[each.task.skills] + np.arange(own.shape[1])) * columns
                places = (rows + column + np.arange(len(own))[:, None]).ravel()
                terms.append((places, own.ravel(), 1.0))
                if skip:
                    terms.append((places, np.tile(each.entries[0], len(own)), -1.0))
                    terms.append((rows + columns - 1, each.entries[0], 1.0))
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


def logarithm(tables: Array) -> Array:
    return np.log(np.maximum(tables, _LEAST_PROBABILITY))
