"""One thing that needs a teacher, with the page on which to deal with it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cat_app.classes.models import SchoolClass


class Matter(StrEnum):
    RUNNING = "running"
    LATE_ANSWER = "late_answer"
    TO_RATE = "to_rate"
    WORKSHEET = "worksheet"
    RUSHING = "rushing"
    STUCK = "stuck"
    FAILING_PRACTICE = "failing_practice"


class NamedPupil(NamedTuple):
    id: int
    name: str
    page: str


@dataclass(frozen=True)
class Need:
    matter: Matter
    school_class: SchoolClass
    subject: str  # The name of the assignment or skill.
    text: str
    action: str
    page: str
    assignment: int | None = None
    skill: str | None = None
    pupils: list[NamedPupil] = field(default_factory=list)
