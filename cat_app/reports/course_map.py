"""One pupil's skills as a map of the course: a row for each strand, and a column for each stage."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from cat_app.reports.pupil import PupilReport, ReportedFinding
from cat_app.reports.wording import skills_mastered
from itembank.releases.course import Band, Skill, Strand
from scoring.evidence.verdicts import Conclusion

_SIDES = {1: ("yes", "✓"), -1: ("no", "✗"), 0: ("open", "")}  # A tile's style and symbol.
_FILLS = 4  # An undecided skill's tile is filled to its probability, in so many steps.


@dataclass(frozen=True)
class Tile:
    skill: Skill
    finding: ReportedFinding
    is_asked: bool
    is_ready: bool

    @property
    def side(self) -> int:
        return (self.finding.conclusion > 0) - (self.finding.conclusion < 0)

    @property
    def symbol(self) -> str:
        return _SIDES[self.side][1]

    @property
    def style(self) -> str:
        styles = [_SIDES[self.side][0], "direct" if self.is_asked else "indirect"]
        if self.finding.conclusion == Conclusion.NOT_ENOUGH_EVIDENCE:
            styles.append(f"fill-{round(self.finding.probability * _FILLS)}")
        return " ".join([*styles, "next"] if self.is_ready else styles)

    @property
    def words(self) -> str:
        verdict = self.finding.verdict
        if self.is_asked or self.finding.style == "inferred":
            return verdict
        if self.finding.conclusion == Conclusion.NOT_ENOUGH_EVIDENCE:
            return _("Not asked, and not clear")
        return _("{verdict}, going by other skills").format(verdict=verdict)


@dataclass(frozen=True)
class Cell:
    band: Band | None  # None if the course has no stages.
    tiles: list[Tile]
    is_current: bool  # Is the pupil working at this stage?

    @property
    def words(self) -> str:
        """What a screen reader says in place of the tiles."""
        sides = Counter(tile.side for tile in self.tiles)
        return _(
            "Mastered: {yes}. Not yet: {no}. Not enough evidence: {open}. Asked: {asked}."
        ).format(
            yes=sides[1], no=sides[-1], open=sides[0], asked=sum(t.is_asked for t in self.tiles)
        )


@dataclass(frozen=True)
class Row:
    strand: Strand
    mastered: int
    cells: list[Cell]

    @property
    def skills(self) -> int:
        return len(self.strand.members)

    @property
    def summary(self) -> str:
        return skills_mastered(self.mastered, self.skills)

    @property
    def share(self) -> float:
        return self.mastered / self.skills


class CourseMap:
    def __init__(self, report: PupilReport) -> None:
        self.report, self.course = report, report.course
        ready = {each.index for each in report.ready}
        self.tiles = [
            Tile(
                each, report.findings[each.finding], each.id in report.asked, each.finding in ready
            )
            for each in self.course.skills
        ]

    @property
    def asked(self) -> list[Tile]:
        return [tile for tile in self.tiles if tile.is_asked]

    @property
    def ready(self) -> list[Tile]:
        """The best first."""
        tiles = {tile.finding.index: tile for tile in self.tiles}
        return [tiles[each.index] for each in self.report.ready]

    @cached_property
    def columns(self) -> list[Cell]:
        """Every strand's skills together, by stage."""
        if not self.course.bands:
            return [Cell(None, self.tiles, is_current=False)]
        stage = float(self.course.stage(self.report.probability)) if self.report.counted else None
        return [
            Cell(band, [self.tiles[at] for at in band.members], band.holds(stage))
            for band in self.course.bands
        ]

    @cached_property
    def rows(self) -> list[Row]:
        counts = self.course.mastered_by_strand(self.report.probability).tolist()
        rows = []
        for strand, count in zip(self.course.strands, counts, strict=True):
            own = {self.course.skills[at].id for at in strand.members}
            cells = [
                replace(column, tiles=[tile for tile in column.tiles if tile.skill.id in own])
                for column in self.columns
            ]
            rows.append(Row(strand, round(count), cells))
        return rows
