"""What a correction does to each copy of a question: rekey it, accept an answer, or void it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from itembank.authoring.comparing import Change, question_changes
from itembank.bank.compiler import CompiledTask, Part
from itembank.bank.reasons import is_right
from itembank.problems import BadInput
from itembank.questions.base import GUIDANCE, RIGHT, Answer, Question, UnreadableAnswer
from itembank.questions.choice import Choice
from itembank.questions.gaps import Gaps
from itembank.questions.multiple_choice import MultipleChoice
from itembank.questions.options import Option
from itembank.questions.typed import TypedQuestion

# Given one copy of a part, the question that it should have, or None to leave it alone.
# It raises BadInput if that copy cannot take the change.
Edit = Callable[[Part], Question | None]
# Given one copy of a task, whether to void it.
Void = Callable[[CompiledTask], bool]
Wording = tuple[str, str]  # A stimulus and a prompt.
Q = TypeVar("Q", bound=Question)

# What a correction may change. Anything else would make the stored answers mean something new.
SETTINGS = (
    *("key", "also_right", "tolerance", "form", "simplest_form"),
    *("decimal_places", "significant_figures", "case_sensitive"),
    *("choices", "gap_marking", "any_order", *GUIDANCE),
)
_STILL_WRONG = "the question's other settings would still mark it wrong"


@dataclass(frozen=True)
class Voiding:
    """A copy that has since been reworded, or given other options, may well be sound."""

    faulty: CompiledTask
    other_wordings: Collection[Wording] = ()

    def __call__(self, copy: CompiledTask) -> bool:
        theirs = {part.id: part for part in copy.parts}
        return all(
            part.id in theirs and asks_the_same(part, theirs[part.id], self.other_wordings)
            for part in self.faulty.parts
            if part.spec.question
        )


@dataclass(frozen=True)
class Rekeying:
    faulty: Part
    settings: Mapping[str, Any]  # Only those that change. A choice's key lists its right options.
    other_wordings: Collection[Wording] = ()  # Those that the author says ask the same.

    def __call__(self, copy: Part) -> Question | None:
        if not asks_the_same(self.faulty, copy, self.other_wordings):
            return None
        question, settings = copy.spec.question, dict(self.settings)
        if isinstance(question, Choice | MultipleChoice) and "key" in settings:
            question = _with_right_options(question, settings.pop("key"))
        return question and _checked(question.model_copy(update=settings))


@dataclass(frozen=True)
class Accepting:
    asked: Part
    answer: Answer
    texts: Sequence[str]  # One option's text, or the ways in which one typed answer was spaced.

    def __call__(self, copy: Part) -> Question | None:
        if not asks_the_same(self.asked, copy):
            return None
        match question := copy.question:
            case Choice():
                if self.texts[0] in (right := right_options(question)):
                    return None
                return _checked(_with_right_options(question, [*right, self.texts[0]]))
            case TypedQuestion():
                return self._typed(question)
            case Gaps():
                return self._gaps(question, copy.stimulus)
        raise BadInput(
            "this type of question has a single key. If that is wrong, correct the key instead"
        )

    def _typed(self, question: TypedQuestion) -> Question | None:
        accepting = question
        for text in self.texts:
            if not is_right(accepting, [text]):
                try:
                    accepting = _checked(accepting.accepting(" ".join(text.split())))
                except UnreadableAnswer as error:
                    raise BadInput(f"the question can no longer read it. {error}") from None
        if not is_right(accepting, [self.texts[0]]):
            raise BadInput(_STILL_WRONG)
        return None if accepting is question else accepting

    def _gaps(self, question: Gaps, stimulus: str) -> Question | None:
        if is_right(question, self.answer):
            return None
        given = enumerate(zip(question.gaps, self.answer, strict=False))
        wrong = [at for at, (gap, text) in given if not gap.is_right(text)]
        if len(wrong) != 1 or question.any_order or len(self.answer) != len(question.key):
            raise BadInput(
                "each gap is marked by itself, so other combinations would become right too"
            )
        key = [*question.key]
        key[wrong[0]] += f"; {' '.join(self.answer[wrong[0]].split())}"
        accepting = _checked(question.model_copy(update={"key": key}))
        accepting = accepting.with_inferred(accepting.infer(stimulus))
        if not is_right(accepting, self.answer):
            raise BadInput(_STILL_WRONG)
        return accepting


def wording_of(part: Part) -> Wording:
    return part.stimulus, part.question.prompt


def asks_the_same(one: Part, other: Part, other_wordings: Collection[Wording] = ()) -> bool:
    """Do pupils read the same words and meet the same options, in whatever order?"""
    return (
        bool(one.spec.question and other.spec.question)
        and wording_of(other) in (wording_of(one), *other_wordings)
        and Change.OFFER not in question_changes(one.question, other.question)
    )


def editable(question: Question) -> Question:
    """A single choice is edited as a multiple one, since several options may be right."""
    if not isinstance(question, Choice):
        return question
    kept = {name: getattr(question, name) for name in ("prompt", *GUIDANCE)}
    options = {"options": question.shown_options, "key": right_options(question)}
    return MultipleChoice.checked(kept | options | {"type": "multiple_choice"})


def changed_settings(before: Question, after: Question) -> dict[str, Any]:
    """Between two `editable` questions of one type."""
    # A partner that leaves a matching's key stays on offer as a distractor.
    names = (*SETTINGS, "distractors")
    return {name: new for name, new in after if name in names and new != getattr(before, name)}


def right_options(question: Choice | MultipleChoice) -> list[str]:
    if isinstance(question, MultipleChoice):
        return question.key
    states = zip(question.shown_options, question.option_states, strict=True)
    return [text for text, state in states if state == RIGHT]


def _with_right_options(question: Choice | MultipleChoice, texts: Sequence[str]) -> Question:
    """An option that changes sides loses its feedback and misconception, which are now untrue."""
    before, key, further = right_options(question), list(texts), set[str]()
    if isinstance(question, Choice):
        key = [question.key if question.key in texts else texts[0]]
        further = {*texts} - {*key}

    def revised(option: Option) -> Option:
        if (option.text in before) == (option.text in texts):
            return option
        return Option(text=option.text, state=RIGHT if option.text in further else None)

    options = list(map(revised, question.options))
    new_key = key[0] if isinstance(question, Choice) else key
    return question.model_copy(update={"key": new_key, "options": options})


def _checked(question: Q) -> Q:
    try:
        question.checked(question.plain())
    except BadInput as error:
        raise BadInput(f"the question would not be valid: {error.problems[0].message}") from None
    return question
