"""The page for a parent, which fits one sheet of paper however many skills there are."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.text import Truncator

from cat_app.delivery.models import is_unreliable
from cat_app.reports.course_map import CourseMap, Row
from cat_app.reports.pupil import Report, ReportedFinding
from itembank.releases.course import FEW_SKILLS, Skill
from scoring.evidence.verdicts import Conclusion

_EXAMPLES, _MOST_PRACTISED, _MOST_STRANDS = 6, 3, 12
_LONGEST_NAME = 100
LETTERS_A_PAGE = 60  # A larger class is printed in several goes.


@dataclass(frozen=True)
class Letter:
    """Skills are given by name."""

    can_do: list[str]
    ready: list[str]
    practised: list[str] = field(default_factory=list)  # And not yet confirmed by a check.
    strands: list[Row] = field(default_factory=list)
    more_strands: int = 0
    to_check: set[str] = field(default_factory=set)  # The ids of strands whose count is doubted.
    # These are only for a test with few enough skills to name them all.
    later: list[str] = field(default_factory=list)
    probably: list[str] = field(default_factory=list)
    probably_not: list[str] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)


def letter_from(report: Report) -> Letter:
    course, ready = report.course, _names(report.ready)
    if is_unreliable(report.result) or report.is_too_rough:
        return Letter([], [])
    practised = [each for each in course.skills if each.id in report.result.get("practised", ())]
    practice = _names(practised[-_MOST_PRACTISED:] if course.is_large else practised)
    if course.is_large:
        if not report.can_advise:
            return Letter([], [])
        examples = _names(course.can_do(report.probability, _EXAMPLES, report.unconfirmed))
        rows = CourseMap(report.release, report.result).rows if len(course.strands) > 1 else []
        largest = {row.strand.id for row in sorted(rows, key=lambda r: -r.skills)[:_MOST_STRANDS]}
        shown = [row for row in rows if row.strand.id in largest]
        to_check = {each.strand.id for each in report.doubts}
        return Letter(examples, ready, practice, shown, len(rows) - len(shown), to_check)
    reported = set(course.reported) - {each.finding for each in practised}
    taught = [at for at in report.release.teaching_order if at in reported][:FEW_SKILLS]
    rest = [report.findings[at] for at in taught if report.findings[at] not in report.ready]

    def labels(conclusion: Conclusion) -> list[str]:
        return _names(each for each in rest if each.conclusion == conclusion)

    return Letter(
        labels(Conclusion.LIKELY_MASTERED),
        ready,
        practice,
        later=labels(Conclusion.NOT_YET),
        probably=labels(Conclusion.INFERRED_MASTERED),
        probably_not=labels(Conclusion.INFERRED_NOT_YET),
        unsure=labels(Conclusion.NOT_ENOUGH_EVIDENCE),
    )


def _names(skills: Iterable[Skill | ReportedFinding]) -> list[str]:
    return [Truncator(each.label).chars(_LONGEST_NAME) for each in skills]
