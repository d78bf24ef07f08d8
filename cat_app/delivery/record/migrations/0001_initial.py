import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classes", "0007_courses_and_checks"),
        ("delivery", "0006_starting_belief"),
        ("itembank", "0009_derived_releases"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pending",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.UUIDField(null=True)),
                (
                    "examinee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pending_updates",
                        to="classes.examinee",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("result", models.JSONField(default=dict)),
                ("as_of", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("chances", models.BinaryField(default=b"")),
                ("state", models.JSONField(default=dict)),
                (
                    "bank",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="itembank.itembank",
                    ),
                ),
                (
                    "examinee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="classes.examinee",
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="itembank.release",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Occasion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scored_by", models.UUIDField()),
                ("when", models.DateTimeField()),
                ("is_practice", models.BooleanField()),
                ("evidence", models.JSONField()),
                ("mastered", models.FloatField(default=0)),
                ("sd", models.FloatField(default=0)),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="classes.assignment",
                    ),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="occasions",
                        to="delivery.attempt",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occasions",
                        to="record.record",
                    ),
                ),
            ],
            options={
                "ordering": ["when", "attempt_id"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("corrected", "A question was corrected or voided."),
                            ("marked", "Its marks were changed or added to."),
                            ("moved_here", "It was moved here from another pupil."),
                            ("moved_away", "It was moved to another pupil."),
                            ("left_out", "Its result no longer counts."),
                            ("reopened", "It was reopened."),
                            ("deleted", "It was deleted."),
                        ],
                        max_length=20,
                    ),
                ),
                ("occasion", models.DateTimeField()),
                ("when", models.DateTimeField(default=django.utils.timezone.now)),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="classes.assignment",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="record.record",
                    ),
                ),
            ],
            options={
                "ordering": ["when", "pk"],
            },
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
                ("skills", models.JSONField()),
                ("when", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bank",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="itembank.itembank",
                    ),
                ),
                (
                    "examinees",
                    models.ManyToManyField(related_name="teachings", to="classes.examinee"),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teachings",
                        to="classes.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["when", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(
                fields=("examinee", "bank"), name="one_record_per_course"
            ),
        ),
    ]
