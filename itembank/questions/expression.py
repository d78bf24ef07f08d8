"""Type algebra: an expression, equation or inequality, several solutions, a point, ratio or set."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, Self

from pydantic import model_validator

from itembank.questions import rules_0_3
from itembank.questions.base import RIGHT, WRONG, Answer, UnreadableAnswer, _
from itembank.questions.mathematical import MathsQuestion
from itembank.questions.maths import forms
from itembank.questions.maths.equivalence import equivalent, has_a_value
from itembank.questions.maths.formulas import formulas_in, letters_in
from itembank.questions.maths.reading import has_times_or_division_sign, read_answer, read_key
from itembank.questions.maths.statements import Shape, Statement
from itembank.questions.maths.structure import numeral_of, written_alike
from itembank.questions.maths.tex import statement_tex
from itembank.questions.maths.units import unit_ending, without_unit
from itembank.questions.typed import Entry, Inferred
from itembank.validation import FieldError

# The examples are odd ones, so that none is likely to be an answer.
_HINTS = {
    Shape.LIST: _("If you need them, type / for a fraction and ^ for a power."),
    Shape.SET: _("Type a set with commas between its members, like {17, 38, 59}."),
    Shape.POINT: _("Type a point in brackets, like (17, -39)."),
    Shape.RATIO: _("Type a ratio with a colon, like 17:39."),
}
_SOLUTIONS_HINT = _("If there is more than one answer, put a comma and a space between them.")
_PI_HINT = _("You can type pi for π, like 19pi.")
_INEQUALITY_HINT = _("Type <= for ≤, and >= for ≥.")
_PLAINLY_WRONG = ["0", "1", "0 = 1", "(0, 0)", "(1, 1)", "1:1", "1:2", "7919"]


class Expression(MathsQuestion):
    label: ClassVar[str] = "Algebraic expression"
    template: ClassVar[str] = "questions/typed.html"

    @model_validator(mode="after")
    def _answers_can_be_read(self) -> Self:
        for location, text in self._listed_answers():
            is_key = location == ("key",)
            if (fault := _fault(text)) and not (is_key and rules_0_3.is_expression_key(text)):
                raise FieldError(f"the {'key' if is_key else 'answer'} '{text}' {fault}", *location)
        self._check_form_of_key()
        return self

    @property
    def entry(self) -> Entry:
        key, instruction = self._key_statement, forms.FORMS[self.required_form].instruction
        heads = set().union(*(item.heads for item in key.items))
        hint, keypad = _HINTS[key.shape], [*sorted(self._letters)[:6], *"+-×/^()"]
        if key.has_inequalities:
            hint, keypad = _INEQUALITY_HINT, [*keypad, *"<≤>≥", " or "]
        elif self._may_have_several_values:
            hint, keypad = _SOLUTIONS_HINT, [*keypad, "=", "±", ", "]
        elif key.has_relations:
            keypad.append("=")
        elif key.shape is Shape.RATIO and not self._letters:
            keypad = ["/"]
        elif key.shape is Shape.POINT and not any(map(str.islower, self._letters)):
            keypad = [*"-/()"]  # Capital letters only name the points.
        elif key.only and "pi" in heads and self.inferred.has_roots:
            hint = _PI_HINT
        keypad += {Shape.SET: ["{", "}", ", "], Shape.POINT: [", "], Shape.RATIO: [":"]}.get(
            key.shape, []
        )
        # Keys that appeared only when the answer needs them would give it away.
        may_need_them = self.inferred.has_roots or self._may_have_several_values
        if may_need_them or heads & {"sqrt", "pi", "abs", "ln", "log"}:
            keypad += ["√", "π", "|"]
        return Entry([instruction] if instruction else [], hint, keypad, after=self.unit)

    @property
    def unit(self) -> str:
        return self._inferred.unit if self._inferred else _unit_of(self.key, self.prompt)

    @property
    def marking_summary(self) -> list[str]:
        unit = [f"The unit, {self.unit}, is shown beside the box."] if self.unit else []
        return super().marking_summary + unit

    def as_tex(self, text: str) -> str:
        return statement_tex(self._as_read(text))

    def right_answer(self) -> Answer:
        return [self.key]

    def wrong_answer(self) -> Answer:
        for text in _PLAINLY_WRONG:
            with suppress(UnreadableAnswer):
                if self.mark([text]) == WRONG:
                    break
        return [text]

    @property
    def _key_statement(self) -> Statement:
        try:
            return self._read_key(self.key)
        except UnreadableAnswer:  # A stored key stays valid, even if it could not be written now.
            return Statement((rules_0_3.read_expression(self.key, self.key),))

    @property
    def _may_have_several_values(self) -> bool:
        """True of the keys 5 and x = 5 too, so that the page does not count the solutions."""
        key = self._key_statement
        if key.shape is not Shape.LIST or key.has_inequalities:
            return False
        return key.gives_values or not key.only or bool(self.inferred.letters and not key.names)

    @property
    def _letters(self) -> set[str]:
        """Those of the question, and of every answer that its author has listed."""
        others = [*self.also_right, *(each.text for each in self.wrong_answers)]
        listed = [self._key_statement, *map(self._read_key, others)]
        has_logarithms = any(item.heads & {"exp", "ln"} for item in listed[0].items)
        return {*self.inferred.letters, *"e" * has_logarithms}.union(*(s.names for s in listed))

    def _listed_answers(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        yield ("key",), self.key
        yield from ((("also_right", at), text) for at, text in enumerate(self.also_right))
        yield from (
            (("wrong_answers", at), each.text) for at, each in enumerate(self.wrong_answers)
        )

    def _infer(self, wording: str) -> Inferred:
        inferred = replace(super()._infer(wording), unit=self.unit)
        # Any calculation can be typed here, and one that is left undone is not yet an answer.
        needs_working_out = (
            not self.form and inferred.form == forms.ANY and numeral_of(self._key_statement)
        )
        return replace(inferred, form=forms.NUMBER) if needs_working_out else inferred

    def _has_a_right_value(self, formula: Statement, within_tolerance: bool) -> bool:
        keys = [self._key_statement, *map(self._read_key, self.also_right)]
        return any(equivalent(formula, key) for key in keys)

    def _read_key(self, text: str) -> Statement:
        return read_key(without_unit(text, self.unit))

    def _read(self, text: str, key: Statement) -> Statement:
        text = without_unit(text, self.unit)
        return read_answer(text, key, self._letters, bare=self.required_form == forms.SOLVED)

    def _as_read(self, text: str) -> Statement:
        if self.inferred.as_in_0_3:
            return Statement((rules_0_3.read_expression(text, self.key),))
        return self._read(text, self._key_statement)

    def _check(self, text: str) -> None:
        if not self._is_accepted(text):
            self._as_read(text)

    def _mark(self, text: str) -> str:
        other_form = self._credited_states[-1] if self._credited_states else WRONG
        if self._is_accepted(text):
            return RIGHT
        if self.inferred.as_in_0_3:
            is_equal, is_simple = rules_0_3.compare_expressions(text, self.key)
            if not is_equal:
                return WRONG
            return RIGHT if is_simple or not self.simplest_form else other_form
        given, state = self._read(text, self._key_statement), WRONG
        keys = [self._key_statement, *self._readable(self.also_right)]
        if self.inferred.without_signs and has_times_or_division_sign(text, self._letters):
            return WRONG
        if self.inferred.asks_precision:
            numeral = numeral_of(given)
            if not numeral or not self._has_precision(numeral):
                return WRONG
        # Being written alike takes no account of the order of a list.
        if self.required_form != forms.IN_ORDER and any(written_alike(given, k) for k in keys):
            return RIGHT
        if any(written_alike(given, copy) for copy in self._readable(self.inferred.copies)):
            return WRONG
        # An answer that was accepted though it lacks the form does not widen the form.
        for key in keys[:1] + [each for each in keys[1:] if not equivalent(each, keys[0])]:
            if equivalent(given, key):
                if forms.has_form(self.required_form, given, key):
                    return RIGHT
                state = other_form
        return state

    def _matches(self, text: str, listed: str) -> bool:
        """One that has the key's value is wrong by its form, so only that form matches."""
        given = self._read(text, self._key_statement)
        return any(
            written_alike(given, wrong)
            or (equivalent(given, wrong) and not equivalent(wrong, self._key_statement))
            for wrong in self._readable([listed])
        )

    def _readable(self, texts: list[str]) -> Iterator[Statement]:
        for text in texts:
            with suppress(UnreadableAnswer):
                yield self._read(text, self._key_statement)


@lru_cache(maxsize=4_096)
def _unit_of(key: str, prompt: str) -> str:
    return unit_ending(key, prompt, letters_in(formulas_in(prompt))) if " " in key else ""


def _fault(text: str) -> str:
    try:
        return "" if all(map(has_a_value, read_key(text).items)) else "has no value"
    except UnreadableAnswer as error:
        return f"is unclear. {error}"
