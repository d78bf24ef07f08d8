"""Where an attempt stands and what to show next. It is built from what the pages would show."""

from dataclasses import replace
from random import Random
from typing import Any

from rest_framework import serializers

from cat_app.delivery import clock
from cat_app.delivery.rounds import LONGEST_ROUND
from cat_app.delivery.screens import feedback_screen, help_with, reviewed
from cat_app.delivery.sitting import Sitting
from itembank.bank.answers import arrange
from itembank.markup.html import to_html
from itembank.questions import QUESTION_TYPES
from itembank.questions.hotspot import Hotspot
from itembank.questions.maths.forms import LOWEST_TERMS, SIMPLEST
from itembank.questions.points import PointQuestion
from itembank.questions.typed import Entry
from itembank.releases.opening import OpenRelease
from itembank.rendering.gaps import choice_html
from itembank.rendering.points import shown_axes
from itembank.rendering.tasks import ShownPart, review, show

STATUSES = ["task", "lesson", "paused", "finished"]
_ACCOUNTS_ONLY = "Not sent to a seat, since it might hint at the key."


class Option(serializers.Serializer):
    value = serializers.CharField(help_text="What to send to choose it.")
    html = serializers.CharField()
    spoken = serializers.CharField()


class Gap(serializers.Serializer):
    choices = Option(many=True, help_text="Empty if the gap is typed.")
    unit = serializers.CharField(help_text="If not empty, show it beside the box.")


class Axis(serializers.Serializer):
    description = serializers.CharField()
    positions = serializers.ListField(
        child=serializers.CharField(),
        help_text="What to say at each place for the point. They are evenly spaced from end to "
        "end, left to right or bottom to top. Send the index of one.",
    )


class Region(serializers.Serializer):
    left = serializers.FloatField()
    top = serializers.FloatField()
    width = serializers.FloatField()
    height = serializers.FloatField()


class Question(serializers.Serializer):
    part = serializers.CharField()
    type = serializers.ChoiceField(list(QUESTION_TYPES))
    prompt = serializers.CharField(help_text="HTML, with MathML.")
    spoken_prompt = serializers.CharField()
    options = Option(many=True)
    slots = Option(many=True, help_text="For ordering and matching: choose an option for each.")
    simplest_form = serializers.BooleanField()
    instructions = serializers.ListField(
        child=serializers.CharField(), help_text="What the marking insists on. Show them."
    )
    unit = serializers.CharField(help_text="If not empty, show it beside the box.")
    gaps = Gap(many=True, help_text="In the prompt, each is an element with `data-gap`, from 1.")
    axes = Axis(many=True, help_text="For a number line or grid, which the prompt has as SVG.")
    regions = Region(
        many=True, help_text="For a hotspot: each option's, in percent of the prompt's last image."
    )


class Task(serializers.Serializer):
    stimulus = serializers.CharField(allow_null=True, help_text="HTML, with MathML.")
    questions = Question(many=True)
    id = serializers.CharField(required=False, help_text=_ACCOUNTS_ONLY)
    features = serializers.DictField(
        child=serializers.CharField(), required=False, help_text=_ACCOUNTS_ONLY
    )
    observables = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text=f"Each one's states, lowest first. {_ACCOUNTS_ONLY}",
    )


class Lesson(serializers.Serializer):
    skill = serializers.CharField()
    name = serializers.CharField()
    html = serializers.CharField()


class ReviewedPart(serializers.Serializer):
    prompt = serializers.CharField()
    answer = serializers.CharField(allow_null=True)
    grade = serializers.ChoiceField(["right", "partial", "wrong", "unmarked"])
    key = serializers.CharField(allow_null=True)
    feedback = serializers.ListField(child=serializers.CharField())
    solution = serializers.CharField(allow_null=True)


class Review(serializers.Serializer):
    stimulus = serializers.CharField(allow_null=True)
    parts = ReviewedPart(many=True)


class TaskWithKey(serializers.Serializer):
    task = Task()
    key = Review()


class RoundState(serializers.Serializer):
    skill = serializers.CharField(help_text="The name of the one that the task is about.")
    is_review = serializers.BooleanField(help_text="It is of a skill that is fading.")
    offers_hint = serializers.BooleanField()
    hints = serializers.ListField(child=serializers.CharField(), help_text="HTML, once asked for.")


class Turn(serializers.Serializer):
    attempt = serializers.UUIDField()
    status = serializers.ChoiceField(STATUSES)
    position = serializers.IntegerField(allow_null=True, help_text="Send it back with the answer.")
    task = Task(allow_null=True)
    lesson = Lesson(allow_null=True)
    practice = RoundState(allow_null=True, help_text="For a task in a round of practice.")
    answered = serializers.IntegerField()
    most_tasks = serializers.IntegerField()
    seconds_left = serializers.IntegerField(allow_null=True)
    stop_reason = serializers.CharField(help_text="Empty until it finishes.")
    reviews = Review(many=True, help_text="Answered tasks, when the assignment allows feedback.")


def turn(sitting: Sitting, for_examinee: bool, answered: int = 0) -> Any:
    """`answered` is the position that the request was an answer to."""
    attempt, release, step = sitting.attempt, sitting.release, sitting.current
    longest = LONGEST_ROUND if attempt.is_practice else release.most_tasks
    said: dict[str, Any] = {
        **dict.fromkeys(["position", "task", "lesson", "practice"]),
        "attempt": attempt.pk,
        "answered": attempt.answered,
        "most_tasks": max(longest, attempt.answered + bool(step and step.task)),
        "seconds_left": clock.seconds_left(attempt),
        "stop_reason": attempt.stop_reason,
        "reviews": _reviews(sitting, answered),
    }
    if not step:
        said["status"] = "finished"
    elif attempt.paused:
        said["status"] = "paused"
    elif step.lesson:
        skill = release.skills[step.lesson]
        html = to_html(skill.lesson or "", release.images)
        said |= {"status": "lesson", "position": step.position}
        said["lesson"] = {"skill": skill.id, "name": skill.label, "html": html}
    else:
        said |= {"status": "task", "position": step.position}
        said["task"] = _task(release, step.task, step.orders, for_examinee)
        said["practice"] = help_with(release, step) if attempt.is_practice else None
    return Turn(said).data


def with_key(release: OpenRelease, id: str) -> dict[str, Any]:
    """For a teacher. The options are in the order of the printed form."""
    task = release.tasks[id]
    shown = _task(release, id, arrange(task, Random(id)), for_examinee=False)
    return {"task": shown, "key": review(task, release.images, {}, {})}


def _task(release: OpenRelease, id: str, orders: Any, for_examinee: bool) -> dict[str, Any]:
    task = release.tasks[id]
    asked = tuple(part for part in task.parts if part.spec.question)
    shown = show(replace(task, parts=asked), release.images, orders)
    questions = [
        vars(each)
        | _entry(part.question, each.entry)
        | _places(part.question, each)
        | {"part": part.id, "type": part.question.type, "slots": [slot for slot, _ in each.slots]}
        for part, each in zip(asked, shown["parts"], strict=True)
    ]
    said = {"stimulus": shown["stimulus"], "questions": questions}
    if for_examinee:
        return said
    observables = {part.id: part.variable.states for part in task.parts}
    return said | {"id": task.id, "features": task.spec.features, "observables": observables}


def _entry(question: Any, entry: Entry | None) -> dict[str, Any]:
    entry = entry or Entry()
    return {
        "simplest_form": getattr(question, "required_form", "") in (SIMPLEST, LOWEST_TERMS),
        "instructions": entry.instructions,
        "unit": entry.before or entry.after,
    }


def _places(question: Any, shown: ShownPart) -> dict[str, Any]:
    """Where the answer goes, for a question that is answered within its prompt."""
    gaps = [
        {
            "choices": [
                {"value": value, "html": choice_html(value), "spoken": words}
                for value, words in gap.choices
            ],
            "unit": gap.entry.before or gap.entry.after,
        }
        for gap in shown.gaps
    ]
    order = question.order if isinstance(question, Hotspot) else []
    return {
        "gaps": gaps,
        "axes": shown_axes(question) if isinstance(question, PointQuestion) else [],
        "regions": [question.rectangles[at] for at in order],
    }


def _reviews(sitting: Sitting, answered: int) -> list[dict[str, Any]]:
    if screen := feedback_screen(sitting, answered):
        return [screen[1]["review"]]
    attempt = sitting.attempt
    return reviewed(sitting) if attempt.has_feedback_at_the_end and attempt.finished else []
