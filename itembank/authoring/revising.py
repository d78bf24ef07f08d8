"""A bank being changed, mostly by an upload.

Calibrated distributions are kept while they still apply. The others go back to starting values,
and each is listed for the author.
"""

from collections.abc import Collection, Mapping
from typing import Any

from itembank.authoring.comparing import Change, question_changes
from itembank.bank.assessments import AssessmentSpec
from itembank.bank.compiler import with_evidence_model
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.schema import Bank, TaskSpec
from itembank.bank.variables import ObservableSpec, ProficiencySpec, VariableSpec
from itembank.formats.sheets.columns import DEFAULT_LEVELS
from itembank.questions.base import RIGHT, WRONG, Question

_REKEYED = "its options or key changed"


class Revision:
    def __init__(self, base: Bank) -> None:
        self.base = base
        self.skills = {each.id: each for each in base.proficiencies}
        self.tasks = {each.id: each for each in base.tasks}
        self.task_models = {each.id: each for each in base.task_models}
        self.evidence_models = {each.id: each for each in base.evidence_models}
        self.images = {each.name: each for each in base.images}
        self.first_assessment = AssessmentSpec(id="diagnostic")  # For a bank that had no tasks.
        self.lost: list[str] = []  # What the bank had and will not keep, a sentence for each.
        # What the upload holds that cannot come in, each with its name and the reason.
        self.skipped: list[str] = []

    def bank(self) -> Bank:
        first = [self.first_assessment] if self.tasks and not self.base.tasks else []
        return self.base.with_(
            proficiencies=list(self.skills.values()),
            task_models=list(self.task_models.values()),
            evidence_models=list(self.evidence_models.values()),
            tasks=list(self.tasks.values()),
            images=list(self.images.values()),
            assessments=self.base.assessments or first,
        )

    def put_skill(self, skill: ProficiencySpec) -> None:
        old, self.skills[skill.id] = self.skills.get(skill.id), skill
        if not old:
            return
        if len(skill.states or DEFAULT_LEVELS) != len(old.states or DEFAULT_LEVELS):
            self.skills[skill.id] = skill.model_copy(update={"values": None})
            self._forget_tables_on(skill.id)
        else:
            self._forget_if_moved(old)

    def put_part(self, task: TaskSpec, part: str, changes: Mapping[str, Any]) -> None:
        """Store the task with these keys of one observable changed, or with a new observable."""
        self.tasks[task.id] = task
        old = next((each for each in self.variables(task)[1] if each.id == part), None)
        if not old:
            added = ObservableSpec.checked({"id": part, **changes})
            self.tasks[task.id] = task.model_copy(
                update={"observables": [*task.observables, added]}
            )
            return
        changes = {key: value for key, value in changes.items() if value != getattr(old, key)}
        before, after = old.question, changes.get("question", old.question)
        if "parents" in changes:
            self._forget_part_table(task.id, part, "its skills changed")
        if after and after.outcomes != (before.outcomes if before else [WRONG, RIGHT]):
            self._forget_part_table(task.id, part, "its possible marks changed")
            changes |= dict.fromkeys(["states", "values", "mastery", "claims"])
        if _is_rekeyed(before, after):
            self._forget_part_table(task.id, part, _REKEYED)
        if before and not after:
            self.lost.append(f"Task {task.id} loses its question, whose cells are empty.")
        self.update_part(task.id, part, changes)
        [now] = [each for each in self.variables(self.tasks[task.id])[1] if each.id == part]
        if not old.distribution and learnt_for(old) and not learnt_for(now):
            self._note_restart(task.id, part, "its question or skills changed")
        if now.distribution and changes.keys() & {"needs", "difficulty"}:
            self.skipped.append(
                f"Task {task.id} keeps its own distribution, which overrides its difficulty."
            )

    def mend_question(self, id: str, part: str, question: Question) -> None:
        """Calibrated values outlast finer marking, but not another key, options or marks."""
        [old] = [each for each in self.variables(self.tasks[id])[1] if each.id == part]
        same = subject_of(old) == subject_of(old.model_copy(update={"question": question}))
        if same and old.question and old.question.outcomes == question.outcomes:
            self.update_part(id, part, {"question": question})
        else:
            self.put_part(self.tasks[id], part, {"question": question})

    def set_context(self, id: str, context: VariableSpec | None) -> None:
        """Give all of a task's parts this one local parent, or none."""
        task, locals = self._detached(id), [context] if context else []
        gone = {each.id for each in task.locals}
        self.tasks[id] = task.model_copy(update={"locals": locals})
        for part in task.observables:
            parents = [each for each in part.all_parents if each not in gone]
            if (parents := parents + [each.id for each in locals]) != part.all_parents:
                self._forget_part_table(id, part.id, "its context changed")
                self.update_part(id, part.id, {"parents": parents})

    def forget_outdated(self, earlier: Bank) -> None:
        """Drop each distribution that is still as it was in `earlier`, though its parents, key or
        options have changed. This is for the admin's forms, whose edits are already in the base.
        """
        self.forget_rekeyed(earlier)
        for old in earlier.proficiencies:
            if old.id in self.skills and self.skills[old.id].distribution == old.distribution:
                self._forget_if_moved(old)
        models = {each.id: each for each in earlier.evidence_models}
        for id in models.keys() & self.evidence_models.keys():
            parts = _outdated(models[id].observables, self.evidence_models[id].observables)
            self._forget_model_tables(id, {each.id for each in parts}, "its skills changed")
        for was in (each for each in earlier.tasks if each.id in self.tasks):
            task = self.tasks[was.id]
            model = self.evidence_models.get(task.evidence_model or "")
            shared = {each.id: each for each in model.observables} if model else {}
            before = with_evidence_model(was, models.get(was.evidence_model or ""))[1]
            for part in _outdated(before, self.variables(task)[1]):
                # An evidence model's distribution still holds if the model names these same
                # skills, or names none and so serves any.
                given = shared.get(part.id)
                if not (
                    given
                    and given.distribution == part.distribution
                    and given.parents in (None, part.parents)
                ):
                    self._forget_part_table(task.id, part.id, "its skills changed")

    def forget_rekeyed(self, earlier: Bank) -> None:
        """Drop each part's own distribution that is still as it was in `earlier`, though its key
        or options have changed. An evidence model's was not made for any one question, and stays.
        """
        for was in (each for each in earlier.tasks if each.id in self.tasks):
            before = {part.id: part for part in was.observables if part.distribution}
            for part in self.tasks[was.id].observables:
                old = before.get(part.id)
                is_stale = old and old.distribution == part.distribution
                if old and is_stale and _is_rekeyed(old.question, part.question):
                    self._forget_part_table(was.id, part.id, _REKEYED)

    def variables(self, task: TaskSpec) -> tuple[list[VariableSpec], list[ObservableSpec]]:
        """Its locals and observables, with whatever its evidence model supplies filled in."""
        return with_evidence_model(task, self.evidence_models.get(task.evidence_model or ""))

    def _detached(self, id: str) -> TaskSpec:
        """Copy the evidence model into the task, which cannot otherwise clear an inherited key."""
        locals, observables = self.variables(self.tasks[id])
        update = {"evidence_model": None, "locals": locals, "observables": observables}
        self.tasks[id] = self.tasks[id].model_copy(update=update)
        return self.tasks[id]

    def update_part(self, id: str, part: str, changes: Mapping[str, Any]) -> None:
        if not changes:
            return
        task = self.tasks[id]
        model = self.evidence_models.get(task.evidence_model or "")
        inherited = [each for each in model.observables if each.id == part] if model else []
        if any(
            new is None and getattr(each, key) for each in inherited for key, new in changes.items()
        ):
            task = self._detached(id)
        own = {each.id: each for each in task.observables}
        own[part] = own.get(part, ObservableSpec(id=part)).model_copy(update=changes)
        self.tasks[id] = task.model_copy(update={"observables": list(own.values())})

    def _forget_part_table(self, id: str, part: str, cause: str) -> None:
        if any(each.id == part and each.distribution for each in self.variables(self.tasks[id])[1]):
            self.update_part(id, part, {"distribution": None, "learnt": None})
            self._note_restart(id, part, cause)

    def _note_restart(self, id: str, part: str, cause: str) -> None:
        name = id if part == "answer" else f"{id}, part {part},"
        self.lost.append(f"Task {name} goes back to starting values, because {cause}.")

    def _forget_if_moved(self, old: ProficiencySpec) -> None:
        skill = self.skills[old.id]
        if _has_other_parents(old, skill) or set(skill.requires or []) != set(old.requires or []):
            self._forget_skill_table(skill.id, "what it is part of or requires changed")

    def _forget_skill_table(self, id: str, cause: str) -> None:
        if self.skills[id].distribution:
            self.skills[id] = self.skills[id].model_copy(
                update={"distribution": None, "learnt": None}
            )
            self.lost.append(f"Skill {id} goes back to starting values, because {cause}.")

    def _forget_tables_on(self, skill: str) -> None:
        cause = f"the number of levels of {skill} changed"
        for id, each in list(self.skills.items()):
            if skill in (id, *each.all_parents):
                self._forget_skill_table(id, cause)
        for id, task in list(self.tasks.items()):
            for part in self.variables(task)[1]:
                if skill in part.all_parents:
                    self._forget_part_table(id, part.id, cause)
        for id, model in self.evidence_models.items():
            tapping = {part.id for part in model.observables if skill in part.all_parents}
            self._forget_model_tables(id, tapping, cause)

    def _forget_model_tables(self, id: str, parts: Collection[str], cause: str) -> None:
        model = self.evidence_models[id]
        left = [
            part.model_copy(update={"distribution": None}) if part.id in parts else part
            for part in model.observables
        ]
        if left != model.observables:
            self.evidence_models[id] = model.model_copy(update={"observables": left})
            self.lost.append(f"Evidence model {id} goes back to starting values, as {cause}.")


def _is_rekeyed(before: Question | None, after: Question | None) -> bool:
    changes = Change.OFFER | Change.MARKING
    return bool(before and after and question_changes(before, after) & changes)


def _has_other_parents(old: VariableSpec, new: VariableSpec) -> bool:
    if new.distribution and new.distribution.follows_order:
        return new.all_parents != old.all_parents
    return set(new.all_parents) != set(old.all_parents)


def _outdated(before: list[ObservableSpec], after: list[ObservableSpec]) -> list[ObservableSpec]:
    old = {each.id: each for each in before if each.parents}
    return [
        part
        for part in after
        if part.id in old
        and part.parents
        and _has_other_parents(old[part.id], part)
        and part.distribution == old[part.id].distribution
    ]
