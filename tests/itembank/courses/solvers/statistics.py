"""Statistics and probability, answered from what is heard, by listing and counting if possible."""

import re
from fractions import Fraction
from itertools import product
from statistics import correlation, linear_regression, mean, median, multimode

from tests.itembank.courses.seen import numbers_in

_PLACE = r"(?:at|[\d.]+ steps? past) [\d/]+"


def _only(candidates):
    [one] = candidates
    return one


def _decimal(value):
    return f"{float(value):g}"


def _after(words, seen):
    return numbers_in(seen.text.split(words, 1)[1])


def _axes(text):
    """For each axis, a function from a place as it is spoken to its value."""

    def reader(labels, steps):
        def read(place):
            *count, label = numbers_in(place)
            return label + sum(count) * (labels[-1] - labels[0]) / steps

        return read

    found = re.findall(r"labels are (.*?), and there are (\d+) equal", text)
    return [reader(numbers_in(labels), int(steps)) for labels, steps in found]


def _dots(text):
    [read] = _axes(text)
    piles = re.findall(rf"(\d+) dots? (?:is|are) ({_PLACE})", text)
    return [read(place) for count, place in piles for _ in range(int(count))]


def _places(text):
    [read] = _axes(text)
    return [read(place) for place in re.findall(_PLACE, text.split("end to end")[1])]


def _bars(seen):
    """A (least, greatest) for each thing that the histogram counts."""
    [read] = _axes(seen.text)
    bars = re.findall(rf"(\d+)–(\d+): ({_PLACE})", seen.text)
    return [(int(low), int(high)) for low, high, place in bars for _ in range(int(read(place)))]


def _tallied(seen):
    """The list from which a frequency table was made."""
    cells = _after("Frequency", seen)
    rows = zip(cells[::2], cells[1::2], strict=True)
    return [value for value, count in rows for _ in range(int(count))]


def _points(seen, sentence="the dots are"):
    across, up = _axes(seen.text)
    text = seen.text.split(sentence)[1].split(").")[0]
    places = re.findall(rf"across: ({_PLACE}); up: ({_PLACE})", text)
    return [(across(x), up(y)) for x, y in places]


def _line(seen):
    return linear_regression(*zip(*_points(seen, "goes through"), strict=True))


def _beyond(seen, values, boundary):
    is_more = re.search("(more|greater) than", seen.text)
    return [each for each in values if (each > boundary if is_more else each < boundary)]


def _quartiles(values):
    ordered, half = sorted(values), len(values) // 2
    return median(ordered[:half]), median(ordered[-half:])


def _range(values):
    return max(a - b for a, b in product(values, repeat=2))


def _deviation(values):
    """The distances above the mean add up to as much as those below it."""
    centre = mean(values)
    return _decimal(2 * sum(each - centre for each in values if each > centre) / len(values))


def _chance(outcomes, is_wanted):
    """Uncancelled, as a pupil may leave it."""
    outcomes = list(outcomes)
    return f"{sum(map(is_wanted, outcomes))}/{len(outcomes)}"


def _up_to(n):
    return range(1, int(n) + 1)


# Line plots, frequency tables and histograms


def read_line_plots_count(seen):
    return _dots(seen.text).count(seen.numbers[0])


def read_line_plots_more(seen):
    return len(_beyond(seen, _dots(seen.text), seen.numbers[0]))


def read_line_plots_difference(seen):
    return f"{8 * _range(_dots(seen.text))}/8"


def line_plots_with_fractions_pile(seen):
    return sum(each for each in _dots(seen.text) if each == seen.numbers[0])


def line_plots_with_fractions_total(seen):
    whole, part = divmod(sum(_dots(seen.text)), 1)
    return f"{whole} {part}"


def line_plots_with_fractions_share(seen):
    return f"{8 * mean(_dots(seen.text))}/8"


def frequency_tables_group(seen):
    values = numbers_in(seen.text.split("Frequency")[0])
    low, high = numbers_in(seen.text.split("?")[0])[-2:]
    return sum(low <= each <= high for each in values)


def frequency_tables_least(seen):
    return sum(each >= seen.numbers[0] for each in _tallied(seen))


def frequency_tables_total(seen):
    return sum(_tallied(seen))


def histograms_bar(seen):
    return _bars(seen).count(tuple(seen.numbers[:2]))


def histograms_groups(seen):
    if "less than" in seen.text:
        return sum(high < seen.numbers[0] for _, high in _bars(seen))
    return sum(low >= seen.numbers[0] for low, _ in _bars(seen))


def histograms_percent(seen):
    return Fraction(100 * histograms_groups(seen), len(_bars(seen)))


# The mean, the median, the mode and the range


def mean_list(seen):
    return mean(seen.numbers)


def mean_zero(seen):
    return _decimal(mean(seen.numbers))


def mean_missing(seen):
    wanted, *known = seen.numbers
    return _only(last for last in range(50) if mean([*known, last]) == wanted)


def median_odd(seen):
    return median(seen.numbers)


def median_even(seen):
    return _decimal(median(seen.numbers))


def median_dots(seen):
    return median(_dots(seen.text))


def mode_and_range_mode(seen):
    return _only(multimode(seen.numbers))


def mode_and_range_range(seen):
    return _range(seen.numbers)


def mode_and_range_table(seen):
    return _only(multimode(_tallied(seen)))


def mode_and_range_missing(seen):
    wanted, *known = seen.numbers
    end = min if "least" in seen.text else max
    return _only(n for n in range(99) if _range([*known, n]) == wanted and end(*known, n) == n)


# Spread


def quartiles_ordered(seen):
    return _decimal(_quartiles(seen.numbers)["upper" in seen.text])


def quartiles_eight(seen):
    return quartiles_ordered(seen)


def quartiles_range(seen):
    return _range(_quartiles(seen.numbers))


def box_plots_median(seen):
    return median(_places(seen.text))


def box_plots_range(seen):
    return _range(_places(seen.text)[1:-1])


def box_plots_share(seen):
    pupils, boundary = seen.numbers[:2]
    assert boundary in _places(seen.text)
    return pupils / 4 * len(_beyond(seen, _places(seen.text), boundary))


def mean_deviation_given(seen):
    given, *values = seen.numbers
    assert mean(values) == given
    return _deviation(values)


def mean_deviation_scores(seen):
    return _deviation(seen.numbers)


def mean_deviation_dots(seen):
    return _deviation(_dots(seen.text))


# Samples and comparisons


def samples_fair(seen):
    fair = [each for each in seen.options if "at random from the whole" in each]
    return max(fair, key=numbers_in)


def samples_estimate(seen):
    population, sample, found, _ = seen.numbers
    return _only(n for n in _up_to(population) if n / population == found / sample)


def samples_pooled(seen):
    population, sample, *found = seen.numbers
    return population * sum(found) / (sample * len(found))


def compare_data_medians(seen):
    first, second = map(_dots, seen.text.split("Group B"))
    return median(second) - median(first)


def compare_data_statement(seen):
    rows = re.findall(r"(\w+) (\d+) (\d+)", seen.text)
    higher = max(rows, key=lambda row: int(row[1]))[0]
    steadier = min(rows, key=lambda row: int(row[2]))[0]
    return f"{higher} scores more on average. {steadier} is more consistent."


def compare_data_gap(seen):
    first, deviation, second, other_deviation = seen.numbers
    assert deviation == other_deviation
    return _only(n for n in range(10) if first + n * deviation == second)


# Probability


def probability_scale_words(seen):
    chance = seen.numbers[0] / (100 if "%" in seen.text else 1)
    exact = {0: "Impossible", Fraction(1, 2): "Even chance", 1: "Certain"}
    return exact.get(chance, "Likely" if chance > 1 - chance else "Unlikely")


def probability_scale_read(seen):
    return _only(_places(seen.text))


def probability_scale_not(seen):
    return _decimal(_only(n for n in range(101) if 100 * seen.numbers[0] + n == 100) / 100)


def probability_scale_third(seen):
    first, percent = seen.numbers
    return _decimal((100 - 100 * first - percent) / 100)


def simple_probability_bag(seen):
    bag = [colour for n, colour in re.findall(r"(\d+) (\w+)", seen.text) for _ in _up_to(n)]
    return _chance(bag, lambda colour: f"it is {colour}?" in seen.text)


def simple_probability_cards(seen):
    cards = _up_to(seen.numbers[0])
    return _chance(cards, lambda card: card in _beyond(seen, cards, seen.numbers[-1]))


def simple_probability_backwards(seen):
    chance, known = seen.numbers
    return _only(n for n in range(99) if known / (known + n) == chance)


def relative_frequency_trials(seen):
    trials, successes = seen.numbers
    return f"{successes}/{trials}"


def relative_frequency_table(seen):
    rows = re.findall(r"(\w+) (\d+)", seen.text)
    spins = [colour.lower() for colour, n in rows for _ in _up_to(n)]
    return _chance(spins, lambda colour: f"probability of {colour}" in seen.text)


def relative_frequency_pooled(seen):
    return _decimal(sum(seen.numbers[1::2]) / sum(seen.numbers[::2]))


def expected_frequency_given(seen):
    chance, trials = seen.numbers
    return _only(n for n in _up_to(trials) if n / trials == chance)


def expected_frequency_spinner(seen):
    spins, parts, shaded = seen.numbers
    return sum(spin % parts < shaded for spin in _up_to(spins))


def expected_frequency_missing(seen):
    red, blue, spins = seen.numbers
    return spins - red * spins - blue * spins


def combined_events_count(seen):
    return len(list(product(*map(_up_to, seen.numbers))))


def combined_events_coin(seen):
    _, last, boundary = seen.numbers
    wanted = _beyond(seen, _up_to(last), boundary)
    outcomes = product(["heads", "tails"], _up_to(last))
    return _chance(outcomes, lambda pair: pair[0] in seen.text and pair[1] in wanted)


def combined_events_total(seen):
    _, first, _, second, total = seen.numbers
    return _chance(product(_up_to(first), _up_to(second)), lambda pair: sum(pair) == total)


# Two variables


def scatter_graphs_read(seen):
    return _only(y for x, y in _points(seen) if x == seen.numbers[0])


def scatter_graphs_correlation(seen):
    r = correlation(*zip(*_points(seen), strict=True))
    assert not 0.25 < abs(r) < 0.85, "the graph leaves room for doubt"
    return f"{'No' if abs(r) < 0.5 else 'Positive' if r > 0 else 'Negative'} correlation"


def scatter_graphs_outlier(seen):
    points = _points(seen)

    def fit_without(point):
        return abs(correlation(*zip(*(each for each in points if each != point), strict=True)))

    return "({}, {})".format(*_only(each for each in points if fit_without(each) > 0.95))


def lines_of_best_fit_estimate(seen):
    line = _line(seen)
    return _decimal(line.intercept + line.slope * seen.numbers[0])


def lines_of_best_fit_equation(seen):
    slope, intercept, x = seen.numbers
    return intercept + sum(slope for _ in _up_to(x))


def lines_of_best_fit_slope(seen):
    """By least squares from the dots, which also shows that the line drawn is the best fit."""
    slope = linear_regression(*zip(*_points(seen), strict=True)).slope
    return _decimal(-slope if "fall" in seen.text else slope)


def two_way_tables_cell(seen):
    """Down the column, where the solution goes along the row."""
    cells = re.findall(r"\d+|\?", seen.text.split("Child")[1])
    *parts, total = cells[cells.index("?") % 3 :: 3]
    return int(total) - sum(int(each) for each in parts if each != "?")


def two_way_tables_story(seen):
    everyone, children, choose_first, both = seen.numbers
    return everyone - (children + choose_first - both)


def two_way_tables_percent(seen):
    group, choice, first = re.search(r"of the (\w+) prefer (\w+)\? Age (\w+)", seen.text).groups()
    row = _after("Child" if group == "children" else "Adult", seen)[:2]
    return 100 * row[choice != first.lower()] / sum(row)
