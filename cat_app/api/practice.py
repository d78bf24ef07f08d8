"""Practice: a teacher's controls, and a pupil's own map. A round is sat as a test is."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.access import SeatAuthentication, seated_pupil
from cat_app.api.courses import skill_ids
from cat_app.api.reading import Text, body, several
from cat_app.api.resource import Resource
from cat_app.api.turns import Turn, turn
from cat_app.classes.models import SchoolClass
from cat_app.classes.roles import classes_read_by
from cat_app.delivery.sitting import Sitting
from cat_app.practice import pupil_map
from cat_app.practice.activity import LATELY, practice_of, stuck_pupils
from cat_app.practice.starting import start_round
from cat_app.practice.steering import set_practice, steer
from itembank import limits

_NOT_NOW = "Practice is off, or the pupil has a test under way."
_STEERED = "The ids of the skills that pupils are offered first."


class Practised(serializers.Serializer):
    pupil = serializers.IntegerField()
    skill = serializers.CharField()
    when = serializers.DateTimeField(help_text="The last time.")
    asked = serializers.IntegerField()
    right = serializers.IntegerField(help_text="Without a hint.")
    stuck = serializers.BooleanField()


class ClassPractice(serializers.Serializer):
    on = serializers.BooleanField()
    skills = skill_ids(_STEERED)
    practised = Practised(many=True, help_text=f"In the last {LATELY.days} days.")


class PracticeChange(serializers.Serializer):
    on = serializers.BooleanField(required=False)
    skills = several(
        Text(limits.ID_LENGTH),
        least=0,
        required=False,
        help_text=f"{_STEERED} Any turn practice on, unless `on` is false.",
    )


class Suggestion(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField(source="label")
    why = serializers.ChoiceField(pupil_map.Why.choices)


class MappedSkill(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField(source="label")
    status = serializers.ChoiceField(pupil_map.Status.choices)
    can_practise = serializers.BooleanField()


class MappedStrand(serializers.Serializer):
    name = serializers.CharField(source="label")
    skills = MappedSkill(many=True)


class PupilMap(serializers.Serializer):
    course = serializers.CharField(source="bank", help_text="Its name.")
    suggestions = Suggestion(many=True, help_text="Up to three skills to practise next.")
    strands = MappedStrand(many=True)


class Round(serializers.Serializer):
    skill = Text(limits.ID_LENGTH, help_text="Its id.")


class Steering(Resource):
    queryset = SchoolClass.objects.none()

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return classes_read_by(self.request)

    @extend_schema(responses=ClassPractice)
    @action(detail=True)
    def practice(self, request: Request, id: int) -> Response:
        """Whether the class has practice, and who has practised what."""
        return _practice_in(self.get_object())

    @extend_schema(request=PracticeChange, responses=ClassPractice)
    @practice.mapping.patch
    def change(self, request: Request, id: int) -> Response:
        """Steer practice, or turn it on or off."""
        own, said = self.get_object(), body(request, PracticeChange)
        with transaction.atomic():
            if "skills" in said:
                steer(own, said["skills"])
            if "on" in said:
                set_practice(own, said["on"])
        return _practice_in(own)


class Practice(Resource):
    """The id is that of one of the pupil's classes."""

    queryset = SchoolClass.objects.none()
    authentication_classes = (SeatAuthentication,)

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return seated_pupil(self.request).classes.all()

    @extend_schema(responses={200: PupilMap, 409: OpenApiResponse(None, _NOT_NOW)})
    def retrieve(self, request: Request, id: int) -> Response:
        """The pupil's own map of this class's course, and what to learn next."""
        return Response(PupilMap(pupil_map.PupilMap(seated_pupil(request), self.get_object())).data)

    @extend_schema(request=Round, responses=Turn)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, id: int) -> Response:
        """Start a round on a skill, or resume it. Any other round ends."""
        own, skill = self.get_object(), body(request, Round)["skill"]
        attempt = start_round(seated_pupil(request), own, skill)
        return Response(turn(Sitting.of(attempt), for_examinee=True))


def _practice_in(own: SchoolClass) -> Response:
    pupils, since = own.examinees.values_list("pk", flat=True), timezone.now() - LATELY
    practice = practice_of(pupils, own.course, since) if own.course else {}
    stuck = {(s.examinee.pk, s.skill) for s in stuck_pupils(SchoolClass.objects.filter(pk=own.pk))}
    said: dict[str, Any] = {"on": own.practice, "skills": own.practice_skills}
    said["practised"] = [
        {"pupil": pupil, "skill": skill, "when": each.when, "stuck": (pupil, skill) in stuck}
        | {"asked": each.asked, "right": each.right}
        for pupil, skills in practice.items()
        for skill, each in skills.items()
    ]
    return Response(ClassPractice(said).data)
