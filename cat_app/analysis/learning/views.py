"""An author's pages: the record, each step, and the choices that learning leaves to them."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cat_app.analysis.learning import scheduling
from cat_app.analysis.learning.summary import Summary
from itembank.admin.base import admin_page
from itembank.authoring.images import with_image_data
from itembank.authoring.storing import load_bank
from itembank.downloads import download
from itembank.formats.bank_file import write_bank
from itembank.models import ItemBank, LearningStep
from itembank.releases.learning import values_of, with_step

_VALUES_A_PAGE = 200
_SWITCHES = {
    "off": ({"is_on": False}, _("Learning is off. The values in force stay as they are.")),
    "on": ({"is_on": True}, _("Learning is on.")),
    "hand_over": (
        {"replaces_distributions": True},
        _("Learning may now replace typed and fitted values, once its own predict pupils better."),
    ),
}


def learning_page(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    if "step" in request.GET:
        return _step_page(request, bank, _step(bank, request.GET["step"]))
    context = {"bank": bank, "summary": Summary(bank)}
    return admin_page(request, "analysis/learning.html", gettext("What it has learnt"), **context)


def _step_page(request: HttpRequest, bank: ItemBank, step: LearningStep) -> HttpResponse:
    if "download" in request.GET:
        name = f"{bank.key}-step-{step.number}.yaml"
        return download(name, write_bank(with_image_data(with_step(load_bank(bank), step)), name))
    rows = sorted(values_of(step).items(), key=lambda each: (bool(each[0][0]), -each[1].answers))
    page = Paginator(rows, _VALUES_A_PAGE).get_page(request.GET.get("page"))
    context = {"bank": bank, "step": step, "page": page}
    title = gettext("Step %(number)s") % {"number": step.number}
    return admin_page(request, "analysis/learning_step.html", title, **context)


@require_POST
def change_learning(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    action, user = request.POST.get("action", ""), request.user
    if "use" in request.POST:
        step = None if request.POST["use"] == "0" else _step(bank, request.POST["use"])
        scheduling.choose(bank, user, step=step)
        messages.success(request, _about_to_use(step))
    elif action == "take_back":
        scheduling.choose(bank, user, replaces_distributions=False, **_without_handing_over(bank))
        messages.success(request, gettext("Typed and fitted values are used, and left alone."))
    elif action in _SWITCHES:
        choices, said = _SWITCHES[action]
        scheduling.choose(bank, user, **choices)
        messages.success(request, str(said))
    elif action != "learn":
        raise Http404
    if action in ("learn", "on", "hand_over"):
        scheduling.learn_now(bank, user)
    return redirect("admin:itembank_itembank_learning", bank.pk)


def _about_to_use(step: LearningStep | None) -> str:
    if not step:
        return gettext("In a moment, new assignments will get the values that the bank began with.")
    words = gettext("In a moment, new assignments will get the values of step %(number)s.")
    return words % {"number": step.number}


def _without_handing_over(bank: ItemBank) -> dict[str, Any]:
    """If the step in force replaced the author's values, go back to the last that did not."""
    if not bank.learning_steps.filter(learning__bank=bank, replaces_distributions=True).exists():
        return {}
    earlier = bank.learning_steps.filter(replaces_distributions=False).defer("values")
    return {"step": next((each for each in earlier if each.is_better), None)}


def _step(bank: ItemBank, number: str) -> LearningStep:
    is_number = number.isdecimal() and len(number) < 9
    if not (step := is_number and bank.learning_steps.filter(number=number).first()):
        raise Http404
    return step
