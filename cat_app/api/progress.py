"""Where classes stand in their courses, how they have grown, and what needs their teacher."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cat_app.api.courses import Skill
from cat_app.api.reports import Headline, ResultReader, Strand, numbers, strands_in
from cat_app.api.resource import Resource
from cat_app.checks.class_map import ClassMap
from cat_app.classes.models import SchoolClass
from cat_app.classes.roles import classes_read_by, current_classes_of
from cat_app.delivery.record.reading import standing_of
from cat_app.records.growth import gains_in, growth_of, progress_in
from cat_app.today.needs import Matter
from cat_app.today.summary import summarise

WAITING = "How many pupils' records are still being brought up to date. If any, ask again soon."


class Growth(serializers.Serializer):
    pupils = serializers.IntegerField(help_text="How many it rests on.")
    since = serializers.DateTimeField(help_text="When the median pupil was first checked.")
    before = serializers.FloatField(help_text="The mean number of skills mastered then.")
    after = serializers.FloatField()
    gain = serializers.FloatField()
    low = serializers.FloatField(help_text="Of the gain's 90% interval.")
    high = serializers.FloatField()


class Point(serializers.Serializer):
    day = serializers.DateField()
    mastered = serializers.FloatField(help_text="The mean number of skills.")
    margin = serializers.FloatField(help_text="Half of its 90% interval.")
    pupils = serializers.IntegerField(help_text="How many were checked.")


class Progress(serializers.Serializer):
    growth = Growth(allow_null=True, help_text="Null until there has been a second check.")
    progress = Point(many=True)


class SkillInClass(serializers.Serializer):
    skill = Skill()
    have = serializers.IntegerField(help_text="How many pupils probably have it.")
    may_have = serializers.IntegerField(help_text="Others, for whom no check has confirmed it.")
    ready = serializers.IntegerField(help_text="How many are ready to learn it.")
    taught = serializers.DateTimeField(allow_null=True, help_text="When it last was.")


class PupilInClass(serializers.Serializer):
    pupil = serializers.IntegerField()
    headline = Headline()
    ready_to_learn = numbers("A few places among the findings, the best first.")


class ClassStanding(Progress):
    skills = SkillInClass(many=True, help_text="Empty if the class has no course.")
    strands = Strand(many=True)
    pupils = PupilInClass(many=True, help_text="Those who have a record in the course.")
    waiting = serializers.IntegerField(help_text=WAITING)


class NamedPupil(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class Need(serializers.Serializer):
    matter = serializers.ChoiceField([each.value for each in Matter])
    school_class = serializers.IntegerField(source="school_class.pk")
    assignment = serializers.IntegerField(allow_null=True)
    skill = serializers.CharField(allow_null=True)
    pupils = NamedPupil(many=True, help_text="Empty unless it is about particular pupils.")
    subject = serializers.CharField(help_text="The name of the assignment or skill.")
    text = serializers.CharField(help_text="For people to read.")
    page = serializers.CharField(help_text="The path of the page on which to deal with it.")


class ClassProgress(Progress):
    school_class = serializers.IntegerField(source="school_class.pk")


class Today(serializers.Serializer):
    needs = Need(many=True)
    classes = ClassProgress(many=True)
    waiting = serializers.IntegerField(help_text=WAITING)


class Standings(Resource):
    queryset = SchoolClass.objects.none()

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return classes_read_by(self.request)

    @extend_schema(responses=ClassStanding)
    @action(detail=True)
    def standing(self, request: Request, id: int) -> Response:
        """The class on its course's map, by its pupils' records, and its growth."""
        own = self.get_object()
        said: dict[str, Any] = {"skills": [], "strands": [], "pupils": [], "waiting": 0}
        if standing := own.course and standing_of(own.examinees.all(), own.course):
            read = ResultReader(standing.release)
            said = {
                "skills": ClassMap(own, standing).skills,
                "strands": strands_in(standing.release.course, standing.probability),
                "pupils": [read(each) | {"pupil": pk} for pk, each in standing.results.items()],
                "waiting": standing.waiting,
            }
        said["growth"] = growth_of(gains_in([own])[own.pk])
        said["progress"] = progress_in([own]).get(own.pk, [])
        return Response(ClassStanding(said).data)


class Home(APIView):
    @extend_schema(responses=Today)
    def get(self, request: Request) -> Response:
        """What needs you today in your own classes, and each one's progress."""
        return Response(Today(summarise(current_classes_of(request.user))).data)
