"""The pages on which a teacher reads pupils' records, and prints them for parents."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from cat_app.classes.roles import (
    classes_read_by,
    current_classes_of,
    examinees_of,
    examinees_read_by,
)
from cat_app.core.pages import page_of
from cat_app.records.growth import growth_over, progress_of
from cat_app.records.growth_chart import progress_chart
from cat_app.records.sheet import record_sheet
from cat_app.records.standing import RecordReport, courses_of, record_report
from cat_app.records.timeline import tests_outside, timeline_of
from cat_app.reports.letter import LETTERS_A_PAGE, letter_from

_ENTRIES_A_PAGE = 15


def read_pupil(request: HttpRequest, pk: int) -> dict[str, Any]:
    """The context that every page of a pupil starts from."""
    pupil = get_object_or_404(examinees_read_by(request), pk=pk)
    return {
        "pupil": pupil,
        "classes": classes_read_by(request).filter(examinees=pupil),
        "is_own": examinees_of(request.user).contains(pupil),
        "teaching_now": current_classes_of(request.user).filter(examinees=pupil),
    }


def _read_record(request: HttpRequest, pk: int) -> dict[str, Any]:
    """In the course that the address names, or else in the pupil's present one."""
    context = read_pupil(request, pk)
    courses = {
        str(each.pk): each for each in courses_of(context["pupil"], classes_read_by(request))
    }
    if not (key := request.GET.get("course") or next(iter(courses), None)):
        return context | {"course": None, "report": None}
    if key not in courses:
        raise Http404
    context |= {"course": courses[key], "courses": courses.values(), "keep": f"course={key}&"}
    report = record_report(context["pupil"], courses[key])
    checking = context["teaching_now"].filter(course=key).first()
    return context | {"report": report, "map": report and report.map, "checking": checking}


def pupil(request: HttpRequest, pk: int) -> HttpResponse:
    """The whole record, or else the one strand or skill that the address names."""
    context, classes, query = _read_record(request, pk), classes_read_by(request), request.GET
    report, course = context["report"], context["course"]
    if report and "skill" in query:
        if (at := report.course.place.get(query["skill"])) is None:
            raise Http404
        context |= {"tile": (tile := report.map.tiles[at]), "tiles": [tile]}
        context["strand"] = next(each for each in report.course.strands if at in each.members)
        context["sheet"] = record_sheet(report, query["skill"], classes, in_full="all" in query)
        return render(request, "records/skill.html", context)
    if report and "strand" in query:
        if not (row := report.map.row(query["strand"])):
            raise Http404
        return render(request, "records/strand.html", context | {"row": row})
    entries = timeline_of(context["pupil"], course, classes) if course else []
    context["page"] = page_of(request, entries, _ENTRIES_A_PAGE)
    context["outside"] = tests_outside(context["pupil"], classes)
    return render(request, "records/pupil.html", context | _progress(report))


def for_parents(request: HttpRequest, pk: int) -> HttpResponse:
    context = _read_record(request, pk)
    if report := context["report"]:
        context["each"] = _letter(context["pupil"].name, report)
    return render(request, "records/for_parents.html", context)


def for_all_parents(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = get_object_or_404(classes_read_by(request), pk=pk)
    course, letters, left_out = school_class.course, [], []
    page = page_of(request, school_class.examinees.all(), LETTERS_A_PAGE)
    for each in page:
        report = record_report(each, course) if course else None
        if report and not report.is_too_rough:
            letters.append(_letter(each.name, report))
        else:
            left_out.append(each.name)
    about = {"class": school_class, "subject": course or school_class, "page": page}
    context = about | {"letters": letters, "left_out": left_out}
    return render(request, "records/letters.html", context)


def _letter(name: str, report: RecordReport) -> dict[str, Any]:
    letter = {"who": name, "when": report.record.as_of, "letter": letter_from(report)}
    return letter | {"report": report, **_progress(report)}


def _progress(report: RecordReport | None) -> dict[str, Any]:
    if not report:
        return {}
    occasions = report.record.occasions.all()
    chart = progress_chart(_("Skills mastered, after each test"), progress_of(occasions))
    return {"chart": chart, "growth": growth_over(occasions)}
