"""The few statements that every examinee runs, built once and planned once.

Django builds a query's SQL afresh each time, and PostgreSQL plans it afresh, which together cost
more than running it. Everything here is derived from the models, so the schema is only there.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from hashlib import blake2b
from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections
from pydantic_core import to_json

Statement = tuple[str, Sequence[Any]]  # SQL and its parameters.

# A plan made for a table of ten rows would be kept while an exam adds thousands.
_USES_OF_A_PLAN = 1_000
_uses: WeakKeyDictionary[Any, dict[str, int]] = WeakKeyDictionary()  # By connection and name.


def insert(model: Any, values: Mapping[str, Any]) -> Statement:
    """It returns the new row's key. Fields that are not given get their defaults."""
    sql, fields = _insertion(model._meta)
    given = (
        values[each.attname] if each.attname in values else each.get_default() for each in fields
    )
    return sql, list(map(stored, given))


def update(row: Any, names: tuple[str, ...]) -> Statement:
    sql, fields = _updating(row._meta, names)
    return sql, [stored(getattr(row, field.attname)) for field in fields]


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
    """The name is all that the server's log will show, so it says what is done to which table."""
    verb, table = sql.split()[0].lower(), re.findall(r'(?:FROM|INTO|UPDATE) "(\w+)"', sql)[0]
    name = f"{verb}_{table}_{blake2b(sql.encode(), digest_size=6).hexdigest()}"
    count = sql.count("%s")
    numbered = sql % tuple(f"${at + 1}" for at in range(count))
    arguments = f"({','.join(['%s'] * count)})" if count else ""
    return name, f"PREPARE {name} AS {numbered}", f"EXECUTE {name}{arguments}"


def stored(value: Any) -> Any:
    """In a form that both databases read."""
    match value:
        case dict() | list():
            return to_json(value).decode()
        case UUID():
            return value.hex
        case datetime():
            return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)
    return value


@cache
def _insertion(meta: Any) -> tuple[str, Sequence[Any]]:
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{meta.db_table}" ({names}) VALUES ({marks}) RETURNING "{meta.pk.column}"'
    return sql, fields


@cache
def _updating(meta: Any, names: tuple[str, ...]) -> tuple[str, Sequence[Any]]:
    fields = list(map(meta.get_field, names))
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {settings} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]
