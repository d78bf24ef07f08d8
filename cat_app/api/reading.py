"""Read requests as strictly as the schema describes them, so that no mistake is ignored."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django.core.validators import RegexValidator
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.request import Request

from itembank.forms.stale import lock_and_reload
from itembank.problems import BadInput, Problem

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.ASCII)
_MOST_CHOSEN = 5_000
_YEARS = range(2000, 3000)
_JSON_TYPES: list[tuple[Any, tuple[type, ...], str]] = [
    (serializers.BooleanField, (bool,), "true or false"),
    (serializers.IntegerField, (int, float), "a whole number"),
    (serializers.FloatField, (int, float), "a number"),
    ((serializers.ListField, serializers.ListSerializer), (list,), "a list"),
    ((serializers.DictField, serializers.Serializer), (dict,), "an object"),
    (serializers.Field, (str,), "text"),
]


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **options: Any) -> Any:
        try:
            return super().parse(*args, **options)
        except RecursionError:
            raise ParseError("The JSON is nested too deep.") from None


class Text(serializers.CharField):
    def __init__(self, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, trim_whitespace=False, **options)
        # DRF refuses null characters anyway. A pattern puts that rule into the OpenAPI schema.
        self.validators.append(RegexValidator(r"^[^\x00]+$", "Leave out the null character."))


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**53 - 1, **options)


def several(child: serializers.Field, least: int = 1, **options: Any) -> serializers.ListField:
    """An empty list is refused by default, so that choosing nobody never means everybody."""
    return serializers.ListField(child=child, min_length=least, max_length=_MOST_CHOSEN, **options)


class Moment(serializers.DateTimeField):
    """It must name its offset: a guessed zone would open a test at the wrong hour."""

    def to_internal_value(self, value: Any) -> datetime:
        if not _RFC_3339.fullmatch(text := value.upper()):
            raise ValidationError("Write it as 2030-01-31T09:00:00+01:00, or with Z for UTC.")
        with suppress(ValueError):
            if (moment := datetime.fromisoformat(text)).year in _YEARS:
                return moment.astimezone(UTC)
        cause = f"give a real time in the years {_YEARS[0]} to {_YEARS[-1]}"
        raise BadInput([Problem(cause, (str(self.field_name),))])


def body(request: Request, shape: type[serializers.Serializer]) -> dict[str, Any]:
    if not request.stream:
        raise ParseError("Send a JSON object.")
    if mismatches := dict(_mismatches(shape(), request.data)):
        raise ValidationError(mismatches)
    return _validated(shape(data=request.data))


def query(request: Request, shape: type[serializers.Serializer]) -> dict[str, Any]:
    given = {name: request.query_params.getlist(name) for name in shape().fields}
    if repeated := [name for name, values in given.items() if len(values) > 1]:
        raise ValidationError(dict.fromkeys(repeated, "Give it once."))
    return _validated(shape(data={name: values[0] for name, values in given.items() if values}))


def current_values(row: Any, shape: type[serializers.Serializer]) -> dict[str, Any]:
    """The row's values for the fields of a PATCH, since a form needs those that it leaves out.

    The row is locked first, so that saving them undoes nothing. Call this in a transaction.
    """
    if row.pk:
        lock_and_reload(row)
    return {name: getattr(row, name) for name in shape().fields}


def _validated(serializer: serializers.Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _mismatches(field: Any, value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Find unknown keys and values of the wrong type, which DRF would ignore or convert."""
    types, words = next(each[1:] for each in _JSON_TYPES if isinstance(field, each[0]))
    if isinstance(field, serializers.JSONField) or (value is None and field.allow_null):
        return
    if type(value) not in types:
        yield ", ".join(path) or "body", f"This must be {words}."
    elif isinstance(field, serializers.Serializer):
        for key, inner in value.items():
            if key in field.fields:
                yield from _mismatches(field.fields[key], inner, (*path, key))
            else:
                yield ", ".join((*path, key)), f"The keys are {', '.join(field.fields)}."
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _mismatches(field.child, inner, (*path, str(key)))
