"""`Attempt.seen` was a number for each task seen. It becomes a byte for each task of the release."""

import json
from typing import Any

from django.db import migrations, models

_RANKS = 127


def pack(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("delivery", "Attempt").objects.order_by()
    contents = apps.get_model("itembank", "ReleaseContent").objects
    for release in list(attempts.values_list("scored_by", flat=True).distinct()):
        rows = attempts.filter(scored_by=release).values_list("pk", "seen_by_task")
        if not (retests := [(pk, seen) for pk, seen in rows.iterator() if seen]):
            continue
        content = contents.get(pk=release)
        every = [task["id"] for task in json.loads(content.bank)["tasks"]]
        tasks = dict.fromkeys([*json.loads(content.resolved)["seconds"], *every])
        for pk, seen in retests:
            latest = sorted(set(seen.values()))[-_RANKS:]
            ranks = {number: rank for rank, number in enumerate(latest, start=1)}
            packed = bytes(ranks.get(seen[id], 1) if id in seen else 0 for id in tasks)
            attempts.filter(pk=pk).update(seen=packed)


class Migration(migrations.Migration):
    dependencies = [("delivery", "0006_starting_belief"), ("itembank", "0003_freeze_releases")]

    operations = [
        migrations.AddField("presentation", "hinted", models.BooleanField(default=False)),
        migrations.RenameField("attempt", "seen", "seen_by_task"),
        migrations.AddField("attempt", "seen", models.BinaryField(default=b"")),
        migrations.RunPython(pack, migrations.RunPython.noop),
        migrations.RemoveField("attempt", "seen_by_task"),
        migrations.AddIndex(
            "attempt",
            models.Index(
                fields=["kind", "examinee"], condition=models.Q(finished=None), name="open_attempts"
            ),
        ),
    ]
