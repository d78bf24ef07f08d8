"""Background work: ask for it, poll it, cancel it. It is for authors, as in the admin."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from cat_app.analysis.admin import USUAL_SIMULEES, SimulationForm
from cat_app.analysis.calibration.job import make_draft, request_calibration
from cat_app.analysis.simulation.job import request_simulation
from cat_app.api.access import require_author
from cat_app.api.errors import accepted
from cat_app.api.reading import Id, body
from cat_app.api.resource import Resource
from cat_app.api.uploads import Upload, decoded
from cat_app.core.errors import Refused
from cat_app.jobs import models
from cat_app.jobs.queue import KINDS, cancel
from itembank.analysis.calibration.options import Options
from itembank.analysis.simulation import DEPARTURES
from itembank.models import ItemBank


class JobSummary(serializers.Serializer):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    title = serializers.CharField()
    status = serializers.ChoiceField(models.Status.values)
    progress = serializers.FloatField(help_text="From 0 to 1.")
    message = serializers.CharField(help_text="What it is doing, or why it failed.")
    created = serializers.DateTimeField()
    finished = serializers.DateTimeField(allow_null=True)


class Job(JobSummary):
    result = serializers.DictField(help_text="Empty until it is done.")


class Simulation(serializers.Serializer):
    assessments = serializers.ListField(child=Id(), min_length=1, max_length=100)
    examinees = serializers.IntegerField(default=USUAL_SIMULEES)
    seed = serializers.IntegerField(default=0)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: serializers.FloatField(
                default=0.0, help_text=f"{meaning.capitalize()}. From {least} to {most}."
            )
            for name, (least, most, meaning) in DEPARTURES.items()
        }


class Calibration(serializers.Serializer):
    bank = Id()
    responses = Upload(required=False, help_text="Without it, the bank's real attempts are used.")
    ignore_unknown = serializers.BooleanField(default=False, help_text="Skip unknown columns.")
    options = serializers.DictField(
        child=serializers.JSONField(allow_null=True),
        default=dict,
        help_text=f"Any of {', '.join(Options.model_fields)}.",
    )


@extend_schema_serializer(component_name="Draft")
class DraftedParameters(serializers.Serializer):
    written = serializers.ListField(child=serializers.CharField())
    changed_since = serializers.ListField(
        child=serializers.CharField(), help_text="Edited since it began, and so left alone."
    )


class Jobs(Resource):
    serializer_class = Job
    queryset = models.Job.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[models.Job]:
        require_author(self.request, "jobs.view_job")
        return models.Job.objects.defer("report", "parameters").order_by("-created", "pk")

    @extend_schema(responses=JobSummary(many=True))
    def list(self, request: Request) -> Response:
        """Every job, the newest first."""
        return self.page(self.get_queryset().defer("result"), JobSummary)

    def retrieve(self, request: Request, id: UUID) -> Response:
        """A job's progress and, once it is done, its result."""
        return self.one(self.get_object())

    @extend_schema(request=Simulation, responses={202: Job})
    @action(detail=False, methods=["post"])
    def simulate(self, request: Request) -> Response:
        """Simulate assessments, as their banks now stand, on the same simulated people."""
        require_author(request, "itembank.change_assessment")
        given = accepted(SimulationForm(body(request, Simulation)))
        return self.one(request_simulation(**given, user=request.user), 202)

    @extend_schema(request=Calibration, responses={202: Job})
    @action(detail=False, methods=["post"])
    def calibrate(self, request: Request) -> Response:
        """Estimate a bank's parameters. The bank does not change until they are made a draft."""
        require_author(request, "itembank.change_itembank")
        given = body(request, Calibration)
        bank = get_object_or_404(ItemBank, pk=given["bank"])
        name, data = decoded(given["responses"]) if "responses" in given else ("", None)
        job = request_calibration(
            bank, request.user, given["options"], data, name, given["ignore_unknown"]
        )
        return self.one(job, 202)

    @extend_schema(request=None, responses=DraftedParameters)
    @action(detail=True, methods=["post"])
    def draft(self, request: Request, id: UUID) -> Response:
        """Write a finished calibration's parameters to its bank, ready to be published."""
        require_author(request, "itembank.change_itembank")
        return Response(DraftedParameters(make_draft(self.get_object())).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, id: UUID) -> Response:
        """Stop a simulation or calibration that has not finished."""
        require_author(request, "jobs.change_job")
        if not KINDS[(job := self.get_object()).kind].long:
            raise Refused("Jobs of this kind keep results right, and must run to their end.")
        cancel(job)
        return self.one(self.get_object())
