"""Pupils who are in several classes, and what a teacher keeps of them on leaving one."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from cat_app.classes.models import Examinee, SchoolClass

_MEMBERSHIPS = Examinee.classes.through.objects


@transaction.atomic
def bring_in(school_class: SchoolClass, other: SchoolClass) -> None:
    """The other class's pupils join this one too, and keep their codes."""
    school_class.lock_to_add()
    new = list(other.examinees.exclude(pk__in=school_class.examinees.all()))
    school_class.examinees.add(*new)
    school_class.brought_in.add(*new)


def brought_from(school_class: SchoolClass, teacher: Any) -> QuerySet[Any]:
    """The places in the teacher's other classes that were filled with pupils from this one."""
    # Keys grow with time, so a lower one is a class that the pupil joined earlier.
    was_here_first = _MEMBERSHIPS.filter(
        schoolclass=school_class, examinee=OuterRef("examinee"), pk__lt=OuterRef("pk")
    )
    return _MEMBERSHIPS.filter(
        Exists(was_here_first),
        schoolclass__teachers=teacher,
        examinee__brought_into=F("schoolclass"),
    )


@transaction.atomic
def remove_teacher(school_class: SchoolClass, teacher: Any) -> int:
    """Also take its pupils out of the classes that the teacher brought them into, and count them.

    Their results there are not deleted, and show again if they are brought in again. A class that
    one of the remaining teachers also teaches keeps its pupils: that teacher can decide about it.
    """
    school_class.teachers.remove(teacher)
    shared = SchoolClass.objects.filter(teachers__in=school_class.teachers.all())
    going = brought_from(school_class, teacher).exclude(schoolclass__in=shared)
    count = going.values("examinee").distinct().count()
    going.delete()
    return count
