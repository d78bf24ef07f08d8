"""The teacher's home: what needs them today, and how each class is getting on."""

from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import Assignment, Purpose
from cat_app.classes.roles import classes_of, is_head, is_teacher
from cat_app.records.growth_chart import ProgressChart, progress_chart
from cat_app.today.needs import Matter
from cat_app.today.summary import ClassProgress, summarise

_SECTIONS = [
    (gettext_lazy("Running now"), [Matter.RUNNING]),
    (gettext_lazy("To mark"), [Matter.LATE_ANSWER, Matter.TO_RATE, Matter.WORKSHEET]),
    (gettext_lazy("Pupils to talk to"), [Matter.RUSHING, Matter.STUCK, Matter.FAILING_PRACTICE]),
]
_NEEDS_SHOWN, _TESTS_SHOWN = 3, 3


def classes(request: HttpRequest) -> HttpResponse:
    teacher = is_teacher(request.user)
    if not teacher and is_head(request.user) and not classes_of(request.user).exists():
        return redirect("department")
    latest = Assignment.objects.exclude(purpose=Purpose.PRACTICE)[:_TESTS_SHOWN]
    own = classes_of(request.user).annotate(pupils=Count("examinees")).order_by("sort_key", "pk")
    current = own.filter(archived=None).select_related("course")
    today = summarise(current.prefetch_related(Prefetch("assignments", latest, to_attr="latest")))
    sections = [
        (title, needs[:_NEEDS_SHOWN], needs[_NEEDS_SHOWN:])
        for title, matters in _SECTIONS
        if (needs := [each for each in today.needs if each.matter in matters])
    ]
    context = {
        "teacher": teacher,
        "follows_no_course": not any(each.school_class.course_id for each in today.classes),
        "date": timezone.localdate(),
        "needs": len(today.needs),
        "sections": sections,
        "waiting": today.waiting,
        "classes": [each.school_class for each in today.classes],
        "cards": [(each, _chart(each, today.classes)) for each in today.classes],
        "archived": own.exclude(archived=None).order_by("-archived__year", "sort_key", "pk"),
    }
    return render(request, "classes/classes.html", context)


def _chart(own: ClassProgress, every: list[ClassProgress]) -> ProgressChart | None:
    alike = (each for each in every if each.school_class.course_id == own.school_class.course_id)
    beside = [point for each in alike for point in each.progress]
    return progress_chart(_("Skills mastered, on average"), own.progress, beside)
