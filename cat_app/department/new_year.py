"""A new school year: classes move up and the old ones are archived, which can be undone.

Records belong to pupils and not to classes, so they need no moving.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cat_app.classes.models import LAST_YEAR, NAME_LENGTH, Examinee, SchoolClass
from cat_app.core.errors import Refused
from cat_app.delivery import supervision
from cat_app.delivery.answering import end_rounds
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.sitting import lock_examinees

# Teachers may move their own classes weeks before an administrator moves the rest of the school.
_SAME_NEW_YEAR = timedelta(days=180)
_CALENDAR_YEARS = re.compile(r"(?<!\d)20\d\d(?:[-–/](?:20)?\d\d)?(?!\d)")
_YEAR_GROUP = re.compile(r"(?:^|\b(?:year|grade|yr|y) ?)(\d\d?)(?!\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Proposal:
    """What the preview says about one class."""

    school_class: SchoolClass
    name: str  # Suggested for its successor.
    pupils: int
    under_way: int  # Attempts that archiving would end.
    is_on_platform: bool
    has_just_moved: bool

    @property
    def may_move(self) -> bool:
        return not self.is_on_platform and self.school_class.year != LAST_YEAR


def propose(classes: QuerySet[SchoolClass]) -> list[Proposal]:
    """For those of the classes that are not archived, by year."""
    current = classes.filter(archived=None)
    running = Attempt.objects.filter(assignment__school_class__in=current, finished=None)
    tests = running.exclude(kind=Kind.PRACTICE).order_by()
    under_way = dict(tests.values_list("assignment__school_class").annotate(Count("pk")))
    on_platform = _on_platform(current)
    lately = timezone.now() - _SAME_NEW_YEAR
    moved = SchoolClass.objects.filter(successor=OuterRef("pk"), archived__gt=lately)
    rows = current.annotate(pupils=Count("examinees", distinct=True), has_just_moved=Exists(moved))
    return [
        Proposal(
            each,
            next_name(each.name, each.year),
            each.pupils,
            under_way.get(each.pk, 0),
            each.pk in on_platform,
            each.has_just_moved,
        )
        for each in sorted(
            rows.order_by("sort_key", "pk").prefetch_related("teachers"),
            key=lambda each: (each.year is None, each.year),
        )
    ]


def next_name(name: str, year: int | None) -> str:
    """7B becomes 8B, and “Maths 2026–27” becomes “Maths 2027–28”. “Set 2” stays as it is."""

    def later(number: re.Match[str]) -> str:
        return str(int(number[0]) + 1).zfill(len(number[0]))

    name = _CALENDAR_YEARS.sub(lambda years: re.sub(r"\d+", later, years[0]), name)
    found = _YEAR_GROUP.search(name)
    if year is not None and not (found and int(found[1]) == year):
        found = re.search(rf"(?<![\d/–-])({year})(?!\d)", name)
    if found:
        name = name[: found.start(1)] + re.sub(r"\d+", later, found[1]) + name[found.end(1) :]
    return name[:NAME_LENGTH]


def move_up(names: Mapping[int, str | None]) -> list[SchoolClass]:
    """Archive the classes with these keys, give each a successor of that name, and return them.

    A class whose name is None is only archived. One that is archived already is left out, so a
    repeat does no harm. Attempts under way are ended, and what was answered in them counts.
    """
    with transaction.atomic():
        classes = _locked(SchoolClass.objects.filter(pk__in=names, archived=None))
        moving = [each for each in classes if names[each.pk] and not each.successor_id]
        _refuse_unmovable(moving)
        now = timezone.now()
        for each in classes:
            each.archived = now
        for each in moving:
            each.successor = _successor(each, str(names[each.pk]))
        SchoolClass.objects.bulk_update(classes, ["archived", "successor"])
        _copy_pupils({each.pk: each.successor_id for each in moving})
    # Each is ended in a transaction of its own, so that nobody else's test waits for them all.
    running = Attempt.objects.filter(assignment__school_class__in=list(names))
    end_rounds(running)
    supervision.for_each_running(running, supervision.end)
    return classes


def restorable(classes: QuerySet[SchoolClass]) -> QuerySet[SchoolClass]:
    """Of all that someone may change. A class that moved up to another teacher is not theirs."""
    return classes.filter(Q(successor=None) | Q(successor__in=classes)).exclude(archived=None)


@transaction.atomic
def restore(classes: QuerySet[SchoolClass]) -> list[SchoolClass]:
    """Take classes out of the archive, and return those that were in it.

    Each one's successor is deleted unless that would lose something. Then it stays `successor`.
    """
    archived = classes.exclude(archived=None)
    both = [*archived.values_list("pk", flat=True), *archived.values_list("successor", flat=True)]
    _locked(SchoolClass.objects.filter(pk__in=both))
    restored = list(archived.select_related("successor"))
    for each in restored:
        if each.successor and _is_unused(each.successor, each):
            each.successor.delete()
            each.successor = None
        each.archived = None
        each.save(update_fields=["archived", "successor"])
    return restored


def _locked(classes: QuerySet[SchoolClass]) -> list[SchoolClass]:
    return list(classes.select_for_update(no_key=True).order_by("pk"))


def _on_platform(classes: QuerySet[SchoolClass]) -> set[int]:
    """A learning platform decides who is in these, and next year's course makes its own class."""
    return set(classes.filter(platform_course__isnull=False).values_list("pk", flat=True))


def _refuse_unmovable(classes: list[SchoolClass]) -> None:
    on_platform = _on_platform(SchoolClass.objects.filter(pk__in=[each.pk for each in classes]))
    for each in classes:
        if each.pk in on_platform or each.year == LAST_YEAR:
            raise Refused(_("{name} can be archived, but cannot move up.").format(name=each))


def _successor(old: SchoolClass, name: str) -> SchoolClass:
    year = None if old.year is None else old.year + 1
    new = SchoolClass.objects.create(
        name=name,
        year=year,
        # A stage may be a chapter, which the holidays do not advance.
        stage=year if old.stage == old.year else old.stage,
        course_id=old.course_id,
        practice=old.practice,
        simulated=old.simulated,
    )
    new.teachers.set(old.teachers.all())
    return new


def _copy_pupils(successors: Mapping[int, int | None]) -> None:
    """In the order in which they joined, from which `sharing` tells whose pupils they were."""
    lock_examinees(Examinee.objects.filter(classes__in=successors).values_list("pk", flat=True))
    through: Any
    for through in (Examinee.classes.through, Examinee.brought_into.through):
        places = through.objects.filter(schoolclass__in=successors).order_by("pk")
        copies = [
            through(examinee_id=pupil, schoolclass_id=successors[old])
            for pupil, old in places.values_list("examinee", "schoolclass")
        ]
        through.objects.bulk_create(copies, 500)


def _is_unused(new: SchoolClass, old: SchoolClass) -> bool:
    return not (
        new.archived
        or new.assignments.exists()
        or new.teachings.exists()
        or new.examinees.exclude(pk__in=old.examinees.all()).exists()
        or new.teachers.exclude(pk__in=old.teachers.all()).exists()
    )
