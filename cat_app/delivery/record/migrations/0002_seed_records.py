"""Existing attempts seed the records. Existing assignments go on starting from nothing."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def seed(apps: Any, schema_editor: Any) -> None:
    assignments = apps.get_model("classes", "Assignment").objects
    assignments.update(fresh_start=True)
    latest = assignments.filter(school_class=OuterRef("pk")).order_by("-created", "-pk")
    classes = apps.get_model("classes", "SchoolClass").objects
    classes.update(course=Subquery(latest.values("release__bank")[:1]))
    pending = apps.get_model("record", "Pending")
    pupils = apps.get_model("classes", "Examinee").objects.filter(attempts__isnull=False)
    keys = pupils.order_by("pk").values_list("pk", flat=True).distinct()
    pending.objects.bulk_create((pending(examinee_id=pk) for pk in keys), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("record", "0001_initial"), ("lti", "0008_platform_course")]

    operations = [migrations.RunPython(seed, migrations.RunPython.noop)]
