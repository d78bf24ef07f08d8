"""The coloured network of one attempt, for as many skills as can be read at once."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from cat_app.reports.pupil import PupilReport
from cat_app.reports.wording import Source, percent, skills_mastered
from itembank.releases.course import Strand
from itembank.rendering.diagrams import Diagram, Reading, draw_network
from scoring.errors import ModelError
from scoring.evidence.flow import Flow, flows
from scoring.evidence.hypotheses import Hypothesis, read_cut
from scoring.network.belief import Belief
from scoring.network.variables import Variable

MOST_DRAWN = 25


def cut_at(variable: Variable, level: str | None) -> Hypothesis:
    """The states from `level` up; mastery, if it names none of them."""
    with suppress(ModelError):
        if level:
            bound = read_cut(variable.id, level) if variable.scale else variable.position(level)
            return Hypothesis.at_least(variable, bound)
    return Hypothesis.of_mastery(variable)


def whole_test(report: PupilReport) -> list[str]:
    """Its skills, and the strands that have no others."""
    skills, compiled = report.course.place.keys(), report.release.compiled
    summaries = (id for id in compiled.summaries if skills >= set(compiled.strands[id]))
    return [*skills, *summaries]


def frontier(report: PupilReport, strand: Strand) -> list[str]:
    """A strand's skills. Of a long one, those on either side of where the pupil has got to."""
    skills = [report.course.skills[at] for at in strand.members]
    mastered = round(sum(report.probability[skill.finding] for skill in skills))
    first = max(min(mastered - MOST_DRAWN // 2, len(skills) - MOST_DRAWN), 0)
    return [skill.id for skill in skills[first : first + MOST_DRAWN]]


def neighbours(report: PupilReport, skill: str) -> list[str]:
    """The skill, then those that it builds on, then those that build on it."""
    specs, judged = report.release.skills, report.course.finding_of
    children = [id for id, spec in specs.items() if skill in spec.all_parents]
    return [id for id in (skill, *specs[skill].all_parents, *children) if id in judged]


class Network:
    def __init__(
        self,
        report: PupilReport,
        skills: Sequence[str],
        choices: Mapping[str, str] = {},
        focus: str = "",
    ) -> None:
        """`choices` may set a skill's lowest positive state, as `cut.ID`, or all, as `cut`.
        If it has `flow`, the edges show the evidence that passed along them.
        """
        self.report, self.release, self.focus = report, report.release, focus
        self.with_flow, drawn = "flow" in choices, set(skills)
        self.is_changed = any(name == "flow" or name.startswith("cut") for name in choices)
        # What an address must keep, for the page to go on showing these skills.
        subject = {name: choices[name] for name in ("skill", "strand") if name in choices}
        self.subject = QueryDict(urlencode(subject))
        self.positive = {
            id: cut_at(variable, choices.get(f"cut.{id}") or _preset(variable, choices.get("cut")))
            for id, variable in report.model.skills.items()
            if id in drawn
        }

    @cached_property
    def flows(self) -> dict[tuple[str, str], Flow]:
        answers = [(each.index, each.observation) for each in self.report.counted]
        return flows(self._prior, answers, self.positive)

    @cached_property
    def flow_rows(self) -> list[tuple[str, str, Flow | None]]:
        """For each of the author's arrows. One that publishing dropped has no flow."""
        skills = self.release.skills
        return [
            (skills[parent].label, skills[id].label, self.flows.get((parent, id)))
            for id in self.positive
            for parent in skills[id].all_parents
            if parent in self.positive
        ]

    @property
    def has_dropped_arrows(self) -> bool:
        return any(flow is None for *_labels, flow in self.flow_rows)

    @cached_property
    def diagram(self) -> Diagram:
        judged = self.report.course.finding_of
        readings = {
            id: self._reading(id) if id in judged else self._summary(id) for id in self.positive
        }
        widths = (
            {edge: each.stronger for edge, each in self.flows.items()} if self.with_flow else None
        )
        return draw_network(self.release.compiled, readings, widths, may_turn=True)

    @property
    def cut_choices(self) -> list[tuple[Variable, str, str]]:
        """Each skill that can be cut in more than one place, with its name and present cut."""
        cuts = (hypothesis.alternatives[0][0] for hypothesis in self.positive.values())
        return [
            (cut.variable, self.release.skills[cut.variable.id].label, cut.level)
            for cut in cuts
            if cut.variable.size > 2 and cut.variable.id in self.report.course.finding_of
        ]

    @cached_property
    def claims(self) -> list[str]:
        return self.report.claims(self.positive)

    @property
    def profile(self) -> list[tuple[str, str]]:
        return self.report.profile(self.positive)

    @property
    def _prior(self) -> Belief:
        return self.report.sitting.start.belief

    def _reading(self, id: str) -> Reading:
        report, hypothesis = self.report, self.positive[id]
        before, after = (
            float(each.marginal(id)[0] @ hypothesis.truth) for each in (self._prior, report.belief)
        )
        level = hypothesis.alternatives[0][0].level
        same_skill = (each for each in report.findings if each.hypothesis.skills == (id,))
        finding = next((each for each in same_skill if each.hypothesis == hypothesis), None)
        words = _("at least {level}: {before} before, {after} after").format(
            level=level, before=percent(before), after=percent(after)
        )
        sheet = reverse("sheet", args=[report.sitting.attempt.pk])
        return Reading(
            before,
            after,
            f"{finding.verdict}; {words}" if finding else words,
            link=f"{sheet}?{urlencode({'skill': id, 'cut': level})}",
            symbol=finding.badge if finding else "",
            is_inferred=report.source_of([id]) is Source.INFERRED,
            is_focus=id == self.focus,
        )

    def _summary(self, strand: str) -> Reading:
        """A strand has no verdict. Its bars and colour show the share of its skills mastered."""
        parts = self.report.course.findings_under(strand)
        before = self.release.findings.probability(self._prior)[0, parts]
        after = self.report.probability[parts]
        words = skills_mastered(round(after.sum()), len(parts))
        return Reading(float(before.mean()), float(after.mean()), words, caption=words)


def _preset(variable: Variable, name: str | None) -> str | None:
    """The level that a cut chosen for all skills means for this one."""
    at = {"highest": -1, "above_lowest": 1}.get(name or "")
    return None if at is None or variable.scale else variable.states[at]
