"""Taking a test. Every page works as a plain form; htmx only swaps the screen in place."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from cat_app.delivery import clock
from cat_app.delivery.answering import end_if_overdue, end_round, save_draft, submit, take_hint
from cat_app.delivery.following import SHORTEST_INTERVAL, is_followed, status_of
from cat_app.delivery.models import Attempt
from cat_app.delivery.screens import Screen, current_screen, feedback_screen
from cat_app.delivery.seats import Seat
from cat_app.delivery.sitting import Sitting, locked
from itembank.bank.answers import Typed, UnreadableParts
from itembank.rendering.tasks import DONT_KNOW, typed_in

_HINT = "hint"
_GONE = {"state": "", "interval": SHORTEST_INTERVAL}


def at_own_attempt(view: Callable[..., Screen | HttpResponse]) -> Callable[..., HttpResponse]:
    """Run the view under the attempt's lock, and draw its screen once the lock is released."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, pk: UUID, **options: Any) -> HttpResponse:
        seat = Seat.at(request, pk)
        if seat == Seat():
            return _go(request, reverse("home"))
        try:
            with locked(pk) as sitting:
                attempt = sitting.attempt
                if not seat.may_sit(attempt) or sitting.release.assessment.marked_elsewhere:
                    return _go(request, reverse("lobby"))
                outcome = view(request, sitting, **options)
        except Attempt.DoesNotExist:
            return _go(request, reverse("lobby"))
        if isinstance(outcome, HttpResponse):
            response = outcome
        elif attempt.finished and not attempt.examinee_id:
            response = _go(request, reverse("report", args=[pk]))
        else:
            response = _draw(request, *outcome)
        return seat.keep_up(attempt, response)

    return guarded


@require_safe
@at_own_attempt
def attempt(request: HttpRequest, sitting: Sitting) -> Screen | HttpResponse:
    end_if_overdue(sitting)
    position = request.GET.get("answered", "")[:9]
    return (position.isdecimal() and feedback_screen(sitting, int(position))) or current_screen(
        sitting
    )


@require_POST
@at_own_attempt
def answer(request: HttpRequest, sitting: Sitting, position: int) -> Screen | HttpResponse:
    typed, seconds = _typed(request, sitting, position), clock.seconds_on_screen(sitting.attempt)
    try:
        if _HINT in request.POST:
            take_hint(sitting, position, typed)
        else:
            submit(sitting, position, typed, give_up=DONT_KNOW in request.POST, seconds=seconds)
    except UnreadableParts as unreadable:
        save_draft(sitting, position, typed)
        return current_screen(sitting, unreadable.messages)
    feedback = feedback_screen(sitting, position)
    if _is_htmx(request):
        return feedback or current_screen(sitting)
    address = sitting.attempt.get_absolute_url()
    return HttpResponseRedirect(f"{address}?answered={position}" if feedback else address)


@require_POST
@at_own_attempt
def draft(request: HttpRequest, sitting: Sitting, position: int) -> HttpResponse:
    end_if_overdue(sitting)
    save_draft(sitting, position, _typed(request, sitting, position))
    goes_on = sitting.task_at(position) and not sitting.attempt.paused
    return HttpResponse(status=204 if goes_on else 205)  # 205 asks the page to look again.


@require_POST
@at_own_attempt
def stop_round(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    end_round(sitting)
    return redirect(sitting.attempt)


@login_not_required
@require_safe
def status(request: HttpRequest, pk: UUID) -> HttpResponse:
    """It comes often, so it is one query, with no lock or write."""
    seat, attempts = Seat.at(request, pk), Attempt.objects.select_related("assignment", "examinee")
    try:
        attempt = attempts.defer("result", "seen", "draft").get(pk=pk)
    except Attempt.DoesNotExist:
        return JsonResponse(_GONE, status=404)
    if not seat.may_sit(attempt):
        return JsonResponse(_GONE, status=404)
    response = JsonResponse(status_of(attempt))
    # The last screen's seat lasts while the screen stays open, so that it can follow a reopening.
    is_waiting = seat.farewell_until and attempt.finished and is_followed(attempt)
    return Seat.for_attempt(attempt).give(response) if is_waiting else response


def _draw(request: HttpRequest, screen: str, context: dict[str, Any]) -> HttpResponse:
    page = "delivery/screen.html" if _is_htmx(request) else "delivery/page.html"
    return render(request, page, context | status_of(context["attempt"]) | {"screen": screen})


def _typed(request: HttpRequest, sitting: Sitting, position: int) -> Typed:
    step = sitting.step_at(position)
    return typed_in(sitting.release.tasks[step.task], request.POST) if step and step.task else {}


def _is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def _go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if _is_htmx(request) else redirect(address)
