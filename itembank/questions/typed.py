"""What the questions that are answered by typing a line have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import Field, PrivateAttr, model_validator

from itembank import limits
from itembank.markup.dialect import without_figures
from itembank.questions.base import (
    PARTIAL,
    RIGHT,
    WRONG,
    Answer,
    Order,
    Question,
    UnreadableAnswer,
    one_entry,
)
from itembank.questions.options import Option
from itembank.validation import FieldError, OneOrMore


@dataclass(frozen=True)
class Inferred:
    """Releases store this, so a new field's default must leave their marking as it was."""

    form: str = ""
    letters: str = ""  # Those that the question mentions.
    copies: list[str] = field(default_factory=list)  # Its own formulas that have the key's value.
    # Such as n = 4, from "Find |n| when n = 4". The key's own value, but named as the question's.
    givens: list[str] = field(default_factory=list)
    without_signs: bool = False  # Is the task to write 4 × a × b as 4ab?
    has_roots: bool = False  # Or π, logarithms or absolute values, in its own formulas.
    unit: str = ""  # The one that its wording asks for.
    decimal_places: int | None = None
    significant_figures: int | None = None
    as_in_0_3: bool = False

    @property
    def asks_precision(self) -> bool:
        return self.decimal_places is not None or bool(self.significant_figures)


@dataclass(frozen=True)
class Entry:
    """How the box for an answer is shown. Nothing in it may give the answer away."""

    instructions: list[str] = field(default_factory=list)  # What the marking insists on.
    hint: str = ""  # How to type it.
    keypad: list[str] = field(default_factory=list)
    before: str = ""  # A currency.
    after: str = ""  # A unit.
    # These become instructions where they are translated, since the words depend on the number.
    decimal_places: int | None = None
    significant_figures: int | None = None


class TypedQuestion(Question):
    wrong_answers: Annotated[list[Option], Field(max_length=limits.OPTIONS), OneOrMore] = Field(
        [], description="Wrong answers that name a misconception, or have feedback of their own."
    )

    _inferred: Inferred | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _no_wrong_answer_is_right(self) -> Self:
        for at, each in enumerate(self.wrong_answers):
            if each.state == RIGHT:
                raise FieldError("a wrong answer cannot be right", "wrong_answers", at, "state")
        return self

    def infer(self, stimulus: str) -> Any:
        wording = without_figures(f"{stimulus}\n\n{self.prompt}")
        inferred, usual = vars(self._infer(wording)), vars(Inferred())
        return {name: value for name, value in inferred.items() if value != usual[name]}

    def with_inferred(self, inferred: Any) -> Self:
        copy = self.model_copy()
        copy._inferred = Inferred(as_in_0_3=True) if inferred is None else Inferred(**inferred)
        return copy

    @property
    def inferred(self) -> Inferred:
        """A question that is not part of a task has only its own prompt to go by."""
        return self._inferred or self._infer(without_figures(self.prompt))

    @property
    def entry(self) -> Entry:
        return Entry()

    @property
    def outcomes(self) -> list[str]:
        named = [each.state for each in self.wrong_answers]
        between = [PARTIAL] * (PARTIAL in named) + self._credited_states
        return list(dict.fromkeys([WRONG, *self.misconceptions, *between, RIGHT]))

    @property
    def misconceptions(self) -> list[str]:
        named = dict.fromkeys(each.state for each in self.wrong_answers)
        return [s for s in named if s and s not in (WRONG, PARTIAL, *self._credited_states)]

    @property
    def wrong_states(self) -> list[str]:
        # Anything at all can be typed, so most wrong answers are none of those foreseen.
        return [WRONG] * 3 + [each.state or WRONG for each in self.wrong_answers]

    @property
    def markup(self) -> list[str]:
        return super().markup + [each.feedback or "" for each in self.wrong_answers]

    def read(self, typed: Sequence[str], order: Order) -> Answer:
        text = one_entry(typed, limits.TYPED_ANSWER_LENGTH)
        self._check(text)
        return [text]

    def mark(self, answer: Answer) -> str:
        state = self._mark(answer[0])
        foreseen = self._foreseen(answer[0]) if state != RIGHT else None
        return (foreseen and foreseen.state) or state

    def feedback_on(self, answer: Answer) -> list[str]:
        """Stored answers may have been typed for a key that has since been corrected."""
        try:
            is_wrong = answer and self.wrong_answers and self._mark(answer[0]) != RIGHT
            foreseen = self._foreseen(answer[0]) if is_wrong else None
        except ValueError:
            foreseen = None
        own = [foreseen.feedback] if foreseen and foreseen.feedback else []
        return own + super().feedback_on(answer)

    def accepting(self, text: str) -> Self:
        """A copy for which this answer is right too."""
        raise NotImplementedError

    def as_tex(self, text: str) -> str:
        """How the text would be read, or nothing for words. Raises UnreadableAnswer."""
        return ""

    @property
    def marking_summary(self) -> list[str]:
        """For its author: what the marking insists on, and what was inferred."""
        return []

    @property
    def unreachable_wrong_answers(self) -> dict[str, str | None]:
        """Listed wrong answers that never get their own state or feedback, each with the earlier
        listed answer or the mark that it gets instead, or None if it would be asked again.
        """
        unreachable: dict[str, str | None] = {}
        for each in self.wrong_answers:
            try:
                [text] = self.read([self._as_typed(each.text)], [])
            except UnreadableAnswer:
                unreachable[each.text] = None
                continue
            if self._mark(text) == RIGHT:
                unreachable[each.text] = RIGHT
            elif (first := self._foreseen(text)) and first is not each:
                unreachable[each.text] = first.text
        return unreachable

    def _as_typed(self, listed: str) -> str:
        return listed

    @property
    def _credited_states(self) -> list[str]:
        """Those between wrong and right that its own settings give, lowest first."""
        return []

    def _infer(self, wording: str) -> Inferred:
        return Inferred()

    def _check(self, text: str) -> None:
        """Raise UnreadableAnswer if it must be asked again."""

    def _mark(self, text: str) -> str:
        raise NotImplementedError

    def _matches(self, text: str, listed: str) -> bool:
        raise NotImplementedError

    def _foreseen(self, text: str) -> Option | None:
        return next((each for each in self.wrong_answers if self._matches(text, each.text)), None)
