"""Ratio and percentages. Most answers are found by trying values until the question's words fit."""

import re
from fractions import Fraction
from itertools import pairwise


def _only(candidates):
    [answer] = candidates
    return answer


def _whole(fits, most=3000):
    return _only(n for n in range(1, most + 1) if fits(n))


def _hundredths(fits):
    return _whole(lambda n: fits(Fraction(n, 100)), 2000) / 100


def _percent(rate, amount):
    return Fraction(rate * amount, 100)


def _deal(first, second, until):
    """Two shares, dealt out a round at a time."""
    return next((first * n, second * n) for n in range(1, 1000) if until(first * n, second * n))


def _shaded(seen):
    return int(re.search(r"(\d+) parts? (?:is|are) shaded", seen.text)[1])


def _places(text):
    found = re.findall(r"across: at (\d+); up: at (\d+)", text)
    return [(int(across), int(up)) for across, up in found]


def _point(seen, label):
    return _places(seen.text.partition(f"Point {label} is")[2])[0]


def _is_proportional(xs, ys):
    return all(x * b == y * a for (x, y), (a, b) in pairwise(zip(xs, ys, strict=True)))


# Ratios


def times_as_many_larger(seen):
    amount, times = seen.numbers[:2]
    return sum([amount] * int(times))


def times_as_many_compare(seen):
    small, big = seen.numbers
    return _whole(lambda times: times * small == big)


def times_as_many_smaller(seen):
    cost, times = seen.numbers
    return _whole(lambda price: times * price == cost)


def scaling_compare(seen):
    fraction, number = seen.numbers
    product = fraction * number
    word = "Less" if product < number else "More" if product > number else "Equal"
    return _only(option for option in seen.options if option.startswith(word))


def scaling_products(seen):
    a, b, c, d = seen.numbers
    return (a * b) / (c * d)


def scaling_missing(seen):
    length, denominator = seen.numbers
    copies = {k: length * k / denominator for k in range(100)}
    if "shorter" in seen.text:
        assert "greatest" in seen.text
        return max(k for k, copy in copies.items() if copy < length)
    assert "smallest" in seen.text
    return min(k for k, copy in copies.items() if copy > length)


def write_ratios_shaded(seen):
    counts = {"shaded": _shaded(seen), "unshaded": seen.numbers[0] - _shaded(seen)}
    first, second = re.search(r"of (\w+) parts to (\w+) parts", seen.text).groups()
    return f"{counts[first]}:{counts[second]}"


def write_ratios_rest(seen):
    total, some = seen.numbers
    named, rest = re.search(r"are (\w+)\. The rest are (\w+)", seen.text).groups()
    counts = {named: some, rest: total - some}
    first, second = re.search(r"ratio of (\w+) to (\w+)", seen.text).groups()
    return f"{counts[first]}:{counts[second]}"


def write_ratios_fraction(seen):
    first, second, a, b = re.search(r"of (\w+) to (\w+) is (\d+):(\d+)", seen.text).groups()
    things = [first] * int(a) + [second] * int(b)
    return Fraction(things.count(re.search(r"(\w+) ?\?", seen.text)[1]), len(things))


def equivalent_ratios_table(seen):
    a, b, c = seen.numbers
    return _whole(lambda d: a * d == b * c)


def equivalent_ratios_simplify(seen):
    a, b = seen.numbers
    return next(f"{x}:{y}" for x in range(1, 100) for y in range(1, 100) if x * b == y * a)


equivalent_ratios_missing = equivalent_ratios_table


def share_in_ratio_bars(seen):
    total, a, b = seen.numbers[:3]
    shares = _deal(a, b, until=lambda x, y: x + y == total)
    names = re.match(r"(\w+) and (\w+)", seen.text).groups()
    return shares[names.index(re.search(r"does (\w+) get", seen.text)[1])]


def share_in_ratio_mixture(seen):
    a, b, total = seen.numbers
    shares = _deal(a, b, until=lambda x, y: x + y == total)
    names = re.search(r"from (\w+) and (\w+)", seen.text).groups()
    return shares[names.index(re.search(r"amount of (\w+)", seen.text)[1])]


def share_in_ratio_difference(seen):
    a, b, more = seen.numbers
    return sum(_deal(a, b, until=lambda x, y: y == x + more))


# Rates


def unit_rates_minute(seen):
    amount, minutes = seen.numbers
    return _whole(lambda rate: rate * minutes == amount)


def unit_rates_price(seen):
    cost, amount = seen.numbers
    return f"{_hundredths(lambda price: price * amount == cost):.2f}"


def unit_rates_many(seen):
    amount, makes, wanted = seen.numbers
    return _whole(lambda needed: needed * makes == amount * wanted)


def best_buys_two(seen):
    a, cost_a, b, cost_b = seen.numbers
    return cost_a / a if cost_a * b < cost_b * a else cost_b / b


def best_buys_three(seen):
    sizes, prices = seen.numbers[::2], seen.numbers[1::2]
    for_a_euro = {size: size / price for size, price in zip(sizes, prices, strict=True)}
    best = _only(size for size in sizes if for_a_euro[size] == max(for_a_euro.values()))
    return f"The pack of {best}"


def best_buys_saving(seen):
    small, small_price, large, large_price, kilograms = seen.numbers
    small_bags = _whole(lambda bags: bags * small == 1000 * kilograms)
    large_bags = _whole(lambda bags: bags * large == 1000 * kilograms)
    return abs(small_bags * small_price - large_bags * large_price)


def speed_find(seen):
    distance, hours = seen.numbers
    return _whole(lambda speed: speed * hours == distance)


def speed_time(seen):
    speed, distance = seen.numbers
    return _whole(lambda seconds: speed * seconds == distance)


def speed_minutes(seen):
    speed, hours, minutes = seen.numbers
    return sum(speed / 60 for _ in range(int(60 * hours + minutes)))


def rates_with_fractions_hour(seen):
    amount, hours = seen.numbers[:2]
    return _whole(lambda rate: rate * hours == amount)


def rates_with_fractions_both(seen):
    amount, share = seen.numbers
    return amount / share.numerator * share.denominator


def rates_with_fractions_mixed(seen):
    distance, time, hours = seen.numbers
    return distance * (hours / time)


# Percentages


def meaning_of_percent_grid(seen):
    across, down = map(int, re.search(r"grid of (\d+) by (\d+)", seen.text).groups())
    assert across * down == seen.numbers[0]
    return _whole(lambda rate: _percent(rate, across * down) == _shaded(seen), 100)


def meaning_of_percent_decimal(seen):
    [decimal] = seen.numbers
    return _whole(lambda rate: _percent(rate, 1) == decimal, 300)


def meaning_of_percent_rest(seen):
    total, some = seen.numbers
    return _whole(lambda rate: _percent(rate, total) + some == total, 100)


def percent_of_amount_simple(seen):
    return _percent(*seen.numbers)


percent_of_amount_build = percent_of_amount_simple


def percent_of_amount_rest(seen):
    total, first, second = seen.numbers
    return total - _percent(first, total) - _percent(second, total)


def find_the_whole_bar(seen):
    rate, part = seen.numbers[:2]
    return _whole(lambda whole: _percent(rate, whole) == part)


def find_the_whole_story(seen):
    part, rate = seen.numbers
    return _whole(lambda whole: _percent(rate, whole) == part)


def find_the_whole_left(seen):
    rate, left = seen.numbers
    return _whole(lambda whole: whole - _percent(rate, whole) == left)


# Proportion


def spot_proportion_graph(seen):
    def is_right(option):
        places = [map(int, each) for each in re.findall(r"(\d+) right and (\d+) up", option)]
        xs, ys = zip(*places, strict=True)
        return xs[0] == ys[0] == 0 and _is_proportional(xs, ys)

    return _only(filter(is_right, seen.options))


def spot_proportion_prices(seen):
    hours, *shops = (seen.numbers[at : at + 3] for at in range(0, 12, 3))
    named = zip("ABC", shops, strict=True)
    return _only(f"Shop {name}" for name, costs in named if _is_proportional(hours, costs))


def spot_proportion_mend(seen):
    xs, ys = seen.numbers[:4], seen.numbers[4:]
    assert not _is_proportional(xs, ys)
    return _only(
        y
        for at in range(4)
        for y in range(100)
        if _is_proportional(xs, [*ys[:at], y, *ys[at + 1 :]])
    )


def proportion_equations_constant(seen):
    xs, ys = seen.numbers[:3], seen.numbers[3:]
    return _whole(lambda k: [k * x for x in xs] == ys, 100)


def proportion_equations_write(seen):
    cost, amount = seen.numbers
    return f"y = {cost}*x/{amount}"


def proportion_equations_back(seen):
    x, y, new_y = seen.numbers
    return _whole(lambda new_x: new_x * y == new_y * x)


def proportion_graphs_read(seen):
    return _only(amount for amount, cost in _places(seen.text) if cost == seen.numbers[0])


def proportion_graphs_rate(seen):
    minutes, amount = _point(seen, "P")
    return _whole(lambda rate: rate * minutes == amount)


def proportion_graphs_two(seen):
    hours = seen.numbers[0]
    a, b = (hours / time * distance for time, distance in (_point(seen, "A"), _point(seen, "B")))
    return a - b


def scale_drawings_map(seen):
    on_map, real, apart = seen.numbers
    return _whole(lambda distance: distance * on_map == apart * real)


def scale_drawings_model(seen):
    metres, model, real = seen.numbers
    return _whole(lambda centimetres: centimetres * real / model / 100 == metres)


def scale_drawings_area(seen):
    _, metres, width, height = seen.numbers
    return sum(metres**2 for _ in range(int(width * height)))


# Percentage change


def percent_increase_up(seen):
    amount, rate = seen.numbers
    return _percent(100 + rate, amount)


def percent_increase_sale(seen):
    price, rate = seen.numbers
    return _percent(100 - rate, price)


def percent_increase_multiplier(seen):
    change = _percent(seen.numbers[0], 80)
    new_price = 80 + change if "increase" in seen.text else 80 - change
    return _hundredths(lambda multiplier: multiplier * 80 == new_price)


def percent_increase_twice(seen):
    price, rise, fall = seen.numbers
    price += _percent(rise, price)
    return price - _percent(fall, price)


def percent_change_rise(seen):
    before, after = seen.numbers
    return _whole(lambda rate: before + _percent(rate, before) == after, 300)


def percent_change_fall(seen):
    before, after = seen.numbers
    return _whole(lambda rate: before - _percent(rate, before) == after, 100)


def percent_change_profit(seen):
    paid, count, price = seen.numbers
    return _whole(lambda rate: paid + _percent(rate, paid) == count * price, 300)


def _interest(amount, rate, years):
    return sum(_percent(rate, amount) for _ in range(int(years)))


def simple_interest_earned(seen):
    return _interest(*seen.numbers)


def simple_interest_loan(seen):
    loan, years, rate = seen.numbers
    return loan + _interest(loan, rate, years)


def simple_interest_rate(seen):
    saved, years, final = seen.numbers
    return _whole(lambda rate: saved + _interest(saved, rate, years) == final, 100)


def reverse_percent_bars(seen):
    rate, now = seen.numbers[:2]
    return _whole(lambda before: before + _percent(rate, before) == now, 1000)


def reverse_percent_sale(seen):
    rate, now = seen.numbers
    return _whole(lambda before: before - _percent(rate, before) == now, 1000)


def reverse_percent_tax(seen):
    rate, price = seen.numbers[:2]
    return _whole(lambda tax: _percent(rate, price - tax) == tax, 1000)
