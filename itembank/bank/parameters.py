"""Banks into calibration and out again: a first bank for a named model, and new parameters
written back in each distribution's own family.
"""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.editing import Changes, specs_of, with_changes
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.schema import FORMAT, Bank
from itembank.bank.variables import (
    DistributionSpec,
    Learnt,
    distribution_name,
)
from scoring.arrays import NONE, Mask
from scoring.calibration.estimation.fitting import Fit
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.calibration.named_models import (
    MODELS,
    SCALE_MODELS,
    NamedModel,
    Start,
    named_model,
)
from scoring.calibration.run import Candidate
from scoring.calibration.tasks import QMatrix
from scoring.network.answers import Answers
from scoring.network.model import LEVEL

_ABILITY_TEST = {"selection": "fisher_ability", "stop": {"rule": "precision", "max_tasks": 40}}


@dataclass(frozen=True)
class BankCandidate(Candidate):
    """A model to be estimated, with the bank that will take its new parameters."""

    compiled: CompiledBank

    @classmethod
    def of(cls, name: str, bank: CompiledBank) -> Self:
        """An author's bank, whose values are the prior."""
        # A bank file names neither the level nor a narrowed table's parents, so such tables could
        # not be written back.
        cut = bank.narrowing
        distributions = {
            (PROFICIENCY, id): bank.distributions[id]
            for id, node in bank.proficiencies.items()
            if LEVEL not in node.family and id not in cut.skills
        }
        for task in (each for each in bank.tasks.values() if each.id not in cut.tasks):
            distributions |= {(task.id, id): each for id, each in task.distributions.items()}
        skills = list(bank.proficiencies.values())
        tasks = {id: task.fragment for id, task in bank.tasks.items()}
        return cls(name, skills, tasks, distributions, held={}, has_prior=True, compiled=bank)

    def only(self, keys: Container[Key]) -> Self:
        """With every other distribution held as it is."""
        theirs = {key: each for key, each in self.distributions.items() if key in keys}
        return replace(self, distributions=theirs)


def first_bank(model: str, states: Mapping[str, int], q_matrix: QMatrix | None) -> BankCandidate:
    """A bank for a named model, at neutral values. `states` counts each task's scores."""
    return candidate_of(named_model(model, states, q_matrix))


def candidate_of(model: NamedModel) -> BankCandidate:
    # These tasks have no questions, so another program must show them.
    test: dict[str, Any] = {"id": "diagnostic", "marked_elsewhere": True}
    content = {
        "format": FORMAT,
        "id": model.name,
        "name": MODELS[model.name],
        "proficiencies": _written_skills(model),
        "tasks": [{"id": id, "observables": [_written(each)]} for id, each in model.tasks.items()],
        "assessments": [test | (_ABILITY_TEST if model.name in SCALE_MODELS else {})],
    }
    compiled = compile_bank(Bank.checked(content))
    return BankCandidate(**vars(model.candidate()), compiled=compiled)


def fitted_changes(compiled: CompiledBank, fit: Fit) -> dict[Key, Changes]:
    """Each estimated distribution, with the number of answers that it now rests on."""
    specs, changes = specs_of(compiled.bank), dict[Key, Changes]()
    counts = answer_counts(compiled, fit.likelihood.answers)
    for key, distribution in fit.parameters.distributions(fit.point).items():
        earlier = learnt_for(specs[key]) if fit.parameters.prior.weight else None
        answers = counts[key] + (earlier.answers if earlier else 0)
        learnt = Learnt(answers=answers, subject=subject_of(specs[key]))
        changes[key] = {"distribution": spec_of(distribution), "learnt": learnt}
    return changes


def calibrated_bank(candidate: BankCandidate, fit: Fit, changes: Mapping[Key, Changes]) -> Bank:
    bank = with_changes(candidate.compiled.bank, changes)
    if candidate.has_prior:
        return bank
    # A task that nobody answered has only made-up values, which must not score anyone.
    answered, pilot = fit.likelihood.answers, {"status": "pilot"}
    tasks = [t if t.id in answered else t.model_copy(update=pilot) for t in bank.tasks]
    return bank.with_(tasks=tasks)


def answer_counts(
    compiled: CompiledBank, answers: Answers, examinees: Mask | slice = slice(None)
) -> Counter[Key]:
    """The answers to each part, to each context's task, and to the tasks that tap each skill."""
    counts = Counter[Key]()
    for id, states in answers.items():
        task, given = compiled.fragments[id], states[examinees] != NONE
        takers, parts = int(given.any(axis=1).sum()), (part.id for part in task.observables)
        own = dict(zip(parts, given.sum(axis=0).tolist(), strict=True))
        counts.update({(id, n.variable.id): own.get(n.variable.id, takers) for n in task.nodes})
        counts.update({(PROFICIENCY, skill): takers for skill in task.skills})
    return counts


def spec_of(distribution: Any) -> DistributionSpec:
    keys = {key: value for key, value in asdict(distribution).items() if value != []}
    return DistributionSpec.checked({"type": distribution_name(distribution)} | keys)


def _written_skills(model: NamedModel) -> list[dict[str, Any]]:
    """A fitted level is written as a strand that holds every skill, so that it gets no verdict."""
    skills = [_written(each) for id, each in model.skills.items() if id != LEVEL]
    if not (level := model.skills.get(LEVEL)):
        return skills
    id = "level"
    while id in model.skills:
        id += "_"
    strand = _written(level) | {"id": id, "name": "All skills", "values": level.variable.values}
    return [*(each | {"parents": None, "part_of": id} for each in skills), strand]


def _written(start: Start) -> dict[str, Any]:
    """As a bank file has it."""
    variable = start.variable
    keys: dict[str, Any] = {"id": variable.id, "distribution": start.distribution}
    if variable.scale:
        return keys | {"scale": asdict(variable.scale)}
    return keys | {
        "parents": start.parents,
        "states": variable.states if variable.size > 2 else None,
    }
