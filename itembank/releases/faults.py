"""Carrying the faults that answers showed to the page on which a test is published."""

import json
from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING

from django.db import transaction

from itembank.bank.compiler import CompiledBank
from itembank.models import ItemBank, TaskFault
from itembank.problems import Problem

if TYPE_CHECKING:  # The finder is slow to load, and every web process loads this module.
    from itembank.analysis.faults import Fault

# These are shown only after an answer is given, so editing them mends no fault.
_SHOWN_AFTERWARDS = ("feedback", "solution")


def record_faults(bank: ItemBank, judged: CompiledBank, faults: Sequence["Fault"]) -> None:
    """Replace the bank's earlier faults. `judged` is the bank in which these were found."""
    rows = [
        TaskFault(bank=bank, digest=_digest(judged, each.task, each.other_task), **vars(each))
        for each in faults
    ]
    with transaction.atomic():
        if ItemBank.objects.select_for_update().filter(pk=bank.pk).first():
            TaskFault.objects.filter(bank=bank).delete()
            TaskFault.objects.bulk_create(rows)


def standing_faults(bank: ItemBank, now: CompiledBank, pool: Collection[str]) -> list[Problem]:
    """Those whose tasks are in the pool and have not changed since, the worst first."""
    return [
        Problem(each.reason, ("tasks", each.task))
        for each in TaskFault.objects.filter(bank=bank)
        if each.task in pool
        and (each.other_task or each.task) in pool
        and each.digest == _digest(now, each.task, each.other_task)
    ]


def _digest(bank: CompiledBank, *ids: str) -> str:
    """Of what the tasks ask, how they are marked and which skills they need; not their values."""
    subject: list[object] = []
    for task in (bank.tasks[id] for id in ids if id):
        subject.append(task.spec.stimulus or "")
        for part in task.parts:
            question = part.spec.question.plain() if part.spec.question else {}
            asked = {key: each for key, each in question.items() if key not in _SHOWN_AFTERWARDS}
            subject.append([part.id, sorted(part.spec.all_parents), part.variable.states, asked])
    return sha256(json.dumps(subject, sort_keys=True).encode()).hexdigest()
