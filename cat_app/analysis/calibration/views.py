"""Asking for a calibration in the admin, and making its parameters a draft."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from cat_app.analysis.calibration.attempt_answers import real_attempts
from cat_app.analysis.calibration.attempt_history import (
    MOST_ROWS,
    attempts_for_history,
    history_file,
)
from cat_app.analysis.calibration.job import make_draft, request_calibration
from cat_app.jobs.models import Job
from itembank import limits
from itembank.admin.base import admin_page
from itembank.downloads import download, safe_name
from itembank.models import ItemBank
from itembank.problems import BadInput
from scoring.errors import some_of


class CalibrationForm(forms.Form):
    responses = forms.FileField(
        required=False,
        help_text="CSV or a spreadsheet: the examinee, then a column for each task. Names are not "
        "stored. Leave it empty to use the bank's own attempts.",
    )
    ignore_unknown = forms.BooleanField(required=False, label="Skip columns that the bank lacks")
    pilots_only = forms.BooleanField(
        required=False,
        label="Only the pilot tasks",
        help_text="Every other task and skill keeps its values.",
    )
    prior_weight = forms.FloatField(
        required=False,
        min_value=0,
        label="Prior weight",
        help_text="Leave it empty: the bank knows how many answers its values rest on. A number "
        "fits every task on its own, trusting its values as that many examinees; 0 ignores them.",
    )
    mcmc = forms.BooleanField(
        required=False,
        label="Sample the posterior (MCMC)",
        help_text="It takes minutes, and adds posterior intervals, WAIC and PSIS-LOO.",
    )
    group = forms.CharField(
        required=False,
        label="Column of groups",
        help_text="To find tasks that favour a group. It needs a file.",
    )
    background = forms.CharField(
        required=False,
        label="Background columns",
        help_text="Separated by commas. Each skill is regressed on them. They need a file.",
    )

    def clean_responses(self) -> Any:
        if (file := self.cleaned_data["responses"]) and file.size > limits.UPLOAD_BYTES:
            raise forms.ValidationError(
                "The file is too large to upload; use the calibrate command."
            )
        return file

    def clean_background(self) -> list[str]:
        return [name for name in self.cleaned_data["background"].split(",") if name.strip()]


def calibrate_page(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    form = CalibrationForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        options = dict(form.cleaned_data)
        file, ignore_unknown = options.pop("responses"), options.pop("ignore_unknown")
        upload = (file.read(), file.name, ignore_unknown) if file else ()
        try:
            job = request_calibration(bank, request.user, options, *upload)
            return redirect("admin:jobs_job_change", job.pk)
        except BadInput as error:
            for line in str(error).splitlines():
                form.add_error(None, line)
    count = real_attempts(bank.key).count()
    introduction = (
        "Learn the tasks' and skills' probabilities from answers, and see how well they fit. The "
        f"bank does not change until you say so. Attempts by real pupils so far: {count:,}."
    )
    context = {"form": form, "bank": bank, "introduction": introduction, "button": "Calibrate"}
    return admin_page(request, "admin/simple_form.html", "Calibrate", **context)


def history_page(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    name = safe_name(f"{bank.key}-history.csv")
    if "download" in request.GET:
        return download(name, history_file(bank))
    pupils = attempts_for_history(bank).order_by().values("examinee").distinct().count()
    context = {"name": name, "bank_name": safe_name(f"{bank.key}.yaml"), "most": MOST_ROWS}
    title = gettext("Pupils’ answers as a history")
    return admin_page(request, "analysis/history.html", title, bank=bank, pupils=pupils, **context)


@admin.action(description="Calibrate from responses", permissions=["change"])
def calibrate_action(
    model_admin: Any, request: HttpRequest, banks: QuerySet[ItemBank]
) -> HttpResponse | None:
    if len(banks) == 1:
        return redirect("admin:itembank_itembank_calibrate", banks[0].pk)
    messages.warning(request, "Choose one bank to calibrate.")
    return None


@require_POST
def draft_page(request: HttpRequest, job: Job) -> HttpResponse:
    if not request.user.has_perm("itembank.change_itembank"):
        raise PermissionDenied
    try:
        draft = make_draft(job)
    except BadInput as error:
        messages.error(request, f"Nothing was changed: {error}")
        return redirect("admin:jobs_job_change", job.pk)
    words = f"The draft has new parameters for {len(draft.written):,} tasks and skills."
    messages.success(request, f"{words} Publish an assessment to put them to use.")
    if draft.changed_since:
        words = "These were edited or calibrated after it began, and were left as they are"
        messages.warning(request, f"{words}: {some_of(draft.changed_since)}.")
    return redirect("admin:itembank_itembank_change", job.parameters["bank"])
