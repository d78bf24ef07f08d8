"""The OpenAPI document. What holds for every endpoint is added here, once."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from cat_app.api.access import AccountAuthentication, SeatAuthentication

_TEXT = {"type": "string"}
_PROBLEM = {
    "type": "object",
    "properties": {"place": _TEXT, "message": _TEXT},
    "required": ["place", "message"],
}
_ERROR = {
    "type": "object",
    "properties": {
        "code": _TEXT,
        "message": _TEXT,
        "problems": {"type": "array", "items": _PROBLEM},
    },
    "required": ["code", "message", "problems"],
}
_REFUSALS = {
    "400": "The request does not fit this schema.",
    "401": "The token is missing, unknown, or of the wrong kind.",
    "403": "The account lacks the role.",
    "404": "There is no such thing, or it is someone else's.",
}
_REFUSALS_OF_CHANGES = {
    "409": "The request fits this schema, but cannot be carried out. Nothing was changed.",
    "413": "The request is too large.",
    "415": "The body is of the wrong media type.",
}


class AccountScheme(OpenApiAuthenticationExtension):
    target_class, name = AccountAuthentication, "account"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From the page /api/tokens/."}


class SeatScheme(OpenApiAuthenticationExtension):
    target_class, name = SeatAuthentication, "seat"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From POST /api/v1/seats/."}


@login_not_required
@require_safe
def serve_schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(document())


@cache
def document() -> dict[str, Any]:
    whole: dict[str, Any] = SchemaGenerator().get_schema(public=True)
    shapes = whole["components"]["schemas"]
    for name, shape in shapes.items():
        if name.endswith("Request"):
            shape["additionalProperties"] = False
    shapes["Error"] = _ERROR
    for methods in whole["paths"].values():
        for method, operation in methods.items():
            _complete(operation, changes=method != "get")
    return whole


def _complete(operation: dict[str, Any], changes: bool) -> None:
    if "requestBody" in operation:
        operation["requestBody"]["required"] = True
    responses = operation["responses"]
    for status, meaning in (_REFUSALS | (_REFUSALS_OF_CHANGES if changes else {})).items():
        responses[status] = {"description": meaning}
    for status, response in responses.items():
        if status.startswith("4"):
            shape = {"$ref": "#/components/schemas/Error"}
            response["content"] = {"application/json": {"schema": shape}}
