"""Where a pupil's launch leads."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cat_app.delivery.lobby_views import _assignments, _limit, outlook
from cat_app.delivery.seats import seated_examinee
from itembank.releases import open_release


@login_not_required
def welcome(request: HttpRequest, pk: int) -> HttpResponse:
    """The launched test alone. Resuming, retakes and feedback are left to the lobby."""
    if not (pupil := seated_examinee(request)):
        return redirect("home")
    assignment = _assignments(pupil).filter(pk=pk).exclude(attempts__examinee=pupil).first()
    if not assignment or not assignment.is_open:
        return redirect("lobby")
    offer = outlook(open_release(assignment.release_id)) | {
        "assignment": assignment,
        "limit": _limit(assignment, pupil),
        "closes": None if pupil.no_time_limit else assignment.closes,
    }
    return render(request, "delivery/lobby.html", {"examinee": pupil, "offers": [offer]})
