"""What a published bank has learnt from its pupils. Nothing here is about any one of them."""

from django.db import models

from itembank.models.banks import ItemBank


class LearningStep(models.Model):
    """One refit of a bank, with its trial against the values that were in force."""

    bank = models.ForeignKey(ItemBank, models.CASCADE, related_name="learning_steps")
    number = models.PositiveIntegerField()
    job = models.UUIDField(unique=True)  # So that a job which is run again adds no second step.
    until = models.DateTimeField()  # It learnt from attempts that had finished by then.
    pupils = models.PositiveIntegerField()
    answers = models.PositiveIntegerField()
    held_out = models.PositiveIntegerField()  # How many pupils it was tried on.
    # The mean log-likelihood of their answers: under the values in force, and under a refit that
    # had not seen those answers.
    score_before = models.FloatField()
    score = models.FloatField()
    confirmed = models.BooleanField(default=False)  # Then its verdicts are not provisional.
    replaces_distributions = models.BooleanField()
    values = models.JSONField()  # Rows of a task's id or "", a variable's id, and its `Learnt`.

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["bank", "number"], name="one_step")]

    def __str__(self) -> str:
        return f"step {self.number}"

    @property
    def is_better(self) -> bool:
        """Only then was it taken."""
        return self.score > self.score_before


class Learning(models.Model):
    """Where a bank's learning stands. Change it only while holding the bank's lock."""

    bank = models.OneToOneField(ItemBank, models.CASCADE, primary_key=True)
    is_on = models.BooleanField(default=True)
    replaces_distributions = models.BooleanField(default=False)  # The author handed them over.
    step = models.ForeignKey(LearningStep, models.SET_NULL, null=True)  # The one in force.
    chosen = models.DateTimeField(null=True)  # When an author last set any of those three.
    checked = models.DateTimeField(null=True)  # Only attempts that finish later are new evidence.
    record = models.JSONField(default=dict)  # Predictions beside what pupils then did.

    def __str__(self) -> str:
        return str(self.bank)
