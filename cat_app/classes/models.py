"""Who is taught by whom, and what they have been asked to take."""

import secrets
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.codes import new_code, written
from cat_app.classes.sorting import SortKeyField
from cat_app.core.errors import Refused
from itembank import limits
from itembank.models import ItemBank, Release

NAME_LENGTH = 100
LAST_YEAR = 20
INVITATION_LIFE = timedelta(days=7)


class RandomTextField(models.CharField):
    """Migrations see it as a CharField with no default, so that they import none of our code."""

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        options.pop("default", None)
        return name, "django.db.models.CharField", args, options


class SchoolClass(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    sort_key = SortKeyField(default="", editable=False)
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="classes")
    stage = models.FloatField(
        gettext_lazy("stage"),
        null=True,
        blank=True,
        help_text=gettext_lazy(
            "The year or chapter that the class has reached, as a number. A test of a whole course "
            "starts there. It is optional, and never counts as evidence about a pupil."
        ),
    )
    course = models.ForeignKey(ItemBank, models.SET_NULL, null=True, blank=True, related_name="+")
    year = models.PositiveSmallIntegerField(
        gettext_lazy("year group"), null=True, blank=True, validators=[MaxValueValidator(LAST_YEAR)]
    )
    # Practice shows pupils the answers to a course's questions, so a teacher must have chosen it.
    practice = models.BooleanField(default=False)
    practice_skills = models.JSONField(default=list, editable=False)  # To be offered first.
    archived = models.DateTimeField(null=True, editable=False)
    # The class that its pupils moved up into.
    successor = models.OneToOneField(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    simulated = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = "class", "classes"
        ordering = ["sort_key", "pk"]

    def __str__(self) -> str:
        return self.name

    def lock_to_add(self) -> None:
        """Call it in a transaction, before adding pupils or work. An archived class refuses."""
        if SchoolClass.objects.select_for_update(no_key=True).get(pk=self.pk).archived:
            raise Refused(_("{name} has been archived.").format(name=self))


class Headship(models.Model):
    """The role of head of department, who reads the classes of some teachers."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=gettext_lazy("account")
    )
    teachers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="heads",
        blank=True,
        help_text=gettext_lazy(
            "The head can read these teachers’ classes, with their pupils’ names and results, "
            "and can change nothing in them."
        ),
    )

    class Meta:
        verbose_name, verbose_name_plural = "head of department", "heads of department"

    def __str__(self) -> str:
        return str(self.user)


class Examinee(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    sort_key = SortKeyField(default="", editable=False)
    code = RandomTextField(max_length=10, unique=True, default=new_code, editable=False)
    classes = models.ManyToManyField(SchoolClass, related_name="examinees")
    # Those of their classes that a teacher brought them into from another.
    brought_into = models.ManyToManyField(SchoolClass, related_name="brought_in", editable=False)
    simulated = models.BooleanField(default=False, editable=False)
    extra_time = models.PositiveSmallIntegerField(
        "extra time, in per cent",
        default=0,
        validators=[MaxValueValidator(300)],
        help_text="It applies at once, even in mid-test, and runs past a test's closing time.",
    )
    no_time_limit = models.BooleanField(default=False)

    class Meta:
        ordering = ["sort_key", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def written_code(self) -> str:
        return written(self.code)

    def replace_code(self) -> None:
        self.code = new_code()
        self.save(update_fields=["code"])


class Feedback(models.TextChoices):
    ON_CLOSING = "on_closing", "Once the test closes"
    AT_THE_END = "at_the_end", "As each pupil finishes"
    AFTER_EACH = "after_each", "After each answer"
    NEVER = "never", "Never"


class Purpose(models.TextChoices):
    TEST = "test", gettext_lazy("Test")
    BASELINE = "baseline", gettext_lazy("Baseline")
    PROGRESS = "progress", gettext_lazy("Progress check")
    CHECK = "check", gettext_lazy("Check")
    WORKSHEET = "worksheet", gettext_lazy("Worksheet")
    PRACTICE = "practice", gettext_lazy("Practice")


class Assignment(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    release = models.ForeignKey(Release, models.PROTECT, related_name="assignments")
    name = models.CharField(
        max_length=limits.NAME_LENGTH,
        blank=True,
        help_text=gettext_lazy(
            "You and the pupils will see this. Leave it empty for the test’s own name, which is "
            "numbered if the class has had that test before."
        ),
    )
    opens = models.DateTimeField(null=True, blank=True, help_text="Leave empty to open it now.")
    closes = models.DateTimeField(
        null=True, blank=True, help_text="Leave empty to close it by hand."
    )
    attempts_allowed = models.PositiveSmallIntegerField(
        "attempts", default=1, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    time_limit = models.PositiveSmallIntegerField(
        "time limit, in minutes",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1440)],
        help_text="Leave empty for no limit.",
    )
    feedback = models.CharField(
        "show answers and feedback", max_length=20, choices=Feedback, default=Feedback.ON_CLOSING
    )
    fresh_start = models.BooleanField(
        gettext_lazy("fresh start"),
        default=False,
        help_text=gettext_lazy(
            "Ignore what each pupil’s record says, so that the result rests on this test alone. "
            "The test will be longer, and its answers will still go into the record."
        ),
    )
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.TEST, editable=False)
    # Those that a teacher chose to check. They are asked again, whatever the record says.
    skills = models.JSONField(default=list, editable=False)
    for_everyone = models.BooleanField(default=True, editable=False)
    chosen = models.ManyToManyField(Examinee, related_name="+", editable=False)  # Otherwise.
    hidden = models.BooleanField(default=False, editable=False)  # Pupils cannot see or start it.
    # While it is set, whoever starts is paused at once.
    paused = models.BooleanField(default=False, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-created", "-pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        with transaction.atomic():
            if not self.pk:  # Two that are made at once must not take the same name.
                self.school_class.lock_to_add()
                self.release = self.release.for_new_assignment()
                without_course = SchoolClass.objects.filter(pk=self.school_class_id, course=None)
                if without_course.update(course=self.release.bank_id):
                    self.school_class.course_id = self.release.bank_id
            self.name = self.name or self._unused_name()
            super().save(*args, **options)

    def pupils(self) -> models.QuerySet[Examinee]:
        """Those of the class who are to take it."""
        everyone = self.school_class.examinees.all()
        return everyone if self.for_everyone else everyone.filter(pk__in=self.chosen.all())

    @property
    def starts_from_record(self) -> bool:
        """A fixed form is the same for everyone, and so is how it is scored."""
        return not (self.fresh_start or self.release.is_fixed_form)

    def clean(self) -> None:
        link = getattr(self, "activity", None)  # A learning platform's link to it.
        if link and link.is_graded and not self.fresh_start:
            raise ValidationError(
                gettext_lazy("This test sends a grade, so it must keep its fresh start.")
            )

    def names_of_others(self) -> set[str]:
        """Those of the class's other assignments."""
        others = self.school_class.assignments.exclude(pk=self.pk)
        return set(others.values_list("name", flat=True))

    def _unused_name(self) -> str:
        is_baseline = self.purpose == Purpose.BASELINE
        taken = self.names_of_others()
        test = str(Purpose.BASELINE.label) if is_baseline else self.release.name
        numbered = (f"{test[: limits.NAME_LENGTH - 10]} ({number})" for number in count(2))
        return next(name for name in numbered if name not in taken) if test in taken else test

    @property
    def closed(self) -> datetime | None:
        """Archiving its class closes it too, but only until that is undone."""
        is_past = self.closes and self.closes <= timezone.now()
        return self.closes if is_past else self.school_class.archived

    @property
    def has_closed(self) -> bool:
        return bool(self.closed)

    @property
    def is_open(self) -> bool:
        return not self.has_closed and (not self.opens or self.opens <= timezone.now())


def new_token() -> str:
    return secrets.token_urlsafe(24)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Any:
        return self.filter(used=None, created__gt=timezone.now() - INVITATION_LIFE)


class Invitation(models.Model):
    """A link with which one person makes their own account."""

    note = models.CharField("for", max_length=NAME_LENGTH, help_text="Whom you will send it to.")
    as_teacher = models.BooleanField("teacher", default=True)
    as_head = models.BooleanField(
        "head of department",
        default=False,
        help_text="Once they have joined, choose their teachers under “Heads of department”.",
    )
    as_author = models.BooleanField("author", default=False)
    token = RandomTextField(max_length=40, unique=True, default=new_token, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    used = models.DateTimeField(null=True, editable=False)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note
