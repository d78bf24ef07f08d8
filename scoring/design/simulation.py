"""Run the live selector on many examinees at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from scoring.arrays import NONE, Array, Indices, Mask, batches
from scoring.design.examinees import Examinees
from scoring.network.belief import Belief
from scoring.selection.exposure import Exposure
from scoring.selection.selector import Selector
from scoring.selection.state import Decision, Ground, Relaxed, SelectionState
from scoring.selection.stopping import classify

# Under a cap on exposure, tests that run together do not see each other's choices within a
# step. Batches stay this small a share of the attempts so far, so that it hardly matters.
_EXPOSED_BATCH_SHARE = 0.1
_LEAST_EXPOSED_BATCH = 10
# A *batch* of tests runs together. At each step the selector decides for one *group* of them at a
# time, whose tables fit the processor's cache. Groups stay full while the shorter tests end.
_GROUP_CELLS, _LEAST_GROUP = 2**16, 32
_BATCH_CELLS, _LARGEST_BATCH = 2**21, 4_096


@dataclass(frozen=True)
class FinishedTests:
    """A batch of finished tests. Every array has a row for each person."""

    people: Indices
    belief: Belief
    tasks: Indices  # [person, position], NONE after the end.
    stop: Indices
    probability: Array  # [person, target]
    verdict: Indices  # [person, target]
    inferred: Indices  # [person, target]: as a Verdict, what was concluded with no task on it.
    accepted: Mask  # [person, target]
    broke_constraint: Mask
    relaxed: Indices
    switches: Indices  # Changes of the skills tapped from one task to the next.
    lessons: Indices

    @property
    def length(self) -> Indices:
        return np.asarray((self.tasks != NONE).sum(axis=1))


def run_batches(
    selector: Selector, examinees: Examinees, stage: float | None = None
) -> Iterator[FinishedTests]:
    """Give everyone the test, a batch at a time. `stage` is that of their class."""
    model, limit = selector.plan.model, selector.plan.assembly.max_exposure
    exposure = Exposure(limit, np.zeros(len(model.tasks), dtype=np.intp)) if limit else None
    widest = max(model.tree.cells, model.site_cells, len(model.tasks))
    group = max(min(model.batch_size, _LEAST_GROUP), _GROUP_CELLS // widest)
    done, count = 0, len(examinees.seeds)
    while done < count:
        size = max(group, min(_BATCH_CELLS // widest, _LARGEST_BATCH))
        if exposure:
            share = max(_LEAST_EXPOSED_BATCH, int(done * _EXPOSED_BATCH_SHARE))
            size = min(share, model.batch_size)
        people = np.arange(done, min(done + size, count))
        done += len(people)
        if exposure:
            exposure.attempts = done
        yield _Batch(selector, examinees, people).run(group, exposure, stage)


class _Batch:
    def __init__(self, selector: Selector, examinees: Examinees, people: Indices) -> None:
        self.selector, self.examinees, self.people = selector, examinees, people
        plan, count = selector.plan, len(people)
        self.places = np.arange(count)  # Where each test still running stands in the batch.
        self.tasks = np.full((count, min(plan.stop.max_tasks, len(plan.model.tasks))), NONE)
        self.standing = np.ones(self.tasks.shape, dtype=bool)  # Not set aside by a lesson.
        self.stop, self.relaxed, self.lessons = np.zeros((3, count), dtype=np.intp)
        # Each test's last state, copied here as it ends.
        self.ended = selector.start(examinees.seeds[people])

    def run(self, group: int, exposure: Exposure | None, stage: float | None) -> FinishedTests:
        stages = None if stage is None else np.full(len(self.people), stage)
        state = self.selector.start(self.ended.seeds, stage=stages)
        state.available[:] = self.examinees.can_answer(self.people)
        while len(state):
            groups = (state[np.arange(at.start, at.stop)] for at in batches(len(state), group))
            decision = _joined([self.selector.decide(each, exposure) for each in groups])
            state = self._answer(state, decision, exposure)
            if decision.lesson.any():
                state = self._teach(state, decision)
            if decision.stop.any():
                state = self._finish_stopped(state, decision)
        return self._finished()

    def _answer(
        self, state: SelectionState, decision: Decision, exposure: Exposure | None
    ) -> SelectionState:
        rows = np.flatnonzero(decision.task != NONE)
        if exposure:
            opening = np.isin(decision.task, self.selector.plan.assembly.opening)
            opening &= decision.ground == Ground.OPENING
            regardless = opening | (decision.relaxed & Relaxed.EXPOSURE > 0)
            rows = rows[exposure.claim(decision.task[rows], regardless[rows])]
        places, tasks = self.places[rows], decision.task[rows]
        self.tasks[places, state.length[rows]] = tasks
        self.relaxed[places] |= decision.relaxed[rows]
        counted = np.ones((len(rows), 1), dtype=bool)
        self.selector.record(state, rows, tasks[:, None], decision.target[rows, None], counted)
        answers = self.examinees.answer(self.people[places], tasks, rows)
        self.selector.record_answers(state, answers)
        return replace(state, belief=state.belief.absorb(answers))

    def _teach(self, state: SelectionState, decision: Decision) -> SelectionState:
        """Set aside the answers that bore on the skill. A simulee's profile does not change."""
        rows = np.flatnonzero(decision.lesson)
        places, bearing = self.places[rows], self.selector.plan.targets.bearing
        tasks = self.tasks[places]
        self.lessons[places] += 1
        self.standing[places] &= (tasks == NONE) | ~bearing[decision.target[rows, None], tasks]
        kept = self.standing[places] & (tasks != NONE)
        answers = []
        for position in range(tasks.shape[1]):
            theirs = np.flatnonzero(kept[:, position])
            people = self.people[places[theirs]]
            answers += self.examinees.answer(people, tasks[theirs, position], theirs)
        afresh = Belief.prior(self.selector.plan.model, len(rows)).absorb(answers)
        state.asked[rows] = (bearing.T[tasks] & kept[:, :, None]).sum(axis=1)
        self.selector.record_lessons(state, rows, decision.target[rows])
        return replace(state, belief=state.belief.replacing(rows, afresh))

    def _finish_stopped(self, state: SelectionState, decision: Decision) -> SelectionState:
        rows = np.flatnonzero(decision.stop)
        places = self.places[rows]
        self.stop[places] = decision.stop[rows]
        self.relaxed[places] |= decision.relaxed[rows]
        self.ended.belief.evidence[:, places] = state.belief.evidence[:, rows]
        self.ended.asked[places] = state.asked[rows]
        self.ended.counts[places] = state.counts[rows]
        running = np.flatnonzero(decision.stop == 0)
        self.places = self.places[running]
        return state[running]

    def _finished(self) -> FinishedTests:
        plan, belief = self.selector.plan, self.ended.belief
        judgement = plan.targets.judge(belief, self.ended.asked)
        topics = plan.model.footprint_numbers[self.tasks]
        return FinishedTests(
            self.people,
            belief,
            self.tasks,
            self.stop,
            judgement.probability,
            judgement.verdict,
            judgement.side * judgement.inferred,
            accepted=classify(plan, belief, judgement),
            broke_constraint=self.selector.blueprint.broken(self.ended.counts),
            relaxed=self.relaxed,
            switches=((np.diff(topics) != 0) & (self.tasks[:, 1:] != NONE)).sum(axis=1),
            lessons=self.lessons,
        )


def _joined(parts: list[Any]) -> Any:
    """Arrays end to end, or dataclasses of them joined field by field."""
    if isinstance(parts[0], np.ndarray):
        return np.concatenate(parts)
    columns = {name: _joined([getattr(each, name) for each in parts]) for name in vars(parts[0])}
    return replace(parts[0], **columns)
