"""Carrying the faults that answers showed to the page on which a test is published."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING

from django.db import transaction

from itembank.bank.compiler import CompiledBank
from itembank.models import ItemBank, TaskFault
from itembank.problems import Problem
from itembank.questions.base import GUIDANCE
from scoring.arrays import NONE
from scoring.network.answers import Answers

if TYPE_CHECKING:  # The finder is slow to load, and every web process loads this module.
    from itembank.analysis.faults import Fault


def record_faults(
    bank: ItemBank, judged: CompiledBank, faults: Sequence["Fault"], answers: Answers
) -> None:
    """`judged` is the bank in which `answers` showed these. An earlier fault is cleared only by at
    least as many answers to the same task, as a small class would show nothing either way.
    """
    from itembank.analysis.faults import FaultKind

    counts = Counter({id: int((each != NONE).any(axis=1).sum()) for id, each in answers.items()})
    found = [
        TaskFault(
            bank=bank,
            digest=_digest(judged, each.task, each.other_task),
            answers=counts[each.task],
            **vars(each),
        )
        for each in faults
    ]
    with transaction.atomic():
        if not ItemBank.objects.select_for_update().filter(pk=bank.pk).first():
            return
        earlier = TaskFault.objects.filter(bank=bank)
        alike = [each for each in earlier if _is_of(judged, each)]
        kept = [each for each in alike if each.answers > counts[each.task]]
        settled = {each.task for each in kept}
        # Those of another copy of a task stay too: the draft may differ from what is published.
        rows = [each for each in earlier if each not in alike] + kept
        rows += [each for each in found if each.task not in settled]
        earlier.delete()
        for row in rows:
            row.pk = None
        TaskFault.objects.bulk_create(
            sorted(rows, key=lambda row: [*FaultKind].index(FaultKind(row.kind)))
        )


def standing_faults(bank: ItemBank, now: CompiledBank, pool: Collection[str]) -> list[Problem]:
    """Those whose tasks are in the pool and have not changed since, the worst first."""
    return [
        Problem(each.reason, ("tasks", each.task))
        for each in TaskFault.objects.filter(bank=bank)
        if each.task in pool and (each.other_task or each.task) in pool and _is_of(now, each)
    ]


def _is_of(bank: CompiledBank, fault: TaskFault) -> bool:
    """Does the bank have the fault's tasks, as they were judged?"""
    ids = [id for id in (fault.task, fault.other_task) if id]
    return all(id in bank.tasks for id in ids) and fault.digest == _digest(bank, *ids)


def _digest(bank: CompiledBank, *ids: str) -> str:
    """Of what the tasks ask, how they are marked and which skills they need; not their values."""
    subject: list[object] = []
    for task in (bank.tasks[id] for id in ids if id):
        subject.append(task.spec.stimulus or "")
        for part in task.parts:
            question = part.spec.question.plain() if part.spec.question else {}
            asked = {key: each for key, each in question.items() if key not in GUIDANCE}
            subject.append([part.id, sorted(part.spec.all_parents), part.variable.states, asked])
    return sha256(json.dumps(subject, sort_keys=True).encode()).hexdigest()
