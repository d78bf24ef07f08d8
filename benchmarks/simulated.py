"""Simulated pupils sit a test through the same functions as real ones."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

import numpy as np
from django.db import transaction

from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Kind
from cat_app.delivery.record.reading import starting_belief_for
from cat_app.delivery.starting import start
from itembank.bank.compiler import Part
from itembank.questions.base import Answer
from itembank.questions.maths.numerals import as_mixed
from itembank.questions.number import NumberQuestion
from itembank.releases.opening import open_release
from scoring.design.examinees import Simulees

_SECONDS = (8, 40)  # The least and most that an answer takes.


@transaction.atomic
def sit_simulated(assignment: Assignment, pupils: Sequence[Examinee], seed: int) -> None:
    release, rng = open_release(assignment.release_id), Random(seed)
    simulees = Simulees(release.compiled.model(release.tasks), len(pupils), seed)
    pace = Random(seed)
    for number, pupil in enumerate(pupils):
        sitting = start(
            assignment.release_id,
            kind=Kind.SIMULATED,
            examinee=pupil,
            assignment=assignment,
            starting_belief=starting_belief_for(pupil, assignment),
            seed=rng.getrandbits(63),
        )
        while step := sitting.current:
            typed = {}
            if task := sitting.task_at(step.position):
                index = simulees.model.task_index[task.id]
                [outcome] = simulees.outcomes(np.array([number]), index)
                states = np.unravel_index(outcome, task.fragment.outcome_shape)
                for part, state in zip(task.parts, states, strict=True):
                    answer = _answer(part, state == part.variable.size - 1, rng)
                    typed[part.id] = part.question.as_typed(answer, step.orders.get(part.id, []))
            submit(sitting, step.position, typed, seconds=pace.uniform(*_SECONDS))


def _answer(part: Part, right: bool, rng: Random) -> Answer:
    question = part.question
    if right or not isinstance(question, NumberQuestion):
        return question.right_answer() if right else question.wrong_answer()
    key = question.value
    return [as_mixed(key + rng.choice([Fraction(1), Fraction(1), Fraction(1, key.denominator)]))]
