"""Find or make the class, accounts and assignment for a platform's course, people and link."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.roles import give_roles, is_teacher
from cat_app.core.errors import Refused
from cat_app.delivery.sitting import lock_examinees
from cat_app.lti.claims import Message
from cat_app.lti.grades import send_all
from cat_app.lti.models import Activity, Choice, Course, Instructor, Learner, Platform
from cat_app.lti.roster import read_roster
from cat_app.lti.teaching import appoint, follow_roster
from cat_app.records.personal_data import erase


@dataclass(frozen=True)
class RosterChange:
    added: int
    removed: int = 0
    kept: int = 0  # They have left the course, but have results.
    teachers_removed: int = 0
    is_complete: bool = True


@transaction.atomic
def teacher_for(platform: Platform, message: Message) -> User:
    """Accounts are not matched by name or email, which people can often edit on the platform."""
    _lock_platform(platform)
    if not (known := Instructor.objects.filter(platform=platform, subject=message.sub).first()):
        username = f"{slugify(message.full_name) or 'teacher'}-{secrets.token_hex(3)}"
        user = User.objects.create_user(username, first_name=message.full_name)
        give_roles(user, teacher=True, author=False)
        known = Instructor.objects.create(platform=platform, subject=message.sub, user=user)
    if not known.user:
        raise Refused(gettext("Your account in Centiban has been deleted. Ask its administrator."))
    if not is_teacher(known.user):
        raise Refused("Your account in Centiban is no longer a teacher’s. Ask its administrator.")
    return known.user


@transaction.atomic
def activity_for(platform: Platform, message: Message) -> Activity:
    """The first launch of a link makes its assignment, so a copied course gets its own."""
    assert message.link
    _lock_platform(platform)
    course = _course_for(platform, message)
    activity, _ = Activity.objects.get_or_create(course=course, link_id=message.link.id)
    choice = _choice_in(platform, message)
    if choice and choice.pk != activity.choice_id:
        assign(activity, choice)
    if message.line_item_url:
        _store_line_item(activity, message)
    return activity


@transaction.atomic
def assign(activity: Activity, choice: Choice) -> None:
    """Choosing the same test again keeps its assignment. Choosing another loses no result."""
    release, earlier = choice.release.for_new_assignment(), activity.assignment
    is_same = earlier and earlier.release.is_same_test(release)
    if not (is_same and activity.can_grade_by(choice.grading)):
        reveal_assignment(activity)
        # The link may be hidden on the platform, so hide the test until a pupil launches it.
        activity.assignment = Assignment.objects.create(
            school_class=activity.course.school_class, release=release, hidden=True
        )
        # The platform keeps each pupil's old grade until they have taken the new test.
        activity.grades.update(attempt=None, from_earlier_test=True)
    activity.choice, activity.grading = choice, choice.grading
    activity.save()
    if earlier and earlier != activity.assignment and not earlier.attempts.exists():
        earlier.delete()
    send_all(activity)


def reveal_assignment(instance: Activity, **signal: Any) -> None:
    """Also called when a link is deleted, as no launch could reveal its assignment after that."""
    if instance.assignment_id:
        Assignment.objects.filter(pk=instance.assignment_id, hidden=True).update(hidden=False)


@transaction.atomic
def admit(course: Course, names: Mapping[str, str]) -> list[Examinee]:
    """Enrol pupils, named by their ids on the platform. Each is one examinee in all its courses."""
    _lock_platform(course.platform)
    course.school_class.lock_to_add()
    keys = _examinee_keys(course.platform, names)
    known = Examinee.objects.in_bulk(lock_examinees(keys.values()))
    pupils = {subject: known[key] for subject, key in keys.items() if key in known}
    new = {id: Examinee(name=f"Pupil {id[:8]}") for id in names if id not in pupils}
    pupils |= new
    changed = [id for id, each in pupils.items() if id in new or names[id] not in ("", each.name)]
    for id in changed:
        pupils[id].name = names[id] or pupils[id].name
    Examinee.objects.bulk_create(
        [pupils[id] for id in changed],
        batch_size=500,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["name", "sort_key"],
    )
    Learner.objects.bulk_create(
        (Learner(platform=course.platform, subject=id, examinee=each) for id, each in new.items()),
        batch_size=500,
    )
    course.school_class.examinees.add(*pupils.values())
    return list(pupils.values())


@transaction.atomic
def add_teacher(course: Course, teacher: User, subject: str) -> None:
    """Also remove them as a pupil, since Moodle lists non-editing teachers as learners."""
    _lock_platform(course.platform)
    appoint(course, teacher, subject)
    listed = Q(learner__platform=course.platform, learner__subject=subject)
    _remove_pupils(course.school_class, course.school_class.examinees.filter(listed))


def fetch_roster(course: Course, launching: str = "") -> RosterChange:
    """Add and remove people to match the roster. Pupils with results stay. Raises PlatformError.

    `launching` is the id of a teacher who has just launched, and so stays even if not listed.
    """
    school_class = course.school_class
    teaching = list(course.teaching.exclude(subject=launching))
    listing = read_roster(course)
    with transaction.atomic():
        _lock_platform(course.platform)
        school_class.lock_to_add()  # A class's lock comes before its examinees'.
        before = set(school_class.examinees.values_list("pk", flat=True))
        # Lock those who may be renamed and those who may be removed together, to keep key order.
        lock_examinees(before.union(_examinee_keys(course.platform, listing.pupils).values()))
        now = {pupil.pk for pupil in admit(course, listing.pupils)}
        Course.objects.filter(pk=course.pk).update(roster_fetched=timezone.now())
        dismissed = follow_roster(teaching, listing)
        if not listing.is_complete:
            return RosterChange(len(now - before), is_complete=False)
        left = school_class.examinees.filter(pk__in=before - now, learner__isnull=False)
        removed = _remove_pupils(school_class, left)
        return RosterChange(len(now - before), removed, left.count(), dismissed)


def _examinee_keys(platform: Platform, subjects: Iterable[str]) -> dict[str, int]:
    known = Learner.objects.filter(platform=platform, subject__in=list(subjects))
    return dict(known.values_list("subject", "examinee"))


def _remove_pupils(school_class: SchoolClass, pupils: QuerySet[Examinee]) -> int:
    """Remove those who have no results in the class, and count them."""
    going = pupils.exclude(attempts__assignment__school_class=school_class)
    if count := going.count():
        erase(going, SchoolClass.objects.filter(pk=school_class.pk))
    return count


def _course_for(platform: Platform, message: Message) -> Course:
    ids = message.course_ids
    if not (course := Course.objects.filter(platform=platform, **ids).first()):
        school_class = SchoolClass.objects.create(name=message.context.name)
        course = Course.objects.create(platform=platform, school_class=school_class, **ids)
    if course.school_class.archived:
        raise Refused(gettext("This course’s class has been archived. Its teacher can undo that."))
    roster_url = message.roster_url
    # Some platforms give the roster's address only in a teacher's launch.
    if roster_url != course.roster_url and (roster_url or message.teaches):
        course.roster_url = roster_url
        course.save(update_fields=["roster_url"])
    return course


def _store_line_item(activity: Activity, message: Message) -> None:
    # A platform may have several host names, so only the rest of the address names the column.
    is_new = urlsplit(message.line_item_url)[2:] != urlsplit(activity.line_item_url)[2:]
    activity.line_item_url = message.line_item_url
    activity.reads_gradebook = message.shows_gradebook
    activity.save(update_fields=["line_item_url", "reads_gradebook"])
    if is_new:
        activity.grades.all().delete()
        send_all(activity)


def _choice_in(platform: Platform, message: Message) -> Choice | None:
    try:
        id = UUID(message.custom.choice if message.custom else "")
    except ValueError:
        return None
    return Choice.objects.filter(platform=platform, pk=id).first()


def _lock_platform(platform: Platform) -> None:
    """Make launches take turns, or a class that launches together would make duplicate rows.

    This lock comes before those of examinees and attempts.
    """
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
