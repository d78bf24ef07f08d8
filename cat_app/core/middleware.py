"""The checks that every request and reply goes through, beside Django's own."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from cat_app.core.errors import Refused, error_reply
from cat_app.core.pages import notice
from itembank import limits

View = Callable[[HttpRequest], HttpResponse]


def guard_requests(get_response: View) -> View:
    """Refuse what no page could use, and keep pages out of a shared computer's cache."""

    def guarded(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and (len(length) > 18 or int(length) > settings.MAX_REQUEST_BYTES):
            message = f"Uploads may be at most {limits.UPLOAD_BYTES // 2**20} MB at a time."
            return _refuse(request, 413, "too_large", "That is too large", message)
        # PostgreSQL cannot so much as compare text that holds one.
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            message = "An address cannot hold a null character."
            return _refuse(request, 400, "invalid", "That address is not valid", message)
        response = get_response(request)
        # htmx follows a redirect unseen, and would draw the sign-in page inside the one it is on.
        if "HTTP_HX_REQUEST" in request.META and _asks_to_sign_in(response):
            response = HttpResponseClientRefresh()
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return guarded


class ExplainRefusals(MiddlewareMixin):
    """A view need not catch a refusal that only a stale page could bring about."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        return _refuse(request, 409, "refused", _("That cannot be done"), str(error))


def _refuse(request: HttpRequest, status: int, code: str, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        return error_reply(status, code, message)
    return notice(request, status, title, message)


def _asks_to_sign_in(response: HttpResponse) -> bool:
    place = response.get("Location", "").partition("?")[0]
    return bool(place) and place in (reverse("login"), reverse("admin:login"))
