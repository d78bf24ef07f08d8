"""The courses that classes can follow."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.access import may_author
from cat_app.api.resource import Resource
from cat_app.classes.roles import classes_read_by, is_teacher
from itembank.models import ItemBank
from itembank.releases.opening import open_release
from itembank.releases.outlines import askable
from itembank.releases.whole_course import course_release, courses


def skill_ids(meaning: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=meaning)


class Course(serializers.Serializer):
    id = serializers.IntegerField(help_text="Its bank's.")
    name = serializers.CharField(source="__str__")


class Skill(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField(source="label")
    finding = serializers.IntegerField(help_text="Its place among a record's findings, from 0.")
    stage = serializers.FloatField(allow_null=True)


class CourseSkill(Skill):
    prerequisites = skill_ids("The ids of skills or strands.")
    has_questions = serializers.BooleanField()


class CourseStrand(serializers.Serializer):
    id = serializers.CharField(help_text="Empty for the skills that are in no strand.")
    name = serializers.CharField()
    skills = skill_ids("The ids of its skills.")


class CourseMap(Course):
    name = serializers.CharField()
    skills = CourseSkill(many=True, help_text="In the order of teaching.")
    strands = CourseStrand(many=True)


class Courses(Resource):
    serializer_class = Course
    queryset = ItemBank.objects.none()

    def get_queryset(self) -> QuerySet[ItemBank]:
        user, followed = self.request.user, classes_read_by(self.request).values("course")
        may_choose = is_teacher(user) or may_author(user, "itembank.view_itembank")
        return courses().filter(Q() if may_choose else Q(pk__in=followed)).order_by("name", "pk")

    def list(self, request: Request) -> Response:
        """The banks from which something is published."""
        return self.page(self.get_queryset())

    @extend_schema(responses=CourseMap)
    def retrieve(self, request: Request, id: int) -> Response:
        """A course's skills and strands."""
        if not (release := course_release(bank := self.get_object())):
            raise Http404
        whole = open_release(release.pk)
        course, tested = whole.course, askable(whole)
        said: dict[str, Any] = {"id": bank.pk, "name": str(bank)}
        said["skills"] = [
            vars(each)
            | {"prerequisites": course.needs[each.id], "has_questions": each.id in tested}
            for each in course.skills
        ]
        said["strands"] = [
            {"id": each.id, "name": each.label}
            | {"skills": [course.skills[at].id for at in each.members]}
            for each in course.strands
        ]
        return Response(CourseMap(said).data)
