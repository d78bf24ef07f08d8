"""Grades for the platform. A job works out each afresh, so it is safe to repeat or to run late."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from cat_app.analysis.jobs import Outcome, Progress, TryLater, enqueue
from cat_app.analysis.models import Job
from cat_app.delivery.evidence import Standing, evidence_of
from cat_app.delivery.models import Attempt
from cat_app.delivery.sitting import Sitting
from cat_app.lti.apps import EXTRA_MISSING, has_extra
from cat_app.lti.models import Activity, Grade, Grading, Learner
from itembank.problems import BadInput
from scoring.evidence.verdicts import Verdict

FULL_MARKS = 100

# With no score in it, this clears the one that the platform has.
_NO_SCORE = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


def on_result_changed(attempt: Attempt, **signal: Any) -> None:
    """An attempt that was moved also changes the grade of the pupil who was credited with it."""
    if not attempt.assignment_id:
        return
    activity = Activity.objects.filter(assignment=attempt.assignment_id).first()
    if activity and activity.sends_grades:
        credited = activity.grades.filter(attempt=attempt).values("learner")
        _send(activity, Q(examinee=attempt.examinee_id) | Q(pk__in=credited))


def send_all(activity: Activity) -> None:
    """Send every grade again, whatever the platform was told before."""
    if activity.sends_grades:
        activity.grades.filter(accepted__has_key="scoreGiven").update(accepted={})
        sat = Attempt.objects.filter(assignment=activity.assignment_id).values("examinee")
        _send(activity, Q(examinee__in=sat) | Q(pk__in=activity.grades.values("learner")))


def grade_job(job: Job, progress: Progress) -> Outcome:
    from cat_app.lti.services import PlatformError, post_score

    if not has_extra():
        raise TryLater(EXTRA_MISSING)
    activity = Activity.objects.filter(pk=job.parameters["activity"]).first()
    if not activity or not activity.sends_grades:
        return Outcome({"sent": 0})
    learners = list(Learner.objects.filter(pk__in=job.parameters["learners"]).order_by("pk"))
    sent, refusals = 0, []
    for done, learner in enumerate(learners):
        progress(done / len(learners), "Sending grades")
        grade, _ = Grade.objects.get_or_create(activity=activity, learner=learner)
        row = Grade.objects.filter(pk=grade.pk)
        # Stamped before it is read, so that the platform refuses the older of two that cross.
        stamp = {"timestamp": timezone.now().isoformat(timespec="milliseconds")}
        attempt, score = _deserved(activity, learner)
        row.update(attempt=attempt)
        if score == (_NO_SCORE if grade.accepted is None else grade.accepted):
            row.update(problem="")
            continue
        try:
            said = score | stamp | _submission(attempt, grade) | {"userId": learner.subject}
            post_score(activity.course.platform, activity.line_item_url, said)
        except PlatformError as error:
            # It may have arrived even so, and then what the platform holds is unknown.
            row.update(accepted={}, problem=str(error))
            if error.may_pass:
                raise TryLater(str(error)) from None
            refusals.append(str(error))
            continue
        row.update(accepted=score, problem="")
        sent += 1
        if _deserved(activity, learner)[1] != score:
            raise TryLater("A result changed while its grade was on the way.")
    if refusals:
        raise BadInput(f"Grades refused: {len(refusals)} of {len(learners)}. {refusals[0]}")
    return Outcome({"sent": sent})


def _send(activity: Activity, who: Q) -> None:
    learners = Learner.objects.filter(who, platform__course=activity.course_id)
    if ids := list(learners.values_list("pk", flat=True)):
        # Authors see the list of jobs, so its title names no pupil.
        enqueue(
            "grade", "Grades for a learning platform", {"activity": activity.pk, "learners": ids}
        )


def _deserved(activity: Activity, learner: Learner) -> tuple[Attempt | None, dict[str, Any]]:
    """From the latest finished attempt, as in the class's report."""
    own = Attempt.objects.filter(assignment=activity.assignment_id, examinee=learner.examinee_id)
    if not (attempt := own.filter(finished__isnull=False).last()):
        return None, _NO_SCORE
    if activity.grading == Grading.MASTERY:
        share, is_final = _mastery(Sitting.of(attempt))
    else:
        share, is_final = float(attempt.answered > 0), True
    return attempt, {
        "scoreGiven": round(FULL_MARKS * share, 2),
        "scoreMaximum": FULL_MARKS,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded" if is_final else "PendingManual",
    }


def _submission(attempt: Attempt | None, before: Grade) -> dict[str, Any]:
    """Unless told otherwise, Canvas takes every score for work handed in at that moment, which
    makes a delayed or corrected grade late, and uses up one of the pupil's attempts.
    """
    if not attempt or not attempt.finished:
        return {_CANVAS_SUBMISSION: {"new_submission": False}}
    arrived = before.attempt_id == attempt.pk and before.accepted is not None and not before.problem
    return {
        "submission": {"submittedAt": attempt.finished.isoformat(timespec="milliseconds")},
        _CANVAS_SUBMISSION: {"new_submission": not arrived},
    }


def _mastery(sitting: Sitting) -> tuple[float, bool]:
    """Over the skills on the pupil's last screen; and whether every answer has been marked."""
    release, verdicts = sitting.release, sitting.attempt.result["verdict"]
    mastered = [verdicts[at] == Verdict.LIKELY_MASTERED for at in release.teaching_order]
    standings = {each.standing for each in evidence_of(release, sitting.steps)}
    return sum(mastered) / len(mastered), Standing.AWAITING not in standings
