"""Releases: assessments frozen with all that they need. What they hold is never edited."""

from uuid import uuid4

from django.conf import settings
from django.db import models

from itembank import limits
from itembank.models.assessments import Assessment
from itembank.models.banks import ItemBank
from itembank.models.learning import LearningStep


class ReleaseQuerySet(models.QuerySet["Release"]):
    def current(self) -> "ReleaseQuerySet":
        """The newest release of each assessment that still exists."""
        return self._not_superseded_by(Release.objects.all())

    def assignable(self) -> "ReleaseQuerySet":
        """Also those that only learning has superseded, since a form or a program may name one."""
        return self._not_superseded_by(Release.objects.filter(made_from=None))

    def _not_superseded_by(self, others: "ReleaseQuerySet") -> "ReleaseQuerySet":
        newer = others.filter(
            assessment=models.OuterRef("assessment"), number__gt=models.OuterRef("number")
        )
        return self.filter(~models.Exists(newer), assessment__isnull=False, correction=None)


class Release(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    assessment = models.ForeignKey(Assessment, models.SET_NULL, null=True, related_name="releases")
    bank = models.ForeignKey(ItemBank, models.SET_NULL, null=True, related_name="releases")
    # The ids are copied, so that results keep their origin if the bank is deleted.
    bank_key = models.CharField("bank", max_length=limits.ID_LENGTH)
    assessment_key = models.CharField(max_length=limits.ID_LENGTH)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    number = models.PositiveIntegerField()
    # Corrections keep the number of the release that they correct, and count up from 0.
    revision = models.PositiveIntegerField(default=0)
    corrects = models.OneToOneField("self", models.RESTRICT, null=True, related_name="correction")
    # If learning made it: the number of the author's release, from which only its values differ.
    made_from = models.PositiveIntegerField(null=True)
    # A teacher's check or worksheet, cut from the release of a whole course. It has no assessment.
    derived = models.BooleanField(default=False)
    step = models.ForeignKey(LearningStep, models.SET_NULL, null=True, related_name="releases")
    provisional = models.BooleanField(default=False)  # It is cleared when its step is confirmed.
    note = models.TextField(blank=True)
    published = models.DateTimeField(auto_now_add=True)
    published_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    task_count = models.PositiveIntegerField("tasks")
    is_fixed_form = models.BooleanField()
    marked_elsewhere = models.BooleanField()
    # The test's length is copied here, so that a list of tests need not open their releases.
    most_tasks = models.PositiveIntegerField()
    minutes = models.PositiveBigIntegerField()
    has_set_length = models.BooleanField()

    objects = ReleaseQuerySet.as_manager()

    class Meta:
        ordering = ["-published"]
        constraints = [
            models.UniqueConstraint(
                fields=["bank_key", "assessment_key", "number", "revision"], name="one_release"
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} (release {self.version})"

    @property
    def version(self) -> str:
        return f"{self.number}.{self.revision}" if self.revision else str(self.number)

    def revisions(self) -> ReleaseQuerySet:
        """This release as first published, and after each correction."""
        return Release.objects.filter(
            bank_key=self.bank_key, assessment_key=self.assessment_key, number=self.number
        )

    def corrected(self) -> "Release":
        """This release with every correction made since."""
        return self.revisions().latest("revision")

    @property
    def authors_number(self) -> int:
        return self.made_from or self.number

    def is_same_test(self, other: "Release") -> bool:
        """Do they differ at most by corrections and learnt values?"""
        names = ("bank_key", "assessment_key", "authors_number")
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def for_new_assignment(self) -> "Release":
        """The same test, with every correction and the values that are now in force."""
        current = Release.objects.current().filter(assessment=self.assessment_id)
        return current.filter(made_from=self.authors_number).first() or self.corrected()


class ReleaseContent(models.Model):
    """Kept out of the release's row, because it is large and seldom read."""

    release = models.OneToOneField(
        Release, models.CASCADE, primary_key=True, related_name="content"
    )
    # Two JSON texts, which itembank.releases.freezing writes and reads.
    bank = models.TextField()
    resolved = models.TextField()
    task_ids = models.JSONField()
    corridors = models.JSONField(default=dict)
    voided = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.pk)
