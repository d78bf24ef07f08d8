"""Expressions as trees, and their values, which are exact wherever they can be."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from itembank.questions.maths.numerals import Numeral

Value = Fraction | float

RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
_MOST_BITS = 2_000
_ROUNDING_ERROR = 1e-14  # Relative to the operands.
TRANSCENDENTAL: dict[str, Callable[[Any], float]] = {
    **{"sin": math.sin, "cos": math.cos, "tan": math.tan},
    **{"exp": math.exp, "ln": math.log, "log": math.log10},
}


@dataclass(frozen=True)
class Term:
    """An operator or function with its operands, a name with none, or a number."""

    head: str | Fraction
    operands: tuple["Term", ...] = ()
    numeral: Numeral | None = field(default=None, compare=False)  # How a number was written.

    @property
    def is_letter(self) -> bool:
        return isinstance(self.head, str) and not self.operands and self.head != "pi"

    @property
    def is_relation(self) -> bool:
        return isinstance(self.head, str) and self.head in RELATIONS

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.head, self.operands))

    @cached_property
    def names(self) -> frozenset[str]:
        if self.is_letter:
            return frozenset([str(self.head)])
        return frozenset().union(*(operand.names for operand in self.operands))

    @property
    def leaves(self) -> list[str | Fraction]:
        return [leaf for operand in self.operands for leaf in operand.leaves] or [self.head]

    @cached_property
    def heads(self) -> frozenset[str | Fraction]:
        """Every operator, function, name and number in it."""
        return frozenset([self.head]).union(*(operand.heads for operand in self.operands))

    def value(self, names: Mapping[str, Value], noise: float = _ROUNDING_ERROR) -> Value:
        """Raises ArithmeticError where it is undefined or too large."""
        if not isinstance(self.head, str):
            return self.head
        if not self.operands:
            return math.pi if self.head == "pi" else names[self.head]
        return apply(self.head, [operand.value(names, noise) for operand in self.operands], noise)


def apply(operation: str, values: Sequence[Value], noise: float = _ROUNDING_ERROR) -> Value:
    """Raises ArithmeticError where it is undefined or too large."""
    try:
        result = _OPERATIONS[operation](*values)
    except (TypeError, ValueError) as error:
        raise ArithmeticError(f"{operation} cannot take those values") from error
    if isinstance(result, float):
        if not math.isfinite(result):
            raise OverflowError
        # Otherwise sin(pi) would be 1e-16, which no relative tolerance takes for 0.
        cancels = operation in ("+", "-", "sin", "cos", "tan", "ln", "log")
        is_noise = cancels and abs(result) < noise * math.fabs(values[0])
        return 0.0 if is_noise else result
    if _bits(exact := result if type(result) is Fraction else Fraction(result)) > _MOST_BITS:
        raise OverflowError
    return exact


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


@lru_cache(maxsize=1_024, typed=True)  # An answer's roots are met again at every point.
def _power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Fraction) and isinstance(base, Fraction):
        if (_bits(base) - 1) * abs(exponent) > _MOST_BITS or _bits(exponent) > 32:
            raise OverflowError
        if exponent.denominator == 1:
            return base**exponent.numerator
    if base < 0 and isinstance(exponent, Fraction) and exponent.denominator % 2:
        return _power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    result = math.pow(base, exponent)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator < 9:
        exact = Fraction(result).limit_denominator(10**6)
        if exact**exponent.denominator == base**exponent.numerator:
            return exact
    return result


def _on_integers(function: Callable[..., int]) -> Callable[..., int]:
    def checked(*values: Value) -> int:
        if any(value % 1 for value in values):
            raise ValueError
        return function(*map(int, values))

    return checked


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
    **TRANSCENDENTAL,
    "abs": abs,
    "gcd": _on_integers(math.gcd),
    "lcm": _on_integers(math.lcm),
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "numerator": lambda value: Fraction(value).numerator,
    "denominator": lambda value: Fraction(value).denominator,
    "not": operator.not_,
}
_OPERATIONS: dict[str, Any] = {
    **FUNCTIONS,
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le},
    **{">": operator.gt, ">=": operator.ge, "%": operator.mod, "^": _power},
    **{
        "negative": operator.neg,
        "and": lambda a, b: bool(a and b),
        "or": lambda a, b: bool(a or b),
    },
}
