"""The admin's pages of wrong answers, for a task and for a bank, and accepting one."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from cat_app.corrections.correcting import Correction
from cat_app.corrections.offers import accepting, offers_for
from cat_app.corrections.wrong_answers import WrongAnswer, WrongAnswers
from itembank.admin.base import admin_page
from itembank.authoring.storing import load_bank
from itembank.markup.html import to_speech
from itembank.models import ItemBank, Task
from itembank.problems import BadInput
from itembank.rendering.tasks import answer_html, review
from itembank.views import image_addresses
from scoring.evidence.other_answers import STRONG

_ANSWERS_A_PAGE = 15
_QUOTED_LENGTH = 80


def of_task(request: HttpRequest, task: Task) -> HttpResponse:
    found = WrongAnswers(task.bank, task.key)
    answers = [each for asked in found.questions for each in asked.likeliest]
    return _page(request, found, answers, f"Wrong answers to {task}", task=task)


def of_bank(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    found = WrongAnswers(bank)
    return _page(request, found, found.likeliest, "Answers that may be marked wrongly")


@require_POST
def accept(request: HttpRequest, task: Task) -> HttpResponse:
    """The form names an answer by its token, so only one that a pupil gave can be accepted."""
    answers = WrongAnswers(task.bank, task.key).likeliest
    answer = next((each for each in answers if each.token == request.POST.get("answer")), None)
    edits = {task.key: {answer.asked.part.id: accepting(answer)}} if answer else {}
    correction = Correction(task.bank, edits)
    try:
        if answer and correction.releases:
            note = f"The answer “{_in_words(answer)}” is now right too."
            job = correction.apply(request.user, note)
            address = reverse("admin:jobs_job_change", args=[job.pk])
            text = '{} <a href="{}">Attempts are being rescored</a>.'
            messages.success(request, format_html(text, note, address))
        else:
            messages.info(
                request,
                "Nothing more was changed: that answer is already accepted, or its question has "
                "been reworded.",
            )
    except BadInput as error:
        messages.error(request, f"The answer was not accepted: {error}.")
    if "from_bank" in request.POST:
        return redirect("admin:itembank_itembank_wrong_answers", task.bank_id)
    return redirect("admin:itembank_task_wrong_answers", task.pk)


def _page(
    request: HttpRequest,
    found: WrongAnswers,
    answers: list[WrongAnswer],
    title: str,
    **context: Any,
) -> HttpResponse:
    page = Paginator(answers, _ANSWERS_A_PAGE).get_page(request.GET.get("page"))
    images = image_addresses(load_bank(found.bank, tasks=[]))
    rows = []
    order = [each.asked for each in page]
    for offer in offers_for(found, sorted(page, key=lambda each: order.index(each.asked))):
        answer = offer.answer
        # The key that marked it wrong is the published one, even if the author has mended theirs.
        alone = replace(found.own_tasks[answer.asked.task], parts=(answer.part,))
        rows.append(
            {
                "offer": offer,
                "question": (answer.asked.task, answer.part.id),
                "review": review(alone, images, {}, {}),
                "html": answer_html(answer.part.question, answer.answer, images),
                "words": _in_words(answer),
            }
        )
    context |= {"bank": found.bank, "found": found, "page": page, "rows": rows, "strong": STRONG}
    return admin_page(request, "corrections/wrong_answers.html", title, **context)


def _in_words(answer: WrongAnswer) -> str:
    text = to_speech(answer.text) if answer.part.question.answers_are_markup else answer.text
    return Truncator(" ".join(text.split())).chars(_QUOTED_LENGTH)
