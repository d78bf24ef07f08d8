"""The pages on which a teacher reads one pupil's record."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cat_app.classes.roles import classes_of, classes_read_by, examinees_read_by


def read_pupil(request: HttpRequest, pk: int) -> dict[str, Any]:
    """The context that every page of a pupil starts from."""
    pupil = get_object_or_404(examinees_read_by(request), pk=pk)
    return {
        "pupil": pupil,
        "classes": classes_read_by(request).filter(examinees=pupil),
        "own_class": classes_of(request.user).filter(examinees=pupil).last(),
    }


def pupil(request: HttpRequest, pk: int) -> HttpResponse:
    context = read_pupil(request, pk)
    attempts = context["pupil"].attempts.filter(assignment__school_class__in=context["classes"])
    return render(request, "records/pupil.html", context | {"attempts": attempts})
