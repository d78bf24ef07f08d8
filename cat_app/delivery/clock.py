"""When an attempt's time is up, and how long its task has been on the screen.

The deadline is never stored, so any change applies at once.
"""

from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from cat_app.delivery.models import Attempt

# An answer sent in the last moment still has to cross the network.
GRACE = timedelta(seconds=3)
# Where a test has only a closing time, which may be a week away, extra time is a share of this.
_USUAL_SITTING = timedelta(hours=1)


def deadline(attempt: Attempt) -> datetime | None:
    assignment, examinee = attempt.assignment, attempt.examinee
    if not assignment or not examinee or examinee.no_time_limit:
        return None
    limit = timedelta(minutes=assignment.time_limit) if assignment.time_limit else None
    ends = [end for end in (limit and attempt.started + limit, assignment.closes) if end]
    if not ends:
        return None
    usual = limit or min(max(ends[0] - attempt.started, timedelta()), _USUAL_SITTING)
    added = usual * examinee.extra_time / 100 + timedelta(seconds=attempt.added_seconds)
    return min(ends) + added


def time_left(attempt: Attempt) -> timedelta | None:
    """The clock stands still during a pause."""
    end = deadline(attempt)
    return end - (attempt.paused or timezone.now()) if end else None


def seconds_left(attempt: Attempt) -> int | None:
    left = None if attempt.finished else time_left(attempt)
    return None if left is None else max(ceil(left.total_seconds()), 0)


def is_overdue(attempt: Attempt) -> bool:
    left = time_left(attempt)
    return not attempt.finished and left is not None and left + GRACE <= timedelta()


def seconds_on_screen(attempt: Attempt) -> float | None:
    """None if that is not known, as when the server's clock has been put back."""
    since, now = attempt.on_screen_since, timezone.now()
    return round((now - since).total_seconds(), 2) if since and since <= now else None


def leave_out(attempt: Attempt, interruption: timedelta) -> None:
    """It does not count as time on the screen. The caller stores `on_screen_since`."""
    if attempt.on_screen_since:
        attempt.on_screen_since += interruption
