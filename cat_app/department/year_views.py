"""The page on which a teacher moves her own classes up, or an administrator the whole school's."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cat_app.classes.models import SchoolClass
from cat_app.classes.roles import classes_of, require_real
from cat_app.department.forms import ARCHIVE, MOVE, MoveForm
from cat_app.department.new_year import move_up, propose, restorable, restore
from itembank.forms.repeats import once


@once
def own_new_year(request: HttpRequest) -> HttpResponse:
    require_real(request.user)
    return _page(request, classes_of(request.user), whole_school=False)


@permission_required("classes.change_schoolclass", raise_exception=True)
@once
def school_new_year(request: HttpRequest) -> HttpResponse:
    return _page(request, SchoolClass.objects.all(), whole_school=True)


def _page(request: HttpRequest, allowed: QuerySet[SchoolClass], whole_school: bool) -> HttpResponse:
    classes = allowed.filter(simulated=False)
    if "undo" in request.POST:
        ticked = set(request.POST.getlist("classes"))
        keys = [pk for pk in restorable(classes).values_list("pk", flat=True) if str(pk) in ticked]
        _report_restored(request, restore(SchoolClass.objects.filter(pk__in=keys)))
        return redirect(request.path)
    forms = [MoveForm(request.POST or None, each) for each in propose(classes)]
    if request.POST and all(form.is_valid() for form in forms):
        names = {
            form.proposal.school_class.pk: form.cleaned_data["name"]
            for form in forms
            if form.cleaned_data["action"] in (MOVE, ARCHIVE)
        }
        _report_archived(request, move_up(names))
        return redirect(request.path)
    archived = classes.exclude(archived=None).select_related("successor")
    context = {
        "forms": forms,
        "whole_school": whole_school,
        "archived": archived.order_by("-archived", "sort_key", "pk"),
        "restorable": set(restorable(classes)),
    }
    return render(request, "department/new_year.html", context)


def _report_archived(request: HttpRequest, archived: list[SchoolClass]) -> None:
    moved = sum(bool(each.successor_id) for each in archived)
    left = len(archived) - moved
    said = [
        ngettext("{count} class has moved up.", "{count} classes have moved up.", moved),
        ngettext("{count} class was only archived.", "{count} classes were only archived.", left),
    ]
    counts = zip(said, (moved, left), strict=True)
    text = " ".join(words.format(count=count) for words, count in counts if count)
    messages.success(request, text or _("No class was changed."))


def _report_restored(request: HttpRequest, restored: list[SchoolClass]) -> None:
    count = len(restored)
    text = ngettext("{count} class is back in use.", "{count} classes are back in use.", count)
    messages.success(request, text.format(count=count) if count else _("No class was changed."))
    for each in restored:
        if each.successor:
            kept = _("{name} has been used since it was made, so it stays too.")
            messages.warning(request, kept.format(name=each.successor))
