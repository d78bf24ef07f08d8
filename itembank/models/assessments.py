"""Assessments: which tasks may be given, what to find out, and when to stop."""

from django.db import models

from itembank.models.banks import ItemBank
from itembank.models.fields import Listed, choice_field, name_field, values_field
from itembank.models.tasks import InBank
from scoring.selection.balancing import BALANCING
from scoring.selection.choosing import CHOICE_RULES


def _count(help_text: str = "", default: int = 0) -> "models.PositiveIntegerField[int, int]":
    return models.PositiveIntegerField(default=default, help_text=help_text)


class Assessment(InBank):
    bank = models.ForeignKey(ItemBank, models.CASCADE, related_name="assessments")
    name = name_field("What teachers and examinees read.")
    tasks = values_field("Ids, one a line. Leave empty for every active task.")
    selection = choice_field(CHOICE_RULES, "How the next task is chosen.", default="ewoe")
    about = name_field("For mutual information or value of information: the skill's id.")
    decisions = values_field("For value of information: a utility for each level of that skill.")
    stop = values_field()
    balancing = choice_field(BALANCING, "How constraints sway the choice.", default="look_ahead")
    step = models.PositiveIntegerField(
        null=True, blank=True, help_text="Tasks to look ahead when balancing; adaptive if empty."
    )
    enemies = values_field("Each group holds tasks of which a test may have only one.")
    together = values_field("For fixed forms: each group is taken whole or not at all.")
    opening = values_field("Tasks that every test starts with. Ids, one a line.")
    random_opening = _count("How many tasks to give at random before adapting.")
    max_exposure = models.FloatField(
        null=True, blank=True, help_text="The most attempts that may see any one task, such as 0.2."
    )
    best_of = _count("Choose by lot among this many of the best tasks.", default=1)
    retest = choice_field(["unseen_first", "any"], default="unseen_first")
    tutoring = models.BooleanField(
        default=False, help_text="When a skill is lacking, show its lesson and assess it again."
    )
    marked_elsewhere = models.BooleanField(
        default=False, help_text="A game or simulator shows and marks the tasks, through the API."
    )
    pilots = _count("How many unscored pilot tasks to mix into each test.")


class Target(Listed):
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="targets")
    hypothesis = models.TextField(help_text="Such as borrow>=yes, or theta>=0.3.")
    accept = models.FloatField(default=0.9, help_text="Likely mastered from this probability.")
    reject = models.FloatField(default=0.1, help_text="Not yet, up to this probability.")
    min_tasks = _count(default=2)
    max_tasks = _count(default=8)
    miss_cost = models.FloatField(
        default=1.0, help_text="Of missing it, against wrongly accepting."
    )
    weight = models.FloatField(default=1.0, help_text="Its importance in a fixed form.")

    def __str__(self) -> str:
        return self.hypothesis


class Constraint(Listed):
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="constraints")
    feature = name_field()
    value = name_field()
    task_model = name_field()
    skill = name_field()
    skills_tapped = models.PositiveIntegerField(null=True, blank=True)
    min = _count()
    max = models.PositiveIntegerField(null=True, blank=True)
    weight = models.FloatField(default=1.0)

    def __str__(self) -> str:
        return self.value or self.task_model or self.skill or f"{self.skills_tapped} skills"
