"""An upload's questions as pupils will see them, with their keys, a page at a time."""

from random import Random
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator

from itembank.admin.marking import summary_of
from itembank.admin.upload_batches import UploadBatch
from itembank.bank.answers import arrange
from itembank.bank.compiler import CompiledBank, CompiledTask, Part, compile_bank
from itembank.markup.html import Images, to_html
from itembank.questions.base import PARTIAL, Question
from itembank.questions.mathematical import MathsQuestion
from itembank.questions.number import NumberQuestion
from itembank.questions.open_response import OpenResponse
from itembank.questions.options import ChoosingQuestion, Option
from itembank.questions.short_text import ShortText
from itembank.questions.typed import TypedQuestion
from itembank.rendering.tasks import ReviewedPart, review, show
from itembank.views import image_addresses

_TASKS_A_PAGE = 20


def questions_page(batch: UploadBatch, number: str = "") -> dict[str, Any]:
    """The context of upload_questions.html. Only this page's tasks are validated and compiled."""
    page = Paginator(batch.changed_tasks(), _TASKS_A_PAGE).get_page(number)
    if not page or not (bank := batch.previewed_with(page)):
        return {}
    compiled = compile_bank(bank)
    images = image_addresses(bank) | {
        each.name: f"?{urlencode({'batch': batch.id, 'image': each.name})}"
        for each in bank.images
        if each.data
    }
    return {
        "page": page,
        "batch": batch.id,
        "tasks": [_task(compiled, compiled.tasks[id], images, at) for at, id in enumerate(page)],
    }


def _task(bank: CompiledBank, task: CompiledTask, images: Images, position: int) -> dict[str, Any]:
    orders = arrange(task, Random(task.id))
    reviewed = review(task, images, {}, {})["parts"]
    return show(task, images, orders, prefix=f"task{position}-") | {
        "id": task.id,
        "skills": [bank.skills[id].label for id in task.skills],
        "keys": [_key(part, each, images) for part, each in zip(task.parts, reviewed, strict=True)],
    }


def _key(part: Part, reviewed: ReviewedPart, images: Images) -> dict[str, Any]:
    question = part.question
    is_markup = not isinstance(question, TypedQuestion)
    return {
        "part": part.id,
        "type": question.label,
        "reviewed": reviewed,
        "also": _also_right(question),
        "marking": summary_of(question),
        "has_part_credit": PARTIAL in question.outcomes,
        "listed": [
            {
                "text": to_html(each.text, images, inline=True) if is_markup else each.text,
                "state": each.state,
                "feedback": to_html(each.feedback or "", images, inline=True),
            }
            for each in _listed(question)
        ],
    }


def _listed(question: Question) -> list[Option]:
    """The answers that have a state or feedback of their own, or a rubric's levels."""
    if isinstance(question, OpenResponse):
        return [Option(text=each.description, state=each.state) for each in question.rubric]
    if isinstance(question, ChoosingQuestion):
        return [each for each in question.options if each.state or each.feedback]
    partly = question.partly_right if isinstance(question, NumberQuestion | ShortText) else []
    wrong = question.wrong_answers if isinstance(question, TypedQuestion) else []
    return [*(Option(text=text, state=PARTIAL) for text in partly), *wrong]


def _also_right(question: Question) -> list[str]:
    if isinstance(question, ShortText):
        return question.key[1:]
    return question.also_right if isinstance(question, MathsQuestion) else []
