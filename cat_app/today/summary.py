"""All that the teacher's home says, in a number of queries that does not grow with the classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.record.reading import catch_up
from cat_app.records.growth import Growth, Point, gains_in, growth_of, progress_in
from cat_app.today.assignments import needs_of_assignments
from cat_app.today.needs import Matter, Need
from cat_app.today.stuck import needs_of_stuck_pupils

# A class that is never archived would otherwise cost more to chart with every year.
_CHARTED = timedelta(days=365)
_PATIENCE_SECONDS = 1  # For records that the workers have not reached.


@dataclass(frozen=True)
class ClassProgress:
    school_class: SchoolClass
    growth: Growth | None
    progress: list[Point]


@dataclass(frozen=True)
class Today:
    needs: list[Need]  # By their matter, the most pressing first.
    classes: list[ClassProgress]
    waiting: int  # How many pupils' records are still to be brought up to date.


def summarise(classes: Iterable[SchoolClass]) -> Today:
    own, since = list(classes), timezone.now() - _CHARTED
    behind = Examinee.objects.filter(classes__in=own, pending_updates__isnull=False)
    waiting = catch_up(behind.distinct(), _PATIENCE_SECONDS)
    needs = [*needs_of_assignments(own), *needs_of_stuck_pupils(own)]
    gains, progress = gains_in(own, since), progress_in(own, since)
    return Today(
        sorted(needs, key=lambda each: list(Matter).index(each.matter)),
        [
            ClassProgress(each, growth_of(gains.get(each.pk, [])), progress.get(each.pk, []))
            for each in own
        ],
        waiting,
    )
