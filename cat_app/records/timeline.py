"""What has gone into one pupil's record in a course, and what has changed it since."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.record.models import Change, Occasion, Teaching
from itembank.models import ItemBank
from itembank.releases.opening import open_release
from itembank.releases.whole_course import course_release


class EntryKind(StrEnum):
    TEST = "test"
    PRACTICE = "practice"
    TEACHING = "teaching"
    CHANGE = "change"


@dataclass(frozen=True)
class Entry:
    """Of another teacher's class it gives no name, and no attempt to open."""

    kind: EntryKind
    when: datetime
    title: str
    school_class: str  # Empty if it is another teacher's.
    attempt: UUID | None = None  # A test's.
    on_paper: bool = False
    answers: int = 0
    rounds: int = 1
    since: datetime | None = None  # When the first of several rounds, or the changed test, was.
    skills: list[str] = field(default_factory=list)  # The names of those taught or practised.
    cause: str = ""  # Of a change.
    # The expected numbers of skills mastered. Only a change has the one before it.
    before: float | None = None
    after: float | None = None

    @property
    def about(self) -> int:
        return round(self.after or 0)


def timeline_of(pupil: Examinee, course: ItemBank, classes: QuerySet[SchoolClass]) -> list[Entry]:
    """Latest first, for a reader of these classes. Bring the record up to date beforehand."""
    names = dict(classes.values_list("pk", "name"))
    release = course_release(course)
    specs = open_release(release.pk).skills if release else {}

    def labels(skills: Collection[str]) -> list[str]:
        return [specs[id].label if id in specs else id for id in dict.fromkeys(skills)]

    own = {"record__examinee": pupil, "record__bank": course}
    entries = []
    for taught in Teaching.objects.filter(examinees=pupil, bank=course):
        where, skills = names.get(taught.school_class_id, ""), labels(taught.skills)
        entries.append(Entry(EntryKind.TEACHING, taught.when, _("Taught"), where, skills=skills))
    for occasion in with_attempts(Occasion.objects.filter(**own)):
        entry = entry_of(occasion, names)
        if occasion.is_practice:
            entry = replace(entry, skills=labels(skills_answered(occasion)))
        entries.append(entry)
    entries += [
        Entry(
            EntryKind.CHANGE,
            each.when,
            *_named(each.assignment, names),
            since=each.occasion,
            cause=each.get_cause_display(),
            before=each.before,
            after=each.after,
        )
        for each in Change.objects.filter(**own).select_related("assignment")
    ]
    return _with_practice_joined(sorted(entries, key=lambda each: each.when))[::-1]


def with_attempts(occasions: QuerySet[Occasion]) -> QuerySet[Occasion]:
    """For `entry_of`."""
    unread = ("attempt__result", "attempt__seen", "attempt__starting_belief")
    return occasions.select_related("assignment", "attempt").defer(*unread)


def entry_of(occasion: Occasion, names: dict[int, str]) -> Entry:
    """`names` are those of the reader's classes, by key."""
    title, where = _named(occasion.assignment, names)
    attempt, is_practice = occasion.attempt, occasion.is_practice
    return Entry(
        EntryKind.PRACTICE if is_practice else EntryKind.TEST,
        occasion.when,
        _("Practice") if is_practice else title,
        where,
        attempt=occasion.attempt_id if where and not is_practice else None,
        on_paper=bool(attempt and attempt.on_paper),
        answers=attempt.answered if attempt else 0,
        after=occasion.mastered,
    )


def skills_answered(occasion: Occasion) -> list[str]:
    """A skill is listed once for each answer that was about it."""
    return [
        id
        for skills, detail in occasion.evidence["answers"]
        for id in skills * (1 if occasion.is_practice else detail)
    ]


def tests_outside(pupil: Examinee, classes: QuerySet[SchoolClass]) -> QuerySet[Attempt]:
    """Those in these classes that no record holds, such as one that is under way. Latest first."""
    own = pupil.attempts.filter(assignment__school_class__in=classes, occasions=None)
    return own.exclude(kind=Kind.PRACTICE).select_related("assignment").order_by("-started")


def _named(assignment: Assignment | None, names: dict[int, str]) -> tuple[str, str]:
    """Its title and its class, as far as the reader may know them."""
    if not assignment:
        return _("Test"), ""
    where = names.get(assignment.school_class_id, "")
    return assignment.name if where else assignment.get_purpose_display(), where


def _with_practice_joined(entries: list[Entry]) -> list[Entry]:
    """Rounds in a row are one entry, or they would bury the tests."""
    joined: list[Entry] = []
    for entry in entries:
        last = joined[-1] if joined else None
        is_practice = last and last.kind is entry.kind is EntryKind.PRACTICE
        if last and is_practice and last.school_class == entry.school_class:
            joined[-1] = replace(
                entry,
                answers=last.answers + entry.answers,
                rounds=last.rounds + 1,
                since=last.since or last.when,
                skills=list(dict.fromkeys(last.skills + entry.skills)),
            )
        else:
            joined.append(entry)
    return joined
