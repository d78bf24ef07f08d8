"""A class on the map of its course: how many pupils have each skill, and what has been taught."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from django.db.models import Exists, OuterRef

from cat_app.checks.audiences import who_has
from cat_app.classes.models import SchoolClass
from cat_app.delivery.record.models import Occasion
from cat_app.delivery.record.reading import Standing
from cat_app.reports.overview import divisions
from cat_app.reports.wording import skills_mastered
from itembank.releases.course import Skill
from itembank.releases.outlines import askable

_SHADES, _MOST_READY = 5, 3


@dataclass(frozen=True)
class SkillRow:
    skill: Skill
    have: int  # Pupils who probably have it.
    may_have: int  # Others, whose teaching or practice no check has confirmed.
    ready: int  # Pupils who are ready to learn it.
    asked: int  # Pupils whom a test has asked about it.
    shade: int | None  # None until anyone has a record.
    taught: datetime | None  # When it last was.
    is_taught_to_all: bool
    has_questions: bool
    is_steered_to: bool


@dataclass(frozen=True)
class StrandRow:
    id: str
    label: str
    skills: list[SkillRow]
    mastered: int | None  # The class's mean.

    @property
    def summary(self) -> str:
        return "" if self.mastered is None else skills_mastered(self.mastered, len(self.skills))

    @property
    def taught(self) -> int:
        return sum(bool(each.taught) for each in self.skills)


class ClassMap:
    def __init__(self, school_class: SchoolClass, standing: Standing) -> None:
        self.school_class, self.standing = school_class, standing
        self.course, self.pupils = standing.release.course, len(standing.results)

    @property
    def typical(self) -> int:
        """The median pupil's number of skills, as in a test's report."""
        mastered = self.course.mastered(self.standing.probability).round()
        return int(np.quantile(mastered, 0.5, method="nearest"))

    @cached_property
    def is_placed(self) -> bool:
        """Have most of those with a record been tested on the whole course?"""
        placed = Occasion.objects.filter(
            record__examinee__classes=self.school_class,
            record__bank=self.school_class.course_id,
            is_placed=True,
        )
        return 2 * placed.order_by().values("record").distinct().count() > self.pupils

    @property
    def asked(self) -> int:
        """The skills that a test has asked anyone about."""
        return sum(bool(each.asked) for each in self.skills)

    @cached_property
    def skills(self) -> list[SkillRow]:
        probability = self.standing.probability
        have, may_have = (each.sum(axis=0).tolist() for each in who_has(self.standing))
        ready = np.count_nonzero(self.course.readiness(probability), axis=0).tolist()
        tested, (taught, to_all) = askable(self.standing.release), self._taught()
        asked = Counter(id for result in self.standing.results.values() for id in result["asked"])
        steered = self.school_class.practice_skills if self.school_class.practice else []
        return [
            SkillRow(
                skill,
                have[at],
                may_have[at],
                ready[at],
                asked[skill.id],
                min(_SHADES * have[at] // self.pupils, _SHADES - 1) if self.pupils else None,
                taught.get(skill.id),
                is_taught_to_all=skill.id in to_all,
                has_questions=skill.id in tested,
                is_steered_to=skill.id in steered,
            )
            for at, skill in enumerate(self.course.skills)
        ]

    @cached_property
    def strands(self) -> list[StrandRow]:
        totals = self.standing.probability[:, self.course.columns].sum(axis=0)
        return [
            StrandRow(
                id,
                label,
                [self.skills[at] for at in members],
                round(totals[members].sum() / self.pupils) if self.pupils else None,
            )
            for id, label, members in divisions(self.course)
        ]

    @property
    def ready(self) -> list[SkillRow]:
        """The skills that most pupils are ready to learn."""
        ready = (each for each in self.skills if each.ready and each.has_questions)
        return sorted(ready, key=lambda each: -each.ready)[:_MOST_READY]

    @property
    def taught(self) -> int:
        return sum(each.taught for each in self.strands)

    def _taught(self) -> tuple[dict[str, datetime], set[str]]:
        """When each skill was last taught, and those that every pupil has been taught."""
        own = self.school_class.teachings.filter(bank=self.school_class.course_id)
        missed = self.school_class.examinees.exclude(teachings=OuterRef("pk"))
        rows = own.annotate(is_partial=Exists(missed)).values_list("skills", "when", "is_partial")
        return (
            {id: when for skills, when, _is_partial in rows for id in skills},
            {id for skills, _when, is_partial in rows if not is_partial for id in skills},
        )
