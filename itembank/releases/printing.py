"""A fixed form on paper, and its key. Options are in one order on every copy."""

from random import Random
from typing import Any

from itembank.bank.answers import arrange
from itembank.bank.compiler import Part
from itembank.formats.tables.cells import whole_number
from itembank.releases.opening import OpenRelease
from itembank.rendering.tasks import review, show


def paper_marks(part: Part) -> dict[str, str]:
    """Each state, by what a teacher types for it: 1 for right, 0 for wrong, and otherwise its name.

    Where the author has numbered the states, those numbers stand, so that 1 has one meaning.
    """
    states = part.variable.states
    if any(whole_number(state) is not None for state in states):
        return {state: state for state in states}
    return {"1": states[-1], "0": states[0]} | {state: state for state in states[1:-1]}


def printed_tasks(release: OpenRelease) -> list[str]:
    asked = release.model.tasks[: release.selector.plan.stop.max_tasks]
    return [each.id for each in asked if each.id not in release.voided]


def printed_form(release: OpenRelease) -> list[dict[str, Any]]:
    tasks = []
    for id in printed_tasks(release):
        task = release.tasks[id]
        orders = arrange(task, Random(task.id))
        shown, key = show(task, release.images, orders), review(task, release.images, {}, {})
        letters = [
            [
                seen.options[int(at)].letter
                for at in part.question.as_typed(part.question.right_answer(), orders[part.id])
            ]
            if part.id in orders and not seen.prompt_with_inputs  # A hotspot's key has its letter.
            else []
            for part, seen in zip(task.parts, shown["parts"], strict=True)
        ]
        columns = [(task.column(part), paper_marks(part)) for part in task.parts]
        parts = zip(shown["parts"], key["parts"], letters, columns, strict=True)
        number = release.number_on_paper(task.id)
        tasks.append({"number": number, "stimulus": shown["stimulus"], "parts": list(parts)})
    return tasks
