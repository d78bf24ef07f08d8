"""The bank's questions, from answers and their credit. Every reader ends here, so this is where
a question is refused if its key would not survive.
"""

from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from itertools import groupby, pairwise
from typing import Any

from itembank import limits
from itembank.formats.questions.drafts import Refused, TaskDraft
from itembank.formats.questions.rich_text import from_plain
from itembank.questions.base import PARTIAL, RIGHT, WRONG
from itembank.questions.maths.units import with_unit
from itembank.questions.options import names_letters
from itembank.questions.short_text import ShortText

FULL = 0.995  # The least that counts as full credit: three thirds are often written as 33.33 each.
NO_KEY = "no answer earns full credit"
DRAWN_AFRESH = "its values are drawn afresh for each attempt; write it as a task model"
NO_PENALTY = "Ticking a wrong option as well cost nothing, and here it does"
BY_UPLOAD = "it is answered by uploading a file"
PLAIN_RUBRIC = "Essays get a plain rubric of three levels, for you to edit"
_LARGEST_EXPONENT, _MOST_DIGITS = 99, 26  # Decimal arithmetic rounds at 28 digits.


@dataclass(frozen=True)
class ScoredAnswer:
    text: str
    credit: float = 0.0  # 1 is full credit.
    feedback: str = ""
    state: str = ""


Answers = Sequence[ScoredAnswer]


@dataclass(frozen=True)
class Feedback:
    general: str = ""
    right: str = ""
    partial: str = ""
    wrong: str = ""
    solution: str = ""

    def given(self, credit: float) -> str:
        return self.right if credit >= FULL else self.partial if credit > 0 else self.wrong


@dataclass(frozen=True)
class Stem:
    """What a question has whatever its type, and the draft that it is to be added to."""

    draft: TaskDraft
    prompt: str
    feedback: Feedback = Feedback()

    def add(self, type: str, typed: Answers = (), /, **keys: Any) -> None:
        feedback = for_whole_answer(self.draft, self.feedback, typed)
        texts = {"prompt": self.prompt, "feedback": feedback.general, "solution": feedback.solution}
        self.draft.questions.append({"type": type, **texts, **keys})


def choice(stem: Stem, answers: Answers, shuffle: bool = True) -> None:
    answers, feedback = _shown(stem.draft, answers), stem.feedback
    right = [each for each in answers if each.credit >= FULL]
    if not right:
        raise Refused(NO_KEY)

    def state(answer: ScoredAnswer) -> str:
        if answer.credit >= FULL:
            return "" if answer is right[0] else RIGHT
        return PARTIAL if answer.credit > 0 else answer.state

    options = [
        _option(each.text, paragraphs(each.feedback, feedback.given(each.credit)), state(each))
        for each in answers
    ]
    stem = replace(stem, feedback=Feedback(feedback.general, solution=feedback.solution))
    stem.add("choice", options=options, key=right[0].text, shuffle=shuffle)


def multiple_choice(stem: Stem, answers: Answers, shuffle: bool, partial: bool = True) -> None:
    """The key is every answer with any credit."""
    answers = _shown(stem.draft, answers)
    if not (key := [each.text for each in answers if each.credit > 0]):
        raise Refused(NO_KEY)
    options = [_option(each.text, each.feedback) for each in answers]
    stem.add("multiple_choice", options=options, key=key, shuffle=shuffle, partial_credit=partial)


def short_text(stem: Stem, answers: Answers, cased: bool = False) -> None:
    """The answers are plain text, as they would be typed."""
    check_count(answers)
    key = _distinct(each.text for each in answers if each.credit >= FULL)
    if not key:
        raise Refused(NO_KEY)
    near = _distinct(each.text for each in answers if 0 < each.credit < FULL)
    keys: dict[str, Any] = {"key": key, "partly_right": near, "case_sensitive": cased}
    ours = ShortText.model_construct(type="text", prompt=stem.prompt, **keys)
    for lesser in (each for each in answers if each.credit < FULL):
        if ours.mark([lesser.text]) == RIGHT:
            raise Refused(f"'{lesser.text}' is not right there, but would be marked right here")
    _add_typed(stem, "text", answers, **keys)


def number(
    stem: Stem,
    credit: Callable[[Decimal], float],
    edges: Iterable[Decimal],
    answers: Answers = (),
    integers: bool = False,
    unit: str = "",
    **settings: Any,
) -> None:
    """`edges` are the only values at which credit can change. `integers` allows no decimals."""
    edges = list(edges)
    intervals = [(low, high, credit(inside)) for low, high, inside in intervals_of(edges, integers)]
    runs = (list(run) for right, run in groupby(intervals, lambda each: each[2] >= FULL) if right)
    if not (ranges := [(run[0][0], run[-1][1]) for run in runs]):
        raise Refused(NO_KEY)
    ends = [end for each in ranges for end in each]
    if any(end.is_infinite() for end in ends):
        raise Refused("its right answers are not a bounded range")
    if any(one[1] == other[0] for one, other in pairwise(ranges)):
        raise Refused("its range of right answers leaves out a single number")
    is_rounded = bool(settings.keys() & {"decimal_places", "significant_figures"})
    if is_rounded:
        stem.draft.losses.add("An answer must now have exactly the precision that was set")
    elif any(credit(end) < FULL for end in ends):
        stem.draft.losses.add("A range that left out its very end now includes it")
    near = []
    # A range of part credit may span the right answers, which are tried first.
    for earns, group in groupby(intervals, key=lambda interval: interval[2] > 0):
        run = list(group)
        if earns and any(earned < FULL for _, _, earned in run):
            if run[0][0].is_infinite() or run[-1][1].is_infinite():
                stem.draft.losses.add("Part credit for all numbers beyond some value is not kept")
                continue
            near.append(range_text(run[0][0], run[-1][1]))
    # The key's tolerance is the least that any right answer has, so the narrowest is the key.
    ranges.sort(
        key=lambda r: (r[1] - r[0], [*(r[0] <= e <= r[1] for e in edges), True].index(True))
    )
    key, tolerance = _centre_and_margin(*ranges[0])
    settings |= {"key": with_unit(key, unit), "tolerance": 0.0 if is_rounded else float(tolerance)}
    settings |= {"also_right": [range_text(*each) for each in ranges[1:]], "partly_right": near}
    _add_typed(stem, "number", answers, **settings)


def _add_typed(stem: Stem, type: str, answers: Answers, **keys: Any) -> None:
    """An answer that is not right keeps its own feedback, unless it is a pattern of many."""
    own = [e for e in answers if e.credit < FULL and e.feedback and e.text and "*" not in e.text]
    wrong = [_option(each.text, each.feedback) for each in own]
    stem.add(type, [each for each in answers if each not in own], wrong_answers=wrong, **keys)


def range_text(low: Decimal, high: Decimal) -> str:
    centre, margin = _centre_and_margin(low, high)
    return centre if margin == "0" else f"{centre} ± {margin}"


def _centre_and_margin(low: Decimal, high: Decimal) -> list[str]:
    return [f"{(each / 2).normalize() + 0:f}" for each in (low + high, high - low)]


def intervals_of(
    edges: Iterable[Decimal], integers: bool
) -> list[tuple[Decimal, Decimal, Decimal]]:
    """The edges and the gaps between them, in order, each as (low, high, a value inside)."""
    if integers:
        edges = [
            edge.to_integral(way) for edge in edges for way in ("ROUND_FLOOR", "ROUND_CEILING")
        ]
    points, step, far = sorted(set(edges)) or [Decimal()], int(integers), Decimal("Infinity")
    intervals = [(-far, points[0], points[0] - abs(points[0]) - 1)]
    for point, following in pairwise(points):
        intervals.append((point, point, point))
        if following - point > step:
            inside = point + 1 if integers else (point + following) / 2
            intervals.append((point + step, following - step, inside))
    last = points[-1]
    return [*intervals, (last, last, last), (last, far, last + abs(last) + 1)]


def matching(stem: Stem, pairs: Sequence[tuple[str, str]], partial: bool = True) -> None:
    """A partner without an item is a distractor."""
    check_count(pairs, 2 * limits.OPTIONS)
    pairs = list(dict.fromkeys(pairs))
    items, key = [item for item, _ in pairs if item], [partner for item, partner in pairs if item]
    if "" in key:
        raise Refused("one of its items has no partner")
    others = _distinct(partner for _, partner in pairs if partner not in key)
    stem.add("matching", items=items, key=key, distractors=others, partial_credit=partial)


def ordering(stem: Stem, key: list[str], partial: bool) -> None:
    stem.add("ordering", key=key, partial_credit=partial)


def essay(stem: Stem, guidance: str = "") -> None:
    stem.draft.losses.add(PLAIN_RUBRIC)
    levels = {
        WRONG: "Does not answer the question.",
        PARTIAL: "Answers it in part.",
        RIGHT: paragraphs("Answers it in full.", guidance),
    }
    rubric = [{"state": state, "description": text} for state, text in levels.items()]
    stem.add("open", rubric=rubric)


def add_hints(draft: TaskDraft, hints: Iterable[str]) -> None:
    """A question here has one hint, so several are joined. They go with the latest part."""
    if hint := paragraphs(*hints):
        draft.questions[-1]["hint"] = hint


def for_whole_answer(draft: TaskDraft, feedback: Feedback, typed: Answers = ()) -> Feedback:
    """Feedback that no option or wrong answer carries goes, under headings, in the solution."""
    cases = {f"If you answered {from_plain(e.text)}": e.feedback for e in typed if e.feedback}
    cases |= {"If right": feedback.right, "If partly right": feedback.partial}
    cases |= {"If wrong": feedback.wrong}
    kept = [f"**{case}:**\n\n{text}" for case, text in cases.items() if text]
    if kept:
        draft.losses.add("Feedback that depends on a typed or combined answer joins the solution")
    return Feedback(feedback.general, solution=paragraphs(feedback.solution, *kept))


def prompts_for_blanks(draft: TaskDraft, text: str, count: int) -> list[str]:
    """One blank makes a question of the text. Several make it the stimulus of a part for each."""
    if count == 1:
        return [text]
    draft.stimulus = text
    return [f"Blank {number}" for number in range(1, count + 1)]


def decimal(text: str) -> Decimal:
    try:
        value = Decimal(text.strip().replace("−", "-"))
    except InvalidOperation:
        raise Refused(f"'{text.strip()[:40]}' stands where a number should") from None
    digits = len(value.as_tuple().digits)
    if not value.is_finite() or abs(value.adjusted()) > _LARGEST_EXPONENT or digits > _MOST_DIGITS:
        raise Refused(f"the number {text.strip()[:40]} is too large or too long to keep exactly")
    return value


def check_count(answers: Sized, most: int = limits.OPTIONS) -> None:
    if len(answers) > most:
        raise Refused(f"it has more than {most} options or answers")


def paragraphs(*texts: str) -> str:
    return "\n\n".join(_distinct(texts))


def _distinct(texts: Iterable[str]) -> list[str]:
    """Without repeats or empty ones."""
    return list(dict.fromkeys(filter(None, texts)))


def _shown(draft: TaskDraft, answers: Answers) -> list[ScoredAnswer]:
    if any(not each.text and each.credit > 0 for each in answers):
        raise Refused("an option that earns credit is empty")
    if not all(each.text for each in answers):
        draft.losses.add("Empty options are left out")
    shown = [each for each in answers if each.text]
    first: dict[tuple[str, float], ScoredAnswer] = {}
    for each in shown:
        first.setdefault((each.text, max(each.credit, 0)), each)
    # Dropping an option would change what "A and C" means, so then the repeat is refused later.
    if len(first) == len(shown) or names_letters([each.text for each in shown]):
        return shown
    draft.losses.add("An option that was offered twice is offered once")
    return list(first.values())


def _option(text: str, feedback: str, state: str = "") -> dict[str, str]:
    return {"text": text, "feedback": feedback, "state": state}
