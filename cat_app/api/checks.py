"""A teacher's own baselines, checks and worksheets, and marking skills as taught."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.assignments import Assignment
from cat_app.api.courses import skill_ids
from cat_app.api.reading import Id, Text, body, query, several
from cat_app.api.reports import numbers
from cat_app.api.resource import Resource
from cat_app.api.turns import TaskWithKey, with_key
from cat_app.checks import giving
from cat_app.checks.forms import TicksForm
from cat_app.classes.models import Purpose, SchoolClass
from cat_app.classes.roles import classes_of
from cat_app.core.errors import Refused
from cat_app.delivery.record.keeping import mark_taught, unmark_taught
from itembank import limits
from itembank.problems import BadInput, Problem
from itembank.releases import outlines
from itembank.releases.opening import OpenRelease, open_release

_OF_WHOLE_COURSE = {
    Purpose.BASELINE: giving.give_baseline,
    Purpose.PROGRESS: giving.give_progress_check,
}
_OF_SKILLS = {Purpose.CHECK: giving.give_check, Purpose.WORKSHEET: giving.give_worksheet}


class ChosenSkills(serializers.Serializer):
    skills = several(Text(limits.ID_LENGTH), help_text="Their ids.")
    classes = several(Id(), required=False, help_text="Others of yours that follow the course.")


class Teaching(ChosenSkills):
    pupils = several(Id(), required=False, help_text="Of this class. By default, all of them.")
    reteach = serializers.BooleanField(
        required=False,
        help_text="Only those in each class who lack one of the skills, and any `pupils`.",
    )


class Check(Teaching):
    purpose = serializers.ChoiceField(
        [each.value for each in (*_OF_WHOLE_COURSE, *_OF_SKILLS)],
        help_text="`baseline` and `progress` are for the whole class, and take no other key.",
    )
    skills = several(Text(limits.ID_LENGTH), required=False, help_text="Their ids.")


class Given(serializers.Serializer):
    assignments = Assignment(many=True, help_text="One for each class.")


class Estimate(serializers.Serializer):
    skills = skill_ids("Those of the chosen skills that have questions.")
    most_tasks = serializers.IntegerField()
    minutes = serializers.IntegerField(help_text="About how long the longest test takes.")
    pupils = numbers("The ids of those who would be given it.")


class QuestionQuery(serializers.Serializer):
    skill = Text(limits.ID_LENGTH, help_text="Its id.")


class Checks(Resource):
    queryset = SchoolClass.objects.none()

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return classes_of(self.request.user)

    @extend_schema(request=Check, responses={201: Given})
    @action(detail=True, methods=["post"])
    def checks(self, request: Request, id: int) -> Response:
        """Give one. A repeat, while nobody has started the first, gives the same assignment."""
        own, purpose, ticks = self._check()
        if ticks:
            given = _OF_SKILLS[purpose](own.course, ticks.ticked, ticks.audiences)
        else:
            given = [_OF_WHOLE_COURSE[purpose](own)]
        return Response(Given({"assignments": given}).data, 201)

    @extend_schema(request=Check, responses=Estimate)
    @action(detail=True, methods=["post"])
    def estimate(self, request: Request, id: int) -> Response:
        """How long it would take, and who would get it. Nothing is given."""
        own, purpose, ticks = self._check()
        length: Any = (whole := _course_of(own))
        if ticks:
            is_check = purpose == Purpose.CHECK
            outline = outlines.outline_check if is_check else outlines.outline_worksheet
            length = outline(whole, ticks.ticked)
        elif purpose == Purpose.PROGRESS:
            length = outlines.outline_progress_check(whole)
        groups = [each.pupils() for each in ticks.audiences] if ticks else [own.examinees.all()]
        return Response(
            {
                "skills": length.skills if ticks else [],
                "most_tasks": length.most_tasks,
                "minutes": length.minutes,
                "pupils": sorted({pupil.pk for group in groups for pupil in group}),
            }
        )

    @extend_schema(
        parameters=[QuestionQuery],
        responses={
            200: TaskWithKey(many=True),
            409: OpenApiResponse(None, "It cannot be checked."),
        },
    )
    @action(detail=True)
    def questions(self, request: Request, id: int) -> Response:
        """The tasks that a check of one skill may ask, the easiest first, with their keys."""
        whole, skill = _course_of(self.get_object()), query(request, QuestionQuery)["skill"]
        pool = outlines.easiest_first(whole, outlines.pools_for(whole, [skill])[skill])
        shown = [with_key(whole, id) for id in self.paginate_queryset(pool) or []]
        return self.get_paginated_response(TaskWithKey(shown, many=True).data)

    @extend_schema(request=Teaching, responses={204: None})
    @action(detail=True, methods=["post"])
    def taught(self, request: Request, id: int) -> Response:
        """Mark skills as taught. It counts once between a pupil's answers, however often said."""
        ticks = self._ticks(self.get_object(), body(request, Teaching))
        with transaction.atomic():
            for each in ticks.audiences:
                mark_taught(each.school_class, ticks.ticked, each.pupils())
        return Response(status=204)

    @extend_schema(request=ChosenSkills, responses={204: None})
    @action(detail=True, methods=["post"])
    def untaught(self, request: Request, id: int) -> Response:
        """Take back every mark of these skills as taught in the class."""
        ticks = self._ticks(self.get_object(), body(request, ChosenSkills))
        with transaction.atomic():
            for each in ticks.audiences:
                unmark_taught(each.school_class, ticks.ticked)
        return Response(status=204)

    def _check(self) -> tuple[SchoolClass, Purpose, TicksForm | None]:
        own, said = self.get_object(), body(self.request, Check)
        if (purpose := Purpose(said.pop("purpose"))) in _OF_SKILLS:
            return own, purpose, self._ticks(own, said)
        if said:
            cause = "leave it out, since this is a test of the whole course for the whole class"
            raise BadInput([Problem(cause, (name,)) for name in said])
        return own, purpose, None

    def _ticks(self, own: SchoolClass, said: dict[str, Any]) -> TicksForm:
        ticks = TicksForm(said, self.request.user, own, _course_of(own))
        problems = [
            Problem(f"{each} cannot be chosen for this class", (name,))
            for name in ticks.errors
            for each in said[name]
            if not ticks.fields[name].valid_value(each)  # type: ignore[attr-defined]
        ]
        if problems or ticks.problem:
            raise BadInput(problems or ticks.problem)
        return ticks


def _course_of(school_class: SchoolClass) -> OpenRelease:
    if school_class.archived:
        raise Refused("The class has been archived.")
    return open_release(giving.release_of(school_class.course).pk)
