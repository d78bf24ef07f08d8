from typing import Any

from django.db import migrations, models


def from_what_was_accepted(apps: Any, schema_editor: Any) -> None:
    grades = apps.get_model("lti", "Grade").objects
    for grade in grades.filter(accepted__has_key="scoreGiven").iterator():
        grades.filter(pk=grade.pk).update(handed_in=True, offered=[grade.accepted["scoreGiven"]])


class Migration(migrations.Migration):
    dependencies = [
        ("lti", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="reads_gradebook",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="grade",
            name="handed_in",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="grade",
            name="offered",
            field=models.JSONField(default=list),
        ),
        migrations.RunPython(from_what_was_accepted, migrations.RunPython.noop),
    ]
