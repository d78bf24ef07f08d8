"""A small course with hints and solutions, and a pupil who practises it through the pages."""

from django.test import Client
from django.urls import reverse

from cat_app.delivery.models import Kind
from tests.cat_app.school import Pupil, published, sums, text
from tests.cat_app.term import following


def sums_to_practise(count=24, **assessment):
    bank = sums(count, **assessment)
    for task in bank["tasks"]:
        task["observables"][0]["question"] |= {"hint": "Use fingers.", "solution": "Worked out."}
    return bank


def practising(teacher, bank=None, **fields):
    return following(teacher, published(bank or sums_to_practise()), practice=True, **fields)


class Practiser(Pupil):
    def __init__(self, school_class, number=1):
        Client.__init__(self)
        self.school_class = school_class
        self.examinee = school_class.examinees.get(name=f"Pupil {number}")
        self.address = reverse("practice", args=[school_class.pk])
        self.enter()

    @property
    def attempt(self):
        return self.examinee.attempts.filter(kind=Kind.PRACTICE).order_by("started").last()

    @property
    def tasks(self):
        return [step.task for step in self.sitting.steps if step.task]

    def map(self):
        return text(self.get(self.address, follow=True))

    def choose(self, skill):
        form = {"examinee": self.examinee.pk, "skill": skill}
        self.last = self.post(self.address, form, follow=True)
        return self

    def practise(self, skill):
        """As far as the first question."""
        if self.choose(skill).sitting.current.lesson:
            self.send({})
        return self

    def hint(self, **typed):
        return text(self.send({"hint": "1"} | typed))
