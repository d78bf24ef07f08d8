"""Sitting a test, overseeing it, and reading its report."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api import reports
from cat_app.api.access import AccountAuthentication, SeatAuthentication, seat_of, seated_pupil
from cat_app.api.reading import Id, Text, body, query
from cat_app.api.resource import Resource
from cat_app.api.turns import Turn, turn
from cat_app.classes.roles import assignments_of
from cat_app.core.errors import Refused
from cat_app.delivery import models, supervision
from cat_app.delivery.answering import end_if_overdue, end_round, submit, submit_states, take_hint
from cat_app.delivery.sitting import Sitting, locked
from cat_app.delivery.starting import assigned_to, start_assigned
from cat_app.delivery.supervision import attempts_of, attempts_read_by
from itembank import limits
from itembank.bank.compiler import CompiledTask
from itembank.problems import BadInput, Problems
from scoring.errors import unknown

_ACCOUNT_OR_SEAT = [AccountAuthentication, SeatAuthentication]


class Attempt(serializers.Serializer):
    id = serializers.UUIDField()
    kind = serializers.ChoiceField(models.Kind.values)
    pupil = serializers.IntegerField(source="examinee_id", allow_null=True)
    assignment = serializers.IntegerField(source="assignment_id", allow_null=True)
    release = serializers.UUIDField(source="scored_by_id", help_text="With any corrections.")
    started = serializers.DateTimeField()
    last_active = serializers.DateTimeField()
    paused = serializers.DateTimeField(allow_null=True)
    finished = serializers.DateTimeField(allow_null=True)
    stop_reason = serializers.CharField()
    answered = serializers.IntegerField()
    excused = serializers.BooleanField(help_text="It does not use up an allowed attempt.")
    set_aside = serializers.BooleanField(help_text="A teacher chose another attempt's result.")
    late = serializers.DateTimeField(allow_null=True, help_text="When a late answer arrived.")


class AttemptQuery(serializers.Serializer):
    assignment = Id(required=False)
    pupil = Id(required=False, source="examinee")


class Start(serializers.Serializer):
    assignment = Id()
    pupil = Id(required=False, help_text="Needed from an account. A seat is its own pupil.")


class Position(serializers.Serializer):
    position = Id()


class Answer(Position):
    answers = serializers.DictField(
        child=serializers.ListField(
            child=Text(limits.TEXT_LENGTH, allow_blank=True), max_length=limits.OPTIONS
        ),
        default=dict,
        help_text="By part: what was typed, or the values of the chosen options.",
    )
    dont_know = serializers.BooleanField(default=False)


class Observation(Position):
    observables = serializers.DictField(
        child=Text(limits.NAME_LENGTH), help_text="A state for each that was observed."
    )


class Control(serializers.Serializer):
    action = serializers.ChoiceField(list(supervision.CONTROLS))


class Extension(serializers.Serializer):
    minutes = serializers.IntegerField(min_value=1, max_value=1440)


class Attempts(Resource):
    serializer_class = Attempt
    queryset = models.Attempt.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[models.Attempt]:
        own = Q(pk__in=attempts_read_by(self.request).values("pk")) | Q(tried_by=self.request.user)
        return models.Attempt.objects.filter(own).order_by("started", "pk")

    @extend_schema(parameters=[AttemptQuery])
    def list(self, request: Request) -> Response:
        """The attempts in your classes, and your own trial, the oldest first."""
        attempts = self.get_queryset().filter(**query(request, AttemptQuery))
        supervision.end_overdue(attempts)
        return self.page(attempts.defer("result", "seen", "draft"))

    def retrieve(self, request: Request, id: UUID) -> Response:
        """One attempt."""
        return self.one(self._current_sitting(id).attempt)

    @extend_schema(request=Start, responses=Turn)
    @action(detail=False, methods=["post"], authentication_classes=_ACCOUNT_OR_SEAT)
    def start(self, request: Request) -> Response:
        """Start a pupil's attempt at an assignment, or resume the one under way."""
        said = body(request, Start)
        if seat_of(request):
            pupil = seated_pupil(request)
            assignment = get_object_or_404(assigned_to(pupil), pk=said["assignment"])
        else:
            assignment = get_object_or_404(assignments_of(request.user), pk=said["assignment"])
            if "pupil" not in said:
                raise Refused("Say which pupil is to sit it.")
            pupil = get_object_or_404(assignment.pupils(), pk=said["pupil"])
        return self._turn(Sitting.of(start_assigned(pupil, assignment)))

    @extend_schema(responses=Turn)
    @action(detail=True, authentication_classes=_ACCOUNT_OR_SEAT)
    def next(self, request: Request, id: UUID) -> Response:
        """What awaits an answer. Asking again never selects again."""
        if not seat_of(request):  # This is for sitting the test, which a head of department cannot.
            own = Q(pk__in=attempts_of(request.user).values("pk")) | Q(tried_by=request.user)
            get_object_or_404(self.get_queryset().filter(own), pk=id)
        return self._turn(self._current_sitting(id))

    @extend_schema(request=Answer, responses=Turn)
    @action(detail=True, methods=["post"], authentication_classes=_ACCOUNT_OR_SEAT)
    def answer(self, request: Request, id: UUID) -> Response:
        """Have an answer marked, or move on from a lesson. A repeat changes nothing."""
        said = body(request, Answer)
        with self._locked(id) as sitting:
            if task := sitting.task_at(said["position"]):
                _check_answers(task, said["answers"])
            submit(sitting, said["position"], said["answers"], give_up=said["dont_know"])
        return self._turn(sitting, said["position"])

    @extend_schema(request=Position, responses=Turn)
    @action(detail=True, methods=["post"], authentication_classes=[SeatAuthentication])
    def hint(self, request: Request, id: UUID) -> Response:
        """In practice, ask for the task's hints. A right answer is then no evidence of mastery."""
        position = body(request, Position)["position"]
        with self._locked(id) as sitting:
            _require_practice(sitting)
            take_hint(sitting, position)
        return self._turn(sitting)

    @extend_schema(request=None, responses=Turn)
    @action(detail=True, methods=["post"], authentication_classes=[SeatAuthentication])
    def stop(self, request: Request, id: UUID) -> Response:
        """Leave a round of practice. Its answers are kept."""
        with self._locked(id) as sitting:
            _require_practice(sitting)
            end_round(sitting)
        return self._turn(sitting)

    @extend_schema(request=Observation, responses=Turn)
    @action(detail=True, methods=["post"])
    def observables(self, request: Request, id: UUID) -> Response:
        """Report a task that you marked yourself, and be told the next. Never for a seat."""
        said = body(request, Observation)
        with self._locked(id) as sitting:
            if task := sitting.task_at(said["position"]):
                _check_states(task, said["observables"])
            submit_states(sitting, said["position"], said["observables"] if task else {})
        return self._turn(sitting, said["position"])

    @extend_schema(request=Control)
    @action(detail=True, methods=["post"])
    def control(self, request: Request, id: UUID) -> Response:
        """Pause, resume, end, reopen, excuse or count an attempt, or judge a late answer."""
        get_object_or_404(attempts_of(request.user), pk=id)
        supervision.CONTROLS[body(request, Control)["action"]](id)
        return self.one(self.get_object())

    @extend_schema(request=Extension)
    @action(detail=True, methods=["post"])
    def extend(self, request: Request, id: UUID) -> Response:
        """Give a pupil more time. An attempt that had run out of it is reopened."""
        get_object_or_404(attempts_of(request.user), pk=id)
        supervision.extend(id, body(request, Extension)["minutes"])
        return self.one(self.get_object())

    @extend_schema(responses=reports.AttemptReport)
    @action(detail=True)
    def report(self, request: Request, id: UUID) -> Response:
        """What has been found so far, and every answer with its marks."""
        return Response(reports.attempt_report(self._current_sitting(id)))

    @extend_schema(parameters=[reports.SheetQuery], responses=reports.BalanceSheet)
    @action(detail=True)
    def sheet(self, request: Request, id: UUID) -> Response:
        """The weight of evidence that each counted answer gave to one finding."""
        asked = query(request, reports.SheetQuery)
        return Response(reports.balance_sheet(self._current_sitting(id), **asked))

    @contextmanager
    def _locked(self, id: UUID) -> Iterator[Sitting]:
        seat = seat_of(self.request)
        if not seat and not self.get_queryset().filter(pk=id).exists():
            raise Http404
        try:
            with locked(id) as sitting:
                elsewhere = sitting.release.assessment.marked_elsewhere
                if seat and (elsewhere or not seat.may_sit(sitting.attempt)):
                    raise Http404
                yield sitting
        except models.Attempt.DoesNotExist:
            raise Http404 from None

    def _current_sitting(self, id: UUID) -> Sitting:
        with self._locked(id) as sitting:
            end_if_overdue(sitting)
        return sitting

    def _turn(self, sitting: Sitting, answered: int = 0) -> Response:
        return Response(turn(sitting, bool(seat_of(self.request)), answered))


def _require_practice(sitting: Sitting) -> None:
    if not sitting.attempt.is_practice:
        raise Refused("This is a test, not a round of practice.")


def _check_answers(task: CompiledTask, answers: Mapping[str, Any]) -> None:
    if not all(part.spec.question for part in task.parts):
        raise Refused("This task is marked elsewhere. Post its observables.")
    for id in answers:
        _check_among("part", id, [part.id for part in task.parts])


def _check_states(task: CompiledTask, given: Mapping[str, str]) -> None:
    if not given:
        raise BadInput("give the state of at least one observable")
    problems, states = Problems(), {part.id: part.variable.states for part in task.parts}
    for id, state in given.items():
        with problems.at("observables", id):
            _check_among("observable", id, states)
            _check_among("state", state, states[id])
    problems.raise_any()


def _check_among(kind: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise BadInput(unknown(kind, name[: limits.NAME_LENGTH], names))
