"""Check the references within a bank, and turn its variables into the engine's nodes."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from itembank.bank.learnt import apply_learnt, learnt_fragment
from itembank.bank.level import Level, given_stages, shared_level
from itembank.bank.schema import Bank, EvidenceModelSpec, TaskModelSpec, TaskSpec
from itembank.bank.starting_values import starting_distribution
from itembank.bank.variables import ObservableSpec, ProficiencySpec, VariableSpec
from itembank.bank.width import grouped_prerequisites, narrow_network, standing_for
from itembank.problems import BadInput, Problem, Problems
from itembank.questions.base import RIGHT, WRONG, Question
from itembank.questions.open_response import OpenResponse
from scoring.errors import ModelError, few_hints, unknown
from scoring.evidence.hypotheses import Hypothesis, read_cut
from scoring.network.distributions import Distribution, Table, make_node
from scoring.network.fragments import Fragment
from scoring.network.model import LEVEL, Model
from scoring.network.narrowing import Account
from scoring.network.variables import Node, Scale, Variable, parents_first

Spec = TypeVar("Spec", bound=VariableSpec)


@dataclass(frozen=True)
class Part:
    """An observable with its evidence model's keys filled in."""

    spec: ObservableSpec
    variable: Variable
    stimulus: str = ""
    published: Question | None = None  # With the marking that its release stored.

    @property
    def id(self) -> str:
        return self.spec.id

    @cached_property
    def question(self) -> Question:
        """Unlike the one in `spec`, this marks by what was inferred from the whole task."""
        assert self.spec.question, "only tasks that are marked elsewhere lack questions"
        return self.published or self.spec.question.with_inferred(self.inferred)

    @cached_property
    def inferred(self) -> Any:
        """What its key and wording imply for marking. Publishing both checks and stores it."""
        return self.spec.question and self.spec.question.infer(self.stimulus)

    @property
    def needs_rater(self) -> bool:
        return isinstance(self.spec.question, OpenResponse)

    def state_for(self, outcome: str) -> str:
        """Wrong and right stand for the lowest and highest states, whatever those are called."""
        states = self.variable.states
        ends = {WRONG: states[0], RIGHT: states[-1]}
        return outcome if outcome in states else ends.get(outcome, outcome)


@dataclass(frozen=True)
class CompiledTask:
    spec: TaskSpec
    locals: tuple[VariableSpec, ...]
    parts: tuple[Part, ...]
    fragment: Fragment
    distributions: Mapping[str, Distribution]

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def markup(self) -> list[str]:
        questions = [part.spec.question for part in self.parts if part.spec.question]
        return [self.spec.stimulus or "", *(text for each in questions for text in each.markup)]

    @property
    def skills(self) -> list[str]:
        """As its author named them. After narrowing, its fragment may tap only some."""
        specs = [*self.locals, *(part.spec for part in self.parts)]
        own = {spec.id for spec in specs}
        return list(dict.fromkeys(id for spec in specs for id in spec.all_parents if id not in own))

    def column(self, part: Part) -> str:
        """The heading of the part's column in a response file."""
        return self.id if len(self.parts) == 1 else f"{self.id}.{part.id}"

    def with_tables(self, fragment: Fragment, tables: Mapping[str, Table]) -> Self:
        """`tables` are those that differ in the new fragment."""
        return replace(self, fragment=fragment, distributions={**self.distributions, **tables})


@dataclass(frozen=True)
class CompiledBank:
    bank: Bank
    proficiencies: Mapping[str, Node]  # The skills, and last the level if they share one.
    distributions: Mapping[str, Distribution]
    tasks: Mapping[str, CompiledTask]
    fragments: Mapping[str, Fragment]  # By task, so that a model is built without its words.
    summaries: frozenset[str]  # Strands that no task taps. They get a count, and no verdict.
    narrowing: Account = field(default_factory=Account)  # A release does not keep it.

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """The author's skills, without the level."""
        return {id: node.variable for id, node in self.proficiencies.items() if id != LEVEL}

    @property
    def level(self) -> Variable | None:
        """Its values are in the units of `stages`, if there are any."""
        return self.proficiencies[LEVEL].variable if LEVEL in self.proficiencies else None

    @cached_property
    def stages(self) -> dict[str, float]:
        """Only for the skills that the author gave one, directly or through a strand."""
        return given_stages(self.bank.proficiencies)

    @cached_property
    def strands(self) -> dict[str, list[str]]:
        """Each skill that others are part of, with all below it, but not its `summaries`."""
        strands: dict[str, list[str]] = {}
        for id, skill in self.skills.items():
            while skill.part_of and id not in self.summaries:
                strands.setdefault(skill.part_of, []).append(id)
                skill = self.skills[skill.part_of]
        return strands

    @cached_property
    def skills(self) -> dict[str, ProficiencySpec]:
        return {spec.id: spec for spec in self.bank.proficiencies}

    def model(self, tasks: Iterable[str], hypotheses: Iterable[Hypothesis] = ()) -> Model:
        """A model with only these tasks, since each one can widen the junction tree."""
        return Model(
            list(self.proficiencies.values()),
            [self.fragments[id] for id in tasks],
            {str(hypothesis): hypothesis.skills for hypothesis in hypotheses},
        )


@few_hints()
def compile_bank(bank: Bank) -> CompiledBank:
    problems = Problems()
    compiled = compile_what_can_be(bank, problems)
    problems.raise_any()
    return compiled


def compile_what_can_be(bank: Bank, problems: Problems) -> CompiledBank:
    """Compile the parts of the bank that are valid, and add the others' faults to `problems`."""
    for key in ("proficiencies", "task_models", "evidence_models", "tasks", "assessments"):
        problems += _repeated_ids(key, getattr(bank, key))
    variables = _variables("proficiencies", bank.proficiencies, problems)
    skills, level = bank.proficiencies, None
    with problems.at("proficiencies"):  # This also refuses parents that form a cycle.
        level = shared_level(skills)
    known = [spec.id for spec in skills]
    all_of = {spec.id: grouped_prerequisites(spec, variables, level) for spec in skills}
    short = [standing_for(spec, all_of[spec.id]) for spec in skills]
    nodes, distributions = _nodes("proficiencies", short, variables, known, problems, level=level)
    if level:
        nodes[LEVEL] = make_node(level.variable, [], level.distribution)
        distributions[LEVEL] = level.distribution

    compiler = _TaskCompiler(bank, variables)
    for model in bank.evidence_models:
        with problems.at("evidence_models", model.id):
            compiler.check(model)
    tasks = {}
    # An evidence model's fault is reported once, not again for each of its tasks.
    faulty = {each.path[1] for each in problems if each.path[:1] == ("evidence_models",)}
    for task in bank.tasks:
        with problems.at("tasks", task.id):
            if task.evidence_model not in faulty and (compiled := compiler.compile(task)):
                tasks[task.id] = compiled
    fragments = {id: task.fragment for id, task in tasks.items()}
    # Before narrowing, which may take a strand out of every task that taps it.
    summaries, account = untapped_strands(skills, fragments.values()), Account()
    if not any(each.path[:1] == ("proficiencies",) for each in problems):
        typed = {id for id, task in tasks.items() if any(p.spec.distribution for p in task.parts)}
        account, narrowed = narrow_network(bank, nodes, distributions, all_of, fragments, typed)
        tasks |= {id: tasks[id].with_tables(*each) for id, each in narrowed.items()}
    # Last, so that learning never changes which arcs are kept.
    distributions |= apply_learnt(skills, nodes)
    for id, each in tasks.items():
        if learnt := [part.spec for part in each.parts if part.spec.learnt]:
            tasks[id] = each.with_tables(*learnt_fragment(learnt, each.fragment))
    fragments = {id: task.fragment for id, task in tasks.items()}
    return CompiledBank(bank, nodes, distributions, tasks, fragments, summaries, account)


def untapped_strands(
    skills: Iterable[ProficiencySpec], fragments: Iterable[Fragment]
) -> frozenset[str]:
    wholes = frozenset(skill.part_of for skill in skills if skill.part_of)
    return wholes.difference(*{each.skills for each in fragments})


class _TaskCompiler:
    def __init__(self, bank: Bank, proficiencies: dict[str, Variable]) -> None:
        self.proficiencies = proficiencies
        self.rank = {spec.id: rank for rank, spec in enumerate(bank.proficiencies)}
        self.evidence_models = {model.id: model for model in bank.evidence_models}
        self.task_models = {model.id: model for model in bank.task_models}
        self.in_course = bank.has_stages

    def check(self, model: EvidenceModelSpec) -> None:
        # An evidence model may leave its parents or distribution for each task to give.
        complete = [each for each in model.observables if each.parents]
        self._fragment(TaskSpec(id=model.id), model.locals, complete, model.observables)

    def compile(self, task: TaskSpec) -> CompiledTask | None:
        if task.task_model:
            if task.task_model not in self.task_models:
                raise ModelError(unknown("task model", task.task_model, self.task_models))
            _check_features(task, self.task_models[task.task_model])
        model = self.evidence_models.get(task.evidence_model or "")
        if task.evidence_model and not model:
            raise ModelError(unknown("evidence model", task.evidence_model, self.evidence_models))
        locals, observables = with_evidence_model(task, model)
        if not observables:
            raise ModelError("a task needs an observable, or an evidence model that has one")
        return self._fragment(task, locals, observables, observables)

    def _fragment(
        self,
        task: TaskSpec,
        locals: Sequence[VariableSpec],
        observables: Sequence[ObservableSpec],
        declared: Sequence[ObservableSpec],
    ) -> CompiledTask | None:
        problems = Problems(_repeated_ids("observables", [*locals, *declared]))
        own = _variables("locals", locals, problems) | _variables("observables", declared, problems)
        for id in sorted(own.keys() & self.rank.keys()):
            problems.append(Problem(f"'{id}' is already the id of a proficiency"))
        problems.raise_any()
        parents = {spec.id: spec.all_parents for spec in (*locals, *observables)}
        order = (
            parents_first(parents) if any(own.keys() & ids for ids in parents.values()) else parents
        )
        variables, known = ChainMap(own, self.proficiencies), ChainMap[str, object](own, self.rank)  # type: ignore[arg-type]
        nodes, distributions = _nodes("locals", locals, variables, known, problems)
        found = _nodes(
            "observables",
            observables,
            variables,
            known,
            problems,
            list(own),
            in_course=self.in_course,
        )
        nodes, distributions = nodes | found[0], distributions | found[1]
        parts = tuple(Part(spec, own[spec.id], task.stimulus or "") for spec in observables)
        for part in parts:
            with problems.at("observables", part.id, "question"):
                _check_outcomes(part)
        problems.raise_any()
        if len(nodes) < len(parents):
            return None  # A proficiency that it taps has a problem of its own.
        in_order = {id: nodes[id] for id in order}
        fragment = fragment_of(task.id, in_order, [part.id for part in parts], self.rank)
        return CompiledTask(task, tuple(locals), parts, fragment, distributions)


def fragment_of(
    task_id: str, nodes: Mapping[str, Node], observables: Iterable[str], rank: Mapping[str, int]
) -> Fragment:
    """`nodes` has parents before children. `rank` is each proficiency's position in the model."""
    tapped = {p.id: p for node in nodes.values() for p in node.parents if p.id not in nodes}
    return Fragment(
        task_id,
        footprint=tuple(tapped[id] for id in sorted(tapped, key=rank.__getitem__)),
        nodes=tuple(nodes.values()),
        observables=tuple(nodes[id].variable for id in observables),
    )


def _repeated_ids(key: str, entries: Iterable[VariableSpec | TaskSpec]) -> list[Problem]:
    counts = Counter(entry.id for entry in entries)
    return [Problem(f"this id is used {n} times", (key, id)) for id, n in counts.items() if n > 1]


def _variables(key: str, specs: Sequence[VariableSpec], problems: Problems) -> dict[str, Variable]:
    variables = {}
    for spec in specs:
        with problems.at(key, spec.id):
            variables[spec.id] = variable_of(spec)
    return variables


def variable_of(spec: VariableSpec) -> Variable:
    if isinstance(spec, ProficiencySpec) and any(symbol in spec.id for symbol in "<>=!"):
        raise ModelError("a proficiency's id cannot hold <, >, = or !, which hypotheses use")
    if spec.scale:
        if spec.states or spec.values or spec.claims:
            raise ModelError("a scale takes the place of states, values and claims")
        scale = Scale(spec.scale.low, spec.scale.high, spec.scale.cells)
        return Variable.on_scale(spec.id, scale, read_cut(spec.id, spec.mastery or "0"))
    states = ["no", "yes"]
    if isinstance(spec, ObservableSpec):
        states = spec.question.outcomes if spec.question else [WRONG, RIGHT]
    variable = Variable.with_states(spec.id, spec.states or states, spec.values, spec.mastery)
    for state in spec.claims or {}:
        variable.position(state)
    return variable


def _nodes(
    key: str,
    specs: Sequence[VariableSpec],
    variables: Mapping[str, Variable],
    known: Sequence[str] | Mapping[str, object],
    problems: Problems,
    locals: Sequence[str] = (),
    level: Level | None = None,
    in_course: bool = False,
) -> tuple[dict[str, Node], dict[str, Distribution]]:
    nodes, distributions = {}, {}
    for spec in specs:
        ids = spec.all_parents
        faults = [unknown("parent", id, known) for id in ids if id not in known]
        if len(set(ids)) < len(ids):
            faults.append("a parent is listed twice")
        problems += [Problem(fault, (key, spec.id, "parents")) for fault in faults]
        if faults or not all(id in variables for id in (spec.id, *ids)):
            continue
        variable, parents = variables[spec.id], [variables[id] for id in ids]
        if shared := level if level and spec.id in level.stages else None:
            parents.insert(0, shared.variable)
        with problems.at(key, spec.id, "distribution"):
            if spec.distribution:
                distribution = spec.distribution.build()
            else:
                distribution = starting_distribution(
                    spec, variable, parents, locals, shared, in_course=in_course
                )
            nodes[spec.id] = make_node(variable, parents, distribution)
            distributions[spec.id] = distribution
    return nodes, distributions


def with_evidence_model(
    task: TaskSpec, model: EvidenceModelSpec | None
) -> tuple[list[VariableSpec], list[ObservableSpec]]:
    """A task's locals and observables, with what its evidence model supplies."""
    if not model:
        return task.locals, task.observables
    return _overridden(model.locals, task.locals), _overridden(model.observables, task.observables)


def _overridden(shared: Sequence[Spec], own: Sequence[Spec]) -> list[Spec]:
    if repeated := _repeated_ids("observables", own):
        raise BadInput(repeated)
    merged = {spec.id: spec for spec in shared}
    for spec in own:
        given = {key: value for key, value in vars(spec).items() if value is not None}
        merged[spec.id] = merged[spec.id].model_copy(update=given) if spec.id in merged else spec
    return list(merged.values())


def _check_features(task: TaskSpec, model: TaskModelSpec) -> None:
    for feature, value in task.features.items():
        allowed = model.features.get(feature)
        if allowed and value not in allowed:
            raise ModelError(unknown(f"value of {feature}:", value, allowed))


def _check_outcomes(part: Part) -> None:
    if question := part.spec.question:
        for outcome in question.outcomes:
            if part.state_for(outcome) not in part.variable.states:
                states = ", ".join(part.variable.states)
                raise ModelError(
                    f"an answer can be marked '{outcome}', but the states are {states}"
                )
