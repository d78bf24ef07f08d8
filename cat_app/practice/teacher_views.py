"""A class's practice: who is stuck, who practised what, and the teacher's controls."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from cat_app.classes.models import SchoolClass
from cat_app.classes.roles import classes_of, classes_read_by
from cat_app.core.errors import Refused
from cat_app.practice.activity import LATELY, practice_of, stuck_pupils
from cat_app.practice.pool import pool_for
from cat_app.practice.steering import set_practice, steer
from itembank.models import ItemBank, Release
from itembank.releases.opening import open_release
from itembank.releases.whole_course import course_release

_SKILLS_IN_A_ROW = 3


@require_safe
def class_practice(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(classes_read_by(request).select_related("course"), pk=pk)
    context: dict[str, Any] = {"class": own, "days": LATELY.days}
    if own.course and (release := course_release(own.course)):
        context |= _activity(own, own.course, release) | _steering(own, release)
    return render(request, "practice/class.html", context)


@require_POST
def switch_practice(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(classes_of(request.user), pk=pk)
    try:
        set_practice(own, "on" in request.POST)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("class_practice", pk)


@require_POST
def steer_practice(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(classes_of(request.user), pk=pk)
    skills = [] if "clear" in request.POST else request.POST.getlist("skills")
    try:
        steer(own, skills)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        chosen = _("Pupils will be offered these skills first.")
        free = _("Each pupil will be offered what they are ready for.")
        messages.success(request, chosen if skills else free)
    return redirect("class_practice", pk)


def _activity(school_class: SchoolClass, bank: ItemBank, release: Release) -> dict[str, Any]:
    pupils, skills = list(school_class.examinees.all()), open_release(release.pk).skills
    practice = practice_of([each.pk for each in pupils], bank, timezone.now() - LATELY)
    rows = []
    for pupil in (each for each in pupils if each.pk in practice):
        own = sorted(practice[pupil.pk].values(), key=lambda each: each.when, reverse=True)
        named = [(skills[e.skill].label if e.skill in skills else e.skill, e) for e in own]
        rows.append(
            {
                "pupil": pupil,
                "when": own[0].when,
                "asked": sum(each.asked for each in own),
                "latest": named[:_SKILLS_IN_A_ROW],
                "earlier": named[_SKILLS_IN_A_ROW:],
            }
        )
    return {
        "pupils": pupils,
        "rows": rows,
        "absent": [each for each in pupils if each.pk not in practice],
        "stuck": stuck_pupils(SchoolClass.objects.filter(pk=school_class.pk)),
    }


def _steering(school_class: SchoolClass, release: Release) -> dict[str, Any]:
    course = open_release(release.pk).course
    pool = pool_for(release, SchoolClass.objects.filter(pk=school_class.pk))
    skills = [
        {
            "id": each.id,
            "label": each.label,
            "questions": len(pool.get(each.id, ())),
            "is_steered": each.id in school_class.practice_skills,
        }
        for each in course.skills
    ]
    strands = [(each.label, [skills[at] for at in each.members]) for each in course.strands]
    return {
        "has_course": True,
        "is_large": course.is_large,
        "strands": [(label, own, any(s["is_steered"] for s in own)) for label, own in strands],
        "steered": [each for each in skills if each["is_steered"]],
        "without_questions": len(skills) - len(pool),
    }
