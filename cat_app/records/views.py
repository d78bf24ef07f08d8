"""A pupil's settings, and exporting or erasing what is stored about a pupil or a class."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic_core import to_json

from cat_app.classes.forms import ExamineeForm
from cat_app.classes.models import Examinee
from cat_app.classes.roles import (
    classes_of,
    classes_read_by,
    current_examinees_of,
    examinees_of,
    examinees_read_by,
    require_real,
)
from cat_app.records.personal_data import erase, erase_class, pupil_record
from cat_app.records.record_views import read_pupil
from itembank.downloads import download
from itembank.forms.repeats import once
from itembank.forms.stale import atomic_when_posted


@atomic_when_posted
def pupil_settings(request: HttpRequest, pk: int) -> HttpResponse:
    """Last year's teacher can still export and erase, but has no say in the code or the name."""
    allowed = current_examinees_of if request.method == "POST" else examinees_of
    pupil = get_object_or_404(allowed(request.user), pk=pk)
    form = ExamineeForm(request.POST or None, instance=pupil)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("pupil_settings", pk)
    return render(request, "records/settings.html", read_pupil(request, pk) | {"form": form})


@require_POST
@once
def replace_code(request: HttpRequest, pk: int) -> HttpResponse:
    pupil = get_object_or_404(current_examinees_of(request.user), pk=pk)
    pupil.replace_code()
    text = _("The new code is {code}. The old one no longer works.")
    messages.success(request, text.format(code=pupil.written_code))
    return redirect("pupil_settings", pk)


def export_pupil(request: HttpRequest, pk: int) -> HttpResponse:
    pupil = get_object_or_404(examinees_read_by(request), pk=pk)
    record = pupil_record(pupil, classes_read_by(request))
    return download(f"{pupil.name}.json", to_json(record, indent=2))


@once
def erase_pupil(request: HttpRequest, pk: int) -> HttpResponse:
    pupil, own = get_object_or_404(examinees_of(request.user), pk=pk), classes_of(request.user)
    theirs = own.filter(examinees=pupil)
    chosen = [each.pk for each in theirs if str(each.pk) in request.POST.getlist("classes")]
    if not chosen:
        return render(request, "records/erase_pupil.html", {"pupil": pupil, "classes": theirs})
    erase(Examinee.objects.filter(pk=pk), own.filter(pk__in=chosen))
    remains = Examinee.objects.filter(pk=pk).exists()
    messages.success(
        request, "Erased there. Their other classes keep them." if remains else "Erased."
    )
    return redirect("class", chosen[0])


@once
def delete_class(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(classes_of(request.user), pk=pk)
    require_real(request.user, own)
    if request.POST.get("name", "").strip() != own.name:
        return render(request, "records/erase_class.html", {"class": own})
    erase_class(own)
    messages.success(request, f"{own} has been deleted.")
    return redirect("classes")
