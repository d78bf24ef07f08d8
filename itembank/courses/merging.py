"""Bring a new version of a course into a school's bank, keeping all that the school has done.

There are three banks, mostly as `Bank.plain` gives them: `old` as it was shipped, `new` as it is
shipped now, and the school's `own`. Where the school and the new version both changed something,
the school's stands. Nothing is deleted, since pupils' records refer to it.
"""

from contextlib import suppress
from typing import Any

from itembank.authoring.remaking import asked, remake
from itembank.authoring.revising import Revision
from itembank.bank.editing import specs_of
from itembank.bank.learnt import subject_of
from itembank.bank.schema import Bank
from itembank.bank.variables import ObservableSpec, VariableSpec
from itembank.problems import BadInput
from itembank.releases.learning import without_distributions

Plain = dict[str, Any]

_SECTIONS = ("proficiencies", "task_models", "tasks", "assessments")
# Half of one person's question and half of another's might not have the key that it shows.
_KEPT_WHOLE = ("question", "template", "distribution")


def with_earlier_ids(new: Bank, old: Plain) -> Bank:
    """A task's id comes from its wording. One that was only reworded takes back the id that it
    had, and with it what was learnt, and any decision to retire or delete it.
    """
    ids: dict[tuple[str, object], str] = {}
    earlier = {model["id"]: model for model in old.get("task_models", [])}
    for model in new.task_models:
        if model.id not in earlier:
            continue
        tasks = [task for task in old["tasks"] if task["task_model"] == model.id]
        with suppress(BadInput):  # Today's rules may refuse an old template.
            before = Bank.checked(
                {"format": new.format, "id": new.id}
                | {"task_models": [earlier[model.id]], "tasks": tasks}
            )
            revision = Revision(before.with_(task_models=[model]))
            remake(revision, before, list(revision.tasks))
            ids |= {(model.id, asked(task)): id for id, task in revision.tasks.items()}
    renamed = {
        (id := ids.get((task.task_model or "", asked(task)), task.id)): task.model_copy(
            update={"id": id}
        )
        for task in new.tasks
    }
    return new.with_(tasks=list(renamed.values()))


def with_withdrawn(new: Plain, old: Plain) -> Plain:
    """What the new version no longer has is carried along, and if it is a task, retired."""
    carried = {}
    for section in _SECTIONS:
        current, mark = _by_id(new, section), {"status": "retired"} if section == "tasks" else {}
        gone = [each | mark for id, each in _by_id(old, section).items() if id not in current]
        carried[section] = [*current.values(), *gone]
    return new | carried


def merged(old: Plain, new: Plain, own: Bank) -> Bank:
    """`new` has been through `with_withdrawn`."""
    theirs = own.plain()
    result = theirs | {"name": _merged(old.get("name"), new.get("name"), own.name)}
    for section in _SECTIONS:
        result[section] = _merged_entries(*(_by_id(each, section) for each in (old, new, theirs)))
    result = _without_orphans(_with_schools_tasks(result, old, theirs), theirs)
    # Further tasks that the school made from a template follow it, as if they had edited it.
    revision, shipped = Revision(Bank.checked(result)), _by_id(new, "tasks")
    remake(revision, own, [id for id in revision.tasks if id not in shipped])
    return _without_stale_tables(revision.bank(), own)


def _by_id(content: Plain, key: str) -> dict[str, Plain]:
    return {each.get("id", ""): each for each in content.get(key, [])}


def _merged_entries(old: Plain, new: Plain, own: Plain) -> list[Plain]:
    """In the school's order, with the new ones last."""
    kept = [
        _merged(old[id], new[id], each) if id in old and id in new else each
        for id, each in own.items()
    ]
    return kept + [each for id, each in new.items() if id not in old and id not in own]


def _merged(old: Any, new: Any, own: Any, key: str = "") -> Any:
    if own == old:
        return new
    sides = (old, new, own)
    if key == "observables" and all(sides):
        return _merged_entries(*(_by_id({key: each}, key) for each in sides))
    if key == "template" and all(sides) and _pattern(own) == _pattern(old):
        return new | {"count": own.get("count", 0)}
    if key in _KEPT_WHOLE or not all(isinstance(each, dict) for each in sides):
        return own
    values = {
        name: _merged(old.get(name), new.get(name), own.get(name), name) for name in new | own
    }
    return {name: value for name, value in values.items() if value is not None}


def _with_schools_tasks(result: Plain, old: Plain, own: Plain) -> Plain:
    """The tasks of a template that the school rewrote or deleted are theirs, and stay as they are.
    So does the status of any task whose question they edited.
    """
    models, shipped = (
        {
            id: _pattern(model.get("template", {}))
            for id, model in _by_id(each, "task_models").items()
        }
        for each in (own, old)
    )
    rewritten = {id for id in models | shipped if models.get(id) != shipped.get(id)}
    tasks, earlier, kept = _by_id(own, "tasks"), _by_id(old, "tasks"), []
    for task in result["tasks"]:
        theirs = tasks.get(task["id"])
        if task.get("task_model") in rewritten:
            kept += [theirs] if theirs else []
        elif theirs and _questions(theirs) != _questions(earlier.get(task["id"], {})):
            kept.append(task | {"status": theirs.get("status", "active")})
        else:
            kept.append(task)
    return result | {"tasks": kept}


def _pattern(template: Plain) -> Plain:
    """Asking a template for more tasks does not rewrite it."""
    return {key: value for key, value in template.items() if key != "count"}


def _questions(task: Plain) -> list[Any]:
    return [part.get("question") for part in task.get("observables", [])]


def _without_stale_tables(updated: Bank, own: Bank) -> Bank:
    """A table that the school calibrated does not fit other parents, marks or keys."""
    before = specs_of(own)

    def fitted_to(spec: VariableSpec) -> object:
        question = spec.question if isinstance(spec, ObservableSpec) else None
        return subject_of(spec), question and question.outcomes

    return without_distributions(
        updated, lambda task, spec: fitted_to(spec) != fitted_to(before.get((task, spec.id), spec))
    )


def _without_orphans(result: Plain, own: Plain) -> Plain:
    """Leave out what the new version says about skills that the school has deleted."""
    skills = _by_id(result, "proficiencies")

    def placed(skill: Plain) -> Plain:
        needed = [id for id in skill.get("usually_requires", []) if id in skills]
        strand = skill.get("part_of") if skill.get("part_of") in skills else None
        return skill | {"usually_requires": needed or None, "part_of": strand}

    def sound(section: str, task_of: Any) -> list[Plain]:
        theirs = _by_id(own, section)
        kept = (
            each if _parents(task_of(each)) <= skills.keys() else theirs.get(each["id"])
            for each in result[section]
        )
        return list(filter(None, kept))

    return result | {
        "proficiencies": [placed(skill) for skill in skills.values()],
        "task_models": sound("task_models", lambda each: each.get("template", {}).get("task", {})),
        "tasks": sound("tasks", lambda each: each),
    }


def _parents(task: Plain) -> set[str]:
    """A template may give a lone parent without a list."""
    named = [part.get("parents", []) for part in task.get("observables", [])]
    return {id for each in named for id in ([each] if isinstance(each, str) else each)}
