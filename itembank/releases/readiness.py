"""Advice before publishing: what would make a test weak, in plain words, with where to mend it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import get_args

import numpy as np

from itembank.bank.compiler import CompiledBank
from itembank.bank.variables import Difficulty
from itembank.problems import Problem
from itembank.questions.base import RIGHT
from itembank.questions.typed import TypedQuestion
from scoring.design.examinees import TYPICAL_DEPARTURES
from scoring.design.summary import Summary, simulate
from scoring.network.variables import Node
from scoring.selection.selector import Selector

ENOUGH_TASKS = 5
# Enough simulated examinees for a rough forecast, and few enough to answer within a page load.
_FORECAST_WORK, _MOST_SIMULEES, _FEWEST_SIMULEES = 2e7, 500, 40


def forecast(selector: Selector) -> Summary:
    plan = selector.plan
    work = (len(plan.model.tasks) + 10 * plan.model.tree.cells) * plan.stop.max_tasks
    count = int(np.clip(_FORECAST_WORK / work, _FEWEST_SIMULEES, _MOST_SIMULEES))
    return simulate(selector, count, seed=0, departures=TYPICAL_DEPARTURES)


def advice(compiled: CompiledBank, selector: Selector) -> list[Problem]:
    return [
        *_coverage(compiled, selector),
        *_unstaged(compiled),
        *_inseparable(compiled, selector),
        *_reversed_tables(compiled),
        *_open_responses(compiled, selector),
        *_unreachable_wrong_answers(compiled),
    ]


def _coverage(compiled: CompiledBank, selector: Selector) -> Iterator[Problem]:
    plan = selector.plan
    # In a test of a whole course, one of a skill's own tasks is enough for a verdict.
    is_course = plan.assembly.strategy.places
    asks_few_of_each = is_course and plan.stop.max_tasks < 2 * len(plan.targets)
    levels: dict[str, Counter[str]] = defaultdict(Counter)
    for fragment in plan.model.tasks:
        for part in compiled.tasks[fragment.id].parts:
            for skill in part.spec.all_parents:
                levels[skill][
                    "set" if part.spec.distribution else part.spec.difficulty or "medium"
                ] += 1
    for id in dict.fromkeys(skill for each in plan.targets.hypotheses for skill in each.skills):
        bearing = plan.model.tapping((id,)) if is_course else plan.model.bearing_on((id,))
        path, count = ("proficiencies", id), int(bearing.sum())
        missing = [level for level in get_args(Difficulty) if not levels[id][level]]
        if not count:
            yield Problem("No task bears on it, so it can only be inferred. Add some.", path)
        elif count < ENOUGH_TASKS and not asks_few_of_each:
            yield Problem(
                f"Only {count} of the tasks bear on it, so many examinees will be left with "
                f"“not enough evidence”. Aim for at least {ENOUGH_TASKS}.",
                path,
                code="few_tasks",
            )
        elif missing and levels[id].total() and not levels[id]["set"]:
            yield Problem(f"It has no {' or '.join(missing)} task.", path, code="no_range")
        if plan.assembly.lessons and levels[id].total() and id not in plan.assembly.lessons:
            yield Problem("It has no lesson, so tutoring will pass it over.", path)


def _unstaged(compiled: CompiledBank) -> Iterator[Problem]:
    """Where other skills have stages, an empty cell is more often a slip than a choice."""
    for id in compiled.skills if compiled.stages else []:
        if id not in compiled.stages and id not in compiled.strands:
            yield Problem(
                "It has no stage, so it is taken to come with its latest prerequisite, or else "
                "in the middle of the course. Give it one.",
                ("proficiencies", id),
                code="no_stage",
            )


def _inseparable(compiled: CompiledBank, selector: Selector) -> Iterator[Problem]:
    groups = defaultdict(list)
    for id in compiled.skills:
        if (tasks := selector.plan.model.tapping((id,))).any():
            groups[tasks.tobytes()].append(id)
    for first, *others in groups.values():
        if others:
            names = " and ".join(compiled.skills[id].label for id in others)
            yield Problem(
                f"No task tells it apart from {names}: they are always needed together. "
                "Add a task that needs only one.",
                ("proficiencies", first),
                code="inseparable",
            )


def _reversed_tables(compiled: CompiledBank) -> Iterator[Problem]:
    for id, task in compiled.tasks.items():
        for node in task.fragment.nodes:
            for skill in set(_lowered(node)) & set(task.fragment.skills):
                yield Problem(
                    f"A better answer lowers {compiled.skills[skill].label}. Check the order of "
                    "the table's rows and states.",
                    ("tasks", id),
                    code="reversed",
                )


def _lowered(node: Node) -> Iterator[str]:
    """Parents for which some higher state makes the best answer rarer, or the worst commoner."""
    for axis, parent in enumerate(node.parents):
        steps = np.diff(node.table, axis=axis)
        # The worst state may grow as misconceptions shrink, so it counts only if the best is flat.
        if steps[..., -1].min() < -1e-3 or (steps[..., -1].max() <= 0 < steps[..., 0].max() - 1e-3):
            yield parent.id


def _unreachable_wrong_answers(compiled: CompiledBank) -> Iterator[Problem]:
    for id, task in compiled.tasks.items():
        for part in task.parts:
            question = part.spec.question and part.question
            if not isinstance(question, TypedQuestion):
                continue
            for text, instead in question.unreachable_wrong_answers.items():
                if instead is None:
                    fault = "would be asked again, so it can never be given"
                elif instead == RIGHT:
                    fault = "would be marked right. Remove it, or choose a form that it lacks"
                else:
                    fault = f"counts as “{instead}”, which is listed before it"
                yield Problem(
                    f"Its wrong answer “{text}” {fault}.", ("tasks", id), code="unreachable"
                )


def _open_responses(compiled: CompiledBank, selector: Selector) -> Iterator[Problem]:
    waiting = [
        fragment.id
        for fragment in selector.plan.model.tasks
        if any(part.needs_rater for part in compiled.tasks[fragment.id].parts)
    ]
    if waiting:
        yield Problem(
            f"Tasks with an open response: {len(waiting)}. A test goes on without their marks, "
            "so it may run longer than the forecast, and a teacher must mark them.",
            ("tasks", waiting[0]),
        )
