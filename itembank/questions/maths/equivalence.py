"""Whether two answers have the same value, however they are written.

Expressions are compared at fixed pseudo-random points, where unequal ones hardly ever all agree.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce
from random import Random

from itembank.questions.maths.statements import Shape, Statement
from itembank.questions.maths.terms import Term, Value

Point = dict[str, Value]

ONE = Term(Fraction(1))
_POINTS, _LEAST_POINTS, _ENOUGH_POINTS = 36, 3, 12
_ENOUGH_SMOOTH_POINTS = 4
_RELATIVE_TOLERANCE = 1e-9
_FLIPPED = {">": "<", ">=": "<="}


def equivalent(given: Statement, key: Statement) -> bool:
    if key.shape is Shape.POINT:
        return len(given.items) == len(key.items) and all(map(same_value, given.items, key.items))
    if key.shape is Shape.RATIO:
        return len(given.items) == len(key.items) and _in_proportion(given.items, key.items)
    is_joined = key.has_inequalities and len(key.items) > 1 and given.joiner and key.joiner
    if is_joined and given.joiner != key.joiner:
        return False
    if not key.has_relations and key.shape is Shape.LIST and len({*key.items}) < len(key.items):
        return paired(given.items, key.items, same_item)  # As in 2, 2, 3, where repeats count.
    matches = [[same_item(ours, theirs) for theirs in key.items] for ours in given.items]
    each_key_item_is_given = all(any(row[at] for row in matches) for at in range(len(key.items)))
    return each_key_item_is_given and all(map(any, matches))


@lru_cache(maxsize=256)  # The test of an answer's form asks again.
def same_item(given: Term, key: Term) -> bool:
    if given.is_relation and key.is_relation:
        return _same_relation(given, key)
    return not given.is_relation and not key.is_relation and same_value(given, key)


@lru_cache(maxsize=256)
def same_value(given: Term, key: Term) -> bool:
    """The answer must have a value wherever the key has one.

    Schools take letters under a root or a logarithm to be positive, so for such a key only
    positive values count, unless it shows with an absolute value that the others matter.
    """
    if given == key:
        return True
    lenient = _is_for_positives(key) and "abs" not in key.heads
    agreed, enough = 0, _enough_points(given, key) if given.names or key.names else 1
    for point in _points(given, key):
        try:
            theirs = key.value(point)
        except ArithmeticError:
            continue
        try:
            if not _close(given.value(point), theirs):
                return False
            agreed += 1
        except ArithmeticError as error:
            if not isinstance(error, OverflowError) and not (lenient and min(point.values()) < 0):
                return False
        if agreed == enough or (agreed and point.keys() == {"e"}):
            return True
    return agreed >= _LEAST_POINTS


def has_a_value(term: Term) -> bool:
    sides = term.operands if term.is_relation else (term,)
    return next(_values(sides, _points(term)), None) is not None


def product(factors: Sequence[Term]) -> Term:
    factors = [each for each in factors if each != ONE]
    return reduce(lambda a, b: Term("*", (a, b)), factors) if factors else ONE


def _in_proportion(given: Sequence[Term], key: Sequence[Term]) -> bool:
    ours, theirs = (reduce(lambda a, b: Term("+", (a, b)), parts) for parts in (given, key))
    shares = zip(given, key, strict=True)
    return all(same_value(Term("/", (a, ours)), Term("/", (b, theirs))) for a, b in shares)


def _same_relation(given: Term, key: Term) -> bool:
    (relation, ours), (key_relation, theirs) = _against_zero(given), _against_zero(key)
    if relation != key_relation:
        return False
    if (factor := _constant_factor(ours, theirs)) is not None:
        return factor > 0 or relation in ("=", "!=")
    if relation != "=":
        return False
    # Rearranging xy = 6 into y = 6/x multiplies it by a letter, and so by no constant.
    (ours, our_divisor), (theirs, their_divisor) = _as_quotient(ours), _as_quotient(theirs)
    is_rearranged = our_divisor.names or their_divisor.names or "sqrt" in given.heads | key.heads
    return bool(is_rearranged) and (
        _constant_factor(ours, theirs) is not None
        or (_solutions_satisfy(ours, key) and _solutions_satisfy(theirs, given))
    )


def _against_zero(relation: Term) -> tuple[str, Term]:
    head = str(relation.head)
    sides = relation.operands[::-1] if head in _FLIPPED else relation.operands
    return _FLIPPED.get(head, head), Term("-", sides)


def _constant_factor(given: Term, key: Term) -> Value | None:
    """The c, other than 0, for which `given` is always c times `key`."""
    factor, count, enough = None, 0, _enough_points(given, key)
    for ours, theirs in _values((given, key), _points(given, key)):
        if not ours or not theirs:
            if ours or theirs:
                return None
            continue
        with suppress(OverflowError):
            factor = factor or ours / theirs
            if not _close(ours / theirs, factor):
                return None
            if (count := count + 1) == enough:
                break
    return factor if count >= _LEAST_POINTS else None


def _as_quotient(term: Term) -> tuple[Term, Term]:
    """Over a common denominator: the numerator, and the denominator."""
    if term.head not in ("+", "-", "*", "/", "negative"):
        return term, ONE
    (a, b), *others = map(_as_quotient, term.operands)
    if not others:
        return Term("negative", (a,)), b
    [(c, d)] = others
    if len(b.leaves) + len(d.leaves) > 12:  # The trees would otherwise grow without bound.
        return term, ONE
    if term.head in ("+", "-"):
        return Term(term.head, (product([a, d]), product([c, b]))), product([b, d])
    above, below = ([a, c], [b, d]) if term.head == "*" else ([a, d], [b, c])
    return product(above), product(below)


def _solutions_satisfy(zero: Term, equation: Term) -> bool:
    """Solve `zero` = 0 for a letter in which it is linear, and try the solutions in the other."""
    for name in sorted(zero.names):
        solutions = list(_solutions(zero, name, _points(zero, equation)))
        sides = list(_values(equation.operands, solutions))
        if len(sides) >= _LEAST_POINTS:
            return all(_close(left, right) for left, right in sides)
    return False


def _solutions(zero: Term, name: str, points: Iterable[Point]) -> Iterator[Point]:
    for point in [each for each in points if min(each.values()) > 0][:6]:
        with suppress(ArithmeticError):
            at_1, at_2, at_5 = (zero.value(point | {name: Fraction(n)}) for n in (1, 2, 5))
            if not _close(at_5 - at_1, 4 * (at_2 - at_1)):
                return
            yield point | {name: 1 - at_1 / (at_2 - at_1)}


def _values(terms: Sequence[Term], points: Iterable[Point]) -> Iterator[list[Value]]:
    """At each point where all of them have one."""
    for point in points:
        with suppress(ArithmeticError):
            yield [term.value(point) for term in terms]


def _enough_points(*terms: Term) -> int:
    """Only a root or an absolute value can make two expressions agree for some signs alone."""
    has_cases = any(each.heads & {"abs", "%"} or _is_for_positives(each) for each in terms)
    has_cases = has_cases or any(map(_has_fractional_power, terms))
    return _ENOUGH_POINTS if has_cases else _ENOUGH_SMOOTH_POINTS


def _has_fractional_power(term: Term) -> bool:
    if term.head == "^" and term.names:
        exponent = term.operands[1].head
        if not isinstance(exponent, Fraction) or exponent.denominator > 1:
            return True
    return any(map(_has_fractional_power, term.operands))


def _points(*terms: Term) -> Iterator[Point]:
    names = set().union(*(term.names for term in terms)) - {"e"}
    for number in range(_POINTS):
        yield {name: _coordinate(name, number) for name in names} | {"e": math.e}


@lru_cache(maxsize=4_096)
def _coordinate(name: str, number: int) -> Fraction:
    # Half the points are positive, so that roots have values; some are near zero, and some far.
    size, rng = (1_000, 120, 100_000)[number % 3], Random(f"{name} {number}")
    if number == 1:
        return Fraction(-rng.randint(1, size), 127)  # So that one point is surely negative.
    return Fraction(rng.randint(-size if number % 2 else 1, size) or 1, 127)


def _close(one: Value, other: Value) -> bool:
    if isinstance(one, Fraction) and isinstance(other, Fraction):
        return one == other
    try:
        return math.isclose(one, other, rel_tol=_RELATIVE_TOLERANCE)
    except OverflowError:  # A fraction beyond the range of floats.
        return False


def _is_for_positives(term: Term) -> bool:
    if not term.names:
        return False
    is_root = term.head == "^" and "/" in term.operands[1].heads
    is_restricted = is_root or term.head in ("sqrt", "ln", "log")
    return is_restricted or any(map(_is_for_positives, term.operands))


def paired(given: Sequence[Term], key: Sequence[Term], alike: Callable[[Term, Term], bool]) -> bool:
    """Can each of one be matched with a different one of the other?"""
    left = list(key)
    for ours in given:
        if (at := next((at for at, each in enumerate(left) if alike(ours, each)), None)) is None:
            return False
        del left[at]
    return not left
