from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lti", "0002_typed_grades"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="held_back",
            field=models.BooleanField(default=False),
        ),
    ]
