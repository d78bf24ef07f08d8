"""Turn an assessment into the engine's selector, refusing one that could not be delivered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from statistics import fmean

import numpy as np

from itembank import limits
from itembank.bank.assessments import AssessmentSpec, ConstraintSpec
from itembank.bank.compiler import CompiledBank, CompiledTask
from itembank.bank.coverage import covered_skills, strands_to_visit, tested_skills
from itembank.bank.schema import Bank
from itembank.problems import BadInput, Problem, Problems
from scoring.arrays import Array
from scoring.design.preparation import look_ahead_corridors
from scoring.errors import ModelError, unknown
from scoring.evidence.hypotheses import Hypothesis, parse_hypothesis
from scoring.evidence.verdicts import Target
from scoring.selection.assembly import DEFAULT_SECONDS, Assembly, Constraint, Stop, Strategy
from scoring.selection.choosing import CHOICE_RULES
from scoring.selection.plan import Plan
from scoring.selection.selector import Selector
from scoring.selection.stopping import STOP_RULES, past_neither_threshold

TASKS_PER_TARGET, DEFAULT_LONGEST = 6, 40
# A test with room for fewer tasks than this for each target cannot settle them one by one.
TASKS_TO_SETTLE = 4
DEFAULT_FOR_A_COURSE = 30
# Starting values may flatter the tasks. So their tests go on past a threshold, where verdicts are
# most often wrong, and have room to. They also check what they infer.
CONFIRMATION, TASKS_PER_TARGET_TO_CONFIRM = 2.0, 8
RANDOM_CHECK_RATE = 1 / 40


def find_assessment(bank: Bank, id: str | None) -> AssessmentSpec:
    """With no id, give the bank's only assessment, or a default one if it has none."""
    assessments = {each.id: each for each in bank.assessments}
    if id is None and len(assessments) <= 1:
        return next(iter(assessments.values()), None) or AssessmentSpec(id="default")
    if id is None:
        raise BadInput(f"name an assessment: {', '.join(assessments)}")
    if id not in assessments:
        raise BadInput(unknown("assessment", id, assessments))
    return assessments[id]


def pool_of(compiled: CompiledBank, assessment: AssessmentSpec) -> list[CompiledTask]:
    listed = dict.fromkeys(assessment.tasks or compiled.tasks)
    tasks = (compiled.tasks[id] for id in listed if id in compiled.tasks)
    return [task for task in tasks if task.spec.status == "active"]


def targets_of(compiled: CompiledBank, assessment: AssessmentSpec) -> list[Target]:
    if not assessment.targets:
        tested = tested_skills(compiled, pool_of(compiled, assessment), bool(assessment.tasks))
        return _mastery_of(
            compiled, tested if assessment.tasks else covered_skills(compiled, tested)
        )
    problems, targets = Problems(), []
    for number, spec in enumerate(assessment.targets, start=1):
        with problems.at("targets", str(number), "hypothesis"):
            hypothesis = parse_hypothesis(spec.hypothesis, compiled.variables)
            targets.append(Target(hypothesis, **spec.model_dump(exclude={"hypothesis"})))
    problems.raise_any()
    return targets


def check_names(compiled: CompiledBank, assessment: AssessmentSpec) -> None:
    """Everything that the assessment mentions must exist, even in a bank that is half written."""
    problems, bank = Problems(), compiled.bank
    tasks = {task.id for task in bank.tasks}
    with problems.at():
        targets_of(compiled, assessment)
    mentions = [("tasks", assessment.tasks or []), ("opening", assessment.opening)]
    mentions += [("enemies", ids) for ids in assessment.enemies]
    mentions += [("together", ids) for ids in assessment.together]
    for key, ids in mentions:
        missing = [id for id in ids if id not in tasks]
        problems += [Problem(unknown("task", id, tasks), (key,)) for id in missing[:10]]
    features = _feature_values(bank) if assessment.constraints else {}
    for number, constraint in enumerate(assessment.constraints, start=1):
        with problems.at("constraints", str(number)):
            _check_constraint(compiled, constraint, features)
    with problems.at("about"):
        _utilities(compiled, assessment)
    problems.raise_any()


@dataclass(frozen=True)
class ResolvedAssessment:
    """The values that an assessment leaves to be worked out from its bank and the defaults."""

    targets: Sequence[Target]
    other_findings: Sequence[Target]  # Reports also judge the other skills that it covers.
    stop: Stop
    strategy: Strategy
    seconds: Mapping[str, float]  # For each task of the pool, in the pool's order.


def resolve_assessment(compiled: CompiledBank, assessment: AssessmentSpec) -> ResolvedAssessment:
    pool, targets = pool_of(compiled, assessment), targets_of(compiled, assessment)
    if not pool or not targets:
        raise ModelError(f"it has no {'skills' if pool or not compiled.skills else 'active tasks'}")
    targeted = {cut.variable.id for target in targets if (cut := target.hypothesis.cut)}
    covered = covered_skills(compiled, tested_skills(compiled, pool, bool(assessment.tasks)))
    others = _mastery_of(compiled, covered - targeted)
    on_starting_values = any(not part.spec.distribution for task in pool for part in task.parts)
    each = TASKS_PER_TARGET_TO_CONFIRM if on_starting_values else TASKS_PER_TARGET
    stop = _stop(assessment, min(each * len(targets), DEFAULT_LONGEST), len(pool))
    strategy = Strategy(confirmation=CONFIRMATION if on_starting_values else 1.0)
    seconds = {task.id: task.spec.seconds or DEFAULT_SECONDS for task in pool}
    room = min(stop.max_tasks, (stop.max_seconds or inf) / fmean(seconds.values()))
    if _may_choose_order(assessment) and len(targets) > max(1, room / TASKS_TO_SETTLE):
        stop = _stop(assessment, min(stop.max_tasks, DEFAULT_FOR_A_COURSE), len(pool))
        strategy = placing(compiled, targets, min(room, stop.max_tasks))
        # Most skills get one task at most, and reports must tell those from skills that got none.
        targets, others = (
            [replace(each, min_tasks=1, descendants_count=False) for each in findings]
            for findings in (targets, others)
        )
    if on_starting_values and CHOICE_RULES[assessment.selection].adaptive:
        strategy = replace(strategy, random_check_rate=RANDOM_CHECK_RATE)
    return ResolvedAssessment(
        targets,
        others,
        stop,
        strategy,
        seconds,
    )


def build_selector(compiled: CompiledBank, assessment: AssessmentSpec) -> Selector:
    return selector_from(compiled, assessment, resolve_assessment(compiled, assessment), {})


def selector_from(
    compiled: CompiledBank,
    assessment: AssessmentSpec,
    resolved: ResolvedAssessment,
    corridors: Mapping[int, Array],
) -> Selector:
    """Releases are opened through this, so it must leave nothing to a default."""
    pool = resolved.seconds.keys()
    model = compiled.model(pool, [target.hypothesis for target in resolved.targets])
    position = model.task_index

    def enemies(ids: Sequence[str]) -> Constraint:
        members = np.zeros(len(pool), dtype=bool)
        members[[position[id] for id in ids if id in position]] = True
        return Constraint(f"the enemies {', '.join(ids)}", members, min=0, max=1, weight=1.0)

    assembly = Assembly(
        tuple(resolved.targets),
        resolved.stop,
        seconds=np.array(list(resolved.seconds.values())),
        selection=assessment.selection,
        strategy=resolved.strategy,
        about=assessment.about,
        utilities=_utilities(compiled, assessment),
        constraints=tuple(
            Constraint(
                c.label,
                np.array([_is_counted(c, compiled.tasks[id]) for id in pool]),
                c.min,
                c.max,
                c.weight,
            )
            for c in assessment.constraints
        ),
        enemies=tuple(map(enemies, assessment.enemies)),
        balancing=assessment.balancing,
        step=assessment.step,
        max_exposure=assessment.max_exposure if assessment.max_exposure != 1 else None,
        best_of=assessment.best_of,
        opening=tuple(position[id] for id in dict.fromkeys(assessment.opening) if id in position),
        random_opening=assessment.random_opening,
        lessons=frozenset(
            id for id, skill in compiled.skills.items() if skill.lesson and assessment.tutoring
        ),
        corridors=corridors,
    )
    return Selector(Plan(model, assembly))


def prepare_selector(
    compiled: CompiledBank, assessment: AssessmentSpec, mentions_of: Bank | None = None
) -> Selector:
    """Check the assessment in full, and work out what its stopping rule needs.

    `mentions_of` is the whole bank, if only part of it was compiled.
    """
    problems = Problems()
    with problems.at("assessments", assessment.id):
        check_names(replace(compiled, bank=mentions_of or compiled.bank), assessment)
        selector = build_selector(compiled, assessment)
        selector.check()
        if corridors := look_ahead_corridors(selector.plan):
            plan = selector.plan
            selector = Selector(Plan(plan.model, replace(plan.assembly, corridors=corridors)))
    problems.raise_any()
    return selector


def _mastery_of(compiled: CompiledBank, skills: set[str]) -> list[Target]:
    """In the bank's order."""
    return [
        Target(Hypothesis.of_mastery(v)) for id, v in compiled.variables.items() if id in skills
    ]


def _may_choose_order(assessment: AssessmentSpec) -> bool:
    """An author's own order is kept, and a tutor must teach in order."""
    seeks_verdicts = STOP_RULES[assessment.stop.rule].undecided is past_neither_threshold
    return seeks_verdicts and not assessment.targets and not assessment.tutoring


def placing(compiled: CompiledBank, targets: Sequence[Target], room: float) -> Strategy:
    """For a test that chooses the order of its targets, and has `room` for so many tasks."""
    skills = [target.hypothesis.skills[0] for target in targets]
    strands = strands_to_visit(compiled, skills)
    return Strategy(
        places=True,
        strands=strands if len(strands) <= room else [],
        stages=[compiled.stages.get(id) for id in skills] if compiled.stages else [],
    )


def _stop(assessment: AssessmentSpec, usual: int, pool: int) -> Stop:
    spec = assessment.stop
    longest = min(pool, limits.TEST_LENGTH) if spec.rule in ("time", "pool") else usual
    return Stop(
        spec.max_tasks or max(longest, spec.min_tasks), **spec.model_dump(exclude={"max_tasks"})
    )


def _is_counted(constraint: ConstraintSpec, task: CompiledTask) -> bool:
    skills = task.skills
    return (
        task.spec.features.get(constraint.feature or "") == constraint.value
        and constraint.task_model in (None, task.spec.task_model)
        and constraint.skill in (None, *skills)
        and constraint.skills_tapped in (None, len(skills))
    )


def _feature_values(bank: Bank) -> dict[str, set[str]]:
    features: dict[str, set[str]] = {}
    for model in bank.task_models:
        for feature, values in model.features.items():
            features.setdefault(feature, set()).update(values)
    for task in bank.tasks:
        for feature, value in task.features.items():
            features.setdefault(feature, set()).add(value)
    return features


def _check_constraint(
    compiled: CompiledBank, constraint: ConstraintSpec, features: Mapping[str, set[str]]
) -> None:
    bank = compiled.bank
    for kind, name, known in [
        ("task model", constraint.task_model, [model.id for model in bank.task_models]),
        ("skill", constraint.skill, list(compiled.skills)),
        ("feature", constraint.feature, list(features)),
        ("value", constraint.value, sorted(features.get(constraint.feature or "", []))),
    ]:
        if name is not None and name not in known:
            raise ModelError(unknown(kind, name, known))


def _utilities(compiled: CompiledBank, assessment: AssessmentSpec) -> Array | None:
    about = assessment.about
    if about and about not in compiled.variables:
        raise ModelError(unknown("proficiency", about, compiled.variables))
    if "value_of_information" not in (assessment.selection, assessment.stop.rule):
        return None
    if not about or len(assessment.decisions) < 2:
        raise ModelError("value of information needs a skill (about) and at least two decisions")
    states = compiled.variables[about].size
    for decision in assessment.decisions:
        if len(decision.utilities) != states:
            raise ModelError(f"{decision.name} needs {states} utilities, one for each state")
    return np.array([decision.utilities for decision in assessment.decisions])
