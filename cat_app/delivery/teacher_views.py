"""During and after a test: the live page, a teacher's controls, marking, and paper forms."""

from collections import Counter
from datetime import timedelta
from math import ceil
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from cat_app.classes.models import Examinee
from cat_app.classes.roles import assignments_of
from cat_app.delivery import clock, supervision
from cat_app.delivery.models import Attempt
from cat_app.delivery.paper import enter_paper, marks_sheet, rekeyed_columns, to_mark_again
from cat_app.delivery.rating import ACCURACIES, for_raters, rate
from cat_app.delivery.starting import Refused
from itembank.formats.table_writer import download, write_xlsx
from itembank.markup import to_html
from itembank.problems import BadInput, in_file
from itembank.releases import open_release
from scoring.errors import some_of

STUCK_AFTER = timedelta(minutes=4)
_STATUSES = ["Stuck", "Working", "Paused", "Not started", "Finished"]
_ANSWERS_A_PAGE = 10


def own_assignment(request: HttpRequest, pk: int) -> dict[str, Any]:
    """The context that every page of an assignment starts from, with overdue attempts ended."""
    assignment = get_object_or_404(assignments_of(request.user), pk=pk)
    supervision.settle_all(assignment.attempts.all())
    release = open_release(assignment.release_id)
    return {"assignment": assignment, "class": assignment.school_class, "release": release}


def live(request: HttpRequest, pk: int) -> HttpResponse:
    context = own_assignment(request, pk)
    assignment = context["assignment"]
    if request.method == "POST":
        change = supervision.pause if "pause" in request.POST else supervision.resume
        for attempt_id in assignment.attempts.filter(finished=None).values_list("pk", flat=True):
            change(attempt_id)
        return redirect("live", pk)
    attempts = assignment.attempts.defer("result", "seen", "draft")
    latest = {
        each.examinee_id: each for each in sorted(attempts, key=lambda each: not each.finished)
    }
    rows = [
        _live_row(pupil, latest.get(pupil.pk)) for pupil in assignment.school_class.examinees.all()
    ]
    counts = Counter(row.status for row in rows)
    context |= {
        "rows": rows,
        "counts": [(each, counts[each]) for each in _STATUSES if counts[each]],
    }
    context["at_work"] = any(not attempt.finished for attempt in latest.values())
    partial = "HX-Request" in request.headers
    return render(request, "delivery/live_table.html" if partial else "delivery/live.html", context)


class LiveRow(NamedTuple):
    name: str
    report: str = ""
    status: str = "Not started"
    note: str = ""
    answered: str = ""


def _live_row(pupil: Examinee, attempt: Attempt | None) -> LiveRow:
    if not attempt:
        return LiveRow(pupil.name)
    row = LiveRow(
        pupil.name, reverse("report", args=[attempt.pk]), "Finished", "", str(attempt.answered)
    )
    if attempt.finished:
        return row
    attempt.examinee, idle = pupil, timezone.now() - attempt.last_active
    status = "Paused" if attempt.paused else "Stuck" if idle > STUCK_AFTER else "Working"
    notes = [f"nothing for {idle // timedelta(minutes=1)} min"] if status == "Stuck" else []
    if (left := clock.time_left(attempt)) and left < timedelta(hours=3):
        notes.append(f"{max(ceil(left / timedelta(minutes=1)), 0)} min left")
    return row._replace(status=status, note="; ".join(notes))


@require_POST
def close(request: HttpRequest, pk: int) -> HttpResponse:
    supervision.close(own_assignment(request, pk)["assignment"])
    return redirect("live", pk)


class ControlForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=1440, required=False)
    pupil = forms.IntegerField(required=False, max_value=2**62)


@require_POST
def control(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt, form = (
        get_object_or_404(supervision.attempts_of(request.user), pk=pk),
        ControlForm(request.POST),
    )
    assert attempt.assignment
    said = form.cleaned_data if form.is_valid() else {}
    try:
        match request.POST.get("action", ""):
            case action if action in supervision.CONTROLS:
                supervision.CONTROLS[action](pk)
            case "extend" if said.get("minutes"):
                supervision.extend(pk, said["minutes"])
            case "move" if said.get("pupil"):
                pupils = attempt.assignment.school_class.examinees
                supervision.move(pk, get_object_or_404(pupils, pk=said["pupil"]))
            case _:
                raise Refused("Choose a pupil, or a number of minutes from 1 to 1440.")
        messages.success(request, "Done.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("report", pk)


class MarkForm(forms.Form):
    attempt = forms.UUIDField()
    position = forms.IntegerField()
    part = forms.CharField()
    state = forms.CharField()
    accuracy = forms.TypedChoiceField(choices=ACCURACIES.items(), coerce=float)


def marking(request: HttpRequest, pk: int) -> HttpResponse:
    context, form = own_assignment(request, pk), MarkForm(request.POST or None)
    assignment, shown = context["assignment"], request.GET.get("show", "waiting")
    if request.method == "POST":
        try:
            if not form.is_valid():
                raise Refused("Choose one of the rubric's levels.")
            said = form.cleaned_data
            attempt = get_object_or_404(assignment.attempts, pk=said["attempt"])
            rate(
                attempt.pk,
                said["position"],
                said["part"],
                said["state"],
                request.user,
                said["accuracy"],
            )
            request.session["accuracy"] = said["accuracy"]
            messages.success(request, "Marked. The reports now include it.")
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(f"{request.path}?{request.GET.urlencode()}")
    answers = for_raters(assignment)
    waiting = [each for each in answers if not each["marks"]]
    page = Paginator(answers if shown == "all" else waiting, _ANSWERS_A_PAGE).get_page(
        request.GET.get("page")
    )
    images = context["release"].images
    for each in page:
        question, stimulus = each["part"].question, each["task"].spec.stimulus or ""
        each["prompt"] = to_html(f"{stimulus}\n\n{question.prompt}", images)
        each["rubric"] = [
            (level.state, to_html(level.description, images, inline=True))
            for level in question.rubric
        ]
    context |= {"page": page, "show": shown, "waiting": len(waiting), "total": len(answers)}
    context |= {"accuracies": ACCURACIES, "accuracy": request.session.get("accuracy", 0.85)}
    return render(request, "delivery/marking.html", context)


class PaperForm(forms.Form):
    marks = forms.FileField(label="The filled-in sheet", help_text="A spreadsheet or CSV file.")


def paper(request: HttpRequest, pk: int) -> HttpResponse:
    context = own_assignment(request, pk)
    assignment = context["assignment"]
    if "blank" in request.GET:
        return download("marks.xlsx", write_xlsx({"Marks": marks_sheet(assignment)}))
    form = PaperForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["marks"]
        try:
            with in_file(file.name):
                made = enter_paper(assignment, file.read())
            messages.success(request, f"Pupils whose marks were entered: {len(made)}.")
            earlier = assignment.attempts.exclude(pk__in=[each.pk for each in made])
            had = set(earlier.values_list("examinee", flat=True))
            if names := [str(each.examinee) for each in made if each.examinee_id in had]:
                kept = "Their earlier results stay on their own pages"
                messages.warning(
                    request, f"These marks are now the latest for {some_of(names)}. {kept}."
                )
            return redirect("results", pk)
        except BadInput as error:
            form.add_error("marks", str(error).splitlines())
    # A key that was printed before a correction may still be on the teacher's desk.
    first = assignment.release.revisions().earliest("revision")
    context["rekeyed"] = sorted(rekeyed_columns(first.pk, assignment.release_id))
    context["mark_again"] = to_mark_again(assignment)
    return render(request, "delivery/paper.html", context | {"form": form})
