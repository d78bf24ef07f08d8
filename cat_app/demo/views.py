from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cat_app.core.errors import Refused
from cat_app.core.pages import notice
from cat_app.delivery.lobby import Offer
from cat_app.delivery.seats import Seat
from cat_app.delivery.starting import start_anonymous
from cat_app.demo.models import Demo
from cat_app.demo.term import is_under_way


@login_not_required
def try_demo(request: HttpRequest) -> HttpResponse:
    """Visitors get the releases that the demo came with, and no others."""
    if not (demo := Demo.objects.first()):
        return notice(request, 404, "There is no demo here", "It has been removed from this site.")
    release = demo.visitors_test.corrected()
    placement = demo.placement and demo.placement.corrected()
    if request.method != "POST":
        is_coming = not placement and is_under_way()
        if "HX-Request" in request.headers:
            return HttpResponse(status=204, headers={} if is_coming else {"HX-Refresh": "true"})
        offers = {"offer": Offer(release), "placement": placement and Offer(placement)}
        return render(request, "demo/try.html", offers | {"is_coming": is_coming})
    try:
        attempt = start_anonymous(
            placement if placement and "placement" in request.POST else release
        )
    except Refused as refusal:
        return notice(request, 429, "The demo is busy", str(refusal))
    return Seat.for_attempt(attempt).give(redirect("attempt", attempt.pk))
