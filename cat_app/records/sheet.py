"""One skill's balance sheet across all that has gone into a pupil's record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Any

import numpy as np
import scipy
from django.db.models import QuerySet

from cat_app.classes.models import SchoolClass
from cat_app.delivery.evidence import counted, evidence_of
from cat_app.delivery.history import steps_of_each
from cat_app.delivery.models import Attempt
from cat_app.delivery.record.models import Occasion, Teaching
from cat_app.delivery.record.replay import Replay, events_of, together
from cat_app.records.standing import RecordReport
from cat_app.records.timeline import Entry, entry_of, skills_answered, with_attempts
from cat_app.reports.sheet import bar_of, full_bar_for
from cat_app.reports.wording import rounded_to_sum
from itembank.releases.opening import open_release
from itembank.rendering.tasks import review
from scoring.evidence.weights import CENTIBANS_PER_NAT
from scoring.network.belief import Belief

_DAY = timedelta(days=1)
_MOST_UNFOLDED = 20
_SUREST = 1 - 1e-12  # So that every weight is finite.


class LineKind(StrEnum):
    TIME = "time"
    TAUGHT = "taught"
    RECONSIDERED = "reconsidered"
    OCCASION = "occasion"
    ELSEWHERE = "elsewhere"  # Teaching of other skills, or a run of events that were about them.


@dataclass
class Line:
    kind: LineKind
    when: datetime  # When it ended.
    weight: float = 0.0  # In centibans.
    days: int = 0
    events: int = 1
    entry: Entry | None = None  # An occasion's.
    answered: int = 0  # How many of the occasion's answers were about the skill.
    answers: list[dict[str, Any]] = field(default_factory=list)  # If the reader may see them.
    probability: float = 0.0
    shown_weight: float = 0.0  # Rounded so that the lines add up to the total.
    bar_start: float = 50.0
    bar: float = 0.0

    @property
    def is_direct(self) -> bool:
        return self.kind in (LineKind.TAUGHT, LineKind.RECONSIDERED) or self.answered > 0


@dataclass(frozen=True)
class RecordSheet:
    prior: float
    lines: list[Line]
    full_bar: int  # Its weight, in centibans.
    is_folded: bool

    @property
    def posterior(self) -> float:
        return self.lines[-1].probability

    @property
    def total(self) -> float:
        return sum(line.weight for line in self.lines)


def record_sheet(
    report: RecordReport, skill: str, classes: QuerySet[SchoolClass], in_full: bool = False
) -> RecordSheet:
    """For a reader of these classes. Unless it is wanted `in_full`, a long sheet sums what lies
    between the lines that were about the skill itself.
    """
    finding, names = report.course.finding_of[skill], dict(classes.values_list("pk", "name"))
    findings, lines, beliefs = report.release.findings, [], []
    chances = [findings.prior[finding]]
    for line, belief in _replayed(report, skill, names):
        lines.append(line)
        beliefs.append(belief)
    for batch in together(beliefs):
        chances += findings.probability(batch)[:, finding].tolist()
    log_odds = scipy.special.logit(np.clip(chances, 1 - _SUREST, _SUREST))
    for line, weight in zip(lines, np.diff(log_odds).tolist(), strict=True):
        line.weight = CENTIBANS_PER_NAT * weight

    shown = lines if in_full or len(lines) <= _MOST_UNFOLDED else _folded(lines)
    weights = [line.weight for line in shown]
    running = scipy.special.expit(log_odds[0] + np.cumsum(weights) / CENTIBANS_PER_NAT).tolist()
    full_bar = full_bar_for(weights)
    for line, rounded, chance in zip(shown, rounded_to_sum(weights), running, strict=True):
        line.shown_weight, line.probability = rounded, chance
        line.bar_start, line.bar = bar_of(line.weight, full_bar)
    return RecordSheet(float(chances[0]), shown, full_bar, is_folded=len(shown) < len(lines))


def _replayed(
    report: RecordReport, skill: str, names: dict[int, str]
) -> Iterator[tuple[Line, Belief]]:
    """Each line, with the belief after it. Less than a day goes into the line beside it."""
    record, replay = report.record, Replay.from_start(report.release)
    occasions = {each.pk: each for each in with_attempts(record.occasions.all())}
    events, answers = events_of(record, with_evidence=False), _answers(occasions, skill, names)
    ends = [*(each.when for each in events[1:]), record.as_of]
    for event, until in zip(events, ends, strict=True):
        replay.wait_until(event.when)
        if isinstance(event, Teaching):
            line = Line(
                LineKind.TAUGHT if skill in event.skills else LineKind.ELSEWHERE, event.when
            )
        else:
            event = occasions[event.pk]
            # The benefit of the doubt that a test gives is no weight of its answers.
            if skill in (doubted := event.evidence.get("reconsidered", ())):
                if skill in replay.state.reconsider(doubted, report.release.model):
                    yield Line(LineKind.RECONSIDERED, event.when), replay.belief
                event.evidence["reconsidered"] = []  # So that taking it in does not do so again.
            line = Line(LineKind.OCCASION, event.when, entry=entry_of(event, names))
            line.answered = skills_answered(event).count(skill)
            line.answers = answers.get(event.attempt_id, [])
        replay.take(event)
        if until - event.when >= _DAY:
            yield line, replay.belief
            line = Line(LineKind.TIME, until, days=round((until - event.when) / _DAY))
        replay.wait_until(until)
        yield line, replay.belief


def _answers(
    occasions: dict[int, Occasion], skill: str, names: dict[int, str]
) -> dict[Any, list[dict[str, Any]]]:
    """By attempt, in the reader's classes: the counted answers that were about the skill."""
    releases = {
        each.attempt_id: each.scored_by
        for each in occasions.values()
        if each.attempt_id and entry_of(each, names).school_class and skill in skills_answered(each)
    }
    found = {}
    for pk, steps in steps_of_each(Attempt.objects.filter(pk__in=releases)).items():
        release = open_release(releases[pk])
        found[pk] = [
            review(each.task, release.images, each.step.answers or {}, each.step.states)
            for each in counted(evidence_of(release, steps))
            if skill in each.fragment.skills
        ]
    return found


def _folded(lines: Sequence[Line]) -> list[Line]:
    folded = []
    for is_direct, group in groupby(lines, key=lambda line: line.is_direct):
        run = list(group)
        if is_direct or len(run) <= 2:
            folded += run
            continue
        times = [line for line in run if line.kind is LineKind.TIME]
        others = [line for line in run if line.kind is not LineKind.TIME]
        if len(others) > 1:
            weight = sum(line.weight for line in others)
            others = [Line(LineKind.ELSEWHERE, others[-1].when, weight, events=len(others))]
        folded += others
        if times:
            weight, days = sum(line.weight for line in times), sum(line.days for line in times)
            folded.append(Line(LineKind.TIME, run[-1].when, weight, days))
    return folded
