"""The one way from an attempt to its evidence, applying corrections, raters and lessons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np

from cat_app.delivery.history import Step
from cat_app.delivery.rounds import practice_in
from cat_app.delivery.rushing import is_rushed, rushing_in
from itembank.bank.compiler import CompiledTask
from itembank.releases.opening import OpenRelease
from scoring.arrays import NONE, Array, Indices
from scoring.evidence.verdicts import Judgement
from scoring.learning.record import Record
from scoring.network.belief import Belief, Observation
from scoring.network.fragments import Fragment


class Standing(StrEnum):
    """Whether a presented task counts as evidence, or else why not."""

    COUNTED = "counted"
    UNANSWERED = "unanswered"
    AWAITING = "awaiting"
    VOIDED = "voided"
    RUSHED = "rushed"
    HINTED = "hinted"
    SET_ASIDE = "set_aside"
    PILOT = "pilot"


@dataclass
class Evidence:
    step: Step
    release: OpenRelease
    standing: Standing
    index: int  # The task's place in the release's model; NONE for a pilot.
    after_lesson: bool  # Had a lesson been given before it?

    @property
    def task(self) -> CompiledTask:
        return self.release.tasks[self.step.task]

    @property
    def fragment(self) -> Fragment:
        """Scoring needs only this, so an answer does not unpack the words of earlier tasks."""
        return self.release.compiled.fragments[self.step.task]

    @property
    def counts(self) -> bool:
        return self.standing is Standing.COUNTED

    @property
    def states(self) -> tuple[int, ...]:
        """Each part's latest mark as a position, or NONE."""
        return _positions(self.fragment, self.step.states)

    @cached_property
    def observation(self) -> Observation:
        marks = self.step.marks or []
        if not (rated := [mark for mark in marks if "rater" in mark]):
            return _certain(self.fragment, tuple(self.step.states.items()))
        findings = dict(self.fragment.findings(np.array([self.states])))
        for part in self.task.parts:
            latest = {m["rater"]: m for m in rated if m["part"] == part.id}
            if latest:
                states = part.variable.states
                each = [
                    _rating(len(states), states.index(m["state"]), m["accuracy"])
                    for m in latest.values()
                ]
                findings[part.id] = np.prod(each, axis=0)[None]
        return Observation.of_findings(self.fragment, findings)


def evidence_of(release: OpenRelease, steps: Sequence[Step]) -> list[Evidence]:
    """One entry for each task that was presented, in order."""
    model = release.model
    lessons = [
        (step.position, model.bearing_on((step.lesson,)))
        for step in steps
        if step.lesson and not step.is_open
    ]
    evidence = []
    for step in steps:
        if not step.task:
            continue
        index = model.task_index.get(step.task, NONE)
        if step.task in release.voided:
            standing = Standing.VOIDED
        elif step.is_open:
            standing = Standing.UNANSWERED
        elif not step.is_marked:
            standing = Standing.AWAITING
        elif is_rushed(release, step):
            standing = Standing.RUSHED
        elif step.hinted and _earned_credit(release.tasks[step.task], step):
            standing = Standing.HINTED
        elif index == NONE:
            standing = Standing.PILOT
        elif any(step.position < position and bears[index] for position, bears in lessons):
            standing = Standing.SET_ASIDE
        else:
            standing = Standing.COUNTED
        taught = bool(lessons) and lessons[0][0] < step.position
        evidence.append(Evidence(step, release, standing, index, taught))
    return evidence


def counted(evidence: Sequence[Evidence]) -> list[Evidence]:
    return [each for each in evidence if each.counts]


@dataclass(frozen=True)
class Start:
    """What was known before an attempt's first answer. It is the prior, for a fresh start."""

    belief: Belief
    asked: Indices | None = None  # [finding]: the earlier answers that bear on it.
    tested: frozenset[str] = frozenset()  # The skills that those answers were about.

    @classmethod
    def of(cls, release: OpenRelease, stored: Mapping[str, Any] | None = None) -> "Start":
        belief = Belief.prior(release.model)
        if not stored:
            return cls(belief)
        belief.evidence[: len(stored["nats"]), 0] = stored["nats"]
        skills = compress(release.model.skills, stored["tested"])
        return cls(belief, np.array(stored["asked"]), frozenset(skills))


def starting_belief(release: OpenRelease, record: Record, again: Sequence[str]) -> dict[str, Any]:
    """What an attempt stores for `Start`. Its size depends on the release alone."""
    model, tested = release.model, record.tested
    cells = sum(variable.size for variable in model.variables.values())  # Their sites come first.
    return {
        "nats": record.belief(model).evidence[:cells, 0].round(4).tolist(),
        "asked": record.asked(release.findings, again).tolist(),
        "tested": [int(id in tested) for id in model.skills],
    }


def belief_from(start: Start, evidence: Sequence[Evidence]) -> Belief:
    return start.belief.absorb([each.observation for each in counted(evidence)])


def answers_bearing(release: OpenRelease, start: Start, evidence: Sequence[Evidence]) -> Indices:
    """[finding]: how many answers bear on it, with those of earlier tests."""
    asked = release.findings.bearing[:, [each.index for each in counted(evidence)]].sum(axis=1)
    return np.asarray(asked if start.asked is None else asked + start.asked)


def judge(
    release: OpenRelease, start: Start, evidence: Sequence[Evidence], belief: Belief
) -> Judgement:
    findings = release.findings
    judgement = findings.judge(belief, answers_bearing(release, start, evidence)[None])
    # A skill that is to be asked again has no verdict until it is, but it was not merely inferred.
    for at in judgement.inferred.nonzero()[1] if start.tested else ():
        if not start.tested.isdisjoint(findings.hypotheses[at].skills):
            judgement.side[0, at] = 0
    return judgement


def as_result(judgement: Judgement) -> dict[str, Any]:
    """What an attempt stores: one entry in each list for each of the release's findings."""
    return {
        "probability": judgement.probability[0].round(6).tolist(),
        "verdict": judgement.verdict[0].tolist(),
        "inferred": judgement.inferred.nonzero()[1].tolist(),
    }


def result_of(
    release: OpenRelease, steps: Sequence[Step], stored_start: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Without an attempt's `starting_belief`, it is what these answers alone show."""
    start, evidence = Start.of(release, stored_start), evidence_of(release, steps)
    judgement = judge(release, start, evidence, belief_from(start, evidence))
    return as_result(judgement) | rushing_in(release, steps) | practice_in(release, steps)


def _earned_credit(task: CompiledTask, step: Step) -> bool:
    """After a hint, credit is no evidence of mastery, but a wrong answer still counts."""
    return any(
        step.states.get(part.id) not in (part.variable.states[0], *part.question.misconceptions)
        for part in task.parts
    )


def _positions(task: Fragment, marked: Mapping[str, str]) -> tuple[int, ...]:
    return tuple(
        part.states.index(marked[part.id]) if part.id in marked else NONE
        for part in task.observables
    )


# Every answer absorbs the earlier ones again. This saves about 8 microseconds on each.
@lru_cache(maxsize=20_000)
def _certain(task: Fragment, marked: tuple[tuple[str, str], ...]) -> Observation:
    return Observation.of_findings(task, task.findings(np.array([_positions(task, dict(marked))])))


def _rating(size: int, given: int, accuracy: float) -> Array:
    """P(this mark | each true state). A rater who errs mostly errs by one level."""
    distance = abs(np.arange(size)[:, None] - np.arange(size))
    errors = np.where(distance, 0.25**distance, 0.0)
    confusion = accuracy * np.eye(size) + (1 - accuracy) * errors / errors.sum(
        axis=1, keepdims=True
    )
    return confusion[:, given]
