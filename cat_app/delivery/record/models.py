"""A record is a function of a pupil's attempts and the teaching they had, in order.

Its rows change only under the pupil's lock.
"""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.models import Attempt
from itembank.models import ItemBank, Release


class Record(models.Model):
    examinee = models.ForeignKey(Examinee, models.CASCADE, related_name="records")
    bank = models.ForeignKey(ItemBank, models.CASCADE, related_name="+")
    # The release of the whole course by which it and its occasions were worked out.
    release = models.ForeignKey(Release, models.SET_NULL, null=True, related_name="+")
    # As an attempt's result, with the skills that were `asked`, `practised` and `taught`.
    result = models.JSONField(default=dict)
    as_of = models.DateTimeField(default=timezone.now, db_index=True)  # When the result was true.
    # The engine's state after the last event, so that the next need not replay the earlier ones.
    chances = models.BinaryField(default=b"")
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["examinee", "bank"], name="one_record_per_course")
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Occasion(models.Model):
    """What one finished attempt gave the record, in a form that needs no release to be read."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="occasions")
    # Null only between an attempt's deletion and the record's next update.
    attempt = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="occasions")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    scored_by = models.UUIDField()
    when = models.DateTimeField()
    is_practice = models.BooleanField()
    evidence = models.JSONField()
    # The expected number of the course's skills that were mastered just after it.
    mastered = models.FloatField(default=0)
    sd = models.FloatField(default=0)
    # Whether tests had looked at the whole course by then. Growth is measured only from there on.
    is_placed = models.BooleanField(default=False)

    class Meta:
        ordering = ["when", "attempt_id"]
        indexes = [models.Index(fields=["record", "when"], name="occasions_in_order")]

    def __str__(self) -> str:
        return str(self.pk)


class Teaching(models.Model):
    """A teacher's word that skills were taught. It stays with the pupils who were there."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="teachings")
    bank = models.ForeignKey(ItemBank, models.CASCADE, related_name="+")
    examinees = models.ManyToManyField(Examinee, related_name="teachings")
    skills = models.JSONField()
    when = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["when", "pk"]

    def __str__(self) -> str:
        return str(self.pk)


class Cause(models.TextChoices):
    CORRECTED = "corrected", gettext_lazy("A question was corrected or voided.")
    MARKED = "marked", gettext_lazy("Its marks were changed or added to.")
    MOVED_HERE = "moved_here", gettext_lazy("It was moved here from another pupil.")
    MOVED_AWAY = "moved_away", gettext_lazy("It was moved to another pupil.")
    LEFT_OUT = "left_out", gettext_lazy("Its result no longer counts.")
    REOPENED = "reopened", gettext_lazy("It was reopened.")
    DELETED = "deleted", gettext_lazy("It was deleted.")


class Change(models.Model):
    """An earlier occasion changed, and the record was worked out again."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="changes")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    cause = models.CharField(max_length=20, choices=Cause)
    occasion = models.DateTimeField()  # When the attempt that changed had finished.
    when = models.DateTimeField(default=timezone.now)
    # The expected numbers of skills mastered. Changes that arrived together share them.
    before = models.FloatField()
    after = models.FloatField()

    class Meta:
        ordering = ["when", "pk"]

    def __str__(self) -> str:
        return self.cause


class Pending(models.Model):
    """The pupil's records are behind. Whoever reads them next, or a worker, brings them up to date.

    So finishing a test costs one small row, however long the record is.
    """

    examinee = models.ForeignKey(Examinee, models.CASCADE, related_name="pending_updates")
    attempt = models.UUIDField(null=True)  # The one that changed, if any.

    def __str__(self) -> str:
        return str(self.pk)
