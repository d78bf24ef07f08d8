"""Geometry and measures. Areas and volumes are mostly counted, and missing values searched for."""

import math
import re
from datetime import timedelta
from fractions import Fraction
from itertools import combinations, product

PI = Fraction("3.14")
SMALLEST_UNITS = {"mm": 1, "cm": 10, "m": 1000, "km": 10**6, "g": 1, "kg": 1000, "ml": 1}
SMALLEST_UNITS |= {"millimetres": 1, "centimetres": 10, "metres": 1000, "grams": 1}
SMALLEST_UNITS |= {"millilitres": 1, "litres": 1000}
STEPS = {"right": 1, "left": -1, "up": 1j, "down": -1j}


def _only(found):
    [one] = found
    return one


def _search(holds):
    return _only(n for n in range(1, 400) if holds(n))


def _marked(seen):
    """The numbers written on the figure's lines and angles."""
    return [int(each) for each in re.findall(r"marked (\d+)(?! ?x|\d)", seen.text)]


def _decimal(value):
    return f"{float(value):.10g}"


def _shoelace(*corners):
    edges = zip(corners, [*corners[1:], corners[0]], strict=True)
    return abs(Fraction(sum(a * d - b * c for (a, b), (c, d) in edges))) / 2


def _cubes(*lengths):
    return list(product(*(range(int(each)) for each in lengths)))


# Measures


def _amounts(seen):
    """Each amount in the unit that is asked for."""
    asked = SMALLEST_UNITS[re.search(r"How many (\w+)", seen.text)[1]]
    found = re.findall(r"(\d+) (\w+)", seen.text)
    return [Fraction(int(n) * SMALLEST_UNITS[u], asked) for n, u in found if u in SMALLEST_UNITS]


def metric_units_change(seen):
    return _only(_amounts(seen))


def metric_units_mixed(seen):
    return sum(_amounts(seen))


def metric_units_left(seen):
    left, each = _amounts(seen)
    for _ in range(int(seen.numbers[1])):
        left -= each
    return left


def time_problems_minutes(seen):
    parts = re.findall(r"(\d+) (hour|minute|second)", seen.text)
    asked = re.search(r"How many (\w+)", seen.text)[1]
    return timedelta(**{f"{unit}s": int(n) for n, unit in parts}) // timedelta(**{asked: 1})


def time_problems_end(seen):
    hour, minute, length = map(int, seen.numbers[:3])
    return str(timedelta(hours=hour, minutes=minute + length)).removesuffix(":00")


def time_problems_timetable(seen):
    rows = re.findall(r"(\w+) (\d\d):(\d\d)", seen.text)
    times = {stop: timedelta(hours=int(h), minutes=int(m)) for stop, h, m in rows}
    start, end = re.search(r"from (\w+) to (\w+)", seen.text).groups()
    return (times[end] - times[start]) // timedelta(minutes=1)


def perimeter_rectangle(seen):
    return sum(_marked(seen) * 2)


def perimeter_side(seen):
    fence, side = seen.numbers
    return _search(lambda n: side + n + side + n == fence)


def _l_shape(seen):
    bottom, right, top, left = _marked(seen)
    return [(0, 0), (bottom, 0), (bottom, right), (top, right), (top, left), (0, left)]


def perimeter_l_shape(seen):
    corners = _l_shape(seen)
    return round(sum(math.dist(corners[at - 1], corners[at]) for at in range(6)))


def rectangle_area_sides(seen):
    return len(_cubes(*_marked(seen)))


def rectangle_area_backwards(seen):
    area, width = seen.numbers[:2]
    return _search(lambda n: n * width == area)


def rectangle_area_l_shape(seen):
    return _shoelace(*_l_shape(seen))


# Angles


def _kind(size):
    exact = {90: "Right", 180: "Straight"}
    return exact.get(size) or ["Acute", "Obtuse", "Reflex", "Reflex"][size // 90]


def _angles(seen):
    """Those in the figure, where a square corner is 90."""
    return _marked(seen) + [90] * seen.text.partition("In order")[2].count("a right angle")


def kinds_of_angle_name(seen):
    return _kind(*_marked(seen))


def kinds_of_angle_pick(seen):
    return _only(n for n in seen.numbers if f"is {_kind(n).lower()}?" in seen.text)


def kinds_of_angle_clock(seen):
    start, end = (number * 360 / 12 for number in seen.numbers)
    return _kind(end - start)


def add_angles_whole(seen):
    return sum(_angles(seen))


def add_angles_part(seen):
    whole = 90 if "make a right angle" in seen.text else seen.numbers[0]
    return _search(lambda n: n + sum(_angles(seen)) == whole)


def add_angles_equal(seen):
    whole, known = seen.numbers
    return _search(lambda n: n + known + n == whole)


def angle_pairs_line(seen):
    return _search(lambda x: x + sum(_angles(seen)) == 180)


def angle_pairs_point(seen):
    return _search(lambda x: x + sum(_angles(seen)) == 360)


def _at_crossings(seen):
    """The angle marked with x. Each step around a crossing gives the supplement."""
    around = ["top right", "top left", "bottom left", "bottom right"]
    marks = re.findall(r"At the (\w+ \w+) is an angle marked ([^.]+)", seen.text)
    asked = _only(place for place, label in marks if "x" in label)
    sizes = set()
    for place, label in marks:
        if "x" not in label:
            size = int(re.match(r"\d+", label)[0])
            for _ in range(abs(around.index(place) - around.index(asked))):
                size = 180 - size
            sizes.add(size)
    return _only(sizes)


angle_pairs_crossing = _at_crossings
parallel_line_angles_corresponding = parallel_line_angles_between = _at_crossings


def parallel_line_angles_equation(seen):
    times, more = map(int, re.search(r"(\d+) ?x (?:\+|plus) (\d+)", seen.text).groups())
    return _search(lambda x: times * x + more == _at_crossings(seen))


def angle_pairs_equation(seen):
    times, known = seen.numbers
    return _search(lambda x: times * x + known + x == 180)


def triangle_angles_third(seen):
    return _search(lambda x: x + sum(_marked(seen)) == 180)


def triangle_angles_exterior(seen):
    return 180 - triangle_angles_third(seen)


def _isosceles(seen):
    assert "equal: The right side, The left side" in seen.text
    [known] = _marked(seen)
    if "At the top is an angle marked x" in seen.text:
        return _search(lambda x: known + known + x == 180)
    return _search(lambda x: x + x + known == 180)


triangle_angles_top = triangle_angles_base = _isosceles


# Coordinates. A point is a complex number.


def _moves(text):
    found = re.findall(r"(\d+) (?:squares )?(right|left|up|down)", text)
    return sum(int(count) * STEPS[way] for count, way in found)


def _points(seen):
    return {name: _moves(way) for name, way in re.findall(r"Point (\w) is ([^.]+)", seen.text)}


def _written(point):
    return f"({round(point.real)}, {round(point.imag)})"


def coordinates_read(seen):
    return _written(_only(_points(seen).values()))


four_quadrants_read = coordinates_read


def coordinates_plot(seen):
    return seen.numbers


def coordinates_corner(seen):
    at = _points(seen)
    return _written(at["A"] + at["C"] - at["B"])


def coordinates_move(seen):
    return _written(complex(*seen.numbers[:2]) + _moves(seen.text))


def four_quadrants_distance(seen):
    return _decimal(math.dist(seen.numbers[:2], seen.numbers[2:]))


def four_quadrants_square(seen):
    at = _points(seen)
    way, start = re.search(r"straight (above|below) (\w)", seen.text).groups()
    return _written(at[start] + abs(at["B"] - at["A"]) * (1j if way == "above" else -1j))


def transformations_translate(seen):
    return _written(_points(seen)["A"] + _moves(seen.text.partition(".")[0]))


def transformations_reflect(seen):
    axis = re.search(r"reflected in the (\w)", seen.text)[1]
    return _written(_points(seen)["A"].conjugate() * {"x": 1, "y": -1}[axis])


def transformations_rotate(seen):
    return _written(_points(seen)["A"] * (1j if "anticlockwise" in seen.text else -1j))


# Shapes


def classify_shapes_triangle(seen):
    return {1: "Equilateral", 2: "Isosceles", 3: "Scalene"}[len(set(_marked(seen)))]


def classify_shapes_quadrilateral(seen):
    sides = re.findall(r"marked (\d+) c", seen.text)
    assert len(sides) == 4 and sides[:2] == sides[2:]
    if seen.text.count("a right angle") == 4:
        return "Square" if len(set(sides)) == 1 else "Rectangle"
    return "Rhombus" if len(set(sides)) == 1 else "Parallelogram"


def classify_shapes_always(seen):
    """Tried on many triangles, by their angles, and parallelograms, by two sides and an angle."""
    triangles = [(a, b, 180 - a - b) for a in range(15, 180, 15) for b in range(15, 180 - a, 15)]
    parallelograms = list(product([1, 2], [1, 2], [60, 90]))
    kinds = {
        "right-angled": {each for each in triangles if 90 in each},
        "equilateral": {each for each in triangles if len(set(each)) == 1},
        "isosceles": {each for each in triangles if len(set(each)) < 3},
        "scalene": {each for each in triangles if len(set(each)) == 3},
        "parallelogram": set(parallelograms),
        "rectangle": {each for each in parallelograms if each[2] == 90},
        "rhombus": {each for each in parallelograms if each[0] == each[1]},
    }
    kinds["square"] = kinds["rectangle"] & kinds["rhombus"]
    first, second = (kinds[name] for name in re.findall("|".join(kinds), seen.text))
    return "Always" if first <= second else "Sometimes" if first & second else "Never"


def similar_shapes_factor(seen):
    corners = [(int(x), int(y)) for x, y in re.findall(r"(\d+) across and (\d+) up", seen.text)]
    small, large = _shoelace(*corners[1:5]), _shoelace(*corners[5:])
    return _search(lambda k: k * k * small == large)


def similar_shapes_side(seen):
    sides = dict(re.findall(r"(\w\w) is (?:marked )?(\d+)", seen.text))
    return _search(lambda n: n * int(sides["AB"]) == int(sides["PQ"]) * int(sides["BC"]))


def similar_shapes_shadow(seen):
    post, short, long = seen.numbers[:3]
    return _search(lambda n: n / long == post / short)


def pythagoras_hypotenuse(seen):
    return _decimal(math.hypot(*_marked(seen)))


def pythagoras_shorter(seen):
    known, longest = sorted(_marked(seen))
    return _search(lambda x: math.isclose(math.hypot(x, known), longest))


def pythagoras_shortcut(seen):
    return _decimal(sum(_marked(seen)) - math.hypot(*_marked(seen)))


# Areas and circles


def _base_and_height(seen):
    patterns = (r"The bottom is marked (\d+)", r"to the bottom, is marked (\d+)")
    return [int(re.search(each, seen.text)[1]) for each in patterns]


def triangle_area_right(seen):
    base, height = _marked(seen)
    return _shoelace((0, 0), (base, 0), (0, height))


def triangle_area_sloping(seen):
    base, height = _base_and_height(seen)
    return _shoelace((0, 0), (base, 0), (1, height))


def triangle_area_backwards(seen):
    area, base = seen.numbers
    return _search(lambda h: _shoelace((0, 0), (base, 0), (1, h)) == area)


def polygon_area_parallelogram(seen):
    base, height = _base_and_height(seen)
    return _shoelace((0, 0), (base, 0), (base + 1, height), (1, height))


def polygon_area_trapezium(seen):
    base, top, height = _marked(seen)
    return _shoelace((0, 0), (base, 0), (top + 1, height), (1, height))


def polygon_area_house(seen):
    width, wall = _marked(seen)
    return _shoelace((0, 0), (width, 0), (width, wall), (1, seen.numbers[0]), (0, wall))


def _radius(seen):
    line, length = re.search(r"A line from (the centre|edge)\D+(\d+)", seen.text).groups()
    return Fraction(int(length), 2 if line == "edge" else 1)


def _in_pi(value):
    return f"{_decimal(value / math.pi)}pi"


def circumference_diameter(seen):
    return _decimal(2 * PI * _radius(seen))


def circumference_radius(seen):
    return _in_pi(math.tau * _radius(seen))


def circumference_half(seen):
    return _decimal((PI + 2) * _radius(seen))


def _disc(seen):
    """Unrolled, a circle's rings make a triangle as long as its circumference."""
    return math.tau * _radius(seen) * _radius(seen) / 2


def circle_area_radius(seen):
    return _in_pi(_disc(seen))


def circle_area_diameter(seen):
    return _decimal(_disc(seen) / math.pi * PI)


def circle_area_part(seen):
    turn = 90 if "a right angle" in seen.text else 180 * ("Half of a circle" in seen.text)
    return _in_pi(_disc(seen) * turn / 360)


# Solids


def cuboid_volume_cubes(seen):
    return len(_cubes(*seen.numbers))


cuboid_volume_edges = cuboid_volume_cubes


def cuboid_volume_backwards(seen):
    volume, width, depth = seen.numbers
    return _search(lambda height: width * depth * height == volume)


def surface_area_cube(seen):
    return _outside(*seen.numbers * 3)


def surface_area_cuboid(seen):
    return _outside(*seen.numbers)


def _outside(*lengths):
    """Every unit cube's six faces, less those that touch a neighbour's."""
    cubes = set(_cubes(*lengths))
    neighbours = (n for x, y, z in cubes for n in [(x + 1, y, z), (x, y + 1, z), (x, y, z + 1)])
    return 6 * len(cubes) - 2 * sum(each in cubes for each in neighbours)


def surface_area_prism(seen):
    base, height, slope, length = _marked(seen)
    end = [(0, 0), (base, 0), (0, height)]
    assert math.isclose(slope, math.hypot(base, height))
    rectangles = [math.dist(a, b) * length for a, b in combinations(end, 2)]
    return _decimal(2 * _shoelace(*end) + sum(rectangles))


def prism_volume_end(seen):
    length, _sides, area = seen.numbers
    return sum([area] * int(length))


def prism_volume_triangle(seen):
    return Fraction(len(_cubes(*_marked(seen))), 2)


def prism_volume_pool(seen):
    deep, length, shallow = _marked(seen)
    return seen.numbers[0] * _shoelace((0, 0), (length, 0), (length, deep), (0, shallow))


def _from_slices(height, bottom, middle, top):
    """Simpson's rule on three slices' areas, which is exact for these solids."""
    return height * (bottom + 4 * middle + top) / 6


def round_volumes_cylinder(seen):
    return _in_pi(_from_slices(_marked(seen)[1], *[_disc(seen)] * 3))


def round_volumes_cone(seen):
    return _in_pi(_from_slices(_marked(seen)[1], _disc(seen), _disc(seen) / 4, 0))


def round_volumes_sphere(seen):
    if "one half" in seen.text:
        return _in_pi(_from_slices(_radius(seen), _disc(seen), _disc(seen) * 3 / 4, 0))
    return _in_pi(_from_slices(2 * _radius(seen), 0, _disc(seen), 0))
