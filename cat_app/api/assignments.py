"""Giving a published test to a class."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.errors import accepted
from cat_app.api.reading import Id, Moment, Text, body, current_values, query
from cat_app.api.reports import ClassReport, ClassReportQuery, class_report
from cat_app.api.resource import Resource
from cat_app.classes import models
from cat_app.classes.forms import AssignmentForm
from cat_app.classes.roles import assignments_read_by, classes_of
from cat_app.delivery.supervision import end_overdue
from itembank import limits

_FRESH_START = "Attempts ignore the pupil's record, and so rest on their own answers alone."


class Assignment(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    school_class = serializers.IntegerField(source="school_class_id")
    release = serializers.UUIDField(source="release_id")
    is_open = serializers.BooleanField()
    opens = serializers.DateTimeField(allow_null=True)
    closes = serializers.DateTimeField(allow_null=True)
    time_limit = serializers.IntegerField(allow_null=True, help_text="In minutes.")
    attempts_allowed = serializers.IntegerField()
    feedback = serializers.ChoiceField(models.Feedback.choices)
    fresh_start = serializers.BooleanField(help_text=_FRESH_START)


class AssignmentChange(serializers.Serializer):
    name = Text(
        limits.NAME_LENGTH,
        required=False,
        allow_blank=True,
        help_text="If empty, the test's name, numbered if the class has had that test before.",
    )
    opens = Moment(required=False, allow_null=True)
    closes = Moment(required=False, allow_null=True)
    time_limit = serializers.IntegerField(required=False, allow_null=True, help_text="In minutes.")
    attempts_allowed = serializers.IntegerField(required=False)
    feedback = serializers.ChoiceField(models.Feedback.choices, required=False)
    fresh_start = serializers.BooleanField(required=False, help_text=_FRESH_START)


class NewAssignment(AssignmentChange):
    school_class = Id()
    release = serializers.UUIDField()


class AssignmentQuery(serializers.Serializer):
    school_class = Id(required=False)


class Assignments(Resource):
    serializer_class = Assignment
    queryset = models.Assignment.objects.none()

    def get_queryset(self) -> QuerySet[models.Assignment]:
        return assignments_read_by(self.request)

    @extend_schema(parameters=[AssignmentQuery])
    def list(self, request: Request) -> Response:
        """Your classes' assignments, the newest first."""
        return self.page(self.get_queryset().filter(**query(request, AssignmentQuery)))

    def retrieve(self, request: Request, id: int) -> Response:
        """One assignment."""
        return self.one(self.get_object())

    @extend_schema(request=NewAssignment)
    def create(self, request: Request) -> Response:
        """Assign a current release, with the newest learnt values, to one of your classes."""
        given = body(request, NewAssignment)
        own = get_object_or_404(classes_of(request.user), pk=given["school_class"])
        return self.one(self._form(models.Assignment(school_class=own), given).save(), 201)

    @extend_schema(request=AssignmentChange)
    @transaction.atomic
    def partial_update(self, request: Request, id: int) -> Response:
        """Change its settings. To close it, set `closes` to the present time."""
        own = self.get_object()
        return self.one(self._form(own, body(request, AssignmentChange)).save())

    def destroy(self, request: Request, id: int) -> Response:
        """Delete an assignment that nobody has started."""
        self.get_object().delete()
        return Response(status=204)

    @extend_schema(parameters=[ClassReportQuery], responses=ClassReport)
    @action(detail=True)
    def report(self, request: Request, id: int) -> Response:
        """Each pupil's latest finished attempt, and who needs what next."""
        own = self.get_object()
        end_overdue(own.attempts.all())
        return Response(class_report(own, **query(request, ClassReportQuery)))

    def _form(self, assignment: models.Assignment, given: dict[str, object]) -> AssignmentForm:
        values = current_values(assignment, AssignmentChange) | given
        accepted(form := AssignmentForm(values, user=self.request.user, instance=assignment))
        return form
