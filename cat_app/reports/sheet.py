"""The evidence balance sheet of one attempt, for any hypothesis, in any order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, takewhile
from math import inf, isfinite
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.delivery.evidence import Evidence, Standing, counted, evidence_of
from cat_app.delivery.models import TIME_LIMIT
from cat_app.delivery.sitting import Sitting
from cat_app.reports.wording import STANDINGS, rounded_to_sum, why_chosen
from itembank.rendering.tasks import review
from scoring.evidence.balance import balance_sheet, weights_alone
from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.weights import Contrast
from scoring.network.belief import Belief

ORDERS = {
    "given": gettext_lazy("As given"),
    "reversed": gettext_lazy("Last first"),
    "direct": gettext_lazy("Direct evidence first"),
    "strongest": gettext_lazy("Strongest first"),
    "moved": gettext_lazy("What moved it first"),
}
# In centibans. The bars' scale grows in steps, and a smaller weight is not singled out in words.
_SCALE_STEP, _NOTEWORTHY = 50, 5
# A sheet leads with at most so many answers, and with fewer once they have this share of its total.
_MOST_LEADING, _ENOUGH = 5, 0.8


@dataclass
class Line:
    evidence: Evidence
    number: int  # Its place among the attempt's questions.
    question: int  # Its number as the examinee saw it, which differs if they skipped any on paper.
    review: dict[str, Any]
    direct: bool
    why: str
    note: str
    left_out: bool
    weight: float | None = None
    shown_weight: float = 0.0  # Rounded so that the lines add up to the total.
    probability: float = 0.0
    bar_start: float = 50.0
    bar: float = 0.0


@dataclass(frozen=True)
class Rest:
    """The lines after the leading ones, as one."""

    questions: int
    shown_weight: float
    bar_start: float
    bar: float


@dataclass(frozen=True)
class Sheet:
    prior: float
    lines: list[Line]
    full_bar: int  # Its weight, in centibans.

    @property
    def weighed(self) -> list[Line]:
        return [line for line in self.lines if line.weight is not None]

    @property
    def posterior(self) -> float:
        return self.weighed[-1].probability if self.weighed else self.prior

    @property
    def total(self) -> float:
        return sum(line.weight or 0.0 for line in self.lines)

    @cached_property
    def leading(self) -> list[Line]:
        """The first few lines, as far as they bring the sheet most of the way to its total."""
        lines = self.weighed[:_MOST_LEADING]
        running = accumulate(line.weight or 0.0 for line in lines)
        short = takewhile(lambda so_far: abs(so_far) < _ENOUGH * abs(self.total), running)
        return lines[: len(list(short)) + 1]

    @property
    def rest(self) -> "Rest":
        leading = {line.number for line in self.leading}
        lines = [line for line in self.lines if line.number not in leading]
        weight = sum(line.shown_weight for line in lines)
        return Rest(len(lines), weight, *bar_of(weight, self.full_bar))

    @property
    def left_out(self) -> list[int]:
        return sorted(line.question for line in self.lines if line.left_out)

    @property
    def most_for(self) -> Line | None:
        return self._most(1)

    @property
    def most_against(self) -> Line | None:
        return self._most(-1)

    def _most(self, sign: int) -> Line | None:
        notable = [line for line in self.lines if sign * (line.weight or 0) >= _NOTEWORTHY]
        return max(notable, key=lambda line: abs(line.weight or 0), default=None)


def make_sheet(
    sitting: Sitting,
    hypothesis: Hypothesis,
    order: str = "given",
    first: Sequence[int] = (),
    without: Collection[int] = (),
) -> Sheet:
    """`first` brings questions to the top, and `without` leaves them out; both are by number."""
    prior = sitting.start.belief

    numbered = enumerate(evidence_of(sitting.release, sitting.steps), start=1)
    lines = [_line(sitting, each, n, hypothesis, n in without) for n, each in numbered]
    if order == "reversed":
        lines.reverse()
    elif order == "direct":
        lines.sort(key=lambda line: not line.direct)
    elif order in ("strongest", "moved"):
        strengths = _strengths(prior, lines, hypothesis, towards_total=order == "moved")
        lines.sort(key=lambda line: -strengths.get(line.number, -inf))
    lines.sort(key=lambda line: first.index(line.number) if line.number in first else len(first))

    weighed = [line for line in lines if line.evidence.counts and not line.left_out]
    sheet = balance_sheet(prior, [line.evidence.observation for line in weighed], hypothesis)
    weights = [float(entry.weight[0]) for entry in sheet.entries]
    full_bar = full_bar_for(weights)
    for line, weight, entry in zip(weighed, weights, sheet.entries, strict=True):
        line.weight, line.probability = weight, float(entry.probability[0])
        line.bar_start, line.bar = bar_of(weight, full_bar)
    for line, shown in zip(weighed, rounded_to_sum(weights), strict=True):
        line.shown_weight = shown
    return Sheet(float(sheet.prior[0]), lines, full_bar)


def usual_order(sitting: Sitting, hypothesis: Hypothesis) -> str:
    """As given, unless it was inferred from more answers than can be taken in at a glance."""
    answers = counted(evidence_of(sitting.release, sitting.steps))
    is_asked = any(_is_direct(each, hypothesis) for each in answers)
    return "given" if is_asked or len(answers) <= _MOST_LEADING + 1 else "moved"


def _strengths(
    prior: Belief, lines: Sequence[Line], hypothesis: Hypothesis, towards_total: bool
) -> dict[int, float]:
    """By number, each answer's weight alone: its size, or how far it goes the way that all do."""
    seen = {line.number: line.evidence.observation for line in lines if line.evidence.counts}
    observations = list(seen.values())
    weights = weights_alone(prior, observations, hypothesis)
    if towards_total:
        beliefs = prior, prior.absorb(observations)
        before, after = (Contrast.of(each, hypothesis).log_odds[0] for each in beliefs)
        weights = weights if after >= before else -weights
    return dict(zip(seen, (weights if towards_total else abs(weights)).tolist(), strict=True))


def full_bar_for(weights: Sequence[float]) -> int:
    """The weight, in centibans, of the longest bar that a sheet can draw."""
    heaviest = max((abs(weight) for weight in weights if isfinite(weight)), default=0)
    return _SCALE_STEP * (1 + int(heaviest // _SCALE_STEP))


def bar_of(weight: float, full_bar: int) -> tuple[float, float]:
    """Its start and length, on a scale 100 wide with its zero in the middle."""
    length = round(50 * min(abs(weight) / full_bar, 1), 1)
    return round(50 - length, 1) if weight < 0 else 50, length


def _is_direct(evidence: Evidence, hypothesis: Hypothesis) -> bool:
    return not set(hypothesis.skills).isdisjoint(evidence.fragment.skills)


def _line(
    sitting: Sitting, evidence: Evidence, number: int, hypothesis: Hypothesis, left_out: bool
) -> Line:
    release, step = sitting.release, evidence.step
    note = str(STANDINGS.get(evidence.standing, ""))
    if evidence.standing is Standing.UNANSWERED and sitting.attempt.stop_reason == TIME_LIMIT:
        note = _("Time ran out, so it counts neither way.")
    elif not note and step.from_draft:
        note = _("Typed but not sent when the test ended.")
    return Line(
        evidence,
        number,
        sitting.number_of(step),
        review(evidence.task, release.images, step.answers or {}, step.states),
        direct=_is_direct(evidence, hypothesis),
        why=why_chosen(release, step.reason),
        note=note,
        left_out=left_out,
    )
