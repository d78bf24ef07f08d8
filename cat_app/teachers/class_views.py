"""A teacher's classes and their pupils, and joining by invitation."""

from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from cat_app.checks.giving import follow_course
from cat_app.classes.forms import ClassForm, JoinForm
from cat_app.classes.models import Invitation, SchoolClass
from cat_app.classes.roles import (
    classes_of,
    current_classes_of,
    give_roles,
    require_real,
)
from cat_app.classes.roster_forms import AddPupilsForm, NewClassForm
from cat_app.classes.rosters import enrol, make_class
from cat_app.classes.sharing import bring_in, brought_from, remove_teacher
from cat_app.core.addresses import is_only_local, public_address
from cat_app.core.pages import form_page, page_of, problems_on
from itembank.forms.repeats import once
from itembank.forms.stale import atomic_when_posted, lock_and_reload

_CARDS_A_PAGE = 60


@once
def new_class(request: HttpRequest) -> HttpResponse:
    require_real(request.user)
    form = NewClassForm(request)
    if (names := form.confirmed_names()) is not None:
        with problems_on(form, "names"), transaction.atomic():
            made = make_class(form.cleaned_data["name"], request.user, names)
            made.stage = form.cleaned_data["stage"]
            made.save(update_fields=["stage"])
            if course := form.cleaned_data["course"]:
                follow_course(made, course)
            return redirect("class", made.pk)
    context = {"title": _("New class"), "form": form, "button": _("Make the class")}
    return render(request, "classes/roster.html", context)


@once
def add_pupils(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(current_classes_of(request.user), pk=pk)
    require_real(request.user, own)
    form = AddPupilsForm(request, own)
    if (names := form.confirmed_names()) is not None:
        before = own.examinees.count()
        with problems_on(form, "names"):
            with transaction.atomic():
                if other := form.cleaned_data["other_class"]:
                    bring_in(own, other)
                enrol(own, names)
            added = own.examinees.count() - before
            text = f"Added {added}. Names already in the class were left as they are."
            messages.success(request, text)
            return redirect("class", pk)
    context = {"title": _("Add pupils"), "form": form, "button": _("Add them"), "class": own}
    return render(request, "classes/roster.html", context)


@once
@atomic_when_posted
def class_settings(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(classes_of(request.user), pk=pk)
    require_real(request.user, own)
    if "remove" in request.POST:
        lock_and_reload(own)  # Or two colleagues could remove each other at once.
        teachers = {str(each.pk): each for each in own.teachers.all()}
        leaving = teachers.get(request.POST["remove"])
        if leaving and leaving != request.user and request.user in teachers.values():
            _remove_colleague(request, own, leaving)
        return redirect("class_settings", pk)
    form = ClassForm(request.POST or None, instance=own)
    if form.is_valid():
        form.save()
        if colleague := form.cleaned_data["colleague"]:
            own.teachers.add(colleague)
        messages.success(request, "Saved.")
        return redirect("class", pk)
    return render(request, "classes/settings.html", {"class": own, "form": form})


def _remove_colleague(request: HttpRequest, own: SchoolClass, colleague: Any) -> None:
    said = [_("%(name)s no longer teaches this class.")]
    if remove_teacher(own, colleague):
        said.append(_("Its pupils have left the classes that %(name)s had brought them into."))
    kept = SchoolClass.objects.filter(pk__in=brought_from(own, colleague).values("schoolclass"))
    if kept:
        said.append(
            _("%(name)s still sees its pupils in %(classes)s, shared with a teacher of this class.")
        )
    names = {"name": colleague, "classes": ", ".join(map(str, kept))}
    messages.add_message(
        request, messages.WARNING if kept else messages.SUCCESS, " ".join(said) % names
    )


def cards(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(current_classes_of(request.user), pk=pk)
    pupils, address = own.examinees.all(), public_address(request)
    if (one := request.GET.get("pupil", "")).isdecimal():
        pupils = pupils.filter(pk=one[:18])
    page = page_of(request, pupils, _CARDS_A_PAGE)
    cards = [(each, _qr_code(address + reverse("card", args=[each.code]))) for each in page]
    context = {"class": own, "page": page, "cards": cards}
    context |= {"address": address, "local": is_only_local(address)}
    return render(request, "classes/cards.html", context)


def _qr_code(address: str) -> str:
    # Choosing the best mask is most of the work of making a QR code, and any mask scans.
    code = segno.make_qr(address, mask=0)
    return mark_safe(code.svg_inline(omitsize=True, border=2, title="QR code"))


@login_not_required
@once
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitations = Invitation.objects.usable().filter(token=token)
    if not (invitation := invitations.first()):
        return render(request, "registration/invitation_spent.html", status=404)
    form = JoinForm(request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            if not invitations.update(used=timezone.now()):
                return redirect("join", token)
            user = form.save()
            give_roles(user, invitation.as_teacher, invitation.as_author, invitation.as_head)
        login(request, user, "django.contrib.auth.backends.ModelBackend")
        # After a double click the browser has dropped this session, and is asked to sign in.
        text = _("Your account is made, with the username %(name)s.")
        messages.success(request, text % {"name": user})
        otherwise = "department" if invitation.as_head else "admin:index"
        return redirect("classes" if invitation.as_teacher else otherwise)
    return form_page(request, "Make your account", form, "Make my account")
