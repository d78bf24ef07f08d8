"""A bank as a course: one release with every task that has been published from it."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from itembank.bank.assessments import AssessmentSpec
from itembank.bank.compiler import compile_what_can_be
from itembank.bank.schema import Bank
from itembank.models import ItemBank, Release
from itembank.problems import BadInput, Problems
from itembank.releases.learning import step_in_force
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.publishing import lock_bank, save_release, unsaved_release

logger = logging.getLogger(__name__)

_AUTHORS_CHOICE: dict[str, Any] = {"id": True, "name": True, "stop": {"max_tasks", "min_tasks"}}


def courses() -> QuerySet[ItemBank]:
    """The banks that a class can follow."""
    return ItemBank.objects.filter(pk__in=Release.objects.current().values("bank"))


def course_release(bank: ItemBank) -> Release | None:
    """The author's own, if one is a test of the whole course. Otherwise one is made of them all.

    Making it takes as long as publishing, so call this outside a transaction where you can.
    """
    if not (published := list(bank.releases.current().order_by("-published", "pk"))):
        return None
    # Tasks that a game or simulator shows cannot be mixed with those that the pages show.
    sources = [each for each in published if not each.marked_elsewhere] or published
    keys = tuple(each.pk for each in sources)
    if (own := _whole_among(keys)) is not None:
        return sources[own]
    id = f"course-{sha256(repr(keys).encode()).hexdigest()[:16]}"
    made = bank.releases.filter(assessment=None, assessment_key=id).order_by("-revision")
    if found := made.first():
        return found
    if not (release := _joined(bank, keys, id)):
        return max(sources, key=lambda each: each.task_count)
    with transaction.atomic():
        lock_bank(bank.pk)
        if not made.exists():
            save_release(release)
    return made.first()


@lru_cache(maxsize=200)
def _whole_among(releases: tuple[UUID, ...]) -> int | None:
    """The place of the first that has all the tasks, and leaves its targets and rules unsaid."""
    opened = [open_release(pk) for pk in releases]
    every = {id for each in opened for id in each.model.task_index if id not in each.voided}
    usual = AssessmentSpec(id="usual").model_dump(exclude=_AUTHORS_CHOICE)
    for at, each in enumerate(opened):
        is_usual = each.assessment.model_dump(exclude=_AUTHORS_CHOICE) == usual
        if is_usual and every <= each.model.task_index.keys():
            return at
    return None


_cannot_be_joined: set[str] = set()


def _joined(bank: ItemBank, releases: Sequence[UUID], id: str) -> Release | None:
    """None if their tasks together are too many, or make a network that is too wide."""
    if id in _cannot_be_joined:
        return None
    spec = AssessmentSpec(
        id=id,
        name=str(bank),
        marked_elsewhere=open_release(releases[0]).assessment.marked_elsewhere,
    )
    whole = _with_every_task(releases).with_(assessments=[spec])
    # An older release's task may need a skill that the newest no longer has.
    sound = compile_what_can_be(whole, Problems()).tasks
    whole = whole.with_(tasks=[task for task in whole.tasks if task.id in sound])
    step = step_in_force(bank)
    try:
        return unsaved_release(
            whole, id, step, bank=bank, bank_key=bank.key, number=1, derived=True
        )
    except BadInput:
        _cannot_be_joined.add(id)
    except Exception:  # Starting any test comes here, so a fault in one question must stop here.
        logger.exception("The tests of bank %s could not be joined into a course.", bank.key)
        _cannot_be_joined.add(id)
    return None


def _with_every_task(releases: Sequence[UUID]) -> Bank:
    """The first of `releases` is the newest, and its copy of anything is the one kept."""
    banks = [frozen_bank(pk) for pk in reversed(releases)]
    voided = {id for pk in releases for id in open_release(pk).voided}
    tasks = {task.id: task for bank in banks for task in bank.tasks}
    return banks[-1].with_(
        tasks=[each for id, each in tasks.items() if each.status == "active" and id not in voided],
        task_models=list({m.id: m for bank in banks for m in bank.task_models}.values()),
        evidence_models=list({m.id: m for bank in banks for m in bank.evidence_models}.values()),
        images=list({image.name: image for bank in banks for image in bank.images}.values()),
    )
