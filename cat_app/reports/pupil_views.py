"""The pages about one attempt."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from cat_app.classes.roles import examinees_read_by
from cat_app.delivery import clock
from cat_app.delivery.control_views import controls_of
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.screens import reviewed
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.supervision import attempts_read_by, end_overdue
from cat_app.marking.paper import withdrawn
from cat_app.reports.course_map import CourseMap
from cat_app.reports.letter import letter_from
from cat_app.reports.network import MOST_DRAWN, Network, cut_at, frontier, neighbours, whole_test
from cat_app.reports.pupil import PupilReport, awaiting_marks, findings_in
from cat_app.reports.sheet import ORDERS, make_sheet, usual_order
from cat_app.reports.wording import STOP_REASONS, relaxations

_MOST_NAMED = 40


def _page(view: Any) -> Any:
    """A report is for the class's teachers and their head, but anyone may read a visitor's demo."""

    @login_not_required
    def guarded(request: HttpRequest, pk: UUID) -> HttpResponse:
        allowed = Q(kind=Kind.ANONYMOUS, finished__isnull=False)
        if user := request.user.pk:
            allowed |= Q(pk__in=attempts_read_by(request).filter(pk=pk)) | Q(tried_by=user)
        attempts = Attempt.objects.select_related(
            "examinee", "assignment__school_class", "scored_by"
        )
        if not (attempt := attempts.filter(allowed, pk=pk).first()):
            if user:
                raise Http404
            return redirect_to_login(request.get_full_path())
        if clock.is_overdue(attempt):
            end_overdue(Attempt.objects.filter(pk=pk))
            attempt = get_object_or_404(attempts, pk=pk)
        template, context = view(request, sitting := Sitting.of(attempt))
        assignment = attempt.assignment
        who = attempt.examinee.name if attempt.examinee else _("Your report")
        around: dict[str, Any] = {
            "attempt": attempt,
            "who": who,
            "test": assignment or attempt.scored_by.name,
            "corrections": [
                each.correction for each in attempt.rescorings.select_related("correction")
            ],
            "awaiting": awaiting_marks(sitting),
            "controls": controls_of(sitting),
            "assignment": assignment,
            "class": assignment and assignment.school_class,
        }
        if assignment:
            own = assignment.attempts.filter(examinee=attempt.examinee_id)
            earlier = own.filter(started__lt=attempt.started)
            around |= {"attempts": own.count(), "place": earlier.count() + 1}
            is_member = attempt.examinee and examinees_read_by(request).contains(attempt.examinee)
            if is_member and (course := attempt.scored_by.bank_id):
                pupil = reverse("pupil", args=[attempt.examinee_id])
                around["record_address"] = f"{pupil}?course={course}"
        if assignment and attempt.on_paper:
            context["mark_again"] = sorted(withdrawn(sitting.release, sitting.steps))
        return render(request, template, around | context)

    return guarded


@_page
def report(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    """The whole test, or else the one strand or skill that the address names."""
    found, query = PupilReport(sitting), request.GET.dict()
    course_map = CourseMap(found.release, found.result)
    if "skill" in query:
        template, context = "reports/skill.html", _one_skill(found, query)
    elif "strand" in query:
        template = "reports/strand.html"
        context = _one_strand(found, course_map, query["strand"], query)
    else:
        template, context = "reports/report.html", _whole_test(found, course_map, query)
    if network := context.get("network"):
        context["diagram"] = network.diagram
    return template, context | {"report": found, "map": course_map}


def _whole_test(
    found: PupilReport, course_map: CourseMap, query: Mapping[str, str]
) -> dict[str, Any]:
    course = found.course
    attempt, release, steps = found.sitting.attempt, found.release, found.sitting.steps
    rescorings = attempt.rescorings.select_related("correction__published_by")
    context: dict[str, Any] = {
        "stop": STOP_REASONS.get(attempt.stop_reason),
        "relaxations": relaxations(attempt.relaxed),
        "lessons": [release.skills[step.lesson].label for step in steps if step.lesson],
        "rescorings": [
            (each.correction, findings_in(release, each.earlier_result)) for each in rescorings
        ],
    }
    if not course.is_large:
        return context | {"network": Network(found, whole_test(found), query)}
    # One short strand needs no map: there is room to name its skills.
    if len(course.strands) == 1 and len(course.skills) <= _MOST_NAMED:
        return context | _one_strand(found, course_map, course.strands[0].id, query)
    return context


def _one_strand(
    found: PupilReport, course_map: CourseMap, id: str, query: Mapping[str, str]
) -> dict[str, Any]:
    if not (row := course_map.row(id)):
        raise Http404
    return {"row": row, "network": Network(found, frontier(found, row.strand), query)}


def _one_skill(found: PupilReport, query: Mapping[str, str]) -> dict[str, Any]:
    id, course = query["skill"], found.course
    if id not in course.finding_of:
        raise Http404
    around = neighbours(found, id)
    return {
        "finding": found.findings[course.finding_of[id]],
        "source": found.source_of([id]),
        "stage": found.release.compiled.stages.get(id),
        "standard": found.release.skills[id].standard,
        "strand": next((s for s in course.strands if course.place.get(id) in s.members), None),
        "network": Network(found, around[:MOST_DRAWN], query, focus=id),
        "not_drawn": len(around[MOST_DRAWN:]),
    }


@_page
def sheet(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    found, query = PupilReport(sitting), request.GET
    findings, course = found.findings, found.course
    if variable := found.model.skills.get(query.get("skill", "")):
        hypothesis = cut_at(variable, query.get("cut"))
    else:
        usual = found.ready[0].index if course.is_large and found.ready else course.reported[0]
        asked = next(iter(_numbers(query.getlist("finding"))), usual)
        hypothesis = findings[min(asked, len(findings) - 1)].hypothesis
    order = query.get("order") or usual_order(sitting, hypothesis)
    without = _numbers(query.getlist("without"))
    first = list(dict.fromkeys(_numbers(query.getlist("top") + query.getlist("first"))))
    made = make_sheet(sitting, hypothesis, order, first, set(without))
    has_moved = order == "moved" and abs(made.total) >= 1
    is_folded = has_moved and not (without or first or "all" in query)
    offered = set(course.reported)
    return "reports/sheet.html", {
        "report": found,
        "sheet": made,
        "lines": made.leading if is_folded else made.lines,
        "rest": made.rest if is_folded else None,
        "about": found.release.describe(hypothesis),
        "cut": cut if (cut := hypothesis.cut) and cut.comparison == ">=" else None,
        "source": found.source_of(hypothesis.skills),
        "finding": next((each for each in findings if each.hypothesis == hypothesis), None),
        "findings": [
            each
            for each in findings
            if each.index in offered or each.hypothesis.skills == hypothesis.skills
        ],
        **{"orders": ORDERS, "order": order, "first": first, "without": without},
    }


@_page
def answers(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    return "reports/answers.html", {"tasks": reviewed(sitting, for_examinee=False)}


@_page
def for_parents(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    found = PupilReport(sitting)
    return "reports/for_parents.html", {"report": found, "letter": letter_from(found)}


def _numbers(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 7]
