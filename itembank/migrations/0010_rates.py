from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("itembank", "0009_derived_releases"),
    ]

    operations = [
        migrations.AddField(
            model_name="proficiency",
            name="rates",
            field=models.JSONField(
                blank=True,
                help_text="Chances from 0 to 1: one for everyone, or two, for pupils far below this skill and for those well past it. An empty one has its usual value. Calibrating a history sets them.",
                null=True,
            ),
        ),
    ]
