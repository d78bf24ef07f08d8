"""Columns are named after the bank file's keys, so that rows and files convert without a map.

An empty column means that the key is absent. The id is kept as `key`.
"""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import models

from itembank import limits


def name_field(help_text: str = "") -> "models.CharField[str, str]":
    return models.CharField(max_length=limits.NAME_LENGTH, blank=True, help_text=help_text)


def values_field(help_text: str = "", **options: Any) -> "models.JSONField[Any, Any]":
    return models.JSONField(null=True, blank=True, help_text=help_text, **options)


def menu(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in names]


class _ChoiceField(models.CharField):
    """Migrations see a plain CharField without choices, so a new rule needs no migration."""

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        options.pop("choices", None)
        return name, "django.db.models.CharField", args, options


def choice_field(
    names: Collection[str], help_text: str = "", **options: Any
) -> "models.CharField[str, str]":
    return _ChoiceField(max_length=40, choices=lambda: menu(names), help_text=help_text, **options)


class Listed(models.Model):
    """An entry of one of the bank file's lists, which keep their order."""

    # New rows go last, in the order they were made.
    position = models.PositiveIntegerField(default=2**30, editable=False)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]


class Keyed(Listed):
    key = models.CharField(
        "id", max_length=limits.ID_LENGTH, help_text="Short and lasting; files refer to it."
    )

    class Meta(Listed.Meta):
        abstract = True

    def __str__(self) -> str:
        return getattr(self, "name", "") or self.key


class VariableRow(Keyed):
    name = name_field("What people read.")
    states = values_field("One a line, lowest first.", verbose_name="levels")
    values = values_field("A number for each level. Leave empty for evenly spread scores.")
    scale = values_field("For an ability on a continuous scale, in place of levels.")
    mastery = name_field("The lowest level that counts as mastered. Leave empty for the highest.")
    claims = values_field("What a person at each level can do.", verbose_name="can do")
    parents = values_field("Ids, one a line.")
    distribution = values_field("Leave the type empty to have it worked out for you.")
    learnt = values_field(editable=False)

    class Meta(Keyed.Meta):
        abstract = True
