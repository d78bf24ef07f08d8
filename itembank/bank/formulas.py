"""A template's formulas, whose values are exact numbers, words, or lists of them."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import isqrt, pi, prod
from typing import Any

from itembank import limits
from itembank.bank.styles import Value, in_style
from itembank.questions.base import UnreadableAnswer
from itembank.questions.maths.numerals import places_for_figures, rounded
from itembank.questions.maths.parser import parse_formula
from itembank.questions.maths.terms import Term, apply
from scoring.errors import ModelError, unknown

Values = Mapping[str, Value]
Numbers = Sequence[Fraction]

_QUOTED = re.compile(r'"([^"]*)"')
_LARGEST_FACTORISED = 10**8


def evaluate(formula: str, values: Values) -> Value:
    """Raises ArithmeticError if it has no exact value for this draw, and ModelError if the
    formula is at fault.
    """
    if formula in values:
        return values[formula]
    term, words = _parsed(formula, _FUNCTION_NAMES.intersection(values))
    if not isinstance(term.head, str):
        return term.head
    for name in sorted(term.names.difference(values, words)):
        hint = unknown("variable", name, values)
        raise ModelError(f"in '{formula.strip()}', {hint}")
    try:
        value = _value(term, {**values, **words} if words else values)
    except TypeError as error:
        raise ModelError(f"in '{formula.strip()}', {error}") from None
    if float in map(type, value if isinstance(value, tuple) else [value]):
        raise ArithmeticError(f"'{formula.strip()}' is not exact")
    return value


def number(formula: str, values: Values) -> Fraction:
    if not isinstance(value := evaluate(formula, values), Fraction):
        raise ModelError(f"'{formula.strip()}' should be a number, and not words or a list")
    return value


@lru_cache(maxsize=16_384)
def _parsed(formula: str, shadowed: frozenset[str]) -> tuple[Term, dict[str, str]]:
    """Quoted words are given names. A variable called `mean` hides the function of that name."""
    words: dict[str, str] = {}

    def named(quoted: re.Match[str]) -> str:
        words[name := f"quoted_words_{len(words)}"] = quoted[1]
        return f" {name} "

    try:
        return parse_formula(_QUOTED.sub(named, formula), _FUNCTION_NAMES - shadowed), words
    except UnreadableAnswer as error:
        raise ModelError(f"the formula '{formula.strip()}' cannot be read. {error}") from None


def _value(term: Term, values: Values) -> Any:
    head = term.head
    if not isinstance(head, str):
        return head
    if not term.operands:
        return pi if head == "pi" else values[head]
    if head == "if" and len(term.operands) == 3:  # Only the branch that is taken need have a value.
        return _value(term.operands[1 if _value(term.operands[0], values) else 2], values)
    given = [_value(each, values) for each in term.operands]
    if head in _FUNCTIONS and (head != "round" or len(given) > 1):
        return _called(head, given)
    if not any(isinstance(each, (str, tuple)) for each in given):
        return apply(head, given)
    if head in ("=", "!="):
        return Fraction((given[0] == given[1]) == (head == "="))
    flat = _flat(given)
    if any(isinstance(each, str) for each in flat):
        raise TypeError(f"words cannot be used with {head}")
    if head in ("min", "max", "gcd", "lcm"):
        return apply(head, flat + flat[:1])
    # Arithmetic on a list is done to each of its items.
    if len(lengths := {len(each) for each in given if isinstance(each, tuple)}) > 1:
        raise TypeError("its lists differ in length")
    columns = [each if isinstance(each, tuple) else (each,) * max(lengths) for each in given]
    return tuple(apply(head, row) for row in zip(*columns, strict=True))


def _called(name: str, given: list[Any]) -> Value:
    try:
        result = _FUNCTIONS[name](*given)
    except (TypeError, AttributeError):
        raise TypeError(f"{name} cannot take those values") from None
    except (ValueError, IndexError) as error:  # Such as the median of no numbers.
        raise ArithmeticError(f"{name} has no value") from error
    if isinstance(result, str | list | tuple):
        if len(result) > (limits.TEXT_LENGTH if isinstance(result, str) else limits.LIST_LENGTH):
            raise ArithmeticError(f"the result of {name} is too long")
        if isinstance(result, str):
            return result
        return tuple(Fraction(each) if isinstance(each, int) else each for each in result)
    return apply("+", [result, Fraction(0)])  # type: ignore[return-value]


def _flat(given: Sequence[Any]) -> list[Any]:
    return [item for each in given for item in (each if isinstance(each, tuple) else [each])]


def _of_all(function: Callable[[list[Any]], Any]) -> Callable[..., Any]:
    """It takes a list, or the items one by one, or both."""
    return lambda *given: function(_flat(given))


def _whole(value: Fraction, least: int, most: int) -> int:
    if value.denominator > 1 or not least <= value <= most:
        raise ArithmeticError(f"{value} is not a whole number from {least} to {most:,}")
    return int(value)


def _mean(values: Numbers) -> Fraction:
    return sum(values, Fraction(0)) / len(values)


def _mode(values: Numbers) -> Fraction:
    if len(modes := statistics.multimode(values)) != 1:
        raise ArithmeticError("there is no single mode")
    return modes[0]


def _quartile(values: Numbers, upper: bool) -> Fraction:
    """The median of a half. With an odd number of values, the middle one is in neither half."""
    return statistics.median(sorted(values, reverse=upper)[: len(values) // 2])


def _mean_deviation(values: Numbers) -> Fraction:
    mean = _mean(values)
    return _mean([abs(each - mean) for each in values])


def _factors(value: Fraction) -> list[int]:
    n = _whole(value, 1, _LARGEST_FACTORISED)
    return sorted({f for d in range(1, isqrt(n) + 1) if not n % d for f in (d, n // d)})


def _prime_factors(value: Fraction) -> list[int]:
    left, primes = int(value), []
    for factor in _factors(value)[1:]:
        while not left % factor:
            primes.append(factor)
            left //= factor
    return primes


def _to_figures(value: Fraction | float, figures: Fraction) -> Fraction:
    return rounded(Fraction(value), places_for_figures(Fraction(value), _whole(figures, 1, 12)))


def _pairs(xs: Numbers, ys: Numbers) -> str:
    return " ".join(f"({in_style(pair, 'number')})" for pair in zip(xs, ys, strict=True))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "if": lambda test, then, otherwise: then if test else otherwise,
    "plural": lambda count, one, several: one if count == 1 else several,
    "round": lambda value, places: rounded(Fraction(value), _whole(places, -12, 12)),
    "figures": _to_figures,
    "sign": lambda value: (value > 0) - (value < 0),
    "digit": lambda value, place: abs(value) // place % 10,
    "factors": _factors,
    "prime_factors": _prime_factors,
    "is_prime": lambda value: value > 1 and len(_factors(value)) == 2,
    "list": _of_all(list),
    "sequence": lambda first, step, count: [
        first + n * step for n in range(_whole(count, 1, limits.LIST_LENGTH))
    ],
    "item": lambda items, place: items[_whole(place, 1, len(items)) - 1],
    "position": lambda items, item: items.index(item) + 1,
    "count": lambda items, *item: items.count(*item) if item else len(items),
    "distinct": _of_all(lambda items: list(Counter(items))),
    "sorted": _of_all(sorted),
    "reversed": _of_all(lambda items: items[::-1]),
    "join": lambda items, between: between.join(in_style(each, "number") for each in items),
    "pairs": _pairs,
    "sum": _of_all(sum),
    "product": _of_all(lambda items: prod(map(Fraction, items))),
    "mean": _of_all(_mean),
    "median": _of_all(statistics.median),
    "mode": _of_all(_mode),
    "range": _of_all(lambda items: max(items) - min(items)),
    "lower_quartile": _of_all(lambda items: _quartile(items, upper=False)),
    "upper_quartile": _of_all(lambda items: _quartile(items, upper=True)),
    "mean_deviation": _of_all(_mean_deviation),
}
_FUNCTION_NAMES = frozenset(_FUNCTIONS)
