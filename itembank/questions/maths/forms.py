"""The forms that an answer may have to take, beyond having the key's value.

A new form is one test and one line in FORMS.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, isqrt
from operator import le

from itembank.questions.base import _
from itembank.questions.maths.equivalence import paired, product, same_item, same_value
from itembank.questions.maths.numerals import Notation, Numeral
from itembank.questions.maths.statements import Shape, Statement, solved_parts
from itembank.questions.maths.structure import (
    Factors,
    as_numeral,
    base,
    is_collected,
    is_number,
    is_sum,
    summands,
)
from itembank.questions.maths.terms import FUNCTIONS, Term

# Given an expression and the key's, which are equal in value.
Test = Callable[[Term, Term], bool]

_LARGEST_PRIME_TESTED = 10**8


def _is_number(given: Term, key: Term) -> bool:
    """A fraction that is really a whole number, such as 10/2, is a division still to be done."""
    if not (expected := as_numeral(key)):
        return True
    ours = as_numeral(given)
    return ours is not None and (
        ours.value.denominator > 1 or not ours.is_fraction or expected.is_fraction
    )


def _notation(test: Callable[[Numeral], bool]) -> Test:
    return lambda given, key: (numeral := as_numeral(given)) is not None and test(numeral)


def _is_simplest(given: Term, key: Term) -> bool:
    """It has the key's terms, each written as simply as the key's is."""
    if as_numeral(key):
        return (numeral := as_numeral(given)) is not None and numeral.simplest
    if key.head == "^" and is_number(base(key)) and "/" not in key.heads:
        factors = Factors.of(given).symbolic
        if any(base(each) != base(key) for each in factors.above + factors.below):
            return False  # 8^1 is not 8 written as a power of 2.
    return paired(summands(given), summands(key), _is_as_simple)


def is_tidy(term: Term) -> bool:
    """Is it a polynomial with its like terms collected, perhaps with a number taken out?"""
    factors = Factors.of(term)
    if term.heads & {0, *FUNCTIONS} or _exponents(term) & {"negative", "/"}:
        return False
    if is_sum(term) or not factors.brackets:
        return is_collected(term) and not any(Factors.of(t).symbolic.below for t in summands(term))
    inside, *others = factors.symbolic.above + factors.symbolic.below
    is_one_bracket = not others and is_sum(inside) and inside in factors.above
    return (
        is_one_bracket
        and factors.has_simplest_coefficient
        and is_collected(inside)
        and _has_no_common_factor(inside)
    )


def _has_same_denominator(given: Term, key: Term) -> bool:
    ours, theirs = as_numeral(given), as_numeral(key)
    return bool(ours and theirs and ours.is_fraction and ours.denominator == theirs.denominator)


def _is_in_lowest_terms(given: Term, key: Term) -> bool:
    ours, theirs = as_numeral(given), as_numeral(key)
    is_sidestepped = ours and theirs and theirs.is_fraction and not ours.is_fraction
    return not is_sidestepped and _is_simplest(given, key)


def _is_as_simple(given: Term, key: Term) -> bool:
    ours, theirs = Factors.of(given), Factors.of(key)
    if not ours.has_simplest_coefficient or not same_value(given, key):
        return False
    if not theirs.brackets:
        is_no_longer = all(map(le, _size(ours.symbolic), _size(theirs.symbolic)))
        return is_no_longer and _same_but_for_sign(ours.symbolic.quotient, theirs.symbolic.quotient)
    if ours.below:  # A fraction is in lowest terms if it has the key's denominator.
        is_lowest = _same_but_for_sign(product(ours.below), product(theirs.below))
        return is_lowest and all(map(is_collected, ours.brackets))
    return _is_factorised(given, key)


def _size(factors: Factors) -> tuple[int, int]:
    """How many factors it has, and how many letters, numbers and functions. A 1 does not count."""

    def size(term: Term) -> int:
        is_counted = term.head not in ("+", "-", "*", "/", "^", "negative", 1)
        return is_counted + sum(map(size, term.operands))

    every = factors.above + factors.below
    return len(every), sum(map(size, every))


def _same_but_for_sign(one: Term, other: Term) -> bool:
    return same_value(one, other) or same_value(Term("negative", (one,)), other)


def _is_expanded(given: Term, key: Term) -> bool:
    return not any(Factors.of(t).brackets for t in summands(given)) and _is_simplest(given, key)


def _is_factorised(given: Term, key: Term) -> bool:
    """It has as many factors as the key, and no bracket still holds a common factor."""
    ours, theirs = Factors.of(given), Factors.of(key)
    if not key.names:
        return not ours.below and all(_is_prime(base(each)) for each in ours.above)

    def is_finished(bracket: Term) -> bool:
        is_the_keys = any(_same_but_for_sign(bracket, each) for each in theirs.brackets)
        return is_collected(bracket) and (is_the_keys or _has_no_common_factor(bracket))

    return (
        ours.has_simplest_coefficient
        and _factor_count(ours) >= _factor_count(theirs)
        and all(map(is_finished, ours.brackets))
    )


def _factor_count(factors: Factors) -> Fraction:
    """Of those with a letter in them. A square counts twice."""
    count = Fraction(0)
    for factor in factors.above:
        power = as_numeral(factor.operands[1]) if factor.head == "^" else None
        count += (power.value if power else 1) * bool(factor.names)
    return count


def _has_no_common_factor(bracket: Term) -> bool:
    """Its coefficients are whole and share no factor, and nothing in it is divided."""
    terms = [Factors.of(each) for each in summands(bracket)]
    numbers = [next((Fraction(f.head) for f in t.above if is_number(f)), 1) for t in terms]
    is_whole = not any(t.below for t in terms) and all(each % 1 == 0 for each in numbers)
    return is_whole and "negative" not in _exponents(bracket) and gcd(*map(int, numbers)) == 1


def _exponents(term: Term) -> frozenset[str | Fraction]:
    own = term.operands[1].heads if term.head == "^" else frozenset()
    return own.union(*map(_exponents, term.operands))


def _is_prime(term: Term) -> bool:
    if not isinstance(term.head, Fraction) or not 1 < term.head < _LARGEST_PRIME_TESTED:
        return False
    number = int(term.head)
    return term.head == number and all(number % each for each in range(2, isqrt(number) + 1))


@dataclass(frozen=True)
class Form:
    label: str  # For authors.
    test: Test | None
    instruction: str = ""  # For examinees, beside the box.
    is_about_notation: bool = False  # Does it apply to a number question too?


ANY, NUMBER, SIMPLEST, SOLVED = "any", "number", "simplest", "solved"
EXPANDED, FACTORISED, LOWEST_TERMS = "expanded", "factorised", "lowest_terms"
DECIMAL, FRACTION, MIXED, STANDARD_FORM = "decimal", "fraction", "mixed_number", "standard_form"
COLLECTED, SAME_DENOMINATOR, IN_ORDER = "collected", "same_denominator", "in_order"
WHOLE_NUMBER = "whole_number"

_SIMPLIFY = _("Give it in its simplest form.")
FORMS = {
    ANY: Form("any equivalent", None, is_about_notation=True),
    NUMBER: Form("worked out to numbers", _is_number, is_about_notation=True),
    SIMPLEST: Form("simplified as far as the key", _is_simplest, _SIMPLIFY),
    COLLECTED: Form(
        "like terms collected",
        lambda given, key: is_tidy(given) or _is_simplest(given, key),
        _SIMPLIFY,
    ),
    EXPANDED: Form("expanded", _is_expanded, _("Multiply out any brackets, and simplify.")),
    FACTORISED: Form("fully factorised", _is_factorised, _("Factorise it fully.")),
    SOLVED: Form("solved", _is_number),
    IN_ORDER: Form("the key's values, in its order", _is_number),
    SAME_DENOMINATOR: Form(
        "with the key's denominator", _has_same_denominator, _("Give it as one fraction."), True
    ),
    LOWEST_TERMS: Form("lowest terms", _is_in_lowest_terms, _SIMPLIFY, True),
    WHOLE_NUMBER: Form(
        "whole number",
        _notation(lambda number: number.notation is Notation.DECIMAL and not number.value % 1),
        is_about_notation=True,
    ),
    DECIMAL: Form(
        "decimal",
        _notation(lambda number: number.notation is Notation.DECIMAL),
        _("Give it as a decimal."),
        True,
    ),
    FRACTION: Form(
        "fraction",
        _notation(lambda number: number.notation is Notation.FRACTION),
        _("Give it as one fraction."),
        True,
    ),
    MIXED: Form(
        "mixed number",
        _notation(lambda number: number.notation is Notation.MIXED and number.simplest),
        _("Give it as a mixed number, in its simplest form."),
        True,
    ),
    STANDARD_FORM: Form(
        "standard form",
        _notation(lambda number: number.is_standard_form),
        _("Give it in standard form."),
        True,
    ),
}


def has_form(form: str, given: Statement, key: Statement) -> bool:
    """`given` must already be known to have the key's value."""
    if not (test := FORMS[form].test):
        return True

    def fits(ours: Term, theirs: Term) -> bool:
        if not theirs.is_relation:
            return same_value(ours, theirs) and test(ours, theirs)
        if not same_item(ours, theirs):
            return False
        if solved := solved_parts(theirs):
            other = [b for a, b in (ours.operands, ours.operands[::-1]) if a == solved[0]]
            return (
                bool(other) and solved[0].head not in other[0].names and test(other[0], solved[1])
            )
        return paired(ours.operands, theirs.operands, fits)

    if key.shape is Shape.RATIO and form == NUMBER:
        return all(map(as_numeral, given.items))
    if key.shape in (Shape.POINT, Shape.RATIO) or form == IN_ORDER:
        return len(given.items) == len(key.items) and all(map(fits, given.items, key.items))
    return all(any(fits(ours, theirs) for theirs in key.items) for ours in given.items)


def is_product_of_brackets(term: Term) -> bool:
    factors = Factors.of(term)
    return not is_sum(term) and bool(factors.brackets) and not factors.below


def is_product_of_primes(term: Term) -> bool:
    return not as_numeral(term) and not term.names and _is_factorised(term, term)
