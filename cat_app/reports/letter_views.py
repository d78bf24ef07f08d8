"""The parents' pages of a whole class, from one test."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from cat_app.core.pages import page_of
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.teacher_views import read_assignment
from cat_app.reports.classwide import ClassReport
from cat_app.reports.letter import LETTERS_A_PAGE, letter_from
from cat_app.reports.pupil import PupilReport, awaiting_marks


def letters(request: HttpRequest, pk: int) -> HttpResponse:
    context = read_assignment(request, pk)
    assignment, letters = context["assignment"], []
    results = ClassReport(assignment)
    page = page_of(request, results.counted, LETTERS_A_PAGE)
    attempts = assignment.attempts.select_related("release").in_bulk([row.attempt for row in page])
    for row in page:
        sitting = Sitting.of(attempt := attempts[row.attempt])
        report = PupilReport(sitting)
        letters.append(
            {"who": row.name, "when": attempt.started, "attempt": attempt, "report": report}
            | {"letter": letter_from(report), "awaiting": awaiting_marks(sitting)}
        )
    left_out = [row.name for row in results.rows if not row.attempt or row.unreliable]
    context |= {"subject": assignment, "page": page, "letters": letters, "left_out": left_out}
    return render(request, "reports/letters.html", context)
