"""Attempts, as append-only lists of what was presented and what came back."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee, Feedback
from itembank import limits
from itembank.models import Release


class Kind(models.TextChoices):
    """Only real attempts feed exposure and calibration."""

    REAL = "real"
    TRIAL = "trial"
    ANONYMOUS = "anonymous"
    SIMULATED = "simulated"
    PRACTICE = "practice"


# Reasons to stop that are not the selector's.
TIME_LIMIT, ENDED_BY_TEACHER, ON_PAPER = "time_limit", "ended_by_teacher", "on_paper"
LEFT = "left"  # A round of practice, before its end.
CUT_SHORT = (TIME_LIMIT, ENDED_BY_TEACHER)
MAY_GO_ON = models.Q(finished=None) | models.Q(stop_reason__in=CUT_SHORT)

# Of a pupil's attempts at an assignment that have a result, the last to finish is the one to count.
HAS_RESULT = models.Q(finished__isnull=False, answered__gt=0, set_aside=False)
# A pupil who rushed many answers has probably guessed at slower ones too.
TRUSTED = models.Q(result__rushing__isnull=True) | models.Q(result__rushing__unreliable=False)


def is_unreliable(result: Mapping[str, Any]) -> bool:
    """Were so many of its answers rushed that a stored result is not to be trusted?"""
    return bool(result.get("rushing", {}).get("unreliable"))


class Attempt(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    examinee = models.ForeignKey(Examinee, models.PROTECT, null=True, related_name="attempts")
    assignment = models.ForeignKey(Assignment, models.PROTECT, null=True, related_name="attempts")
    tried_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    release = models.ForeignKey(Release, models.PROTECT, related_name="attempts_delivered")
    scored_by = models.ForeignKey(Release, models.PROTECT, related_name="attempts_scored")
    seed = models.BigIntegerField()  # Of every random choice that it makes.
    # The tasks that the pupil had met, as `seen.py` packs them.
    seen = models.BinaryField(default=b"")
    # What it took from the pupil's record, which `evidence.Start` reads. Null for a fresh start.
    starting_belief = models.JSONField(null=True)
    on_paper = models.BooleanField(default=False)
    excused = models.BooleanField(default=False)  # It does not use up an allowed attempt.
    set_aside = models.BooleanField(default=False)  # A teacher chose another attempt's result.
    # When a teacher last moved it to another pupil, and the key of the one who started it.
    moved = models.DateTimeField(null=True)
    moved_from = models.BigIntegerField(null=True)

    started = models.DateTimeField(default=timezone.now)
    last_active = models.DateTimeField(default=timezone.now)
    # When the open presentation was first on the screen, moved later by any pause since.
    on_screen_since = models.DateTimeField(null=True)
    paused = models.DateTimeField(null=True)
    added_seconds = models.FloatField(default=0)  # From pauses and extensions.
    finished = models.DateTimeField(null=True)
    stop_reason = models.CharField(max_length=30, blank=True)
    relaxed = models.PositiveSmallIntegerField(default=0)

    answered = models.PositiveIntegerField(default=0)
    draft = models.JSONField(null=True)  # What is typed but not sent, for the open presentation.
    late = models.DateTimeField(null=True)  # When the draft arrived, if that was after the end.
    result = models.JSONField(default=dict)  # Derived, so that a class's report is one query.

    class Meta:
        ordering = [models.F("finished").asc(nulls_last=True), "started"]
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "examinee"],
                condition=models.Q(finished=None),
                name="one_attempt_at_a_time",
            )
        ]
        indexes = [
            models.Index(fields=["kind", "started"]),
            # So that counting open pages does not read all the attempts that finished today.
            models.Index(fields=["started"], condition=MAY_GO_ON, name="attempts_that_may_go_on"),
            # So that each answer in practice does not read all of the pupil's earlier rounds.
            models.Index(
                fields=["kind", "examinee"], condition=models.Q(finished=None), name="open_attempts"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def has_result(self) -> bool:
        return bool(self.finished and self.answered and not self.set_aside)

    @property
    def is_unreliable(self) -> bool:
        return is_unreliable(self.result)

    @property
    def is_practice(self) -> bool:
        return self.kind == Kind.PRACTICE

    @property
    def was_cut_short(self) -> bool:
        """Then it can be reopened."""
        return self.stop_reason in CUT_SHORT

    @property
    def has_feedback_at_the_end(self) -> bool:
        return bool(self.assignment and self.assignment.feedback == Feedback.AT_THE_END)

    @property
    def has_feedback_after_each(self) -> bool:
        return bool(self.assignment and self.assignment.feedback == Feedback.AFTER_EACH)

    def __str__(self) -> str:
        return str(self.id)


class Presentation(models.Model):
    """Stored before it is shown, so that a reload never selects again."""

    attempt = models.ForeignKey(
        Attempt, models.CASCADE, related_name="presentations", db_index=False
    )
    position = models.PositiveIntegerField()  # From 1.
    task = models.CharField(max_length=limits.ID_LENGTH, blank=True)
    # The skill that is taught, in place of a task.
    lesson = models.CharField(max_length=limits.ID_LENGTH, blank=True)
    orders = models.JSONField(default=dict)
    reason = models.JSONField(default=dict)
    shown = models.DateTimeField(default=timezone.now)
    hinted = models.BooleanField(default=False)  # The pupil asked for its hint, in practice.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attempt", "position"], name="one_at_each_position")
        ]

    def __str__(self) -> str:
        return self.task or self.lesson


class Response(models.Model):
    """Its key is its presentation, so the database allows one answer each."""

    presentation = models.OneToOneField(Presentation, models.CASCADE, primary_key=True)
    # By part, as typed; null is "I don't know". A part marked elsewhere or left blank is absent.
    answers = models.JSONField()
    # Only ever appended to. Each has a part and a state; a rater's also says who, and how surely.
    # An empty state withdraws a mark from paper, whose key has been corrected.
    marks = models.JSONField()
    for_raters = models.BooleanField(default=False)
    from_draft = models.BooleanField(default=False)
    seconds = models.FloatField(null=True)  # Only an answer sent from the pages is timed.
    too_fast = models.BooleanField(default=False)  # To have read the task.
    received = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)


class Rescoring(models.Model):
    """What an attempt's result was before a correction. The release says who made it, and why."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="rescorings")
    correction = models.ForeignKey(Release, models.PROTECT, related_name="+")
    earlier_result = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.correction)


class ExposureCount(models.Model):
    """How often an assessment with a cap has shown each task, over all its releases."""

    bank_key = models.CharField(max_length=limits.ID_LENGTH)
    assessment_key = models.CharField(max_length=limits.ID_LENGTH)
    attempts = models.PositiveIntegerField(default=0)
    uses = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bank_key", "assessment_key"], name="one_count")
        ]

    def __str__(self) -> str:
        return self.assessment_key


class WrongCodes(models.Model):
    """How many unknown codes one address has entered in one minute."""

    address = models.CharField(max_length=64)
    minute = models.BigIntegerField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["address", "minute"], name="one_tally")]

    def __str__(self) -> str:
        return self.address
