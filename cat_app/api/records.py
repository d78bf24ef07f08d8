"""One pupil's record in a course: where they stand, its timeline, and a skill's balance sheet."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.courses import Course, skill_ids
from cat_app.api.progress import Progress
from cat_app.api.reading import Id, Text, query
from cat_app.api.reports import Ranges, Result, ResultReader
from cat_app.api.resource import Resource
from cat_app.classes.models import Examinee
from cat_app.classes.roles import classes_read_by, examinees_read_by
from cat_app.records.growth import growth_over, progress_of
from cat_app.records.sheet import LineKind, record_sheet
from cat_app.records.standing import RecordReport, courses_of, record_report
from cat_app.records.timeline import EntryKind, timeline_of
from itembank import limits
from itembank.models import ItemBank


class CourseQuery(serializers.Serializer):
    course = Id(required=False, help_text="By default, the pupil's present one.")


class SkillQuery(CourseQuery):
    skill = Text(limits.ID_LENGTH, help_text="Its id.")


class CourseRecord(Result, Progress):
    as_of = serializers.DateTimeField(help_text="Forgetting is allowed for up to then.")
    ranges = Ranges(allow_null=True, help_text="Of the headline, at 90%.")
    asked = skill_ids("The skills that some test has asked about.")
    practised = skill_ids("Those that went well in practice, which no check has confirmed.")
    taught = skill_ids("Those taught since a test last asked about them.")


class PupilStanding(serializers.Serializer):
    course = Course(allow_null=True)
    courses = Course(many=True, help_text="All in which you may read this pupil's record.")
    record = CourseRecord(allow_null=True, help_text="Null until the pupil has answered something.")


class TimelineEntry(serializers.Serializer):
    kind = serializers.ChoiceField([each.value for each in EntryKind])
    when = serializers.DateTimeField()
    title = serializers.CharField()
    class_name = serializers.CharField(
        source="school_class", help_text="Empty if it is another teacher's."
    )
    attempt = serializers.UUIDField(allow_null=True, help_text="A test's, if you may read it.")
    answers = serializers.IntegerField()
    rounds = serializers.IntegerField(help_text="Rounds of practice in a row are one entry.")
    skills = skill_ids("The names of those taught or practised.")
    cause = serializers.CharField(help_text="Of a change, for people to read.")
    before = serializers.FloatField(allow_null=True, help_text="Skills mastered before a change.")
    after = serializers.FloatField(allow_null=True)


class RecordLine(serializers.Serializer):
    kind = serializers.ChoiceField([each.value for each in LineKind])
    when = serializers.DateTimeField(help_text="When it ended.")
    days = serializers.IntegerField(help_text="That passed, in a line of kind `time`.")
    occasion = TimelineEntry(source="entry", allow_null=True)
    answered = serializers.IntegerField(help_text="How many of its answers were about the skill.")
    weight = serializers.FloatField(help_text="In centibans.")
    probability = serializers.FloatField(help_text="After this line.")


class RecordSheet(serializers.Serializer):
    prior = serializers.FloatField()
    lines = RecordLine(many=True)


class Records(Resource):
    queryset = Examinee.objects.none()

    def get_queryset(self) -> QuerySet[Examinee]:
        return examinees_read_by(self.request)

    @extend_schema(parameters=[CourseQuery], responses=PupilStanding)
    @action(detail=True)
    def standing(self, request: Request, id: int) -> Response:
        """What the pupil's record says now, and their growth."""
        pupil = self.get_object()
        course, report = self._record(pupil)
        said = {"course": course, "courses": courses_of(pupil, classes_read_by(request))}
        return Response(PupilStanding(said | {"record": report and _as_it_stands(report)}).data)

    @extend_schema(parameters=[CourseQuery], responses=TimelineEntry(many=True))
    @action(detail=True)
    def timeline(self, request: Request, id: int) -> Response:
        """Tests, practice, teaching and changes to the record, the latest first."""
        course, _report = self._record(pupil := self.get_object())
        entries = timeline_of(pupil, course, classes_read_by(request)) if course else []
        return self.page(entries, TimelineEntry)

    @extend_schema(parameters=[SkillQuery], responses=RecordSheet)
    @action(detail=True)
    def sheet(self, request: Request, id: int) -> Response:
        """The weight of evidence that each occasion, teaching and lapse of time gave one skill."""
        _course, report = self._record(self.get_object())
        skill = query(request, SkillQuery)["skill"]
        if not report or skill not in report.course.place:
            raise Http404
        sheet = record_sheet(report, skill, classes_read_by(request), in_full=True)
        return Response(RecordSheet(sheet).data)

    def _record(self, pupil: Examinee) -> tuple[ItemBank | None, RecordReport | None]:
        wanted = query(self.request, CourseQuery).get("course")
        for course in courses_of(pupil, classes_read_by(self.request)):
            if wanted in (None, course.pk):
                return course, record_report(pupil, course)
        if wanted:
            raise Http404
        return None, None


def _as_it_stands(report: RecordReport) -> dict[str, Any]:
    occasions = report.record.occasions.all()
    return {
        **report.result,
        **ResultReader(report.release)(report.record.result),
        "as_of": report.record.as_of,
        "ranges": report.headline,
        "growth": growth_over(occasions),
        "progress": progress_of(occasions),
    }
