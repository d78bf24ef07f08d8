"""A teacher's controls on one attempt."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cat_app.classes.roles import assignments_of
from cat_app.core.errors import Refused
from cat_app.delivery import clock, results, supervision
from cat_app.delivery.answering import readable_draft
from cat_app.delivery.models import Attempt
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import has_attempts_left
from itembank.rendering.tasks import review


class ControlForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=1440, required=False)
    # What the attempt had been given when the page was drawn, so that a repeat adds nothing.
    added = forms.FloatField(required=False)
    pupil = forms.IntegerField(required=False, max_value=2**62)
    counts = forms.NullBooleanField()


def controls_of(sitting: Sitting) -> dict[str, Any]:
    """The context of delivery/controls.html."""
    attempt, assignment = sitting.attempt, sitting.attempt.assignment
    if not assignment:
        return {}
    own = list(assignment.attempts.filter(examinee=attempt.examinee_id).defer("result", "seen"))
    counted = next((each for each in reversed(own) if each.has_result), None)
    return {
        "timed": clock.deadline(attempt),
        "may_start": has_attempts_left(assignment, own),
        "counted": counted,
        "could_count": attempt.answered and attempt.finished and attempt != counted,
        "late": _late_answer(sitting),
    }


@require_POST
def control(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt = get_object_or_404(supervision.attempts_of(request.user), pk=pk)
    try:
        if asking := _apply(request, attempt):
            return asking
        messages.success(request, _("Done."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    except Attempt.DoesNotExist:
        raise Http404 from None
    return redirect("report", pk)


@require_POST
def delete(request: HttpRequest, pk: int, attempt_id: UUID) -> HttpResponse:
    """It is addressed by its assignment, so that a repeat has somewhere to go."""
    assignment = get_object_or_404(assignments_of(request.user), pk=pk)
    attempt = assignment.attempts.filter(pk=attempt_id).first()
    if attempt and "confirmed" not in request.POST:
        return render(request, "delivery/delete.html", {"attempt": attempt})
    if attempt:
        with suppress(Attempt.DoesNotExist):
            results.delete(attempt_id)
    messages.success(request, _("The attempt has been deleted."))
    return redirect("live", pk)


def _apply(request: HttpRequest, attempt: Attempt) -> HttpResponse | None:
    """Gives a page if the teacher must be asked something first."""
    assert attempt.assignment
    form = ControlForm(request.POST)
    said = form.cleaned_data if form.is_valid() else {}
    match request.POST.get("action", ""):
        case action if action in supervision.CONTROLS:
            supervision.CONTROLS[action](attempt.pk)
        case "extend" if said.get("minutes"):
            supervision.extend(attempt.pk, said["minutes"], said["added"])
        case "move" if said.get("pupil"):
            pupil = get_object_or_404(attempt.assignment.pupils(), pk=said["pupil"])
            theirs = results.counted_attempt(attempt.assignment_id, pupil.pk)
            if theirs and said["counts"] is None and attempt.examinee != pupil:
                context = {"attempt": attempt, "pupil": pupil, "theirs": theirs}
                return render(request, "delivery/move.html", context)
            results.move(attempt.pk, pupil, counts=said["counts"] is not False)
        case _:
            raise Refused(_("Choose a pupil, or a number of minutes from 1 to 1440."))
    return None


def _late_answer(sitting: Sitting) -> dict[str, Any] | None:
    """As typed, beside its question. It is unmarked, so that the teacher decides even-handedly."""
    if not sitting.attempt.late or not (step := sitting.interrupted):
        return None
    release, answers = sitting.release, readable_draft(sitting, step)
    return review(release.tasks[step.task], release.images, answers, {})
