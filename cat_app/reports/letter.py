"""The page for a parent, which fits one sheet of paper however many skills there are."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.text import Truncator

from cat_app.reports.course_map import CourseMap, Row
from cat_app.reports.pupil import PupilReport, ReportedFinding
from itembank.releases.course import FEW_SKILLS, Skill
from scoring.evidence.verdicts import Conclusion
from scoring.selection.placement import failed_skills

_EXAMPLES, _MOST_STRANDS = 6, 12
_LONGEST_NAME = 100
LETTERS_A_PAGE = 60  # A larger class is printed in several goes.


@dataclass(frozen=True)
class Letter:
    """Skills are given by name."""

    can_do: list[str]
    ready: list[str]
    strands: list[Row] = field(default_factory=list)
    more_strands: int = 0
    to_check: set[str] = field(default_factory=set)  # The ids of strands whose count is doubted.
    # These are only for a test with few enough skills to name them all.
    later: list[str] = field(default_factory=list)
    probably: list[str] = field(default_factory=list)
    probably_not: list[str] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)


def letter_from(report: PupilReport) -> Letter:
    course, ready = report.course, _names(report.ready)
    if report.sitting.attempt.is_unreliable or report.is_too_rough:
        return Letter([], [])
    if course.is_large:
        if not report.counted:
            return Letter([], [])
        doubted = {course.skills[at].id for each in report.doubts for at in each.strand.members}
        failed = failed_skills(each.observation for each in report.counted) | doubted
        examples = _names(course.can_do(report.probability, _EXAMPLES, failed))
        rows = CourseMap(report.release, report.result).rows if len(course.strands) > 1 else []
        largest = {row.strand.id for row in sorted(rows, key=lambda r: -r.skills)[:_MOST_STRANDS]}
        shown = [row for row in rows if row.strand.id in largest]
        to_check = {each.strand.id for each in report.doubts}
        return Letter(examples, ready, shown, len(rows) - len(shown), to_check)
    reported = set(course.reported)
    taught = [at for at in report.release.teaching_order if at in reported][:FEW_SKILLS]
    rest = [report.findings[at] for at in taught if report.findings[at] not in report.ready]

    def labels(conclusion: Conclusion) -> list[str]:
        return _names(each for each in rest if each.conclusion == conclusion)

    return Letter(
        labels(Conclusion.LIKELY_MASTERED),
        ready,
        later=labels(Conclusion.NOT_YET),
        probably=labels(Conclusion.INFERRED_MASTERED),
        probably_not=labels(Conclusion.INFERRED_NOT_YET),
        unsure=labels(Conclusion.NOT_ENOUGH_EVIDENCE),
    )


def _names(skills: Iterable[Skill | ReportedFinding]) -> list[str]:
    return [Truncator(each.label).chars(_LONGEST_NAME) for each in skills]
