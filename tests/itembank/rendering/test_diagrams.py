"""Where the network's nodes and edges are drawn."""

from itertools import combinations
from random import Random

import pytest

from itembank.bank.compiler import compile_bank
from itembank.rendering.diagrams import HEIGHT, WIDTH, Reading, draw_network
from tests.helpers import ROOT, read_bank


def drawn(source):
    bank = compile_bank(read_bank(source))
    return draw_network(bank, dict.fromkeys(bank.skills, Reading(0.5, 0.5, "")))


def strokes(diagram):
    """Each as its two ends, (x1, y1, x2, y2)."""
    for edge in diagram.edges:
        points = [step.split()[-1].split(",") for step in edge.path[1:].split("C")]
        for at in range(1, len(points)):
            yield tuple(map(int, [*points[at - 1], *points[at]]))


def crossings(diagram):
    def height(stroke, x):
        return stroke[1] if x == stroke[0] else stroke[3]

    count = 0
    for a, b in combinations(strokes(diagram), 2):
        left, right = max(a[0], b[0]), min(a[2], b[2])
        before, after = (height(a, x) - height(b, x) for x in (left, right))
        count += left < right and before * after < 0
    return count


@pytest.mark.parametrize("name", ["cat_app/demo/banks/mixed_numbers", "tests/sequences"])
def test_no_edges_cross_in_the_demo(name):
    assert crossings(drawn(ROOT / f"{name}.yaml")) == 0


@pytest.mark.parametrize("size", [1, 2, 12, 68, 200])
def test_edges_run_rightwards_and_nothing_lies_over_a_node(size):
    chance, skills = Random(size), []
    for number in range(size):
        earlier = [each["id"] for each in skills[-8:]]
        parents = chance.sample(earlier, min(len(earlier), chance.choice([0, 1, 2, 2])))
        skills.append({"id": f"s{number}", "requires": parents})
    diagram = drawn({"id": "random", "proficiencies": skills})
    assert len(diagram.edges) == sum(len(each["requires"]) for each in skills)
    for node in diagram.nodes:
        assert 0 < node.x < diagram.width - WIDTH and 0 < node.y < diagram.height - HEIGHT
    for a, b in combinations(diagram.nodes, 2):
        assert abs(a.x - b.x) > WIDTH or abs(a.y - b.y) > HEIGHT
    for x1, y1, x2, y2 in strokes(diagram):
        assert x1 < x2 and 0 < y2 < diagram.height
        for node in diagram.nodes:
            if x1 < node.x + WIDTH and node.x < x2:
                assert y1 == y2 and not node.y <= y1 <= node.y + HEIGHT


def test_a_long_chain_may_be_turned_to_fit_the_page():
    skills = [{"id": f"s{n}", "requires": [f"s{n - 1}"] if n else []} for n in range(15)]
    bank = compile_bank(read_bank({"id": "chain", "proficiencies": skills}))
    readings = dict.fromkeys(list(bank.skills)[2:], Reading(0.5, 0.5, ""))
    diagram = draw_network(bank, readings, may_turn=True)
    assert (len(diagram.nodes), len(diagram.edges)) == (13, 12) and diagram.width < 2 * WIDTH
    assert all(y1 < y2 < diagram.height for _, y1, _, y2 in strokes(diagram))
