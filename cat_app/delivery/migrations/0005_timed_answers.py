from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("delivery", "0004_late_answers_and_moves")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="on_screen_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="response",
            name="seconds",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="response",
            name="too_fast",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(
                    ("finished", None),
                    ("stop_reason__in", ("time_limit", "ended_by_teacher")),
                    _connector="OR",
                ),
                fields=["started"],
                name="attempts_that_may_go_on",
            ),
        ),
    ]
