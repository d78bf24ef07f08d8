"""What an examinee's open page asks for every few seconds, to follow the teacher's controls."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.core.cache import cache
from django.utils import timezone

from cat_app.delivery import clock
from cat_app.delivery.models import MAY_GO_ON, Attempt, Kind

# Asking costs a server a third as much as an answer. With many pages open, each asks less often.
SHORTEST_INTERVAL, MOST_ASKING_A_SECOND = 3, 100
FOLLOWED_FOR = timedelta(hours=1)  # After a test was cut short, in case it is reopened.
_COUNTED_EVERY_SECONDS = 10


def status_of(attempt: Attempt) -> dict[str, Any]:
    """The page draws itself again when `state` differs from the one that it shows."""
    seconds = clock.seconds_left(attempt)
    is_overdue, is_untimed = clock.is_overdue(attempt), seconds is None
    facts = (attempt.finished, attempt.paused, attempt.late, is_overdue, is_untimed)
    flags = "".join(str(int(bool(each))) for each in facts)
    return {
        "state": f"{attempt.examinee_id}-{attempt.answered}-{flags}",
        "seconds": seconds,
        "interval": _interval() if is_followed(attempt) else 0,
    }


def is_followed(attempt: Attempt) -> bool:
    """Could a teacher still change what this attempt's page should show?"""
    if not attempt.finished:
        return bool(attempt.assignment_id) and not attempt.is_practice
    return attempt.was_cut_short and attempt.finished > timezone.now() - FOLLOWED_FOR


def _interval() -> int:
    pages = cache.get_or_set("open-pages", _count_open_pages, _COUNTED_EVERY_SECONDS) or 0
    return max(SHORTEST_INTERVAL, ceil(pages / MOST_ASKING_A_SECOND))


def _count_open_pages() -> int:
    """At most: a page that was closed is counted until its attempt has been idle for a while."""
    now = timezone.now()
    today = Attempt.objects.filter(kind=Kind.REAL, started__gt=now - timedelta(days=1))
    return today.filter(MAY_GO_ON, last_active__gt=now - FOLLOWED_FOR).count()
