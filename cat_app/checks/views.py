"""Estimating and previewing a check, checking a group again, and printing a worksheet."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cat_app.checks.audiences import Audience
from cat_app.checks.forms import TicksForm
from cat_app.checks.giving import give_check, give_worksheet, release_of
from cat_app.classes.models import Assignment, Purpose
from cat_app.classes.roles import current_classes_of
from cat_app.core.pages import page_of
from cat_app.delivery.teacher_views import own_assignment
from itembank.forms.repeats import once
from itembank.problems import BadInput
from itembank.releases.opening import open_release
from itembank.releases.outlines import easiest_first, pools_for, spread
from itembank.releases.printing import printed_form
from itembank.rendering.tasks import review

_QUESTIONS_A_PAGE = 30


def _ticks(request: HttpRequest, pk: int) -> TicksForm:
    own = get_object_or_404(current_classes_of(request.user), pk=pk)
    try:
        whole = open_release(release_of(own.course).pk)
    except BadInput:
        raise Http404 from None
    return TicksForm(request.POST or request.GET, request.user, own, whole)


@require_POST
def estimate(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "checks/estimate.html", {"ticks": _ticks(request, pk)})


def preview(request: HttpRequest, pk: int) -> HttpResponse:
    """A sample of each skill's questions. With `?skills=` and one skill, all of them, in pages."""
    ticks, context = _ticks(request, pk), dict[str, Any]()
    whole = ticks.whole
    pools = pools_for(whole, ticks.ticked) if ticks.outline else {}
    each = max(_QUESTIONS_A_PAGE // max(len(pools), 1), 1)
    shown = {id: spread(whole, pool, each) for id, pool in pools.items()}
    if len(pools) == 1 and request.method == "GET":
        [(id, pool)] = pools.items()
        context["page"] = page_of(request, easiest_first(whole, pool), _QUESTIONS_A_PAGE)
        shown[id] = list(context["page"])
    context["skills"] = [
        (
            whole.skills[id],
            len(pools[id]),
            [review(whole.tasks[task], whole.images, {}, {}) for task in tasks],
        )
        for id, tasks in shown.items()
    ]
    context |= {"ticks": ticks, "class": ticks.school_class}
    return render(request, "checks/preview.html", context)


@require_POST
@once
def again(request: HttpRequest, pk: int) -> HttpResponse:
    """A check or a worksheet for one of the groups in an assignment's results."""
    earlier = own_assignment(request, pk)["assignment"]
    named = set(request.POST.getlist("pupils"))
    chosen = frozenset(each.pk for each in earlier.pupils() if str(each.pk) in named)
    give = give_worksheet if "worksheet" in request.POST else give_check
    try:
        audience = Audience(earlier.school_class, chosen)
        given = give(earlier.release.bank, request.POST.getlist("skills"), [audience])
    except BadInput as refusal:
        messages.error(request, str(refusal))
        return redirect("results", pk)
    return show_given(request, given)


def show_given(request: HttpRequest, given: Sequence[Assignment]) -> HttpResponse:
    """Say what was given, and go to the first class's page of it."""
    first = given[0]
    names = {"name": first, "classes": ", ".join(str(each.school_class) for each in given)}
    if first.purpose == Purpose.WORKSHEET:
        said = _("The worksheet is ready to print. It is listed with the tests of {classes}.")
        messages.success(request, said.format(**names))
        return redirect("worksheet", first.pk)
    said = _("“{name}” is open in {classes}. Pupils will find it when they enter their codes.")
    messages.success(request, said.format(**names))
    return redirect("live", first.pk)


def worksheet(request: HttpRequest, pk: int) -> HttpResponse:
    context = own_assignment(request, pk)
    if not context["assignment"].release.is_fixed_form:
        raise Http404
    return render(
        request, "checks/worksheet.html", context | {"tasks": printed_form(context["release"])}
    )
