from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import reverse

from cat_app.course.job import ask_for_course
from cat_app.installation.setup import upgrade
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, perform
from itembank.models import ItemBank, Release
from tests.cat_app.school import text
from tests.itembank.courses.small import skill, template

CAUTION = "not yet been tried on real pupils"


@pytest.fixture(autouse=True)
def course(db, ship, settings):
    settings.INSTALL_COURSE = True
    ship([skill("add")], [template("add", "one")])


def work():
    perform(claim(str(Job.objects.get(status="waiting").pk)))


def start():
    return "\n".join(upgrade(with_demo=False))


def test_the_first_start_installs_it_and_no_later_one_brings_it_back(client):
    assert "being prepared" in start() and "being prepared" in start()
    client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    assert "being prepared" in text(client.get(reverse("classes")))
    work()
    assert Release.objects.get().bank_key == "maths"
    form = client.get(reverse("new_class"))
    assert "model-written" in text(form)
    assert form.context["form"]["course"].value() == ItemBank.objects.get().pk
    assert CAUTION in text(client.get(reverse("tests")))
    ItemBank.objects.get().delete()
    assert "course" not in start() and Job.objects.count() == 1
    assert "maths course" not in text(client.get(reverse("admin:index")))


def test_a_page_that_waits_for_it_says_when_it_is_ready(teacher):
    ask_for_course()
    pages = [reverse("classes"), reverse("new_class")]
    assert all("being prepared" in text(teacher.get(page)) for page in pages)
    work()
    home, form = (text(teacher.get(page, headers={"HX-Request": "true"})) for page in pages)
    assert "Load this page again" in home
    assert 'hx-target="#id_course"' in form and "Load this page again" not in form
    assert not any("course is ready" in text(teacher.get(page)) for page in pages)


def test_an_existing_installation_is_offered_it(teacher, author):
    said = start()
    assert "install_course" in said and CAUTION in said and not Job.objects.exists()
    assert "An administrator or author can install it" in text(teacher.get(reverse("classes")))
    assert "Install the maths course" in text(author.get(reverse("admin:index")))
    offer = text(author.get(address := reverse("maths_course")))
    assert CAUTION in offer and "Coherence Map" in offer
    teacher.post(address)
    assert not Job.objects.exists()
    job = author.post(address).url
    assert author.post(address).url == job
    work()
    assert "is ready" in text(author.get(job)) and "up to date" in text(author.get(address))
    assert "can install it" not in text(teacher.get(reverse("classes")))


def test_a_newer_course_is_offered_and_the_command_takes_it(author, ship):
    call_command("install_course", stdout=(output := StringIO()))
    assert CAUTION in output.getvalue()
    ship([skill("add")], [template("add", "one"), template("add", "two")])
    assert "To update the maths course" in start() and Release.objects.count() == 1
    assert "Update the maths course" in text(author.get(reverse("admin:index")))
    call_command("install_course", stdout=StringIO())
    assert Release.objects.current().get().task_count == 10
