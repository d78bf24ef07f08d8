"""How many skills pupils have gained, from the occasions in their records.

Only supervised occasions count, and only once the pupil has been placed on the whole course. Before
that most skills are merely unknown, and finding out about them would look like growth.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np
import scipy
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.record.models import Occasion
from scoring.arrays import Array, Mask

_UPPER = 0.95  # The quantile at the top of a 90% interval.
_FEWEST_FOR_SPREAD = 3
_TO_CATCH_UP = timedelta(days=7)


class Estimate(NamedTuple):
    """Of the number of skills that one pupil has mastered."""

    when: datetime
    mastered: float
    sd: float


class Gain(NamedTuple):
    pupil: int
    first: Estimate
    last: Estimate


@dataclass(frozen=True)
class Growth:
    """In skills mastered, as a mean over the pupils who were checked at least twice."""

    pupils: int
    since: datetime  # When the median pupil was first checked.
    before: float
    after: float
    margin: float  # Half of the 90% interval.

    @property
    def gain(self) -> float:
        return self.after - self.before

    @property
    def low(self) -> float:
        return self.gain - self.margin

    @property
    def high(self) -> float:
        return self.gain + self.margin

    @property
    def is_clear(self) -> bool:
        return abs(self.gain) > self.margin


@dataclass(frozen=True)
class Point:
    """The mean number of skills mastered, on a day when at least half of a group was checked."""

    day: date
    mastered: float
    margin: float  # Half of the 90% interval.
    pupils: int  # Those who were checked.


def gains_in(
    classes: Iterable[SchoolClass], since: datetime | None = None
) -> dict[int, list[Gain]]:
    """By class: each pupil's first and last occasions there. Two queries, which read only those."""
    own = _measured(Occasion.objects.all(), since).filter(
        record__examinee=OuterRef("examinee"),
        record__bank=OuterRef("schoolclass__course"),
        assignment__school_class=OuterRef("schoolclass"),
    )
    members: QuerySet[Any] = Examinee.classes.through.objects.filter(
        schoolclass__in=classes
    ).annotate(
        first=Subquery(own.order_by("when").values("pk")[:1]),
        last=Subquery(own.order_by("-when").values("pk")[:1]),
    )
    ends = list(members.values_list("schoolclass", "examinee", "first", "last"))
    rows = Occasion.objects.filter(pk__in=[pk for row in ends for pk in row[2:] if pk])
    found = {pk: Estimate(*rest) for pk, *rest in rows.values_list("pk", *Estimate._fields)}
    gains = defaultdict(list)
    for school_class, pupil, first, last in ends:
        # A record may have been rebuilt between the two queries.
        if first != last and first in found and last in found:
            gains[school_class].append(Gain(pupil, found[first], found[last]))
    return gains


def growth_of(gains: Iterable[Gain]) -> Growth | None:
    """A pupil who is in several classes counts once, over the longest time.

    The margin is the wider of a paired t interval and that of the uncertainty about each pupil.
    """
    longest_last = sorted(gains, key=lambda each: each.last.when - each.first.when)
    if not (own := list({each.pupil: each for each in longest_last}.values())):
        return None
    before, after = np.array([(each.first.mastered, each.last.mastered) for each in own]).T
    margin = _margin([np.hypot(each.first.sd, each.last.sd) for each in own])
    if (pupils := len(own)) >= _FEWEST_FOR_SPREAD:
        error = (after - before).std(ddof=1) / np.sqrt(pupils)
        margin = max(margin, float(scipy.special.stdtrit(pupils - 1, _UPPER) * error))
    since = median_low(each.first.when for each in own)
    return Growth(pupils, since, float(before.mean()), float(after.mean()), margin)


def growth_over(occasions: QuerySet[Occasion]) -> Growth | None:
    """From one pupil's occasions in one course."""
    own = _estimates(occasions)
    return growth_of([Gain(0, own[0], own[-1])]) if len(own) > 1 else None


def progress_of(occasions: QuerySet[Occasion]) -> list[Point]:
    """From one pupil's occasions in one course."""
    return _line([(0, each) for each in _estimates(occasions)])


def progress_in(
    classes: Iterable[SchoolClass], since: datetime | None = None
) -> dict[int, list[Point]]:
    """By class, from its present pupils' occasions there. One query."""
    school_class = "assignment__school_class"
    occasions = _measured(Occasion.objects.all(), since).filter(
        assignment__school_class__in=classes,
        record__bank=F(f"{school_class}__course"),
        record__examinee__classes=F(school_class),
    )
    rows = defaultdict(list)
    for pk, pupil, *rest in occasions.values_list(school_class, "record", *Estimate._fields):
        rows[pk].append((pupil, Estimate(*rest)))
    return {pk: _line(own) for pk, own in rows.items()}


def _measured(occasions: QuerySet[Occasion], since: datetime | None = None) -> QuerySet[Occasion]:
    measured = occasions.filter(is_practice=False, is_placed=True).order_by("when")
    return measured.filter(when__gte=since) if since else measured


def _estimates(occasions: QuerySet[Occasion]) -> list[Estimate]:
    return [Estimate(*row) for row in _measured(occasions).values_list(*Estimate._fields)]


def _margin(sds: Sequence[float]) -> float:
    """Of the mean of independent estimates."""
    return float(scipy.special.ndtri(_UPPER) * np.linalg.norm(sds) / len(sds))


def _line(rows: Sequence[tuple[int, Estimate]]) -> list[Point]:
    """From pupils and their estimates, in order of time.

    A check of a reteach group says nothing about the rest, so it has no point of its own.
    """
    pupils = len({pupil for pupil, _estimate in rows})
    if not (waves := [each for each in _waves(rows) if 2 * len(each) >= pupils]):
        return []
    place = {pupil: at for at, pupil in enumerate(set().union(*waves))}
    mastered = np.full((len(place), len(waves)), np.nan)
    for at, wave in enumerate(waves):
        mastered[[place[pupil] for pupil in wave], at] = [each.mastered for each in wave.values()]
    return [
        Point(
            timezone.localdate(median_low(each.when for each in wave.values())),
            max(float(mean), 0),
            _margin([each.sd for each in wave.values()]),
            len(wave),
        )
        for wave, mean in zip(waves, _adjusted_means(mastered, ~np.isnan(mastered)), strict=True)
    ]


def _waves(rows: Sequence[tuple[int, Estimate]]) -> list[dict[int, Estimate]]:
    """Each day starts a wave of checks, unless it is mostly of pupils catching up on the last."""
    days: dict[date, dict[int, Estimate]] = defaultdict(dict)
    zone = timezone.get_current_timezone()
    for pupil, estimate in rows:
        days[estimate.when.astimezone(zone).date()][pupil] = estimate
    waves: list[dict[int, Estimate]] = []
    began = date.min
    for day, checked in days.items():
        if day - began < _TO_CATCH_UP and 2 * len(checked.keys() & waves[-1]) < len(checked):
            waves[-1] |= checked
        else:
            waves.append(checked)
            began = day
    return waves


def _adjusted_means(values: Array, seen: Mask) -> Array:
    """[wave], from [pupil, wave], by least squares with an effect for each pupil and each wave.

    So a rise is that of pupils against themselves, whoever was absent or joined late.
    """
    counts, own = seen.sum(axis=1, keepdims=True), np.nanmean(values, axis=1, keepdims=True)
    normal = np.diag(seen.sum(axis=0)) - seen.T @ (seen / counts)
    effects = np.linalg.lstsq(normal, np.nansum(values - own, axis=0), rcond=1e-9)[0]
    return np.asarray(effects + np.nanmean(values - effects, axis=1).mean())
