"""The job that sends grades. It works out each afresh, so it is safe to repeat or to run late."""

from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from cat_app.delivery.evidence import Standing, evidence_of
from cat_app.delivery.models import Attempt
from cat_app.delivery.results import counted_attempt
from cat_app.delivery.sitting import Sitting
from cat_app.jobs.models import Job
from cat_app.jobs.queue import Outcome, ReportProgress, TryLater
from cat_app.lti import services
from cat_app.lti.apps import EXTRA_MISSING, has_extra
from cat_app.lti.mastery import share_mastered
from cat_app.lti.models import Activity, Grade, Grading, Learner, Obstacle
from itembank.problems import BadInput

FULL_MARKS = 100
AWAITING_MARKS = "PendingManual"

_ROUNDING = 0.005  # In marks. A gradebook scales them to its own maximum, and we scale them back.
# Sending this clears the score that the platform has.
_NO_SCORE = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
# Moodle's statuses for a grade that comes too soon or cannot be saved. Other grades may still work.
_ABOUT_ONE_GRADE = {409, 500}
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


def grade_job(job: Job, progress: ReportProgress) -> Outcome:
    if not has_extra():
        raise TryLater(EXTRA_MISSING)
    activities = Activity.objects.select_related("course__platform")
    activity = activities.filter(pk=job.parameters["activity"]).first()
    if not activity or not activity.sends_grades:
        return Outcome({"sent": 0})
    learners = list(Learner.objects.filter(pk__in=job.parameters["learners"]).order_by("pk"))
    sent, refusals, delay = 0, [], ""
    for done, learner in enumerate(learners):
        progress(done / len(learners), "Sending grades")
        try:
            sent += _bring_up_to_date(activity, learner)
        except IntegrityError:
            delay = "A pupil or an attempt was deleted while its grade was on the way."
        except services.PlatformError as error:
            row = activity.grades.filter(learner=learner)
            row.update(obstacle=Obstacle.FAILED, problem=str(error))
            if not error.is_temporary:
                # Otherwise a retry for another pupil could overwrite this one's grade much later.
                row.update(may_replace=False)
                refusals.append(str(error))
            elif error.status in _ABOUT_ONE_GRADE:
                delay = str(error)
            else:
                raise TryLater(str(error)) from None
    if delay:
        raise TryLater(delay)
    if refusals:
        raise BadInput(f"Grades refused: {len(refusals)} of {len(learners)}. {refusals[0]}")
    return Outcome({"sent": sent})


def _bring_up_to_date(activity: Activity, learner: Learner) -> bool:
    """Whether the platform took a grade. Raises PlatformError."""
    # Take the time before reading the result. If two workers send at once, the platform then
    # refuses the score that was read earlier.
    stamp = {"timestamp": timezone.now().isoformat(timespec="milliseconds")}
    attempt, score = _current_score(activity, learner)
    marks = score.get("scoreGiven")
    # Read this after the result, because a change to the result clears `may_replace`.
    grade = _grade_for(activity, learner, attempt, marks)
    row = Grade.objects.filter(pk=grade.pk)
    if score == grade.accepted or grade.from_earlier_test or not (attempt or grade.offered):
        row.update(handed_in=True, may_replace=False, obstacle="")
        return False
    offered, is_new = [] if marks is None else [marks], bool(attempt) and not grade.handed_in
    ours = {*grade.offered, *offered}
    if activity.reads_gradebook and _was_set_by_teacher(activity, learner, ours, is_new):
        row.update(obstacle=Obstacle.TYPED, accepted={}, arrived=False)
        return False
    gives_way = not (activity.reads_gradebook or grade.may_replace)
    # Only Canvas can be asked to keep a grade that is there already.
    if gives_way and not (activity.course.platform.is_canvas and _is_first(grade, marks)):
        row.update(obstacle=Obstacle.UNREADABLE)
        return False
    row.update(accepted={}, arrived=False, offered=sorted(ours), gave_way=gives_way)
    payload = score | stamp | _submission(attempt, is_new, gives_way) | {"userId": learner.subject}
    services.post_score(activity, payload)
    last_submitted = attempt.finished if attempt and is_new else grade.last_submitted
    row.update(handed_in=True, last_submitted=last_submitted, may_replace=False)
    arrived, is_ignored = _read_back(activity, learner, score)
    if is_ignored:
        row.update(obstacle=Obstacle.IGNORED)
    else:
        row.update(obstacle="", accepted=score, arrived=arrived, offered=offered)
    if _current_score(activity, learner)[1] != score:
        raise TryLater("A result changed while its grade was on the way.")
    return not is_ignored


def _grade_for(
    activity: Activity, learner: Learner, attempt: Attempt | None, marks: float | None
) -> Grade:
    """The pupil's row, pointed at the attempt that now counts."""
    grade, _ = Grade.objects.get_or_create(activity=activity, learner=learner)
    changes: dict[str, Any] = {"attempt": attempt, "marks": marks}
    if attempt and attempt.finished and attempt.pk != grade.attempt_id:
        is_older = bool(grade.last_submitted and attempt.finished <= grade.last_submitted)
        grade.handed_in, grade.from_earlier_test = is_older, False
        changes |= {"handed_in": is_older, "from_earlier_test": False}
    Grade.objects.filter(pk=grade.pk).update(**changes)
    return grade


def _read_back(activity: Activity, learner: Learner, score: dict[str, Any]) -> tuple[bool, bool]:
    """Whether the gradebook is seen to show this score, and whether it is seen to ignore it.

    Moodle answers 200 to a score for an overridden cell, and leaves the cell as it was.
    """
    if not activity.reads_gradebook:
        return False, False
    shown, marks = services.share_in_gradebook(activity, learner.subject), score.get("scoreGiven")
    if shown is None and score["gradingProgress"] == AWAITING_MARKS:
        return False, False  # Moodle shows no grade until it is final.
    arrived = shown == marks if shown is None or marks is None else _is_same(shown, marks)
    return arrived, not arrived


def _is_same(share: float, marks: float) -> bool:
    return abs(FULL_MARKS * share - marks) <= _ROUNDING


def _is_first(grade: Grade, marks: float | None) -> bool:
    """Whether this is the pupil's first grade, or a retry of it.

    Only that is safe to send without reading the gradebook. When asked to keep an existing grade,
    Canvas silently keeps our own earlier one too, and an empty score still clears a teacher's.
    """
    was_accepted = "scoreGiven" in (grade.accepted or {})
    is_another_try = grade.gave_way and grade.offered == [marks]
    return marks is not None and not was_accepted and (not grade.offered or is_another_try)


def _was_set_by_teacher(
    activity: Activity, learner: Learner, ours: set[float], is_new: bool
) -> bool:
    """Whether a teacher set the gradebook's grade. Canvas's timestamp does not show that."""
    share = services.share_in_gradebook(activity, learner.subject)
    if share is None or (share == 0 and is_new):  # New work replaces a zero for missing work.
        return False
    return not any(_is_same(share, marks) for marks in ours)


def _current_score(activity: Activity, learner: Learner) -> tuple[Attempt | None, dict[str, Any]]:
    """The attempt in the class's report, or else one that ended unanswered, and its score."""
    own = Attempt.objects.filter(assignment=activity.assignment_id, examinee=learner.examinee_id)
    ended = own.filter(finished__isnull=False, set_aside=False)
    if not (
        attempt := counted_attempt(activity.assignment_id, learner.examinee_id) or ended.last()
    ):
        return None, _NO_SCORE
    if activity.grading == Grading.MASTERY:
        share, is_final = _mastery(Sitting.of(attempt))
    else:
        share, is_final = float(attempt.answered > 0), True
    return attempt, {
        "scoreGiven": round(FULL_MARKS * share, 2),
        "scoreMaximum": FULL_MARKS,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded" if is_final else AWAITING_MARKS,
    }


def _submission(attempt: Attempt | None, is_new: bool, gives_way: bool) -> dict[str, Any]:
    """Unless told otherwise, Canvas takes every score for work handed in at that moment, which
    makes a delayed or corrected grade late, and uses up one of the pupil's attempts.
    """
    payload: dict[str, Any] = {_CANVAS_SUBMISSION: {"new_submission": is_new}}
    if gives_way:
        payload[_CANVAS_SUBMISSION]["prioritize_non_tool_grade"] = True
    if attempt and attempt.finished:
        payload["submission"] = {"submittedAt": attempt.finished.isoformat(timespec="milliseconds")}
    return payload


def _mastery(sitting: Sitting) -> tuple[float, bool]:
    """The share of reported skills that are mastered, and whether all marking is done."""
    standings = {each.standing for each in evidence_of(sitting.release, sitting.steps)}
    return share_mastered(sitting.release, sitting.attempt), Standing.AWAITING not in standings
