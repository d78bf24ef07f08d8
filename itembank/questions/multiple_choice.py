"""Pick every option that applies."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from itembank.questions.base import PARTIAL, RIGHT, WRONG, Answer, Order
from itembank.questions.options import ChoosingQuestion, check_among
from itembank.strict import OneOrMore, Text


class MultipleChoice(ChoosingQuestion):
    key: Annotated[list[Text], Field(min_length=1), OneOrMore]
    partial_credit: bool = False

    label: ClassVar[str] = "Multiple choice"
    template: ClassVar[str] = "questions/multiple_choice.html"

    @model_validator(mode="after")
    def _keys_are_options(self) -> Self:
        check_among(self.key, self.shown_options)
        if any(option.state for option in self.options):
            raise ValueError("only a single choice's options can point to states")
        return self

    @property
    def outcomes(self) -> list[str]:
        return [WRONG, PARTIAL, RIGHT] if self.partial_credit else [WRONG, RIGHT]

    @property
    def guess(self) -> float:
        return float(1 / (2 ** len(self.options) - 1))

    def read(self, typed: Sequence[str], order: Order) -> Answer:
        return sorted(set(self.positions(typed, order, "Choose at least one answer.")), key=int)

    def mark(self, answer: Answer) -> str:
        chosen, key = set(answer), set(self.right_answer())
        if chosen == key:
            return RIGHT
        # The share of right options found, less the share of wrong ones taken: ticking
        # everything earns nothing.
        credit = len(chosen & key) / len(key)
        credit -= len(chosen - key) / max(len(self.options) - len(key), 1)
        return PARTIAL if self.partial_credit and credit >= 0.5 else WRONG

    def right_answer(self) -> Answer:
        return [str(at) for at, text in enumerate(self.shown_options) if text in self.key]

    def wrong_answer(self) -> Answer:
        others = [str(at) for at, text in enumerate(self.shown_options) if text not in self.key]
        return others or ["0"]
