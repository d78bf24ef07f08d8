"""What happens to an earlier attempt is carried forward, and is written down."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cat_app.corrections.correcting import Correction
from cat_app.delivery.answering import submit
from cat_app.delivery.record.keeping import update_records
from cat_app.delivery.record.models import Cause, Change, Occasion, Pending, Record
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from cat_app.jobs.running import sweep
from cat_app.marking.paper import WouldReplaceMarks, enter_paper, save_entries
from cat_app.marking.rating import rate
from tests.cat_app.school import IN_ORDER, published, sums, together
from tests.cat_app.term import chances, following, give, published_course, sit, up_to


@pytest.mark.django_db(transaction=True)
def test_voiding_a_task_takes_it_out_of_the_record(teacher, author):
    release = published(sums(**IN_ORDER))
    own = following(teacher, release)
    pupil = own.examinees.first()
    sit(pupil, give(own, release), lambda skill: skill == "add")
    before = chances(pupil, release.bank)
    Correction(release.bank, voids={"t1": lambda task: True}).apply(author.user, "")
    sweep()
    assert chances(pupil, release.bank)["carry"] > before["carry"]
    [change] = Change.objects.all()
    assert change.cause == Cause.CORRECTED
    assert change.after > change.before


def test_marks_from_paper_feed_it_and_can_be_amended(teacher):
    release = published(sums(**IN_ORDER))
    own = following(teacher, release)
    pupil, test = own.examinees.first(), give(own, release)
    enter_paper(test, b"name,t0,t1,t2,t3\nPupil 1,1,0,1,0\n")
    before = chances(pupil, release.bank)
    assert before["add"] > 0.8 > 0.2 > before["carry"]
    with pytest.raises(WouldReplaceMarks) as asked:
        enter_paper(test, b"name,t0,t1,t2,t3\nPupil 1,1,1,1,1\n")
    save_entries(test, asked.value.args[0])
    assert chances(pupil, release.bank)["carry"] > 0.8
    assert Change.objects.get().cause == Cause.MARKED


def test_a_raters_mark_reaches_it(teacher):
    bank = sums(2, selection="in_order", stop={"rule": "pool"})
    rubric = [{"state": state, "description": state} for state in ("poor", "good")]
    essay = {"type": "open", "prompt": "Why?", "rubric": rubric}
    bank["tasks"][1]["observables"][0] |= {"id": "why", "question": essay}
    release = published(bank)
    own = following(teacher, release)
    pupil = own.examinees.first()
    attempt = start_assigned(pupil, give(own, release))
    with locked(attempt.pk) as sitting:
        submit(sitting, 1, {"answer": ["7000"]})
        submit(sitting, 2, {"why": ["Because."]})
    before = chances(pupil, release.bank)
    rate(attempt.pk, 2, "why", "good", teacher.user, 0.95)
    assert chances(pupil, release.bank)["carry"] > before["carry"] + 0.1
    assert Change.objects.get().cause == Cause.MARKED


def test_an_answer_reads_the_same_rows_however_long_the_record_is(teacher):
    release = published_course(60, stop={"min_tasks": 5, "max_tasks": 5})
    own, costs = following(teacher, release), []
    test = give(own, release, attempts_allowed=100)
    for pupil, tests in zip(own.examinees.all(), (1, 12), strict=True):
        for _ in range(tests):
            sit(pupil, test, up_to(30))
        attempt = start_assigned(pupil, test)
        with CaptureQueriesContext(connection) as queries, locked(attempt.pk) as sitting:
            submit(sitting, 1, {}, give_up=True)
        sizes = {name: len(each) for name, each in attempt.starting_belief.items()}
        costs.append((len(queries), len(attempt.seen), sizes))
        assert not any("record_" in query["sql"] for query in queries)
    assert costs[0] == costs[1]


@pytest.mark.django_db(transaction=True)
def test_tests_that_end_while_the_record_is_being_read_are_each_taken_in_once(teacher):
    release = published_course()
    own = following(teacher, release)
    pupil, tests = own.examinees.first(), [give(own, release) for _ in range(4)]

    def finish_and_read(number):
        sit(pupil, tests[number], up_to(12))
        update_records(pupil.pk)

    together(4, finish_and_read)
    assert (Record.objects.count(), Occasion.objects.count()) == (1, 4)
    assert not Pending.objects.exists()
    assert Record.objects.get().state["events"] == 4
