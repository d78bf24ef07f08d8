"""A template's variables: reading their definitions, and drawing values for them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import ceil, floor
from random import Random

from itembank import limits
from itembank.bank.formulas import Values, evaluate, number
from itembank.bank.placeholders import with_words
from itembank.bank.schema import TaskModelSpec, TemplateSpec
from itembank.bank.styles import Value
from itembank.questions.maths.terms import FUNCTIONS
from scoring.errors import ModelError

# From the values so far to those that one line defines.
Draw = Callable[[Values, Random], Values]

_NAME = r"[^\W\d]\w*"
_DEFINITION = re.compile(rf"\s*({_NAME})\s*(=|\bin\b)(.+)", re.DOTALL)
_ROWS = re.compile(rf"\s*({_NAME}(?:\s*[,;]\s*{_NAME})*)\s+from\s(.+)", re.DOTALL)
_SEVERAL = re.compile(r"(.+?) (different )?draws of (.+)", re.DOTALL)
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15}|/[1-9]\d{0,14})?")
_RESERVED = (*FUNCTIONS, "pi", "and", "or")


def draws_of(model: TaskModelSpec) -> Iterator[Values | None]:
    """Draw values for ever. None stands for a draw that failed a condition or was undefined."""
    assert model.template
    template, rng = model.template, Random(model.id)
    definitions = [_definition(line) for line in template.variables]
    while True:
        values: dict[str, Value] = {}
        drawn = None
        with suppress(ArithmeticError):
            for draw in definitions:
                values |= draw(values, rng)
            if all(number(condition, values) for condition in template.conditions):
                drawn = values
        yield drawn


def carried_over(values: Values, template: TemplateSpec) -> Values:
    """A draw of an earlier template, with whatever this one works out from it worked out again."""
    carried = dict(values)
    for line in template.variables:
        if (match := _DEFINITION.fullmatch(line)) and match[2] == "=":
            carried[match[1]] = evaluate(match[3], carried)
    return carried


def _definition(line: str) -> Draw:
    if (match := _DEFINITION.fullmatch(line)) and match[1] not in _RESERVED:
        name, kind, rest = match.groups()
        if kind == "=":
            return lambda values, rng: {name: evaluate(rest, values)}
        several = _SEVERAL.fullmatch(rest)
        draw = partial(_several, *several.groups()) if several else partial(_one, rest)
        return lambda values, rng: {name: draw(values, rng)}
    if (match := _ROWS.fullmatch(line)) and set(_RESERVED).isdisjoint(re.findall(_NAME, match[1])):
        return _row_of(match[1], match[2])
    raise ModelError(
        f"'{line}' should read like: a in 2..9, or b in 2, 4, 8, or c = a + b, "
        "or pet from cat | dog"
    )


def _row_of(heading: str, table: str) -> Draw:
    """Cells are parted as the names are, so semicolons leave commas free for the words."""
    separator = ";" if ";" in heading else ","
    names = [name.strip() for name in re.split("[,;]", heading)]
    rows = [row.split(separator) if names[1:] else [row] for row in table.split("|")]
    if len(rows) < 2:
        raise ModelError(f"put | between the choices for {heading}")
    for row in rows:
        if len(row) != len(names):
            raise ModelError(f"'{separator.join(row).strip()}' needs a value for each of {heading}")

    def draw(values: Values, rng: Random) -> Values:
        cells = (" ".join(cell.split()) for cell in rng.choice(rows))
        fill = partial(evaluate, values=values)
        return {
            name: Fraction(cell) if _NUMBER.fullmatch(cell) else with_words(cell, fill)
            for name, cell in zip(names, cells, strict=True)
        }

    return draw


def _one(source: str, values: Values, rng: Random) -> Value:
    if ".." in source and '"' not in source:
        first, step, count = _range(source, values)
        return first + step * rng.randrange(count)
    choices = _choices(source)
    value = evaluate(rng.choice(choices), values)
    if len(choices) > 1 or not isinstance(value, tuple):
        return value
    if not value:
        raise ArithmeticError("an empty list")
    return rng.choice(value)


def _several(count: str, different: str | None, source: str, values: Values, rng: Random) -> Value:
    if (wanted := number(count, values)) % 1 or not 0 < wanted <= limits.LIST_LENGTH:
        raise ModelError(f"a list has from 1 to {limits.LIST_LENGTH} items, not {wanted}")
    drawn: list[Fraction | str] = []
    for _ in range(20 * int(wanted)):
        if isinstance(value := _one(source, values, rng), tuple):
            raise ModelError("a list cannot hold lists")
        if not different or value not in drawn:
            drawn.append(value)
        if len(drawn) == wanted:
            return tuple(drawn)
    raise ArithmeticError("too few different values")


def _range(source: str, values: Values) -> tuple[Fraction, Fraction, int]:
    """Its first value, its step, and how many values it has."""
    ends, _, written_step = re.sub(r"(?<=[\w)]) step (?=[\w(.])", "\0", source).partition("\0")
    low, high = (number(end, values) for end in ends.split("..", 1))
    step = number(written_step, values) if written_step else Fraction(1)
    first = low if written_step else Fraction(ceil(low))
    if step <= 0 or first > high:
        raise ArithmeticError("an empty range")
    return first, step, floor((high - first) / step) + 1


def _choices(source: str) -> Sequence[str]:
    """Parted at the commas that are outside brackets and quotation marks."""
    choices, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', source, re.DOTALL):
        depth += (piece == "(") - (piece == ")")
        if piece == "," and not depth:
            choices.append("")
        else:
            choices[-1] += piece
    return choices
