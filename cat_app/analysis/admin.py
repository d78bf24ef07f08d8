"""Add simulation, calibration and learning to the authoring admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from cat_app.analysis.calibration.views import (
    calibrate_action,
    calibrate_page,
    draft_page,
    history_page,
)
from cat_app.analysis.learning.views import change_learning, learning_page
from cat_app.analysis.simulation.job import request_simulation
from cat_app.jobs.admin import JobAdmin
from itembank.admin.assessments import AssessmentAdmin
from itembank.admin.banks import ItemBankAdmin
from itembank.admin.base import admin_page
from itembank.analysis.simulation import DEPARTURES, MOST_SIMULEES
from itembank.models import Assessment, ItemBank

USUAL_SIMULEES = 2000

_SIDE_BY_SIDE = 6


class SimulationForm(forms.Form):
    assessments = forms.ModelMultipleChoiceField(
        Assessment.objects,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick several to compare them.",
    )
    examinees = forms.IntegerField(min_value=10, max_value=MOST_SIMULEES, initial=USUAL_SIMULEES)
    seed = forms.IntegerField(
        min_value=0, max_value=2**32, initial=0, help_text="The same seed gives the same people."
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, (least, most, meaning) in DEPARTURES.items():
            self.fields[name] = forms.FloatField(
                required=False,
                min_value=least,
                max_value=most,
                help_text=f"{meaning.capitalize()}. From {least} to {most}; 0, if empty.",
            )

    def clean_assessments(self) -> list[Assessment]:
        if len(chosen := list(self.cleaned_data["assessments"])) > _SIDE_BY_SIDE:
            raise forms.ValidationError(f"Compare at most {_SIDE_BY_SIDE} at once.")
        return chosen


def simulate_page(request: HttpRequest, assessment: Assessment) -> HttpResponse:
    chosen: list[Any] = [
        assessment.pk,
        *(pk for pk in request.GET.getlist("also") if pk.isdecimal() and len(pk) < 18),
    ]
    form = SimulationForm(request.POST or None, initial={"assessments": chosen})
    banks = Assessment.objects.filter(pk__in=chosen).values("bank")
    form.fields["assessments"].queryset = Assessment.objects.filter(bank__in=banks)  # type: ignore[attr-defined]
    if not form.is_valid():
        return admin_page(
            request, "admin/simple_form.html", "Simulate", form=form, button="Simulate"
        )
    job = request_simulation(**form.cleaned_data, user=request.user)
    return redirect("admin:jobs_job_change", job.pk)


@admin.action(description="Simulate, side by side", permissions=["change"])
def simulate_action(
    model_admin: Any, request: HttpRequest, assessments: QuerySet[Assessment]
) -> HttpResponse:
    first, *others = assessments.values_list("pk", flat=True)
    address = reverse("admin:itembank_assessment_simulate", args=[first])
    return redirect(f"{address}?{'&'.join(f'also={pk}' for pk in others[:_SIDE_BY_SIDE])}")


admin.site.get_model_admin(Assessment).actions = [simulate_action]
AssessmentAdmin.pages = AssessmentAdmin.pages | {"simulate": (simulate_page, True)}
bank_admin = admin.site.get_model_admin(ItemBank)
bank_admin.actions = [*(bank_admin.actions or []), calibrate_action]
ItemBankAdmin.pages = ItemBankAdmin.pages | {
    "calibrate": (calibrate_page, True),
    "history": (history_page, True),
    "learning": (learning_page, False),
    "change_learning": (change_learning, True),
}
JobAdmin.pages = JobAdmin.pages | {"draft": (draft_page, True)}
