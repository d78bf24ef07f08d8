"""Which tasks a pupil has met, so that an attempt can ask the others first.

An attempt holds one byte for each task of its release, so that reading it costs the same however
much the pupil has answered. 0 is a task that they have never seen. The others are ranked by when
they were last shown, and those whose solution they have seen come after all the rest.
"""

from datetime import datetime
from itertools import compress
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Max, Q
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee, Feedback, Purpose
from cat_app.delivery.models import Attempt, Presentation
from itembank.releases.opening import OpenRelease
from scoring.arrays import Indices

_RANKS = 127  # Twice as many fit in a byte. Attempts before the latest so many share a rank.


class Shown(NamedTuple):
    when: datetime  # The last time.
    with_solution: bool


def shown_to(examinee: Examinee, bank_key: str) -> dict[str, Shown]:
    """By task. Feedback that was on offer is taken to have been read, and a worksheet's key too."""
    feedback = "attempt__assignment__feedback"
    has_feedback = Q(**{f"{feedback}__in": [Feedback.AFTER_EACH, Feedback.AT_THE_END]}) | Q(
        attempt__assignment__closes__lte=timezone.now(), **{feedback: Feedback.ON_CLOSING}
    )
    solved = Q(has_feedback, response__isnull=False, attempt__on_paper=False)
    own = Presentation.objects.filter(
        attempt__examinee=examinee, attempt__release__bank_key=bank_key
    )
    tasks = own.exclude(task="").values("task")
    rows = tasks.annotate(last=Max("attempt__started"), solved=Count("pk", filter=solved))
    shown = {row["task"]: Shown(row["last"], bool(row["solved"])) for row in rows}
    worksheets = Assignment.objects.filter(
        Q(for_everyone=True) | Q(chosen=examinee),
        school_class__examinees=examinee,
        purpose=Purpose.WORKSHEET,
        release__bank_key=bank_key,
    )
    for given, tasks in worksheets.values_list("created", "release__content__task_ids"):
        shown |= {id: Shown(max(given, shown.get(id, (given,))[0]), True) for id in tasks}
    return shown


def to_avoid(examinee: Examinee, release: OpenRelease) -> bytes:
    """`Attempt.seen` for a test. A fixed form is the same for everyone, whatever they have seen."""
    if release.assessment.selection == "in_order":
        return b""
    shown = shown_to(examinee, release.compiled.bank.id)
    if release.assessment.retest == "any":
        shown = {id: each for id, each in shown.items() if each.with_solution}
    return packed(shown, release)


def packed(shown: dict[str, Shown], release: OpenRelease) -> bytes:
    """Empty if none of them is in the release."""
    held = {id: each for id, each in shown.items() if id in release.compiled.fragments}
    latest = sorted({each.when for each in held.values()})[-_RANKS:]
    ranks = {when: rank for rank, when in enumerate(latest, start=1)}
    seen = bytearray(len(release.tasks) if held else 0)
    for id, each in held.items():
        seen[_place(release, id)] = ranks.get(each.when, 1) + _RANKS * each.with_solution
    return bytes(seen)


def unpacked(seen: bytes | memoryview, release: OpenRelease) -> list[str]:
    return list(compress(release.numbers_on_paper, bytes(seen)))


def rank_of(attempt: Attempt, release: OpenRelease, task: str) -> int:
    # PostgreSQL's driver gives a view of characters, which would not index as numbers.
    return int(np.frombuffer(attempt.seen, np.uint8)[_place(release, task)]) if attempt.seen else 0


def last_seen(attempt: Attempt, release: OpenRelease) -> Indices | None:
    """For the selector, [1, task]."""
    if not attempt.seen:
        return None
    return np.frombuffer(attempt.seen, np.uint8, len(release.model.tasks))[None].astype(np.intp)


def _place(release: OpenRelease, task: str) -> int:
    """The model's tasks come first, in its order. No correction changes that."""
    return release.number_on_paper(task) - 1
