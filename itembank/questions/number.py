"""Type a number: whole, decimal, a fraction or a mixed number, with any unit that the key has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from itembank import limits
from itembank.questions import rules_0_3
from itembank.questions.base import PARTIAL, PARTLY_RIGHT, RIGHT, WRONG, Answer, UnreadableAnswer, _
from itembank.questions.mathematical import UNSIMPLIFIED, MathsQuestion
from itembank.questions.maths import forms
from itembank.questions.maths.equivalence import equivalent
from itembank.questions.maths.numerals import (
    NotANumber,
    Notation,
    Numeral,
    places_for_figures,
    read_numeral,
    rounded,
    to_places,
    ungrouped,
)
from itembank.questions.maths.reading import without_tex
from itembank.questions.maths.statements import Statement
from itembank.questions.maths.structure import numeral_of, written_alike
from itembank.questions.maths.terms import Term
from itembank.questions.maths.tex import numeral_tex
from itembank.questions.maths.units import (
    CURRENCIES,
    GROUPED_BY_COMMAS,
    PERCENT,
    Quantity,
    read_quantity,
    same_unit,
    with_unit,
)
from itembank.questions.maths.wording import groups_thousands, unit_asked
from itembank.questions.typed import Entry, Inferred
from itembank.validation import FieldError, Name, OneOrMore

_IDLE_WORDS = re.compile(
    r"^ *(about|roughly) | (each|left( over)?|in (all|total)|altogether)[. ]*$", re.IGNORECASE
)
_MARGIN = re.compile(r"±|\+/?-")
_MEASURE = re.compile(rf"[{CURRENCIES}]?\d[\d.,]* ?[^\W\d]{{0,12}}[²³]?")


class NumberQuestion(MathsQuestion):
    tolerance: Annotated[float, Field(allow_inf_nan=False, ge=0)] = 0.0
    # Each a number, or a number and a margin: `1822 ± 2`.
    partly_right: Annotated[
        list[Name], Field(max_length=limits.OPTIONS), OneOrMore, PARTLY_RIGHT
    ] = []
    unit_required: bool = Field(
        False, description="The key's unit must be typed. Otherwise it is shown beside the box."
    )
    decimal_places: Annotated[int, Field(ge=0, le=12)] | None = Field(
        None, description="The answer must be the key, rounded to exactly this many places."
    )
    significant_figures: Annotated[int, Field(ge=1, le=12)] | None = Field(
        None, description="The answer must be the key, rounded to exactly this many figures."
    )

    label: ClassVar[str] = "Number"
    template: ClassVar[str] = "questions/typed.html"
    between_keys: ClassVar[str] = r"\s*\n\s*| or "

    @model_validator(mode="after")
    def _key_is_a_number(self) -> Self:
        try:
            key = self._key if groups_thousands(self.prompt) else read_quantity(self.key)
        except UnreadableAnswer as error:
            dated = re.fullmatch(r"\d+([-/.])\d+\1\d+( [\d:]+)?", self.key)
            hint = (
                "It is a date, perhaps made from a fraction by a spreadsheet." if dated else error
            )
            raise FieldError(f"the key '{self.key}' is unclear. {hint}", "key") from None
        if self.simplest_form and not key.numeral.simplest:
            raise FieldError(f"the key '{self.key}' is not itself in simplest form", "key")
        if self.form and not forms.FORMS[self.form].is_about_notation:
            raise FieldError(f"the form {self.form} is for expressions, not numbers", "form")
        if self.unit_required and not key.unit:
            raise FieldError("write the unit in the key, as in 12 cm", "unit_required")
        if self.decimal_places is not None and self.significant_figures:
            raise FieldError("ask for decimal places or for figures, not both", "decimal_places")
        self._check_form_of_key()
        return self

    @model_validator(mode="after")
    def _other_answers_are_numbers(self) -> Self:
        wrong = [each.text for each in self.wrong_answers]
        lists = {"also_right": self.also_right, "partly_right": self.partly_right}
        for name, texts in (lists | {"wrong_answers": wrong}).items():
            for at, text in enumerate(texts):
                try:
                    self._centre_and_margin(text)
                except UnreadableAnswer:
                    what = name.removesuffix("_answers").replace("_", " ")
                    problem = f"the {what} answer '{text}' must be a number, or like 1822 ± 2"
                    raise FieldError(problem, name, at) from None
        return self

    @property
    def value(self) -> Fraction:
        """Of the key, in its own unit."""
        return self._key.numeral.value

    @property
    def unit(self) -> str:
        return self._key.unit

    @property
    def right_ranges(self) -> list[tuple[Fraction, Fraction]]:
        """The centre and margin of each right answer, the key's first."""
        listed = [(self.value, Fraction(0)), *map(self._centre_and_margin, self.also_right)]
        tolerance = Fraction(str(self.tolerance) if self.tolerance else 0)
        return [(self._target(centre), margin or tolerance) for centre, margin in listed]

    @property
    def partial_ranges(self) -> list[tuple[Fraction, Fraction]]:
        return list(map(self._centre_and_margin, self.partly_right))

    @property
    def entry(self) -> Entry:
        unit, form = self.unit, self.required_form
        instructions = [forms.FORMS[form].instruction]
        if self.unit_required:
            instructions.append(_("Give the unit too."))
        # The examples are odd ones, so that none is likely to be an answer.
        hint = _("You can type a fraction like 4/19, or a mixed number like 6 4/19.")
        keypad = [*"-/ "]
        if form == forms.STANDARD_FORM or self._key.numeral.notation is Notation.POWER_OF_TEN:
            hint, keypad = _("You can type a power of ten like 7.19*10^8."), ["-", "×10^"]
        elif self._is_without_fractions:
            hint, keypad = "", ["-"]
        elif form in (forms.FRACTION, forms.SAME_DENOMINATOR):
            hint, keypad = _("You can type a fraction like 4/19."), [*"-/"]
        elif form == forms.MIXED:
            hint = _("Put a space after the whole number, like 6 4/19.")
        if self.unit_required:
            unit, keypad = "", [*keypad, *"²³°%"]
        before, after = (unit, "") if unit in [*CURRENCIES] else ("", unit)
        precision = self.decimal_places, self.significant_figures
        return Entry(list(filter(None, instructions)), hint, keypad, before, after, *precision)

    @property
    def marking_summary(self) -> list[str]:
        summary = super().marking_summary
        if unit := self.unit:
            shown = "must be typed" if self.unit_required else "is shown beside the box"
            summary.append(f"The unit, {unit}, {shown}.")
        return summary

    def as_tex(self, text: str) -> str:
        return numeral_tex(self._read(text).numeral)

    def right_answer(self) -> Answer:
        if self.decimal_places is None and not self.significant_figures:
            return [self.key]
        if self.form == forms.STANDARD_FORM or self._key.numeral.is_standard_form:
            figures = self.significant_figures or 1
            exponent = -places_for_figures(self._target(self.value), 1)
            digits = to_places(self._target(self.value) / Fraction(10) ** exponent, figures - 1)
            return [self._with_unit(f"{digits}×10^{exponent}")]
        target = self._target(self.value)
        return [self._with_unit(to_places(target, self._places(target) or 0))]

    def wrong_answer(self) -> Answer:
        foreseen = [self._centre_and_margin(each.text) for each in self.wrong_answers]
        ranges = [*self.right_ranges, *self.partial_ranges, *foreseen]
        return [self._with_unit(str(int(max(map(sum, ranges))) + 2))]

    @property
    def _key(self) -> Quantity:
        return self._quantity(self.key)

    @property
    def _key_statement(self) -> Statement:
        return _as_statement(self._key.numeral)

    @property
    def _credited_states(self) -> list[str]:
        return [PARTIAL] * bool(self.partly_right) + super()._credited_states

    @property
    def _is_without_fractions(self) -> bool:
        return (
            self.required_form in (forms.DECIMAL, forms.WHOLE_NUMBER)
            or self.unit in [*CURRENCIES]
            or self.inferred.asks_precision
        )

    def _quantity(self, text: str) -> Quantity:
        """Commas group thousands where the key's do, in pounds or dollars, and in whole numbers."""
        key = ungrouped(self.key)
        is_grouped = key != self.key or read_quantity(key).unit in GROUPED_BY_COMMAS
        is_grouped |= self.form == forms.WHOLE_NUMBER
        return read_quantity(ungrouped(text) if is_grouped else text)

    def _with_unit(self, number: str) -> str:
        return with_unit(number, self.unit)

    def _infer(self, wording: str) -> Inferred:
        inferred = replace(super()._infer(wording), letters="", has_roots=False)
        places, figures = self.decimal_places, self.significant_figures
        if places is not None or figures or self.tolerance:
            inferred = replace(inferred, decimal_places=places, significant_figures=figures)
        if self.form != forms.ANY and self.unit_required:
            inferred = replace(inferred, copies=[*inferred.copies, *self._converted(wording)])
        return replace(inferred, unit=unit_asked(wording))

    def _converted(self, wording: str) -> Iterator[str]:
        """The wording's measures that are the key in another unit."""
        for text in _MEASURE.findall(
            " ".join(re.sub(r"\$|\\[,; ]", " ", without_tex(wording)).split())
        ):
            with suppress(UnreadableAnswer):
                given = self._quantity(text)
                if given.unit != self.unit and given.value_in(self.unit) == self.value:
                    yield text

    def _has_a_right_value(self, formula: Statement, within_tolerance: bool) -> bool:
        if not (numeral := numeral_of(formula)):
            return equivalent(formula, self._key_statement)
        if within_tolerance:
            return self._is_near_a_key(numeral.value)
        return any(numeral.value == centre for centre, _margin in self.right_ranges)

    def _is_near_a_key(self, value: Fraction) -> bool:
        return any(abs(value - centre) <= margin for centre, margin in self.right_ranges)

    def _read(self, text: str) -> Quantity:
        """With the key's unit if none was typed and none is required."""
        if self.inferred.as_in_0_3 and not self._is_accepted(text):
            return Quantity(rules_0_3.read_number(text))
        given, unit = self._typed_quantity(text), self.unit
        if not unit:
            return Quantity(self._without_unit(given))
        if self.unit_required and not given.unit:
            raise UnreadableAnswer(_("Give the unit as well as the number."))
        if not self.unit_required and given.unit and not same_unit(given.unit, unit):
            raise UnreadableAnswer(_("Give your answer in {unit}."), unit=unit)
        return Quantity(given.numeral, given.unit or unit)

    def _typed_quantity(self, text: str) -> Quantity:
        try:
            return self._quantity(text if self.unit_required else _IDLE_WORDS.sub("", text))
        except NotANumber:
            if self.form == forms.WHOLE_NUMBER:
                raise UnreadableAnswer(_("Type just one whole number, in digits.")) from None
            if self._is_without_fractions:
                raise UnreadableAnswer(_("Type just one number, like 47 or 0.47.")) from None
            raise

    def _without_unit(self, given: Quantity) -> Numeral:
        """For a key that has none. The unit that the wording asks for may be added."""
        numeral = given.numeral
        if not given.unit or same_unit(given.unit, self.inferred.unit):
            return numeral
        if given.unit != PERCENT:
            raise UnreadableAnswer(_("Type only a number, with no letters or units."))
        return replace(numeral, value=numeral.value / 100, notation=Notation.PERCENTAGE)

    def _as_typed(self, listed: str) -> str:
        centre = _MARGIN.split(listed)[0]
        return (
            centre
            if self._quantity(centre).unit or not self.unit_required
            else self._with_unit(centre)
        )

    def _check(self, text: str) -> None:
        numeral = self._read(text).numeral
        is_decimal = _is_decimal(numeral)
        # A pupil may mean the 3 of 3/6, or the thousands of 12.750, and neither is a mistake.
        is_unclear = numeral.is_fraction or numeral.decimal_places == 3
        if self.form == forms.WHOLE_NUMBER and is_unclear and not self._foreseen(text):
            raise UnreadableAnswer(_("Type a whole number, with no fraction or point."))
        # A decimal would sidestep the simplifying. It is sent back whether right or wrong.
        if is_decimal and self.required_form == forms.LOWEST_TERMS:
            keys = (self._quantity(_MARGIN.split(each)[0]) for each in [self.key, *self.also_right])
            if not any(_is_decimal(each.numeral) for each in keys):
                raise UnreadableAnswer(_("Please give a fraction or mixed number, not a decimal."))

    def _mark(self, text: str) -> str:
        given = self._read(text)
        if (value := given.value_in(self.unit)) is None:
            return WRONG
        if any(self._is_written_as(given, each) for each in self.also_right):
            return RIGHT
        if any(self._is_written_as(given, each) for each in self.inferred.copies):
            return WRONG
        if self._is_near_a_key(value):
            if self._has_form(given):
                return RIGHT
            if UNSIMPLIFIED in self._credited_states:
                return UNSIMPLIFIED
        near = any(abs(value - centre) <= margin for centre, margin in self.partial_ranges)
        return PARTIAL if near else WRONG

    def _matches(self, text: str, listed: str) -> bool:
        """One that has the key's value is wrong by its form, so only that form matches."""
        given, (centre, margin) = self._read(text), self._centre_and_margin(listed)
        if centre == self.value and not margin:
            return self._is_written_as(given, listed)
        value = given.value_in(self.unit)
        return value is not None and (
            abs(value - centre) <= margin or value == self._target(centre)
        )

    def _is_written_as(self, given: Quantity, text: str) -> bool:
        try:
            other = self._read(text)
        except UnreadableAnswer:
            return False
        ours, theirs = (_as_statement(each.numeral) for each in (given, other))
        has_same_digits = not self.inferred.asks_precision or given == other
        return given.unit == other.unit and written_alike(ours, theirs) and has_same_digits

    def _has_form(self, given: Quantity) -> bool:
        numeral, unit = given.numeral, self.unit
        if self.inferred.as_in_0_3:
            return numeral.simplest or not self.simplest_form
        if not same_unit(given.unit, unit):
            # Figures are the same in any unit, and decimal places are not.
            figures = self.inferred.significant_figures
            if self.inferred.unit == unit or (figures and not numeral.has_figures(figures)):
                return False
        elif not self._has_precision(numeral):
            return False
        test = forms.FORMS[self.required_form].test
        return not test or test(*(_as_statement(n).items[0] for n in (numeral, self._key.numeral)))

    def _places(self, value: Fraction) -> int | None:
        if self.significant_figures:
            return places_for_figures(value, self.significant_figures)
        return self.decimal_places

    def _target(self, value: Fraction) -> Fraction:
        places = self._places(value)
        return value if places is None else rounded(value, places)

    def _centre_and_margin(self, text: str) -> tuple[Fraction, Fraction]:
        """In the key's unit."""
        number, *margin = _MARGIN.split(text, maxsplit=1)
        centre = self._quantity(number)
        if centre.unit == PERCENT and not self.unit:
            value: Fraction | None = centre.numeral.value / 100
        else:
            value = centre.value_in(self.unit) if centre.unit else centre.numeral.value
        if value is None:
            raise UnreadableAnswer(_("Give your answer in {unit}."), unit=self.unit)
        return value, abs(read_numeral(margin[0]).value) if margin else Fraction(0)


def _as_statement(numeral: Numeral) -> Statement:
    return Statement((Term(numeral.value, numeral=numeral),))


def _is_decimal(numeral: Numeral) -> bool:
    return not numeral.is_fraction and numeral.value.denominator > 1
