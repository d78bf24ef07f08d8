"""A small school to call the API about, and a caller that holds every reply to the schema."""

import json

from django.test import Client
from django.urls import resolve
from jsonschema import Draft202012Validator

from cat_app.api.models import Token
from cat_app.api.schema import document
from cat_app.classes.models import Assignment, SchoolClass
from cat_app.classes.rosters import enrol
from cat_app.delivery.starting import start_assigned
from cat_app.jobs.queue import enqueue
from itembank.authoring.storing import import_bank
from itembank.releases.publishing import publish
from tests.helpers import read_bank

KEY, SOLUTION = "7351", "Count them one by one"
QUESTION = {"type": "number", "prompt": "How many?", "key": KEY, "solution": SOLUTION}
SUMS = {
    "format": 1,
    "id": "sums",
    "proficiencies": [{"id": "adding", "lesson": "Add the ones first."}],
    "tasks": [
        {"id": f"sum-{n}", "observables": [{"parents": ["adding"], "question": QUESTION}]}
        for n in range(6)
    ],
    "assessments": [{"id": "test", "name": "Sums"}],
}
_OBSERVED = [
    {"id": "bridge", "states": ["fell", "wobbled", "stood"], "parents": ["adding"]},
    {"id": "speed", "states": ["slow", "quick"], "parents": ["adding"]},
]
GAME = SUMS | {
    "id": "game",
    "tasks": [{"id": f"level-{n}", "observables": _OBSERVED} for n in range(6)],
    "assessments": [{"id": "play", "marked_elsewhere": True}],
}


class School:
    def __init__(self, teacher):
        self.teacher = teacher
        self.school_class = SchoolClass.objects.create(name="Class 1")
        self.school_class.teachers.add(teacher)
        self.pupil, self.classmate = enrol(self.school_class, ["Pupil 1", "Pupil 2"])
        self.assignment = self.assign(SUMS)
        self.release = self.assignment.release
        self.assessment = self.release.assessment
        self.bank = self.assessment.bank

    def assign(self, bank, **settings):
        release = publish(import_bank(read_bank(bank)).assessments.first())
        return Assignment.objects.create(
            school_class=self.school_class, release=release, **settings
        )

    def start(self, assignment=None):
        return start_assigned(self.pupil, assignment or self.assignment)

    def simulate(self):
        parameters = {"assessments": [self.assessment.pk], "examinees": 10, "seed": 0}
        return enqueue("simulate", "Simulation", parameters)


class Caller:
    def __init__(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    @classmethod
    def of(cls, user):
        return cls(Token.objects.issue(user, f"Test {Token.objects.count()}"))

    @classmethod
    def seated(cls, pupil):
        return cls(cls().post("seats/", 201, code=pupil.written_code)["token"])

    def send(self, method, path, body=None, content_type="application/json"):
        data = body if isinstance(body, str | None) else json.dumps(body, default=str)
        reply = self.client.generic(method, f"/api/v1/{path}", data or "", content_type)
        _check_against_schema(method, reply)
        return reply

    def call(self, method, path, status=200, body=None):
        reply = self.send(method, path, body)
        assert reply.status_code == status, reply.content
        return reply.json() if reply.content else None

    def get(self, path, status=200):
        return self.call("GET", path, status)

    def post(self, path, status=200, **fields):
        return self.call("POST", path, status, fields)

    def patch(self, path, status=200, **fields):
        return self.call("PATCH", path, status, fields)

    def answer(self, turn, typed=KEY, status=200):
        path = f"attempts/{turn['attempt']}/answer/"
        return self.post(path, status, position=turn["position"], answers={"answer": [typed]})

    def finish(self, turn, typed=KEY):
        while turn["status"] != "finished":
            turn = self.answer(turn, typed)
        return turn


def _check_against_schema(method, reply):
    route = resolve(reply.request["PATH_INFO"]).route
    path = "/" + route.replace("<int:id>", "{id}").replace("<uuid:id>", "{id}")
    described = document()["paths"][path][method.lower()]["responses"][str(reply.status_code)]
    if reply.content and reply["Content-Type"] != "application/json":
        assert reply["Content-Type"] in described["content"]
    elif reply.content:
        shape = described["content"]["application/json"]["schema"]
        Draft202012Validator(shape | {"components": document()["components"]}).validate(
            reply.json()
        )
