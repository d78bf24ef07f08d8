"""One pupil's report: what was found, what comes next, and how far to trust it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from cat_app.delivery.evidence import (
    answers_bearing,
    as_result,
    belief_from,
    counted,
    evidence_of,
    judge,
)
from cat_app.delivery.models import is_unreliable
from cat_app.delivery.sitting import Sitting
from cat_app.reports.doubts import Doubt, doubts_in
from cat_app.reports.wording import INFERRED, VERDICTS, Source, conclusions
from itembank.releases.opening import OpenRelease
from scoring.arrays import NONE, Array
from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.surprise import pattern_probability
from scoring.evidence.verdicts import Conclusion
from scoring.network.belief import Belief
from scoring.selection.placement import failed_skills

UNLIKELY_PATTERN = 0.01
_CLAIM_PROBABILITY = 0.9
_FEWEST_TO_COUNT = 3  # "About 1 of 2 skills" says less than naming them.
_RANGE, _DRAWS = (0.05, 0.95), 500
_WIDEST_RANGE = 0.5  # As a share of the course. A wider one does not place the pupil.


@dataclass(frozen=True)
class ReportedFinding:
    index: int
    label: str
    hypothesis: Hypothesis
    conclusion: int
    style: str
    symbol: str
    verdict: str
    probability: float

    @property
    def badge(self) -> str:
        """One character, for where the direction of an inference is shown in another way."""
        return "~" if self.conclusion in INFERRED else self.symbol


@dataclass(frozen=True)
class Estimate:
    """The range holds the truth nine times in ten."""

    value: float
    low: float
    high: float

    @classmethod
    def within(cls, value: float, draws: Array) -> "Estimate":
        low, high = np.quantile(draws, _RANGE, method="nearest").tolist()
        return cls(value, min(low, value), max(high, value))


@dataclass(frozen=True)
class Headline:
    mastered: Estimate
    skills: int
    stage: Estimate | None  # Only if the author gave stages.
    # The first and last in the test, which cannot tell how far beyond them a pupil is.
    end_stages: tuple[float, ...]


def findings_in(release: OpenRelease, result: Mapping[str, Any]) -> list[ReportedFinding]:
    labels, hypotheses = release.finding_labels, release.findings.hypotheses
    columns = zip(conclusions(result), result["probability"], strict=True)
    words = {found: (each.style, each.symbol, each.phrase) for found, each in VERDICTS.items()}
    return [
        ReportedFinding(at, labels[at], hypotheses[at], found, *words[found], probability)
        for at, (found, probability) in enumerate(columns)
    ]


def has_answers(result: Mapping[str, Any]) -> bool:
    """Of a record's result, or a report's."""
    return bool(result["asked"] or result.get("practised"))


def awaiting_marks(sitting: Sitting) -> int:
    """How many of its answers no rater has marked."""
    return sum(
        len((step.answers or {}).keys() - step.states.keys())
        for step in sitting.steps
        if step.task not in sitting.release.voided
    )


class Report:
    """What a result says of one pupil, whether it is an attempt's or a record's."""

    def __init__(self, release: OpenRelease, result: Mapping[str, Any], belief: Belief) -> None:
        """`result` is as `CourseMap` takes it, and was judged from `belief`."""
        self.release, self.model, self.course = release, release.model, release.course
        self.result, self.belief = result, belief
        self.findings = findings_in(release, result)
        self.probability = np.array(result["probability"])
        # The skills that some answer was about.
        self.asked = set(result["asked"])

    @property
    def can_advise(self) -> bool:
        """Not without answers, nor from a result that is not to be trusted."""
        return has_answers(self.result) and not is_unreliable(self.result)

    @cached_property
    def headline(self) -> Headline | None:
        """Skills rise and fall together, so the ranges come from whole profiles."""
        course = self.course
        if not self.can_advise or len(course.skills) < _FEWEST_TO_COUNT:
            return None
        [drawn] = self.belief.sample(_DRAWS, np.random.default_rng(0))
        states = dict(zip(self.model.variables, drawn.T, strict=True))
        truths = np.zeros((_DRAWS, len(self.findings)))
        for skill in course.skills:
            hypothesis = self.findings[skill.finding].hypothesis
            truths[:, skill.finding] = hypothesis.truth[states[skill.id]]
        count = round(float(course.mastered(self.probability)))
        mastered, stage = Estimate.within(count, np.rint(course.mastered(truths))), None
        if course.bands:
            stage = Estimate.within(float(course.stage(self.probability)), course.stage(truths))
        stages = [each.stage for each in course.skills if each.stage is not None]
        return Headline(mastered, len(course.skills), stage, (*stages[:1], *stages[-1:]))

    @property
    def is_too_rough(self) -> bool:
        """Were the answers too few, or too much at odds, to place the pupil in a course?"""
        if not (self.course.is_large and (headline := self.headline)):
            return False
        return headline.mastered.high - headline.mastered.low > _WIDEST_RANGE * headline.skills

    @cached_property
    def ready(self) -> list[ReportedFinding]:
        skills = self.course.ready(self.probability) if self.can_advise else []
        return [self.findings[skill.finding] for skill in skills]

    @property
    def has_gaps(self) -> bool:
        return bool((self.probability[self.course.columns] < 0.5).any())

    @cached_property
    def doubts(self) -> list[Doubt]:
        return []

    @property
    def unconfirmed(self) -> set[str]:
        """Skills that are no example of what the pupil can do, however likely they are."""
        return set(self.result.get("practised", ()))


class PupilReport(Report):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, release, start = sitting, sitting.release, sitting.start
        self.evidence = evidence_of(release, sitting.steps)
        self.counted = counted(self.evidence)
        belief = belief_from(start, self.evidence)
        result = sitting.attempt.result | as_result(judge(release, start, self.evidence, belief))
        result["asked"] = {id for each in self.counted for id in each.fragment.skills}
        super().__init__(release, result | {"earlier": start.tested}, belief)

    @property
    def is_from_record(self) -> bool:
        return self.sitting.attempt.starting_belief is not None

    def source_of(self, skills: Collection[str]) -> Source:
        if not self.asked.isdisjoint(skills):
            return Source.ASKED
        return Source.INFERRED if self.sitting.start.tested.isdisjoint(skills) else Source.EARLIER

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts_in(self.course, [each.conclusion for each in self.findings], self.counted)

    @property
    def unconfirmed(self) -> set[str]:
        skills = self.course.skills
        doubted = {skills[at].id for each in self.doubts for at in each.strand.members}
        failed = failed_skills(each.observation for each in self.counted)
        return super().unconfirmed | doubted | failed

    @property
    def others(self) -> list[ReportedFinding]:
        """What the test judged besides its skills, such as a compound hypothesis."""
        return [self.findings[at] for at in self.course.others]

    @property
    def outside(self) -> list[ReportedFinding]:
        """The findings on the rest of the bank, if the test is about part of it."""
        reported = set(self.course.reported)
        return [each for each in self.findings if each.index not in reported]

    @property
    def sentences(self) -> list[tuple[str, str, str, list[ReportedFinding]]]:
        """For each verdict that occurs: its style, its symbol, an opening, and the skills."""
        examinee = self.sitting.attempt.examinee
        if examinee:
            mastered = _("{name} has likely mastered:").format(name=examinee.name)
            not_yet = _("{name} has not yet mastered:").format(name=examinee.name)
        else:
            mastered, not_yet = _("You have likely mastered:"), _("You have not yet mastered:")
        groups = [
            (mastered, [Conclusion.LIKELY_MASTERED]),
            (not_yet, [Conclusion.NOT_YET]),
            (_("There is not enough evidence about:"), [Conclusion.NOT_ENOUGH_EVIDENCE]),
            (_("Inferred, not asked:"), list(INFERRED)),
        ]
        reported = [self.findings[at] for at in self.course.reported]
        return [
            (found[0].style, found[0].badge, opening, found)
            for opening, among in groups
            if (found := [each for each in reported if each.conclusion in among])
        ]

    def claims(self, skills: Iterable[str]) -> list[str]:
        """The claim of the highest level likely reached, for each skill that was asked about."""
        supported = []
        answers = answers_bearing(self.release, self.sitting.start, self.evidence)
        for id in skills:
            claims = self.release.skills[id].claims
            if not claims or id not in self.course.finding_of:
                continue
            if answers[self.course.finding_of[id]] >= 2:
                reached = self.belief.marginal(id)[0, ::-1].cumsum()[::-1] >= _CLAIM_PROBABILITY
                states = self.model.variables[id].states[1 : reached.sum()]
                supported += [claims[state] for state in states if state in claims][-1:]
        return supported

    def profile(self, skills: Iterable[str]) -> list[tuple[str, str]]:
        """These skills' part of the most probable profile."""
        variables = self.model.variables
        states = dict(zip(variables, self.belief.most_probable_profile()[0], strict=True))
        return [
            (self.release.skills[id].label, variables[id].states[states[id]])
            for id in skills
            if id in self.course.finding_of
        ]

    @property
    def is_unlikely_pattern(self) -> bool:
        answers = [
            (each.fragment, int(np.ravel_multi_index(each.states, each.fragment.outcome_shape)))
            for each in self.counted
            if NONE not in each.states
        ]
        return pattern_probability(self.belief, answers) < UNLIKELY_PATTERN
