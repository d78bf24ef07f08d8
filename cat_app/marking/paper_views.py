"""The page on which a teacher enters marks from paper."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import Assignment
from cat_app.core.pages import problems_on
from cat_app.delivery.models import HAS_RESULT, Attempt
from cat_app.delivery.teacher_views import own_assignment
from cat_app.marking.paper import (
    Entry,
    WouldReplaceMarks,
    enter_marks,
    enter_paper,
    marks_sheet,
    numbered_columns,
    rekeyed_columns,
    save_entries,
    to_mark_again,
)
from cat_app.marking.paper_grid import Grid
from itembank.downloads import download
from itembank.formats.tables.writer import write_xlsx
from itembank.forms.repeats import once
from itembank.problems import BadInput, in_file
from scoring.errors import some_of


class PaperForm(forms.Form):
    marks = forms.FileField(label="The filled-in sheet", help_text="A spreadsheet or CSV file.")
    marked_again = forms.BooleanField(
        label=gettext_lazy("I marked by the corrected key"), required=False
    )


@once
def paper(request: HttpRequest, pk: int) -> HttpResponse:
    context = own_assignment(request, pk)
    assignment = context["assignment"]
    if "blank" in request.GET:
        return download("marks.xlsx", write_xlsx({"Marks": marks_sheet(assignment)}))
    if "entries" in request.POST:
        return _save_as_agreed(request, assignment)
    in_grid, marked_again = "grid" in request.POST, "marked_again" in request.POST
    grid = Grid(assignment, request.POST.dict() if in_grid else {})
    form = PaperForm() if in_grid else PaperForm(request.POST or None, request.FILES or None)
    if not (rekeyed := rekeyed_columns(assignment.release)):
        del form.fields["marked_again"]
    try:
        if in_grid:
            return _report(request, assignment, enter_marks(assignment, grid.marks(), marked_again))
        if form.is_valid():
            file = form.cleaned_data["marks"]
            with problems_on(form, "marks"), in_file(file.name):
                made = enter_paper(assignment, file.read(), "marked_again" in form.changed_data)
                return _report(request, assignment, made)
    except WouldReplaceMarks as question:
        return _ask(request, context, question.entries)
    except BadInput as refusal:
        messages.error(request, str(refusal))
    context |= {"grid": grid, "rekeyed": rekeyed, "mark_again": to_mark_again(assignment)}
    context["numbered"] = numbered_columns(context["release"])
    return render(request, "marking/paper.html", context | {"form": form})


def _salt(assignment: Assignment) -> str:
    """Marks that were read before a correction cannot be confirmed after it."""
    return f"paper {assignment.pk} {assignment.release_id}"


def _ask(request: HttpRequest, context: dict[str, Any], entries: list[Entry]) -> HttpResponse:
    context["entries"] = signing.dumps(entries, salt=_salt(context["assignment"]), compress=True)
    context["replacing"] = [each for each in entries if each.replaced]
    context["adding"] = [each.name for each in entries if each.after.keys() - each.before.keys()]
    return render(request, "marking/replace.html", context)


def _save_as_agreed(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    try:
        signed = signing.loads(request.POST["entries"], salt=_salt(assignment))
        entries = [Entry(*each) for each in signed]
        if "replace" not in request.POST:
            entries = [each.only_adding() for each in entries]
        made = save_entries(assignment, entries)
    except signing.BadSignature:
        messages.error(request, _("The test has changed meanwhile. Enter the marks again."))
    except BadInput as refusal:
        messages.error(request, str(refusal))
    else:
        if names := [each.name for each in entries if not each.after]:
            words = _("All the marks from paper were taken back for %(names)s.")
            messages.success(request, words % {"names": some_of(names)})
        return _report(request, assignment, made)
    return redirect("paper", assignment.pk)


def _report(request: HttpRequest, assignment: Assignment, made: list[Attempt]) -> HttpResponse:
    """Say which result counts, for each pupil who has another."""
    messages.success(request, _("Pupils whose marks were entered: %d.") % len(made))
    results = assignment.attempts.filter(HAS_RESULT)
    counted = set(dict(results.values_list("examinee", "pk")).values())
    on_screen = set(results.filter(on_paper=False).values_list("examinee", flat=True))
    names = dict(assignment.pupils().values_list("pk", "name"))
    sentences = {
        True: _("These marks count in place of a test on screen for %(names)s."),
        False: _("A test on screen still counts in place of these marks for %(names)s."),
    }
    hint = _("To change that, open the other attempt from the pupil’s page.")
    for counts, sentence in sentences.items():
        pupils = {each.examinee_id for each in made if (each.pk in counted) == counts} & on_screen
        if both := [name for pk, name in names.items() if pk in pupils]:
            messages.warning(request, f"{sentence % {'names': some_of(both)}} {hint}")
    return redirect("results", assignment.pk)
