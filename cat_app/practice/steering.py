"""A teacher's say in a class's practice."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from cat_app.classes.models import SchoolClass
from cat_app.core.errors import Refused
from itembank.releases.opening import OpenRelease, open_release
from itembank.releases.whole_course import course_release


def set_practice(school_class: SchoolClass, on: bool) -> None:
    """Once it is off, a round under way ends at its next screen, and its answers are kept."""
    if on:
        _course_to_practise(school_class)
    school_class.practice = on
    school_class.save(update_fields=["practice"])


def steer(school_class: SchoolClass, skills: Collection[str]) -> None:
    """Offer these before anything else, in place of any earlier ones. Any turn practice on."""
    known = _course_to_practise(school_class).course.place
    if strangers := sorted(set(skills) - known.keys()):
        raise Refused(_("The course has no skill “{id}”.").format(id=strangers[0]))
    school_class.practice_skills = sorted(set(skills), key=known.__getitem__)
    school_class.save(update_fields=["practice_skills"])
    if skills:
        set_practice(school_class, True)


def _course_to_practise(school_class: SchoolClass) -> OpenRelease:
    if school_class.archived:
        raise Refused(_("This class is archived, so it has no practice."))
    if not (release := school_class.course and course_release(school_class.course)):
        raise Refused(_("Choose a course for this class first."))
    return open_release(release.pk)
