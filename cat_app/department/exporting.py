"""The department's figures as one workbook. Programs read it, so it is in English."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.department.comparing import ClassRow, Group, YearGroup, compare, courses_followed
from itembank.formats.tables.writer import Cell

Rows = list[list[Cell]]

_GROUP = ["Pupils", "With a record", "Skills in the course", "Skills mastered"]
_GROUP += ["Pupils checked twice", "Growth", "Growth, low (90%)", "Growth, high (90%)"]
_SKILL = ["Skill", "Id", "Stage", "Pupils who should have it", "Pupils who lack it", "Pupils asked"]
_PUPIL = [
    "Name",
    "Skills mastered",
    "First check",
    "Mastered then",
    "Last check",
    "Mastered by then",
]


def workbook(classes: QuerySet[SchoolClass]) -> dict[str, Rows]:
    """Every row names its course, since figures from two courses cannot be compared."""
    names = dict(Examinee.objects.filter(classes__in=classes).values_list("pk", "name"))
    sheets: dict[str, Rows] = {
        "Years": [["Course", "Year", *_GROUP]],
        "Classes": [["Course", "Year", "Class", "Teachers", *_GROUP]],
        "Weakest skills": [["Course", "Year", *_SKILL]],
        "Skills by class": [["Course", "Year", "Class", "Skill", "Id", "Due", "Share mastered"]],
        "Pupils": [["Course", "Year", "Class", *_PUPIL]],
    }
    for bank in courses_followed(classes):
        for year in compare(classes, bank).years:
            start: list[Cell] = [str(bank), "" if year.year is None else year.year]
            for sheet, row in _rows(year, names):
                sheets[sheet].append(start + row)
    return sheets


def _rows(year: YearGroup, names: dict[int, str]) -> Iterator[tuple[str, list[Cell]]]:
    yield "Years", _figures(year)
    for gap in year.weakest():
        skill, counts = gap.skill, [gap.pupils, round(gap.lacking, 1), gap.asked]
        stage = "" if skill.stage is None else skill.stage
        yield "Weakest skills", [skill.label, skill.id, stage, *counts]
    for row in year.classes:
        name, teachers = row.school_class.name, row.school_class.teachers.all()
        taught_by = "; ".join(each.get_full_name() or str(each) for each in teachers)
        yield "Classes", [name, taught_by, *_figures(row)]
        if row.recorded:
            shares = row.chances.mean(axis=0).round(2).tolist()
            for skill, due, share in zip(year.course.skills, row.due, shares, strict=True):
                yield (
                    "Skills by class",
                    [name, skill.label, skill.id, "Yes" if due else "No", share],
                )
        for cells in _pupils(row, names):
            yield "Pupils", [name, *cells]


def _figures(group: Group) -> list[Cell]:
    mastered = "" if group.mastered is None else round(group.mastered, 1)
    cells: list[Cell] = [len(group.pupils), len(group.recorded), group.chances.shape[1], mastered]
    if not (growth := group.growth):
        return [*cells, 0, "", "", ""]
    interval = (growth.gain, growth.low, growth.high)
    return [*cells, growth.pupils, *(round(each, 1) for each in interval)]


def _pupils(row: ClassRow, names: dict[int, str]) -> Iterator[list[Cell]]:
    mastered = dict(zip(row.recorded, row.chances.sum(axis=1).round(1).tolist(), strict=True))
    checks: dict[int, list[Cell]] = {
        gain.pupil: [
            cell
            for each in (gain.first, gain.last)
            for cell in (timezone.localdate(each.when).isoformat(), round(each.mastered, 1))
        ]
        for gain in row.gains
    }
    for pupil in filter(names.__contains__, row.pupils):  # One may be erased meanwhile.
        yield [names[pupil], mastered.get(pupil, ""), *checks.get(pupil, [""] * 4)]
