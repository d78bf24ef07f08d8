"""The pages about a class's results on one assignment."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from cat_app.classes.roles import assignments_read_by
from cat_app.core.pages import page_of
from cat_app.delivery.supervision import end_overdue
from cat_app.delivery.teacher_views import read_assignment
from cat_app.marking.paper import to_mark_again
from cat_app.reports import exports
from cat_app.reports.changes import Comparison
from cat_app.reports.classwide import ClassReport
from cat_app.reports.grid import legend, skills_grid, strands_grid
from cat_app.reports.groups import MOST_GROUPS, USUAL_GROUPS, group_class
from cat_app.reports.mistakes import shared_misconceptions, wrong_answers
from cat_app.reports.overview import Overview
from itembank.downloads import download
from itembank.formats.tables.writer import write_csv, write_xlsx

_TASKS_A_PAGE = 30
_GROUP_CHOICES = {str(count): count for count in range(1, MOST_GROUPS + 1)}


def results(request: HttpRequest, pk: int) -> HttpResponse:
    context = read_assignment(request, pk)
    report = ClassReport(context["assignment"])
    most = _GROUP_CHOICES.get(request.GET.get("groups", ""), USUAL_GROUPS)
    grouping, name = group_class(report, most), f"{context['class']} - {context['assignment']}"
    match request.GET.get("as"):
        case "csv":
            return download(f"{name}.csv", write_csv(exports.one_table(report, grouping)))
        case "xlsx":
            return download(f"{name}.xlsx", write_xlsx(exports.workbook(report, grouping)))
    context |= {"report": report, "grouping": grouping, "most": most, "choices": _GROUP_CHOICES}
    if report.done:
        context |= _figures(report, request.GET.get("strand"), "numbers" in request.GET)
    context["mark_again"] = to_mark_again(context["assignment"])
    if (release := context["assignment"].release).revision:
        context["corrections"] = release.revisions().filter(revision__gt=0).order_by("revision")
    return render(request, "reports/results.html", context)


def _figures(report: ClassReport, strand: str | None, chances: bool) -> dict[str, Any]:
    """The grid has a column for each skill if they are few or of one strand, and otherwise one
    for each strand.
    """
    overview, course = Overview(report), report.course
    context: dict[str, Any] = {"overview": overview, "numbers": chances, "key": legend(report)}
    findings = course.reported
    if strand is not None:
        if not (section := next((each for each in overview.sections if each.id == strand), None)):
            raise Http404
        context["section"], findings = section, section.findings
    elif course.is_large and len(overview.sections) > 1:
        context["strands_grid"], findings = strands_grid(report, overview.sections), course.others
    if report.counted and "strands_grid" not in context:
        context["diagram"] = overview.diagram(findings)
    return context | {"skills_grid": skills_grid(report, findings, chances)}


def mistakes(request: HttpRequest, pk: int) -> HttpResponse:
    context = read_assignment(request, pk)
    found = wrong_answers(context["assignment"])
    page = page_of(request, found, _TASKS_A_PAGE)
    if page.number == 1:
        context["misconceptions"] = shared_misconceptions(context["assignment"], found)
    return render(request, "reports/mistakes.html", context | {"page": page, "tasks": list(page)})


def change(request: HttpRequest, pk: int) -> HttpResponse:
    context = read_assignment(request, pk)
    later = context["assignment"]
    # Another bank's skills may share ids with these and mean something else.
    same_bank = assignments_read_by(request).filter(
        school_class=later.school_class, release__bank_key=later.release.bank_key
    )
    # The first is shown unless another is chosen. A check of other skills has little to compare.
    others = sorted(
        same_bank.filter(created__lt=later.created),
        key=lambda each: bool(each.skills) and not set(each.skills).intersection(later.skills),
    )
    choices = {str(each.pk): each for each in others}
    if (first := ClassReport(later, first_attempts=True)).done:
        choices["first"] = later
    since = request.GET.get("since", "")
    if earlier := choices.get(since) or next(iter(choices.values()), None):
        end_overdue(earlier.attempts.all())
        before = first if earlier == later else ClassReport(earlier)
        context["comparison"] = comparison = Comparison(before, ClassReport(later))
        context["changes"] = comparison.skills
        context["clear"] = [each for each in comparison.skills if each.is_clear]
        context["unclear"] = [each for each in comparison.skills if not each.is_clear]
    context |= {"choices": choices, "earlier": earlier, "retaken": len(first.done)}
    return render(request, "reports/change.html", context)
