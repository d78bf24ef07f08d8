"""Second routes for the fractions strand. Most search for the answer and substitute it back."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import count

from tests.itembank.courses.seen import numbers_in

_HUNDREDTHS = [Fraction(n, 100) for n in range(1001)]


def _only(candidates):
    (found,) = set(candidates)
    return found


def _fraction_where(fits):
    every = (Fraction(top, bottom) for bottom in range(1, 81) for top in range(-80, 81))
    return next(filter(fits, every))


def _whole_where(fits):
    return _only(filter(fits, range(1000)))


def _mixed(value):
    wholes, rest = divmod(value, 1)
    return f"{wholes} {rest}"


def _decimal(value):
    return f"{Decimal(value.numerator) / value.denominator:f}"


def _rounded(value, places):
    return Decimal(_decimal(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def _digits_after_point(value):
    """By long division. They stop if the decimal does."""
    remainder = value.numerator % value.denominator
    while remainder:
        digit, remainder = divmod(10 * remainder, value.denominator)
        yield digit


def _extreme(seen):
    return min if re.search("smallest|shortest|lightest", seen.text) else max


def _shaded(seen):
    shapes = re.findall(r"in (\d+) equal parts\. (\d+) parts? (?:is|are) shaded", seen.text)
    return [Fraction(int(shaded), int(parts)) for parts, shaded in shapes]


def _times_it_fits(whole, piece):
    times = next(n for n in count(1) if n * piece >= whole)
    assert times * piece == whole
    return times


def _pick(seen):
    return _extreme(seen)(seen.options, key=lambda option: numbers_in(option)[0])


def _sum(seen):
    return sum(seen.numbers)


def _difference(seen):
    first, second = seen.numbers
    return first - second


def _product(seen):
    first, second, *_ = seen.numbers
    return first * second


def _quotient(seen):
    first, second, *_ = seen.numbers
    return first / second


def _rest_of_the_whole(seen):
    return _fraction_where(lambda rest: rest + sum(seen.numbers) == 1)


def _repeated_sum(times, fraction):
    return sum([fraction] * int(times))


def _fraction_of(fraction, amount):
    return _whole_where(lambda part: part / amount == fraction)


def _recurring(seen):
    """The simplest fraction that starts with the digits shown, and goes on repeating them."""
    whole, digits = re.search(r"(\d+)\.(\d+) and so on", seen.text).groups()
    target = Fraction(f"{whole}.{digits}{digits[-2:] * 5}")
    return target.limit_denominator(1000)


def equivalent_fractions_bars(seen):
    parts = seen.numerals[2]
    return _whole_where(lambda n: n / parts == _shaded(seen)[0])


def equivalent_fractions_missing(seen):
    top, bottom, new_top = seen.numerals
    return _whole_where(lambda n: top * n == new_top * bottom)


def equivalent_fractions_simplify(seen):
    top, bottom = seen.numerals
    least = next(n for n in count(1) if n * top % bottom == 0)
    return f"{least * top / bottom}/{least}"


def compare_fractions_numerators(seen):
    return _pick(seen)


def compare_fractions_story(seen):
    return _pick(seen)


def compare_fractions_box(seen):
    bottom, other = seen.numbers
    if "is less than" in seen.text:
        return _extreme(seen)(n for n in range(100) if n / bottom < other)
    return _extreme(seen)(n for n in range(100) if n / bottom > other)


def add_like_fractions_add(seen):
    return _sum(seen)


def add_like_fractions_missing(seen):
    start, total = seen.numbers
    return _fraction_where(lambda box: start + box == total)


def add_like_fractions_left(seen):
    return _rest_of_the_whole(seen)


def mixed_numbers_pies(seen):
    return _mixed(sum(_shaded(seen)))


def mixed_numbers_to_improper(seen):
    return _only(seen.numbers)


def mixed_numbers_story(seen):
    return _mixed(_repeated_sum(*seen.numbers))


def fraction_times_whole_jumps(seen):
    return _repeated_sum(*seen.numbers[:2])


def fraction_times_whole_multiply(seen):
    return _repeated_sum(*seen.numbers)


def fraction_times_whole_story(seen):
    each, times = seen.numbers
    return _mixed(_repeated_sum(times, each))


def tenths_hundredths_shaded(seen):
    return _decimal(_only(_shaded(seen)))


def tenths_hundredths_write(seen):
    return _decimal(_only(seen.numbers))


def tenths_hundredths_line(seen):
    start, end, steps, taken, mark = seen.numbers
    return _decimal(mark + taken * (end - start) / steps)


def tenths_hundredths_join(seen):
    return _decimal(_sum(seen))


def compare_decimals_greatest(seen):
    return _pick(seen)


def compare_decimals_story(seen):
    return _pick(seen)


def compare_decimals_nearest(seen):
    limit, is_below = _only(seen.numbers), "less than" in seen.text
    return _decimal(
        _extreme(seen)(x for x in _HUNDREDTHS if (x < limit) == is_below and x != limit)
    )


def decimal_place_value_digit(seen):
    place, digits = re.search(r"the (\w+) place of \d+\.(\d+)", seen.text).groups()
    return digits[["tenths", "hundredths", "thousandths"].index(place)]


def decimal_place_value_build(seen):
    return _decimal(_sum(seen))


def decimal_place_value_count(seen):
    value, bottom = seen.numbers
    return _whole_where(lambda n: n / bottom == value)


def round_decimals_whole(seen):
    return _rounded(_only(seen.numbers), 0)


def round_decimals_places(seen):
    value, places = seen.numbers
    return _rounded(value, int(places))


def round_decimals_backwards(seen):
    result = _only(seen.numbers)
    return _decimal(_extreme(seen)(x for x in _HUNDREDTHS if _rounded(x, 1) == result))


def powers_of_ten_multiply(seen):
    return _decimal(_product(seen))


def powers_of_ten_divide(seen):
    return _decimal(_quotient(seen))


def powers_of_ten_backwards(seen):
    result = seen.numbers[-1]
    power = {"squared": 10 * 10, "cubed": 10 * 10 * 10}[re.search(r"by 10 (\w+)", seen.text)[1]]
    change = power if "I multiply" in seen.text else Fraction(1, power)
    shifts = (result * Fraction(10) ** places for places in range(-5, 6))
    return _decimal(_only(x for x in shifts if x * change == result))


def add_unlike_fractions_bars(seen):
    return sum(_shaded(seen))


def add_unlike_fractions_add(seen):
    return _sum(seen)


def add_unlike_fractions_subtract(seen):
    return _difference(seen)


def add_unlike_fractions_rest(seen):
    return _rest_of_the_whole(seen)


def add_mixed_numbers_like(seen):
    return _mixed(_sum(seen))


def add_mixed_numbers_unlike(seen):
    return _mixed(_sum(seen))


def add_mixed_numbers_story(seen):
    return _mixed(_sum(seen))


def subtract_mixed_numbers_from_whole(seen):
    return _mixed(_difference(seen))


def subtract_mixed_numbers_exchange(seen):
    return _difference(seen)


def subtract_mixed_numbers_story(seen):
    return _mixed(_difference(seen))


def fraction_as_division_share(seen):
    friends, things = seen.numbers
    return _fraction_where(lambda share: share * friends == things)


def fraction_as_division_mixed(seen):
    return _mixed(_quotient(seen))


def fraction_as_division_backwards(seen):
    return _times_it_fits(*seen.numbers)


def fraction_of_amount_bar(seen):
    return _fraction_of(*seen.numbers[:2])


def fraction_of_amount_measure(seen):
    return _fraction_of(*seen.numbers)


def fraction_of_amount_left(seen):
    amount, gone = seen.numbers
    return _fraction_of(1 - gone, amount)


def multiply_fractions_part(seen):
    return _product(seen)


def multiply_fractions_multiply(seen):
    return _product(seen)


def multiply_fractions_area(seen):
    """As four smaller rectangles."""
    across, up = (divmod(side, 1) for side in seen.numbers)
    return sum(width * height for width in across for height in up)


def divide_unit_fractions_fit(seen):
    return _times_it_fits(*seen.numbers[:2])


def divide_unit_fractions_share(seen):
    amount, shares = seen.numbers
    return _fraction_where(lambda share: _repeated_sum(shares, share) == amount)


def divide_unit_fractions_story(seen):
    if "shared equally" in seen.text:
        return divide_unit_fractions_share(seen)
    return _times_it_fits(*seen.numbers)


def divide_fractions_fit(seen):
    return _times_it_fits(*seen.numbers[:2])


def divide_fractions_divide(seen):
    first, second = seen.numbers
    return _fraction_where(lambda answer: answer * second == first)


def divide_fractions_story(seen):
    return _times_it_fits(*seen.numbers)


def add_subtract_decimals_tenths(seen):
    return _decimal(_sum(seen))


def add_subtract_decimals_subtract(seen):
    start, taken = seen.numbers
    return _decimal(_only(x for x in _HUNDREDTHS if x + taken == start))


def add_subtract_decimals_story(seen):
    start, first, second = seen.numbers
    return _decimal(start - first - second)


def multiply_decimals_whole(seen):
    each, times = seen.numbers
    return _decimal(_repeated_sum(times, each))


def multiply_decimals_both(seen):
    return _decimal(_product(seen))


def multiply_decimals_cost(seen):
    return _rounded(_product(seen), 2)


def divide_decimals_whole(seen):
    amount, shares = seen.numbers
    return _decimal(_only(x for x in _HUNDREDTHS if x * shares == amount))


def divide_decimals_both(seen):
    return _decimal(_quotient(seen))


def divide_decimals_story(seen):
    return _times_it_fits(*seen.numbers)


def fractions_to_decimals_hundredths(seen):
    value = _only(seen.numbers)
    return f"{int(value)}.{''.join(map(str, _digits_after_point(value)))}"


def fractions_to_decimals_divide(seen):
    return fractions_to_decimals_hundredths(seen)


def fractions_to_decimals_recurs(seen):
    return _only(option for option in seen.options if numbers_in(option)[0] * 10**20 % 1)


def fractions_to_decimals_digit(seen):
    value, place = seen.numbers
    return next(digit for at, digit in enumerate(_digits_after_point(value), 1) if at == place)


def signed_fractions_temperature(seen):
    return _decimal(_sum(seen))


def signed_fractions_add(seen):
    first, operation, second = re.search(
        r"out (.+? over \d+) (plus|minus) (.+)", seen.text
    ).groups()
    (x,), (y,) = numbers_in(first), numbers_in(second)
    return x + y if operation == "plus" else x - y


def signed_fractions_missing(seen):
    factor, result = seen.numbers
    return _fraction_where(lambda box: factor * box == result)


def recurring_decimals_one(seen):
    return _recurring(seen)


def recurring_decimals_two(seen):
    return _recurring(seen)


def recurring_decimals_late(seen):
    return _recurring(seen)
