"""One attempt's report: what was found, on the network, and how far to trust it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

import numpy as np
from django.utils.translation import gettext as _

from cat_app.delivery.evidence import as_result, belief_from, counted, evidence_of, judge
from cat_app.delivery.sitting import Sitting
from cat_app.reports.wording import INFERRED, VERDICTS, Conclusion, conclusions, percent
from itembank.releases.opening import OpenRelease
from itembank.rendering.diagrams import Diagram, Reading, draw_network
from scoring.arrays import NONE
from scoring.errors import ModelError
from scoring.evidence.flow import Flow, flows
from scoring.evidence.hypotheses import Hypothesis, read_cut
from scoring.evidence.surprise import pattern_probability
from scoring.network.belief import Belief
from scoring.network.variables import Variable

UNLIKELY_PATTERN = 0.01
_CLAIM_PROBABILITY = 0.9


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


def findings_in(release: OpenRelease, result: Mapping[str, Any]) -> list[ReportedFinding]:
    labels, hypotheses = release.finding_labels, release.findings.hypotheses
    columns = zip(conclusions(result), result["probability"], strict=True)
    return [
        ReportedFinding(at, labels[at], hypotheses[at], found, *VERDICTS[found], probability)
        for at, (found, probability) in enumerate(columns)
    ]


def awaiting_marks(sitting: Sitting) -> int:
    """How many of its answers no rater has marked."""
    return sum(
        len((step.answers or {}).keys() - step.states.keys())
        for step in sitting.steps
        if step.task not in sitting.release.voided
    )


def cut_at(variable: Variable, level: str | None) -> Hypothesis:
    """The states from `level` up; mastery, if it names none of them."""
    with suppress(ModelError):
        if level:
            bound = read_cut(variable.id, level) if variable.scale else variable.position(level)
            return Hypothesis.at_least(variable, bound)
    return Hypothesis.of_mastery(variable)


def _preset(variable: Variable, name: str | None) -> str | None:
    """The level that a cut chosen for all skills means for this one."""
    at = {"highest": -1, "above_lowest": 1}.get(name or "")
    return None if at is None or variable.scale else variable.states[at]


class PupilReport:
    def __init__(self, sitting: Sitting, choices: Mapping[str, str] = {}) -> None:
        """`choices` may set a skill's lowest positive state, as `cut.ID`, or all, as `cut`."""
        self.sitting, self.release, self.model = sitting, sitting.release, sitting.release.model
        self.evidence = evidence_of(self.release, sitting.steps)
        self.belief = belief_from(self.release, self.evidence)
        self.judgement = judge(self.release, self.evidence, self.belief)
        self.positive = {
            id: cut_at(variable, choices.get(f"cut.{id}") or _preset(variable, choices.get("cut")))
            for id, variable in self.model.skills.items()
        }

    @cached_property
    def findings(self) -> list[ReportedFinding]:
        return findings_in(self.release, as_result(self.judgement))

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
        return [
            (found[0].style, found[0].badge, opening, found)
            for opening, among in groups
            if (found := [each for each in self.findings if each.conclusion in among])
        ]

    @cached_property
    def flows(self) -> dict[tuple[str, str], Flow]:
        answers = [(each.index, each.observation) for each in counted(self.evidence)]
        return flows(self.model, answers, self.positive)

    @property
    def flow_rows(self) -> list[tuple[str, str, Flow]]:
        skills = self.release.skills
        return [
            (skills[parent].label, skills[child].label, flow)
            for (parent, child), flow in self.flows.items()
        ]

    def diagram(self, sheet_address: str, with_flow: bool) -> Diagram:
        prior, shown = Belief.prior(self.model), {}
        found = {each.hypothesis: each for each in self.findings}
        for id, hypothesis in self.positive.items():
            before, after = (
                float(each.marginal(id)[0] @ hypothesis.truth) for each in (prior, self.belief)
            )
            finding, level = found.get(hypothesis), hypothesis.alternatives[0][0].level
            words = f"at least {level}: {percent(before)} before, {percent(after)} after"
            shown[id] = Reading(
                before,
                after,
                f"{finding.verdict}; {words}" if finding else words,
                link=f"{sheet_address}?{urlencode({'skill': id, 'cut': level})}",
                symbol=finding.badge if finding else "",
            )
        widths = {edge: flow.stronger for edge, flow in self.flows.items()} if with_flow else {}
        return draw_network(self.release.compiled, shown, widths)

    @property
    def cut_choices(self) -> list[tuple[Variable, str, str]]:
        """Each skill that can be cut in more than one place, with its name and present cut."""
        return [
            (variable, self.release.skills[id].label, self.positive[id].alternatives[0][0].level)
            for id, variable in self.model.skills.items()
            if variable.size > 2
        ]

    @property
    def claims(self) -> list[str]:
        """The claim of the highest level likely reached, for each skill that was asked about."""
        supported, tasks = [], [each.index for each in counted(self.evidence)]
        findings = self.release.findings
        counts = zip(findings.hypotheses, findings.bearing[:, tasks].sum(axis=1), strict=True)
        asked = {cut.variable.id: count for each, count in counts if (cut := each.cut)}
        for id, skill in self.release.skills.items():
            if not skill.claims or asked.get(id, 0) < 2:
                continue
            reached = self.belief.marginal(id)[0, ::-1].cumsum()[::-1] >= _CLAIM_PROBABILITY
            states = self.model.skills[id].states[1 : reached.sum()]
            supported += [skill.claims[state] for state in states if state in skill.claims][-1:]
        return supported

    @property
    def profile(self) -> list[tuple[str, str]]:
        [states] = self.belief.most_probable_profile()
        pairs = zip(self.model.skills.values(), states, strict=False)
        return [(self.release.skills[each.id].label, each.states[at]) for each, at in pairs]

    @property
    def is_unlikely_pattern(self) -> bool:
        answers = [
            (each.fragment, int(np.ravel_multi_index(each.states, each.fragment.outcome_shape)))
            for each in counted(self.evidence)
            if NONE not in each.states
        ]
        return pattern_probability(self.belief, answers) < UNLIKELY_PATTERN
