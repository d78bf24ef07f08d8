"""Give a task the wrong answers of its template's misconceptions, and see that each is its own."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from itembank.bank.schema import Misconception, TaskSpec
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import GUIDANCE, PARTIAL, RIGHT, WRONG, Question, UnreadableAnswer
from itembank.questions.choice import Choice
from itembank.questions.maths.forms import WHOLE_NUMBER
from itembank.questions.maths.units import read_quantity
from itembank.questions.number import NumberQuestion
from itembank.questions.typed import TypedQuestion
from scoring.errors import ModelError, unknown

_NO_SETTINGS = {"type", "prompt", "key", "also_right", "wrong_answers", *GUIDANCE}


class Indistinct(ArithmeticError):
    """In this draw, an answer would not tell a misconception from the key or from another."""


def add_misconceptions(content: dict[str, Any], named: Sequence[Misconception]) -> None:
    """To a task's filled-in content: as wrong answers if it is typed, and otherwise as options."""
    for each in named:
        question = _question(content, each.part)
        kind = QUESTION_TYPES.get(str(question.get("type")), Question)
        entry = {"text": each.answer, "state": each.name, "feedback": each.feedback}
        if each.name in (WRONG, PARTIAL, RIGHT):
            raise ModelError(f"'{each.name}' is a mark, and cannot name a misconception")
        if issubclass(kind, TypedQuestion):
            question["wrong_answers"] = [*_listed(question.get("wrong_answers")), entry]
        elif issubclass(kind, Choice):
            options = _listed(question.get("options")) or [question.get("key")]
            if each.answer == question.get("key"):
                raise Indistinct(f"'{each.name}' gives the right answer")
            at = options.index(each.answer) if each.answer in options else len(options)
            question["options"] = [*options[:at], entry, *options[at + 1 :]]
        else:
            raise ModelError("misconceptions need a number, expression, text or single choice")


def check_misconceptions(task: TaskSpec, named: Sequence[Misconception]) -> None:
    """Raises Indistinct unless each one's answer would be marked as that misconception."""
    for at, part in enumerate(task.observables):
        own = [each for each in named if each.part == part.id or not (each.part or at)]
        if own and isinstance(part.question, TypedQuestion):
            if not _are_plainly_apart(part.question):
                inferred = part.question.infer(task.stimulus or "")
                _check_typed(part.question.with_inferred(inferred), own)
        elif own and isinstance(part.question, Choice):
            values = [_meaning(text) for text in part.question.shown_options]
            for each in own:
                if values.count(_meaning(each.answer)) > 1:
                    raise Indistinct(f"'{each.name}' gives {each.answer}, equal to another option")


def _are_plainly_apart(question: TypedQuestion) -> bool:
    """True if its answers are exact numbers that all differ, whatever its wording asks for. This
    spares working out the marking, which is slow; False means only that the full check is needed.
    """
    if not isinstance(question, NumberQuestion):
        return False
    is_whole = question.form == WHOLE_NUMBER
    if question.model_fields_set - _NO_SETTINGS - ({"form"} if is_whole else set()):
        return False
    texts = [each.text for each in question.wrong_answers]
    if question.also_right:
        return False
    if "." not in question.key and any("." in text or "," in text for text in texts):
        return False  # If the task is to simplify a fraction, a decimal is asked again.
    meanings = [each for each in map(_meaning, texts) if isinstance(each, tuple)]
    values = {value for value, unit in meanings if unit in ("", question.unit)}
    return len(values - {question.value}) == len(texts)


def _check_typed(question: TypedQuestion, named: Sequence[Misconception]) -> None:
    unreachable = question.unreachable_wrong_answers
    for each in named:
        if each.answer in unreachable:
            instead = unreachable[each.answer]
            causes = {RIGHT: "is marked right", None: "would be asked again"}
            cause = causes.get(instead, f"is the same as the wrong answer {instead}")
            raise Indistinct(f"'{each.name}' gives {each.answer}, which {cause}")


def _meaning(option: str) -> tuple[Fraction, str] | str:
    """So that 2/4 is seen to equal 0.5."""
    try:
        quantity = read_quantity(option.strip("$"))
    except UnreadableAnswer:
        return option
    return quantity.numeral.value, quantity.unit


def _question(content: dict[str, Any], id: str | None) -> dict[str, Any]:
    parts = [each for each in _listed(content.get("observables")) if isinstance(each, dict)]
    by_id = {str(part.get("id") or "answer"): part for part in parts}
    if id and id not in by_id:
        raise ModelError(f"for a misconception, {unknown('part', id, by_id)}")
    question = by_id[id].get("question") if id else parts and parts[0].get("question")
    if not isinstance(question, dict):
        raise ModelError("misconceptions need a question in the template itself")
    return question


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
