"""A small school, and pupils who use it through its pages."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Assignment, SchoolClass
from cat_app.classes.rosters import enrol
from cat_app.delivery.models import Attempt
from cat_app.delivery.sitting import Sitting
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.releases.publishing import publish
from itembank.rendering.tasks import field_name
from tests.helpers import ROOT, read_bank

EVERYTHING = ROOT / "tests" / "stored" / "bank-format-1.yaml"
IN_ORDER = {"selection": "in_order", "stop": {"rule": "length", "max_tasks": 4}}
HTMX = {"headers": {"HX-Request": "true"}}


def sums(count=8, **assessment):
    """Tasks on two skills in turn; the answer to task n is n."""
    skills = [
        {"id": "add", "name": "Adding", "lesson": "Count on.", "claims": {"yes": "Adds digits."}},
        {"id": "carry", "name": "Carrying", "usually_requires": "add"},
    ]
    question = {"type": "number", "feedback": "The secret feedback."}
    tasks = [
        {
            "id": f"t{n}",
            "observables": [
                {
                    "parents": [skills[n % 2]["id"]],
                    "question": question
                    | {"prompt": f"Sum {chr(97 + n % 26)}", "key": str(7000 + n)},
                }
            ],
        }
        for n in range(count)
    ]
    return {
        "id": "sums",
        "proficiencies": skills,
        "tasks": tasks,
        "assessments": [{"id": "test", "name": "Sums"} | assessment],
    }


def published(source, assessment=None):
    bank = import_bank(source if isinstance(source, Bank) else read_bank(source))
    return publish(bank.assessments.get(key=assessment) if assessment else bank.assessments.first())


def assigned(teacher, release, pupils=2, **settings):
    school_class = SchoolClass.objects.create(name="Class 1")
    school_class.teachers.add(teacher.user)
    enrol(school_class, [f"Pupil {n + 1}" for n in range(pupils)])
    return Assignment.objects.create(school_class=school_class, release=release, **settings)


def text(response):
    assert response.status_code == 200, response
    return " ".join(response.content.decode().split())


def minutes_pass(minutes):
    """Move every stored time back, which is the same as waiting."""
    gone = timedelta(minutes=minutes)
    times = ("started", "last_active", "on_screen_since", "paused", "finished")
    Attempt.objects.update(**{name: F(name) - gone for name in times})
    Assignment.objects.update(closes=F("closes") - gone, opens=F("opens") - gone)


def together(count, work):
    """Run the work in many threads at the same moment, each with its own connection."""
    barrier = Barrier(count)

    def run(number):
        barrier.wait()
        try:
            return work(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


class Pupil(Client):
    def __init__(self, assignment, number=1):
        super().__init__()
        self.assignment = assignment
        self.examinee = assignment.school_class.examinees.get(name=f"Pupil {number}")

    def enter(self):
        return self.post("/", {"code": self.examinee.written_code}, follow=True)

    def start(self):
        self.enter()
        address = reverse("start", args=[self.assignment.pk])
        self.last = self.post(address, {"examinee": self.examinee.pk}, follow=True)
        return self

    @property
    def attempt(self):
        return self.examinee.attempts.filter(assignment=self.assignment).last()

    @property
    def sitting(self):
        return Sitting.of(self.attempt)

    def screen(self):
        return text(self.get(reverse("attempt", args=[self.attempt.pk]), follow=True))

    def form(self, right=True):
        sitting, form = self.sitting, {}
        task = sitting.task_at(sitting.current.position)
        for at, part in enumerate(task.parts if task else ()):
            answer = part.question.right_answer() if right else part.question.wrong_answer()
            form[field_name(at)] = part.question.as_typed(
                answer, sitting.current.orders.get(part.id, [])
            )
        return form

    def send(self, form, position=None, action="answer", **options):
        address = reverse(action, args=[self.attempt.pk, position or len(self.sitting.steps)])
        self.last = self.post(address, form, follow=True, **options)
        return self.last

    def answer(self, right=True):
        return self.send(self.form(right))

    def finish(self, right=lambda task: True):
        while step := self.sitting.current:
            self.answer(right(step.task))
        return self
