"""Find a bank's variables, and write new values into them."""

from collections.abc import Mapping, Sequence
from typing import Any

from itembank.bank.compiler import Spec, with_evidence_model
from itembank.bank.learnt import subject_of
from itembank.bank.schema import Bank
from itembank.bank.variables import Learnt, ObservableSpec, VariableSpec

Changes = Mapping[str, Any]  # New values for some of a variable's keys.


def specs_of(bank: Bank) -> dict[tuple[str, str], VariableSpec]:
    """Each variable by its task and id, with "" for a skill's task, and with what its evidence
    model supplies.
    """
    models = {model.id: model for model in bank.evidence_models}
    specs: dict[tuple[str, str], VariableSpec] = {("", s.id): s for s in bank.proficiencies}
    for task in bank.tasks:
        locals, parts = with_evidence_model(task, models.get(task.evidence_model or ""))
        specs |= {(task.id, each.id): each for each in (*locals, *parts)}
    return specs


def with_learnt(bank: Bank, values: Mapping[tuple[str, str], Learnt]) -> Bank:
    """Variables that have a distribution, or have changed since the values were learnt, are left
    as they are.
    """
    return with_changes(
        bank,
        {
            key: {"learnt": values[key]}
            for key, spec in specs_of(bank).items()
            if key in values and not spec.distribution and values[key].subject == subject_of(spec)
        },
    )


def with_changes(bank: Bank, changes: Mapping[tuple[str, str], Changes]) -> Bank:
    """`changes` has the keys of `specs_of`. A task gets its own values even where it shared an
    evidence model's.
    """
    by_task: dict[str, dict[str, Changes]] = {}
    for (task_id, id), each in changes.items():
        by_task.setdefault(task_id, {})[id] = each
    shared_locals = {each.id: {v.id for v in each.locals} for each in bank.evidence_models}
    tasks = []
    for task in bank.tasks:
        if new := by_task.get(task.id):
            inherited = shared_locals.get(task.evidence_model or "", set())
            local = {each.id for each in task.locals} | inherited
            of_locals = {id: each for id, each in new.items() if id in local}
            of_parts = {id: each for id, each in new.items() if id not in local}
            lists = {
                "locals": _updated(task.locals, of_locals, VariableSpec),
                "observables": _updated(task.observables, of_parts, ObservableSpec),
            }
            task = task.model_copy(update=lists)
        tasks.append(task)
    skills = _updated(bank.proficiencies, by_task.get("", {}), None)
    return bank.with_(proficiencies=skills, tasks=tasks)


def _updated(
    specs: Sequence[Spec], new: Mapping[str, Changes], kind: type[Spec] | None
) -> list[Spec]:
    own = {spec.id: spec for spec in specs}
    for id, changes in new.items():
        spec = own[id] if id in own or not kind else kind(id=id)
        own[id] = spec.model_copy(update=changes)
    return list(own.values())
