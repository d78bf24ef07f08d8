"""Following a course, and giving its baseline, progress checks, checks and worksheets.

Each function raises BadInput, in words for the teacher, if it cannot, and Refused for an archived
class. The caller has made sure that the classes are the user's own.
"""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from cat_app.checks.audiences import Audience
from cat_app.classes.models import Assignment, Purpose, SchoolClass
from itembank.models import ItemBank, Release, ReleaseContent
from itembank.problems import BadInput
from itembank.releases.deriving import derived_release
from itembank.releases.opening import open_release
from itembank.releases.outlines import (
    Outline,
    outline_check,
    outline_progress_check,
    outline_worksheet,
)
from itembank.releases.whole_course import course_release


def follow_course(school_class: SchoolClass, course: ItemBank) -> None:
    """It also turns practice on. Records in an earlier course are kept."""
    if school_class.course_id != course.pk:
        school_class.course, school_class.practice_skills = course, []
    school_class.practice = True
    school_class.save(update_fields=["course", "practice", "practice_skills"])


def release_of(course: ItemBank | None) -> Release:
    """The release of the whole course, if pupils can take it on these pages."""
    if not course:
        raise BadInput(_("Choose a course for the class first."))
    if not (release := course_release(course)):
        raise BadInput(_("Nothing is published in this course."))
    if release.marked_elsewhere:
        raise BadInput(_("This course is taken in another program, which sets its own tests."))
    return release


def give_baseline(school_class: SchoolClass) -> Assignment:
    release = release_of(school_class.course)
    with transaction.atomic():
        return _assign(Audience(school_class), release, Purpose.BASELINE)


def give_progress_check(school_class: SchoolClass) -> Assignment:
    whole = release_of(school_class.course)
    outline = outline_progress_check(open_release(whole.pk))
    with derived_release(whole, outline) as release:
        return _assign(Audience(school_class), release, Purpose.PROGRESS)


def give_check(
    course: ItemBank | None, skills: Collection[str], audiences: Sequence[Audience]
) -> list[Assignment]:
    """An assignment for each audience. Skills that have no questions are left out."""
    whole = release_of(course)
    return _give(whole, outline_check(open_release(whole.pk), skills), audiences, Purpose.CHECK)


def give_worksheet(
    course: ItemBank | None, skills: Collection[str], audiences: Sequence[Audience]
) -> list[Assignment]:
    """Its assignments are never on pupils' screens. They are there to take the marks."""
    whole = release_of(course)
    earlier = ReleaseContent.objects.filter(
        release__bank=course,
        release__assignments__purpose=Purpose.WORKSHEET,
        release__assignments__school_class__in=[each.school_class for each in audiences],
    )
    used = {id for ids in earlier.values_list("task_ids", flat=True) for id in ids}
    outline = outline_worksheet(open_release(whole.pk), skills, used)
    return _give(whole, outline, audiences, Purpose.WORKSHEET)


def _give(
    whole: Release, outline: Outline, audiences: Sequence[Audience], purpose: Purpose
) -> list[Assignment]:
    if not audiences:
        raise BadInput(_("Choose whom it is for."))
    with derived_release(whole, outline) as release:
        return [_assign(each, release, purpose, outline.skills) for each in audiences]


def _assign(
    audience: Audience, release: Release, purpose: Purpose, skills: Sequence[str] = ()
) -> Assignment:
    """If the same pupils have the same test waiting, as after a click in an old tab, give that."""
    own, for_everyone = audience.school_class, audience.chosen is None
    own.lock_to_add()
    pupils = set() if for_everyone else set(audience.pupils().values_list("pk", flat=True))
    if not for_everyone and not pupils:
        raise BadInput(_("None of those pupils is in {name}.").format(name=own))
    same = {"release": release, "purpose": purpose, "for_everyone": for_everyone}
    for waiting in own.assignments.filter(**same, attempts=None):
        if waiting.is_open and set(waiting.chosen.values_list("pk", flat=True)) == pupils:
            return waiting
    made = own.assignments.create(skills=list(skills), hidden=purpose == Purpose.WORKSHEET, **same)
    made.chosen.set(pupils)
    return made
