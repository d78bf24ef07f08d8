from datetime import timedelta
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def note_teaching(apps: Any, schema_editor: Any) -> None:
    """Any of a class's teachers whom its platform knows may have come by a launch. They are due
    for a check at once, which confirms those who still teach the course.
    """
    model, due = apps.get_model, django.utils.timezone.now() - timedelta(days=1)
    for course in model("lti", "Course").objects.all():
        for each in model("lti", "Instructor").objects.filter(
            platform=course.platform_id, user__classes=course.school_class_id
        ):
            model("lti", "Teaching").objects.get_or_create(
                course=course,
                user_id=each.user_id,
                defaults={"subject": each.subject, "checked": due, "confirmed": False},
            )


class Migration(migrations.Migration):
    dependencies = [
        ("lti", "0003_held_back"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="grade",
            name="may_replace",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="grade",
            name="gave_way",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Teaching",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=255)),
                ("checked", models.DateTimeField(default=django.utils.timezone.now)),
                ("confirmed", models.BooleanField(default=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teaching",
                        to="lti.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("course", "user"), name="one_teaching")
                ],
            },
        ),
        migrations.RunPython(note_teaching, migrations.RunPython.noop),
    ]
