"""Strength by the other answers, against scoring the attempt again without each one."""

from random import Random

from cat_app.corrections.strength import with_strength
from cat_app.delivery.evidence import Start, belief_from, evidence_of
from cat_app.delivery.history import Step
from itembank.releases.opening import open_release
from scoring.evidence.other_answers import STRONG
from tests.cat_app.school import EVERYTHING, published


def test_taking_an_answer_out_is_the_same_as_never_counting_it(db):
    release, rng = open_release(published(EVERYTHING, "adaptive").pk), Random(0)

    def step(position, task):
        states = {p.id: p.variable.states[rng.choice([0, -1, -1, -1])] for p in task.parts}
        marks = [{"part": part, "state": state} for part, state in states.items()]
        return Step(rng.getrandbits(60), position, task.id, "", {}, {}, {}, marks)

    tasks = list(release.tasks.values())
    attempts = [[step(*each) for each in enumerate(rng.sample(tasks, 7))] for _ in range(20)]
    expected = {}
    for steps in attempts:
        for own in steps:
            belief = belief_from(
                Start.of(release), evidence_of(release, [s for s in steps if s is not own])
            )
            skills = release.tasks[own.task].fragment.footprint
            chances = [belief.marginal(each.id)[0, each.mastered].sum() for each in skills]
            expected[own.pk] = min(chances) >= STRONG
    assert {each.pk: is_strong for each, is_strong in with_strength(release, attempts)} == expected
    assert set(expected.values()) == {True, False} and release.pilots
