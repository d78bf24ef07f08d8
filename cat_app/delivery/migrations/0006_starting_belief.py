from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("delivery", "0005_timed_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="starting_belief",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="kind",
            field=models.CharField(
                choices=[
                    ("real", "Real"),
                    ("trial", "Trial"),
                    ("anonymous", "Anonymous"),
                    ("simulated", "Simulated"),
                    ("practice", "Practice"),
                ],
                max_length=10,
            ),
        ),
    ]
