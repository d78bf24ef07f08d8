"""A task as the examinee meets it: its form, and the reading and marking of what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from string import ascii_uppercase
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from itembank.bank.compiler import CompiledTask, Part
from itembank.markup import Images, to_html, to_speech
from itembank.questions.base import Answer, Order, Question, UnreadableAnswer
from itembank.questions.options import ChoosingQuestion, names_letters, names_places

# Each by the id of a part.
Orders = Mapping[str, Order]
Typed = Mapping[str, Sequence[str]]
Answers = dict[str, Answer | None]  # None is "I don't know".

DONT_KNOW = "dont_know"


class UnreadableParts(Exception):
    def __init__(self, messages: dict[str, str]) -> None:
        self.messages = messages


@dataclass(frozen=True)
class ShownOption:
    value: str
    letter: str
    html: SafeString
    spoken: str


@dataclass(frozen=True)
class ShownPart:
    """What a question's template is given. The key is not among it."""

    name: str
    template: str
    prompt: SafeString
    spoken_prompt: str
    options: list[ShownOption]
    # For ordering and matching: each place or item to fill, with what was chosen for it.
    slots: list[tuple[ShownOption, str]]
    simplest_form: bool
    typed: Sequence[str]
    problem: str


def arrange(task: CompiledTask, rng: Random) -> dict[str, list[int]]:
    questions = {part.id: part.spec.question for part in task.parts if part.spec.question}
    return {id: order for id, question in questions.items() if (order := question.arrange(rng))}


def field_name(position: int) -> str:
    return f"answer{position + 1}" if position else "answer"


def typed_in(task: CompiledTask, form: Any) -> dict[str, list[str]]:
    """From a posted form."""
    return {part.id: form.getlist(field_name(at)) for at, part in enumerate(task.parts)}


def show(
    task: CompiledTask,
    images: Images,
    orders: Orders,
    typed: Typed = {},
    problems: Mapping[str, str] = {},
) -> dict[str, Any]:
    """The context of questions/task.html."""
    parts = []
    for position, part in enumerate(task.parts):
        question, entered = part.question, typed.get(part.id, [])
        texts = question.shown_options
        options = _options([texts[at] for at in orders.get(part.id, [])], images)
        slots = _options(question.slots, images)
        parts.append(
            ShownPart(
                field_name(position),
                question.template,
                to_html(question.prompt, images),
                to_speech(question.prompt),
                options,
                list(zip(slots, [*entered, *[""] * len(slots)], strict=False)),
                getattr(question, "simplest_form", False),
                entered,
                problems.get(part.id, ""),
            )
        )
    stimulus = task.spec.stimulus
    return {"stimulus": stimulus and to_html(stimulus, images), "parts": parts}


def read_answers(
    task: CompiledTask, orders: Orders, typed: Typed, give_up: bool = False
) -> Answers:
    """With `give_up`, what is left blank is "I don't know"; so is all of a task with one part."""
    answers: Answers = {}
    messages = {}
    for part in task.parts:
        entered = typed.get(part.id, [])
        if give_up and (len(task.parts) == 1 or not "".join(entered).strip()):
            answers[part.id] = None
            continue
        try:
            answers[part.id] = part.question.read(entered, orders.get(part.id, []))
        except UnreadableAnswer as problem:
            messages[part.id] = str(problem)
    if messages:
        raise UnreadableParts(messages)
    return answers


def state_of(part: Part, answer: Answer | None) -> str | None:
    """The observable's state, or None if a person must mark it."""
    if answer is None:
        return part.variable.states[0]
    outcome = part.question.mark(answer)
    return outcome and part.state_for(outcome)


@dataclass(frozen=True)
class ReviewedPart:
    """A part after it was answered, for questions/review.html."""

    prompt: SafeString
    answer: SafeString | None  # None if it was never answered.
    state: str | None
    grade: str  # right, wrong, partial or unmarked, whatever the states are called.
    key: SafeString | None
    feedback: list[SafeString]
    solution: SafeString | None
    # Only where one speaks of the others, as "Both A and B" and "All of the above" do.
    options: list[ShownOption] = field(default_factory=list)
    lettered: bool = False  # Otherwise they may have been shuffled, and had other letters.


def review(
    task: CompiledTask, images: Images, answers: Answers, states: Mapping[str, str | None]
) -> dict[str, Any]:
    parts = [_reviewed(task, part, images, answers, states.get(part.id)) for part in task.parts]
    stimulus = task.spec.stimulus
    return {"stimulus": stimulus and to_html(stimulus, images), "parts": parts}


def _reviewed(
    task: CompiledTask, part: Part, images: Images, answers: Answers, state: str | None
) -> ReviewedPart:
    question, answer = part.spec.question, answers.get(part.id)
    grades = dict.fromkeys(
        [part.variable.states[0], *(question.misconceptions if question else [])], "wrong"
    )
    grade = (
        (grades | {part.variable.states[-1]: "right"}).get(state, "partial")
        if state
        else "unmarked"
    )
    if not question:
        return ReviewedPart(escape(task.column(part)), None, state, grade, None, [], None)
    texts = question.shown_options if isinstance(question, ChoosingQuestion) else []
    lettered = names_letters(texts)
    return ReviewedPart(
        to_html(question.prompt, images),
        answer_html(question, answer, images) if part.id in answers else None,
        state,
        grade,
        None if part.needs_rater else answer_html(question, question.right_answer(), images),
        [to_html(text, images) for text in question.feedback_on(answer or [])],
        to_html(question.solution, images) if question.solution else None,
        _options(texts, images) if lettered or names_places(texts) else [],
        lettered,
    )


def answer_html(question: Question, answer: Answer | None, images: Images) -> SafeString:
    if answer is None:
        return format_html("<em>{}</em>", "I don’t know")
    text = question.describe(answer)
    if question.answers_are_markup:
        return to_html(text, images, inline=True)
    return format_html('<span class="typed">{}</span>', text)


def _options(texts: Sequence[str], images: Images) -> list[ShownOption]:
    return [
        ShownOption(
            str(at),
            ascii_uppercase[at % 26] * (at // 26 + 1),
            to_html(text, images, inline=True),
            to_speech(text),
        )
        for at, text in enumerate(texts)
    ]
