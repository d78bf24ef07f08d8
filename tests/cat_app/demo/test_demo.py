import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery import starting
from cat_app.delivery.models import Attempt
from cat_app.demo.installing import install_demo
from cat_app.installation.setup import upgrade
from itembank.models import ItemBank, ProficiencyModel, Release
from tests.cat_app.school import Pupil, assigned, published, sums, text


@pytest.fixture
def demo(db):
    return install_demo("a long password")


def test_the_demo_teacher_sees_the_simulated_class_and_nothing_else(demo, teacher):
    real = assigned(teacher, published(sums()))
    client = Client()
    client.force_login(demo.teacher, "django.contrib.auth.backends.ModelBackend")
    simulated = SchoolClass.objects.get(simulated=True).assignments.get()
    assert "these are not real pupils" in text(client.get(reverse("results", args=[simulated.pk])))
    assert "Sums" not in text(client.get(reverse("tests"))) and "Class 1" not in text(
        client.get(reverse("classes"))
    )
    assert client.post(reverse("try_release", args=[real.release_id])).status_code == 404
    assert client.post(reverse("new_class"), {"name": "Real"}).status_code == 403
    assert (
        client.post(
            reverse("add_pupils", args=[simulated.school_class_id]), {"names": "Real"}
        ).status_code
        == 403
    )


def test_a_visitor_gets_the_demo_and_no_other_test_within_a_limit(demo, client, monkeypatch):
    monkeypatch.setattr(starting, "MOST_VISITORS_AN_HOUR", 1)
    client.post("/try/", {"release": published(sums()).pk})
    attempt = Attempt.objects.get(kind="anonymous")
    assert attempt.release == demo.visitors_test
    assert (
        client.get(reverse("answers", args=[attempt.pk])).status_code == 302
    )  # Not while it runs.
    assert client.post("/try/").status_code == 429


def test_one_action_removes_it_all_for_good(demo, admin_client, client):
    client.post("/try/")
    admin_client.post(reverse("remove_demo"))
    list(upgrade(with_demo=True))
    for model in (Attempt, Examinee, SchoolClass, Release, ItemBank, ProficiencyModel):
        assert not model.objects.exists()
    assert [user.username for user in User.objects.all()] == ["admin"]
    assert client.get("/try/").status_code == 404 and "Try the demo" not in text(client.get("/"))


def test_a_real_class_keeps_its_results_on_a_demo_test(demo, teacher, admin_client):
    pupil = Pupil(assigned(teacher, demo.visitors_test)).start().finish()
    admin_client.post(reverse("remove_demo"))
    assert "has likely mastered" in text(teacher.get(reverse("report", args=[pupil.attempt.pk])))
    assert (Release.objects.count(), Attempt.objects.count()) == (1, 1)
