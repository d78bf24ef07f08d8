"""Who has practised what, and who is stuck. It reads the rounds' stored results alone."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.record.reading import standing_of
from cat_app.delivery.rounds import Outcome, is_stuck
from itembank.models import ItemBank

LATELY = timedelta(days=14)


@dataclass
class Practised:
    """One pupil's practice of one skill."""

    skill: str
    when: datetime  # The last time.
    outcomes: list[str] = field(default_factory=list)

    @property
    def asked(self) -> int:
        return len(self.outcomes)

    @property
    def right(self) -> int:
        """Without a hint."""
        return self.outcomes.count(Outcome.RIGHT)

    @property
    def hinted(self) -> int:
        return self.outcomes.count(Outcome.HINTED)

    @property
    def rushed(self) -> int:
        return self.outcomes.count(Outcome.RUSHED)


@dataclass(frozen=True)
class Stuck:
    school_class_id: int
    examinee: Examinee
    skill: str
    label: str
    when: datetime
    asked: int
    right: int


def practice_of(
    pupils: Iterable[int], bank: ItemBank, since: datetime | None = None
) -> dict[int, dict[str, Practised]]:
    """By pupil and skill, in whichever class they did it. Rounds under way are included."""
    rounds = Attempt.objects.filter(kind=Kind.PRACTICE, examinee__in=pupils, scored_by__bank=bank)
    rounds = rounds.filter(last_active__gte=since) if since else rounds
    found: dict[int, dict[str, Practised]] = defaultdict(dict)
    rows = rounds.order_by("started").values_list("examinee", "last_active", "result__practice")
    for pupil, when, by_skill in rows:
        for skill, outcomes in (by_skill or {}).items():
            own = found[pupil].setdefault(skill, Practised(skill, when))
            own.when = when
            own.outcomes += outcomes
    return found


def stuck_pupils(classes: QuerySet[SchoolClass], since: datetime | None = None) -> list[Stuck]:
    """Those whose latest answers on a skill were mostly wrong, and whose record does not say that
    they have it after all. The latest come first. The queries are for each course, not each class.
    """
    since, current = since or timezone.now() - LATELY, classes.filter(archived=None)
    places = Examinee.classes.through.objects.filter(schoolclass__in=current)
    stuck = []
    for bank in ItemBank.objects.filter(pk__in=current.values("course")):
        here = places.filter(schoolclass__course=bank)
        practice = practice_of(here.values_list("examinee", flat=True), bank, since)
        failing = {
            pupil: failed
            for pupil, own in practice.items()
            if (failed := [each for each in own.values() if is_stuck(each.outcomes)])
        }
        if not failing or not (
            standing := standing_of(Examinee.objects.filter(pk__in=failing), bank)
        ):
            continue
        course = standing.release.course
        for place in here.filter(examinee__in=failing).select_related("examinee"):
            result = standing.results.get(place.examinee_id)
            for each in (each for each in failing[place.examinee_id] if each.skill in course.place):
                skill = course.skills[course.place[each.skill]]
                if not result or result["probability"][skill.finding] < 0.5:
                    facts = (skill.id, skill.label, each.when, each.asked, each.right)
                    stuck.append(Stuck(place.schoolclass_id, place.examinee, *facts))
    return sorted(stuck, key=lambda each: each.when, reverse=True)
