"""A teacher's classes and their pupils."""

from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.errors import accepted
from cat_app.api.reading import Id, Text, body, current_values, query
from cat_app.api.reports import PupilRecord
from cat_app.api.resource import Resource
from cat_app.checks.giving import follow_course
from cat_app.classes.forms import ClassForm, CourseForm, ExamineeForm
from cat_app.classes.models import NAME_LENGTH, Examinee, SchoolClass
from cat_app.classes.roles import (
    classes_of,
    classes_read_by,
    current_examinees_of,
    examinees_read_by,
    require_real,
)
from cat_app.classes.rosters import MOST_PUPILS, enrol, make_class, tidy_name
from cat_app.core.errors import Refused
from cat_app.records.personal_data import erase, pupil_record

_STAGE = "The year or chapter that it has reached. A test of a whole course starts there."


class Class(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    year = serializers.IntegerField(allow_null=True, help_text="Its year group.")
    stage = serializers.FloatField(allow_null=True, help_text=_STAGE)
    course = serializers.IntegerField(source="course_id", allow_null=True)
    practice = serializers.BooleanField(help_text="Whether its pupils can practise the course.")
    simulated = serializers.BooleanField(help_text="Part of the demo.")
    pupil_count = serializers.IntegerField()
    archived = serializers.DateTimeField(allow_null=True)
    successor = serializers.IntegerField(
        source="successor_id", allow_null=True, help_text="The class that it moved up into."
    )


class ClassQuery(serializers.Serializer):
    archived = serializers.BooleanField(required=False, help_text="List only archived classes.")


class ClassSettings(serializers.Serializer):
    name = Text(NAME_LENGTH)
    year = serializers.IntegerField(required=False, allow_null=True, help_text="Its year group.")
    stage = serializers.FloatField(required=False, allow_null=True, help_text=_STAGE)


class NewClass(ClassSettings):
    course = Id(required=False, help_text="Choosing another than it has turns practice on.")


class ClassChange(NewClass):
    name = Text(NAME_LENGTH, required=False)
    colleague = Text(150, required=False, help_text="The username of a teacher to share it with.")


class Pupil(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    code = serializers.SerializerMethodField(
        help_text="As printed on their card. Null unless you teach them now."
    )
    extra_time = serializers.IntegerField(help_text="In per cent.")
    no_time_limit = serializers.BooleanField()

    def get_code(self, pupil: Examinee) -> str | None:
        return pupil.written_code if pupil.pk in self._taught else None

    @cached_property
    def _taught(self) -> set[int]:
        return set(current_examinees_of(self.context["request"].user).values_list("pk", flat=True))


class PupilChange(serializers.Serializer):
    name = Text(NAME_LENGTH, required=False)
    extra_time = serializers.IntegerField(required=False, help_text="In per cent.")
    no_time_limit = serializers.BooleanField(required=False)


class Roster(serializers.Serializer):
    names = serializers.ListField(child=Text(NAME_LENGTH), max_length=MOST_PUPILS)


class Enrolment(serializers.Serializer):
    added = Pupil(many=True)


class Classes(Resource):
    serializer_class = Class
    queryset = SchoolClass.objects.none()

    def get_queryset(self) -> QuerySet[SchoolClass]:
        counted = classes_read_by(self.request).annotate(pupil_count=Count("examinees"))
        return counted.order_by("sort_key", "pk")

    @extend_schema(parameters=[ClassQuery])
    def list(self, request: Request) -> Response:
        """Your classes, and for a head of department those of their teachers."""
        archived = query(request, ClassQuery).get("archived", False)
        return self.page(self.get_queryset().filter(archived__isnull=not archived))

    def retrieve(self, request: Request, id: int) -> Response:
        """One of your classes."""
        return self.one(self.get_object())

    @extend_schema(request=NewClass)
    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Make an empty class."""
        require_real(request.user)
        given = accepted(ClassForm(said := body(request, NewClass)))
        made = make_class(given["name"], request.user)
        made.year, made.stage = given["year"], given["stage"]
        made.save(update_fields=["year", "stage"])
        _choose_course(made, said)
        return self.one(self.get_queryset().get(pk=made.pk), 201)

    @extend_schema(request=ClassChange)
    @transaction.atomic
    def partial_update(self, request: Request, id: int) -> Response:
        """Rename or share a class, or choose its year or course."""
        own, said = self._real_class(), body(request, ClassChange)
        form = ClassForm(current_values(own, ClassSettings) | said, instance=own)
        if colleague := accepted(form)["colleague"]:
            own.teachers.add(colleague)
        _choose_course(form.save(), said)
        return self.one(own)

    def destroy(self, request: Request, id: int) -> Response:
        """Delete a class that has no pupils and no results."""
        if (own := self._real_class()).examinees.exists():
            raise Refused("It still has pupils.")
        own.delete()
        return Response(status=204)

    @extend_schema(responses=Pupil(many=True))
    @action(detail=True)
    def pupils(self, request: Request, id: int) -> Response:
        """The class's pupils, with their codes."""
        return self.page(self.get_object().examinees.all(), Pupil)

    @extend_schema(request=Roster, responses=Enrolment)
    @pupils.mapping.post
    def enrol(self, request: Request, id: int) -> Response:
        """Add pupils. Names already in the class are left as they are, so a repeat is harmless."""
        own, names = self._real_class(), body(request, Roster)["names"]
        added = enrol(own, list(filter(None, map(tidy_name, names))))
        return Response(Enrolment({"added": added}, context={"request": request}).data)

    def _real_class(self) -> SchoolClass:
        own: SchoolClass = self.get_object()
        require_real(self.request.user, own)
        return own


def _choose_course(own: SchoolClass, said: dict[str, Any]) -> None:
    if said.get("course", own.course_id) != own.course_id:
        own.lock_to_add()
        follow_course(own, accepted(CourseForm(said))["course"])


class Pupils(Resource):
    serializer_class = Pupil
    queryset = Examinee.objects.none()

    def get_queryset(self) -> QuerySet[Examinee]:
        if self.action in ("partial_update", "new_code"):
            return current_examinees_of(self.request.user)
        return examinees_read_by(self.request)

    def list(self, request: Request) -> Response:
        """The pupils of all your classes."""
        return self.page(self.get_queryset())

    def retrieve(self, request: Request, id: int) -> Response:
        """One of your pupils."""
        return self.one(self.get_object())

    @extend_schema(request=PupilChange)
    @transaction.atomic
    def partial_update(self, request: Request, id: int) -> Response:
        """Change a pupil's name or time allowance."""
        own = self.get_object()
        now = current_values(own, PupilChange)
        accepted(form := ExamineeForm(now | body(request, PupilChange), instance=own))
        return self.one(form.save())

    def destroy(self, request: Request, id: int) -> Response:
        """Erase a pupil from your classes, with their results there."""
        erase(Examinee.objects.filter(pk=self.get_object().pk), classes_of(request.user))
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="new-code")
    def new_code(self, request: Request, id: int) -> Response:
        """Replace a lost code. The old one stops working, and so does every seat that it gave."""
        (own := self.get_object()).replace_code()
        return self.one(own)

    @extend_schema(responses=PupilRecord)
    @action(detail=True)
    def record(self, request: Request, id: int) -> Response:
        """All that your classes store about a pupil."""
        return Response(PupilRecord(pupil_record(self.get_object(), classes_read_by(request))).data)
