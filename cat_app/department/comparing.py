"""Classes side by side, and each year group's weakest skills, from the stored records.

Each course has its own skills, so classes are compared only with those that follow the same one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from django.db.models import Count, F, QuerySet

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.record.models import Teaching
from cat_app.delivery.record.reading import Standing, standing_of
from cat_app.records.growth import Gain, Growth, gains_in, growth_of
from itembank.models import ItemBank
from itembank.releases.course import Course, Skill
from scoring.arrays import Array, Mask


@dataclass(frozen=True)
class Group:
    """The pupils of a class or of a year. Its arrays have a row for each of `recorded`."""

    pupils: list[int]
    recorded: list[int]  # Those who have a record in the course.
    chances: Array  # [pupil, skill], of being mastered.
    asked: Mask  # [pupil, skill]
    gains: list[Gain]

    @property
    def mastered(self) -> float | None:
        """The mean number of skills."""
        return float(self.chances.sum(axis=1).mean()) if self.recorded else None

    @cached_property
    def growth(self) -> Growth | None:
        return growth_of(self.gains)


@dataclass(frozen=True)
class ClassRow(Group):
    school_class: SchoolClass
    due: Mask  # [skill]: the class should have it by now.
    # Without the teacher's own stage or a skill marked as taught, where most of its pupils work.
    assumed_stage: float | None


@dataclass(frozen=True)
class Gap:
    """A skill, among the pupils of a year who should have it by now."""

    skill: Skill
    pupils: int
    lacking: float  # The expected number.
    asked: int  # How many were asked about it. For the others it is inferred.
    classes: list[tuple[SchoolClass, float]]  # With the share that lacks it, the largest first.


@dataclass(frozen=True)
class YearGroup(Group):
    year: int | None
    classes: list[ClassRow]
    course: Course

    def weakest(self, most: int | None = None) -> list[Gap]:
        """The skills that the most pupils lack, of those that they should have by now."""
        row_of = {pupil: at for at, pupil in enumerate(self.recorded)}
        due = np.zeros(self.chances.shape, dtype=bool)
        for each in self.classes:
            due[[row_of[pupil] for pupil in each.recorded]] |= each.due
        lacking, pupils = ((1 - self.chances) * due).sum(axis=0), due.sum(axis=0)
        asked = (self.asked & due).sum(axis=0)
        order = [at for at in np.argsort(-lacking, kind="stable") if pupils[at]][:most]
        return [
            Gap(
                self.course.skills[at],
                int(pupils[at]),
                float(lacking[at]),
                int(asked[at]),
                self._shares_lacking(at),
            )
            for at in order
        ]

    def _shares_lacking(self, skill: int) -> list[tuple[SchoolClass, float]]:
        shares = [
            (each.school_class, 1 - float(each.chances[:, skill].mean()))
            for each in self.classes
            if each.recorded and each.due[skill]
        ]
        return sorted(shares, key=lambda pair: -pair[1])


@dataclass(frozen=True)
class Comparison:
    years: list[YearGroup]
    waiting: int  # How many pupils' records are still being brought up to date.


def courses_followed(classes: QuerySet[SchoolClass]) -> list[ItemBank]:
    """By classes that are not archived, the one with most of them first."""
    followed = [each.course for each in classes.filter(archived=None).select_related("course")]
    banks = {each for each in followed if each}
    return sorted(banks, key=lambda bank: (-followed.count(bank), bank.pk))


def compare(classes: QuerySet[SchoolClass], bank: ItemBank) -> Comparison:
    """Those of the classes that follow this course and are not archived, by year."""
    following = classes.filter(archived=None, course=bank).prefetch_related("teachers")
    listed = list(following.order_by(F("year").asc(nulls_last=True), "sort_key", "pk"))
    if not (standing := standing_of(Examinee.objects.filter(classes__in=listed), bank)):
        return Comparison([], 0)
    figures, by_year = _Figures(listed, bank, standing), groupby(listed, lambda each: each.year)
    return Comparison([figures.of_year(year, list(own)) for year, own in by_year], standing.waiting)


def _taught(sizes: Mapping[int, int], bank: ItemBank) -> dict[int, set[str]]:
    """By class: the skills taught to at least half of it, or set for all of it, this year or
    before it moved up. `sizes` are the numbers of pupils.
    """
    before = dict(SchoolClass.objects.exclude(archived=None).values_list("successor", "pk"))
    became = {}
    for present in sizes:
        key: int | None = present
        while key:
            became[key], key = present, before.get(key)
    taught, columns = defaultdict(set), ("school_class", "skills")
    teachings = Teaching.objects.filter(school_class__in=became, bank=bank)
    counted = teachings.annotate(pupils=Count("examinees"))
    for pk, skills, pupils in counted.values_list(*columns, "pupils"):
        if 2 * pupils >= sizes[became[pk]]:
            taught[became[pk]].update(skills)
    work = Assignment.objects.filter(school_class__in=became, release__bank=bank, for_everyone=True)
    for pk, skills in work.values_list(*columns):
        taught[became[pk]].update(skills)
    return taught


class _Figures:
    """Reads what all the classes need in a fixed number of queries."""

    def __init__(self, classes: Sequence[SchoolClass], bank: ItemBank, standing: Standing) -> None:
        self.course, self.gains = standing.release.course, gains_in(classes)
        self.members: dict[int, list[int]] = {each.pk: [] for each in classes}
        places = Examinee.classes.through.objects.filter(schoolclass__in=classes)
        by_name = places.order_by("examinee__sort_key", "examinee")
        for school_class, pupil in by_name.values_list("schoolclass", "examinee"):
            self.members[school_class].append(pupil)
        self.taught = _taught({pk: len(own) for pk, own in self.members.items()}, bank)
        results, self.probability = standing.results, standing.probability
        self.row_of = {pupil: at for at, pupil in enumerate(results)}
        self.asked = np.array([self._among(each["asked"]) for each in results.values()])

    def of_year(self, year: int | None, classes: list[SchoolClass]) -> YearGroup:
        rows = [self._of_class(each) for each in classes]
        pupils = list(dict.fromkeys(pupil for row in rows for pupil in row.pupils))
        gains = [gain for row in rows for gain in row.gains]
        return YearGroup(pupils, *self._records(pupils), gains, year, rows, self.course)

    def _of_class(self, school_class: SchoolClass) -> ClassRow:
        pupils, course = self.members[school_class.pk], self.course
        recorded, chances, asked = self._records(pupils)
        due, stage, assumed = self._among(self.taught[school_class.pk]), school_class.stage, None
        if course.bands and stage is None and recorded and not due.any():
            stages = course.stage(self.probability[[self.row_of[each] for each in recorded]])
            stage = assumed = float(np.quantile(stages, 0.5, method="higher"))
        if course.bands and stage is not None:
            due |= [skill.stage is not None and skill.stage < stage for skill in course.skills]
        if not course.is_large and not due.any():  # It is one chapter, which the class was set.
            due[:], assumed = True, None
        gains = self.gains.get(school_class.pk, [])
        return ClassRow(pupils, recorded, chances, asked, gains, school_class, due, assumed)

    def _records(self, pupils: list[int]) -> tuple[list[int], Array, Mask]:
        if not (recorded := [each for each in pupils if each in self.row_of]):
            empty = np.zeros((0, len(self.course.skills)))
            return [], empty, empty > 0
        rows = [self.row_of[each] for each in recorded]
        return recorded, self.probability[rows][:, self.course.columns], self.asked[rows]

    def _among(self, ids: Iterable[str]) -> Mask:
        """[skill]. An id may be of a skill that has since left the course."""
        place = self.course.place
        mask = np.zeros(len(place), dtype=bool)
        mask[[place[id] for id in ids if id in place]] = True
        return mask
