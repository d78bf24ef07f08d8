"""Predictive checks: the answers, held against answers simulated from the fitted model.

Each replicate uses one draw from the posterior. A fit without draws uses its estimate every time,
which flags a little less.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import ndtri

from scoring.arrays import NONE, Array, Indices, draw
from scoring.calibration.fitting import Fit
from scoring.calibration.layout import PROFICIENCY, Layout, Progress, Unavailable, quietly
from scoring.calibration.likelihood import Likelihood, logarithm
from scoring.calibration.task_scores import LEAST_TOGETHER, TaskScores, outcome_scores
from scoring.network.fragments import Fragment
from scoring.network.variables import Variable

FLAG_TAIL, PERSON_TAIL = 0.025, 0.01
MOST_CHECKED = 20_000  # Examinees. Of more, the checks take an evenly spaced sample.

_REPLICATES, _FEWEST_REPLICATES, _WORK = 500, 200, 5e7
_MOST_CLASSES, _LEAST_IN_CLASS = 32, 5
_FIFTHS = ("lowest fifth", "second fifth", "middle fifth", "fourth fifth", "highest fifth")


@dataclass(frozen=True)
class Check:
    """`low` and `high` hold 95% of the replicates, and `ppp` of them lie above what was seen."""

    about: tuple[str, ...]
    observed: float
    expected: float
    low: float
    high: float
    ppp: float
    z: float

    @property
    def flagged(self) -> bool:
        return not FLAG_TAIL <= self.ppp <= 1 - FLAG_TAIL


@dataclass(frozen=True)
class RawScores:
    chi_squared: Check
    observed: Array  # [score]: examinees.
    replicated: Array  # [replicate, score]


@dataclass(frozen=True)
class Checks:
    raw_scores: RawScores | Unavailable
    classes: list[Check]  # About a task and a class: the share of the full score.
    pairs: list[Check] | Unavailable  # About two tasks: the odds ratio.
    examinees: Indices  # Those who were checked.
    person_fit: Array  # For each, the chance of answers at least as unlikely as theirs.
    replicates: int


def predictive_checks(
    fit: Fit, all_scores: TaskScores, seed: int, progress: Progress = quietly
) -> Checks:
    rng, likelihood, layout = np.random.default_rng(seed), fit.likelihood, fit.layout
    examinees, scores = np.arange(likelihood.examinees), all_scores
    if len(examinees) > MOST_CHECKED:
        examinees = np.linspace(0, len(examinees) - 1, MOST_CHECKED).astype(np.intp)
        likelihood = likelihood.of_some(examinees)
        scores = TaskScores(likelihood)
    count = int(np.clip(_WORK // max(scores.given.sum(), 1), _FEWEST_REPLICATES, _REPLICATES))
    draws = fit.table_draws(count)
    within = _WithinProfiles(likelihood, scores)
    overall = None if all_scores.obstacle_to_pairs else _Overall(scores)
    for number in range(count):
        if len(draws) > 1 or not number:
            tables = draws[number % len(draws)]
            tasks = [layout.fragment(task, tables) for task in scores.tasks]
            beliefs = [each for _, each in likelihood.collected(tables)]
        within.add(tasks, np.concatenate([likelihood.sample(each, rng) for each in beliefs]), rng)
        if overall:
            overall.add(layout, tasks, _population(layout, tables, len(examinees), rng), rng)
        progress(number / count, f"Checking against simulated answers: {number} of {count}")
    obstacle = all_scores.obstacle_to_pairs or Unavailable("")
    return Checks(
        overall.raw_scores() if overall else obstacle,
        within.checks(),
        overall.pairs() if overall else obstacle,
        examinees,
        within.no_likelier / count,
        count,
    )


class _WithinProfiles:
    """Checks that replicate answers for profiles drawn from each examinee's own posterior. They
    hold however the tasks were chosen.
    """

    def __init__(self, likelihood: Likelihood, scores: TaskScores) -> None:
        self._layout, self._scores = likelihood.layout, scores
        self._takers = [np.flatnonzero(row) for row in scores.given]
        self._outcomes = [
            np.ravel_multi_index(tuple(likelihood.answers[task.id][takers].T), task.outcome_shape)
            for task, takers in zip(scores.tasks, self._takers, strict=True)
        ]
        self._classes = {task.skills: _Classes(self._layout, task.skills) for task in scores.tasks}
        self._sums: list[Array] = []  # Each [examinees or observed or replicated, task and class].
        self.no_likelier = np.zeros(likelihood.examinees)

    def add(self, tasks: list[Fragment], profiles: Indices, rng: np.random.Generator) -> None:
        excess, sums = np.zeros(len(profiles)), []
        cells = {skills: self._layout.cell_of(skills, profiles) for skills in self._classes}
        classes = {skills: each.of(profiles) for skills, each in self._classes.items()}
        for task, takers, seen in zip(tasks, self._takers, self._outcomes, strict=True):
            theirs, logs = cells[task.skills][takers], logarithm(task.outcomes)
            again = draw(task.outcomes[theirs], rng.random(len(takers)))
            excess[takers] += logs[theirs, again] - logs[theirs, seen]
            share = outcome_scores(task) / outcome_scores(task).max()
            members, size = classes[task.skills][takers], len(self._classes[task.skills].names)
            sums.append([np.bincount(members, w, size) for w in (None, share[seen], share[again])])
        self._sums.append(np.hstack(sums))
        self.no_likelier += excess <= 1e-9

    def checks(self) -> list[Check]:
        members, observed, replicated = np.moveaxis(np.array(self._sums), 1, 0)
        about = [(t.id, name) for t in self._scores.tasks for name in self._classes[t.skills].names]
        kept = np.flatnonzero(members.mean(axis=0) >= _LEAST_IN_CLASS)
        members = np.maximum(members[:, kept], 1)
        return _compare(
            [about[at] for at in kept], observed[:, kept] / members, replicated[:, kept] / members
        )


class _Classes:
    """Whole profiles, where they are few. Otherwise the levels of the task's own skills, each
    split by whether the other skills are mostly high, which is what shows a missing parent.
    """

    def __init__(self, layout: Layout, skills: tuple[str, ...]) -> None:
        variables = layout.model.variables
        bands = {id: _bands(variable) for id, variable in variables.items()}
        few = np.prod([len(names) for _, names in bands.values()], dtype=float) <= _MOST_CLASSES
        ids = tuple(variables) if few else skills
        self._own = [(layout.number[id], *bands[id]) for id in ids]
        self._others = [
            (layout.number[id], each.mastered) for id, each in variables.items() if id not in ids
        ]
        words = [[f"{id}: {name}" for name in bands[id][1]] for id in ids]
        words += [["few other skills", "most other skills"]] if self._others else []
        self.names = [", ".join(each) for each in product(*words)]

    def of(self, profiles: Indices) -> Indices:
        classes = np.zeros(len(profiles), dtype=np.intp)
        for number, bands, names in self._own:
            classes = classes * len(names) + bands[profiles[:, number]]
        if not self._others:
            return classes
        mastered = np.mean([each[profiles[:, number]] for number, each in self._others], axis=0)
        return np.asarray(2 * classes + (mastered >= 0.5))


class _Overall:
    """Checks that replicate a whole new sample, given the same tasks."""

    def __init__(self, scores: TaskScores) -> None:
        self._scores, self._given = scores, scores.given.astype(np.float32)
        self._takers = [np.flatnonzero(row) for row in scores.given]
        self._pairs = np.nonzero(np.triu(scores.pairs.count >= LEAST_TOGETHER, 1))
        self._highest = int((scores.greatest @ self._given).max())
        self._totals, self._odds = [self._histogram(scores.scores)], [self._log_odds(scores.scores)]

    def add(
        self, layout: Layout, tasks: list[Fragment], profiles: Indices, rng: np.random.Generator
    ) -> None:
        scores = np.full_like(self._scores.scores, NONE)
        for row, task, takers in zip(scores, tasks, self._takers, strict=True):
            chances = task.outcomes[layout.cell_of(task.skills, profiles)[takers]]
            row[takers] = outcome_scores(task)[draw(chances, rng.random(len(takers)))]
        self._totals.append(self._histogram(scores))
        self._odds.append(self._log_odds(scores))

    def raw_scores(self) -> RawScores:
        totals = np.array(self._totals)
        expected = totals[1:].mean(axis=0)
        # Half an examinee stands in for a score that hardly any replicate reached.
        distances = ((totals - expected) ** 2 / np.maximum(expected, 0.5)).sum(axis=1)[:, None]
        return RawScores(_compare([()], distances[:1], distances[1:])[0], totals[0], totals[1:])

    def pairs(self) -> list[Check] | Unavailable:
        ids, odds = [task.id for task in self._scores.tasks], np.array(self._odds, dtype=float)
        about = [(ids[a], ids[b]) for a, b in zip(*self._pairs, strict=True)]
        if not about:
            return Unavailable(f"no two tasks were both answered by {LEAST_TOGETHER} examinees")
        return _compare(about, odds[:1], odds[1:], logarithms=True)

    def _histogram(self, scores: Indices) -> Array:
        return np.bincount(scores.clip(0).sum(axis=0), minlength=self._highest + 1).astype(float)

    def _log_odds(self, scores: Indices) -> Array:
        """Of getting more than half the marks, with half an examinee added to each cell."""
        passed = (2 * scores > self._scores.greatest[:, None]).astype(np.float32)
        both, either = (passed @ passed.T)[self._pairs], passed @ self._given.T
        first, second = either[self._pairs] - both, either.T[self._pairs] - both
        neither = self._scores.pairs.count[self._pairs] - both - first - second
        return np.asarray(np.log((both + 0.5) * (neither + 0.5) / (first + 0.5) / (second + 0.5)))


def _compare(
    about: Sequence[tuple[str, ...]],
    observed: Array,
    replicated: Array,
    logarithms: bool = False,
) -> list[Check]:
    """From [replicate, check]. `observed` has one row if it is the same in every replicate."""
    if not about:
        return []
    excess = replicated - observed
    ppp = (excess > 1e-6).mean(axis=0) + (abs(excess) <= 1e-6).mean(axis=0) / 2
    z = -excess.mean(axis=0) / np.maximum(excess.std(axis=0), 1e-3)
    figures = np.array(
        [
            observed.mean(axis=0),
            replicated.mean(axis=0),
            *np.quantile(replicated, [0.025, 0.975], axis=0),
        ]
    )
    rows = np.vstack([np.exp(figures) if logarithms else figures, ppp, z]).T.tolist()
    return [Check(each, *row) for each, row in zip(about, rows, strict=True)]


def _bands(variable: Variable) -> tuple[Indices, tuple[str, ...]]:
    if not variable.scale:
        return np.arange(variable.size), variable.states
    return np.searchsorted(ndtri(np.arange(1, 5) / 5), variable.values), _FIFTHS


def _population(layout: Layout, tables: Array, count: int, rng: np.random.Generator) -> Indices:
    profiles = np.zeros((count, len(layout.number)), dtype=np.intp)
    for id in layout.model.generations:
        node = layout.nodes[PROFICIENCY, id]
        rows = layout.table((PROFICIENCY, id), tables).reshape(-1, node.variable.size)
        chances = rows[layout.cell_of(node.family[:-1], profiles)]
        profiles[:, layout.number[id]] = draw(chances, rng.random(count))
    return profiles
