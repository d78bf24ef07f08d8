"""A pupil's own view of a course: what they can do, and what to learn next.

It has no probabilities, and never says that a skill was failed.
"""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.core.errors import Refused
from cat_app.delivery.record.reading import record_of
from cat_app.delivery.record.replay import Replay
from cat_app.delivery.rounds import has_test_under_way, practising_classes, went_well
from cat_app.delivery.seen import Shown, shown_to
from cat_app.delivery.supervision import end_overdue
from cat_app.practice.activity import practice_of
from cat_app.practice.pool import pool_for
from cat_app.reports.course_map import CourseMap
from itembank.releases.opening import open_release
from itembank.releases.whole_course import course_release

_MOST_SUGGESTED = 3
_SURE, _PROMISING = 0.9, 0.7
_REVIEWED_AFTER = timedelta(days=14)


class Status(TextChoices):
    CAN_DO = "can_do", gettext_lazy("You can do this")
    PRACTISED = "practised", gettext_lazy("Practised")
    PROMISING = "promising", gettext_lazy("Looking good")
    NEXT = "next", gettext_lazy("Up next")
    STARTED = "started", gettext_lazy("You have made a start")
    TO_COME = "to_come", gettext_lazy("Still to explore")


class Why(TextChoices):
    """A skill is suggested for the first of these that applies."""

    STEERED = "steered", gettext_lazy("Your teacher chose this.")
    TAUGHT = "taught", gettext_lazy("Your class has been learning this.")
    READY = "ready", gettext_lazy("You are ready for this.")
    IN_ORDER = "in_order", gettext_lazy("This is a good one to try.")
    FADING = "fading", gettext_lazy("It has been a while. Keep this one fresh.")


@dataclass(frozen=True)
class Suggestion:
    id: str
    label: str
    why: Why


@dataclass(frozen=True)
class MappedSkill:
    id: str
    label: str
    status: Status
    can_practise: bool


@dataclass(frozen=True)
class MappedStrand:
    label: str
    skills: list[MappedSkill]


class PupilMap:
    """Of the class's course. The pupil's other classes that practise it can steer too.

    Raises Refused if the pupil may not practise it now.
    """

    def __init__(self, examinee: Examinee, school_class: SchoolClass) -> None:
        self.examinee, self.school_class = examinee, school_class
        self._classes = list(practising_classes(examinee).filter(course=school_class.course_id))
        bank = school_class.course if school_class in self._classes else None
        if not bank or not (release := course_release(bank)):
            raise Refused(_("There is no practice for you here just now."))
        end_overdue(examinee.attempts.all())
        refuse_during_a_test(examinee)
        self.bank, self.release, self.opened = bank, release, open_release(release.pk)
        self.pool = pool_for(release, examinee.classes.all())
        record = record_of(examinee, bank)
        is_usable = record and record.release_id == release.pk
        result = record.result if record and is_usable else Replay.from_start(self.opened).result
        # Until a test has placed them, the probabilities are only those of a typical pupil.
        self._is_placed = bool(result["asked"])
        self._probability, self._course = result["probability"], self.opened.course
        self._tiles = {tile.skill.id: tile for tile in CourseMap(self.opened, result).tiles}
        self._chances = {id: tile.finding.probability for id, tile in self._tiles.items()}
        self._practice = practice_of([examinee.pk], bank)[examinee.pk]
        self._can_do = {id for id, tile in self._tiles.items() if tile.side > 0 and self._is_placed}
        self._went_well = {
            id
            for id, own in self._practice.items()
            if went_well(own.outcomes) and self._chances.get(id, 0) >= 0.5
        }

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        found: dict[str, Why] = {}
        finders = (self._steered, self._taught, self._ready, self._in_order, self.fading)
        for why, find in zip(Why, finders, strict=True):
            if len(found) < _MOST_SUGGESTED:
                found |= {id: why for id in find() if id in self.pool and id not in found}
        best = list(found.items())[:_MOST_SUGGESTED]
        return [Suggestion(id, self._tiles[id].skill.label, why) for id, why in best]

    @cached_property
    def skills(self) -> list[MappedSkill]:
        return [
            MappedSkill(id, tile.skill.label, self._status(id), id in self.pool)
            for id, tile in self._tiles.items()
        ]

    @cached_property
    def strands(self) -> list[MappedStrand]:
        return [
            MappedStrand(strand.label, [self.skills[at] for at in strand.members])
            for strand in self._course.strands
        ]

    @cached_property
    def shown(self) -> dict[str, Shown]:
        return shown_to(self.examinee, self.bank.key)

    @property
    def mastered(self) -> int:
        """In a large course, most skills have no verdict of their own, so it is an estimate."""
        if not (self._is_placed and self._course.is_large):
            return len(self._can_do)
        expected = sum(p for id, p in self._chances.items() if not self._is_practised(id))
        return max(round(expected), len(self._can_do))

    def count(self, status: Status) -> int:
        return sum(skill.status is status for skill in self.skills)

    def fading(self) -> list[str]:
        """Skills that the pupil has met and probably has, but not lately and no longer surely.

        The least sure come first.
        """
        doubtful = [id for id in self.pool if 0.5 <= self._chances[id] < _SURE]
        fragments, since = self.opened.compiled.fragments, timezone.now() - _REVIEWED_AFTER
        long_ago, lately = set[str](), set[str]()
        for task, each in self.shown.items() if doubtful else ():
            if task in fragments:
                (long_ago if each.when < since else lately).update(fragments[task].skills)
        return sorted(
            filter((long_ago - lately).__contains__, doubtful), key=self._chances.__getitem__
        )

    def _status(self, id: str) -> Status:
        if id in self._can_do:
            return Status.CAN_DO
        if self._is_practised(id):
            return Status.PRACTISED
        if any(each.id == id for each in self.suggestions):
            return Status.NEXT
        if self._is_placed and self._chances[id] >= _PROMISING:
            return Status.PROMISING
        return Status.STARTED if id in self._practice else Status.TO_COME

    def _is_practised(self, id: str) -> bool:
        """The record does not call a skill practised if it was sure of it beforehand."""
        tile = self._tiles[id]
        return tile.is_practised or (id in self._went_well and not tile.is_asked)

    def _steered(self) -> list[str]:
        """Unless practice has lately gone well, or a test has shown mastery since any teaching."""
        since = timezone.now() - _REVIEWED_AFTER
        steered = {id for each in self._classes for id in each.practice_skills}
        steered -= {id for id in self._went_well if self._practice[id].when >= since}
        return [
            id
            for id, tile in self._tiles.items()
            if id in steered and not (id in self._can_do and tile.is_asked and not tile.is_taught)
        ]

    def _taught(self) -> list[str]:
        """Only those within the pupil's reach, or a term's teaching would crowd out the rest."""
        done = self._went_well | self._can_do
        taught = [id for id, tile in self._tiles.items() if tile.is_taught and id not in done]
        return [id for id in reversed(taught) if not self._is_placed or not self._lacks_basis(id)]

    def _ready(self) -> list[str]:
        ready = self._course.ready(self._probability, len(self._tiles)) if self._is_placed else []
        return [skill.id for skill in ready]

    def _in_order(self) -> list[str]:
        """What is left, as it is taught. Until a test places them, from the class's stage."""
        left = [id for id in self._tiles if id not in self._can_do and id not in self._went_well]
        if self._is_placed:
            left = [id for id in left if self._chances[id] < _SURE]
        return sorted(left, key=lambda id: (id in self._passed_over, self._lacks_basis(id)))

    def _lacks_basis(self, id: str) -> bool:
        needs = [each for each in self._course.needs[id] if each in self._tiles]
        if self._is_placed:
            return any(self._chances[each] < 0.5 for each in needs)
        return not (self._went_well | self._passed_over).issuperset(needs)

    @cached_property
    def _passed_over(self) -> set[str]:
        stage = self.school_class.stage
        if self._is_placed or stage is None:
            return set()
        return {s.id for s in self._course.skills if s.stage is not None and s.stage < stage}


def refuse_during_a_test(examinee: Examinee) -> None:
    if has_test_under_way(examinee):
        raise Refused(_("Finish your test first. You can practise afterwards."))
