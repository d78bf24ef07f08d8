"""What a teacher waits for on her class's page, in a course of 150 skills and 4,050 tasks."""

import time
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks import seeding
from benchmarks.courses import course_bank, standards
from benchmarks.harness import show
from benchmarks.simulated import sit_simulated
from cat_app.delivery.record.keeping import update_records
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.releases.publishing import publish

SKILLS, TASKS_EACH, PUPILS = 150, 27, 30


def main() -> None:
    call_command("migrate", verbosity=0)
    skills = standards("all")[:SKILLS]
    written = course_bank(skills, TASKS_EACH, strands=True, difficulties=True, combined=0.2)
    bank = import_bank(Bank.checked(written))
    baseline = seeding.assigned(PUPILS, publish(bank.assessments.get()))
    own, client = baseline.school_class, Client()
    sit_simulated(baseline, list(own.examinees.all()), seed=0)
    own.teachers.add(teacher := User.objects.create_superuser("checks"))
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    page, estimate = (reverse(name, args=[own.pk]) for name in ("class", "estimate"))
    for pupil in own.examinees.all():
        update_records(pupil.pk)
    ids = [each.id for each in skills]

    def rows() -> Iterator[list[str]]:
        for label, address, form in [
            ("The class's page", page, {}),
            ("The estimate for 3 skills", estimate, {"skills": ids[70:73]}),
            ("The estimate for 100 skills", estimate, {"skills": ids[:100]}),
            ("A check of 3 skills", page, {"action": "check", "skills": ids[70:73]}),
            ("A check of 20 skills", page, {"action": "check", "skills": ids[70:90]}),
            ("A worksheet", page, {"action": "worksheet", "skills": ids[70:73]}),
            ("A progress check", page, {"action": "progress"}),
        ]:
            yield [label, *(f"{_seconds(client, address, form):.2f}" for _ in range(2))]

    show(
        "From a click to the next page: seconds of processor time",
        ["", "The first time", "Again"],
        rows(),
    )


def _seconds(client: Client, address: str, form: Any) -> float:
    start = time.process_time()
    reply = client.post(address, form, follow=True) if form else client.get(address, follow=True)
    assert reply.status_code == 200 and bool(form.get("action")) <= bool(reply.redirect_chain)
    return time.process_time() - start
