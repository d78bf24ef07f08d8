"""Strands in which a pupil mostly failed tasks on skills that are reported as mastered.

A course test asks few questions in a strand, so success elsewhere can outweigh them, as when a
strong pupil has missed one topic.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cat_app.delivery.evidence import Evidence
from itembank.releases.course import Course, Strand
from scoring.selection.placement import is_failure

# It takes this many failures, if they are this share of the strand's answers on such skills.
_FEWEST, _SHARE = 2, 0.6


@dataclass(frozen=True)
class Doubt:
    strand: Strand
    failed: int
    answers: int


def doubts_in(
    course: Course, conclusions: Sequence[int], answers: Sequence[Evidence]
) -> list[Doubt]:
    """`conclusions` has one for each finding, and `answers` are those that count."""
    if not course.is_large:
        return []
    mastered = {each.id for each in course.skills if conclusions[each.finding] > 0}
    expected = [each for each in answers if mastered.issuperset(each.fragment.skills)]
    doubts = []
    for strand in course.strands:
        own = {course.skills[at].id for at in strand.members}
        within = [each for each in expected if own.intersection(each.fragment.skills)]
        failed = sum(bool(is_failure(each.observation)[0]) for each in within)
        if failed >= max(_FEWEST, _SHARE * len(within)):
            doubts.append(Doubt(strand, failed, len(within)))
    return doubts
