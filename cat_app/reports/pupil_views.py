"""The pages about one attempt."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from cat_app.delivery import clock
from cat_app.delivery.control_views import controls_of
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.screens import reviewed
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.supervision import attempts_of, end_overdue
from cat_app.marking.paper import withdrawn
from cat_app.reports.pupil import PupilReport, awaiting_marks, cut_at, findings_in
from cat_app.reports.sheet import ORDERS, make_sheet
from cat_app.reports.wording import STOP_REASONS, Conclusion, relaxations


def _page(view: Any) -> Any:
    """Only the class's teachers may read a report, but anyone may read a visitor's demo."""

    @login_not_required
    def guarded(request: HttpRequest, pk: UUID) -> HttpResponse:
        allowed = Q(kind=Kind.ANONYMOUS, finished__isnull=False)
        if user := request.user.pk:
            allowed |= Q(pk__in=attempts_of(request.user).filter(pk=pk)) | Q(tried_by=user)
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
        who = attempt.examinee.name if attempt.examinee else "Your report"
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
        if assignment and attempt.on_paper:
            context["mark_again"] = sorted(withdrawn(sitting.release, sitting.steps))
        return render(request, template, around | context)

    return guarded


@_page
def report(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    attempt, release = sitting.attempt, sitting.release
    found = PupilReport(sitting, request.GET.dict())
    with_flow = "flow" in request.GET
    rescorings = attempt.rescorings.select_related("correction__published_by")
    return "reports/report.html", {
        "report": found,
        "diagram": found.diagram(reverse("sheet", args=[attempt.pk]), with_flow),
        "with_flow": with_flow,
        "stop": STOP_REASONS.get(attempt.stop_reason),
        "relaxations": relaxations(attempt.relaxed),
        "lessons": [release.skills[step.lesson].label for step in sitting.steps if step.lesson],
        "rescorings": [
            (each.correction, findings_in(release, each.earlier_result)) for each in rescorings
        ],
    }


@_page
def sheet(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    release, query = sitting.release, request.GET
    hypotheses = release.findings.hypotheses
    if variable := release.model.skills.get(query.get("skill", "")):
        hypothesis = cut_at(variable, query.get("cut"))
    else:
        asked = next(iter(_numbers(query.getlist("finding"))), 0)
        hypothesis = hypotheses[min(asked, len(hypotheses) - 1)]
    order, without = query.get("order", "given"), _numbers(query.getlist("without"))
    first = list(dict.fromkeys(_numbers(query.getlist("top") + query.getlist("first"))))
    findings = findings_in(release, sitting.attempt.result)
    return "reports/sheet.html", {
        "report": PupilReport(sitting),
        "sheet": make_sheet(sitting, hypothesis, order, first, set(without)),
        "about": release.describe(hypothesis),
        "cut": cut if (cut := hypothesis.cut) and cut.comparison == ">=" else None,
        "finding": next((each for each in findings if each.hypothesis == hypothesis), None),
        "findings": findings,
        **{"orders": ORDERS, "order": order, "first": first, "without": without},
    }


@_page
def answers(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    return "reports/answers.html", {"tasks": reviewed(sitting, for_examinee=False)}


@_page
def for_parents(request: HttpRequest, sitting: Sitting) -> tuple[str, dict[str, Any]]:
    found = PupilReport(sitting)
    ordered = [found.findings[at] for at in sitting.release.teaching_order]

    def labels(conclusion: Conclusion) -> list[str]:
        return [each.label for each in ordered if each.conclusion == conclusion]

    return "reports/for_parents.html", {
        "mastered": labels(Conclusion.LIKELY_MASTERED),
        "not_yet": labels(Conclusion.NOT_YET),
        "unsure": labels(Conclusion.NOT_ENOUGH_EVIDENCE),
        "probably": labels(Conclusion.INFERRED_MASTERED),
        "probably_not": labels(Conclusion.INFERRED_NOT_YET),
    }


def _numbers(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 7]
