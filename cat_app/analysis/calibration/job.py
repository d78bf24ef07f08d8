"""Calibration as a background job, and taking its parameters into the author's rows.

Every command loads this module, so the estimators, which are slow to load, are imported late.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
from django.db import transaction

from cat_app.analysis.documents import render_sections
from cat_app.jobs.models import Job, Status
from cat_app.jobs.queue import Outcome, ReportProgress, enqueue
from itembank.analysis.calibration.options import Options
from itembank.authoring.storing import load_bank, store_bank
from itembank.bank.checks import check_bank
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.editing import with_changes
from itembank.bank.schema import Bank
from itembank.bank.variables import DistributionSpec, Learnt
from itembank.formats.responses.reader import Responses, read_responses
from itembank.models import ItemBank
from itembank.problems import BadInput, in_file
from itembank.releases.faults import record_faults

KIND = "calibrate"
_BANK, _ANSWERS, _DISTRIBUTIONS = "bank.json", "answers.npz", "distributions.json"
# What that file holds for each variable. Jobs of earlier versions have only the first.
_CHANGED: dict[str, Any] = {"distribution": DistributionSpec, "learnt": Learnt}


@dataclass(frozen=True)
class DraftChanges:
    """What a calibration wrote to its bank's draft."""

    written: list[str]  # Ids of tasks and skills.
    changed_since: list[str]  # These were edited after the calibration began, and are left alone.


def request_calibration(
    bank: ItemBank,
    owner: Any = None,
    options: Mapping[str, Any] = {},
    responses: bytes | None = None,
    name: str = "responses",
    ignore_unknown: bool = False,
) -> Job:
    """Calibrate from a response file, or else from the bank's real attempts. `options` are the
    fields of `Options`. Raises BadInput. The examinees' names are never stored.
    """
    chosen, compiled = Options.checked(dict(options)), compile_bank(load_bank(bank))
    if not compiled.tasks or not compiled.proficiencies:
        raise BadInput("the bank needs skills and tasks before it can be calibrated")
    files = {_BANK: json.dumps(compiled.bank.plain()).encode()}
    if responses is not None:
        with in_file(name):
            read = read_responses(responses, compiled.tasks, ignore_unknown, chosen.columns)
        files[_ANSWERS] = _packed(read)
    elif chosen.columns:
        raise BadInput("groups and background variables are columns of an uploaded response file")
    parameters = {"bank": bank.pk, "options": chosen.plain(), "uploaded": responses is not None}
    return enqueue(KIND, f"Calibration of {bank}", parameters, owner, files)


def calibration_job(job: Job, progress: ReportProgress) -> Outcome:
    from cat_app.analysis.calibration.attempt_answers import answers_from_attempts
    from cat_app.analysis.calibration.report import calibration_sections
    from itembank.analysis.calibration.figures import calibration_figures
    from itembank.analysis.calibration.flagged_tasks import faults_of
    from itembank.analysis.calibration.run import calibrate
    from itembank.bank.parameters import BankCandidate

    compiled, uploaded = _bank_at_the_start(job), job.parameters["uploaded"]
    progress(0, "Gathering the answers")
    responses = _unpacked(_file(job, _ANSWERS)) if uploaded else answers_from_attempts(compiled)
    candidate = BankCandidate.of(compiled.bank.label, compiled)
    options = Options.checked(job.parameters["options"])
    found = calibrate([(candidate, responses)], options, progress)
    if row := ItemBank.objects.filter(pk=job.parameters["bank"]).first():
        record_faults(row, compiled, faults_of(found), responses.answers)
    # A bank learns its starting values from its own attempts anyway, and would count them twice.
    new = [
        [*key, *(each[name].plain() if name in each else None for name in _CHANGED)]
        for key, each in found.models[0].changes.items()
        if uploaded or "distribution" in each
    ]
    report = render_sections(calibration_sections(found))
    figures = calibration_figures(found) | {"nothing_to_draft": not new}
    return Outcome(figures, report, {_DISTRIBUTIONS: json.dumps(new).encode()})


def make_draft(job: Job) -> DraftChanges:
    """Write the new parameters to the author's rows. Pupils meet them once it is published."""
    is_done = job.kind == KIND and job.status == Status.DONE
    if not is_done or not job.result["converged"] or "drafted" in job.result:
        raise BadInput("only a calibration that converged can become a draft, and only once")
    if job.result.get("nothing_to_draft"):
        raise BadInput("a bank on starting values learns from its own attempts by itself")
    before = _bank_at_the_start(job)
    new = {(task, id): each for task, id, *each in json.loads(_file(job, _DISTRIBUTIONS))}
    with transaction.atomic():
        row = ItemBank.objects.select_for_update().filter(pk=job.parameters["bank"]).first()
        if not row:
            raise BadInput("the bank has been deleted")
        now = compile_bank(load_bank(row))
        same = {
            key: {
                name: kind.checked(value)
                for (name, kind), value in zip(_CHANGED.items(), each, strict=False)
                if value
            }
            for key, each in new.items()
            if _subject(before, *key) == _subject(now, *key)
        }
        if not same:
            raise BadInput(
                "all that it estimated has been edited or calibrated since it began; "
                "calibrate again"
            )
        bank = with_changes(now.bank, same)
        check_bank(bank)
        store_bank(bank)
        draft = DraftChanges(_owners(same), _owners(key for key in new if key not in same))
        job.result["drafted"] = vars(draft)
        job.save(update_fields=["result"])
    return draft


def _owners(keys: Iterable[tuple[str, str]]) -> list[str]:
    """The tasks and skills that these distributions belong to."""
    return list(dict.fromkeys(task or skill for task, skill in keys))


def _subject(bank: CompiledBank, task_id: str, id: str) -> Any:
    """What a distribution was estimated for, to tell whether it has been edited since. A change
    of a task's status or features does not spoil the estimate.
    """
    if task := bank.tasks.get(task_id):
        return task.spec.stimulus, task.locals, task.parts, task.fragment.footprint
    if not task_id and (node := bank.proficiencies.get(id)):
        return node.variable, node.parents, node.table.tolist(), bank.skills[id].distribution
    return None


def _file(job: Job, name: str) -> bytes:
    if not (file := job.files.filter(name=name).first()):
        raise BadInput("the job was interrupted, and its files are gone; start it again")
    return bytes(file.data)


def _bank_at_the_start(job: Job) -> CompiledBank:
    return compile_bank(Bank.checked(json.loads(_file(job, _BANK))))


def _packed(read: Responses) -> bytes:
    index = {"rows": read.rows, "tasks": list(read.answers), "background": read.background}
    packed = BytesIO()
    text = np.frombuffer(json.dumps(index).encode(), dtype=np.uint8)
    np.savez_compressed(packed, *read.answers.values(), index=text)
    return packed.getvalue()


def _unpacked(data: bytes) -> Responses:
    arrays = np.load(BytesIO(data))
    index = json.loads(arrays["index"].tobytes())
    answers = {id: arrays[f"arr_{at}"] for at, id in enumerate(index["tasks"])}
    names = [f"Row {row}" for row in index["rows"]]
    return Responses(names, answers, index["background"], index["rows"])
