"""A class's report as tables for a spreadsheet. Programs read them, so they are in English."""

import numpy as np

from cat_app.reports.classwide import ClassReport, Row
from cat_app.reports.groups import Grouping
from cat_app.reports.overview import divisions
from cat_app.reports.wording import VERDICTS
from itembank.formats.tables.writer import Cell

Rows = list[list[Cell]]


def workbook(report: ClassReport, grouping: Grouping) -> dict[str, Rows]:
    return {"Results": _results(report), "Summary": _summary(report, grouping)}


def one_table(report: ClassReport, grouping: Grouping) -> Rows:
    """The workbook's sheets side by side."""
    pairs = zip(*workbook(report, grouping).values(), strict=True)
    return [results + summary[1:] for results, summary in pairs]


def _results(report: ClassReport) -> Rows:
    findings = report.course.reported
    labels = [report.labels[at] for at in findings]
    rows: Rows = [["Name", *labels, *(f"Probability: {label}" for label in labels)]]
    for row in report.rows:
        if row.attempt:
            phrases = [VERDICTS[row.conclusions[at]].english for at in findings]
            rows.append([row.name, *phrases, *(row.result["probability"][at] for at in findings)])
        else:
            rows.append([row.name, *[str(row.status.label)] * len(labels), *[""] * len(labels)])
    return rows


def _summary(report: ClassReport, grouping: Grouping) -> Rows:
    course = report.course
    parts = [("Skills mastered", course.columns)]
    if len(strands := divisions(course)) > 1:
        parts += [(label, course.columns[members]) for _, label, members in strands]
    counts = [f"{label} (of {len(findings)})" for label, findings in parts]
    header = [*counts, *["Stage"] * bool(course.bands), "Ready to learn", "Group", "Note"]
    group_of = {
        member.row.pupil: group.label for group in grouping.groups for member in group.everyone
    }
    provisional = "Provisional" if report.assignment.release.provisional else ""

    def cells(row: Row) -> list[Cell]:
        if not row.attempt:
            return [*[""] * (len(header) - 1), str(row.status.label)]
        chances = np.array(row.result["probability"])
        return [
            *(round(chances[findings].sum(), 1) for _, findings in parts),
            *([float(course.stage(chances))] if course.bands else []),
            "; ".join(each.label for each in course.ready(chances)),
            group_of.get(row.pupil, ""),
            "Rushed: not to be trusted" if row.unreliable else provisional,
        ]

    return [["Name", *header], *([row.name, *cells(row)] for row in report.rows)]
