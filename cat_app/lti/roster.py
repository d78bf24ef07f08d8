"""Read a course's roster page by page, keeping only what its class needs."""

from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from cat_app.classes.rosters import MOST_PUPILS
from cat_app.lti import services
from cat_app.lti.claims import Member, Message
from cat_app.lti.models import Course, Instructor, Learner, Platform

_FILTERS = {"role", "rlid"}


@dataclass
class Listing:
    """People are given by the platform's id for each."""

    pupils: dict[str, str] = field(default_factory=dict)  # With their names.
    teaching: set[str] = field(default_factory=set)  # The class's teachers, if listed as such.
    may_teach: set[str] = field(default_factory=set)  # Those, and any whose role is unclear.
    is_complete: bool = False  # An empty or filtered roster does not show that anyone has left.


def read_roster(course: Course) -> Listing:
    """A member who is listed without roles keeps their present role. Raises PlatformError."""
    platform, school_class = course.platform, course.school_class
    instructors = Instructor.objects.filter(platform=platform, user__classes=school_class)
    learners = Learner.objects.filter(platform=platform, examinee__in=school_class.examinees.all())
    teachers, pupils, appointed = (
        set(people.values_list("subject", flat=True))
        for people in (instructors, learners, course.teaching.all())
    )
    is_filtered = _is_filtered(course)
    listing = Listing()
    for member in services.members(course):
        listing.is_complete, subject = not is_filtered, member.user_id
        if not member.is_active:
            continue
        if subject in appointed and member.teaches:
            listing.teaching.add(subject)
        # Moodle lists a non-editing teacher as a learner.
        if subject in appointed and (member.teaches or member.learns or not member.roles):
            listing.may_teach.add(subject)
        learns = member.learns if member.roles else subject in pupils
        if learns and not member.is_a_preview and subject not in teachers:
            listing.pupils[subject] = member.full_name
        if len(listing.pupils) > MOST_PUPILS:
            raise services.PlatformError(f"A class holds at most {MOST_PUPILS:,} pupils.")
    return listing


def has_switched_role(platform: Platform, message: Message) -> bool:
    """Whether a launch as a learner is a teacher's preview.

    After "Switch role to Student", Moodle's launch is the same as a pupil's. Its roster still gives
    the true role. Canvas marks its previews, so its launches are taken at their word.
    """
    if not message.learns or platform.is_canvas:
        return False
    ids, person = message.course_ids, {"platform": platform, "subject": message.sub}
    stored = Course.objects.filter(platform=platform, **ids)
    course = stored.first() or Course(platform=platform, **ids)
    course.roster_url = message.roster_url or course.roster_url
    if not Instructor.objects.filter(**person).exists():
        is_pupil = Learner.objects.filter(
            **person, examinee__classes__platform_course__in=stored
        ).exists()
        if is_pupil or not platform.is_moodle:
            return False
        return any(
            each.teaches for each in _members(course, "Instructor") if each.user_id == message.sub
        )
    members = _members(course)
    if own := [each for each in members if each.user_id == message.sub and each.roles]:
        return any(each.teaches for each in own)
    # Someone who launches without being enrolled is a manager. If the roster cannot show that,
    # only a teacher of this very class is taken for one.
    is_unlisted = bool(members) and all(each.user_id != message.sub for each in members)
    teaches_class = Instructor.objects.filter(**person, user__classes__platform_course__in=stored)
    return (is_unlisted and not _is_filtered(course)) or teaches_class.exists()


def _members(course: Course, role: str = "") -> list[Member]:
    """Nobody, if the roster cannot be read: that must not keep a pupil from their test."""
    try:
        return list(services.members(course, role)) if course.roster_url else []
    except services.PlatformError:
        return []


def _is_filtered(course: Course) -> bool:
    return bool(_FILTERS & parse_qs(urlsplit(course.roster_url).query).keys())
