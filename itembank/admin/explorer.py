"""Explore a proficiency model: suppose any skill or answer, and see the other beliefs move."""

from collections.abc import Mapping, Sequence
from math import floor, log10
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from itembank.admin.base import admin_page, problems_page
from itembank.authoring.storing import load_bank, load_skills
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.variables import ProficiencySpec
from itembank.models import ItemBank, ProficiencyModel
from itembank.models.tasks import skills_of
from itembank.problems import BadInput
from itembank.rendering.diagrams import Reading, draw_network
from itembank.rendering.distributions import shown_table
from scoring.arrays import NONE, log
from scoring.errors import ModelError
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.belief import Belief, Observation
from scoring.network.model import LEVEL
from scoring.network.variables import Variable

_TASKS_EXPLORED = 12
# A larger network is explored one skill and its neighbours at a time.
_MOST_DRAWN = 45


def network_of(model: ProficiencyModel) -> dict[str, Any]:
    try:
        bank = load_skills(model)
        if len(bank.proficiencies) > _MOST_DRAWN:
            return {"is_large": True}
        compiled = compile_bank(bank)
        skills = list(compiled.skills)
        return _beliefs(compiled, {}, skills, []) if skills else {}
    except (BadInput, ModelError) as error:
        return {"problems": str(error).splitlines()}


def explore_model(request: HttpRequest, model: ProficiencyModel) -> HttpResponse:
    return _explorer(request, model, model.banks.first())


def explore_bank(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    return _explorer(request, bank.proficiency_model, bank)


def _explorer(request: HttpRequest, model: ProficiencyModel, bank: ItemBank | None) -> HttpResponse:
    chosen, search = request.GET.dict(), request.GET.get("search", "")
    try:
        shown = load_skills(model)
        if not (specs := shown.proficiencies):
            raise BadInput("It has no skills yet.")
        focus = _focus(specs, chosen.get("focus")) if len(specs) > _MOST_DRAWN else None
        skills = [each.id for each in specs if not focus or _are_neighbours(each, focus)]
        tasks: list[str] = []
        if bank:
            tapped = _skills_by_task(bank) if focus else {}
            keys = list(bank.tasks.values_list("key", flat=True))
            near = [key for key in keys if search or not focus or focus.id in tapped[key]]
            tasks = _matching(near, search) + _answered(keys, chosen)
            # Tasks that join skills decide how a course is narrowed.
            joining = [key for key, ids in tapped.items() if len(ids) > 1]
            shown = load_bank(bank, {*tasks, *joining})
        context = _beliefs(compile_bank(shown), chosen, skills, tasks)
    except (BadInput, ModelError) as error:
        return problems_page(request, model, error)
    context |= {"bank": bank, "search": search, "focus": focus, "choices": specs}
    if request.headers.get("HX-Request"):
        return render(request, "admin/itembank/explorer_body.html", context)
    return admin_page(request, "admin/itembank/explorer.html", f"Explore {model}", **context)


def _focus(skills: Sequence[ProficiencySpec], id: str | None) -> ProficiencySpec:
    """The skill that was chosen, or else the first that has a prerequisite."""
    return max(skills, key=lambda each: (each.id == id, bool(each.prerequisites)))


def _are_neighbours(one: ProficiencySpec, other: ProficiencySpec) -> bool:
    return one.id in (other.id, *other.all_parents) or other.id in one.all_parents


def _skills_by_task(bank: ItemBank) -> dict[str, set[str]]:
    tapped = skills_of(bank.tasks.all())
    return {key: tapped[pk] for pk, key in bank.tasks.values_list("pk", "key")}


def _matching(keys: Sequence[str], search: str) -> list[str]:
    """A few of the tasks that match the search, spread over the bank."""
    matching = [key for key in keys if search.casefold() in key.casefold()]
    return matching[:: max(len(matching) // _TASKS_EXPLORED, 1)][:_TASKS_EXPLORED]


def _answered(keys: Sequence[str], chosen: Mapping[str, str]) -> list[str]:
    # An input is named answer.TASK.PART, and either id may have dots of its own.
    names = [name.split(".") for name, state in chosen.items() if state]
    ids = {".".join(n[1:end]) for n in names if n[0] == "answer" for end in range(2, len(n))}
    return [key for key in keys if key in ids]


def _beliefs(
    compiled: CompiledBank, chosen: Mapping[str, str], drawn: Sequence[str], asked: Sequence[str]
) -> dict[str, Any]:
    """`chosen` maps `level`, `skill.ID` and `answer.TASK.PART` to a state, and anything else in
    it is ignored. The `drawn` skills and the `asked` tasks get controls, as does any skill set.
    """
    tasks = {id: task for id, task in compiled.tasks.items() if id in asked}
    model, observations = compiled.model(tasks), []
    names = {id: "level" if id == LEVEL else f"skill.{id}" for id in model.variables}

    def position(name: str, variable: Variable) -> int:
        state, states = chosen.get(name), _state_names(variable)
        return states.index(state) if state in states else NONE

    def control(name: str, label: str, variable: Variable, reading: str) -> tuple[Any, ...]:
        return name, label, _state_names(variable), chosen.get(name), reading

    for id, variable in model.variables.items():
        if (at := position(names[id], variable)) != NONE:
            known = np.arange(variable.size) == at
            observations.append(Observation((id,), np.arange(1), log(known[:, None] * 1.0)))
    for id, task in tasks.items():
        positions = [position(f"answer.{id}.{part.id}", part.variable) for part in task.parts]
        observations.append(Observation.of_states(task.fragment, np.array([positions])))
    before = Belief.prior(model)
    after = before.absorb([seen for seen in observations if seen.examinees.size])

    readings, skills, answers = {}, [], []
    if level := compiled.level:
        mean = float(after.mean_and_sd(LEVEL)[0][0])
        label = "Overall level, as a stage" if compiled.stages else "Overall level"
        skills.append(control("level", label, level, f"about {mean:z.1f}"))
    for id, variable in model.skills.items():
        truth = Hypothesis.of_mastery(variable).truth
        was, now = (float(belief.marginal(id)[0] @ truth) for belief in (before, after))
        readings[id] = Reading(was, now, f"mastered: {was:.0%} before, {now:.0%} now")
        if id in drawn or chosen.get(names[id]):
            skills.append(control(names[id], compiled.skills[id].label, variable, f"{now:.0%}"))
    for id, task in tasks.items():
        joint = after.prediction(task.fragment)[0]
        for axis, part in enumerate(task.parts):
            name, best = f"answer.{id}.{part.id}", np.moveaxis(joint, axis, 0)[-1].sum()
            answers.append(control(name, task.column(part), part.variable, f"{best:.0%}"))
    leaves = readings.keys() - {skill.part_of for skill in compiled.skills.values()}
    return {
        "diagram": draw_network(compiled, {id: readings[id] for id in drawn}),
        "tables": [
            shown_table(compiled.skills[id].label, compiled.proficiencies[id]) for id in drawn
        ],
        "skill_count": len(leaves),
        "mastered_before": sum(readings[id].before for id in leaves),
        "mastered_now": sum(readings[id].after for id in leaves),
        "skill_controls": skills,
        "answer_controls": answers,
        "impossible": bool(after.contradicted[0]),
    }


def _state_names(variable: Variable) -> tuple[str, ...]:
    """The level's states are only numbered, so its values stand for them."""
    if variable.id != LEVEL:
        return variable.states
    step = variable.values[1] - variable.values[0]
    return tuple(f"{value:z.{max(1 - floor(log10(step * 2)), 1)}f}" for value in variable.values)
