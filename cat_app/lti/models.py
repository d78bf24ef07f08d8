"""Platforms, and how their courses, people and links map to classes, accounts and assignments."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee, RandomTextField, SchoolClass, new_token
from cat_app.delivery.models import Attempt
from itembank.models import Release

ID_LENGTH = 255  # The most that LTI allows.
ADDRESS_LENGTH = 2000
REGISTRATION_LIFE = timedelta(hours=24)

_ORIGIN = r"(?ai)^https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(?=[/?#]|$)"
_NOT_AN_ADDRESS = "Give a whole address, starting with https://"


def origin_of(address: str) -> str:
    """Empty unless it is a web address whose origin is safe to write into a header."""
    found = re.match(_ORIGIN, address)
    return found[0].lower() if found else ""


def _address(label: str, help_text: str = "") -> "models.CharField[str, str]":
    return models.CharField(
        label,
        max_length=ADDRESS_LENGTH,
        validators=[RegexValidator(_ORIGIN, _NOT_AN_ADDRESS)],
        help_text=help_text,
    )


class Platform(models.Model):
    """One registration of Centiban in a learning platform, which is trusted to identify people."""

    name = models.CharField(max_length=100, help_text="As teachers know it, such as Moodle.")
    issuer = models.CharField(max_length=ID_LENGTH, help_text="Moodle calls it the platform ID.")
    client_id = models.CharField("client ID", max_length=ID_LENGTH)
    deployment_ids = models.TextField(
        "deployment IDs",
        blank=True,
        help_text="One on each line. With none, every deployment of this client ID is let in.",
    )
    authentication_url = _address("authentication request URL")
    token_url = _address("access token URL")
    keyset_url = _address("public keyset URL")
    site_url = _address("address of its pages", "Only pages there may show Centiban in a frame.")
    # The `product_family_code` that its launches give.
    product = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="one_registration")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_moodle(self) -> bool:
        return self.product == "moodle"

    @property
    def is_canvas(self) -> bool:
        return self.product == "canvas"

    def has_deployment(self, deployment_id: str) -> bool:
        listed = self.deployment_ids.split()
        return not listed or deployment_id in listed

    def may_use(self, address: str) -> bool:
        """Plain HTTP only for a platform that was itself registered without TLS."""
        schemes = ("https", urlsplit(self.token_url).scheme)
        return origin_of(address).partition(":")[0] in schemes


class RegistrationAddress(models.Model):
    """An administrator's permission for one platform to register itself, once."""

    name = models.CharField(max_length=100, help_text="As teachers know it, such as Moodle.")
    site_url = _address("the platform’s address", "Such as https://moodle.school.example")
    other_urls = models.TextField(
        "its other addresses",
        blank=True,
        help_text="One on each line. Moodle has none. A Canvas that Instructure hosts has "
        "https://canvas.instructure.com and https://sso.canvaslms.com",
    )
    token = RandomTextField(max_length=40, unique=True, default=new_token, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    used = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name_plural = "registration addresses"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if not all(map(origin_of, self.other_urls.split())):
            raise ValidationError({"other_urls": _NOT_AN_ADDRESS})

    @property
    def is_usable(self) -> bool:
        return not self.used and timezone.now() < self.created + REGISTRATION_LIFE

    @property
    def origins(self) -> set[str]:
        """The only sites that registering may contact, or store for later requests."""
        return {origin_of(each) for each in [self.site_url, *self.other_urls.split()]} - {""}


class SigningKey(models.Model):
    """This site's private key. It is a row, so that every machine and every backup has it."""

    key_id = models.UUIDField(default=uuid4)
    private_pem = models.TextField()

    def __str__(self) -> str:
        return str(self.key_id)


class Launch(models.Model):
    """A verified launch. The nonce is its key, so the database lets each be used once."""

    nonce = models.CharField(max_length=64, primary_key=True)
    platform = models.ForeignKey(Platform, models.CASCADE)
    claims = models.JSONField(null=True)  # Deleted once the browser has been signed in.
    received = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.nonce


class Person(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE)
    subject = models.CharField("ID on the platform", max_length=ID_LENGTH)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["platform", "subject"], name="one_%(class)s_each")
        ]

    def __str__(self) -> str:
        return self.subject


class Instructor(Person):
    # The row outlasts a deleted account, or the next launch would make another.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name="account"
    )


class Learner(Person):
    examinee = models.OneToOneField(Examinee, models.CASCADE, related_name="learner")


class Course(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE)
    deployment_id = models.CharField(max_length=ID_LENGTH)
    context_id = models.CharField(max_length=ID_LENGTH)
    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="platform_course")
    roster_url = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    roster_fetched = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id"], name="one_class_per_course"
            )
        ]

    def __str__(self) -> str:
        return str(self.school_class)


class Teaching(models.Model):
    """A teacher whom a launch added to a course's class. Those added by hand have no such row."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="teaching")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=ID_LENGTH)
    checked = models.DateTimeField(default=timezone.now)  # The last try to read the roster.
    # False for teachers from before 0.3.0, who may have been added by hand. They cannot lose
    # the class until the platform has once shown them teaching this course.
    confirmed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_teaching")]

    def __str__(self) -> str:
        return self.subject


class Grading(models.TextChoices):
    COMPLETION = "completion", "Completion: full marks for finishing"
    MASTERY = "mastery", "Mastery: the share of skills likely mastered"
    NONE = "none", "No grade"


class Choice(models.Model):
    """A teacher's choice of test and grading. The platform keeps its id in the link and copies."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    platform = models.ForeignKey(Platform, models.CASCADE)
    release = models.ForeignKey(Release, models.CASCADE, related_name="platform_links")
    grading = models.CharField("grade", max_length=20, choices=Grading, default=Grading.COMPLETION)

    def __str__(self) -> str:
        return str(self.release)


class Activity(models.Model):
    """A link in a course, and the assignment that it opens."""

    course = models.ForeignKey(Course, models.CASCADE)
    link_id = models.CharField(max_length=ID_LENGTH)
    choice = models.ForeignKey(Choice, models.SET_NULL, null=True)
    assignment = models.OneToOneField(Assignment, models.CASCADE, null=True)  # Null until chosen.
    grading = models.CharField("grade", max_length=20, choices=Grading, default=Grading.COMPLETION)
    line_item_url = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    reads_gradebook = models.BooleanField(default=False)  # The platform grants the result scope.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "link_id"], name="one_per_link")]

    def __str__(self) -> str:
        return self.link_id

    def save(self, *args: Any, **options: Any) -> None:
        super().save(*args, **options)
        if self.assignment and self.is_graded:
            self.assignment.fresh_start = True
            Assignment.objects.filter(pk=self.assignment.pk).update(fresh_start=True)

    @property
    def is_graded(self) -> bool:
        """Even if the platform has no place for grades yet, since any launch may bring one."""
        return self.grading != Grading.NONE

    def can_grade_by(self, grading: str) -> bool:
        """A grade for mastery must rest on its own test, and not on the pupil's record."""
        sat = Attempt.objects.filter(assignment=self.assignment_id)
        return grading != Grading.MASTERY or not sat.filter(starting_belief__isnull=False).exists()

    @property
    def sends_grades(self) -> bool:
        return bool(self.assignment_id and self.line_item_url) and self.is_graded


class Obstacle(models.TextChoices):
    """Why the gradebook does not show a pupil's current grade."""

    QUEUED = "queued"
    FAILED = "failed"
    TYPED = "typed"  # The gradebook holds a teacher's grade, so ours was not sent.
    IGNORED = "ignored"  # The platform accepted ours, but shows something else.
    UNREADABLE = "unreadable"  # The gradebook might hold a teacher's grade, so ours waits.


class Grade(models.Model):
    """What the platform was last told about one pupil, so that only changes are sent."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="grades")
    learner = models.ForeignKey(Learner, models.CASCADE)
    attempt = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="+")
    marks = models.FloatField(null=True)  # What that attempt earns.
    # The link now opens another test, which the pupil has not taken. Their old grade stays.
    from_earlier_test = models.BooleanField(default=False)
    # When the newest attempt that the platform knows of ended. An older one is no new submission.
    last_submitted = models.DateTimeField(null=True)
    # The platform knows of that attempt, so a further score is not a new submission.
    handed_in = models.BooleanField(default=False)
    # The last score that the platform accepted. If empty, the next is sent even if unchanged.
    accepted = models.JSONField(null=True)
    arrived = models.BooleanField(default=False)  # That score was read back from the gradebook.
    # Every mark of ours that the gradebook may hold, since a post with no reply may have arrived.
    offered = models.JSONField(default=list)
    # A teacher has allowed the current score to overwrite whatever the gradebook holds.
    may_replace = models.BooleanField(default=False)
    # The last score asked Canvas to keep any existing grade. Canvas does not say whether it did.
    gave_way = models.BooleanField(default=False)
    obstacle = models.CharField(max_length=20, choices=Obstacle, blank=True)
    problem = models.TextField(blank=True)  # The error, when the obstacle is FAILED.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["activity", "learner"], name="one_grade")]

    def __str__(self) -> str:
        return str(self.learner)
