"""The department's view and export, and the new school year."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import ViewSet

from cat_app.api.courses import Course, Skill
from cat_app.api.progress import WAITING, Growth
from cat_app.api.reading import Id, Text, body, query, several
from cat_app.api.reports import numbers
from cat_app.classes.models import NAME_LENGTH, SchoolClass
from cat_app.classes.roles import classes_of, classes_read_by, is_head, require_real
from cat_app.classes.rosters import tidy_name
from cat_app.department import comparing
from cat_app.department.exporting import workbook
from cat_app.department.new_year import move_up, propose, restorable, restore
from itembank.downloads import download
from itembank.formats.tables.writer import write_xlsx
from itembank.problems import BadInput, Problem


class DepartmentQuery(serializers.Serializer):
    course = Id(required=False, help_text="By default, the one that most classes follow.")


class _Figures(serializers.Serializer):
    pupils = numbers("Their ids.")
    recorded = numbers("The ids of those who have a record in the course.")
    mastered = serializers.FloatField(allow_null=True, help_text="Their mean number of skills.")
    growth = Growth(allow_null=True)


class ComparedClass(_Figures):
    id = serializers.IntegerField(source="school_class.pk")
    name = serializers.CharField(source="school_class.name")


class WeakSkill(serializers.Serializer):
    skill = Skill()
    pupils = serializers.IntegerField(help_text="How many should have it by now.")
    lacking = serializers.FloatField(help_text="The expected number of those who lack it.")
    asked = serializers.IntegerField(help_text="How many were asked. For the rest it is inferred.")


class YearGroup(_Figures):
    year = serializers.IntegerField(allow_null=True)
    classes = ComparedClass(many=True)
    weakest = WeakSkill(many=True, help_text="The skills that are due, the most lacking first.")


class Comparison(serializers.Serializer):
    course = Course(allow_null=True)
    courses = Course(many=True, help_text="All that the department's classes follow.")
    years = YearGroup(many=True)
    waiting = serializers.IntegerField(help_text=WAITING)


class Scope(serializers.Serializer):
    whole_school = serializers.BooleanField(
        default=False, help_text="Every teacher's classes. It is for administrators."
    )


class Proposal(serializers.Serializer):
    id = serializers.IntegerField(source="school_class.pk")
    name = serializers.CharField(source="school_class.name")
    next_name = serializers.CharField(source="name")
    may_move = serializers.BooleanField(help_text="If not, it can only be archived.")
    has_just_moved = serializers.BooleanField(help_text="It is already a new year's class.")
    under_way = serializers.IntegerField(help_text="The attempts that archiving would end.")


class Proposals(serializers.Serializer):
    classes = Proposal(many=True)


class Move(serializers.Serializer):
    id = Id()
    next_name = Text(NAME_LENGTH, allow_null=True, help_text="Null only archives the class.")


class Moves(Scope):
    classes = several(Move())


class Undo(Scope):
    classes = several(Id(), help_text="The ids of archived classes.")


class MovedClass(serializers.Serializer):
    id = serializers.IntegerField()
    archived = serializers.DateTimeField(allow_null=True)
    successor = serializers.IntegerField(source="successor_id", allow_null=True)


class Moved(serializers.Serializer):
    classes = MovedClass(many=True)


class Department(APIView):
    @extend_schema(parameters=[DepartmentQuery], responses=Comparison)
    def get(self, request: Request) -> Response:
        """The classes that follow one course, side by side, and each year's weakest skills."""
        classes, wanted = _department(request), query(request, DepartmentQuery).get("course")
        courses = comparing.courses_followed(classes)
        course = next((each for each in courses if wanted in (None, each.pk)), None)
        if wanted and not course:
            raise Http404
        found = comparing.compare(classes, course) if course else comparing.Comparison([], 0)
        return Response(Comparison(vars(found) | {"course": course, "courses": courses}).data)


class Export(APIView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponse:
        """All the department's figures, as a workbook."""
        return download("Department.xlsx", write_xlsx(workbook(_department(request))))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may ask for the workbook's own type, for which there is no renderer."""
        return super().perform_content_negotiation(request, force=True)


class NewYear(ViewSet):
    @extend_schema(parameters=[Scope], responses=Proposals)
    @action(detail=False)
    def preview(self, request: Request) -> Response:
        """The classes that could move up, each with a suggested name."""
        allowed = _changeable(request, **query(request, Scope))
        return Response(Proposals({"classes": propose(allowed)}).data)

    @extend_schema(request=Moves, responses={200: Moved})
    def create(self, request: Request) -> Response:
        """Move classes up and archive the old ones. One that is already archived is left alone."""
        said = body(request, Moves)
        allowed, names = _changeable(request, said["whole_school"]), {}
        for each in said["classes"]:
            names[each["id"]] = each["next_name"] and tidy_name(each["next_name"])
        if "" in names.values():
            raise BadInput([Problem("give next year's class a name", ("next_name",))])
        classes = _all_of(allowed, set(names))
        move_up(names)
        return Response(Moved({"classes": classes.all()}).data)

    @extend_schema(request=Undo, responses=Moved)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request) -> Response:
        """Take classes out of the archive. Each one's successor is deleted, unless it was used."""
        said = body(request, Undo)
        allowed = _changeable(request, said["whole_school"])
        archived = _all_of(allowed, set(said["classes"])).exclude(archived=None)
        if archived.exclude(pk__in=restorable(allowed)).exists():
            raise BadInput("A class that has moved up to another teacher cannot be taken back.")
        restore(archived)
        return Response(Moved({"classes": allowed.filter(pk__in=said["classes"])}).data)


def _department(request: Request) -> QuerySet[SchoolClass]:
    if not is_head(request.user):
        raise PermissionDenied("This is for heads of department.")
    return classes_read_by(request)


def _changeable(request: Request, whole_school: bool) -> QuerySet[SchoolClass]:
    if not whole_school:
        require_real(request.user)
        return classes_of(request.user).filter(simulated=False)
    if not request.user.has_perm("classes.change_schoolclass"):
        raise PermissionDenied("This is for administrators.")
    return SchoolClass.objects.filter(simulated=False)


def _all_of(allowed: QuerySet[SchoolClass], keys: set[int]) -> QuerySet[SchoolClass]:
    if allowed.filter(pk__in=keys).count() < len(keys):
        raise Http404
    return SchoolClass.objects.filter(pk__in=keys)
