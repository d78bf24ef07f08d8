"""Querysets that are compiled once, and then run as statements."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import JSONField, QuerySet
from django.db.models.base import ModelState
from pydantic_core import from_json

from cat_app.delivery.statements import run

_STAND_INS = {UUID: UUID(int=2**100), int: 2**31 - 7, str: "a stand-in"}


class Lookup:
    """A query, from a function of its parameters. No two of them may have the same type."""

    def __init__(self, query_for: Callable[..., QuerySet[Any, Any]], *types: type) -> None:
        self._query_for, self._stand_ins = query_for, [_STAND_INS[each] for each in types]

    def rows(self, *keys: Any) -> list[Sequence[Any]]:
        sql, constants, places = self._statement
        values = [
            constant if at is None else keys[at]
            for constant, at in zip(constants, places, strict=True)
        ]
        rows: list[Any] = run(sql, values)
        json_columns, converters = self._conversions
        if converters:
            rows = list(self._compiled[0].apply_converters(rows, converters))
        if json_columns:
            rows = [_decoded(row, json_columns) for row in rows]
        return rows

    def objects(self, *keys: Any) -> list[Any]:
        """With those that the query selects as related."""
        return [self._maker(row) for row in self.rows(*keys)]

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
        # For SQLite, Django has turned a UUID into its hex.
        keys = {getattr(each, "hex", each): at for at, each in enumerate(self._stand_ins)}
        places = [keys.get(each.hex if isinstance(each, UUID) else each) for each in parameters]
        assert set(keys.values()) <= set(places)
        return sql, parameters, places

    @cached_property
    def _conversions(self) -> tuple[list[int], dict[int, Any]]:
        """The columns that hold JSON, and Django's converters for the rest."""
        compiler = self._compiled[0]
        needed = compiler.get_converters([column for column, *_ in compiler.select])
        json = [at for at, (_, each) in needed.items() if isinstance(each.output_field, JSONField)]
        return json, {at: each for at, each in needed.items() if at not in json}

    @cached_property
    def _maker(self) -> Callable[[Sequence[Any]], Any]:
        compiler = self._compiled[0]
        return _maker(compiler.klass_info, [column for column, *_ in compiler.select])


def _maker(info: Mapping[str, Any], columns: Sequence[Any]) -> Callable[[Sequence[Any]], Any]:
    """Objects are made as unpickling makes them, in a fifth of the time that `from_db` takes."""
    model, places = info["model"], info["select_fields"]
    names, own = [columns[at].target.attname for at in places], slice(places[0], places[-1] + 1)
    key = places[names.index(model._meta.pk.attname)]
    related = {
        each["field"].name: _maker(each, columns) for each in info.get("related_klass_infos", [])
    }

    def make(row: Sequence[Any]) -> Any:
        if row[key] is None:
            return None
        made, state = model.__new__(model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        state.fields_cache = {name: each(row) for name, each in related.items()}
        vars(made).update(zip(names, row[own], strict=True), _state=state)
        return made

    return make


def _decoded(row: Sequence[Any], json_columns: Sequence[int]) -> list[Any]:
    row = list(row)
    for at in json_columns:
        row[at] = row[at] and from_json(row[at])
    return row
