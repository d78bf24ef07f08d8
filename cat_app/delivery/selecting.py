"""Ask the engine what comes next for one attempt, from its stored steps alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from cat_app.delivery.evidence import (
    Evidence,
    Standing,
    as_result,
    belief_from,
    counted,
    evidence_of,
    judge,
)
from cat_app.delivery.models import Attempt, ExposureCount, Kind
from cat_app.delivery.seen import last_seen, rank_of
from cat_app.delivery.sitting import Sitting
from itembank.releases.opening import OpenRelease
from scoring.arrays import NONE, Array
from scoring.selection.exposure import Exposure
from scoring.selection.placement import GUIDED_TASKS
from scoring.selection.state import Decision, Ground, Relaxed, SelectionState, StopReason

PILOT = "pilot"
INFINITE_VALUE = 1e6  # JSON has no infinity, so a reason stores this in its place.
_ONLY_ROW = np.arange(1)  # The selector works on batches, and an attempt is a batch of one.


@dataclass(frozen=True)
class Next:
    """A task, a lesson, or a reason to stop."""

    result: dict[str, Any]  # As the evidence stands.
    task: str = ""
    lesson: str = ""
    stop: str = ""
    reason: dict[str, Any] = field(default_factory=dict)
    relaxed: int = 0


# For a kind of attempt that its release's rules do not govern. An app adds its own in `ready`.
OTHER_SELECTORS: dict[str, Callable[[Sitting], Next]] = {}


def select(sitting: Sitting) -> Next:
    """Under a cap on exposure, this counts the chosen task as shown."""
    release, attempt = sitting.release, sitting.attempt
    if other := OTHER_SELECTORS.get(attempt.kind):
        return other(sitting)
    evidence = evidence_of(release, sitting.steps)
    state, counts = _selection_state(sitting, evidence), _locked_exposure_count(release, attempt)
    decision = release.selector.decide(state, _exposure(release, counts) if counts else None)
    # The selector judges only the targets, and a report may speak of other skills too. Nor does it
    # know which skills earlier tests asked about, which a report never calls inferred.
    is_judged = release.findings is release.selector.plan.targets and not sitting.start.tested
    result = as_result(
        decision.judgement if is_judged else judge(release, sitting.start, evidence, state.belief)
    )
    if decision.task[0] != NONE and (pilot := _pilot(release, attempt, evidence)):
        return Next(result, task=pilot, reason={"ground": PILOT})
    following = _as_next(release, decision, result)
    if counts and following.task:
        counts.attempts += not sitting.steps
        counts.uses[following.task] = counts.uses.get(following.task, 0) + 1
        counts.save()
    return following


def _selection_state(sitting: Sitting, evidence: Sequence[Evidence]) -> SelectionState:
    """Tell the selector of each task and lesson so far, in order."""
    release, attempt = sitting.release, sitting.attempt
    selector, place = release.selector, release.model.task_index
    start, targets = sitting.start, len(selector.plan.targets)
    state = selector.start(
        np.array([attempt.seed], dtype=np.uint64),
        belief_from(start, evidence),
        last_seen(attempt, release),
        _class_stage(sitting),
        None if start.asked is None else start.asked[None, :targets],
    )
    selector.record_answers(state, [each.observation for each in counted(evidence)])
    if release.voided:
        state.available[0, [place[id] for id in release.voided if id in place]] = False

    def record(given: Sequence[Evidence]) -> None:
        # A pilot or a voided task takes up no part of the length or the quotas.
        rows = [
            (each.index, _target_charged(each), each.counts)
            for each in given
            if each.index != NONE and each.standing is not Standing.VOIDED
        ]
        tasks, targets, counts = np.array(rows, np.intp).reshape(-1, 3).T[:, None]
        selector.record(state, _ONLY_ROW, tasks, targets, counts > 0)

    for lesson in (step for step in sitting.steps if step.lesson):
        record(before := [each for each in evidence if each.step.position < lesson.position])
        selector.record_lessons(state, _ONLY_ROW, np.array([lesson.reason["target"]]))
        evidence = evidence[len(before) :]
    record(evidence)
    return state


def _target_charged(given: Evidence) -> int:
    """A rushed answer uses up no target's tasks, so a pupil who slows down still gets a verdict."""
    return NONE if given.standing is Standing.RUSHED else int(given.step.reason.get("target", NONE))


def _class_stage(sitting: Sitting) -> Array | None:
    """It costs a query, so it is read only while it can matter. A record is a better guide."""
    if sitting.start.tested:
        return None
    assignment, release = sitting.attempt.assignment, sitting.release
    is_early = len(sitting.steps) < GUIDED_TASKS + release.assessment.pilots + len(release.voided)
    if not (assignment and is_early and release.selector.plan.assembly.strategy.stages):
        return None
    stage = assignment.school_class.stage
    return None if stage is None else np.array([stage])


def _pilot(release: OpenRelease, attempt: Attempt, evidence: Sequence[Evidence]) -> str | None:
    """Pilots come early, each after a scored task, so that even short tests carry them."""
    if not release.pilots or not evidence or evidence[-1].index == NONE:
        return None
    given = {each.task.id for each in evidence if each.index == NONE}
    left = [id for id in release.pilots if id not in given and not rank_of(attempt, release, id)]
    if not left or len(given) >= release.assessment.pilots:
        return None
    return Random(attempt.seed + len(evidence)).choice(left)


def _locked_exposure_count(release: OpenRelease, attempt: Attempt) -> ExposureCount | None:
    """Attempts under one cap choose in turn, so that no two take a task's last use."""
    if not release.selector.plan.assembly.max_exposure or attempt.kind != Kind.REAL:
        return None
    bank, assessment = release.compiled.bank.id, release.assessment.id
    counts = ExposureCount.objects.select_for_update()
    return counts.get_or_create(bank_key=bank, assessment_key=assessment)[0]


def _exposure(release: OpenRelease, counts: ExposureCount) -> Exposure:
    uses = np.array([counts.uses.get(id, 0) for id in release.model.task_index])
    return Exposure(release.selector.plan.assembly.max_exposure or 1.0, uses, counts.attempts)


def _as_next(release: OpenRelease, decision: Decision, result: dict[str, Any]) -> Next:
    relaxed, target = int(decision.relaxed[0]), int(decision.target[0])
    if decision.stop[0]:
        return Next(result, stop=StopReason(decision.stop[0]).name.lower(), relaxed=relaxed)
    reason: dict[str, Any] = {}
    if target != NONE:
        reason = {
            "target": target,
            "probability": round(float(decision.judgement.probability[0, target]), 4),
        }
    if decision.lesson[0]:
        return Next(result, lesson=release.findings.hypotheses[target].skills[0], reason=reason)
    reason["ground"] = Ground(int(decision.ground[0])).name.lower()
    reason["value"] = round(min(float(decision.value[0]), INFINITE_VALUE), 4)
    if relaxed:
        reason["relaxed"] = [str(rule.name).lower() for rule in Relaxed(relaxed)]
    return Next(
        result, task=release.model.tasks[decision.task[0]].id, reason=reason, relaxed=relaxed
    )
