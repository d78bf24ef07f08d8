"""Divide a class into as many groups as its teacher can teach, each with one skill."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.urls import reverse

from cat_app.reports.classwide import ClassReport, Row
from scoring.arrays import Array, Indices
from scoring.evidence.verdicts import Conclusion

USUAL_GROUPS, MOST_GROUPS = 4, 12
_MOST_NAMED = 2  # Of the skills that a group's skill builds on, or leads to.
_AS_GOOD = 0.9  # A pupil is taught an earlier skill if it suits them this well, beside the best.
_SMALLEST_GAIN = 1e-9


class Member(NamedTuple):
    row: Row
    finding: int  # What this pupil should be taught.
    label: str

    @property
    def address(self) -> str:
        return f"{reverse('sheet', args=[self.row.attempt])}?finding={self.finding}#sheet"


@dataclass(frozen=True)
class Group:
    finding: int
    label: str
    stage: float | None
    members: list[Member]
    nearby: list[Member]  # They are ready for none of the groups' skills, and most like these.
    builds_on: list[str]  # Prerequisites that every member probably has.
    leads_to: list[str]
    skill: str = ""  # Its id, if the test has tasks on it, so that it can be checked again.

    @property
    def everyone(self) -> list[Member]:
        return self.members + self.nearby

    @property
    def size(self) -> int:
        return len(self.everyone)


@dataclass(frozen=True)
class Grouping:
    """Every pupil whose result is counted is in exactly one place."""

    groups: list[Group]
    unsure: list[Row]  # No gap was found, but some evidence is missing.
    secure: list[Row]


def group_class(report: ClassReport, most: int = USUAL_GROUPS) -> Grouping:
    order = _teachable(report)
    need, conclusion = _need(report, order), report.conclusion[:, order]

    def members(pupils: Indices, skills: Indices) -> list[Member]:
        return [
            Member(report.counted[pupil], order[skill], report.labels[order[skill]])
            for pupil, skill in np.broadcast(pupils, skills)
        ]

    groups = []
    for skill, pupils, nearby in divide(need, report.probability[:, order], most):
        taught, guests = members(pupils, np.array(skill)), members(nearby, need[nearby].argmax(1))
        groups.append(_group(report, order[skill], taught, guests, pupils))
    # A course is too long to ask about every skill, so there an inference is enough.
    mastered = (
        conclusion > 0 if report.course.is_large else conclusion == Conclusion.LIKELY_MASTERED
    )
    no_gap, secure = ~need.any(axis=1), mastered.all(axis=1)
    return Grouping(
        groups,
        [report.counted[at] for at in np.flatnonzero(no_gap & ~secure)],
        [report.counted[at] for at in np.flatnonzero(no_gap & secure)],
    )


def _teachable(report: ClassReport) -> list[int]:
    """The findings that a group can be taught, the earliest first."""
    if report.course.is_large:
        return list(report.course.columns.tolist())
    hypotheses = report.release.findings.hypotheses
    cuts = [at for at in report.course.reported if hypotheses[at].cut]
    return [at for at in report.release.teaching_order if at in cuts] or cuts


def _need(report: ClassReport, order: list[int]) -> Array:
    """[pupil, place in `order`]: how well a lesson on it would suit the pupil, from 0 to 1.

    A short test can settle every skill, so there only a verdict counts as a gap, and the earliest
    gap suits best. In a course it is the last resort, for a pupil who is ready for nothing.
    """
    need, lacking = report.readiness[:, order], report.conclusion[:, order] == Conclusion.NOT_YET
    earliest = lacking & (lacking.cumsum(axis=1) == 1)
    if report.course.is_large:
        # Being ready at all counts for half, so that few pupils are left without a lesson.
        return np.where(need.any(axis=1, keepdims=True), (need + (need > 0)) / 2, earliest)
    return np.where(earliest, 1.0, need * lacking)


def _group(
    report: ClassReport, finding: int, members: list[Member], nearby: list[Member], pupils: Indices
) -> Group:
    course, label = report.course, report.labels[finding]
    if not (skill := next((each for each in course.skills if each.finding == finding), None)):
        return Group(finding, label, None, members, nearby, [], [])
    in_place = report.probability[pupils].min(axis=0) >= 0.5
    before = [each for each in course.skills if each.id in course.needs[skill.id]]
    builds_on = [each.label for each in before if in_place[each.finding]][-_MOST_NAMED:]
    leads_to = [each.label for each in course.skills if skill.id in course.needs[each.id]]
    stage = skill.stage if course.bands else None
    tested = skill.id if report.release.model.tapping((skill.id,)).any() else ""
    return Group(finding, label, stage, members, nearby, builds_on, leads_to[:_MOST_NAMED], tested)


def divide(need: Array, probability: Array, most: int) -> list[tuple[int, Indices, Indices]]:
    """For each group: its skill, the pupils who need that, and those who need no group's skill
    and are most like them. Both arrays are [pupil, skill], with the earliest skill first.
    """
    if not need.any():
        return []
    chosen = np.sort(_best_skills(need, most))
    met = need[:, chosen].max(axis=1, keepdims=True)
    served, best = met[:, 0] > 0, chosen[(need[:, chosen] >= _AS_GOOD * met).argmax(axis=1)]
    skills, left = np.unique(best[served]).tolist(), np.flatnonzero(need.any(axis=1) & ~served)
    members = [np.flatnonzero(served & (best == skill)) for skill in skills]
    centres = [probability[each].mean(axis=0) for each in members]
    nearest = np.argmin([np.square(probability[left] - each).sum(axis=1) for each in centres], 0)
    return [(skill, members[at], left[nearest == at]) for at, skill in enumerate(skills)]


def _best_skills(need: Array, most: int) -> list[int]:
    """Those that meet most need in all, when each pupil is taught the one that suits them best.

    This is the p-median problem. Skills are added greedily, and then exchanged while that helps.
    """

    def totals(kept: list[int]) -> Array:
        met = need[:, kept].max(axis=1, initial=0, keepdims=True)
        return np.asarray(np.maximum(need, met).sum(axis=0))

    chosen: list[int] = []
    for _ in range(most):
        chosen.append(int(totals(chosen).argmax()))
    improved = True
    while improved:
        improved = False
        for at in range(most):
            with_each = totals(chosen[:at] + chosen[at + 1 :])
            if with_each.max() > with_each[chosen[at]] + _SMALLEST_GAIN:
                chosen[at], improved = int(with_each.argmax()), True
    return chosen
