"""Rounds of practice: when a pupil may have one, and how one went.

A round is an attempt of `Kind.PRACTICE`. The reason of each of its steps names the `skill`.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from django.db.models import F, QuerySet

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.history import Step
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.rushing import is_rushed
from itembank.bank.compiler import CompiledTask
from itembank.releases.opening import OpenRelease

PRACTICE, REVIEW = "practice", "review"  # The grounds on which a round's tasks are chosen.
LONGEST_ROUND = 8  # In tasks, besides one for review.
_RECENT, _WRONG_WHEN_STUCK, _RIGHT_IN_A_ROW = 4, 3, 2


class Outcome(StrEnum):
    RIGHT = "right"
    HINTED = "hinted"  # Right, after a hint.
    WRONG = "wrong"  # Or only partly right.
    RUSHED = "rushed"


def practising_classes(examinee: Examinee) -> QuerySet[SchoolClass]:
    return examinee.classes.filter(practice=True, archived=None, course__isnull=False)


def has_test_under_way(examinee: Examinee) -> bool:
    """One that was left open in a former class cannot be finished, so it does not count."""
    running = examinee.attempts.filter(kind__in=[Kind.REAL, Kind.SIMULATED], finished=None)
    return running.filter(
        assignment__school_class__archived=None, assignment__school_class__examinees=F("examinee")
    ).exists()


def is_allowed(round: Attempt) -> bool:
    """Practice shows solutions, so this is asked again before each of a round's screens."""
    pupil = round.examinee
    if not pupil or has_test_under_way(pupil):
        return False
    own = practising_classes(pupil).filter(assignments=round.assignment_id)
    return own.filter(course__releases=round.release_id).exists()


def hints_of(task: CompiledTask) -> list[str]:
    return [part.question.hint for part in task.parts if part.spec.question and part.question.hint]


def outcome_of(release: OpenRelease, step: Step) -> Outcome:
    if is_rushed(release, step):
        return Outcome.RUSHED
    parts = release.compiled.fragments[step.task].observables
    if any(step.states.get(part.id) != part.states[-1] for part in parts):
        return Outcome.WRONG
    return Outcome.HINTED if step.hinted else Outcome.RIGHT


def practice_in(release: OpenRelease, steps: Sequence[Step]) -> dict[str, Any]:
    """What a round's stored result says of each skill, so that a class's page opens no answer."""
    outcomes = defaultdict(list)
    for step in steps:
        if "skill" in step.reason and step.is_marked and step.task not in release.voided:
            outcomes[step.reason["skill"]].append(outcome_of(release, step).value)
    return {"practice": dict(outcomes)} if outcomes else {}


def went_well(outcomes: Sequence[str]) -> bool:
    """Of one skill's outcomes, in order."""
    return list(outcomes[-_RIGHT_IN_A_ROW:]) == [Outcome.RIGHT] * _RIGHT_IN_A_ROW


def is_stuck(outcomes: Sequence[str]) -> bool:
    recent = [each for each in outcomes if each != Outcome.RUSHED][-_RECENT:]
    return recent.count(Outcome.WRONG) >= _WRONG_WHEN_STUCK and recent[-1] != Outcome.RIGHT
