"""What a course's roster says about its class. Only that is kept, however long the roster is."""

from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from cat_app.classes.rosters import MOST_PUPILS
from cat_app.lti import services
from cat_app.lti.models import Course, Instructor, Learner

_FILTERS = {"role", "rlid"}


@dataclass
class Listing:
    """People are given by the platform's id for each."""

    pupils: dict[str, str] = field(default_factory=dict)  # With their names.
    teaching: set[str] = field(default_factory=set)  # Of the class's teachers.
    may_teach: set[str] = field(default_factory=set)  # Those, and any of whom it cannot tell.
    is_whole: bool = False  # Only then have those whom it lacks left.


def read_roster(course: Course) -> Listing:
    """A member with no roles stays what they were. Raises PlatformError."""
    platform, school_class = course.platform, course.school_class
    instructors = Instructor.objects.filter(platform=platform, user__classes=school_class)
    learners = Learner.objects.filter(platform=platform, examinee__in=school_class.examinees.all())
    teachers, pupils, appointed = (
        set(people.values_list("subject", flat=True))
        for people in (instructors, learners, course.teaching.all())
    )
    is_filtered = _FILTERS & parse_qs(urlsplit(course.roster_url).query).keys()
    listing = Listing()
    for member in services.members(course):
        listing.is_whole, subject = not is_filtered, member.user_id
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
