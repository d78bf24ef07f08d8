import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0006_class_stage"),
        ("itembank", "0009_derived_releases"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="chosen",
            field=models.ManyToManyField(editable=False, related_name="+", to="classes.examinee"),
        ),
        migrations.AddField(
            model_name="assignment",
            name="for_everyone",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="fresh_start",
            field=models.BooleanField(
                default=False,
                help_text="Ignore what each pupil’s record says, so that the result rests on this test alone. The test will be longer, and its answers will still go into the record.",
                verbose_name="fresh start",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("test", "Test"),
                    ("baseline", "Baseline"),
                    ("progress", "Progress check"),
                    ("check", "Check"),
                    ("worksheet", "Worksheet"),
                    ("practice", "Practice"),
                ],
                default="test",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="skills",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="archived",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="course",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="itembank.itembank",
            ),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="practice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="practice_skills",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="year",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MaxValueValidator(20)],
                verbose_name="year group",
            ),
        ),
    ]
