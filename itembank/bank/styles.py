"""The ways in which a template can write a value, as in [[price : money]]."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from itembank.questions.maths.numerals import as_decimal, as_mixed, as_tex, to_places
from scoring.errors import ModelError, unknown

Value = Fraction | str | tuple[Fraction | str, ...]

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_LARGE = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}


def in_style(value: Value, style: str) -> str:
    """A list has commas between its items. Raises ArithmeticError if the value does not suit."""
    if style not in STYLES:
        raise ModelError(unknown("style", style, STYLES))
    if isinstance(value, tuple):
        return ", ".join(in_style(each, style) for each in value)
    if isinstance(value, str):
        return value[:1].upper() + value[1:] if style == "capital" else value
    return STYLES[style](value)


def _exact_decimal(value: Fraction) -> str:
    if Fraction(text := as_decimal(value)) != value:
        raise ArithmeticError(f"the decimal of {value} does not end")
    return text


def _decimal_or_fraction(value: Fraction) -> str:
    return text if Fraction(text := as_decimal(value)) == value else str(value)


def _money(value: Fraction) -> str:
    if value * 100 % 1:
        raise ArithmeticError(f"{value} is not a whole number of hundredths")
    return to_places(value, 2 if value % 1 else 0)


def _grouped(value: Fraction) -> str:
    """By narrow spaces, which no country reads as a decimal point."""
    whole, point, decimals = _exact_decimal(value).partition(".")
    is_long = abs(value) >= 10_000
    return (
        (re.sub(r"(?<=\d)(?=(\d{3})+$)", "\u202f", whole) if is_long else whole) + point + decimals
    )


def _count(value: Fraction) -> int:
    if value % 1 or not 0 <= value < 10**12:
        raise ArithmeticError(f"{value} is not a whole number from 0 to 999 billion")
    return int(value)


def _words(n: int) -> str:
    if n < 20:
        return _SMALL[n]
    if n < 100:
        return _TENS[n // 10 - 2] + (f"-{_SMALL[n % 10]}" if n % 10 else "")
    size = next(size for size in _LARGE if n >= size)
    rest = f"{' and' * (n % size < 100)} {_words(n % size)}" if n % size else ""
    return f"{_words(n // size)} {_LARGE[size]}{rest}"


def _ordinal(value: Fraction) -> str:
    n = _count(value)
    return f"{n}{'th' if n // 10 % 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


STYLES: dict[str, Callable[[Fraction], str]] = {
    "fraction": str,
    "mixed": as_mixed,
    "decimal": _exact_decimal,
    "number": _decimal_or_fraction,
    **{f"{places}dp": partial(to_places, places=places) for places in range(1, 7)},
    "money": _money,
    "grouped": _grouped,
    "tex": as_tex,
    "mixed_tex": lambda value: as_tex(value, mixed=True),
    "signed": lambda value: f"{'-' if value < 0 else '+'} {abs(value)}",
    "words": lambda value: "minus " * (value < 0) + _words(_count(abs(value))),
    "capital": lambda value: STYLES["words"](value).capitalize(),
    "ordinal": _ordinal,
    "time": lambda minutes: "{:02}:{:02}".format(*divmod(_count(minutes % (24 * 60)), 60)),
}
