"""Admin pages to publish an assessment, assemble fixed forms, and compare releases."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from itembank.admin.base import admin_page, url_prefix
from itembank.admin.marking import inferred_forms, marking_changes
from itembank.admin.narrowing import narrowing_sentences, omissions
from itembank.authoring.comparing import compare
from itembank.authoring.fixed_forms import add_fixed_forms
from itembank.authoring.images import with_image_data
from itembank.authoring.storing import load_bank
from itembank.bank.compiler import CompiledBank
from itembank.downloads import download
from itembank.formats.bank_file import write_bank
from itembank.models import Assessment, ItemBank, Release
from itembank.problems import BadInput, Path, Problem
from itembank.releases.faults import standing_faults
from itembank.releases.learning import published_bank, with_values_in_force
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.publishing import check_for_release, publish
from itembank.releases.readiness import advice, forecast

_MOST_SHOWN, _FEWEST_GROUPED, _MOST_IN_A_GROUP = 100, 3, 400


def check_and_publish(request: HttpRequest, assessment: Assessment) -> HttpResponse:
    context: dict[str, Any] = {"assessment": assessment, "bank": assessment.bank}
    try:
        if request.method == "POST":
            release = publish(assessment, request.user, request.POST.get("note", ""))
            kept = " Classes that already have this test keep their release." * (release.number > 1)
            messages.success(request, f"Published {release}. Teachers can now assign it.{kept}")
            return redirect("admin:itembank_release_change", release.pk)
        bank = with_values_in_force(assessment.bank, load_bank(assessment.bank))
        compiled, selector = check_for_release(bank, assessment.key)
        notes = advice(compiled, selector)
        context |= {"forecast": forecast(selector), "plan": selector.plan}
        context |= _faults(assessment.bank, compiled) | _narrowing(assessment.bank, compiled)
        context |= _marking(assessment, compiled)
    except BadInput as error:
        notes, context["refused"] = error.problems, True
    context |= _listed(assessment.bank, notes)
    title = f"Publish {assessment.name or assessment.bank}"
    return admin_page(request, "admin/itembank/publish.html", title, **context)


def _faults(bank: ItemBank, compiled: CompiledBank) -> dict[str, Any]:
    faults = standing_faults(bank, compiled, compiled.tasks)
    addresses = _addresses(bank, [each.path for each in faults[:_MOST_SHOWN]])
    return {
        "faults": [(each, addresses.get(each.path)) for each in faults[:_MOST_SHOWN]],
        "fault_count": len(faults),
    }


def _narrowing(bank: ItemBank, compiled: CompiledBank) -> dict[str, Any]:
    omitted = omissions(compiled)
    addresses = _addresses(bank, [each.path for each in omitted[:_MOST_SHOWN]])
    return {
        "narrowing": narrowing_sentences(compiled),
        "omissions": [(each, addresses.get(each.path)) for each in omitted[:_MOST_SHOWN]],
        "omission_count": len(omitted),
    }


def _marking(assessment: Assessment, compiled: CompiledBank) -> dict[str, Any]:
    last = Release.objects.current().filter(assessment=assessment).first()
    changes = marking_changes(open_release(last.pk).tasks, compiled.tasks) if last else ()
    pks = dict(assessment.bank.tasks.values_list("key", "pk"))
    return {
        "forms": inferred_forms(compiled.tasks),
        "last": last,
        "remarked": [(id, pks[id], sentences) for id, sentences in changes],
    }


def _listed(bank: ItemBank, problems: Sequence[Problem]) -> dict[str, Any]:
    """Problems in groups of one kind, so that one line can stand for many alike. Each group has
    its size and its first problems, with the addresses of their rows.
    """
    alike = defaultdict(list)
    for problem in problems:
        alike[problem.path[:1], problem.code or problem.message].append(problem)
    groups: list[list[Problem]] = []
    for group in alike.values():
        groups += [group] if len(group) >= _FEWEST_GROUPED else [[each] for each in group]
    shown = [(len(group), group[:_MOST_IN_A_GROUP]) for group in groups[:_MOST_SHOWN]]
    addresses = _addresses(bank, [each.path for _, group in shown for each in group])
    return {
        "notes": [
            (count, [(each, addresses.get(each.path[:2])) for each in group])
            for count, group in shown
        ],
        "note_count": len(problems),
        "notes_hidden": sum(map(len, groups[_MOST_SHOWN:])),
    }


def _addresses(bank: ItemBank, paths: Sequence[Path]) -> dict[Path, str]:
    """Of the rows that the paths lead into, by section and id."""
    rows: dict[str, Any] = {
        key: getattr(bank, key)
        for key in ("tasks", "evidence_models", "task_models", "assessments")
    }
    rows["proficiencies"] = bank.proficiency_model.proficiencies
    addresses: dict[Path, str] = {}
    for section, manager in rows.items():
        keys = {path[1] for path in paths if path[:1] == (section,) and path[1:]}
        for key, pk in manager.filter(key__in=keys).values_list("key", "pk"):
            name = f"admin:{url_prefix(manager.model)}_change"
            addresses[section, key] = reverse(name, args=[pk])
    return addresses


class AssemblyForm(forms.Form):
    length = forms.IntegerField(min_value=1, max_value=500, initial=20, label="Tasks on each form")
    count = forms.IntegerField(min_value=1, max_value=10, initial=1, label="Parallel forms")
    even = forms.BooleanField(
        required=False,
        initial=True,
        label="Spread the evidence over the targets",
        help_text="Otherwise the total is made greatest, even if one target gets it all.",
    )


def assemble(request: HttpRequest, assessment: Assessment) -> HttpResponse:
    form = AssemblyForm(request.POST or None)
    if form.is_valid():
        try:
            made = add_fixed_forms(assessment, **form.cleaned_data)
        except BadInput as error:
            form.add_error(None, str(error).splitlines())
        else:
            messages.success(
                request, f"Assembled {', '.join(made)}. Publish a form to deliver or print it."
            )
            return redirect(
                f"{reverse('admin:itembank_assessment_changelist')}?bank__id__exact={assessment.bank_id}"
            )
    return admin_page(
        request,
        "admin/simple_form.html",
        f"Assemble fixed forms of {assessment}",
        form=form,
        button="Assemble",
        introduction="Each form has the greatest expected weight of evidence for the targets that "
        "the assessment's constraints, enemies and time allow. Forms share no task.",
    )


def compare_releases(request: HttpRequest, release: Release) -> HttpResponse:
    earlier = Release.objects.filter(published__lt=release.published)
    chosen = next((each for each in earlier if str(each.pk) == request.GET.get("with")), None)
    same = earlier.filter(bank_key=release.bank_key, assessment_key=release.assessment_key)
    other = chosen or same.first()
    sections = compare(frozen_bank(other.pk), frozen_bank(release.pk)) if other else []
    title = f"From {other} to {release}" if other else f"{release} is the first release"
    voided = sorted(open_release(release.pk).voided)
    return admin_page(
        request, "admin/itembank/compare.html", title, sections=sections, other=other, voided=voided
    )


def download_release(request: HttpRequest, release: Release) -> HttpResponse:
    name = f"{release.bank_key}-{release.assessment_key}-{release.version}.yaml"
    return download(name, write_bank(with_image_data(published_bank(release)), name))
