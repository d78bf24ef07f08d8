"""Which attempts feed a record, and what each gives it."""

from collections import Counter
from typing import Any

import numpy as np
from django.db.models import QuerySet

from cat_app.delivery.evidence import counted, evidence_of, starting_belief
from cat_app.delivery.models import HAS_RESULT, TRUSTED, Attempt, Kind
from cat_app.delivery.record.models import Cause, Occasion
from cat_app.delivery.sitting import Sitting
from itembank.releases.opening import OpenRelease
from scoring.evidence.verdicts import Target
from scoring.learning import record as engine
from scoring.learning.summarising import nats_by_skill
from scoring.network.variables import with_ancestors

_DECIMALS = 5
# A test places a pupil if it could ask about this share of the course, and has so many answers.
_WHOLE_COURSE, _ENOUGH_ANSWERS = 0.75, 5


def attempts_that_count(examinee_id: int) -> QuerySet[Attempt]:
    """Those of a bank that has since been deleted belong to no course."""
    own = Attempt.objects.filter(examinee=examinee_id, scored_by__bank__isnull=False)
    return own.filter(HAS_RESULT, TRUSTED)


def start_from(record: engine.Record, release: OpenRelease, ticked: list[str]) -> dict[str, Any]:
    """An attempt's starting belief. The skills that a teacher `ticked` are always asked again."""
    record, checked = record.copy(), _checked(release, ticked)
    raised = record.reconsider(_with_required(release, checked), release.model)
    return starting_belief(release, record, again=[*ticked, *raised & checked])


def _checked(release: OpenRelease, ticked: list[str]) -> set[str]:
    """The skills that a test means to look at again: all its targets, if it has room for them."""
    targets = release.selector.plan.targets.hypotheses
    has_room = Target.min_tasks * len(targets) <= release.most_tasks
    return {*ticked, *(id for each in targets if has_room for id in each.skills)}


def _with_required(release: OpenRelease, skills: set[str]) -> list[str]:
    """Nobody can have learnt a skill without those that it requires."""
    return sorted(with_ancestors(skills, lambda id: release.skills[id].requires or []))


def occasion_of(sitting: Sitting) -> Occasion:
    """Unsaved, and not yet part of a record."""
    attempt = sitting.attempt
    answers = [each.observation for each in counted(evidence_of(sitting.release, sitting.steps))]
    evidence: dict[str, Any]
    if is_practice := attempt.kind == Kind.PRACTICE:
        evidence = {
            "answers": [
                [list(each.skills), np.exp(each.log_likelihood[:, 0]).round(_DECIMALS).tolist()]
                for each in answers
            ]
        }
    else:
        nats = nats_by_skill(sitting.start.belief, answers)
        checked = _checked(sitting.release, attempt.assignment.skills if attempt.assignment else [])
        evidence = {
            "reconsidered": _with_required(sitting.release, checked & nats.keys()),
            "breadth": _breadth(sitting.release),
            "nats": {id: each.round(_DECIMALS).tolist() for id, each in nats.items()},
            "answers": [[list(ids), n] for ids, n in Counter(a.skills for a in answers).items()],
        }
    assert attempt.finished
    return Occasion(
        attempt=attempt,
        assignment_id=attempt.assignment_id,
        scored_by=attempt.scored_by_id,
        when=attempt.finished,
        is_practice=is_practice,
        evidence=evidence,
    )


def take_in(record: engine.Record, occasion: Occasion, course: OpenRelease) -> None:
    evidence = occasion.evidence
    if occasion.is_practice:
        practised = {id for skills, _likelihood in evidence["answers"] for id in skills}
        before = record.mastery_in(course.model, practised - record.practised)
        for skills, likelihood in evidence["answers"]:
            record.practise(tuple(skills), np.array(likelihood))
        # Reviewing a skill that was mastered already leaves nothing for a check to confirm.
        record.practised -= {id for id, chance in before.items() if chance >= Target.accept}
        return
    record.reconsider(evidence["reconsidered"], course.model)
    record.sit(
        {id: np.array(nats) for id, nats in evidence["nats"].items()},
        {tuple(skills): count for skills, count in evidence["answers"]},
        is_partial := evidence["breadth"] < _WHOLE_COURSE * _breadth(course),
    )
    record.is_placed = record.is_placed or _places(evidence["answers"], is_partial, record, course)


def _places(
    answers: list[Any], is_partial: bool, record: engine.Record, course: OpenRelease
) -> bool:
    """Was it a test of the whole course, or have shorter checks now asked about most of it?"""
    # A chapter may have left the course since it was tested.
    skills, outside = _breadth(course), course.course.tapped.isdisjoint
    is_enough = sum(n for ids, n in answers if not outside(ids)) >= min(_ENOUGH_ANSWERS, skills)
    return (is_enough and not is_partial) or 2 * len(course.course.tapped & record.tested) > skills


def _breadth(release: OpenRelease) -> int:
    """How many of the skills that it reports it has tasks for."""
    return len(release.course.tapped & release.course.place.keys())


def cause_of(old: Occasion, new: Occasion | None, examinee_id: int) -> Cause:
    """Why an occasion has become `new`, or is gone."""
    if new:
        if new.when != old.when:
            return Cause.REOPENED
        return Cause.MARKED if new.scored_by == old.scored_by else Cause.CORRECTED
    if not (attempt := old.attempt):
        return Cause.DELETED
    if attempt.examinee_id != examinee_id:
        return Cause.MOVED_AWAY
    return Cause.LEFT_OUT if attempt.finished else Cause.REOPENED
