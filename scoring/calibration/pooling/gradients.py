"""What examinees' answers say of each unit's parameters, near a point.

By Fisher's identity, an examinee's gradient is that of the log tables, averaged over their
posterior. The outer products of those gradients stand for the information. Answers are held as a
list, so the work grows with their number and not with examinees times tasks.
"""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from scoring.arrays import NONE, Array, Indices, batches
from scoring.calibration.estimation.likelihood import logarithm
from scoring.calibration.estimation.patterns import Patterns
from scoring.calibration.models.layout import PROFICIENCY, Key, Layout
from scoring.calibration.pooling.hierarchy import NormalLikelihood
from scoring.calibration.pooling.units import Tables
from scoring.network.answers import Answers, Starts, starting_beliefs
from scoring.network.belief import Belief
from scoring.network.model import Model
from scoring.network.recalibration import cumulative_logits


class Gradients:
    """The units are the keys of `logits`, and then the classes.

    A class recalibrates, for its own members, every proficiency that has no parents.
    """

    def __init__(
        self,
        model: Model,
        logits: Mapping[Key, Array],
        answers: Answers,
        classes: Indices,
        starts: Starts = {},
    ) -> None:
        """`model` has only the answered tasks, and a site for each proficiency's family."""
        self._model, self._classes, self._first_class = model, classes, len(logits)
        self._starts, layout = starts, Layout(model)
        self._given = logarithm(layout.given)
        used = {key: unit for unit, key in enumerate(logits) if key in layout.places}
        self._tables = Tables([logits[key] for key in used], np.array(list(used.values()), int))
        self._cells = _joined([layout.places[key] for key in used])
        skills = [model.proficiencies[id] for task, id in used if task == PROFICIENCY]
        self._skill_cells = _joined([layout.places[PROFICIENCY, n.variable.id] for n in skills])
        self._skill_sites = _joined([model.sites[node.family] for node in skills])

        roots = [node for node in model.proficiencies.values() if not node.parents]
        count = int(classes.max()) + 1
        self._of_classes = Tables(
            [cumulative_logits(node.table[None]) for node in roots] * count,
            self._first_class + np.arange(count).repeat(len(roots)),
        )
        self._root_sites = _joined([model.sites[node.family] for node in roots])
        self._root_logs = logarithm(np.concatenate([node.table for node in roots]))

        self._patterns = Patterns(layout, answers)
        self._site_of_entry = self._patterns.owners(model)[1]
        examinees, entries = [], []
        for task in self._patterns.tasks:
            [takers] = (task.codes != NONE).nonzero()
            examinees.append(takers.repeat(task.entries.shape[1]))
            entries.append(task.entries[task.codes[takers]].ravel())
        places = (np.concatenate(examinees), np.concatenate(entries))
        shape = (len(classes), self._patterns.entries)
        self._gave = sparse.csr_array((np.ones(len(places[0])), places), shape=shape)

    def near(self, point: Array, examinees: Indices) -> NormalLikelihood:
        """The normal approximation to these examinees' likelihood at a point, [unit, 2]."""
        logs, units = self._given.copy(), len(point)
        logs[self._cells], derivatives = self._tables.logs(point)
        places, shape = (self._cells, self._tables.unit), (len(logs), units)
        of_cells = [sparse.csr_array((each, places), shape=shape) for each in derivatives]
        by_cell = self._patterns.derivatives(logs)
        of_entries = [by_cell @ each for each in of_cells]
        of_skills = [each[self._skill_cells].T.tocsr() for each in of_cells]
        learnt_skills = np.unique(of_cells[0][self._skill_cells].indices)
        of_skills = [each[learnt_skills] for each in of_skills]
        entry_logs = self._patterns.log_likelihoods(logs)
        # The model holds the starting tables, so the change from those enters as evidence.
        skill_changes = (logs - self._given)[self._skill_cells, None]
        class_logs, of_classes = self._of_classes.logs(point)
        class_changes = class_logs.reshape(-1, len(self._root_logs)) - self._root_logs
        of_classes = of_classes.reshape(2, *class_changes.shape)

        sums, gave = np.zeros((5, units)), self._gave[examinees]
        for rows in batches(len(examinees), self._model.batch_size):
            classes, ends = self._classes[examinees[rows]], gave.indptr[rows.start : rows.stop + 1]
            count, theirs = len(classes), slice(ends[0], ends[-1])
            entries, column = gave.indices[theirs], np.arange(count).repeat(np.diff(ends))
            sites = self._site_of_entry[entries]
            evidence = starting_beliefs(self._model, self._starts, examinees[rows]).evidence
            has_start = evidence.any(axis=0)
            evidence[self._skill_sites] += skill_changes
            evidence[self._root_sites] += class_changes[classes].T
            at_start = self._margins(evidence[:, has_start]) if has_start.any() else 0
            np.add.at(evidence, (sites, column), entry_logs[entries])
            margins = self._margins(evidence)

            gave.data[theirs] = margins[sites, column]
            # The likelihood is of the answers given the start, so earlier answers do not count
            # twice. With no start, the term that is taken away would add nothing to a gradient.
            margins[:, has_start] -= at_start
            in_families = margins[self._skill_sites]
            for_skills = _moments(*(each @ in_families for each in of_skills))
            sums[:, learnt_skills] += np.sum(for_skills, axis=2)
            for_classes = (of_classes[:, classes] * margins[self._root_sites].T).sum(axis=2)
            np.add.at(sums.T, self._first_class + classes, np.transpose(_moments(*for_classes)))
        sums += [each.sum(axis=0) for each in _moments(*(gave @ of for of in of_entries))]
        at_point = NormalLikelihood.from_numbers(sums.T)
        linear = at_point.linear + np.einsum("uij,uj->ui", at_point.information, point)
        return NormalLikelihood(at_point.information, linear)

    def _margins(self, evidence: Array) -> Array:
        nobody = np.zeros(evidence.shape[1], dtype=bool)
        return Belief(self._model, np.ascontiguousarray(evidence), nobody).margins


def _moments(first: Array, second: Array) -> list[Array]:
    """The gradients by the two parameters and their products, as `NormalLikelihood.numbers`."""
    return [first, second, first * first, first * second, second * second]


def _joined(spans: list[slice]) -> Indices:
    return np.concatenate([np.empty(0, np.intp), *(np.arange(s.start, s.stop) for s in spans)])
