"""What differs between two banks, for previews and for comparing releases."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from itembank.bank.schema import Bank

_SECTIONS = {
    "proficiencies": "Skills",
    "task_models": "Task models",
    "evidence_models": "Evidence models",
    "tasks": "Tasks",
    "assessments": "Assessments",
    "images": "Images",
}
_LONGEST_SHOWN = 120


@dataclass(frozen=True)
class Difference:
    id: str
    key: str
    before: str
    after: str


@dataclass(frozen=True)
class Section:
    title: str
    added: list[str]
    removed: list[str]
    changed: list[str]
    differences: list[Difference]
    unchanged: int


def compare(before: Bank, after: Bank) -> list[Section]:
    """Only the sections that differ."""
    sections = []
    for key, title in _SECTIONS.items():
        old, new = (
            {getattr(each, "id", None) or each.name: each for each in getattr(bank, key)}
            for bank in (before, after)
        )
        differences = [
            Difference(id, *each)
            for id in new
            if id in old and old[id] is not new[id]
            for each in _differences(old[id].plain(), new[id].plain())
        ]
        added, removed = [id for id in new if id not in old], [id for id in old if id not in new]
        changed = list(dict.fromkeys(each.id for each in differences))
        if added or removed or changed:
            unchanged = len(new) - len(added) - len(changed)
            sections.append(Section(title, added, removed, changed, differences, unchanged))
    return sections


def _differences(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str, str]]:
    if old == new:
        return
    if path[-1:] in (("observables",), ("locals",)):
        old, new = ({each.get("id", ""): each for each in side or []} for side in (old, new))
        path = path[:-1]
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), (*path, key))
    else:
        yield " ".join(filter(None, path)), _shown(old), _shown(new)


def _shown(value: Any) -> str:
    text = (
        ""
        if value is None
        else value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False)
    )
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
