"""What comes next in a round of practice, and when it ends."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from cat_app.delivery.evidence import counted, evidence_of, result_of
from cat_app.delivery.record.models import Record
from cat_app.delivery.record.replay import Replay
from cat_app.delivery.rounds import LONGEST_ROUND, PRACTICE, REVIEW, is_stuck, went_well
from cat_app.delivery.seen import rank_of
from cat_app.delivery.selecting import Next
from cat_app.delivery.sitting import Sitting
from cat_app.practice.pool import pool_for
from scoring.learning import record as engine

_SHORTEST_ROUND = 4
_LEARNT = 0.7  # Practice alone raises a skill no further than `engine.MOST_BY_PRACTICE`.
_BEST_CHANCE = 0.75  # Of a right answer: hard enough to teach, and easy enough to encourage.
_MOST_COMPARED = 20


def first_step(sitting: Sitting, skill: str, review: str) -> Next:
    """The lesson, if there is one. Its reason holds the round's plan, which `select` reads."""
    plan = {"ground": PRACTICE, "skill": skill, "review": review}
    if sitting.release.skills[skill].lesson:
        return Next(result_of(sitting.release, []), lesson=skill, reason=plan)
    return replace(_following(sitting, skill, review), reason=plan)


def select(sitting: Sitting) -> Next:
    plan = sitting.steps[0].reason
    return _following(sitting, plan["skill"], plan["review"])


def _following(sitting: Sitting, skill: str, review: str) -> Next:
    attempt, steps = sitting.attempt, sitting.steps
    assert attempt.examinee
    result, record = result_of(sitting.release, steps), _record_now(sitting)
    pool, given = (
        pool_for(attempt.scored_by, attempt.examinee.classes.all()),
        {s.task for s in steps},
    )
    left, to_review = (
        [id for id in pool.get(each, ()) if id not in given] for each in (skill, review)
    )
    outcomes = result.get("practice", {}).get(skill, [])
    stop = _reason_to_stop(outcomes, record.mastery(skill), left)
    if steps and steps[-1].reason["ground"] == REVIEW:
        return Next(result, stop=stop or "length")
    if not stop:
        task = _best(sitting, record, skill, left)
        return Next(result, task=task, reason={"ground": PRACTICE, "skill": skill})
    if to_review and not is_stuck(outcomes):
        task = _best(sitting, record, review, to_review)
        return Next(result, task=task, reason={"ground": REVIEW, "skill": review})
    return Next(result, stop=stop)


def _reason_to_stop(outcomes: Sequence[str], mastery: float, left: Sequence[str]) -> str:
    if len(outcomes) >= _SHORTEST_ROUND:
        if went_well(outcomes) and mastery >= _LEARNT:
            return "learnt"
        if is_stuck(outcomes):
            return "too_hard"
    return "length" if len(outcomes) >= LONGEST_ROUND else "" if left else "pool_exhausted"


def _record_now(sitting: Sitting) -> engine.Record:
    """As it was when the round began, with the round's answers since."""
    attempt, release = sitting.attempt, sitting.release
    # Another release's record may have other skills, and this only guides the choice of tasks.
    stored = Record.objects.filter(examinee=attempt.examinee_id, release=attempt.scored_by_id)
    found = stored.first()
    replay = Replay.resumed(release, found) if found else Replay.from_start(release)
    replay.wait_until(attempt.started)
    for each in counted(evidence_of(release, sitting.steps)):
        answer = each.observation
        replay.state.practise(answer.skills, np.exp(answer.log_likelihood[:, 0]))
    return replay.state


def _best(sitting: Sitting, record: engine.Record, skill: str, tasks: Sequence[str]) -> str:
    """Of those that need the least else that is unlearnt and were seen longest ago, the one whose
    difficulty suits the pupil best.
    """
    attempt, fragments = sitting.attempt, sitting.release.compiled.fragments
    others = {each for id in tasks for each in fragments[id].skills} - {skill}
    unlearnt = {id for id in others if record.mastery(id) < 0.5}
    seen = partial(rank_of, attempt, sitting.release)
    costs = {id: (len(unlearnt.intersection(fragments[id].skills)), seen(id)) for id in tasks}
    least = min(costs.values())
    fairest = [id for id in tasks if costs[id] == least]
    Random(attempt.seed + len(sitting.steps)).shuffle(fairest)

    def misfit(id: str) -> float:
        chance = record.predict(fragments[id].skills, fragments[id].outcomes[:, -1])
        return abs(chance - _BEST_CHANCE)

    return min(fairest[:_MOST_COMPARED], key=misfit)
