"""Giving a published test to a class."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.courses import skill_ids
from cat_app.api.errors import accepted
from cat_app.api.reading import Id, Moment, Text, body, current_values, query, several
from cat_app.api.reports import ClassReport, ClassReportQuery, class_report
from cat_app.api.resource import Resource
from cat_app.api.turns import TaskWithKey, with_key
from cat_app.classes import models
from cat_app.classes.forms import AssignmentForm
from cat_app.classes.roles import assignments_of, assignments_read_by, classes_of
from cat_app.core.errors import Refused
from cat_app.delivery.supervision import end_overdue
from cat_app.marking.paper import WouldReplaceMarks, enter_paper, save_entries
from itembank import limits
from itembank.problems import BadInput, Problem
from itembank.releases.opening import open_release
from itembank.releases.printing import printed_tasks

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
    purpose = serializers.ChoiceField(models.Purpose.choices)
    skills = skill_ids("Those that a teacher chose, for a check or worksheet.")
    pupils = serializers.SerializerMethodField(help_text="Null if it is for the whole class.")

    def get_pupils(self, assignment: models.Assignment) -> list[int] | None:
        return None if assignment.for_everyone else [each.pk for each in assignment.chosen.all()]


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
    pupils = several(Id(), required=False, help_text="By default, the whole class.")


class AssignmentQuery(serializers.Serializer):
    school_class = Id(required=False)


class PaperMarks(serializers.Serializer):
    csv = Text(limits.UPLOAD_BYTES, help_text="Names, then a column for each task, as on the page.")
    replace = serializers.BooleanField(default=False, help_text="Earlier marks may be changed.")
    marked_again = serializers.BooleanField(default=False, help_text="By a corrected key.")


class Entered(serializers.Serializer):
    attempts = serializers.ListField(child=serializers.UUIDField(), help_text="Made or amended.")


class Assignments(Resource):
    serializer_class = Assignment
    queryset = models.Assignment.objects.none()

    def get_queryset(self) -> QuerySet[models.Assignment]:
        return assignments_read_by(self.request).prefetch_related("chosen")

    @extend_schema(parameters=[AssignmentQuery])
    def list(self, request: Request) -> Response:
        """Your classes' assignments, the newest first."""
        return self.page(self.get_queryset().filter(**query(request, AssignmentQuery)))

    def retrieve(self, request: Request, id: int) -> Response:
        """One assignment."""
        return self.one(self.get_object())

    @extend_schema(request=NewAssignment)
    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Assign a current release, with the newest learnt values, to one of your classes."""
        given = body(request, NewAssignment)
        own = get_object_or_404(classes_of(request.user), pk=given["school_class"])
        chosen = set(given.get("pupils", []))
        if strangers := chosen - {*own.examinees.values_list("pk", flat=True)}:
            raise BadInput([Problem(f"{min(strangers)} is not in this class", ("pupils",))])
        made = self._form(
            models.Assignment(school_class=own, for_everyone=not chosen), given
        ).save()
        made.chosen.set(chosen)
        return self.one(made, 201)

    @extend_schema(request=AssignmentChange)
    @transaction.atomic
    def partial_update(self, request: Request, id: int) -> Response:
        """Change its settings. To close it, set `closes` to the present time."""
        own, given = self.get_object(), body(request, AssignmentChange)
        form = self._form(own, given)
        if fixed := [n for n in given.keys() - form.fields if given[n] != getattr(own, n)]:
            raise BadInput([Problem("it does not apply to this assignment", (fixed[0],))])
        return self.one(form.save())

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

    @extend_schema(responses=TaskWithKey(many=True))
    @action(detail=True)
    def worksheet(self, request: Request, id: int) -> Response:
        """The tasks of a worksheet or other fixed form, in order, with their keys."""
        own = get_object_or_404(assignments_of(request.user), pk=id, release__is_fixed_form=True)
        release = open_release(own.release_id)
        return self.page([with_key(release, id) for id in printed_tasks(release)], TaskWithKey)

    @extend_schema(request=PaperMarks, responses=Entered)
    @action(detail=True, methods=["post"])
    def marks(self, request: Request, id: int) -> Response:
        """Enter marks from paper. A repeat changes nothing."""
        own, said = self.get_object(), body(request, PaperMarks)
        try:
            made = enter_paper(own, said["csv"].encode(), said["marked_again"])
        except WouldReplaceMarks as question:
            if not said["replace"]:
                raise Refused("It would change earlier marks. Set `replace` to agree.") from None
            made = save_entries(own, question.entries)
        return Response({"attempts": [each.pk for each in made]})

    def _form(self, assignment: models.Assignment, given: dict[str, object]) -> AssignmentForm:
        values = current_values(assignment, AssignmentChange) | given
        accepted(form := AssignmentForm(values, user=self.request.user, instance=assignment))
        return form
