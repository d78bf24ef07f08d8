"""Explore a proficiency model: suppose any skill or answer, and see the other beliefs move."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from itembank.admin.base import admin_page, problems_page
from itembank.authoring.storing import load_bank, load_skills
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.models import ItemBank, ProficiencyModel
from itembank.problems import BadInput
from itembank.rendering.diagrams import Reading, draw_network
from itembank.rendering.distributions import shown_table
from scoring.arrays import NONE, log
from scoring.errors import ModelError
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.belief import Belief, Observation
from scoring.network.variables import Variable

_TASKS_EXPLORED = 12


def network_of(model: ProficiencyModel) -> dict[str, Any]:
    try:
        compiled = compile_bank(load_skills(model))
        return (
            _beliefs(compiled, {}) | {"tables": _skill_tables(compiled)} if compiled.skills else {}
        )
    except (BadInput, ModelError) as error:
        return {"problems": str(error).splitlines()}


def explore_model(request: HttpRequest, model: ProficiencyModel) -> HttpResponse:
    return _explorer(request, model, model.banks.first())


def explore_bank(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    return _explorer(request, bank.proficiency_model, bank)


def _skill_tables(compiled: CompiledBank) -> list[Any]:
    nodes = compiled.proficiencies
    return [shown_table(skill.label, nodes[id]) for id, skill in compiled.skills.items()]


def _explorer(request: HttpRequest, model: ProficiencyModel, bank: ItemBank | None) -> HttpResponse:
    search = request.GET.get("search", "")
    try:
        shown = (
            load_bank(bank, _tasks_to_show(request, bank, search)) if bank else load_skills(model)
        )
        compiled = compile_bank(shown)
        if not compiled.skills:
            raise BadInput("It has no skills yet.")
        context = _beliefs(compiled, request.GET.dict()) | {"bank": bank, "search": search}
    except (BadInput, ModelError) as error:
        return problems_page(request, model, error)
    if request.headers.get("HX-Request"):
        return render(request, "admin/itembank/explorer_body.html", context)
    tables = _skill_tables(compiled)
    return admin_page(
        request, "admin/itembank/explorer.html", f"Explore {model}", tables=tables, **context
    )


def _tasks_to_show(request: HttpRequest, bank: ItemBank, search: str) -> list[str]:
    """Tasks that have an answer set, and some that match the search, spread over the bank."""
    keys = list(bank.tasks.values_list("key", flat=True))
    # An input is named answer.TASK.PART, and either id may have dots of its own.
    names = [name.split(".") for name, state in request.GET.items() if state]
    chosen = {".".join(n[1:end]) for n in names if n[0] == "answer" for end in range(2, len(n))}
    matching = [key for key in keys if search.casefold() in key.casefold()]
    spread = matching[:: max(len(matching) // _TASKS_EXPLORED, 1)][:_TASKS_EXPLORED]
    return spread + [key for key in keys if key in chosen]


def _beliefs(compiled: CompiledBank, chosen: Mapping[str, str]) -> dict[str, Any]:
    """`chosen` maps `skill.ID` and `answer.TASK.PART` to a state; anything else is ignored."""
    model, observations = compiled.model(compiled.tasks), []

    def position(name: str, variable: Variable) -> int:
        state = chosen.get(name)
        return variable.states.index(state) if state in variable.states else NONE

    def control(name: str, label: str, variable: Variable, chance: float) -> tuple[Any, ...]:
        return name, label, variable.states, chosen.get(name), f"{chance:.0%}"

    for id, variable in model.skills.items():
        if (at := position(f"skill.{id}", variable)) != NONE:
            known = np.arange(variable.size) == at
            observations.append(Observation((id,), np.arange(1), log(known[:, None] * 1.0)))
    for id, task in compiled.tasks.items():
        positions = [position(f"answer.{id}.{part.id}", part.variable) for part in task.parts]
        observations.append(Observation.of_states(task.fragment, np.array([positions])))
    before = Belief.prior(model)
    after = before.absorb([seen for seen in observations if seen.examinees.size])

    readings, skills, answers = {}, [], []
    for id, variable in model.skills.items():
        truth = Hypothesis.of_mastery(variable).truth
        was, now = (float(belief.marginal(id)[0] @ truth) for belief in (before, after))
        readings[id] = Reading(was, now, f"mastered: {was:.0%} before, {now:.0%} now")
        skills.append(control(f"skill.{id}", compiled.skills[id].label, variable, now))
    for id, task in compiled.tasks.items():
        joint = after.prediction(task.fragment)[0]
        for axis, part in enumerate(task.parts):
            name, best = f"answer.{id}.{part.id}", np.moveaxis(joint, axis, 0)[-1].sum()
            answers.append(control(name, task.column(part), part.variable, best))
    return {
        "diagram": draw_network(compiled, readings),
        "skill_controls": skills,
        "answer_controls": answers,
        "impossible": bool(after.contradicted[0]),
    }
