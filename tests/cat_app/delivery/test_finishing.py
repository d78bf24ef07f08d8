"""What a pupil is told at the end of a test on a whole course."""

import re

from cat_app.delivery.models import Attempt
from tests.cat_app.school import Pupil, assigned, published
from tests.courses import course


def test_a_skill_whose_question_was_failed_is_not_named_as_a_strength(teacher):
    pupil = Pupil(assigned(teacher, published(course(24, 2, stop={"max_tasks": 3})))).start()
    failed = set()
    while step := pupil.sitting.current:
        failed.add(step.task.split("-")[0].replace("t", "s"))
        pupil.send({"answer": "-1"})
    skills, result = pupil.sitting.release.course.skills, pupil.attempt.result
    unasked = next(skill for skill in skills if skill.id not in failed)
    for skill in skills:
        result["probability"][skill.finding] = 0.99 if skill.id in {*failed, unasked.id} else 0.5
    Attempt.objects.update(result=result)
    named = set(re.findall(r"<li>(Skill \d+)", pupil.screen()))
    assert unasked.label in named
    assert named.isdisjoint(skill.label for skill in skills if skill.id in failed)
