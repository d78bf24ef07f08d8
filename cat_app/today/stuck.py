"""Pupils who are stuck on a skill, after reteaching or in practice.

One leaves the list on mastering the skill, on being taught it or given work on it again, or after
two weeks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple

from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cat_app.classes.models import Assignment, Examinee, Purpose, SchoolClass
from cat_app.delivery.record.models import Occasion, Record, Teaching
from cat_app.practice.activity import stuck_pupils
from cat_app.today.needs import Matter, NamedPupil, Need
from itembank.releases.opening import open_release

_LATELY = timedelta(days=14)
_REMEMBERED = timedelta(days=60)  # A check before that was part of teaching the skill another time.
_OF_CHOSEN_SKILLS = (Purpose.CHECK, Purpose.WORKSHEET)


class _Case(NamedTuple):
    school_class: int
    pupil: int
    skill: str


Times = dict[_Case, list[datetime]]
Found = Iterator[tuple[_Case, str, datetime]]  # With the skill's name, and when it was found.


def needs_of_stuck_pupils(classes: Sequence[SchoolClass]) -> Iterator[Need]:
    """One for each class and skill, those with the most pupils first."""
    now, by_key = timezone.now(), {each.pk: each for each in classes}
    taught, given = _taught(classes, now - _LATELY), _given(classes, now - _LATELY)
    in_practice = (
        (_Case(each.school_class_id, each.examinee.pk, each.skill), each.label, each.when)
        for each in stuck_pupils(SchoolClass.objects.filter(pk__in=by_key), now - _LATELY)
    )
    found = {Matter.STUCK: _after_reteaching(by_key, taught, now)}
    groups: dict[tuple[Matter, int, str, str], list[int]] = defaultdict(list)
    listed = set()
    for matter, cases in (found | {Matter.FAILING_PRACTICE: in_practice}).items():
        for case, label, when in cases:
            if case not in listed and all(each <= when for each in taught[case] + given[case]):
                groups[matter, case.school_class, case.skill, label].append(case.pupil)
                listed.add(case)
    pupils = Examinee.objects.filter(pk__in={case.pupil for case in listed}).only("name")
    for matter, pk, skill, label in sorted(groups, key=lambda key: (-len(groups[key]), key)):
        own = [each for each in pupils if each.pk in groups[matter, pk, skill, label]]
        yield _need(matter, by_key[pk], skill, label, own)


def _need(
    matter: Matter, school_class: SchoolClass, skill: str, label: str, pupils: list[Examinee]
) -> Need:
    """Its page is the class's, with the skill and the pupils ticked."""
    if matter == Matter.STUCK:
        text = ngettext(
            "{count} pupil still lacks it after reteaching and another check.",
            "{count} pupils still lack it after reteaching and another check.",
            len(pupils),
        )
    else:
        text = ngettext(
            "{count} pupil keeps getting it wrong in practice.",
            "{count} pupils keep getting it wrong in practice.",
            len(pupils),
        )
    sheet = {"course": school_class.course_id, "skill": skill}
    ticks = {"skills": skill, "pupils": [each.pk for each in pupils]}
    return Need(
        matter,
        school_class,
        label,
        text.format(count=len(pupils)),
        _("Set work"),
        reverse("class", args=[school_class.pk], query=ticks),
        skill=skill,
        pupils=[
            NamedPupil(each.pk, each.name, reverse("pupil", args=[each.pk], query=sheet))
            for each in pupils
        ],
    )


def _after_reteaching(classes: dict[int, SchoolClass], taught: Times, now: datetime) -> Found:
    """A skill that is ticked for a check counts as just taught, so a second check is reteaching."""
    retaught: dict[tuple[int, int | None], list[tuple[_Case, datetime]]] = defaultdict(list)
    for case, checks in _checked(list(classes.values()), now - _REMEMBERED).items():
        last = max(checks + taught[case])
        if last > min(checks) and last > now - _LATELY:
            retaught[case.pupil, classes[case.school_class].course_id].append((case, last))
    records = Record.objects.filter(
        examinee__in={pupil for pupil, _course in retaught}, release__isnull=False
    )
    for pupil, bank, release, result in records.values_list(
        "examinee", "bank", "release", "result"
    ):
        for case, when in retaught[pupil, bank]:
            course = open_release(release).course
            is_checked = case.skill in result["asked"] and case.skill not in result["taught"]
            if is_checked and case.skill in course.place:
                skill = course.skills[course.place[case.skill]]
                if result["probability"][skill.finding] < 0.5:
                    yield case, skill.label, when


def _checked(classes: Sequence[SchoolClass], since: datetime) -> Times:
    occasions = Occasion.objects.filter(
        assignment__school_class__in=classes,
        assignment__purpose__in=_OF_CHOSEN_SKILLS,
        record__bank=F("assignment__school_class__course"),
        record__examinee__classes=F("assignment__school_class"),
        when__gte=since,
    )
    columns = ("assignment__school_class", "record__examinee", "assignment__skills", "when")
    return _by_case(occasions.order_by().values_list(*columns))


def _taught(classes: Sequence[SchoolClass], since: datetime) -> Times:
    teachings = Teaching.objects.filter(
        school_class__in=classes, bank=F("school_class__course"), when__gte=since
    )
    return _by_case(teachings.values_list("school_class", "examinees", "skills", "when"))


def _given(classes: Sequence[SchoolClass], since: datetime) -> Times:
    own = Assignment.objects.filter(
        school_class__in=classes, purpose__in=_OF_CHOSEN_SKILLS, created__gte=since
    )
    rows = [
        own.filter(for_everyone=everyone).values_list("school_class", pupils, "skills", "created")
        for everyone, pupils in [(True, "school_class__examinees"), (False, "chosen")]
    ]
    return _by_case(chain(*rows))


def _by_case(rows: Iterable[tuple[int, int, list[str], datetime]]) -> Times:
    times: Times = defaultdict(list)
    for school_class, pupil, skills, when in rows:
        for skill in skills:
            times[_Case(school_class, pupil, skill)].append(when)
    return times
