"""What the examinee sees: a task, a lesson, a pause, feedback, or the end."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from typing import Any

from cat_app.delivery import clock
from cat_app.delivery.answering import start_timing
from cat_app.delivery.evidence import Evidence, counted, evidence_of
from cat_app.delivery.history import Step
from cat_app.delivery.models import TIME_LIMIT
from cat_app.delivery.rounds import (
    LONGEST_ROUND,
    REVIEW,
    Outcome,
    hints_of,
    is_allowed,
    is_stuck,
    outcome_of,
    went_well,
)
from cat_app.delivery.rushing import is_rushed
from cat_app.delivery.sitting import Sitting
from itembank.markup.html import to_html
from itembank.releases.opening import OpenRelease
from itembank.rendering.tasks import review, show
from scoring.evidence.verdicts import Verdict
from scoring.selection.placement import failed_skills

Screen = tuple[str, dict[str, Any]]  # A template and its context.

_MOST_STRENGTHS = 5


def current_screen(sitting: Sitting, problems: Mapping[str, str] = {}) -> Screen:
    """The attempt's lock is held."""
    attempt, release, step = sitting.attempt, sitting.release, sitting.current
    context = _heading(sitting)
    if not step and attempt.is_practice:
        return "practice/finished.html", context | round_summary(sitting)
    if not step:
        return "delivery/finished.html", context | _summary(sitting)
    if attempt.paused:
        return "delivery/paused.html", context
    start_timing(sitting)
    context["position"] = step.position
    if (seconds := clock.seconds_left(attempt)) is not None:
        context |= {"timed": True, "seconds": seconds, "minutes": ceil(seconds / 60)}
    if step.lesson:
        return "delivery/lesson.html", context | _lesson(release, step.lesson)
    context |= show(
        release.tasks[step.task], release.images, step.orders, attempt.draft or {}, problems
    )
    if attempt.is_practice:
        context |= help_with(release, step)
    longest = LONGEST_ROUND if attempt.is_practice else release.most_tasks
    return "delivery/task.html", context | {
        "number": attempt.answered + 1,
        "most": max(longest, attempt.answered + 1),
        "exact": release.has_set_length,
        "is_rushing": attempt.result.get("rushing", {}).get("ongoing"),
    }


def feedback_screen(sitting: Sitting, position: int) -> Screen | None:
    """Only where the teacher chose feedback after each answer, and only once it is answered."""
    if not sitting.attempt.has_feedback_after_each:
        return None
    step = sitting.step_at(position)
    if not step or not step.task or step.is_open or step is sitting.interrupted:
        return None
    context = _heading(sitting) | {"review": _review(sitting, step)}
    if sitting.attempt.is_practice:
        # A round under way has just been found to be allowed, by `end_if_overdue`.
        if sitting.attempt.finished and not is_allowed(sitting.attempt):
            return None
        context |= _lesson(sitting.release, step.reason["skill"])
        context["outcome"] = outcome_of(sitting.release, step)
    return "delivery/answered.html", context


def help_with(release: OpenRelease, step: Step) -> dict[str, Any]:
    """For a task in practice. Its hints are given only once the pupil has asked for them."""
    hints = hints_of(release.tasks[step.task])
    return {
        "skill": release.skills[step.reason["skill"]].label,
        "is_review": step.reason["ground"] == REVIEW,
        "offers_hint": bool(hints) and not step.hinted,
        "hints": [to_html(each, release.images) for each in hints if step.hinted],
    }


def round_summary(sitting: Sitting) -> dict[str, Any]:
    """How a round of practice went, on the skill that it was for."""
    if not sitting.steps:
        return {}
    skill = sitting.steps[0].reason["skill"]
    outcomes = sitting.attempt.result.get("practice", {}).get(skill, [])
    return {
        "skill_id": skill,
        "skill": sitting.release.skills[skill].label,
        "asked": len(outcomes),
        "right": outcomes.count(Outcome.RIGHT) + outcomes.count(Outcome.HINTED),
        "went_well": went_well(outcomes),
        "is_stuck": is_stuck(outcomes),
    }


def reviewed(sitting: Sitting, for_examinee: bool = True) -> list[dict[str, Any]]:
    shown = [step for step in sitting.steps if step.task and not step.is_open]
    counted = [step for step in shown if step.task not in sitting.release.voided]
    return [_review(sitting, step, for_examinee) for step in counted]


def _review(sitting: Sitting, step: Step, for_examinee: bool = True) -> dict[str, Any]:
    """A task that reopening would give them again is shown with no key, mark or feedback."""
    release = sitting.release
    shown = review(release.tasks[step.task], release.images, step.answers or {}, step.states)
    if for_examinee and step is sitting.interrupted:
        hidden: dict[str, Any] = {
            "key": None,
            "state": None,
            "grade": "withheld",
            "feedback": [],
            "solution": None,
        }
        shown["parts"] = [replace(part, **hidden) for part in shown["parts"]]
    return shown | {
        "number": sitting.number_of(step),
        "seconds": step.seconds,
        "rushed": is_rushed(release, step),
    }


def _lesson(release: OpenRelease, skill: str) -> dict[str, Any]:
    spec = release.skills[skill]
    return {"skill": spec.label, "lesson": spec.lesson and to_html(spec.lesson, release.images)}


def _heading(sitting: Sitting) -> dict[str, Any]:
    return {
        "attempt": sitting.attempt,
        "examinee": sitting.attempt.examinee,
        "test": sitting.attempt.assignment or sitting.release.name,
    }


def _summary(sitting: Sitting) -> dict[str, Any]:
    release, attempt = sitting.release, sitting.attempt
    evidence = [] if attempt.is_unreliable else counted(evidence_of(release, sitting.steps))
    return (_skills_to_name(release, attempt.result, evidence) if evidence else {}) | {
        "timed_out": attempt.stop_reason == TIME_LIMIT,
        "tasks": reviewed(sitting) if attempt.has_feedback_at_the_end else [],
    }


def _skills_to_name(
    release: OpenRelease, result: Mapping[str, Any], evidence: list[Evidence]
) -> dict[str, Any]:
    """Of a whole course, a pupil is told a few of their strengths, and not how much is left."""
    course, probability = release.course, result["probability"]
    if course.is_large:
        failed = failed_skills(each.observation for each in evidence)
        strengths = [skill.label for skill in course.can_do(probability, _MOST_STRENGTHS, failed)]
    else:
        shown = (at for at in release.teaching_order if at in course.reported)
        mastered = (at for at in shown if result["verdict"][at] == Verdict.LIKELY_MASTERED)
        strengths = [release.finding_labels[at] for at in mastered]
    return {
        "strengths": strengths,
        "mastered": round(float(course.mastered(probability))) if course.is_large else None,
        "next_steps": [skill.label for skill in course.ready(probability)],
    }
