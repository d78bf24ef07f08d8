"""Pupils by skills, or by strands, in tables that fit a phone and a sheet of paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from cat_app.reports.classwide import ClassReport, Row
from cat_app.reports.overview import Section
from cat_app.reports.wording import INFERRED, VERDICTS, Wording, percent

# How many columns fit across a phone, by what their cells hold. Any more go in a table below.
_MOST_VERDICTS, _MOST_CHANCES, _MOST_COUNTS = 12, 8, 13
_SHADES = 5
# Cells are made here, as a large class's grid has tens of thousands.
_CELL = '<td class="{}"><span aria-hidden="true">{}</span><span class="unseen">{}</span></td>'
_CELLS = {conclusion: _CELL.format(*words) for conclusion, words in VERDICTS.items()}


class Column(NamedTuple):
    label: str
    section: Section | None = None
    size: int = 0  # The number of skills that its counts are out of.


@dataclass(frozen=True)
class Panel:
    """A table of as many of the grid's columns as fit."""

    first: int  # The number of its first column.
    columns: Sequence[Column]
    rows: list[tuple[Row, SafeString]]
    totals: list[tuple[str, list[int]]]


def legend(report: ClassReport) -> dict[int, Wording]:
    inferred = any(row.result["inferred"] for row in report.done)
    return {each: words for each, words in VERDICTS.items() if inferred or each not in INFERRED}


def skills_grid(report: ClassReport, findings: Sequence[int], chances: bool) -> list[Panel]:
    def cells(row: Row) -> list[str]:
        found, probability = row.conclusions, row.result["probability"]
        if not chances:
            return [_CELLS[found[at]] for at in findings]
        return [
            f'<td class="{VERDICTS[found[at]].style}">{escape(percent(probability[at]))}</td>'
            for at in findings
        ]

    totals = [
        (words.phrase, [report.totals[each][at] for at in findings])
        for each, words in legend(report).items()
    ]
    columns = [Column(report.labels[at]) for at in findings]
    return _panels(report, columns, cells, totals, _MOST_CHANCES if chances else _MOST_VERDICTS)


def strands_grid(report: ClassReport, sections: Sequence[Section]) -> list[Panel]:
    """Each pupil's stage, and how many skills they have in all and in each strand."""
    course = report.course
    columns = [Column(_("All skills"), size=len(course.skills))]
    columns += [Column(each.label, each, len(each.findings)) for each in sections]
    probability = np.array([row.result["probability"] for row in report.done])
    parts = [course.columns, *(each.findings for each in sections)]
    counts = np.stack([probability[:, each].sum(axis=1) for each in parts], axis=1)
    shades = np.minimum(_SHADES * counts // [each.size for each in columns], _SHADES - 1)
    cells = [
        [f'<td class="share-{shade:.0f}">{n:.0f}</td>' for shade, n in zip(*own, strict=True)]
        for own in zip(shades.tolist(), counts.tolist(), strict=True)
    ]
    if course.bands:
        columns.insert(0, Column(_("Stage")))
        for own, stage in zip(cells, course.stage(probability), strict=True):
            own.insert(0, f"<td>{stage:g}</td>")
    of_pupil = {row.pupil: own for row, own in zip(report.done, cells, strict=True)}
    return _panels(report, columns, lambda row: of_pupil[row.pupil], [], _MOST_COUNTS)


def _panels(
    report: ClassReport,
    columns: Sequence[Column],
    cells_of: Callable[[Row], list[str]],
    totals: list[tuple[str, list[int]]],
    most: int,
) -> list[Panel]:
    cells = [(row, cells_of(row) if row.attempt else []) for row in report.rows]
    edges = np.linspace(0, len(columns), -(-len(columns) // most) + 1).round().astype(int).tolist()
    return [
        Panel(
            start + 1,
            columns[start:end],
            [(row, mark_safe("".join(own[start:end]))) for row, own in cells],
            [(words, counts[start:end]) for words, counts in totals],
        )
        for start, end in pairwise(edges)
    ]
