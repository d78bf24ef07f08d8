"""A class as a whole: how far it has come, what it is ready for, and how each strand stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from cat_app.reports.classwide import ClassReport
from cat_app.reports.wording import VERDICTS, Wording, percent, skills_mastered
from itembank.releases.course import FEW_SKILLS, Band, Course
from itembank.rendering.diagrams import Diagram, Reading, draw_network
from scoring.arrays import Array, Indices
from scoring.evidence.verdicts import Conclusion

_MOST_READY, _MOST_BARS = 6, 8
_MOST_UNDIVIDED = 2 * FEW_SKILLS
# The order of a bar's segments, and of the counts beside it.
_SCALE = (
    *(Conclusion.LIKELY_MASTERED, Conclusion.INFERRED_MASTERED, Conclusion.NOT_ENOUGH_EVIDENCE),
    *(Conclusion.INFERRED_NOT_YET, Conclusion.NOT_YET),
)
_SEGMENT = '<rect class="{}" x="{}" width="{}" height="1"/>'


class Bar(NamedTuple):
    label: str
    pupils: int


class Middle(NamedTuple):
    """The class's quartiles."""

    low: float
    median: float
    high: float


class SkillLine(NamedTuple):
    """Its markup is made here, as a template is too slow for hundreds of these."""

    label: str
    stage: str
    segments: SafeString
    counts: SafeString


@dataclass(frozen=True)
class Section:
    """A strand, or what stands in for one in a course that has none."""

    id: str
    label: str
    findings: list[int]
    report: ClassReport

    @cached_property
    def mastered(self) -> float:
        """The class's mean number of its skills."""
        return float(self.report.probability[:, self.findings].sum(axis=1).mean())

    @property
    def summary(self) -> str:
        return skills_mastered(round(self.mastered), len(self.findings))

    @property
    def lines(self) -> list[SkillLine]:
        stages = {each.finding: each.stage for each in self.report.course.skills}
        return [self._line(at, stages[at]) for at in self.findings]

    def _line(self, finding: int, stage: float | None) -> SkillLine:
        counts = [self.report.totals[each][finding] for each in _SCALE]
        segments = "".join(
            _SEGMENT.format(each.name.lower(), sum(counts[:at]), counts[at])
            for at, each in enumerate(_SCALE)
            if counts[at]
        )
        counts.append(self.report.ready_counts[finding])
        cells = "".join(f"<td>{n}</td>" if n else '<td class="none">0</td>' for n in counts)
        label, words = self.report.labels[finding], "" if stage is None else f"{stage:g}"
        return SkillLine(label, words, mark_safe(segments), mark_safe(cells))


class Overview:
    scale: Sequence[tuple[str, Wording]] = [(each.name.lower(), VERDICTS[each]) for each in _SCALE]

    def __init__(self, report: ClassReport) -> None:
        self.report, self.course = report, report.course
        self._mastered = self.course.mastered(report.probability).round().astype(int)

    @cached_property
    def mastered(self) -> Middle:
        return _middle(self._mastered)

    @cached_property
    def stage(self) -> Middle | None:
        return _middle(self.course.stage(self.report.probability)) if self.course.bands else None

    @cached_property
    def spread(self) -> list[Bar]:
        """Pupils by the stage that they work at, or else by how many skills they have."""
        if bands := [each for each in self.course.bands if each.low is not None]:
            stages = self.course.stage(self.report.probability).tolist()
            return [Bar(_name_of(each), sum(map(each.holds, stages))) for each in bands]
        skills = len(self.course.skills)
        width = -(-(skills + 1) // _MOST_BARS)
        counts = np.bincount(self._mastered // width, minlength=skills // width + 1).tolist()
        ends = [(low, min(low + width - 1, skills)) for low in range(0, skills + 1, width)]
        return [
            Bar(str(low) if low == high else f"{low}–{high}", count)
            for (low, high), count in zip(ends, counts, strict=True)
        ]

    @property
    def tallest(self) -> int:
        return max(each.pupils for each in self.spread)

    @cached_property
    def ready(self) -> list[Bar]:
        """The skills that most pupils are ready to learn."""
        labels, counts = self.report.labels, self.report.ready_counts
        return [Bar(labels[at], int(counts[at])) for at in self.report.most_ready[:_MOST_READY]]

    @cached_property
    def sections(self) -> list[Section]:
        return [
            Section(id, label, self.course.columns[members].tolist(), self.report)
            for id, label, members in divisions(self.course)
        ]

    def diagram(self, among: Sequence[int]) -> Diagram:
        findings, shown = self.report.release.findings, {}
        for at in among:
            if not (cut := findings.hypotheses[at].cut):
                continue
            if cut.variable.id not in shown or cut.bound == cut.variable.mastery:
                before = float(findings.prior[at])
                after = float(self.report.probability[:, at].mean())
                words = _("at least {level}: {after}, for {before} expected").format(
                    level=cut.level, after=percent(after), before=percent(before)
                )
                shown[cut.variable.id] = Reading(before, after, words)
        return draw_network(self.report.release.compiled, shown, may_turn=self.course.is_large)


def divisions(course: Course) -> list[tuple[str, str, Indices]]:
    """The id, label and skills of each strand. A long course with none is divided by stage, or
    else into runs of skills.
    """
    count = len(course.skills)
    if len(course.strands) > 1 or count <= _MOST_UNDIVIDED:
        return [(each.id, each.label, each.members) for each in course.strands]
    parts = [(_name_of(each), each.members) for each in course.bands] or [
        (_("Skills {first} to {last}").format(first=run[0] + 1, last=run[-1] + 1), run)
        for run in np.array_split(np.arange(count), -(-count // FEW_SKILLS))
    ]
    return [(str(number), *part) for number, part in enumerate(parts, start=1)]


def _name_of(band: Band) -> str:
    return _("Other skills") if band.low is None else _("Stage {stage}").format(stage=band.label)


def _middle(values: Array | Indices) -> Middle:
    return Middle(*np.quantile(values, [0.25, 0.5, 0.75], method="nearest").tolist())
