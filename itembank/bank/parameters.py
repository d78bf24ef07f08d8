"""Banks into calibration and out again: a first bank for a named model, and new parameters
written back in each distribution's own family.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.editing import with_changes
from itembank.bank.schema import FORMAT, Bank
from itembank.bank.variables import (
    DistributionSpec,
    distribution_name,
)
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
from scoring.network.model import LEVEL

_ABILITY_TEST = {"selection": "fisher_ability", "stop": {"rule": "precision", "max_tasks": 40}}


@dataclass(frozen=True)
class BankCandidate(Candidate):
    """A model to be estimated, with the bank that will take its new parameters."""

    compiled: CompiledBank

    @classmethod
    def of(cls, name: str, bank: CompiledBank) -> Self:
        """An author's bank, whose values are the prior."""
        # A bank file cannot name the level, so no table that depends on it could be written back.
        free = [id for id, node in bank.proficiencies.items() if LEVEL not in node.family]
        distributions = {(PROFICIENCY, id): bank.distributions[id] for id in free}
        for task in bank.tasks.values():
            distributions |= {(task.id, id): each for id, each in task.distributions.items()}
        skills = list(bank.proficiencies.values())
        tasks = {id: task.fragment for id, task in bank.tasks.items()}
        return cls(name, skills, tasks, distributions, held={}, has_prior=True, compiled=bank)

    def pilots_only(self) -> Self:
        pilots = {id for id, task in self.compiled.tasks.items() if task.spec.status == "pilot"}
        theirs = {key: each for key, each in self.distributions.items() if key[0] in pilots}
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
        "proficiencies": [_written(each) for each in model.skills.values()],
        "tasks": [{"id": id, "observables": [_written(each)]} for id, each in model.tasks.items()],
        "assessments": [test | (_ABILITY_TEST if model.name in SCALE_MODELS else {})],
    }
    compiled = compile_bank(Bank.checked(content))
    return BankCandidate(**vars(model.candidate()), compiled=compiled)


def estimated_distributions(fit: Fit) -> dict[Key, DistributionSpec]:
    return {key: spec_of(each) for key, each in fit.parameters.distributions(fit.point).items()}


def calibrated_bank(candidate: BankCandidate, fit: Fit) -> Bank:
    bank = with_distributions(candidate.compiled.bank, estimated_distributions(fit))
    if candidate.has_prior:
        return bank
    # A task that nobody answered has only made-up values, which must not score anyone.
    answered, pilot = fit.likelihood.answers, {"status": "pilot"}
    tasks = [t if t.id in answered else t.model_copy(update=pilot) for t in bank.tasks]
    return bank.with_(tasks=tasks)


def with_distributions(bank: Bank, distributions: Mapping[Key, DistributionSpec]) -> Bank:
    return with_changes(bank, {key: {"distribution": each} for key, each in distributions.items()})


def spec_of(distribution: Any) -> DistributionSpec:
    keys = {key: value for key, value in asdict(distribution).items() if value != []}
    return DistributionSpec.checked({"type": distribution_name(distribution)} | keys)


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
