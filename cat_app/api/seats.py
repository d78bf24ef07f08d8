"""Saying who is calling: an account's roles, or the seat that an examinee's code gives."""

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cat_app.api.access import may_author, seat_token
from cat_app.api.reading import Text, body
from cat_app.classes.roles import is_head, is_teacher
from cat_app.delivery import seats
from cat_app.delivery.rounds import practising_classes
from cat_app.delivery.starting import assigned_to


class Account(serializers.Serializer):
    username = serializers.CharField()
    teacher = serializers.BooleanField()
    author = serializers.BooleanField()
    head_of_department = serializers.BooleanField()


class Code(serializers.Serializer):
    code = Text(100)


class Offer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")


class Seat(serializers.Serializer):
    token = serializers.CharField(help_text="It lasts 12 hours, or until the code is replaced.")
    name = serializers.CharField(help_text="Ask the examinee whether this is them.")
    assignments = Offer(many=True, help_text="Those that are open, or under way.")
    practice = Offer(many=True, help_text="The classes whose course they can practise.")


class Me(APIView):
    @extend_schema(responses=Account)
    def get(self, request: Request) -> Response:
        """The account that the token acts as."""
        user = request.user
        roles = {"teacher": is_teacher(user), "author": may_author(user, "itembank.view_itembank")}
        return Response(
            {"username": user.get_username(), "head_of_department": is_head(user)} | roles
        )


class Seats(APIView):
    authentication_classes = permission_classes = ()

    @extend_schema(
        request=Code, responses={201: Seat, 429: OpenApiResponse(None, "Too many wrong codes.")}
    )
    def post(self, request: Request) -> Response:
        """Exchange the code on a card for a token that can only sit their tests and practise."""
        if not (examinee := seats.find_by_code(request, body(request, Code)["code"])):
            raise NotFound("That code was not found. Check it against your card.")
        running = set(examinee.attempts.filter(finished=None).values_list("assignment", flat=True))
        assigned = assigned_to(examinee).select_related("release")
        offers = [each for each in assigned if each.is_open or each.pk in running]
        token = seat_token(seats.Seat.for_examinee(examinee))
        seat = {"token": token, "name": examinee.name, "assignments": offers}
        return Response(Seat(seat | {"practice": practising_classes(examinee)}).data, 201)
