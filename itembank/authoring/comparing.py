"""What differs between two banks, or two versions of a question."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any

from itembank.bank.schema import Bank
from itembank.problems import Path
from itembank.questions.base import GUIDANCE, Question
from itembank.questions.short_text import ShortText

_SECTIONS = {
    "proficiencies": "Skills",
    "task_models": "Task models",
    "evidence_models": "Evidence models",
    "tasks": "Tasks",
    "assessments": "Assessments",
    "images": "Images",
}
_VARIABLES = ("observables", "locals")
_LONGEST_SHOWN = 120


@dataclass(frozen=True)
class Difference:
    id: str
    key: str
    before: str
    after: str
    in_distribution: bool


@dataclass(frozen=True)
class Section:
    title: str
    added: list[str]
    removed: list[str]
    changed: list[str]
    differences: list[Difference]
    unchanged: int


class Change(Flag):
    """The ways in which a question can change. Its feedback, solution and hint do not count."""

    WORDING = auto()
    ORDER = auto()  # Of the options, whose positions are what a stored answer holds.
    OFFER = auto()  # Which answers can be given.
    OUTCOMES = auto()  # Which marks they can get.
    MARKING = auto()  # Which answer gets which mark.
    # Which typed answers are right besides the key. The task measures what it did before.
    ALSO_RIGHT = auto()


def question_changes(before: Question, after: Question) -> Change:
    old, new = _aspects(before), _aspects(after)
    return Change(sum(aspect.value for aspect in Change if old[aspect] != new[aspect]))


def _aspects(question: Question) -> dict[Change, Any]:
    settings = {k: v for k, v in vars(question).items() if k not in GUIDANCE}
    wording = [settings.pop(key, None) for key in ("prompt", "shuffle", "rubric")]
    states = {option.text: option.state for option in settings.pop("options", []) if option.state}
    states |= {each.text: each.state for each in settings.pop("wrong_answers", []) if each.state}
    settings.pop("distractors", None)
    regions = sorted(zip(question.shown_options, settings.pop("regions", []), strict=False))
    places = regions, settings.pop("x_axis", None), settings.pop("y_axis", None)
    also_right = settings.pop("also_right", [])
    if isinstance(question, ShortText):
        settings["key"], *also_right = question.key
    return {
        Change.WORDING: wording,
        Change.ORDER: question.shown_options,
        Change.OFFER: (question.type, sorted(question.shown_options), question.slots, places),
        Change.OUTCOMES: question.outcomes,
        Change.ALSO_RIGHT: set(also_right),
        # All that is left, so that a setting of a new type of question cannot be overlooked.
        Change.MARKING: (settings, states),
    }


def compare(before: Bank, after: Bank) -> list[Section]:
    """Only the sections that differ."""
    sections = []
    for key, title in _SECTIONS.items():
        old, new = (
            {getattr(each, "id", None) or each.name: each for each in getattr(bank, key)}
            for bank in (before, after)
        )
        differences = [
            each
            for id in new
            if id in old and old[id] is not new[id]
            for each in _differences(id, old[id].plain(), new[id].plain())
        ]
        added, removed = [id for id in new if id not in old], [id for id in old if id not in new]
        changed = list(dict.fromkeys(each.id for each in differences))
        if added or removed or changed:
            unchanged = len(new) - len(added) - len(changed)
            sections.append(Section(title, added, removed, changed, differences, unchanged))
    return sections


def _differences(id: str, old: Any, new: Any, path: Path = ()) -> Iterator[Difference]:
    if old == new:
        return
    if path and path[-1] in _VARIABLES and isinstance(old or new, list):
        old, new = ({each.get("id", ""): each for each in side or []} for side in (old, new))
    if path[-1:] == ("learnt",):
        old, new = (each and f"Values from {each['answers']:,} answers" for each in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(id, old.get(key), new.get(key), (*path, key))
        return
    # A variable's own keys come first in a skill's path, and otherwise follow its list and its id.
    start = next((at + 2 for at, step in enumerate(path) if step in _VARIABLES), 0)
    key = " ".join(step for at, step in enumerate(path) if step and at != start - 2)
    in_distribution = path[start:][:1] in [("distribution",), ("learnt",)]
    yield Difference(id, key, _shown(old), _shown(new), in_distribution)


def _shown(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
