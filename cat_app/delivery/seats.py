"""Who is at this browser: a signed cookie, so that answering needs no session query."""

import time
from dataclasses import asdict, dataclass
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth import logout
from django.core import signing
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from cat_app.classes.codes import read_code
from cat_app.classes.models import Examinee
from cat_app.core.addresses import client_address
from cat_app.delivery.models import Attempt, WrongCodes

# Far more than a school mistypes, and far too few to find one code in 2^50.
MOST_WRONG_CODES_A_MINUTE = 300

# A visitor's demo or a teacher's trial has a cookie of its own, so that it signs no pupil out.
_SEAT, _VISIT, _KNOWN_DEVICE, _CARD = "seat", "visit", "known_device", "card"
SEAT_SECONDS, _FAREWELL_SECONDS, _DEVICE_SECONDS, _CARD_SECONDS = 12 * 3600, 600, 365 * 86400, 60


class TooManyGuesses(Exception):
    pass


@dataclass(frozen=True)
class Seat:
    """Either an examinee who entered their code, or the right to one attempt alone."""

    examinee: int | None = None
    proof: str = ""  # A hash of the code, so that replacing a lost code signs out its users.
    since: float = 0.0
    attempt: str = ""
    # Once an examinee finishes, their seat opens only the last screen, and only until this time.
    farewell_until: float | None = None

    @classmethod
    def of(cls, request: HttpRequest) -> "Seat":
        seat = cls(**_unsigned(request, _SEAT, SEAT_SECONDS))
        return cls() if seat.farewell_until and seat.farewell_until < time.time() else seat

    @classmethod
    def at(cls, request: HttpRequest, attempt_id: UUID) -> "Seat":
        """The browser's seat that bears on this attempt."""
        visit = (
            cls(**_unsigned(request, _VISIT, SEAT_SECONDS)) if _VISIT in request.COOKIES else None
        )
        return visit if visit and visit.attempt == str(attempt_id) else cls.of(request)

    @classmethod
    def for_examinee(cls, examinee: Examinee) -> "Seat":
        return cls(examinee.pk, _proof(examinee), time.time())

    @classmethod
    def for_attempt(cls, attempt: Attempt) -> "Seat":
        if not attempt.examinee:
            return cls(attempt=str(attempt.pk))
        until = time.time() + _FAREWELL_SECONDS if attempt.finished else None
        return cls(None, _proof(attempt.examinee), time.time(), str(attempt.pk), until)

    def is_held_by(self, examinee: Examinee | None) -> bool:
        return bool(examinee and examinee.pk == self.examinee and _proof(examinee) == self.proof)

    def may_sit(self, attempt: Attempt) -> bool:
        """When a teacher moves an attempt to the right name, whoever was sitting it carries on."""
        moved_since = bool(attempt.moved and attempt.moved.timestamp() >= self.since)
        if self.attempt == str(attempt.pk):
            return not attempt.examinee or moved_since or self.proof == _proof(attempt.examinee)
        # A card never opens an old result: only a test under way, or one that ended since.
        recent = not attempt.finished or attempt.finished.timestamp() >= self.since
        was_theirs = (
            moved_since and self.examinee is not None and self.examinee == attempt.moved_from
        )
        return recent and (self.is_held_by(attempt.examinee) or was_theirs)

    def keep_up(self, attempt: Attempt, response: HttpResponse) -> HttpResponse:
        """Finishing, or having sat under the wrong name, leaves a seat for this attempt alone.

        After practice, the pupil goes back to their map.
        """
        if not attempt.examinee or attempt.is_practice:
            return response
        is_current = bool(attempt.finished) == bool(self.farewell_until) and (
            self.examinee == attempt.examinee_id or self.proof == _proof(attempt.examinee)
        )
        return response if is_current else Seat.for_attempt(attempt).give(response)

    def give(self, response: HttpResponse) -> HttpResponse:
        _set(response, _SEAT if self.proof else _VISIT, asdict(self))
        return response


def seated_examinee(request: HttpRequest) -> Examinee | None:
    seat = Seat.of(request)
    examinee = Examinee.objects.filter(pk=seat.examinee).first() if seat.examinee else None
    return examinee if seat.is_held_by(examinee) else None


def find_by_code(request: HttpRequest, typed: str) -> Examinee | None:
    """A device on which a right code was once entered is never held up by others' guessing."""
    device = _unsigned(request, _KNOWN_DEVICE, _DEVICE_SECONDS)
    address, minute = device.get("tally") or client_address(request)[:64], int(time.time() // 60)
    tally = WrongCodes.objects.filter(address=address, minute=minute)
    if tally.filter(count__gte=MOST_WRONG_CODES_A_MINUTE).exists():
        raise TooManyGuesses
    if examinee := Examinee.objects.filter(code=read_code(typed)).first():
        return examinee
    if not tally.update(count=F("count") + 1):
        WrongCodes.objects.filter(minute__lt=minute).delete()
        WrongCodes.objects.bulk_create(
            [WrongCodes(address=address, minute=minute, count=1)], ignore_conflicts=True
        )
    return None


def seat_examinee(request: HttpRequest, response: HttpResponse, examinee: Examinee) -> HttpResponse:
    """Computers are shared, so this signs out whoever came before, a teacher included."""
    if request.session.session_key:
        logout(request)
    # One tally for each code, so that signing in again and again buys no more guesses.
    _set(response, _KNOWN_DEVICE, {"tally": _proof(examinee)}, _DEVICE_SECONDS)
    return Seat.for_examinee(examinee).give(response)


def vacate(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(_SEAT, samesite="Lax")
    return response


def remember_card(response: HttpResponse, code: str) -> HttpResponse:
    _set(response, _CARD, {"code": code}, _CARD_SECONDS)
    return response


def remembered_card(request: HttpRequest) -> str:
    return str(_unsigned(request, _CARD, _CARD_SECONDS).get("code", ""))


def forget_card(response: HttpResponse) -> None:
    response.delete_cookie(_CARD, samesite="Lax")


def _proof(examinee: Examinee) -> str:
    return salted_hmac(_SEAT, examinee.code, algorithm="sha256").hexdigest()[:16]


def _unsigned(request: HttpRequest, name: str, seconds: int) -> dict[str, Any]:
    try:
        return dict(signing.loads(request.COOKIES.get(name, ""), salt=name, max_age=seconds))
    except signing.BadSignature:
        return {}


def _set(
    response: HttpResponse, name: str, said: dict[str, Any], seconds: int | None = None
) -> None:
    value, secure = signing.dumps(said, salt=name), settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="Lax")
