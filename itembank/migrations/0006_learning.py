"""Add learning, link each release to its bank, and mark those on starting values provisional."""

import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL


def is_mostly_fitted(bank: dict[str, Any]) -> bool:
    """Do three in four of its active tasks have a distribution for every part?"""
    shared = {each["id"]: each["observables"] for each in bank["evidence_models"]}
    fitted = []
    for task in bank["tasks"]:
        parts = shared.get(task["evidence_model"], []) + task["observables"]
        given = {each["id"] for each in parts if each["distribution"]}
        if task["status"] == "active":
            fitted.append(all(each["id"] in given for each in parts))
    return sum(fitted) >= 0.75 * len(fitted)


def describe_releases(apps: Any, schema_editor: Any) -> None:
    releases = apps.get_model("itembank", "Release").objects
    contents = apps.get_model("itembank", "ReleaseContent").objects
    for pk, bank in list(releases.values_list("pk", "assessment__bank")):
        written = json.loads(contents.values_list("bank", flat=True).get(pk=pk))
        releases.filter(pk=pk).update(bank=bank, provisional=not is_mostly_fitted(written))
    # PostgreSQL will not index a table while checks of its foreign keys are still deferred.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("itembank", "0005_stages_and_learnt_values")]

    operations = [
        migrations.CreateModel(
            name="LearningStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("job", models.UUIDField(unique=True)),
                ("until", models.DateTimeField()),
                ("pupils", models.PositiveIntegerField()),
                ("answers", models.PositiveIntegerField()),
                ("held_out", models.PositiveIntegerField()),
                ("score_before", models.FloatField()),
                ("score", models.FloatField()),
                ("confirmed", models.BooleanField(default=False)),
                ("replaces_distributions", models.BooleanField()),
                ("values", models.JSONField()),
                (
                    "bank",
                    models.ForeignKey("itembank.itembank", CASCADE, related_name="learning_steps"),
                ),
            ],
            options={
                "ordering": ["-number"],
                "constraints": [
                    models.UniqueConstraint(fields=("bank", "number"), name="one_step")
                ],
            },
        ),
        migrations.CreateModel(
            name="Learning",
            fields=[
                (
                    "bank",
                    models.OneToOneField(
                        "itembank.itembank", CASCADE, primary_key=True, serialize=False
                    ),
                ),
                ("is_on", models.BooleanField(default=True)),
                ("replaces_distributions", models.BooleanField(default=False)),
                ("chosen", models.DateTimeField(null=True)),
                ("checked", models.DateTimeField(null=True)),
                ("record", models.JSONField(default=dict)),
                ("step", models.ForeignKey("itembank.learningstep", SET_NULL, null=True)),
            ],
        ),
        migrations.AddField(
            "release",
            "bank",
            models.ForeignKey("itembank.itembank", SET_NULL, null=True, related_name="releases"),
        ),
        migrations.AddField("release", "made_from", models.PositiveIntegerField(null=True)),
        migrations.AddField(
            "release",
            "step",
            models.ForeignKey(
                "itembank.learningstep", SET_NULL, null=True, related_name="releases"
            ),
        ),
        migrations.AddField("release", "provisional", models.BooleanField(default=False)),
        migrations.RunPython(describe_releases, migrations.RunPython.noop),
    ]
