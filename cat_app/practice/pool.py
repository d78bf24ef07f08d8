"""Which of a course's tasks may be practised, since practice gives their solutions away."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta
from functools import lru_cache
from hashlib import sha256
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from cat_app.classes.models import Assignment, Purpose, SchoolClass
from itembank.models import Release, ReleaseContent
from itembank.releases.opening import frozen_bank, open_release

Pool = Mapping[str, tuple[str, ...]]  # By skill, its tasks. A skill with none is left out.

_MOST_KEPT_BACK = 8  # Of one skill's tasks. A check seldom asks more.
_WORKSHEET_OPEN_FOR = timedelta(days=14)  # If it has no closing time, as nobody closes paper.


def pool_for(course: Release, classes: QuerySet[SchoolClass]) -> Pool:
    """For a pupil who is in these classes."""
    now = timezone.now()
    unclosed = Assignment.objects.filter(
        Q(closes=None) | Q(closes__gt=now),
        school_class__archived=None,
        release__bank_key=course.bank_key,
    ).exclude(purpose=Purpose.PRACTICE)
    tests = Release.objects.filter(
        Q(pk__in=Release.objects.current().values("pk")) | Q(pk__in=unclosed.values("release")),
        bank_key=course.bank_key,
        derived=False,
    )
    secret = frozenset[str]().union(*map(_secret_tasks, tests.values_list("pk", flat=True)))
    worksheets = unclosed.filter(purpose=Purpose.WORKSHEET, school_class__in=classes)
    worksheets = worksheets.exclude(closes=None, created__lt=now - _WORKSHEET_OPEN_FOR)
    listed = worksheets.values_list("release__content__task_ids", flat=True)
    return _pool(course.pk, secret, frozenset[str]().union(*listed))


@lru_cache(maxsize=500)
def _secret_tasks(release_id: UUID) -> frozenset[str]:
    """Every task of a test that is given in order, or whose exposure is capped."""
    [assessment] = frozen_bank(release_id).assessments
    if assessment.selection != "in_order" and assessment.max_exposure in (None, 1):
        return frozenset()
    return frozenset(ReleaseContent.objects.values_list("task_ids", flat=True).get(pk=release_id))


@lru_cache(maxsize=100)
def _pool(release_id: UUID, secret: frozenset[str], on_worksheets: frozenset[str]) -> Pool:
    """Each skill keeps half of its tasks back for checks, counting those that are secret anyway.

    They are the same for every pupil, so that no classmate can pass their solutions on.
    """
    by_skill, kept = _tasks_by_skill(release_id), set(secret)
    for tasks in sorted(by_skill.values(), key=len):
        free = [id for id in tasks if id not in kept]
        wanted = min(len(tasks) // 2, _MOST_KEPT_BACK) - (len(tasks) - len(free))
        kept.update(free[: max(wanted, 0)])
    kept |= on_worksheets
    left = {skill: tuple(id for id in own if id not in kept) for skill, own in by_skill.items()}
    return {skill: own for skill, own in left.items() if own}


@lru_cache(maxsize=20)
def _tasks_by_skill(release_id: UUID) -> dict[str, list[str]]:
    """Those that mark themselves, in an order that a new release of the bank disturbs little."""
    release, by_skill = open_release(release_id), defaultdict(list)
    for fragment in sorted(release.model.tasks, key=lambda each: sha256(each.id.encode()).digest()):
        parts = release.tasks[fragment.id].parts
        marks_itself = all(part.spec.question and not part.needs_rater for part in parts)
        if marks_itself and fragment.id not in release.voided:
            for skill in release.course.place.keys() & fragment.skills:
                by_skill[skill].append(fragment.id)
    is_shown = not release.assessment.marked_elsewhere
    return {id: by_skill[id] for id in release.course.place if id in by_skill and is_shown}
