"""The course that comes with Centiban, joined into one bank from a file for each topic."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from itembank.bank.schema import Bank
from itembank.formats.bank_file import load_yaml
from itembank.problems import BadInput, in_file

MATHS = Path(__file__).parent / "maths"
_TOPIC_KEYS = ("proficiencies", "task_models")


def maths_topics() -> list[str]:
    """Each as strand/topic."""
    return sorted(f"{path.parent.name}/{path.stem}" for path in MATHS.glob("*/*.yaml"))


@cache
def maths_version() -> str:
    """A digest of its files, which is the same whatever ends their lines."""
    names = ["course", *maths_topics()]
    texts = [(MATHS / f"{name}.yaml").read_text(encoding="utf-8") for name in names]
    return sha256("".join(texts).encode()).hexdigest()


def maths_bank(*parts: str) -> Bank:
    """The course's skills and templates, with no tasks made yet.

    Given strands or topics, it has only those, without the prerequisites that lie outside them.
    """
    head = _read(MATHS / "course.yaml")
    topics = [
        _topic(name, head)
        for name in maths_topics()
        if not parts or {name, name.partition("/")[0]} & {*parts}
    ]
    skills = [skill for topic in topics for skill in topic.proficiencies]
    if parts:
        ids = {skill.id for skill in skills}
        skills = [
            skill.model_copy(
                update={"usually_requires": [id for id in skill.prerequisites if id in ids] or None}
            )
            for skill in skills
        ]
    bank, used = Bank.checked(head), {skill.part_of for skill in skills}
    strands = [strand for strand in bank.proficiencies if strand.id in used]
    place = {strand.id: at for at, strand in enumerate(strands)}
    skills.sort(key=lambda skill: (place.get(skill.part_of or "", 0), skill.stage or 0))
    models = [model for topic in topics for model in topic.task_models]
    return bank.with_(proficiencies=[*strands, *skills], task_models=models)


def _topic(name: str, head: dict[str, Any]) -> Bank:
    content = _read(MATHS / f"{name}.yaml")
    with in_file(f"{name}.yaml"):
        if set(content) != set(_TOPIC_KEYS):
            raise BadInput(f"a topic has just the keys {' and '.join(_TOPIC_KEYS)}")
        return Bank.checked({"format": head["format"], "id": head["id"], **content})


def _read(path: Path) -> dict[str, Any]:
    with in_file(f"{path.parent.name}/{path.name}"):
        return load_yaml(path.read_text(encoding="utf-8")) or {}
