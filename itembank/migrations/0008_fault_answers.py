from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("itembank", "0007_task_faults")]

    operations = [
        migrations.AddField(
            model_name="taskfault", name="answers", field=models.PositiveIntegerField(default=0)
        ),
    ]
