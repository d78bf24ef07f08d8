"""Bring the published tasks of one task model into line with the author's own, in one step."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, partial
from typing import Any

from django import forms

from cat_app.corrections.correcting import copies_in, own_copies, published_changes, releases_in_use
from cat_app.corrections.edits import (
    Edit,
    Rekeying,
    Void,
    Voiding,
    asks_the_same,
    changed_settings,
    editable,
)
from cat_app.corrections.forms import note_field
from itembank.authoring.comparing import Change, question_changes
from itembank.authoring.storing import load_bank
from itembank.bank.compiler import CompiledTask, Part
from itembank.models import Release, TaskModel
from itembank.problems import BadInput
from itembank.questions.base import GUIDANCE, Question
from itembank.releases.opening import frozen_bank, open_release
from itembank.rendering.tasks import review
from itembank.views import image_addresses

_NOT_MARKING = {*GUIDANCE, "distractors"}


class Kind(Enum):
    REKEYED = "The same question, with another key"
    REWORDED = "Other words, with another key"
    UNFIT = "Your key cannot be given to them"
    RETIRED = "You have retired or deleted them"


_REMEDIES = {
    Kind.REKEYED: "Give your keys to those that ask the same question",
    Kind.REWORDED: "Give your keys to those in other words, since they mean the same",
    Kind.UNFIT: "Void those that cannot take your key, as when no option was right",
    Kind.RETIRED: "Void those that you have retired or deleted",
}


@dataclass(frozen=True)
class Difference:
    """One way in which a part was published, in however many releases."""

    task: str
    part: Part
    own_part: Part | None
    published: Any = field(repr=False)  # These two are for showing.
    own: Any = field(repr=False)

    @cached_property
    def settings(self) -> list[str]:
        """Those of marking that differ, besides the key."""
        changed = _settings(self.part, self.own_part) if self.own_part else {}
        return [name.replace("_", " ") for name in changed if name not in {"key", *_NOT_MARKING}]


class FamilyForm(forms.Form):
    def __init__(self, data: Any, model: TaskModel) -> None:
        super().__init__(data)
        self.groups = _groups(model)
        for kind in self.groups:
            self.fields[kind.name.lower()] = forms.BooleanField(
                label=_REMEDIES[kind], required=False, initial=kind in (Kind.REKEYED, Kind.UNFIT)
            )
        self.fields["note"] = note_field()

    def clean(self) -> None:
        rekeyed: dict[str, list[Difference]] = defaultdict(list)
        voided: dict[str, list[Difference]] = defaultdict(list)
        for kind, differences in self.groups.items():
            for each in differences if self.cleaned_data[kind.name.lower()] else ():
                (voided if kind in (Kind.UNFIT, Kind.RETIRED) else rekeyed)[each.task].append(each)
        if not rekeyed and not voided:
            raise forms.ValidationError("Nothing is ticked, so nothing would change.")
        self.edits: dict[str, dict[str, Edit]] = {
            id: {each.part.id: partial(_rekey, listed) for each in listed}
            for id, listed in rekeyed.items()
        }
        self.voids: dict[str, Void] = {id: partial(_void, listed) for id, listed in voided.items()}


def _rekey(listed: Sequence[Difference], copy: Part) -> Question | None:
    own = next((each.own_part for each in listed if _is_same(each.part, copy)), None)
    return _with_marking_of(own, copy) if own else None


def _void(listed: Sequence[Difference], copy: CompiledTask) -> bool:
    return any(_is_same(each.part, part) for each in listed for part in copy.parts)


def _groups(model: TaskModel) -> dict[Kind, list[Difference]]:
    ids = list(model.bank.tasks.filter(task_model=model).values_list("key", flat=True))
    own = own_copies(model.bank, ids)
    images = image_addresses(load_bank(model.bank, tasks=[]))
    found: dict[str, list[tuple[Kind, Difference]]] = defaultdict(list)
    for release, task in _published(model):
        mine = _counterpart(task, own)
        for part in (each for each in task.parts if each.spec.question):
            if any(_is_same(each.part, part) for _, each in found[task.id]):
                continue
            own_part = next((p for p in mine.parts if p.id == part.id), None) if mine else None
            if kind := _kind(part, own_part):
                shown = _shown(task, part, open_release(release.pk).images)
                own_shown = mine and own_part and _shown(mine, own_part, images)
                found[task.id].append((kind, Difference(task.id, part, own_part, shown, own_shown)))
    pairs = [pair for each in found.values() for pair in each]
    groups = {kind: [each for its, each in pairs if its == kind] for kind in Kind}
    return {kind: differences for kind, differences in groups.items() if differences}


def _published(model: TaskModel) -> Iterator[tuple[Release, CompiledTask]]:
    """Releases are asked which tasks were the model's, as the author may have deleted some."""
    for release in releases_in_use(model.bank):
        ids = [task.id for task in frozen_bank(release.pk).tasks if task.task_model == model.key]
        for task in copies_in(release, ids).values():
            yield release, task


def _counterpart(task: CompiledTask, own: Mapping[str, CompiledTask]) -> CompiledTask | None:
    """A task that was deleted, and made again with another key, has another id."""
    if not (mine := own.get(task.id)):
        alike = [each for each in own.values() if Voiding(task)(each)]
        mine = alike[0] if len(alike) == 1 else None
    return mine if mine and mine.spec.status != "retired" else None


def _kind(published: Part, own: Part | None) -> Kind | None:
    """None if they are marked alike."""
    if not own or not own.spec.question:
        return Kind.RETIRED
    if own.question.type != published.question.type:
        return Kind.UNFIT
    if _settings(published, own).keys() <= _NOT_MARKING:
        return None
    try:
        published_changes(published, _with_marking_of(own, published))
    except BadInput:
        return Kind.UNFIT
    return Kind.REKEYED if asks_the_same(published, own) else Kind.REWORDED


def _settings(published: Part, own: Part) -> dict[str, Any]:
    if own.question.type != published.question.type:
        return {}
    return changed_settings(editable(published.question), editable(own.question))


def _with_marking_of(own: Part, copy: Part) -> Question:
    question = Rekeying(copy, _settings(copy, own))(copy)
    if not question or question_changes(copy.question, question) & (Change.OFFER | Change.ORDER):
        raise BadInput("it would offer other options")
    return question


def _is_same(one: Part, other: Part) -> bool:
    return (one.id, one.stimulus, one.spec.question) == (
        other.id,
        other.stimulus,
        other.spec.question,
    )


def _shown(task: CompiledTask, part: Part, images: Any) -> Any:
    return review(replace(task, parts=(part,)), images, {}, {})
