"""Rushed answers in an attempt.

Whether an answer was too fast is decided once, when it is stored. Whether it could be a guess
follows its latest mark, so a typed answer that a corrected key makes right then counts.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from django.conf import settings

from cat_app.delivery.history import Step
from itembank.bank.rushing import ALWAYS_LONG_ENOUGH, could_be_guess, least_seconds
from itembank.releases.opening import OpenRelease

A_FEW = 3
# With so many rushed among so many recent answers, the least time is multiplied by this.
_PLAINLY_GUESSING, _RECENT, _WHILE_GUESSING = 2, 4, 2


def is_too_fast(release: OpenRelease, steps: Sequence[Step], step: Step) -> bool:
    """A pupil who is plainly guessing needs twice the time, or their slower guesses would count.

    Only answers under the plain limit show that, so it ends soon after they slow down.
    """
    if not settings.NOTICE_RUSHING or not _is_within(release, steps, step, _WHILE_GUESSING):
        return False
    recent = [each for each in steps[:-1] if each.task][-_RECENT:]
    plain = sum(is_rushed(release, s) and _is_within(release, steps, s, 1) for s in recent)
    return plain >= _PLAINLY_GUESSING or _is_within(release, steps, step, 1)


def _is_within(release: OpenRelease, steps: Sequence[Step], step: Step, multiple: float) -> bool:
    """Was it answered in under this multiple of the least time that it could be read in?"""
    if not step.task or step.seconds is None or step.seconds >= multiple * ALWAYS_LONG_ENOUGH:
        return False
    tasks, earlier = release.tasks, steps[: step.position - 1]
    # Several tasks may share a passage, which need not be read again.
    read = (tasks[each.task] for each in earlier if each.task and not each.too_fast)
    knows_stimulus = any(each.spec.stimulus == tasks[step.task].spec.stimulus for each in read)
    return step.seconds < multiple * least_seconds(tasks[step.task], knows_stimulus)


def is_rushed(release: OpenRelease, step: Step) -> bool:
    if not step.too_fast or not step.is_marked or step.task in release.voided:
        return False
    return could_be_guess(release.tasks[step.task], step.states, step.answers or {})


def rushing_in(release: OpenRelease, steps: Sequence[Step]) -> dict[str, Any]:
    """What an attempt's stored result says of rushing, which is nothing if there was none.

    A pupil who often rushes has probably guessed at some slower answers too, and those do count.
    So the result is unreliable once a few are rushed (or half, in a very short test), provided
    that they are more than a tenth of the answers.
    """
    rushed = [is_rushed(release, step) for step in steps if step.task and not step.is_open]
    if not (count := sum(rushed)):
        return {}
    return {
        "rushing": {
            "answers": count,
            "ongoing": len(list(takewhile(bool, reversed(rushed)))) >= A_FEW,
            "unreliable": count >= min(A_FEW, len(rushed) / 2) and count > len(rushed) / 10,
        }
    }
