from typing import Any

from django.db import migrations


def note_teaching(apps: Any, schema_editor: Any) -> None:
    """A class's teacher whom its platform knows is taken to have come by a launch, unless the
    admin's history shows that the class's teachers were chosen there.
    """
    model = apps.get_model
    edits = model("admin", "LogEntry").objects.filter(
        content_type__app_label="classes",
        content_type__model="schoolclass",
        change_message__icontains='"teachers"',
    )
    by_hand = set(edits.values_list("object_id", flat=True))
    for course in model("lti", "Course").objects.iterator():
        if str(course.school_class_id) in by_hand:
            continue
        for each in model("lti", "Instructor").objects.filter(
            platform=course.platform_id, user__classes=course.school_class_id
        ):
            model("lti", "Teaching").objects.get_or_create(
                course=course, user_id=each.user_id, defaults={"subject": each.subject}
            )


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("lti", "0004_teaching"),
    ]

    operations = [migrations.RunPython(note_teaching, migrations.RunPython.noop)]
