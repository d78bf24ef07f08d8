"""The stored form of a release, which is read back without any default or starting value.

It is two JSON texts. The *bank* is the author's bank file with every key written out, and null
where the author said nothing. The *resolved* values are what publishing worked out from it: each
variable with its parents and distribution, the targets, the stopping rule, the tasks' seconds,
the strands that are only summaries, and the marking that was inferred for each question.
The network is built from these alone, so it need not have the author's variables or arrows.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, get_args
from weakref import WeakValueDictionary

from itembank.bank.assembly import ResolvedAssessment
from itembank.bank.assessments import AssessmentSpec
from itembank.bank.compiler import (
    CompiledBank,
    CompiledTask,
    Part,
    fragment_of,
    untapped_strands,
    with_evidence_model,
)
from itembank.bank.schema import Bank, EvidenceModelSpec, TaskSpec, TemplateSpec
from itembank.bank.variables import (
    DistributionSpec,
    ProficiencySpec,
    VariableSpec,
    distribution_name,
)
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import Question
from itembank.questions.mathematical import MathsQuestion
from itembank.questions.number import NumberQuestion
from itembank.questions.typed import TypedQuestion
from itembank.validation import Strict
from scoring.evidence.hypotheses import Clause, Hypothesis
from scoring.evidence.verdicts import Target
from scoring.network.distributions import DISTRIBUTIONS, Distribution, make_node
from scoring.network.fragments import Fragment
from scoring.network.variables import Node, Scale, Variable
from scoring.selection.assembly import Stop, Strategy

Json = dict[str, Any]

# When a stored class gains a field, say here which value keeps older releases as they were, such
# as {Choice: {"columns": 1}}. Until then they refuse to open, and the tests fail.
# A new way of marking is such a field too: older releases must keep the way that they had.
VALUES_BEFORE_FIELD_EXISTED: dict[type, Json] = {
    ResolvedAssessment: {
        "strategy": {"places": False, "strands": [], "stages": [], "random_check_rate": 0.0}
    },
    Strategy: {"confirmation": 1.0},
    Target: {"descendants_count": True},
    VariableSpec: {"learnt": None},
    ProficiencySpec: {"stage": None, "rates": None, "standard": None},
    Question: {"hint": None},
    TemplateSpec: {"misconceptions": []},
    TypedQuestion: {"wrong_answers": []},
    MathsQuestion: {"also_right": [], "form": None},
    NumberQuestion: {"unit_required": False, "decimal_places": None, "significant_figures": None},
}


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class _PackedTask:
    """A task as an open release holds it: its words take less memory as text than as objects."""

    fragment: Fragment
    text: str  # JSON: the task, its evidence model, its distributions and its marking.


# By a digest of their content, so that a task is held once however many open releases have it.
_packed_tasks: WeakValueDictionary[bytes, _PackedTask] = WeakValueDictionary()


class _ReleaseTasks(Mapping[str, CompiledTask]):
    def __init__(self, packed: Mapping[str, _PackedTask]) -> None:
        self._packed = packed

    def __getitem__(self, id: str) -> CompiledTask:
        return _unpacked(self._packed[id])

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def freeze_bank(bank: Bank) -> str:
    return json.dumps(bank, default=_fields_of)


def freeze_resolved(compiled: CompiledBank, assessment: ResolvedAssessment) -> str:
    values = {
        "proficiencies": _frozen_skills(compiled),
        "tasks": {id: _frozen_task(task) for id, task in compiled.tasks.items()},
        "marking": {id: _marking_of(task.parts) for id, task in compiled.tasks.items()},
        "summaries": sorted(compiled.summaries),
    }
    return json.dumps(values | _fields_of(assessment), default=_fields_of)


def freeze_assessment(assessment: AssessmentSpec, resolved: ResolvedAssessment) -> str:
    return json.dumps([assessment, resolved], default=_fields_of)


def with_assessment(bank_text: str, resolved_text: str, assessment_text: str) -> tuple[str, str]:
    """For deriving a release: both texts with another assessment, and only its pool of tasks."""
    written, values = json.loads(bank_text), json.loads(resolved_text)
    assessment, resolved = json.loads(assessment_text)
    pool, tasks = resolved["seconds"], {task["id"]: task for task in written["tasks"]}
    written |= {"assessments": [assessment], "tasks": [tasks[id] for id in pool]}
    for key in {"tasks", "marking"} & values.keys():
        values[key] = {id: each for id, each in values[key].items() if id in pool}
    return json.dumps(written), json.dumps(values | resolved)


def with_distributions_of(
    resolved_text: str, tasks: Iterable[CompiledTask], skills: CompiledBank | None = None
) -> str:
    """For learning: these tasks' distributions are replaced, and the skills' if they are given."""
    values = json.loads(resolved_text)
    values["tasks"] |= {task.id: _frozen_task(task) for task in tasks}
    if skills:
        values["proficiencies"] = _frozen_skills(skills)
    return json.dumps(values, default=_fields_of)


def _frozen_skills(bank: CompiledBank) -> list[Json]:
    return [_frozen_node(node, bank.distributions[id]) for id, node in bank.proficiencies.items()]


def _frozen_task(task: CompiledTask) -> list[Json]:
    return [_frozen_node(n, task.distributions[n.variable.id]) for n in task.fragment.nodes]


def with_marking_of(resolved_text: str, tasks: Mapping[str, Sequence[Part]]) -> str:
    """For a correction: these parts' marking is inferred again."""
    values = json.loads(resolved_text)
    for id, parts in tasks.items():
        values.setdefault("marking", {}).setdefault(id, {}).update(_marking_of(parts))
    return json.dumps(values)


def _marking_of(parts: Sequence[Part]) -> Json:
    return {p.id: p.inferred for p in parts if p.spec.question}


def thaw_bank(text: str) -> Bank:
    bank: Bank = _thawed_spec(Bank, json.loads(text))
    return bank


def thaw(bank_text: str, resolved_text: str) -> tuple[CompiledBank, ResolvedAssessment]:
    """To save memory, the result's `bank` lists no tasks. They are in its `tasks`."""
    written = json.loads(bank_text)
    values = VALUES_BEFORE_FIELD_EXISTED[ResolvedAssessment] | json.loads(resolved_text)
    nodes = _thawed_nodes(values["proficiencies"], {})
    packed = _pack_tasks(written, values, {id: node.variable for id, node in nodes.items()})
    bank = _thawed_spec(Bank, written | {"tasks": []})
    fragments = {id: task.fragment for id, task in packed.items()}
    if (summaries := values.get("summaries")) is None:  # Older releases did not store them.
        summaries = untapped_strands(bank.proficiencies, fragments.values())
    compiled = CompiledBank(
        bank,
        nodes,
        _thawed_distributions(_distributions_in(values["proficiencies"])),
        _ReleaseTasks(packed),
        fragments,
        frozenset(summaries),
    )
    return compiled, ResolvedAssessment(
        targets=[_thawed_target(each, compiled.variables) for each in values["targets"]],
        other_findings=[
            _thawed_target(each, compiled.variables) for each in values["other_findings"]
        ],
        stop=Stop(**_every_field(Stop, values["stop"])),
        strategy=Strategy(**_every_field(Strategy, values["strategy"])),
        seconds=values["seconds"],
    )


def _pack_tasks(written: Json, values: Json, skills: dict[str, Variable]) -> dict[str, _PackedTask]:
    models = {model["id"]: model for model in written["evidence_models"]}
    rank = {id: at for at, id in enumerate(skills)}
    skills_digest = sha256(repr(skills).encode()).hexdigest()
    packed = {}
    for entry in written["tasks"]:
        model, stored = models.get(entry["evidence_model"]), values["tasks"][entry["id"]]
        marking = values.get("marking", {}).get(entry["id"], {})  # Releases of 0.3 have none.
        text = json.dumps([entry, model, _distributions_in(stored), marking], separators=(",", ":"))
        digest = sha256(f"{skills_digest}{text}{stored}".encode()).digest()
        if not (task := _packed_tasks.get(digest)):
            observables = (model["observables"] if model else []) + entry["observables"]
            ids = dict.fromkeys(each["id"] for each in observables)
            fragment = fragment_of(entry["id"], _thawed_nodes(stored, skills), ids, rank)
            task = _packed_tasks[digest] = _PackedTask(fragment, text)
        packed[task.fragment.id] = task
    return packed


# For all releases together. Each takes about 10 kB, and a miss about a tenth of a millisecond.
@lru_cache(maxsize=2_000)
def _unpacked(task: _PackedTask) -> CompiledTask:
    entry, model, distributions, marking = json.loads(task.text)
    spec = _thawed_spec(TaskSpec, entry)
    locals, observables = with_evidence_model(spec, _thawed_spec(EvidenceModelSpec, model))
    parts = tuple(
        Part(
            each,
            variable,
            spec.stimulus or "",
            each.question and each.question.with_inferred(marking.get(each.id)),
        )
        for each, variable in zip(observables, task.fragment.observables, strict=True)
    )
    return CompiledTask(
        spec, tuple(locals), parts, task.fragment, _thawed_distributions(distributions)
    )


def _fields_of(value: Any) -> Any:
    if isinstance(value, DistributionSpec):
        return value.plain()  # Only a record of what was written. Scoring uses the resolved one.
    if isinstance(value, Hypothesis):
        return [
            [[c.variable.id, c.comparison, c.bound] for c in clauses]
            for clauses in value.alternatives
        ]
    return {name: getattr(value, name) for name in sorted(_field_names(value.__class__))}


def _frozen_node(node: Node, distribution: Distribution) -> Json:
    return {
        "variable": node.variable,
        "parents": [parent.id for parent in node.parents],
        "distribution": {"type": distribution_name(distribution)} | _fields_of(distribution),
    }


@cache
def _field_names(kind: Any) -> set[str]:
    return {field.name for field in fields(kind)} if is_dataclass(kind) else set(kind.model_fields)


def _every_field(kind: type, stored: Json) -> Json:
    """The stored values, which must be exactly the class's fields, so that no default is used."""
    if stored.keys() != _field_names(kind):
        for base in kind.__mro__:
            stored = VALUES_BEFORE_FIELD_EXISTED.get(base, {}) | stored
        if differing := sorted(stored.keys() ^ _field_names(kind)):
            raise TypeError(
                f"{kind.__name__} differs from a stored release in {', '.join(differing)}; "
                "see VALUES_BEFORE_FIELD_EXISTED"
            )
    return stored


def _thawed_spec(kind: type[Strict], stored: Any) -> Any:
    """Not validated again: rules that became stricter since must not shut an old release."""
    if stored is None:
        return None
    if isinstance(stored, list):
        return [_thawed_spec(kind, each) for each in stored]
    if kind is DistributionSpec:
        return kind.checked(stored)
    if kind is Question:
        kind = QUESTION_TYPES[stored["type"]]
    values = _every_field(kind, stored)
    inner = {name: _thawed_spec(each, values[name]) for name, each in _inner_specs(kind).items()}
    # All instances share one set of field names, which is larger than most of their values.
    return kind.model_construct(_field_names(kind), **values | inner)


@cache
def _inner_specs(kind: type[Strict]) -> dict[str, type[Strict]]:
    """The fields that hold a spec, or a list of them, each with the class."""

    def within(annotation: Any) -> Iterator[type[Strict]]:
        if isinstance(annotation, type) and issubclass(annotation, Strict):
            yield annotation
        for argument in get_args(annotation):
            yield from within(argument)

    kind.model_rebuild()  # Otherwise left until the first validation, but dumping needs it too.
    return {name: each for name, f in kind.model_fields.items() for each in within(f.annotation)}


def _thawed_nodes(stored: list[Json], skills: Mapping[str, Variable]) -> dict[str, Node]:
    own = {each["variable"]["id"]: _thawed_variable(each["variable"]) for each in stored}
    distributions = _thawed_distributions(_distributions_in(stored))
    return {
        id: make_node(
            own[id], [own.get(p) or skills[p] for p in each["parents"]], distributions[id]
        )
        for id, each in zip(own, stored, strict=True)
    }


def _thawed_variable(stored: Json) -> Variable:
    scale = stored["scale"] and Scale(**_every_field(Scale, stored["scale"]))
    typed: Json = {
        "states": tuple(stored["states"]),
        "values": tuple(stored["values"]),
        "scale": scale,
    }
    return _one_copy(Variable(**_every_field(Variable, stored) | typed))


@lru_cache(maxsize=1_000)
def _one_copy(variable: Variable) -> Variable:
    """The first of all equal variables. Most tasks have the same: an answer, wrong or right."""
    return variable


def _distributions_in(nodes: list[Json]) -> dict[str, Json]:
    return {each["variable"]["id"]: each["distribution"] for each in nodes}


def _thawed_distributions(stored: dict[str, Json]) -> dict[str, Distribution]:
    thawed = {}
    for id, each in stored.items():
        kind = DISTRIBUTIONS[each["type"]]
        thawed[id] = kind(**_every_field(kind, {k: v for k, v in each.items() if k != "type"}))
    return thawed


def _thawed_target(stored: Json, variables: Mapping[str, Variable]) -> Target:
    alternatives = tuple(
        tuple(Clause(variables[id], comparison, bound) for id, comparison, bound in clauses)
        for clauses in stored["hypothesis"]
    )
    named = {clause.variable.id for clauses in alternatives for clause in clauses}
    hypothesis = Hypothesis(alternatives, tuple(v for id, v in variables.items() if id in named))
    return Target(**_every_field(Target, stored | {"hypothesis": hypothesis}))
