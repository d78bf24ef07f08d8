import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from cat_app.classes.models import Feedback
from cat_app.delivery.models import Attempt
from cat_app.delivery.seen import rank_of
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import start_assigned
from cat_app.delivery.supervision import close
from itembank.releases.opening import open_release
from tests.cat_app.practice.pupils import Practiser, practising, sums_to_practise
from tests.cat_app.school import EVERYTHING, Pupil, assigned, published, sums
from tests.cat_app.term import give, sit


def at_random(count, **more):
    return {"selection": "random", "stop": {"rule": "length", "max_tasks": count}} | more


def tasks_of(attempt):
    return [step.task for step in Sitting.of(attempt).steps]


@pytest.mark.parametrize("retest", ["any", "unseen_first"])
def test_a_test_asks_what_was_practised_only_as_a_last_resort(teacher, retest):
    own = practising(teacher, sums_to_practise(16, **at_random(14, retest=retest)))
    pupil = Practiser(own).practise("add").finish()
    asked = tasks_of(sit(pupil.examinee, give(own, own.course.releases.get(assessment_key="test"))))
    assert len(pupil.tasks) == 4
    assert [task in pupil.tasks for task in asked] == [False] * 12 + [True] * 2


def test_a_task_whose_feedback_was_shown_comes_after_one_that_was_only_seen(teacher):
    release = published(sums(6, **at_random(3)))
    first = assigned(teacher, release, feedback=Feedback.ON_CLOSING)
    own, pupil = first.school_class, Pupil(first).examinee
    solved = set(tasks_of(sit(pupil, first)))
    close(first)
    seen = set(tasks_of(sit(pupil, give(own, release, feedback=Feedback.NEVER))))
    assert not seen & solved
    assert set(tasks_of(sit(pupil, give(own, release)))) == seen


def test_its_size_is_that_of_the_release_however_much_was_answered(teacher):
    test = assigned(teacher, published(sums(12, **at_random(2))), attempts_allowed=9)
    pupil = Pupil(test).examinee
    assert [len(sit(pupil, test).seen) for _ in range(4)] == [0, 12, 12, 12]


def test_an_upgrade_keeps_what_an_attempt_under_way_has_seen(teacher, transactional_db):
    test = assigned(teacher, published(EVERYTHING, "adaptive"))
    attempt, release = start_assigned(Pupil(test).examinee, test), open_release(test.release_id)
    first, *_, last = release.model.task_index
    seen = {last: 7, release.pilots[0]: 300, first: 2, "elsewhere": 1}
    before = ("delivery", "0006_starting_belief")
    call_command("migrate", *before, verbosity=0)
    try:
        old = MigrationLoader(connection).project_state(before).apps
        old.get_model("delivery", "Attempt").objects.update(seen=seen)
    finally:
        call_command("migrate", verbosity=0)
    attempt = Attempt.objects.get(pk=attempt.pk)
    ranks = {id: rank for id in release.tasks if (rank := rank_of(attempt, release, id))}
    assert ranks == {first: 2, last: 3, release.pilots[0]: 4}
