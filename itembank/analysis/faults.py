"""The faults that answers show in a bank's tasks, each described by what the examinees did.

Examinees count as strong or weak by their other answers alone. No fitted value is ever quoted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from textwrap import shorten

import numpy as np
from scipy.special import betaln

from itembank.bank.compiler import CompiledBank, Part
from itembank.formats.responses.reader import WrongAnswers
from itembank.markup.dialect import FIGURE
from itembank.questions.base import Answer
from itembank.rendering.answers import answer_group
from scoring.arrays import NONE, Array
from scoring.calibration.diagnostics.marks import Marks, marks_by_part, quick_model, strong_and_weak
from scoring.calibration.diagnostics.rivals import BetterSkill, Duplicate, better_skills, duplicates
from scoring.calibration.diagnostics.trends import Trend, log_evidence, probabilities, tally
from scoring.network.answers import Answers, Starts

_FEWEST_ANSWERS, _QUOTED_LENGTH = 10, 80
_LIKELY = 2 / 3  # The chance that a task's marks do not rise, at which it is listed.
_CLEAR = np.log(20)  # A log Bayes factor that is usually called strong.


class FaultKind(StrEnum):
    """The worst first."""

    WRONG_KEY = "wrong_key"
    TELLS_NOTHING = "tells_nothing"
    DUPLICATE = "duplicate"
    OTHER_SKILL = "other_skill"
    BIASED = "biased"


@dataclass(frozen=True)
class Fault:
    task: str
    kind: FaultKind
    reason: str
    other_task: str = ""  # The one that it duplicates.


@dataclass(frozen=True)
class _Finding:
    marks: Marks
    kind: FaultKind
    size: float  # It orders the findings of one kind.
    reason: str
    other_task: str = ""

    @property
    def fault(self) -> Fault:
        task = self.marks.task
        part = f"Part {self.marks.part.id}: " if len(task.observables) > 1 else ""
        return Fault(task.id, self.kind, part + self.reason, self.other_task)


@dataclass(frozen=True)
class _RivalKey:
    sentence: str
    weight: float  # A log Bayes factor for its being the right answer.


def find_faults(
    compiled: CompiledBank, answers: Answers, wrong_answers: WrongAnswers = {}, starts: Starts = {}
) -> list[Fault]:
    """The worst first, and at most one for each part. The bank's values serve only to tell who is
    strong. With `wrong_answers`, a wrong key comes with the likely right one.
    """
    answered = [id for id in compiled.tasks if id in answers and answers[id].max() != NONE]
    if not answered:
        return []
    parts = {(id, part.id): part for id in answered for part in compiled.tasks[id].parts}
    credits = {key: _credits(part) for key, part in parts.items()}
    model = quick_model(compiled.model(answered), len(answers[answered[0]]))
    judged, others = marks_by_part(model, answers, credits, (), starts)
    pairs = list(duplicates(judged, others))
    twins = {each.task.id for pair in pairs for each in (pair.marks, pair.original)}
    by_trend = list(_by_trend(_well_answered(judged), parts, wrong_answers))
    # A wrong key mistakes the strong for the weak, and twins agree so well that a fit takes them
    # for the skill itself. Either would make the skill's sound tasks look bad, so all are judged
    # again without them, if enough others remain to judge by.
    muted = twins | {each.marks.task.id for each in by_trend if each.kind is FaultKind.WRONG_KEY}
    if 0 < len(muted) < len(answered) / 2:
        judged, others = marks_by_part(model, answers, credits, muted, starts)
        by_trend = list(_by_trend(_well_answered(judged), parts, wrong_answers))
    keyed = {each.marks: each for each in by_trend if each.kind is FaultKind.WRONG_KEY}
    better = better_skills([each for each in _well_answered(judged) if each not in keyed], others)
    # A part keeps the first of its faults in this order. One that tells nothing about its own
    # skills may yet tell about another.
    found: dict[tuple[str, str], _Finding] = {}
    for each in [
        *keyed.values(),
        *(_duplicate(compiled, pair) for pair in pairs),
        *(_misplaced(compiled, each) for each in better),
        *by_trend,
    ]:
        found.setdefault((each.marks.task.id, each.marks.part.id), each)
    order = sorted(found.values(), key=lambda each: (list(FaultKind).index(each.kind), -each.size))
    return [each.fault for each in order]


def _well_answered(judged: list[Marks]) -> list[Marks]:
    return [each for each in judged if len(each.examinees) >= _FEWEST_ANSWERS]


def _duplicate(compiled: CompiledBank, pair: Duplicate) -> _Finding:
    task = compiled.tasks[pair.original.task.id]
    [name] = [task.column(part) for part in task.parts if part.id == pair.original.part.id]
    reason = (
        f"It may be a duplicate of {name}: of {pair.examinees:,} examinees who answered both, "
        f"{pair.alike:,} got both right or both wrong, far more than their skills explain. "
        "Retire one, or make the two enemies."
    )
    return _Finding(pair.marks, FaultKind.DUPLICATE, pair.alike / pair.examinees, reason, task.id)


def _misplaced(compiled: CompiledBank, better: BetterSkill) -> _Finding:
    marks, other = better.marks, compiled.skills[better.skill].label
    own = " and ".join(compiled.skills[id].label for id in marks.skills)
    on_other = _contrast(better.shares, better.strengths, other)
    if better.as_well:
        reason = (
            f"It seems to need {other} too. Take only those who are strong on {own}. {on_other}"
        )
    else:
        on_own = _contrast(marks.shares, marks.strengths, own)
        reason = f"It fits {other} better than {own}. {on_other} {on_own}"
    return _Finding(marks, FaultKind.OTHER_SKILL, better.weight, f"{reason} Check its skills.")


def _credits(part: Part) -> list[float]:
    """Each state's share of the marks. A misconception earns none."""
    wrong = part.spec.question.misconceptions if part.spec.question else []
    steps = np.cumsum([0, *(state not in wrong for state in part.variable.states[1:])])
    return list(steps / max(steps[-1], 1))


def _by_trend(
    judged: list[Marks], parts: Mapping[tuple[str, str], Part], wrong_answers: WrongAnswers
) -> Iterator[_Finding]:
    """Wrong keys, and tasks that tell nothing."""
    tallies = [tally(each.shares, each.strengths) for each in judged]
    for marks, own, chances in zip(
        judged, log_evidence(tallies), probabilities(tallies), strict=True
    ):
        key = marks.task.id, marks.part.id
        is_faulty, against = 1 - chances[Trend.RISES] >= _LIKELY, -_for_rising(own)
        rival = _rival_key(marks, parts[key], wrong_answers.get(key, {}))
        # An answer that the strong prefer is only a common mistake, so long as the key rises.
        if rival and (is_faulty or (against > 0 and rival.weight + against > _CLEAR)):
            reason = f"Its key may be wrong. {_what_they_did(marks)} {rival.sentence}"
            yield _Finding(marks, FaultKind.WRONG_KEY, against + rival.weight, reason)
        elif is_faulty and chances[Trend.FALLS] > chances[Trend.FLAT]:
            reason = f"It works backwards. {_what_they_did(marks)} Check its key."
            yield _Finding(marks, FaultKind.WRONG_KEY, against, reason)
        elif is_faulty:
            advice = "Check its key and its wording, and that it is a task."
            reason = f"It tells nothing. {_what_they_did(marks)} {advice}"
            yield _Finding(marks, FaultKind.TELLS_NOTHING, against, reason)


def _for_rising(evidence: Array) -> float:
    """The log Bayes factor for marks that rise with strength, against the better other trend."""
    return float(evidence[Trend.RISES] - max(evidence[Trend.FLAT], evidence[Trend.FALLS]))


def _rival_key(marks: Marks, part: Part, wrong: Mapping[int, Answer]) -> _RivalKey | None:
    """A wrong answer that most of the strong gave, if there is one."""
    if not wrong:
        return None
    strong, rows = strong_and_weak(marks.strengths)[0], marks.examinees.tolist()
    if marks.shares[strong].mean() >= 0.5:
        return None
    groups: dict[str, list[int]] = defaultdict(list)
    for at, row in enumerate(rows):
        if row in wrong:
            groups[answer_group(part.question, wrong[row])].append(at)
    givers = max(groups.values(), key=lambda each: strong[each].sum(), default=[])
    if (count := strong[givers].sum()) <= strong.sum() / 2:
        return None
    gave = np.bincount(givers, minlength=len(rows)).astype(float)
    [(answer, _)] = Counter(tuple(wrong[rows[at]]) for at in givers).most_common(1)
    given = FIGURE.sub("(a figure)", part.question.describe(list(answer)))
    words = shorten(given, _QUOTED_LENGTH, placeholder="…")
    sentence = f"The right answer may be “{words}”, which {count:,} of the strong ones gave."
    # A key shows itself by rising with strength or, if it is easy, by being nearly unanimous.
    rising = _for_rising(log_evidence([tally(gave, marks.strengths)])[0])
    unanimous = betaln(count + 1, strong.sum() - count + 1) + strong.sum() * np.log(2)
    return _RivalKey(sentence, max(rising, unanimous, 0.0))


def _what_they_did(marks: Marks) -> str:
    if np.ptp(marks.shares):
        return _contrast(marks.shares, marks.strengths, "its skills")
    what = {0: "got it wrong", 1: "got it right"}.get(marks.shares[0], "had the same score")
    return f"All {len(marks.shares):,} examinees {what}."


def _contrast(shares: Array, strengths: Array, skills: str) -> str:
    strong, weak = (shares[each] for each in strong_and_weak(strengths))
    is_whole = np.isin(shares, (0, 1)).all()
    result = "{:.0%} got it right" if is_whole else "the mean mark was {:.0%}"
    return (
        f"Of the {len(strong):,} examinees whose other answers were strongest on {skills}, "
        f"{result.format(strong.mean())}; of the {len(weak):,} weakest, {weak.mean():.0%}."
    )
