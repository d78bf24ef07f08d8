"""The faults that pupils' answers last showed in a bank's tasks."""

from django.db import models

from itembank.models.banks import ItemBank


class TaskFault(models.Model):
    bank = models.ForeignKey(ItemBank, models.CASCADE, related_name="faults")
    # Tasks go by their ids, as they may have been deleted since the answers were given.
    task = models.TextField()
    other_task = models.TextField(blank=True)
    kind = models.CharField(max_length=20)
    reason = models.TextField()
    digest = models.CharField(max_length=64)  # Of those tasks, as they were judged.
    answers = models.PositiveIntegerField(default=0)  # How many the task had when it was judged.

    class Meta:
        default_permissions = ()
        ordering = ["pk"]  # The worst is stored first.

    def __str__(self) -> str:
        return f"{self.task}: {self.reason}"
