"""The strand Number, solved from what a pupil hears, and by search wherever that can be done."""

import re
from itertools import count, permutations

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = dict(zip(_UNITS.split(), count(1))) | dict(zip(_TENS.split(), count(20, 10)))
_PLACES = {"ten thousand": 10_000, "thousand": 1000, "hundred": 100, "ten": 10}
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "divided by": "/"}
_SIGNS |= {"open bracket": "(", "close bracket": ")"}


def _wholes(seen):
    return [int(each) for each in seen.numbers]


def _only(found):
    (one,) = found
    return one


def _value(speech):
    """Python's own order of operations is the judge."""
    for words, sign in _SIGNS.items():
        speech = speech.replace(words, sign)
    assert re.fullmatch(r"[-+*/()\d ]+", speech)
    value = eval(speech)
    assert value == int(value)
    return int(value)


def _work_out(seen):
    return _value(re.search(r"(?:Work out|\.) ([^.]*\d[^.]*)", seen.text)[1])


def _product(seen):
    a, b = _wholes(seen)
    return sum([a] * b)


def _quotient(total, size):
    return _only(q for q in range(total + 1) if q * size == total)


def _place(seen):
    return _PLACES[re.search(rf"nearest ({'|'.join(_PLACES)})", seen.text)[1]]


def _nearest(n, place):
    """A tie goes up."""
    return min(range(0, n + place + 1, place), key=lambda each: (abs(each - n), -each))


def _factors(n):
    return [each for each in range(1, n + 1) if n % each == 0]


def _is_prime(n):
    return len(_factors(n)) == 2


def _root(n, power):
    return _only(k for k in range(-100 * (power % 2), 101) if k**power == n)


def _dot(seen):
    *labels, steps, past, label = seen.numbers
    return label + past * (labels[-1] - labels[0]) / steps


def place_value_digit(seen):
    digit, n = map(str, _wholes(seen))
    assert n.count(digit) == 1
    return digit + "0" * len(n.partition(digit)[2])


def place_value_words(seen):
    total = 0
    for word in re.findall(r"[a-z]+", seen.text.lower().partition(".")[2]):
        if word != "and":
            total = total * _PLACES[word] if word not in _WORDS else total + _WORDS[word]
    return total


def place_value_boxes(seen):
    numbers = _wholes(seen)
    return sum(many * size for many, size in zip(numbers[::2], numbers[1::2], strict=True))


def compare_whole_greatest(seen):
    return max(seen.numbers)


def compare_whole_table(seen):
    return sorted(seen.numbers)[1]


def compare_whole_cards(seen):
    *digits, bound = _wholes(seen)
    made = (int("".join(map(str, order))) for order in permutations(digits))
    return min(n for n in made if n > bound)


def round_whole_line(seen):
    return _nearest(_wholes(seen)[0], _place(seen))


def round_whole_backwards(seen):
    (n,), place = _wholes(seen), _place(seen)
    crowds = [each for each in range(n - place, n + place) if _nearest(each, place) == n]
    return min(crowds) if "smallest" in seen.text else max(crowds)


def add_whole_story(seen):
    return sum(seen.numbers)


def add_whole_backwards(seen):
    gone, left = sorted(_wholes(seen))
    return next(start for start in count(left) if start - gone == left)


def subtract_whole_story(seen):
    return len(range(*sorted(_wholes(seen))))


def subtract_whole_zeros(seen):
    part, total = _wholes(seen)
    return _only(n for n in range(total) if part + n == total)


def divide_by_digit_remainder(seen):
    left, size = _wholes(seen)
    while left >= size:
        left -= size
    return left


def divide_by_digit_share(seen):
    return _quotient(_only(_wholes(seen)), _WORDS[seen.text.split()[0].lower()])


def factors_multiples_next(seen):
    k, bound = _wholes(seen)
    return next(n for n in count(0, k) if n > bound)


def factors_multiples_missing(seen):
    n, *listed = _wholes(seen)
    return _only(set(_factors(n)) ^ set(listed))


def factors_multiples_count(seen):
    return len(_factors(*_wholes(seen)))


def primes_pick(seen):
    return _only(filter(_is_prime, _wholes(seen)))


def primes_next(seen):
    way = 1 if "greater than" in seen.text else -1
    return next(filter(_is_prime, count(_only(_wholes(seen)) + way, way)))


def primes_factor(seen):
    return max(filter(_is_prime, _factors(*_wholes(seen))))


def common_factors_pair(seen):
    a, b = _wholes(seen)
    return max(set(_factors(a)) & set(_factors(b)))


def common_factors_bags(seen):
    asked = re.search(r"How many (.+) are in", seen.text)[1]
    return _quotient(int(re.search(rf"(\d+) {asked}\b", seen.text)[1]), common_factors_pair(seen))


def common_multiples_pair(seen):
    a, b = _wholes(seen)
    return next(n for n in count(1) if n % a == n % b == 0)


def common_multiples_packs(seen):
    a, b = _wholes(seen)
    assert f"packs of {seen.text.split()[0].lower()} do" in seen.text
    return next(packs for packs in count(1) if packs * a % b == 0)


def multi_step_problems_change(seen):
    money, bought, price = _wholes(seen)
    return money - sum([price] * bought)


def multi_step_problems_share(seen):
    packs, size, kept, groups = _wholes(seen)
    return _only(each for each in range(200) if each * groups + kept == packs * size)


def multi_step_problems_remainder(seen):
    a, b, size = _wholes(seen)
    if "do they need" in seen.text:
        return min(n for n in range(100) if n * size >= a + b)
    return max(n for n in range(100) if n * size <= a + b)


def order_of_operations_story(seen):
    a, b, holders = _wholes(seen)
    apples = [a, *[b] * holders] if "plate" in seen.text else [a, b] * holders
    return _only(each for each in seen.options if _value(each) == sum(apples))


def long_multiplication_finish(seen):
    a, b, again, ones, row = _wholes(seen)
    assert (again, ones, row) == (a, b % 10, a * ones)
    return a * b


def long_division_boxes(seen):
    total, size = _wholes(seen)
    return len(range(size, total + 1, size))


def long_division_missing(seen):
    factor, result = _wholes(seen)
    return _quotient(result, factor)


def negative_numbers_coldest(seen):
    return min(seen.numbers)


def absolute_value_number(seen):
    return _only(seen.numerals)


def absolute_value_sea(seen):
    return max(seen.numerals)


def absolute_value_opposites(seen):
    (gap,) = _wholes(seen)
    return _only(n for n in range(-100, 100) if abs(n) == abs(n + gap))


def add_subtract_integers_temperature(seen):
    start, change = seen.numbers[:2]
    return start + change if "rises" in seen.text else start - change


def add_subtract_integers_backwards(seen):
    won, lost, end = _wholes(seen)
    return _only(start for start in range(-100, 100) if start + won - lost == end)


def multiply_divide_integers_missing(seen):
    product, a, b = _wholes(seen)
    return _only(n for n in range(-100, 100) if a * b * n == product)


def square_cube_roots_square(seen):
    return _root(*_wholes(seen), 2)


def square_cube_roots_third(seen):
    return _root(*_wholes(seen), 3 if "cube root" in seen.text else 2)


def square_cube_roots_cube(seen):
    return _root(*_wholes(seen), 3)


def square_cube_roots_equation(seen):
    (n,) = _wholes(seen)
    return " or ".join(str(x) for x in range(-100, 100) if x * x == n)


def square_cube_roots_fence(seen):
    return 4 * _root(*_wholes(seen), 2)


def irrational_numbers_pick(seen):
    def is_irrational(speech):
        root = re.search(r"square root of (\d+)", speech)
        return int(root[1]) ** 0.5 % 1 > 0 if root else "pi" in speech

    return _only(filter(is_irrational, seen.options))


def irrational_numbers_nearest(seen):
    return round(_only(_wholes(seen)) ** 0.5)


def irrational_numbers_tenths(seen):
    return f"{_wholes(seen)[0] ** 0.5:.1f}"


round_whole_large = round_whole_line
common_factors_pieces = common_factors_pair
common_multiples_together = common_multiples_pair
negative_numbers_line = negative_numbers_scale = _dot
multiply_by_digit_story = multiply_two_digits_story = long_multiplication_story = _product

place_value_parts = add_whole_columns = subtract_whole_columns = _work_out
multiply_by_digit_grid = multiply_by_digit_thousands = _work_out
multiply_two_digits_tens = multiply_two_digits_grid = long_multiplication_hundreds = _work_out
divide_by_digit_small = divide_by_digit_zero = long_division_multiples = _work_out
order_of_operations_two = order_of_operations_brackets = order_of_operations_four = _work_out
add_subtract_integers_add = add_subtract_integers_subtract = _work_out
multiply_divide_integers_product = multiply_divide_integers_quotient = _work_out
