"""The few statements that every answer runs, built once.

Django builds a query's SQL afresh each time, which was two fifths of the cost of an answer.
Everything here is still derived from the models, so the schema is written only there.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models


class Lookup:
    """A `values_list` query whose only parameter is one UUID."""

    def __init__(self, query_for: Callable[[UUID], models.QuerySet[Any, Any]]) -> None:
        self._query_for = query_for

    @cached_property
    def _compiled(self) -> tuple[str, Any, Any]:
        compiler = self._query_for(UUID(int=1)).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, [_] = compiler.as_sql()
        return sql, compiler, compiler.get_converters([column for column, *_ in compiler.select])

    def rows(self, key: UUID) -> list[Sequence[Any]]:
        (sql, compiler, converters), connection = self._compiled, connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, [key if connection.features.has_native_uuid_field else key.hex])
            return list(compiler.apply_converters(cursor.fetchall(), converters))


def columns(model: Any, through: str = "") -> list[str]:
    return [through + field.attname for field in model._meta.concrete_fields]


def insert(row: Any) -> None:
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields = tuple(field for field in meta.concrete_fields if field is not meta.auto_field)
    with connection.cursor() as cursor:
        cursor.execute(_insert_sql(meta, fields), _values(row, fields, connection))
        [row.pk] = cursor.fetchone()


def update(row: Any, names: tuple[str, ...]) -> None:
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields = tuple(map(meta.get_field, names))
    with connection.cursor() as cursor:
        cursor.execute(_update_sql(meta, fields), _values(row, (*fields, meta.pk), connection))


def _values(row: Any, fields: Sequence[Any], connection: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _insert_sql(meta: Any, fields: Sequence[Any]) -> str:
    names, marks = (
        ", ".join(f'"{field.column}"' for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    return f'INSERT INTO "{meta.db_table}" ({names}) VALUES ({marks}) RETURNING "{meta.pk.column}"'


@cache
def _update_sql(meta: Any, fields: Sequence[Any]) -> str:
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{meta.db_table}" SET {settings} WHERE "{meta.pk.column}" = %s'
