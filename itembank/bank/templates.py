"""Task models that make tasks: draw the variables, test the conditions, fill in the text."""

import json
from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import cache, partial
from hashlib import sha256
from typing import Any, get_args

from itembank import limits
from itembank.bank.draws import draws_of
from itembank.bank.formulas import Values, evaluate, number
from itembank.bank.misconceptions import add_misconceptions, check_misconceptions
from itembank.bank.placeholders import substituted, with_words, written_out
from itembank.bank.schema import Bank, TaskModelSpec, TaskSpec
from itembank.bank.variables import Difficulty
from itembank.problems import BadInput, Problems
from itembank.questions.options import OFFERED_TWICE
from scoring.errors import ModelError

# After this many draws in a row without a new task, the template is taken to be used up.
MOST_FAILED_DRAWS = 3_000
# For this many, a task's numbers are not used again with other words.
_DRAWS_FOR_NEW_NUMBERS = 100
_LEVELS = get_args(Difficulty)


def with_generated_tasks(bank: Bank, top_up: bool = False) -> Bank:
    """Make the tasks of each template that has none, or with `top_up`, too few.

    An exported bank lists its tasks, and must read back as it is even if some were deleted.
    """
    problems, tasks = Problems(), list(bank.tasks)
    counts, taken = Counter(task.task_model for task in tasks), {task.id for task in tasks}
    for model in bank.task_models:
        have = counts[model.id]
        if not model.template or (have and not top_up):
            continue
        with problems.at("task_models", model.id, "template"):
            wanted = max(model.template.count - have, 0)
            if len(tasks) + wanted > limits.TASKS:
                raise ModelError(f"a bank holds at most {limits.TASKS:,} tasks")
            own = [task for task in bank.tasks if task.task_model == model.id]
            tasks += generate(model, wanted, taken, own)
    problems.raise_any()
    return bank.with_(tasks=tasks)


def generate(
    model: TaskModelSpec, count: int, taken: set[str], earlier: Sequence[TaskSpec]
) -> list[TaskSpec]:
    """A task's id is a digest of its first content. The new ids are added to `taken`.

    The `earlier` tasks are not made again, even if they have been mended since they got their ids.
    """
    assert model.template
    tasks: list[TaskSpec] = []
    draws, asked = draws_of(model), {repr(_wording(task.plain())) for task in earlier}
    failed_draws, refusal, numbers_used = 0, "", set()
    while len(tasks) < count:
        failed_draws += 1
        if failed_draws > MOST_FAILED_DRAWS + 10 * len(tasks):
            raise ModelError(
                f"it yields only {len(tasks)} new tasks of the {count} asked for; "
                f"widen its ranges or loosen its conditions{refusal}"
            )
        if (values := next(draws)) is None:
            continue
        numbers = tuple(value for value in values.values() if not isinstance(value, str))
        if numbers and numbers in numbers_used and failed_draws < _DRAWS_FOR_NEW_NUMBERS:
            continue
        try:
            task = instance(model, values, taken)
        except ArithmeticError as error:
            cause = "it divides by zero" if isinstance(error, ZeroDivisionError) else error
            refusal = f" (in some, {cause})" if str(cause) else refusal
            continue
        except BadInput as error:
            # Some draws make two options equal; that is a reason to draw again, not a fault.
            if all(problem.code != OFFERED_TWICE for problem in error.problems):
                raise
            refusal = f" (in some, {error.problems[0].message})"
            continue
        if task and not (asked and repr(_wording(task.plain())) in asked):
            numbers_used.add(numbers)
            taken.add(task.id)
            tasks.append(task)
            failed_draws = 0
    return tasks


def instance(
    model: TaskModelSpec, values: Values, seen: Container[str] = (), as_in_0_3: bool = False
) -> TaskSpec | None:
    """None if its id has been seen. Version 0.3 did not tidy signs and brackets."""
    assert model.template
    template, value_of = model.template, cache(partial(evaluate, values=values))

    def barely(text: str) -> str:
        return substituted(with_words(text, value_of), value_of)

    fill = barely if as_in_0_3 else partial(written_out, evaluate=value_of)
    # The digest is of the bare numbers, so that better brackets and signs never change an id.
    bare = with_texts(_wording(template.task), barely)
    digest = sha256(json.dumps(bare, sort_keys=True).encode()).hexdigest()[:10]
    id = f"{model.id[: limits.ID_LENGTH - 11]}_{digest}"
    if id in seen:
        return None
    content = with_texts(template.task, fill)
    named = [
        each.model_copy(
            update={"answer": fill(each.answer).strip(), "feedback": fill(each.feedback or "")}
        )
        for each in template.misconceptions
        if not each.when or number(each.when, values)
    ]
    add_misconceptions(content, named)
    features, harder = dict(content.get("features") or {}), 0
    for rule in template.features:
        if rule.feature not in features and (not rule.when or number(rule.when, values)):
            features[rule.feature] = rule.value
            harder += rule.harder
    task = TaskSpec.checked(content | {"id": id, "task_model": model.id, "features": features})
    check_misconceptions(task, named)
    if not harder:
        return task
    observables = [
        each.model_copy(update={"difficulty": _shifted(each.difficulty or "medium", harder)})
        for each in task.observables
    ]
    return task.model_copy(update={"observables": observables})


def _wording(content: dict[str, Any]) -> list[Any]:
    """What the examinee is asked. Two draws that differ only in their distractors are one task."""
    observables = content.get("observables")
    parts = observables if isinstance(observables, list) else []
    questions = [part.get("question") for part in parts if isinstance(part, dict)]
    asked = [
        [q.get("prompt"), q.get("items"), q.get("key")] for q in questions if isinstance(q, dict)
    ]
    return [content.get("stimulus") or "", asked]


def _shifted(level: str, steps: int) -> str:
    return str(_LEVELS[min(max(_LEVELS.index(level) + steps, 0), len(_LEVELS) - 1)])


def with_texts(content: Any, change: Callable[[str], str]) -> Any:
    """A copy of nested lists and dictionaries, with each text in them changed."""
    if isinstance(content, str):
        return change(content)
    if isinstance(content, dict):
        return {key: with_texts(value, change) for key, value in content.items()}
    return [with_texts(each, change) for each in content] if isinstance(content, list) else content
