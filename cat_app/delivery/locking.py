"""Lock an attempt, and read it with its assignment and examinee, in one query."""

from itertools import islice
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery.models import Attempt
from cat_app.delivery.statements import Lookup, columns

_OWN, _ASSIGNMENTS, _EXAMINEES = columns(Attempt), columns(Assignment), columns(Examinee)
_JOINED = [*_OWN, *columns(Assignment, "assignment__"), *columns(Examinee, "examinee__")]
_LOCK = Lookup(
    lambda pk: (
        Attempt.objects.select_for_update(of=["self"])
        .filter(pk=pk)
        .order_by()
        .values_list(*_JOINED)
    )
)


def lock(attempt_id: UUID) -> Attempt:
    """Call it inside a transaction."""
    if not (rows := _LOCK.rows(attempt_id)):
        raise Attempt.DoesNotExist
    values = iter(rows[0])
    own, assignment, examinee = (
        list(islice(values, len(names))) for names in (_OWN, _ASSIGNMENTS, _EXAMINEES)
    )
    attempt = Attempt.from_db(DEFAULT_DB_ALIAS, _OWN, own)
    # If another request has just moved the attempt, the joined row is not this one's, and is null.
    if assignment[0]:
        attempt.assignment = Assignment.from_db(DEFAULT_DB_ALIAS, _ASSIGNMENTS, assignment)
    if examinee[0]:
        attempt.examinee = Examinee.from_db(DEFAULT_DB_ALIAS, _EXAMINEES, examinee)
    return attempt
