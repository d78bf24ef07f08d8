import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0007_courses_and_checks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="as_head",
            field=models.BooleanField(
                default=False,
                help_text="Once they have joined, choose their teachers under “Heads of department”.",
                verbose_name="head of department",
            ),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="successor",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="classes.schoolclass",
            ),
        ),
        migrations.CreateModel(
            name="Headship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "teachers",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The head can read these teachers’ classes, with their pupils’ names and results, and can change nothing in them.",
                        related_name="heads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "head of department",
                "verbose_name_plural": "heads of department",
            },
        ),
    ]
