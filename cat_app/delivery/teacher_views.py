"""Overseeing a test: the live page, pausing everyone, and closing."""

from collections import Counter
from datetime import timedelta
from math import ceil
from typing import Any, NamedTuple

from django.db.models import TextChoices
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from cat_app.classes.models import Assignment, Examinee
from cat_app.classes.roles import assignments_of, assignments_read_by
from cat_app.delivery import clock, supervision
from cat_app.delivery.models import Attempt
from cat_app.delivery.results import Status, current_attempts, status_of
from itembank.releases.opening import open_release

STUCK_AFTER = timedelta(minutes=4)


class Activity(TextChoices):
    """What a pupil who has not finished is doing. The values are classes in the style sheet."""

    RUSHING = "rushing", gettext_lazy("Rushing")
    STUCK = "stuck", gettext_lazy("Stuck")
    WORKING = "working", gettext_lazy("Working")
    PAUSED = "paused", gettext_lazy("Paused")
    NOT_STARTED = "not_started", gettext_lazy("Not started")


def own_assignment(request: HttpRequest, pk: int) -> dict[str, Any]:
    return _context(get_object_or_404(assignments_of(request.user), pk=pk))


def read_assignment(request: HttpRequest, pk: int) -> dict[str, Any]:
    """For a page that a head of department may read too."""
    return _context(get_object_or_404(assignments_read_by(request), pk=pk))


def _context(assignment: Assignment) -> dict[str, Any]:
    """What every page of an assignment starts from, with overdue attempts ended."""
    supervision.end_overdue(assignment.attempts.all())
    release = open_release(assignment.release_id)
    return {"assignment": assignment, "class": assignment.school_class, "release": release}


def live(request: HttpRequest, pk: int) -> HttpResponse:
    context = read_assignment(request, pk)
    assignment = context["assignment"]
    if request.method == "POST":
        supervision.pause_everyone(assignment, "pause" in request.POST)
        return redirect("live", pk)
    latest = current_attempts(assignment.attempts.defer("result", "seen", "draft"))
    rushers = assignment.attempts.filter(result__has_key="rushing")
    rushing = dict(rushers.values_list("pk", "result__rushing"))
    rows = [
        _live_row(pupil, attempt, rushing.get(attempt.pk, {}))
        if (attempt := latest.get(pupil.pk))
        else LiveRow(pupil.name)
        for pupil in assignment.pupils()
    ]
    counts = Counter(row.status for row in rows)
    context |= {
        "rows": rows,
        "counts": [(each.label, counts[each]) for each in [*Activity, *Status] if counts[each]],
    }
    context["at_work"] = any(not attempt.finished for attempt in latest.values())
    partial = "HX-Request" in request.headers
    return render(request, "delivery/live_table.html" if partial else "delivery/live.html", context)


class LiveRow(NamedTuple):
    name: str
    report: str = ""
    status: Activity | Status = Activity.NOT_STARTED
    note: str = ""
    answered: str = ""


def _live_row(pupil: Examinee, attempt: Attempt, rushing: dict[str, Any]) -> LiveRow:
    row = LiveRow(pupil.name, reverse("report", args=[attempt.pk]), answered=str(attempt.answered))
    notes = []
    if rushing.get("ongoing") or rushing.get("unreliable"):
        count = rushing["answers"]
        rushed = ngettext("{count} answer rushed", "{count} answers rushed", count)
        notes.append(rushed.format(count=count))
    if attempt.finished:
        if attempt.late:
            notes.append(_("An answer arrived late. Choose the name to see it."))
        return row._replace(status=status_of(attempt), note="; ".join(notes))
    attempt.examinee, idle = pupil, timezone.now() - attempt.last_active
    status = Activity.PAUSED if attempt.paused else Activity.WORKING
    if status is Activity.WORKING and idle > STUCK_AFTER:
        status = Activity.STUCK
        notes.append(_("nothing for {count} min").format(count=idle // timedelta(minutes=1)))
    elif status is Activity.WORKING and rushing.get("ongoing"):
        status = Activity.RUSHING
    if (left := clock.seconds_left(attempt)) is not None and left < 3 * 3600:
        notes.append(_("{count} min left").format(count=ceil(left / 60)))
    return row._replace(status=status, note="; ".join(notes))


@require_POST
def close(request: HttpRequest, pk: int) -> HttpResponse:
    supervision.close(own_assignment(request, pk)["assignment"])
    return redirect("live", pk)
