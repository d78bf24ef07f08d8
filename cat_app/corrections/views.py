"""The admin pages that correct a published task, or a template's: choose, preview, confirm."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from cat_app.classes.roles import examinees_of
from cat_app.corrections.correcting import (
    PREVIEWED_ATTEMPTS,
    Correction,
    Effect,
    names_of,
    own_copies,
    releases_with,
)
from cat_app.corrections.families import FamilyForm
from cat_app.corrections.forms import CorrectionForm
from cat_app.delivery.models import Kind, Presentation
from cat_app.reports.wording import VERDICTS
from itembank.admin.base import admin_page
from itembank.models import ItemBank, Release, Task, TaskModel
from itembank.problems import BadInput
from itembank.releases.opening import OpenRelease, open_release
from itembank.rendering.tasks import review

_SHOWN_EFFECTS = 200


def correct_task(request: HttpRequest, task: Task) -> HttpResponse:
    listed_as = _listed_as(releases_with(task.bank, [task.key]), task.key)
    releases = list(dict.fromkeys(listed_as.values()))
    context: dict[str, Any] = {"task": task, "bank": task.bank, "releases": releases}
    if releases:
        shown = Presentation.objects.filter(
            task=task.key, attempt__scored_by__in=listed_as, attempt__kind=Kind.REAL
        )
        counts = Counter[UUID]()
        for pk, count in shown.order_by().values_list("attempt__scored_by").annotate(Count("pk")):
            counts[listed_as[pk].pk] += count
        # Named without its revision, so that the address still holds after a correction.
        names = {f"{each.assessment_key}/{each.number}": each for each in releases}
        # A fault that pupils have met is likelier to be meant than one in a newer, unused release.
        usual = next((each for each in releases if each.pk in counts), releases[0])
        chosen = names.get(request.GET.get("release", ""), usual)
        release = open_release(chosen.pk)
        copies = {str(each): open_release(each.pk).tasks[task.key] for each in releases}
        if own := own_copies(task.bank, [task.key]).get(task.key):
            copies["your own copy"] = own
        keys = {request.GET.get("part", ""): request.GET.get("key", "")}
        form = CorrectionForm(request.POST or None, release.tasks[task.key], copies, keys)
        context |= {
            "form": form,
            "choices": [(name, each, counts.get(each.pk, 0)) for name, each in names.items()],
            "chosen": chosen,
            "review": review(release.tasks[task.key], release.images, {}, {}),
        }
        if done := _confirm_or_preview(
            request, task.bank, form, (chosen.pk, form.wordings), context
        ):
            return done
        if "previewed" in context:
            context["corrected"] = _corrected(release, task.key, form)
    return admin_page(request, "corrections/correct.html", f"Correct {task}", **context)


def _listed_as(releases: list[Release], task: str) -> dict[UUID, Release]:
    """Teachers make many checks, so each is listed under a release that has the same task."""
    copies = {each: open_release(each.pk).tasks[task].spec for each in releases}
    return {
        each.pk: next(other for other in releases if copies[other] == copy)
        if each.derived
        else each
        for each, copy in copies.items()
    }


def correct_family(request: HttpRequest, model: TaskModel) -> HttpResponse:
    form = FamilyForm(request.POST or None, model)
    context: dict[str, Any] = {"model": model, "bank": model.bank, "form": form}
    done = _confirm_or_preview(request, model.bank, form, form.groups, context)
    title = f"Correct the published tasks of {model}"
    return done or admin_page(request, "corrections/family.html", title, **context)


def _confirm_or_preview(
    request: HttpRequest,
    bank: ItemBank,
    form: CorrectionForm | FamilyForm,
    shown: object,
    context: dict[str, Any],
) -> HttpResponse | None:
    """Confirming applies what was previewed. If the form, or what the page had `shown`, has
    changed since, the preview is added to the context instead.
    """
    if not form.is_valid():
        return None
    correction = Correction(bank, form.edits, form.voids)
    previewed = sha256(repr((shown, sorted(form.cleaned_data.items()))).encode()).hexdigest()
    try:
        if request.POST.get("confirm") == previewed:
            job = correction.apply(request.user, form.cleaned_data["note"])
            return redirect("admin:jobs_job_change", job.pk)
        context |= _preview(request, correction) | {"previewed": previewed}
    except BadInput as error:
        form.add_error(None, str(error))
    return None


def _corrected(release: OpenRelease, id: str, form: CorrectionForm) -> dict[str, Any]:
    """The parts that change, so that the author sees how the key that they typed was read."""
    task, edits = release.tasks[id], form.edits.get(id, {})
    parts = [replace(p, published=edits[p.id](p)) for p in task.parts if p.id in edits]
    return review(replace(task, parts=tuple(parts)), release.images, {}, {})


def _preview(request: HttpRequest, correction: Correction) -> dict[str, Any]:
    """Authors see no pupils, so only the user's own are named."""
    effects = list(correction.preview())
    own = set(examinees_of(request.user).values_list("pk", flat=True))

    def row(effect: Effect) -> tuple[str, Effect, list[str]]:
        attempt = effect.attempt
        who = (
            str(attempt.examinee)
            if attempt.examinee_id in own
            else f"Attempt {str(attempt.pk)[:8]}"
        )
        words = [
            f"{label}: {VERDICTS[before].phrase.lower()} → {VERDICTS[after].phrase.lower()}"
            for label, before, after in effect.verdicts
        ]
        return who, effect, words

    affected = correction.affected().count()
    return {
        "changing": names_of([release for release, _ in correction.releases]),
        "passed_over": correction.passed_over,
        "lost": correction.lost,
        "affected": affected,
        "looked_at": min(affected, PREVIEWED_ATTEMPTS),
        "marks": sum(each.mark_changed for each in effects),
        "verdicts": sum(bool(each.verdicts) for each in effects),
        "effects": [row(each) for each in effects[:_SHOWN_EFFECTS]],
    }
