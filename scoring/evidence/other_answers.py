"""What an examinee's other answers say of them, with one task's answer left out.

A task is judged against this, so that its own answers, which may be marked wrongly, play no part.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import scipy

from scoring.arrays import Array, Indices, Sparse, batches
from scoring.network.answers import Starts, starting_beliefs
from scoring.network.belief import Belief, Observation
from scoring.network.model import Model

STRONG = 0.75  # The least chance of having mastered a skill at which an examinee counts as strong.
# An answer is taken out of a posterior by dividing by its likelihood, so none may be zero.
_LEAST_LOG_LIKELIHOOD = -20.0


class OtherAnswers:
    """Time and memory grow with the answers given, and not with examinees times tasks."""

    def __init__(
        self, model: Model, seen: Sequence[Observation], count: int, starts: Starts = {}
    ) -> None:
        """`seen` has an observation for each task, of some of `count` examinees in rising order."""
        self.model, self._seen, self._count, self._starts = model, seen, count, starts
        self._logs = [np.maximum(each.log_likelihood, _LEAST_LOG_LIKELIHOOD) for each in seen]
        # The site cell and the examinee of every log-likelihood, end to end.
        cells, examinees = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
        for each in seen:
            site = model.sites[each.skills]
            own = np.arange(site.start, site.stop, dtype=np.int32)
            cells.append(own.repeat(len(each.examinees)))
            examinees.append(np.tile(each.examinees.astype(np.int32), len(own)))
        self._cells, self._examinees = np.concatenate(cells), np.concatenate(examinees)

    def footprints(self) -> Iterator[Array]:
        """For each observation, the posterior without it: [footprint cell, its examinee]."""
        posteriors = np.empty(len(self._cells))
        order = self._examinees.argsort()
        starts = self._examinees[order].searchsorted(np.arange(self._count + 1))
        for rows, margins in self.margins(np.arange(self._count)):
            at = order[starts[rows.start] : starts[rows.stop]]
            posteriors[at] = margins[self._cells[at], self._examinees[at] - rows.start]
        end = 0
        for logs in self._logs:
            end += logs.size
            joint = posteriors[end - logs.size : end].reshape(logs.shape) / np.exp(logs)
            yield joint / joint.sum(axis=0)

    def margins(
        self, examinees: Indices, without: Sequence[int] = ()
    ) -> Iterator[tuple[slice, Array]]:
        """Posteriors [site cell, examinee] a batch at a time, without the observations at these
        positions, which each of the examinees must have.
        """
        for rows in batches(len(examinees), self.model.batch_size):
            evidence = self._evidence[:, examinees[rows]].toarray(order="C")
            if self._starts:
                evidence += starting_beliefs(self.model, self._starts, examinees[rows]).evidence
            for at in without:
                seen = self._seen[at]
                theirs = seen.examinees.searchsorted(examinees[rows])
                evidence[self.model.sites[seen.skills]] -= self._logs[at][:, theirs]
            yield rows, Belief(self.model, evidence, np.zeros(evidence.shape[1], bool)).margins

    @cached_property
    def _evidence(self) -> Sparse:
        logs = np.concatenate([np.empty(0), *(each.ravel() for each in self._logs)])
        shape = (self.model.site_cells, self._count)
        return scipy.sparse.csc_array((logs, (self._cells, self._examinees)), shape=shape)
