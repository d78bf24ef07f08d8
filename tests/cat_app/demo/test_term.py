from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cat_app.analysis.calibration.attempt_history import history_file
from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Attempt, Response
from cat_app.delivery.record.models import Change, Occasion, Teaching
from cat_app.delivery.sitting import locked
from cat_app.demo import term
from cat_app.demo.installing import remove_demo
from cat_app.demo.models import Demo
from cat_app.installation.setup import upgrade
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, perform
from itembank.models import ItemBank, Release
from itembank.problems import BadInput
from tests.cat_app.school import text
from tests.itembank.courses.small import skill, template


@pytest.fixture
def job(db, ship, settings, monkeypatch):
    """The term's, after a first start with a small course and small classes."""
    settings.INSTALL_COURSE = True
    monkeypatch.setattr(term, "CLASS_SIZE", 4)
    monkeypatch.setattr(term, "_PAUSE_SECONDS", 0)
    ids = [id for topic in term.TOPICS for id in topic]
    ship([skill(id) for id in ids], [template(id, word) for id in ids for word in "abc"])
    list(upgrade(with_demo=True))
    assert "being prepared" in text(Client().get("/try/"))
    perform(claim(str(Job.objects.get().pk)))
    return Job.objects.get(kind=term.KIND)


def play(job, progress=lambda share, message: None):
    term.term_job(job, progress)


def test_two_classes_have_a_term_behind_them_which_teaches_the_course_nothing(job, client):
    perform(claim(str(job.pk)))
    own = SchoolClass.objects.get(name="6A (simulated)")
    tests = own.assignments.exclude(purpose="practice").order_by("created")
    assert " ".join(each.purpose for each in tests) == "baseline check check check progress check"
    assert [each.is_open for each in tests] == [False] * 5 + [True]
    assert set(Attempt.objects.values_list("kind", flat=True)) == {"simulated", "practice"}
    assert Occasion.objects.count() == Attempt.objects.count() and not Change.objects.exists()
    assert not Response.objects.filter(received__gt=job.created).exists()
    assert Occasion.objects.earliest("when").when < timezone.now() - timedelta(weeks=5)
    with pytest.raises(BadInput):
        history_file(own.course)

    client.force_login(Demo.objects.get().teacher, "django.contrib.auth.backends.ModelBackend")
    home = text(client.get(reverse("classes")))
    assert "6B (simulated)" in home and "still being simulated" not in home
    assert "6B (simulated)" in text(client.get(reverse("department")))
    assert "subtracts" in text(client.get(reverse("mistakes", args=[tests[0].pk])))

    visitor = Client()
    assert "not yet been tried on real pupils" in text(visitor.get("/try/"))
    visitor.post("/try/", {"placement": 1})
    placement = Attempt.objects.get(kind="anonymous")
    assert placement.release.task_count == 42  # One a template.
    with locked(placement.pk) as sitting:
        while step := sitting.current:
            submit(sitting, step.position, {}, give_up=True)
    assert "language model" in text(visitor.get(reverse("report", args=[placement.pk])))

    remove_demo()
    assert ItemBank.objects.get().key == Release.objects.get().bank_key == "maths"
    assert not (Examinee.objects.exists() or Attempt.objects.exists())


def test_a_term_that_was_interrupted_goes_on_and_repeats_nothing(job):
    def crash(share, message):
        if share > 0.3:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        play(job, crash)
    play(job)
    assert (SchoolClass.objects.count(), Teaching.objects.count()) == (3, 8)
    assert Assignment.objects.filter(purpose="check").count() == 8
    assert Attempt.objects.filter(kind="simulated").count() == 2 * (4 * 6 - 2)
    rounds = list(Attempt.objects.filter(kind="practice").values_list("examinee", "started"))
    assert len(rounds) == len(set(rounds)) > 0


def test_it_stops_if_the_demo_is_removed(job):
    play(job, lambda share, message: share > 0.1 and remove_demo())
    assert not (SchoolClass.objects.exists() or Attempt.objects.exists())
