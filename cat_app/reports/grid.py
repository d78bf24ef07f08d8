"""Pupils by skills, or by strands, in tables that fit a phone and a sheet of paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from django.utils.safestring import SafeString, mark_safe

from cat_app.reports.classwide import ClassReport, Row
from cat_app.reports.overview import Section
from cat_app.reports.wording import INFERRED, VERDICTS, Wording, percent

# How many columns fit across a phone; chances are wider. Any more go in a table below.
_MOST_COLUMNS, _MOST_CHANCES = 12, 8
_SHADES = 5
# Cells are made here, as a large class's grid has tens of thousands.
_CELL = '<td class="{}"><span aria-hidden="true">{}</span><span class="unseen">{}</span></td>'
# Most of a course's cells are inferred, so they are tinted by their direction.
_WORDS = VERDICTS | {each: VERDICTS[each]._replace(style=each.name.lower()) for each in INFERRED}


class Column(NamedTuple):
    label: str
    section: Section | None = None


@dataclass(frozen=True)
class Panel:
    """A table of as many of the grid's columns as fit."""

    first: int  # The number of its first column.
    columns: Sequence[Column]
    width: int  # In cells, with those that start every row.
    rows: list[tuple[Row, SafeString]]
    totals: list[tuple[str, list[int]]]


def legend(report: ClassReport) -> dict[int, Wording]:
    inferred = any(row.result["inferred"] for row in report.done)
    return {each: words for each, words in _WORDS.items() if inferred or each not in INFERRED}


def skills_grid(report: ClassReport, findings: Sequence[int], chances: bool) -> list[Panel]:
    made = {at: _CELL.format(w.style, w.symbol, escape(w.phrase)) for at, w in _WORDS.items()}

    def cells(row: Row) -> tuple[str, list[str]]:
        found, probability = row.conclusions, row.result["probability"]
        if not chances:
            return "", [made[found[at]] for at in findings]
        return "", [
            f'<td class="{_WORDS[found[at]].style}">{escape(percent(probability[at]))}</td>'
            for at in findings
        ]

    totals = [
        (words.phrase, [report.totals[each][at] for at in findings])
        for each, words in legend(report).items()
        if not report.course.is_large  # A course's report has these in a table of their own.
    ]
    columns = [Column(report.labels[at]) for at in findings]
    return _panels(report, columns, cells, totals, _MOST_CHANCES if chances else _MOST_COLUMNS)


def strands_grid(report: ClassReport, sections: Sequence[Section]) -> list[Panel]:
    """How many skills each pupil has in each strand, after their stage and their total."""
    course = report.course
    probability = np.array([row.result["probability"] for row in report.done])
    parts = [course.columns.tolist(), *(each.findings for each in sections)]
    counts = np.stack([probability[:, each].sum(axis=1) for each in parts], axis=1)
    shades = np.minimum(_SHADES * counts // list(map(len, parts)), _SHADES - 1)
    stages = course.stage(probability) if course.bands else None
    cells = {}
    for at, row in enumerate(report.done):
        pairs = zip(shades[at].tolist(), counts[at].tolist(), strict=True)
        total, *others = (f'<td class="share-{shade:.0f}">{n:.0f}</td>' for shade, n in pairs)
        cells[row.pupil] = total if stages is None else f"<td>{stages[at]:g}</td>{total}", others
    columns = [Column(each.label, each) for each in sections]
    return _panels(
        report, columns, lambda row: cells[row.pupil], [], _MOST_COLUMNS, 1 + bool(course.bands)
    )


def _panels(
    report: ClassReport,
    columns: Sequence[Column],
    cells_of: Callable[[Row], tuple[str, list[str]]],
    totals: list[tuple[str, list[int]]],
    most: int,
    leading: int = 0,
) -> list[Panel]:
    """`cells_of` gives a pupil's `leading` cells, which every panel repeats, and the others."""
    cells = [(row, *cells_of(row)) if row.attempt else (row, "", []) for row in report.rows]
    edges = np.linspace(0, len(columns), -(-len(columns) // most) + 1).round().astype(int).tolist()
    return [
        Panel(
            start + 1,
            columns[start:end],
            leading + end - start,
            [(row, mark_safe(lead + "".join(own[start:end]))) for row, lead, own in cells],
            [(words, counts[start:end]) for words, counts in totals],
        )
        for start, end in pairwise(edges)
    ]
