from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("record", "0002_seed_records"),
    ]

    operations = [
        migrations.AddField(
            model_name="occasion",
            name="is_placed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="occasion",
            index=models.Index(fields=["record", "when"], name="occasions_in_order"),
        ),
    ]
