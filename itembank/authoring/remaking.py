"""When a template changes, make its tasks again, each with the id and the numbers that it had."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from itembank.authoring.comparing import Change, question_changes
from itembank.authoring.revising import Revision
from itembank.bank.draws import carried_over, draws_of
from itembank.bank.formulas import Values
from itembank.bank.schema import Bank, TaskModelSpec, TaskSpec
from itembank.bank.templates import MOST_FAILED_DRAWS, generate, instance
from itembank.problems import BadInput, Problems
from itembank.questions.base import Question
from scoring.errors import ModelError, some_of

_DRAWS_COMPARED = 50
_UNMADE = (ArithmeticError, BadInput, ModelError)  # A template can make no task from some draws.

Made = tuple[Values, TaskSpec]  # A draw, and the task that a template made from it.


def remake(revision: Revision, earlier: Bank, tasks: Collection[str]) -> list[str]:
    """Have these tasks follow the changes to their templates since `earlier`.

    If a key changed, those that cannot follow are retired. Gives sentences that say what was done.
    """
    said = []
    for old in earlier.task_models:
        new = revision.task_models.get(old.id)
        if not (old.template and new and new.template) or old.template == new.template:
            continue
        own = [revision.tasks[id] for id in tasks if revision.tasks[id].task_model == old.id]
        if not own:
            continue
        # A slip in the new template must be refused, and not retire every task.
        problems = Problems()
        with problems.at("task_models", new.id, "template"):
            generate(new, 1, set(), [])
        problems.raise_any()
        origins = _origins(old, own)
        left = [task for task in own if not _follow(revision, task, origins.get(task.id), new)]
        if changed := sum(revision.tasks[task.id] != task for task in own):
            said.append(f"Tasks of {new.id} that now follow its new template: {changed:,}.")
        left = [task for task in left if task.status != "retired"]
        if left and _is_rekeyed(old, new):
            for task in left:
                revision.tasks[task.id] = task.model_copy(update={"status": "retired"})
            said.append(
                f"The new key of {new.id} could not be worked out for these tasks, so they are "
                f"retired: {some_of([task.id for task in left])}. Make active any that you know to "
                "be right, or raise the count to make others."
            )
    return said


def _follow(revision: Revision, task: TaskSpec, origin: Made | None, model: TaskModelSpec) -> bool:
    """Only what the template's author changed is copied, so other edits to the task are kept."""
    if not origin or not (after := _made_again(origin[0], model)):
        return False
    before, own = _questions(origin[1]), _questions(task)
    if before.keys() != _questions(after).keys():
        return False
    try:
        merged = {id: _merged(before[id], new, own[id]) for id, new in _questions(after).items()}
    except BadInput:
        return False
    if after.stimulus != origin[1].stimulus:
        revision.tasks[task.id] = task.model_copy(update={"stimulus": after.stimulus})
    for id, question in merged.items():
        revision.mend_question(task.id, id, question)
    return True


def _merged(before: Question, after: Question, own: Question) -> Question:
    if not before.type == after.type == own.type:
        return own if before == after else after
    changes = {name: new for name, new in after if new != getattr(before, name)}
    return own.checked(own.model_copy(update=changes).plain()) if changes else own


def _origins(model: TaskModelSpec, tasks: list[TaskSpec]) -> dict[str, Made]:
    """The draw behind each task, found by repeating the draws. A reworded task has none."""
    waiting: dict[object, list[TaskSpec]] = {}
    for task in tasks:
        waiting.setdefault(asked(task), []).append(task)
    origins: dict[str, Made] = {}
    in_vain, draws, ids = 0, _made(model), {task.id for task in tasks}
    while len(origins) < len(tasks) and in_vain <= MOST_FAILED_DRAWS + 10 * len(tasks):
        in_vain += 1
        if made := next(draws):
            values, tidy = made
            found = waiting.pop(asked(tidy), [])
            if not found and tidy.id in ids:
                with suppress(*_UNMADE):
                    bare = instance(model, values, as_in_0_3=True)
                    found = waiting.pop(bare and asked(bare), [])
            for task in found:
                origins[task.id], in_vain = made, 0
    return origins


def _is_rekeyed(old: TaskModelSpec, new: TaskModelSpec) -> bool:
    samples = filter(None, islice(_made(old), MOST_FAILED_DRAWS))
    for values, task in islice(samples, _DRAWS_COMPARED):
        again = _made_again(values, new)
        before, after = _questions(task), _questions(again) if again else {}
        if before.keys() != after.keys() or any(
            Change.MARKING in question_changes(before[id], after[id]) for id in before
        ):
            return True
    return False


def _made(model: TaskModelSpec) -> Iterator[Made | None]:
    """For ever. None stands for a draw that makes no task."""
    for values in draws_of(model):
        task = None if values is None else _made_again(values, model)
        yield None if values is None or not task else (values, task)


def _made_again(values: Values, model: TaskModelSpec) -> TaskSpec | None:
    assert model.template
    with suppress(*_UNMADE):
        return instance(model, carried_over(values, model.template))
    return None


def _questions(task: TaskSpec) -> dict[str, Question]:
    return {part.id: part.question for part in task.observables if part.question}


def asked(task: TaskSpec) -> object:
    """All that a pupil reads. The key is left out, as it may have been corrected by hand."""
    return task.stimulus or "", *(
        (id, each.prompt, *sorted(each.shown_options), *each.slots)
        for id, each in _questions(task).items()
    )
