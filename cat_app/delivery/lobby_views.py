"""Before a test: entering a code, confirming the name, and choosing what to take."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from cat_app.classes.codes import read_code, written
from cat_app.classes.roles import releases_for
from cat_app.core.errors import Refused
from cat_app.delivery.answering import end_rounds
from cat_app.delivery.lobby import attempts_with_feedback, offers_to
from cat_app.delivery.rounds import has_test_under_way, practising_classes
from cat_app.delivery.screens import reviewed
from cat_app.delivery.seats import (
    Seat,
    TooManyGuesses,
    find_by_code,
    forget_card,
    remember_card,
    remembered_card,
    seat_examinee,
    seated_examinee,
    vacate,
)
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import (
    assigned_to,
    start_assigned,
    start_trial,
)


@login_not_required
def card(request: HttpRequest, code: str) -> HttpResponse:
    """A card's QR code fills in the form once. The redirect keeps it from the Back button."""
    return remember_card(redirect("home"), written(read_code(code)))


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        code = remembered_card(request)
        response = render(request, "delivery/home.html", {"code": code})
        if code:
            forget_card(response)
        # Whoever has come here has left the last screen of their test, and it must not come back.
        return vacate(response) if Seat.of(request).farewell_until else response
    typed, status = request.POST.get("code", ""), 200
    try:
        if examinee := find_by_code(request, typed):
            return seat_examinee(request, redirect("lobby"), examinee)
        problem = "That code was not found. Check it against your card."
    except TooManyGuesses:
        problem, status = "Too many wrong codes have come from here. Try again in a minute.", 429
    context = {"code": typed[:40], "problem": problem}
    return vacate(render(request, "delivery/home.html", context, status=status))


@login_not_required
def lobby(request: HttpRequest, problem: str = "") -> HttpResponse:
    if not (examinee := seated_examinee(request)):
        return redirect("home")
    assignments = assigned_to(examinee).select_related("release")
    offers, any_closed = offers_to(examinee, assignments), any(a.has_closed for a in assignments)
    feedback = attempts_with_feedback(examinee) if any_closed else []
    context = {"examinee": examinee, "offers": offers, "feedback": feedback, "problem": problem}
    # A course is listed once, however many of their classes practise it.
    courses = {c.course_id: c for c in practising_classes(examinee).select_related("course")}
    context |= {
        "practising": list(courses.values()),
        "is_in_a_test": courses and has_test_under_way(examinee),
    }
    return render(request, "delivery/lobby.html", context)


@login_not_required
@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    if not (examinee := seated_examinee(request)):
        return redirect("home")
    # A page left open by one pupil must not start a test for the next to sign in.
    if request.POST.get("examinee") != str(examinee.pk):
        return redirect("lobby")
    assignment = get_object_or_404(assigned_to(examinee), pk=pk)
    try:
        attempt = start_assigned(examinee, assignment)
    except Refused as refusal:
        return lobby(request, str(refusal))
    return redirect(attempt)


@login_not_required
def feedback(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Answers and solutions, once a test has closed. The report is the teacher's to share."""
    if not (examinee := seated_examinee(request)):
        return redirect("home")
    attempt = get_object_or_404(attempts_with_feedback(examinee), pk=pk)
    return render(
        request,
        "delivery/feedback.html",
        {"examinee": examinee, "attempt": attempt, "tasks": reviewed(Sitting.of(attempt))},
    )


@login_not_required
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """A page left open by one pupil must not sign out the next."""
    seat, response = Seat.of(request), redirect("home")
    named = {key: request.POST[key] for key in ("examinee", "attempt") if key in request.POST}
    is_theirs = named.get("examinee") == str(seat.examinee) or named.get("attempt") == seat.attempt
    if named and not is_theirs:
        return response
    if examinee := seated_examinee(request):
        end_rounds(examinee.attempts.all())
    return vacate(response)


@require_POST
def try_release(request: HttpRequest, pk: UUID) -> HttpResponse:
    release = get_object_or_404(releases_for(request.user), pk=pk, marked_elsewhere=False)
    attempt = start_trial(request.user, release)
    return Seat.for_attempt(attempt).give(redirect(attempt))
