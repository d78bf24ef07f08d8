"""A class's own page, which leads with its course, and all that a teacher does from its map."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cat_app.checks import giving
from cat_app.checks.class_map import ClassMap
from cat_app.checks.forms import TicksForm
from cat_app.checks.views import show_given
from cat_app.classes.forms import CourseForm
from cat_app.classes.models import Assignment, Purpose, SchoolClass
from cat_app.classes.roles import classes_read_by, current_classes_of, require_real
from cat_app.core.errors import Refused
from cat_app.core.pages import form_page
from cat_app.delivery.models import HAS_RESULT, Attempt
from cat_app.delivery.record.keeping import mark_taught, unmark_taught
from cat_app.delivery.record.reading import standing_of
from cat_app.practice.steering import steer
from itembank.forms.repeats import once
from itembank.problems import BadInput
from itembank.releases.outlines import outline_progress_check

_LONGEST_QUERY = 2_000  # Servers refuse an address that is much longer.


@once
def school_class(request: HttpRequest, pk: int) -> HttpResponse:
    """Skills and pupils that the address names are ticked. A post with no action only estimates."""
    own = get_object_or_404(classes_read_by(request), pk=pk)
    may_give = current_classes_of(request.user).contains(own)
    context: dict[str, Any] = {"class": own, "may_give": may_give}
    if standing := own.course and standing_of(own.examinees.all(), own.course):
        whole, context["map"] = standing.release, ClassMap(own, standing)
        if may_give and not whole.assessment.marked_elsewhere:
            ticks = TicksForm(request.POST or request.GET, request.user, own, whole)
            try:
                if done := _act(request, ticks):
                    return done
            except (BadInput, Refused) as refusal:
                messages.error(request, str(refusal))
            context |= {"ticks": ticks, "whole": whole}
            context["progress"] = outline_progress_check(whole) if whole.most_tasks else None
    elif may_give and not own.simulated:
        context["course_form"] = CourseForm()
    if "action" in request.POST and "ticks" not in context:
        said = _("Nothing was done, as the class or its course has changed since the page opened.")
        messages.error(request, said)
    context |= {"pupils": list(own.examinees.all()), "assignments": _assignments(own)}
    return render(request, "classes/class.html", context)


def _assignments(own: SchoolClass) -> QuerySet[Assignment]:
    """`done` counts those whom Results counts as finished, and `few` those who were chosen."""
    results = Attempt.objects.filter(
        HAS_RESULT, assignment__school_class=own, examinee__classes=own
    )
    done = Count("attempts__examinee", filter=Q(attempts__in=results), distinct=True)
    few = Count("chosen", filter=Q(chosen__classes=F("school_class")), distinct=True)
    listed = own.assignments.exclude(purpose=Purpose.PRACTICE)
    return listed.annotate(done=done, few=few).order_by("-created", "-pk")


def _act(request: HttpRequest, ticks: TicksForm) -> HttpResponse | None:
    own, action = ticks.school_class, request.POST.get("action")
    if action and (ticks.errors or action not in ("baseline", "progress")) and ticks.problem:
        raise BadInput(ticks.problem)
    match action:
        case "baseline":
            return show_given(request, [giving.give_baseline(own)])
        case "progress":
            return show_given(request, [giving.give_progress_check(own)])
        case "check" | "worksheet":
            give = giving.give_check if action == "check" else giving.give_worksheet
            return show_given(request, give(own.course, ticks.ticked, ticks.audiences))
        case "taught" | "untaught" | "steer":
            messages.success(request, _change_classes(action, ticks))
            # The ticks stay, since she may want a check of the same skills next, or to undo this.
            query = urlencode(ticks.values)
            kept = f"?{query}" if len(query) <= _LONGEST_QUERY else ""
            return redirect(reverse("class", args=[own.pk]) + kept)
    return None


def _change_classes(action: str, ticks: TicksForm) -> str:
    """Gives a sentence that says what was done."""
    audiences, count = ticks.audiences, len(ticks.ticked)
    with transaction.atomic():
        for each in audiences:
            if action == "taught":
                mark_taught(each.school_class, ticks.ticked, each.pupils())
            elif action == "untaught":
                unmark_taught(each.school_class, ticks.ticked)
            else:
                steer(each.school_class, ticks.ticked)
    said = {
        "taught": ngettext(
            "{count} skill is marked as taught in {classes}.",
            "{count} skills are marked as taught in {classes}.",
            count,
        ),
        "untaught": ngettext(
            "{count} skill is no longer marked as taught to anyone in {classes}.",
            "{count} skills are no longer marked as taught to anyone in {classes}.",
            count,
        ),
        "steer": ngettext(
            "Practice is on, and offers this skill first to everyone in {classes}.",
            "Practice is on, and offers these {count} skills first to everyone in {classes}.",
            count,
        ),
    }
    classes = ", ".join(str(each.school_class) for each in audiences)
    return said[action].format(count=count, classes=classes)


@once
def choose_course(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(current_classes_of(request.user), pk=pk)
    require_real(request.user, own)
    form = CourseForm(request.POST or None, initial={"course": own.course_id})
    if form.is_valid():
        giving.follow_course(own, form.cleaned_data["course"])
        said = _("The class follows {course}, and its pupils can practise it with their cards.")
        messages.success(request, said.format(course=own.course))
        return redirect("class", pk)
    kept = _("Pupils’ records in {course} are kept, and come back if you choose it again.")
    context = {"class": own, "note": kept.format(course=own.course) if own.course else ""}
    return form_page(request, _("Choose the course"), form, _("Follow this course"), **context)
