"""Rushed answers in an attempt.

Whether an answer was too fast is decided once, when it is stored. Whether it could be a guess
follows its latest mark, so a typed answer that a corrected key makes right then counts.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from django.conf import settings

from cat_app.delivery.history import Step
from cat_app.delivery.sitting import Sitting
from itembank.bank.rushing import ALWAYS_LONG_ENOUGH, could_be_guess, least_seconds
from itembank.releases.opening import OpenRelease

A_FEW = 3


def is_too_fast(sitting: Sitting, step: Step) -> bool:
    seconds, tasks = step.seconds, sitting.release.tasks
    if not settings.NOTICE_RUSHING or seconds is None or seconds >= ALWAYS_LONG_ENOUGH:
        return False
    if not step.task:
        return False
    task = tasks[step.task]
    # Several tasks may share a passage, which need not be read again.
    read = (tasks[each.task] for each in sitting.steps[:-1] if each.task and not each.too_fast)
    knows_stimulus = any(each.spec.stimulus == task.spec.stimulus for each in read)
    return seconds < least_seconds(task, knows_stimulus)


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
