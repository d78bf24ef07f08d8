from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render

from itembank import limits

View = Callable[[HttpRequest], HttpResponse]


def guard_requests(get_response: View) -> View:
    """Refuse what no page could use, and keep pages out of a shared computer's cache."""

    def guarded(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and (len(length) > 18 or int(length) > settings.MAX_REQUEST_BYTES):
            message = f"Uploads may be at most {limits.UPLOAD_BYTES // 2**20} MB at a time."
            return render(
                request,
                "notice.html",
                {"title": "That is too large", "message": message},
                status=413,
            )
        # PostgreSQL cannot so much as compare text that holds one.
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest("An address cannot hold a null character.")
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return guarded
