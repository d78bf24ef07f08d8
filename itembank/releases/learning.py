"""A step's values applied to a bank, and whether a release's verdicts are provisional.

A release's frozen bank is always the author's own. Learnt values reach only its distributions.
"""

from collections.abc import Callable

from itembank.bank.compiler import Spec, with_evidence_model
from itembank.bank.editing import specs_of, with_learnt
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.schema import Bank, EvidenceModelSpec, TaskSpec
from itembank.bank.variables import Learnt, ObservableSpec, VariableSpec
from itembank.models import ItemBank, LearningStep, Release
from itembank.releases.opening import frozen_bank

# A bank's verdicts stop being provisional only once its values rest on so many pupils.
ENOUGH_PUPILS = 100
# A test may have this share of new tasks without its verdicts becoming provisional again.
_MOST_UNPROVEN = 0.25

Values = dict[tuple[str, str], Learnt]


def step_in_force(bank: ItemBank) -> LearningStep | None:
    return LearningStep.objects.filter(learning__bank=bank).first()


def values_of(step: LearningStep) -> Values:
    return {(task, id): Learnt.checked(each) for task, id, each in step.values}


def with_step(bank: Bank, step: LearningStep | None) -> Bank:
    """Values that were calibrated from more answers than the step had are kept."""
    if not step:
        return bank
    values = values_of(step)
    for key, own in own_values(bank).items():
        if key in values and own.answers > values[key].answers:
            del values[key]
    return with_values(bank, values, step.replaces_distributions)


def own_values(bank: Bank) -> Values:
    """The `learnt` values that are written in the bank, and still hold."""
    return {key: learnt for key, spec in specs_of(bank).items() if (learnt := learnt_for(spec))}


def with_values(bank: Bank, values: Values, replaces_distributions: bool) -> Bank:
    if replaces_distributions:
        bank = without_distributions(bank, lambda task, spec: _holds(values, task, spec))
    return with_learnt(bank, values)


def with_values_in_force(row: ItemBank, bank: Bank) -> Bank:
    return with_step(bank, step_in_force(row))


def published_bank(release: Release) -> Bank:
    """The release's part of the bank, with any values that were learnt for it."""
    return with_step(frozen_bank(release.pk), release.step)


def without_distributions(bank: Bank, chosen: Callable[[str, VariableSpec], bool]) -> Bank:
    """Put back on starting values each chosen skill, and each chosen part that taps a skill.

    `chosen` is given a task's id, or "" for a skill, and the variable.
    """
    skills, models = {each.id for each in bank.proficiencies}, _evidence_models(bank)

    def cleared(task: str, spec: Spec) -> Spec:
        can_start = not task or skills.intersection(spec.all_parents)
        is_cleared = spec.distribution and can_start and chosen(task, spec)
        return spec.model_copy(update={"distribution": None}) if is_cleared else spec

    def cleared_task(task: TaskSpec) -> TaskSpec:
        locals, parts = with_evidence_model(task, models.get(task.evidence_model))
        if (new := [cleared(task.id, part) for part in parts]) == parts:
            return task
        # The task leaves its evidence model, or it would inherit that one's distribution.
        changes = {"evidence_model": None, "locals": locals, "observables": new}
        return task.model_copy(update=changes)

    return bank.with_(
        proficiencies=[cleared("", each) for each in bank.proficiencies],
        tasks=[cleared_task(each) for each in bank.tasks],
    )


def is_provisional(bank: Bank, step: LearningStep | None) -> bool:
    """Do many of the bank's active tasks have values that were neither typed, fitted nor proven?"""
    proven, models = values_of(step) if step and step.confirmed else {}, _evidence_models(bank)

    def is_unproven(task: str, part: ObservableSpec) -> bool:
        fitted = learnt_for(part)
        is_fitted = part.distribution or (fitted and fitted.answers >= ENOUGH_PUPILS)
        return not is_fitted and not _holds(proven, task, part)

    unproven = [
        any(
            is_unproven(task.id, part)
            for part in with_evidence_model(task, models.get(task.evidence_model))[1]
        )
        for task in bank.tasks
        if task.status == "active"
    ]
    return sum(unproven) > _MOST_UNPROVEN * len(unproven)


def _holds(values: Values, task: str, spec: VariableSpec) -> bool:
    """Was something learnt for the variable as it is now?"""
    return (task, spec.id) in values and values[task, spec.id].subject == subject_of(spec)


def _evidence_models(bank: Bank) -> dict[str | None, EvidenceModelSpec]:
    return {each.id: each for each in bank.evidence_models}
