import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0007_courses_and_checks"),
        ("lti", "0007_earlier_grades_and_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="course",
            name="school_class",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="platform_course",
                to="classes.schoolclass",
            ),
        ),
    ]
