"""What the groups of endpoints share."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet


class Resource(GenericViewSet):
    """`get_queryset` gives only what the caller may reach, so anything else is a 404."""

    lookup_value_converter = "int"
    lookup_url_kwarg = "id"

    def one(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status)

    def page(self, rows: QuerySet[Any] | list[Any], shape: Any = None) -> Response:
        shape = shape or self.get_serializer_class()
        shown = shape(self.paginate_queryset(rows), many=True, context={"request": self.request})
        return self.get_paginated_response(shown.data)
