"""The columns of the sheets of skills and of questions."""

from collections.abc import Collection, Mapping
from functools import cache
from string import ascii_lowercase
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from itembank import limits
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import GUIDANCE, Question

Cells = Mapping[str, str]  # A row, by column.

SKILL_COLUMNS = (
    *("id", "name", "stage", "levels", "mastery", "part_of", "requires", "usually_requires"),
    *("can_do", "lesson", "standard"),
)
TASK_COLUMNS = ("stimulus", "context", "seconds", "status", "task_model")
PART_COLUMNS = ("skills", "needs", "difficulty")
FEATURE = "feature:"
DEFAULT_LEVELS = ["no", "yes"]

LETTERS = [*ascii_lowercase, *(f"a{letter}" for letter in ascii_lowercase)][: limits.OPTIONS]
OPTIONS, MATCHES, STATES, FEEDBACKS = (
    [f"{kind}_{letter}" for letter in LETTERS] for kind in ("option", "match", "state", "feedback")
)
WRONG_ANSWERS = [f"wrong_{letter}" for letter in LETTERS]
LETTERED = {*OPTIONS, *WRONG_ANSWERS, *MATCHES, *STATES, *FEEDBACKS}
# The fields of a question that are spread over those lettered columns, an entry in each.
LETTERED_FIELDS = ("options", "rubric", "items", "distractors", "wrong_answers")

# Authors know the columns in this order. Those of a new type of question come after them.
_ORDER = [*GUIDANCE, "tolerance", "partly_right"]
_ORDER += ["shuffle", "simplest_form", "partial_credit", "case_sensitive"]


@cache
def settings_of(kind: type[Question]) -> dict[str, type]:
    """Its fields that fit in one cell, each with what it holds: bool, int, float, str or list."""
    fields = {name: _cell_type(field.annotation) for name, field in kind.model_fields.items()}
    return {name: held for name, held in fields.items() if held and name not in LETTERED_FIELDS}


def setting_columns() -> Mapping[str, set[type]]:
    """A column for each setting of any type of question, with what the types keep in it."""
    return _setting_columns(*QUESTION_TYPES.values())


def include_question(columns: Collection[str]) -> bool:
    """Does any of these columns hold part of the question itself?"""
    return not (LETTERED.isdisjoint(columns) and setting_columns().keys().isdisjoint(columns))


def features_in(cells: Cells) -> dict[str, str]:
    return {c.removeprefix(FEATURE): text for c, text in cells.items() if c.startswith(FEATURE)}


@cache
def _setting_columns(*kinds: type[Question]) -> dict[str, set[type]]:
    columns: dict[str, set[type]] = {name: set() for name in _ORDER}
    for kind in kinds:
        for name, held in settings_of(kind).items():
            columns.setdefault(name, set()).add(held)
    return columns


def _cell_type(annotation: Any) -> type | None:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        return _cell_type(next(each for each in arguments if each is not NoneType))
    if origin is Literal:
        return type(arguments[0])
    if origin is list:
        return list if _cell_type(arguments[0]) in (int, float, str) else None
    return annotation if annotation in (bool, int, float, str) else None
