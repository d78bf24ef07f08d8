"""What a mastery grade credits."""

import numpy as np

from cat_app.delivery import supervision
from cat_app.lti.mastery import share_mastered
from tests.cat_app.school import Pupil, assigned, published, sums
from tests.courses import course


def grade(pupil):
    return share_mastered(pupil.sitting.release, pupil.attempt)


def test_a_course_credits_skills_that_were_not_asked_but_not_stopping_early(teacher):
    bank = course(skills=40, tasks_each=3, stop={"max_tasks": 12})
    assignment = assigned(teacher, published(bank), pupils=3)
    strong = Pupil(assignment).start().finish()
    middling = Pupil(assignment, 2).start().finish(lambda task: int(task[1:].split("-")[0]) < 20)
    assert np.mean(np.equal(strong.attempt.result["verdict"], 1)) <= 0.3
    assert grade(strong) > 0.9 and 0.35 < grade(middling) < 0.65
    (stopped := Pupil(assignment, 3).start()).answer(right=False)
    supervision.end(stopped.attempt.pk)
    assert grade(stopped) < 0.1 < np.mean(stopped.attempt.result["probability"])


def test_a_short_test_credits_only_verdicts(teacher):
    pupil = Pupil(assigned(teacher, published(sums()))).start()
    assert grade(pupil.finish(lambda task: task in ("t0", "t2", "t4", "t6", "t1"))) == 0.5
