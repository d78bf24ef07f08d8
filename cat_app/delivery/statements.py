"""The few statements that every examinee runs, built once and planned once.

Django builds a query's SQL afresh each time, and PostgreSQL plans it afresh, which together cost
more than running it. Everything here is derived from the models, so the schema is only there.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from hashlib import blake2b
from itertools import chain
from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from pydantic_core import to_json

Statement = tuple[str, Sequence[Any]]  # SQL and its parameters.

_PLAIN = {str, int, bool, float, type(None)}
# A plan made for a table of ten rows would be kept while an exam adds thousands.
_USES_OF_A_PLAN = 1_000
_uses: WeakKeyDictionary[Any, dict[str, int]] = WeakKeyDictionary()  # By connection and name.


def insert(model: Any, values: Mapping[str, Any]) -> Statement:
    """Fields that are not given get their defaults."""
    sql, defaults = _insertion(model._meta)
    return sql, [values[name] if name in values else default() for name, default in defaults]


def update(row: Any, names: tuple[str, ...], **expected: Any) -> Statement:
    """It finds the row only if that still has the `expected` values."""
    sql, attributes = _updating(row._meta, names, tuple(expected))
    return sql, [getattr(row, name) for name in attributes] + list(expected.values())


def write(first: Statement, *inserts: Statement) -> Any:
    """Write all, or nothing if the first finds no row. Gives the last row's key, or else None."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        sqls, values = zip(first, *inserts, strict=True)
        rows = run(_chained(sqls), [*chain(*values)], connection)
    else:
        with transaction.atomic(savepoint=False):
            rows = run(*first)
            for each in inserts if rows else ():
                rows = run(*each)
    return rows[0][0] if rows else None


def run(sql: str, values: Sequence[Any], connection: Any = None) -> list[tuple[Any, ...]]:
    connection = connection or connections[DEFAULT_DB_ALIAS]
    values = [each if type(each) in _PLAIN else _stored(each, connection) for each in values]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = _planned(connection, cursor, sql)
        cursor.execute(sql, values)
        return cursor.cursor.fetchall()


@cache
def _chained(sqls: tuple[str, ...]) -> str:
    """As one statement, which needs no transaction around it, and so one trip in place of three."""
    first, *inserts = sqls
    *earlier, last = first, *(sql.replace(" RETURNING ", " FROM w0 RETURNING ") for sql in inserts)
    named = ", ".join(f"w{at} AS ({sql})" for at, sql in enumerate(earlier))
    return f"WITH {named} {last}" if earlier else last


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
    verb = re.findall(r"SELECT|INSERT|UPDATE", sql)[0]
    table = re.findall(r'(?:FROM|INTO|UPDATE) "(\w+)"', sql)[0]
    name = f"{verb.lower()}_{table}_{blake2b(sql.encode(), digest_size=6).hexdigest()}"
    count = sql.count("%s")
    numbered = sql % tuple(f"${at + 1}" for at in range(count))
    arguments = f"({','.join(['%s'] * count)})" if count else ""
    return name, f"PREPARE {name} AS {numbered}", f"EXECUTE {name}{arguments}"


def _stored(value: Any, connection: Any) -> Any:
    """In a form that both databases read."""
    match value:
        case dict() | list():
            return to_json(value).decode()
        case UUID():
            return value.hex
        case datetime():
            return connection.ops.adapt_datetimefield_value(value)
    return value


@cache
def _insertion(meta: Any) -> tuple[str, Sequence[tuple[str, Callable[[], Any]]]]:
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{meta.db_table}" ({names}) SELECT {marks} RETURNING "{meta.pk.column}"'
    return sql, [(field.attname, field.get_default) for field in fields]


@cache
def _updating(
    meta: Any, names: tuple[str, ...], expected: tuple[str, ...]
) -> tuple[str, list[str]]:
    def equations(names: Sequence[str]) -> list[str]:
        return [f'"{meta.get_field(name).column}" = %s' for name in names]

    settings = ", ".join(equations(names))
    found = " AND ".join(equations([meta.pk.name, *expected]))
    sql = f'UPDATE "{meta.db_table}" SET {settings} WHERE {found} RETURNING "{meta.pk.column}"'
    return sql, [meta.get_field(name).attname for name in (*names, meta.pk.name)]
