"""Send a file for the browser to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(name: str, data: bytes) -> HttpResponse:
    response = HttpResponse(data, content_type="application/octet-stream")
    response["Content-Disposition"] = (
        content_disposition_header(True, safe_name(name)) or "attachment"
    )
    return response


def safe_name(name: str) -> str:
    return "".join(char if char.isalnum() or char in " ._-" else "-" for char in name)
