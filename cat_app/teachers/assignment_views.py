"""Giving a published test to a class."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from cat_app.classes.forms import AssignmentForm
from cat_app.classes.models import Assignment, Purpose
from cat_app.classes.roles import assignments_of, current_classes_of, releases_for
from cat_app.core.pages import form_page
from itembank.forms.repeats import once
from itembank.forms.stale import atomic_when_posted
from itembank.releases.opening import open_release
from itembank.releases.printing import printed_form


def tests(request: HttpRequest) -> HttpResponse:
    return render(request, "classes/tests.html", {"releases": releases_for(request.user).current()})


def print_form(request: HttpRequest, pk: UUID) -> HttpResponse:
    release = get_object_or_404(releases_for(request.user), pk=pk, is_fixed_form=True)
    context = {
        "release": release,
        "tasks": printed_form(open_release(pk)),
        "key": "key" in request.GET,
    }
    return render(request, "classes/printed_form.html", context)


@once
def assign(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(current_classes_of(request.user), pk=pk)
    new = Assignment(school_class=own)
    form = AssignmentForm(request.POST or None, user=request.user, instance=new)
    if form.is_valid():
        return redirect("live", form.save().pk)
    note = "" if form.releases.exists() else "No test has been published yet."
    return form_page(request, "Assign a test", form, "Assign", note=note, **{"class": own})


@once
@atomic_when_posted
def assignment_settings(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(assignments_of(request.user), pk=pk)
    unused = not own.attempts.exists()
    if "delete" in request.POST and unused:
        own.delete()
        return redirect("class", own.school_class_id)
    form = AssignmentForm(request.POST or None, user=request.user, instance=own)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("worksheet" if own.purpose == Purpose.WORKSHEET else "live", pk)
    context = {"assignment": own, "class": own.school_class, "form": form, "unused": unused}
    context["release"] = open_release(own.release_id)
    return render(request, "classes/assignment_settings.html", context)
