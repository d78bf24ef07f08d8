"""Algebra. Equations are solved by trying numbers, and expressions simplified by trying values."""

import re
from fractions import Fraction
from itertools import product
from math import gcd

from tests.itembank.courses.seen import numbers_in
from tests.itembank.courses.solvers.algebra_speech import (
    RELATIONS,
    between,
    holds,
    letters_of,
    only,
    search,
    spoken_terms,
    terms,
    value,
    written,
)

# Powers and scientific notation


def _worked_out(seen):
    return value(between(seen.text, "Work out "))


def _missing_index(seen):
    return search(lambda n: holds(between(seen.text, "If ", " what"), n=n), range(30))


def _scientific(number):
    index = search(lambda n: 1 <= number / Fraction(10) ** n < 10)
    return f"{float(number / Fraction(10) ** index)} x 10^{index}"


powers_value = powers_mixed = index_laws_zero = index_laws_negative = _worked_out
powers_index = index_laws_missing = _missing_index


def index_laws_multiply(seen):
    speech = between(seen.text, "Write ", " as a single")
    letter = only(letters_of(speech))
    return f"{letter}^{search(lambda n: value(speech, **{letter: 2}) == 2**n)}"


def scientific_notation_ordinary(seen):
    return value(between(seen.text, "Write ", " as an ordinary"))


def scientific_notation_small(seen):
    return _scientific(only(seen.numbers))


def scientific_notation_multiply(seen):
    return _scientific(_worked_out(seen))


# Patterns and expressions


def _continued(numbers, length):
    while len(numbers) < length:
        numbers = [*numbers, numbers[-1] + numbers[1] - numbers[0]]
    return numbers[-1]


def number_patterns_next(seen):
    return _continued(seen.numbers, 5)


def number_patterns_rule(seen):
    number, times, place = seen.numbers
    for _ in range(int(place) - 1):
        number *= times
    return number


def number_patterns_missing(seen):
    first, last, steps, past, start = seen.numbers
    return start + past * search(lambda jump: _continued([first, first + jump], steps + 1) == last)


def number_patterns_far(seen):
    return _continued(seen.numbers[-4:], seen.numbers[0])


def write_expressions_words(seen):
    number, words, letter = re.search(r"is (\d+) (.*) (\w) \.", seen.text).groups()
    sign = {"more than": "+", "less than": "-", "times": "*"}[words]
    return f"{letter} {sign} {number}"


def write_expressions_cost(seen):
    each, once = seen.numbers
    return f"{once} + n * {each}"


def write_expressions_order(seen):
    first, second = seen.numbers
    signs = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
    one, two = (signs[word] for word in re.findall("|".join(signs), seen.text))
    return f"({between(seen.text, 'Start with ')} {one} {first}) {two} {second}"


def _substituted(seen):
    given = dict(re.findall(r"(\w) equals (\d+)", seen.text))
    return value(between(seen.text, "value of ", " when"), **given)


substitute_one = substitute_square = _substituted


def substitute_formula(seen):
    things = re.search(r"for x (.*) and y (.*?)\.", seen.text).groups()
    x, y = (re.search(rf"(\d+) {each}", seen.text)[1] for each in things)
    return value(between(seen.text, " is ", " , for"), x=x, y=y)


# Simplifying, expanding and factorising


def _simplified(seen):
    return written(spoken_terms(between(seen.text, "(?:Expand and simplify|Expand|Simplify) ")))


def _factorised(seen):
    found = spoken_terms(between(seen.text, "Factorise ", r" (?:fully|\.)"))
    factor = gcd(*map(int, found.values()))
    return f"{factor}({written({letter: each / factor for letter, each in found.items()})})"


def _sides(seen, x):
    labels = re.findall(r"marked (.*?)\.", seen.text)
    spoken = [each.replace("+", "plus").replace("−", "minus").replace("x", " x") for each in labels]
    return [value(each, x=x) for each in spoken]


like_terms_one = like_terms_two = expand_brackets_one = expand_brackets_two = _simplified
simplify_with_negatives_collect = simplify_with_negatives_subtract = _simplified
factorise_prime = factorise_fully = _factorised


def like_terms_perimeter(seen):
    return written(terms(lambda x: 2 * sum(_sides(seen, x)), "x"))


def expand_brackets_area(seen):
    return written(terms(lambda x: _sides(seen, x)[0] * _sides(seen, x)[1], "x"))


def factorise_side(seen):
    area = between(seen.text, "rectangle is ")
    return written(terms(lambda x: value(area, x=x) / seen.numbers[-1], "x"))


def simplify_with_negatives_mistake(seen):
    return written(spoken_terms(between(seen.text, "expands ", " and gets")))


# Equations


def _solved(seen, among=range(-30, 101)):
    equation = between(seen.text, "Solve ")
    letter = only(letters_of(equation))
    return search(lambda number: holds(equation, **{letter: number}), among)


one_step_equations_add = one_step_equations_multiply = _solved
two_step_equations_bar = two_step_equations_divide = two_step_equations_negative = _solved
equations_both_sides_positive = equations_both_sides_negative = _solved
equations_with_brackets_one = equations_with_brackets_subtract = _solved


def one_step_equations_divide(seen):
    return float(_solved(seen, [Fraction(tenths, 10) for tenths in range(400)]))


def equation_problems_think(seen):
    times, less, result = seen.numbers
    return search(lambda number: number * times - less == result)


def equation_problems_hire(seen):
    once, each, bill = seen.numbers
    return search(lambda count: once + count * each == bill)


def equation_problems_match(seen):
    people = ["Three", "Four", "Five", "Six"].index(seen.text.split()[0]) + 3
    extra, total = seen.numbers
    return only(each for each in seen.options if holds(each, x=total / people - extra))


def equation_problems_perimeter(seen):
    longer, perimeter = seen.numbers
    return search(lambda width: sum([width, width + longer] * 2) == perimeter)


def equations_both_sides_saving(seen):
    one, one_saves, other, other_saves = seen.numbers
    return search(lambda weeks: one + weeks * one_saves == other + weeks * other_saves)


def equations_with_brackets_areas(seen):
    def are_equal(x):
        length, width, other_length, other_width = _sides(seen, x)
        return length > 0 and length * width == other_length * other_width

    return search(are_equal)


# Inequalities


def write_inequalities_words(seen):
    letter, words, number = re.search(r"(\w) (is \w+ than) (\d+)", seen.text).groups()
    return f"{letter} {RELATIONS[words][0]} {number}"


def write_inequalities_line(seen):
    sign = ("<" if "goes left" in seen.text else ">") + ("" if "open circle" in seen.text else "=")
    return f"x {sign} {seen.numbers[-1]}"


def write_inequalities_rule(seen):
    signs = {"at most": "<=", "no more than": "<=", "at least": ">=", "no colder than": ">="}
    return f"x {only(signs[each] for each in signs if each in seen.text)} {only(seen.numbers)}"


def _solved_inequality(seen):
    inequality = between(seen.text, "Solve ")
    equation = re.sub("|".join(RELATIONS), "equals", inequality)
    edge = search(lambda x: holds(equation, x=x))
    sign = ">" if holds(inequality, x=edge + 1) else "<"
    return f"x {sign}{'=' if holds(inequality, x=edge) else ''} {edge}"


solve_inequalities_steps = solve_inequalities_negative = _solved_inequality


def solve_inequalities_budget(seen):
    money, first, each = seen.numbers
    return max(count for count in range(100) if first + count * each <= money)


# Functions and straight lines


def _places(seen):
    found = re.findall(r"(\d+) (right|left) and (\d+) (up|down)", seen.text)
    signs = {"right": 1, "left": -1, "up": 1, "down": -1}
    return [(int(x) * signs[across], int(y) * signs[up]) for x, across, y, up in found]


def _pairs(text):
    numbers = numbers_in(text)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _line_through(points):
    """Its slope and intercept, by trying each."""
    slopes = [Fraction(twelfths, 12) for twelfths in range(-84, 85)]
    slope = search(lambda m: len({y - m * x for x, y in points}) == 1, slopes)
    return slope, only({y - slope * x for x, y in points})


def _equation_through(points):
    slope, intercept = _line_through(points)
    return f"y = {written({'x': slope, '': intercept})}"


def _common_solution(equations):
    points = product(range(-5, 14), repeat=2)
    return str(only((x, y) for x, y in points if all(holds(each, x=x, y=y) for each in equations)))


def functions_output(seen):
    return value(between(seen.text, "rule y equals "), x=seen.numbers[-1])


def functions_which(seen):
    return only(each for each in seen.options if set(_pairs(each)) != dict(_pairs(each)).items())


def functions_graph(seen):
    slope, intercept = _line_through(_places(seen))
    return search(lambda x: slope * x + intercept == seen.numbers[0])


def slope_graph(seen):
    return _line_through(_places(seen))[0]


def slope_table(seen):
    return _line_through(list(zip(seen.numbers[:3], seen.numbers[3:], strict=True)))[0]


def slope_points(seen):
    return _line_through(_pairs(seen.text))[0]


def line_equations_given(seen):
    x, y, slope = seen.numbers
    return _equation_through([(x, y), (x + 1, y + slope)])


def line_equations_graph(seen):
    return _equation_through(_places(seen))


def line_equations_story(seen):
    start, loss = seen.numbers
    return _equation_through([(0, start), (1, start - loss)])


def line_equations_points(seen):
    return _equation_through(_pairs(seen.text))


def simultaneous_equations_graph(seen):
    drawn = [_line_through(_places(seen)[at : at + 2]) for at in (0, 2)]
    x = search(lambda x: len({slope * x + intercept for slope, intercept in drawn}) == 1)
    solution = _common_solution(between(seen.text, "shows ").split(" and "))
    assert solution == f"({x}, {drawn[0][0] * x + drawn[0][1]})", "the graph shows other lines"
    return solution


def simultaneous_equations_substitute(seen):
    return _common_solution(between(seen.text, r"bracket \. ", "$").split(" and "))


def simultaneous_equations_prices(seen):
    a, b, first, c, d, second = seen.numbers
    prices = product(range(1, 20), repeat=2)
    return only(x for x, y in prices if (a * x + b * y, c * x + d * y) == (first, second))
