"""A template's variables: reading their definitions, and drawing values for them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil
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
_ROWS = re.compile(rf"\s*({_NAME}(?:\s*[,;]\s*{_NAME})*)\s+from\s([^|]*\|.*)", re.DOTALL)
_SEVERAL = re.compile(r"(.+?) (different )?draws of (.+)", re.DOTALL)
_STEP = re.compile(r"(?<=[\w)]) step (?=[\w(.])")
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
        draw = (
            partial(_several, several[1], several[2], several[3])
            if several
            else partial(_one, rest)
        )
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
    return _picker(source, values)(rng)


def _several(count: str, different: str | None, source: str, values: Values, rng: Random) -> Value:
    if (wanted := number(count, values)) % 1 or not 0 < wanted <= limits.LIST_LENGTH:
        raise ModelError(f"a list has from 1 to {limits.LIST_LENGTH} items, not {wanted}")
    pick, length = _picker(source, values), int(wanted)
    drawn: list[Fraction | str] = []
    for _ in range(20 * length):
        if isinstance(value := pick(rng), tuple):
            raise ModelError("a list cannot hold lists")
        if not different or value not in drawn:
            drawn.append(value)
        if len(drawn) == length:
            return tuple(drawn)
    raise ArithmeticError("too few different values")


def _picker(source: str, values: Values) -> Callable[[Random], Value]:
    """For a range, several formulas, or one formula whose value is a list."""
    if ".." in source and '"' not in source:
        start, rest = source.split("..", 1)
        end, *written_step = _STEP.split(rest, maxsplit=1)
        low, high = number(start, values), number(end, values)
        step = number(written_step[0], values) if written_step else 1
        first = low if written_step else ceil(low)
        if step <= 0 or (count := (high - first) // step + 1) < 1:
            raise ArithmeticError("an empty range")
        return lambda rng: Fraction(first + step * rng.randrange(count))
    choices = _choices(source)
    if len(choices) == 1 and isinstance(items := evaluate(source, values), tuple):
        if not items:
            raise ArithmeticError("an empty list")
        return lambda rng: rng.choice(items)
    return lambda rng: evaluate(rng.choice(choices), values)


@lru_cache(maxsize=1_024)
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
