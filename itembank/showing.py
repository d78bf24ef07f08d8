"""A task as the examinee meets it: its form, and the reading and marking of what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from itembank.bank.compiler import CompiledTask, Part
from itembank.markup import Images, to_html, to_speech
from itembank.questions.base import Answer, Order, Question, UnreadableAnswer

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
    return {part.id: order for part in task.parts if (order := part.question.arrange(rng))}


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


def review(
    task: CompiledTask, images: Images, answers: Answers, states: Mapping[str, str | None]
) -> dict[str, Any]:
    parts = []
    for part in task.parts:
        question, answer, state = part.question, answers.get(part.id), states.get(part.id)
        ends = {part.variable.states[0]: "wrong", part.variable.states[-1]: "right"}
        misconception = state in question.misconceptions
        has_key = question.mark(question.right_answer()) is not None
        parts.append(
            ReviewedPart(
                to_html(question.prompt, images),
                answer_html(question, answer, images) if part.id in answers else None,
                state,
                "unmarked"
                if not state
                else ends.get(state, "wrong" if misconception else "partial"),
                answer_html(question, question.right_answer(), images) if has_key else None,
                [to_html(text, images) for text in question.feedback_on(answer or [])],
                to_html(question.solution, images) if question.solution else None,
            )
        )
    stimulus = task.spec.stimulus
    return {"stimulus": stimulus and to_html(stimulus, images), "parts": parts}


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
