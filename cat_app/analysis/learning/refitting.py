"""Refit what a bank has published, and try the result on pupils whom it has not seen."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from math import ceil, log
from typing import Any

import numpy as np
from django.db.models import QuerySet

from cat_app.analysis.calibration.attempt_answers import gather_answers
from cat_app.delivery.models import Attempt
from cat_app.jobs.queue import ReportProgress
from itembank.analysis.faults import find_faults
from itembank.analysis.learning import learn
from itembank.bank.compiler import compile_what_can_be
from itembank.bank.editing import with_changes
from itembank.bank.schema import Bank, EvidenceModelSpec, TaskSpec
from itembank.models import ItemBank, Learning, LearningStep, Release
from itembank.problems import Problems
from itembank.releases.faults import record_faults
from itembank.releases.learning import (
    Values,
    own_values,
    values_of,
    with_step,
    with_values,
    without_distributions,
)
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.whole_course import course_release
from scoring.arrays import NONE, Indices, Mask, batches
from scoring.network.answers import Answers, Starts, observations, starting_beliefs, starts_of
from scoring.network.model import Model

LATEST_ATTEMPTS = 10_000
FEWEST_NEW_PUPILS = 10
_MOST_HELD_OUT = 500
# One pupil in three is held out. While there are few, each third is held out in turn.
_FOLDS, _FEW_ATTEMPTS = 3, 150
_LEAST_SCORE = log(0.001)  # For each answer, so that one impossible answer decides nothing.


class Refit:
    """It reads the current releases, so an author's unpublished edits play no part."""

    def __init__(self, bank: ItemBank, learning: Learning, attempts: QuerySet[Attempt]) -> None:
        self.bank, self.learning = bank, learning
        newest_first = sorted(bank.releases.current(), key=_authored, reverse=True)
        self.banks = {release: frozen_bank(release.pk) for release in newest_first}
        own = _without_steps(_merged(self.banks), bank)
        if learning.replaces_distributions:
            own = without_distributions(own, lambda task, spec: True)
        self.compiled = compile_what_can_be(own, Problems())
        self.responses, self.attempts = gather_answers(self.compiled, attempts, LATEST_ATTEMPTS)

    @cached_property
    def folds(self) -> list[Mask]:
        """[attempt] for each trial. There are none if too few pupils are new to the values."""
        step, pupils = self.learning.step, self._pupil_of
        is_new = np.array(
            [not (step and each.finished and each.finished <= step.until) for each in self.attempts]
        )
        testable = is_new & self._answered
        strangers = testable & ~np.isin(pupils, pupils[~is_new])
        # A school may test the same pupils all year. Then only their new attempts can be held out.
        for chosen in (strangers, testable):
            distinct, number = np.unique(pupils[chosen], return_inverse=True)
            if len(distinct) >= FEWEST_NEW_PUPILS:
                every = max(_FOLDS, ceil(chosen.sum() / _MOST_HELD_OUT))
                fold = np.full(len(pupils), NONE)
                fold[chosen] = number % every
                return [fold == at for at in range(_FOLDS if len(fold) <= _FEW_ATTEMPTS else 1)]
        return []

    def step(self, progress: ReportProgress, **fields: Any) -> LearningStep:
        """Unsaved. Its values come from every attempt, and its score from fits to the rest."""
        # A group that a teacher picked out is no sample of its class, so it has its own level.
        classes = np.array([-(each.group or 0) or each.school_class or 0 for each in self.attempts])
        answers, starts, totals = self.responses.answers, self.responses.starts, np.zeros(3)
        for held_out in self.folds:
            learnt = learn(self.compiled, answers, classes, held_out, progress, None, starts)
            for release, theirs in self._judged_by.items():
                totals += self._trial(release, learnt.trial, np.flatnonzero(held_out & theirs))
        before, after, count = totals
        return LearningStep(
            **fields,
            pupils=self._pupils(self._answered),
            answers=int(_answer_counts(answers.values()).sum()),
            held_out=self._pupils(np.any(self.folds, axis=0)),
            score_before=before / max(count, 1),
            score=after / max(count, 1),
            replaces_distributions=self.learning.replaces_distributions,
            values=[[*key, each.plain()] for key, each in learnt.values.items()],
        )

    def look_for_faults(self, step: LearningStep | None) -> None:
        """With the step's values, which are the best judge of who is strong."""
        judged = compile_what_can_be(with_step(self.compiled.bank, step), Problems())
        given = self.responses
        faults = find_faults(judged, given.answers, given.wrong_answers, given.starts)
        record_faults(self.bank, judged, faults, given.answers)

    def _trial(self, release: Release, values: Values, rows: Indices) -> tuple[float, float, int]:
        """The log-likelihood of these attempts under the release as it is and with the values,
        and how many answers they have.
        """
        if not rows.size:
            return 0, 0, 0
        opened, bank = open_release(release.pk), self.banks.get(release) or frozen_bank(release.pk)
        answers = {
            id: states[rows]
            for id, states in self.responses.answers.items()
            if id in opened.model.task_index
            and opened.compiled.fragments[id].observables == self.compiled.fragments[id].observables
            and (states[rows] != NONE).any()
        }
        if not answers:
            return 0, 0, 0
        bank = with_values(bank, values, self.learning.replaces_distributions)
        refitted = compile_what_can_be(bank, Problems()).model(answers)
        counts = _answer_counts(answers.values())
        starts = starts_of(self.responses.starts, rows)
        before, after = (_score(each, answers, starts, counts) for each in (opened.model, refitted))
        return before, after, int(counts.sum())

    @cached_property
    def _judged_by(self) -> dict[Release, Mask]:
        """Each release whose values are in force, with the attempts that it is tried on. A
        teacher's check or worksheet has no assessment, so the whole course stands for it.
        """
        assessments = np.array([each.assessment or NONE for each in self.attempts])
        judged = {release: assessments == release.assessment_id for release in self.banks}
        if NONE in assessments and (course := course_release(self.bank)):
            judged[course] = judged.get(course, False) | (assessments == NONE)
        return judged

    @cached_property
    def _answered(self) -> Mask:
        """[attempt]: is any of its answers usable?"""
        return _answer_counts(self.responses.answers.values()) > 0

    @cached_property
    def _pupil_of(self) -> Indices:
        """[attempt]: a number for its pupil."""
        return np.array([each.pupil or -row - 1 for row, each in enumerate(self.attempts)])

    def _pupils(self, chosen: Mask) -> int:
        return len(np.unique(self._pupil_of[chosen]))


def _authored(release: Release) -> datetime:
    """When its author published it, before any correction or learning."""
    same = Release.objects.filter(assessment=release.assessment_id, number=release.authors_number)
    return same.earliest("revision").published


def _merged(banks: dict[Release, Bank]) -> Bank:
    """The first release's skills, with the first copy of each task that any of them asks."""
    tasks, models = dict[str, TaskSpec](), dict[str, EvidenceModelSpec]()
    for release, bank in reversed(banks.items()):
        voided = open_release(release.pk).voided
        tasks |= {task.id: task for task in bank.tasks if task.id not in voided}
        models |= {model.id: model for model in bank.evidence_models}
    return bank.with_(tasks=list(tasks.values()), evidence_models=list(models.values()))


def _without_steps(published: Bank, bank: ItemBank) -> Bank:
    """An author may upload a step's values again, whose answers must not then count twice."""
    if not (own := own_values(published)):
        return published
    steps = (values_of(step).items() for step in bank.learning_steps.iterator(1))
    copied = {key for values in steps for key, learnt in values if learnt == own.get(key)}
    return with_changes(published, {key: {"learnt": None} for key in copied})


def _answer_counts(answers: Iterable[Indices]) -> Indices:
    """[attempt]: how many tasks it answered."""
    return np.asarray(sum((states != NONE).any(axis=1) for states in answers))


def _score(model: Model, answers: Answers, starts: Starts, counts: Indices) -> float:
    """The log-likelihood of the answers, given where each attempt started."""
    given = np.array([(states != NONE).any(axis=1) for states in answers.values()])
    ids, total = list(answers), 0.0
    for rows in batches(len(counts), model.batch_size):
        # A batch of pupils meets few of a large bank's tasks.
        theirs = {ids[at]: answers[ids[at]] for at in np.flatnonzero(given[:, rows].any(axis=1))}
        start = starting_beliefs(model, starts, np.arange(rows.start, rows.stop))
        scores = start.absorb(observations(model, theirs, rows)).log_likelihood
        scores -= start.log_likelihood if starts else 0
        total += np.maximum(scores, _LEAST_SCORE * counts[rows]).sum()
    return float(total)
