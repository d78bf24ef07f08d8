"""Published tests. Teachers see what they may assign; authors see all, and publish."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.api.access import may_author, require_author
from cat_app.api.reading import Id, Text, body
from cat_app.api.reports import PROVISIONAL
from cat_app.api.resource import Resource
from cat_app.api.turns import Turn, turn
from cat_app.classes.roles import releases_for
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import start_trial
from itembank import limits, models
from itembank.authoring.images import with_image_data
from itembank.releases.opening import frozen_bank
from itembank.releases.publishing import publish


class Release(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    bank_key = serializers.CharField()
    assessment_key = serializers.CharField()
    version = serializers.CharField(help_text="2.1 is the first correction of the second release.")
    is_current = serializers.BooleanField(help_text="It is its assessment's newest release.")
    made_from = serializers.IntegerField(
        allow_null=True, help_text="If learning made it, the number of the author's release."
    )
    provisional = serializers.BooleanField(help_text=PROVISIONAL)
    published = serializers.DateTimeField()
    task_count = serializers.IntegerField()
    is_fixed_form = serializers.BooleanField()
    marked_elsewhere = serializers.BooleanField()


class Publication(serializers.Serializer):
    assessment = Id()
    note = Text(limits.TEXT_LENGTH, default="", allow_blank=True)


class Releases(Resource):
    serializer_class = Release
    queryset = models.Release.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[models.Release]:
        user, every = self.request.user, models.Release.objects.all()
        visible = every if may_author(user, "itembank.view_release") else releases_for(user)
        # A teacher's check is reached from its assignment, and cannot be assigned again.
        own = Q(pk__in=releases_for(user)) if self.action != "list" else Q()
        visible = visible.filter(Q(derived=False) | own)
        is_current = Exists(every.current().filter(pk=OuterRef("pk")))
        return visible.annotate(is_current=is_current).order_by("name", "-published")

    def list(self, request: Request) -> Response:
        """Releases by name, the newest first."""
        return self.page(self.get_queryset())

    def retrieve(self, request: Request, id: UUID) -> Response:
        """One release, without its tasks."""
        return self.one(self.get_object())

    @extend_schema(request=Publication)
    def create(self, request: Request) -> Response:
        """Check an assessment and publish it."""
        require_author(request, "itembank.change_assessment")
        given = body(request, Publication)
        assessment = get_object_or_404(models.Assessment, pk=given["assessment"])
        release = publish(assessment, request.user, given["note"])
        return self.one(self.get_queryset().get(pk=release.pk), 201)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def file(self, request: Request, id: UUID) -> Response:
        """What was frozen, as a bank file with its keys. For authors."""
        require_author(request, "itembank.view_release")
        return Response(with_image_data(frozen_bank(self.get_object().pk)).plain())

    @extend_schema(request=None, responses={201: Turn})
    @action(detail=True, methods=["post"])
    def trial(self, request: Request, id: UUID) -> Response:
        """Start an attempt of your own. It is in no class, and your next trial replaces it."""
        attempt = start_trial(request.user, get_object_or_404(releases_for(request.user), pk=id))
        return Response(turn(Sitting.of(attempt), for_examinee=False), 201)
