"""Querysets that are compiled once, and then run as statements."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.query import get_related_populators

from cat_app.delivery.statements import run, stored

_STAND_INS = {UUID: UUID(int=2**100), int: 2**31 - 7, str: "a stand-in"}


class Lookup:
    """A query, from a function of its parameters. No two of them may have the same type."""

    def __init__(self, query_for: Callable[..., models.QuerySet[Any, Any]], *types: type) -> None:
        self._query_for, self._stand_ins = query_for, [_STAND_INS[each] for each in types]

    def rows(self, *keys: Any) -> Iterable[Sequence[Any]]:
        sql, constants, places = self._statement
        values = [
            constant if at is None else stored(keys[at])
            for constant, at in zip(constants, places, strict=True)
        ]
        columns: list[Any] = list(zip(*run([(sql, values)]), strict=True))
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
    def _statement(self) -> tuple[str, Sequence[Any], list[int | None]]:
        """The SQL, its parameters, and for each of those the key that takes its place, if any."""
        _, sql, parameters = self._compiled
        keys = {stored(each): at for at, each in enumerate(self._stand_ins)}
        places = [keys.get(stored(each)) for each in parameters]
        assert set(keys.values()) <= set(places)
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


def _decode_each(texts: Sequence[str | None]) -> Any:
    return json.loads(f"[{','.join([text or 'null' for text in texts])}]")
