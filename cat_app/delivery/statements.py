"""The few statements that every examinee runs, built once and planned once.

Django builds a query's SQL afresh each time, and PostgreSQL plans it afresh, which together cost
more than running it. Everything here is derived from the models, so the schema is only there.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from hashlib import blake2b
from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import get_related_populators
from pydantic_core import to_json

Statement = tuple[str, Sequence[Any]]  # SQL and its parameters.

# A plan made for a table of ten rows would be kept while an exam adds thousands.
_USES_OF_A_PLAN = 1_000
_uses: WeakKeyDictionary[Any, dict[str, int]] = WeakKeyDictionary()  # By connection and name.
_STAND_INS = {UUID: UUID(int=2**100), int: 2**31 - 7, str: "a stand-in"}


class Lookup:
    """A query, from a function of its parameters. No two of them may have the same type."""

    def __init__(self, query_for: Callable[..., models.QuerySet[Any, Any]], *types: type) -> None:
        self._query_for, self._stand_ins = query_for, [_STAND_INS[each] for each in types]

    def rows(self, *keys: Any) -> Iterable[Sequence[Any]]:
        sql, parameters, places = self._statement
        given = [*map(_key, keys), *parameters]
        columns: list[Any] = list(zip(*run([(sql, [given[at] for at in places])]), strict=True))
        for at, convert in self._converters if columns else []:
            columns[at] = convert(columns[at])
        return zip(*columns, strict=True)

    def objects(self, *keys: Any) -> list[Any]:
        """With those that the query selects as related."""
        model, names, related = self._makers
        found = []
        for row in self.rows(*keys):
            found.append(model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)]))
            for each in related:
                each.populate(row, found[-1])
        return found

    def first(self, *keys: Any) -> Any:
        return next(iter(self.objects(*keys)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        compiler = self._query_for(*self._stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()

    @cached_property
    def _statement(self) -> tuple[str, Sequence[Any], list[int]]:
        """The SQL, its constants, and where each parameter is among the keys and constants."""
        _, sql, parameters = self._compiled
        known = list(map(_key, [*self._stand_ins, *parameters]))
        places = [known.index(_key(each)) for each in parameters]
        assert set(range(len(self._stand_ins))) <= set(places)
        return sql, parameters, places

    @cached_property
    def _converters(self) -> list[tuple[int, Callable[[Any], Any]]]:
        compiler = self._compiled[0]

        def converter(steps: Any, column: Any) -> Callable[[Any], Any]:
            if isinstance(column.output_field, models.JSONField):
                return _decode_each
            only = {0: (steps, column)}
            return lambda values: [v for [v] in compiler.apply_converters(zip(values), only)]

        needed = compiler.get_converters([column for column, *_ in compiler.select])
        return [(at, converter(*each)) for at, each in needed.items()]

    @cached_property
    def _makers(self) -> tuple[Any, list[str], list[Any]]:
        compiler = self._compiled[0]
        info, select = compiler.klass_info, compiler.select
        names = [select[at][0].target.attname for at in info["select_fields"]]
        related = get_related_populators(info, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        return info["model"], names, related


def insert(model: Any, values: Mapping[str, Any]) -> Statement:
    """It returns the new row's key. Fields that are not given get their defaults."""
    sql, fields = _insertion(model._meta)
    given = (
        values[each.attname] if each.attname in values else each.get_default() for each in fields
    )
    return sql, _stored(fields, given)


def update(row: Any, names: tuple[str, ...]) -> Statement:
    sql, fields = _updating(row._meta, names)
    return sql, _stored(fields, (getattr(row, field.attname) for field in fields))


def run(statements: Sequence[Statement]) -> list[tuple[Any, ...]]:
    """The rows of the last. PostgreSQL is sent them all at once."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            script = ";".join([_planned(connection, cursor, sql) for sql, _ in statements])
            statements = [(script, [each for _, values in statements for each in values])]
        for statement in statements:
            cursor.execute(*statement)
        return cursor.cursor.fetchall() if cursor.cursor.description else []


def _planned(connection: Any, cursor: Any, sql: str) -> str:
    # This is how Django is told of a pooler that keeps nothing from one transaction to the next.
    if connection.settings_dict.get("DISABLE_SERVER_SIDE_CURSORS"):
        return sql
    name, preparation, call = _prepared(sql)
    uses = _uses.setdefault(connection.connection, {})
    if name not in uses:
        with connection.wrap_database_errors:  # Past Django's log: it is no query of a request's.
            cursor.cursor.execute(preparation)
    uses[name] = count = uses.get(name, 0) + 1
    return call if count % _USES_OF_A_PLAN else f"DISCARD PLANS;{call}"


@cache
def _prepared(sql: str) -> tuple[str, str, str]:
    name, count = f"centiban_{blake2b(sql.encode(), digest_size=8).hexdigest()}", sql.count("%s")
    numbered = sql % tuple(f"${at + 1}" for at in range(count))
    arguments = f"({','.join(['%s'] * count)})" if count else ""
    return name, f"PREPARE {name} AS {numbered}", f"EXECUTE {name}{arguments}"


def _key(value: Any) -> Any:
    return value.hex if isinstance(value, UUID) else value  # Both databases read this form.


def _decode_each(texts: Sequence[str | None]) -> Any:
    return json.loads(f"[{','.join([text or 'null' for text in texts])}]")


def _stored(fields: Sequence[Any], values: Iterable[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        to_json(value).decode()
        if isinstance(value, dict | list)
        else field.get_db_prep_save(value, connection)
        for field, value in zip(fields, values, strict=True)
    ]


@cache
def _insertion(meta: Any) -> tuple[str, Sequence[Any]]:
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return (
        f'INSERT INTO "{meta.db_table}" ({names}) VALUES ({marks}) RETURNING "{meta.pk.column}"',
        fields,
    )


@cache
def _updating(meta: Any, names: tuple[str, ...]) -> tuple[str, Sequence[Any]]:
    fields = list(map(meta.get_field, names))
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{meta.db_table}" SET {settings} WHERE "{meta.pk.column}" = %s', [
        *fields,
        meta.pk,
    ]
