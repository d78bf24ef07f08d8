"""Whom a check is for: a whole class, or some of its pupils."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.record.reading import Standing, standing_of
from scoring.arrays import Mask


@dataclass(frozen=True)
class Audience:
    school_class: SchoolClass
    chosen: frozenset[int] | None = None  # None for everyone, with any who join later.

    def pupils(self) -> QuerySet[Examinee]:
        everyone = self.school_class.examinees.all()
        return everyone if self.chosen is None else everyone.filter(pk__in=self.chosen)


def who_has(standing: Standing) -> tuple[Mask, Mask]:
    """[pupil, skill]: they probably have it; and they may have, but no check has confirmed it.

    Teaching and practice raise a chance by themselves, which must not look like a result.
    """
    course, accept = standing.release.course, standing.release.findings.accept
    chances = standing.probability[:, course.columns]
    taught, practised = np.zeros((2, *chances.shape), dtype=bool)
    for row, result in enumerate(standing.results.values()):
        for mask, ids in ((taught, result["taught"]), (practised, result["practised"])):
            mask[row, [course.place[id] for id in ids if id in course.place]] = True
    likely, unconfirmed = chances >= 0.5, practised | (taught & (chances < accept[course.columns]))
    return likely & ~unconfirmed, likely & unconfirmed


def reteach_group(school_class: SchoolClass, skills: Collection[str]) -> frozenset[int]:
    """The pupils who, by their records, lack one of the skills or have yet to confirm it."""
    course = school_class.course
    if not (standing := course and standing_of(school_class.examinees.all(), course)):
        return frozenset()
    places = [at for id, at in standing.release.course.place.items() if id in skills]
    lacking = (~who_has(standing)[0][:, places]).sum(axis=1)
    return frozenset(pk for pk, lacks in zip(standing.results, lacking, strict=True) if lacks)
