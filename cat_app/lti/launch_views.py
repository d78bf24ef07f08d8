"""A launch, step by step: login, the platform's signed answer, and entering the site."""

import secrets
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cat_app.core.errors import Refused
from cat_app.delivery.seats import Seat, seat_examinee, vacate
from cat_app.delivery.starting import start_anonymous
from cat_app.lti import deep_linking, handshake
from cat_app.lti.activity_views import refresh_roster
from cat_app.lti.claims import Message
from cat_app.lti.courses import activity_for, add_teacher, admit, reveal_assignment, teacher_for
from cat_app.lti.keys import public_keyset
from cat_app.lti.models import Course, Platform
from cat_app.lti.pages import framed, from_platform, own_address, refused
from cat_app.lti.roster import has_switched_role
from cat_app.lti.teaching import follow_launch

_LOGIN_PARAMETERS = ["iss", "client_id", "login_hint", "lti_message_hint"]
_COOKIE = "lti_launch"


@from_platform
@require_GET
def keyset(request: HttpRequest) -> HttpResponse:
    return JsonResponse(public_keyset())


@from_platform
@require_http_methods(["GET", "POST"])
def login(request: HttpRequest) -> HttpResponse:
    """Start the handshake. A frame may be denied cookies, so a test first opens in its own tab.

    That must happen before the platform is asked, because Moodle answers each login only once.
    Choosing a test needs no cookie, so it stays in the frame.
    """
    parameters = (request.POST or request.GET).dict()
    platform = handshake.find_platform(parameters)
    at_top = request.headers.get("Sec-Fetch-Dest", parameters.get("opened_as")) == "document"
    choosing = (
        parameters.get("target_link_uri", "").partition("?")[0].endswith(reverse("lti_choose"))
    )
    if not at_top and not choosing:
        again = {name: parameters[name] for name in _LOGIN_PARAMETERS if name in parameters}
        # Old browsers send no Sec-Fetch-Dest, and nor does any browser over plain HTTP.
        address = f"{request.path}?{urlencode(again | {'opened_as': 'document'})}"
        return framed(request, platform, "lti/open.html", {"address": address})
    secret = secrets.token_urlsafe(32)
    nonce, launch_url = handshake.nonce_for(secret), own_address(request, "launch")
    response = redirect(handshake.authentication_address(platform, parameters, nonce, launch_url))
    # The cookie's path names this launch, so that two launches at once keep separate cookies.
    response.set_cookie(
        _COOKIE,
        secret,
        handshake.LIFE,
        path=reverse("lti_enter", args=[nonce]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@from_platform
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    platform, nonce = handshake.read_state(request.POST.get("state", ""))
    try:
        if "error" in request.POST:
            causes = "You may have been signed out there, or have opened the same launch twice."
            raise Refused(f"{platform} did not sign you in. {causes}")
        message = handshake.accept(platform, nonce, request.POST.get("id_token", ""))
        if message.is_deep_linking:
            if not has_switched_role(platform, message):
                follow_launch(platform, message)
            return deep_linking.begin(request, platform, message)
    except Refused as refusal:
        return refused(request, refusal, platform)
    # A post from another site carries none of our cookies, but the redirected request will.
    return HttpResponseRedirect(reverse("lti_enter", args=[nonce]), status=303)


@from_platform
@require_GET
def enter(request: HttpRequest, nonce: str) -> HttpResponse:
    platform, message = handshake.redeem(nonce, request.COOKIES.get(_COOKIE, ""))
    is_a_preview = message.is_a_preview or has_switched_role(platform, message)
    if not is_a_preview:
        follow_launch(platform, message)
    if message.teaches:
        return _enter_teacher(request, platform, message)
    if not message.learns:
        raise Refused("Only the teachers and pupils of this course can open it.")
    activity = activity_for(platform, message)
    if not activity.assignment:
        raise Refused("Your teacher has not chosen a test for this link yet.")
    if is_a_preview:  # Its answers must reach no report and no calibration.
        attempt = start_anonymous(activity.assignment.release)
        return Seat.for_attempt(attempt).give(redirect("attempt", attempt.pk))
    if activity.assignment.hidden:
        reveal_assignment(activity)
    [pupil] = admit(activity.course, {message.sub: message.full_name})
    return seat_examinee(request, redirect("lti_welcome", activity.assignment_id), pupil)


def _enter_teacher(request: HttpRequest, platform: Platform, message: Message) -> HttpResponse:
    teacher = teacher_for(platform, message)
    course = Course.objects.filter(platform=platform, **message.course_ids).first()
    if course and course.school_class.archived:  # A launch is her only way in, to read or undo it.
        _sign_in(request, course, teacher, message)
        return vacate(redirect("class", course.school_class_id))
    activity = activity_for(platform, message)
    _sign_in(request, activity.course, teacher, message)
    if activity.course.roster_url and not activity.course.roster_fetched:
        refresh_roster(request, activity.course, message.sub)
    return vacate(redirect("lti_activity", activity.pk))


def _sign_in(request: HttpRequest, course: Course, teacher: User, message: Message) -> None:
    add_teacher(course, teacher, message.sub)
    auth.login(request, teacher, "django.contrib.auth.backends.ModelBackend")
