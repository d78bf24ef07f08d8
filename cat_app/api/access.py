"""Who is calling: an account, by its token, or an examinee, by the seat that their code gave."""

from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core import signing
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from cat_app.api.models import PREFIX, Token
from cat_app.classes.models import Examinee
from cat_app.delivery.seats import SEAT_SECONDS, Seat

_SEAT_PREFIX = "seat_"


class _Bearer(BaseAuthentication):
    prefix: str

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer" or not secret.startswith(self.prefix):
            return None
        return self.identify(secret)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"

    def identify(self, secret: str) -> tuple[Any, Any]:
        raise NotImplementedError


class AccountAuthentication(_Bearer):
    prefix = PREFIX

    def identify(self, secret: str) -> tuple[Any, Token]:
        if not (token := Token.objects.use(secret)):
            raise AuthenticationFailed("This token is unknown, or was revoked.")
        return token.user, token


class SeatAuthentication(_Bearer):
    prefix = _SEAT_PREFIX

    def identify(self, secret: str) -> tuple[Any, Seat]:
        try:
            given = signing.loads(
                secret.removeprefix(_SEAT_PREFIX), salt=_SEAT_PREFIX, max_age=SEAT_SECONDS
            )
        except signing.BadSignature:
            raise AuthenticationFailed("This seat has lapsed. Enter the code again.") from None
        return AnonymousUser(), Seat(**given)


class HasToken(BasePermission):
    """An endpoint's `authentication_classes` say which tokens it takes; by default, accounts'."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.auth is not None


def seat_token(seat: Seat) -> str:
    return _SEAT_PREFIX + signing.dumps(asdict(seat), salt=_SEAT_PREFIX)


def seat_of(request: Request) -> Seat | None:
    return request.auth if isinstance(request.auth, Seat) else None


def seated_pupil(request: Request) -> Examinee:
    seat = seat_of(request)
    pupil = Examinee.objects.filter(pk=(seat and seat.examinee) or 0).first()
    if not seat or not pupil or not seat.is_held_by(pupil):
        raise AuthenticationFailed("The code that gave this seat no longer works.")
    return pupil


def may_author(user: Any, permission: str) -> bool:
    """The same check that the admin makes."""
    return bool(user.is_staff and user.has_perm(permission))


def require_author(request: Request, permission: str) -> None:
    if not may_author(request.user, permission):
        raise PermissionDenied("This is for authors.")
