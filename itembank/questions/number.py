"""Type a number: whole, decimal, a fraction or a mixed number."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from itembank import limits
from itembank.questions.base import (
    RIGHT,
    WRONG,
    Answer,
    Order,
    Question,
    UnreadableAnswer,
    one_entry,
)
from itembank.questions.numerals import read_numeral
from itembank.strict import Name

UNSIMPLIFIED = "unsimplified"


class NumberQuestion(Question):
    key: Name
    tolerance: Annotated[float, Field(allow_inf_nan=False, ge=0)] = 0.0
    simplest_form: bool = False
    # With `simplest_form`: is "equal but not simplified" a state of its own, rather than wrong?
    partial_credit: bool = False

    label: ClassVar[str] = "Number"
    template: ClassVar[str] = "questions/number.html"

    @model_validator(mode="after")
    def _key_is_a_number(self) -> Self:
        try:
            key = read_numeral(self.key)
        except UnreadableAnswer as error:
            dated = re.fullmatch(r"\d+([-/.])\d+\1\d+( [\d:]+)?", self.key)
            hint = (
                "It is a date, perhaps made from a fraction by a spreadsheet." if dated else error
            )
            raise ValueError(f"the key '{self.key}' is unclear. {hint}") from None
        if self.simplest_form and not key.simplest:
            raise ValueError(f"the key '{self.key}' is not itself in simplest form")
        return self

    @property
    def outcomes(self) -> list[str]:
        own_state = self.simplest_form and self.partial_credit
        return [WRONG, UNSIMPLIFIED, RIGHT] if own_state else [WRONG, RIGHT]

    def read(self, typed: Sequence[str], order: Order) -> Answer:
        text = one_entry(typed, limits.TYPED_ANSWER_LENGTH)
        # A decimal would sidestep the simplifying. It is sent back whether right or wrong.
        decimal = read_numeral(text).decimal
        if decimal and self.simplest_form and not read_numeral(self.key).decimal:
            raise UnreadableAnswer("Please give a fraction or mixed number, not a decimal.")
        return [text]

    def mark(self, answer: Answer) -> str:
        given = read_numeral(answer[0])
        if abs(given.value - read_numeral(self.key).value) > Fraction(str(self.tolerance)):
            return WRONG
        return self.outcomes[-2] if self.simplest_form and not given.simplest else RIGHT

    def right_answer(self) -> Answer:
        return [self.key]

    def wrong_answer(self) -> Answer:
        return [str(read_numeral(self.key).value + int(self.tolerance) + 1)]
