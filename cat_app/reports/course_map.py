"""One pupil's skills as a map of the course: a row for each strand, and a column for each stage."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from cat_app.delivery.models import is_unreliable
from cat_app.reports.pupil import ReportedFinding, findings_in, has_answers
from cat_app.reports.wording import INFERRED, Source, skills_mastered
from itembank.releases.course import Band, Skill, Strand
from itembank.releases.opening import OpenRelease
from scoring.evidence.verdicts import Conclusion

_SIDES = {1: ("yes", "✓"), -1: ("no", "✗"), 0: ("open", "")}  # A tile's style and symbol.
_FILLS = 4  # An undecided skill's tile is filled to its probability, in so many steps.


@dataclass(frozen=True)
class Tile:
    skill: Skill
    finding: ReportedFinding
    source: Source
    is_ready: bool
    is_taught: bool  # Since it was last asked about.

    @property
    def is_asked(self) -> bool:
        return self.source is Source.ASKED

    @property
    def is_practised(self) -> bool:
        return self.source is Source.PRACTISED

    @property
    def side(self) -> int:
        """Practice is unsupervised, so it takes neither side."""
        conclusion = 0 if self.is_practised else self.finding.conclusion
        return (conclusion > 0) - (conclusion < 0)

    @property
    def symbol(self) -> str:
        return _SIDES[self.side][1]

    @property
    def style(self) -> str:
        styles = [_SIDES[self.side][0], self.source.value]
        if not self.side:
            styles.append(f"fill-{round(self.finding.probability * _FILLS)}")
        return " ".join(styles + ["next"] * self.is_ready + ["taught"] * self.is_taught)

    @property
    def words(self) -> str:
        if self.is_taught:
            return _("{verdict}; taught, and not checked since").format(verdict=self.verdict)
        return self.verdict

    @property
    def verdict(self) -> str:
        verdict, conclusion = self.finding.verdict, self.finding.conclusion
        if self.is_practised:
            return _("Practised, and not yet confirmed by a check")
        if self.is_asked or conclusion in INFERRED:
            return verdict
        if self.source is Source.EARLIER:
            return _("{verdict}, going by earlier tests").format(verdict=verdict)
        if conclusion == Conclusion.NOT_ENOUGH_EVIDENCE:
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
        sides = Counter(tile.side for tile in self.tiles if not tile.is_practised)
        words = _(
            "Mastered: {yes}. Not yet: {no}. Not enough evidence: {open}. Asked: {asked}."
        ).format(
            yes=sides[1], no=sides[-1], open=sides[0], asked=sum(t.is_asked for t in self.tiles)
        )
        if practised := sum(tile.is_practised for tile in self.tiles):
            words += " " + _("Practised: {practised}.").format(practised=practised)
        return words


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
    def __init__(self, release: OpenRelease, result: Mapping[str, Any]) -> None:
        """`result` is a record's or a `PupilReport`'s. Besides what an attempt stores, it may list
        the ids of the skills that were `asked`, asked `earlier`, `practised` and `taught`.
        """
        self.course, self.findings = release.course, findings_in(release, result)
        self.probability = np.array(result["probability"])
        # A skill that is in several lists takes the last.
        lists = {"earlier": Source.EARLIER, "asked": Source.ASKED, "practised": Source.PRACTISED}
        sources = {id: source for key, source in lists.items() for id in result.get(key, ())}
        self.has_evidence, taught = has_answers(result), set(result.get("taught", ()))
        can_advise = self.has_evidence and not is_unreliable(result)
        ready = [each.id for each in self.course.ready(self.probability)] if can_advise else []
        self.tiles = [
            Tile(
                each,
                self.findings[each.finding],
                sources.get(each.id, Source.INFERRED),
                each.id in ready,
                each.id in taught,
            )
            for each in self.course.skills
        ]
        self.ready = [self.tiles[self.course.place[id]] for id in ready]  # The best first.

    @property
    def asked(self) -> list[Tile]:
        return [tile for tile in self.tiles if tile.is_asked]

    @cached_property
    def looks(self) -> set[str]:
        """The styles that occur, so that the key explains no others."""
        return {style for tile in self.tiles for style in tile.style.split()}

    def row(self, strand: str) -> Row | None:
        return next((row for row in self.rows if row.strand.id == strand), None)

    @cached_property
    def columns(self) -> list[Cell]:
        """Every strand's skills together, by stage."""
        if not self.course.bands:
            return [Cell(None, self.tiles, is_current=False)]
        stage = float(self.course.stage(self.probability)) if self.has_evidence else None
        return [
            Cell(band, [self.tiles[at] for at in band.members], band.holds(stage))
            for band in self.course.bands
        ]

    @cached_property
    def rows(self) -> list[Row]:
        counts = self.course.mastered_by_strand(self.probability).tolist()
        rows = []
        for strand, count in zip(self.course.strands, counts, strict=True):
            own = {self.course.skills[at].id for at in strand.members}
            cells = [
                replace(column, tiles=[tile for tile in column.tiles if tile.skill.id in own])
                for column in self.columns
            ]
            rows.append(Row(strand, round(count), cells))
        return rows
