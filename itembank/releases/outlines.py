"""What a check, a progress check or a worksheet takes from the release of a whole course.

An outline is quick to work out and stores nothing, so a page can show one at every tick.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil
from statistics import fmean
from weakref import WeakKeyDictionary

import numpy as np
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from itembank.bank.assembly import (
    CONFIRMATION,
    DEFAULT_FOR_A_COURSE,
    TASKS_PER_TARGET,
    TASKS_TO_SETTLE,
    ResolvedAssessment,
    placing,
)
from itembank.bank.assessments import AssessmentSpec, StopSpec
from itembank.problems import BadInput
from itembank.releases.opening import OpenRelease
from scoring.errors import unknown
from scoring.evidence.verdicts import Target
from scoring.network.variables import with_ancestors
from scoring.selection.assembly import Stop, Strategy

LONGEST = DEFAULT_FOR_A_COURSE  # No check or worksheet has more tasks.
_USUAL_WORKSHEET = 12
_FOR_A_VERDICT = Target.min_tasks
_LONGEST_TOPIC = 80

# The skills that each task's author named. Unpacking a task to read them is slow.
_named_skills: WeakKeyDictionary[OpenRelease, dict[str, list[str]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Outline:
    assessment: AssessmentSpec
    resolved: ResolvedAssessment

    @property
    def skills(self) -> list[str]:
        return [target.hypothesis.skills[0] for target in self.resolved.targets]

    @property
    def most_tasks(self) -> int:
        return min(self.resolved.stop.max_tasks, len(self.resolved.seconds))

    @property
    def fewest_tasks(self) -> int:
        """If every skill is settled as soon as it can be, and each task taps one."""
        return min(sum(target.min_tasks for target in self.resolved.targets), self.most_tasks)

    @property
    def minutes(self) -> int:
        """About how long the longest test takes."""
        return ceil(self.most_tasks * fmean(self.resolved.seconds.values()) / 60)


def outline_check(course: OpenRelease, skills: Collection[str]) -> Outline:
    """An adaptive test of those of the skills that have tasks, and of no others."""
    pools = pools_for(course, skills)
    seconds = _seconds(course, (id for pool in pools.values() for id in pool))
    longest = min(TASKS_PER_TARGET * len(pools), LONGEST)
    targets = _targets(course, pools)
    if len(targets) * TASKS_TO_SETTLE > longest:
        targets, strategy = _placed(course, targets, longest)
        if len(targets) <= longest:  # There is room to ask about every one.
            strategy = replace(strategy, strands=[[at] for at in range(len(targets))])
    else:  # Each has its share, so that the first few cannot use up the test.
        targets = [replace(each, max_tasks=longest // len(targets)) for each in targets]
        strategy = Strategy(confirmation=CONFIRMATION if _on_starting_values(course) else 1.0)
    name = _("Check: {skills}").format(skills=topic_of(course, pools))
    return Outline(
        AssessmentSpec(id="check", name=name),
        ResolvedAssessment(targets, [], Stop(longest), strategy, seconds),
    )


def outline_progress_check(course: OpenRelease) -> Outline:
    """The whole course in half as many tasks, for pupils whose record says the rest."""
    assembly, longest = course.selector.plan.assembly, ceil(course.most_tasks / 2)
    targets, strategy = list(assembly.targets), assembly.strategy
    if strategy.places or len(targets) > max(1, longest / TASKS_TO_SETTLE):
        targets, strategy = _placed(course, targets, longest)
    others = course.findings.each[len(targets) :]
    seconds = _seconds(course, course.model.task_index.keys() - course.voided)
    if not seconds:
        raise BadInput(_("Every question of this course has been withdrawn."))
    return Outline(
        AssessmentSpec(id="progress", name=_("Progress check")),
        ResolvedAssessment(targets, others, Stop(longest), strategy, seconds),
    )


def outline_worksheet(
    course: OpenRelease, skills: Collection[str], used: Collection[str] = ()
) -> Outline:
    """A fixed form that takes the skills in turn, each from easy to hard.

    It has tasks that were `used` before only where a skill has too few others.
    """
    pools = pools_for(course, skills)
    if len(pools) > LONGEST:
        message = _("A worksheet has room for {most} skills. Tick fewer.")
        raise BadInput(message.format(most=LONGEST))
    each = min(TASKS_PER_TARGET, max(_USUAL_WORKSHEET // len(pools), _FOR_A_VERDICT))
    each, chosen = min(each, LONGEST // len(pools)), dict[str, list[str]]()
    for skill, pool in pools.items():
        free = [id for id in pool if not any(id in own for own in chosen.values())]
        new = spread(course, [id for id in free if id not in used], each)
        again = spread(course, [id for id in free if id in used], each - len(new))
        chosen[skill] = easiest_first(course, new + again) or pool[:1]
    expected = _seconds(course, (id for own in chosen.values() for id in own))
    seconds = {id: expected[id] for own in chosen.values() for id in own}
    stop = Stop(len(seconds), "length")
    assessment = AssessmentSpec(
        id="worksheet",
        name=_("Worksheet: {skills}").format(skills=topic_of(course, pools)),
        selection="in_order",
        stop=StopSpec(rule="length", max_tasks=stop.max_tasks),
        retest="any",
    )
    targets = _targets(course, chosen)
    return Outline(assessment, ResolvedAssessment(targets, [], stop, Strategy(), seconds))


def askable(course: OpenRelease) -> dict[str, list[str]]:
    """The tasks that count towards each skill of the course that has any, in teaching order."""
    tasks: dict[str, list[str]] = {id: [] for id in course.course.place}
    for fragment in course.model.tasks:
        for id in fragment.skills if fragment.id not in course.voided else ():
            if id in tasks:
                tasks[id].append(fragment.id)
    return {id: own for id, own in tasks.items() if own}


def pools_for(course: OpenRelease, skills: Collection[str]) -> dict[str, list[str]]:
    """The tasks with which to ask about each of the skills that has any, in teaching order.

    A task that also needs what may not have been taught yet is left out, unless the skill would
    then have too few for a verdict.
    """
    ticked, known = set(skills), course.course.place
    if strangers := sorted(ticked - known.keys()):
        raise BadInput(unknown("skill", strangers[0], known))
    pools = {id: tasks for id, tasks in askable(course).items() if id in ticked}
    if not pools:
        raise BadInput(
            _("None of these skills has a question.") if ticked else _("Tick at least one skill.")
        )
    # What a ticked skill builds on, or is part of, has been taught too.
    taught = with_ancestors(ticked, lambda id: course.skills[id].all_parents)
    if taught.issuperset(known):
        return pools
    return {id: _fairest(course, id, tasks, taught) for id, tasks in pools.items()}


def _fairest(course: OpenRelease, skill: str, tasks: list[str], taught: set[str]) -> list[str]:
    stages, named = course.compiled.stages, _named_skills.setdefault(course, {})

    def untaught(task: str) -> int:
        if task not in named:
            named[task] = course.tasks[task].skills
        others = (id for id in named[task] if id not in taught)
        return sum(stages.get(id, np.inf) >= stages.get(skill, -np.inf) for id in others)

    fairest: list[str] = []
    for _count, equals in groupby(sorted(tasks, key=untaught), untaught):
        if len(fairest) < _FOR_A_VERDICT:
            fairest += equals
    return fairest


def easiest_first(course: OpenRelease, tasks: Iterable[str]) -> list[str]:
    """By the chance of full marks, averaged over the states of the task's skills."""
    return sorted(tasks, key=lambda id: -course.compiled.fragments[id].outcomes[:, -1].mean())


def spread(course: OpenRelease, tasks: Sequence[str], count: int) -> list[str]:
    """Up to `count` of the tasks, evenly spaced from easy to hard."""
    ordered, count = easiest_first(course, tasks), min(count, len(tasks))
    return [ordered[(2 * at + 1) * len(ordered) // (2 * count)] for at in range(count)]


def topic_of(course: OpenRelease, skills: Collection[str]) -> str:
    """A few words for the skills: a strand's name, or the first of their own."""
    layout, tested = course.course, askable(course)
    for strand in layout.strands:
        members = {layout.skills[at].id for at in strand.members}
        if strand.name and len(skills) > 1 and members & tested.keys() == set(skills):
            return Truncator(strand.name).chars(_LONGEST_TOPIC)
    first, *others = (Truncator(course.skills[id].label).chars(_LONGEST_TOPIC) for id in skills)
    if len(others) < 2:
        return "; ".join([first, *others])
    words = ngettext(
        "{first}, and {count} more skill", "{first}, and {count} more skills", len(others)
    )
    return words.format(first=first, count=len(others))


def _targets(course: OpenRelease, pools: Mapping[str, Sequence[str]]) -> list[Target]:
    """Each skill is asked about itself, and is not settled by a task on one that builds on it."""
    findings, place = course.findings.each, course.course.finding_of
    return [
        replace(
            findings[place[id]], min_tasks=min(_FOR_A_VERDICT, len(pool)), descendants_count=False
        )
        for id, pool in pools.items()
    ]


def _on_starting_values(course: OpenRelease) -> bool:
    """Publishing gives a test random checks only then."""
    return course.selector.plan.assembly.strategy.random_check_rate > 0


def _placed(
    course: OpenRelease, targets: Sequence[Target], room: int
) -> tuple[list[Target], Strategy]:
    """For more targets than the test can settle one by one, as in a test of a whole course."""
    rate = course.selector.plan.assembly.strategy.random_check_rate
    strategy = replace(placing(course.compiled, targets, room), random_check_rate=rate)
    return [replace(each, min_tasks=1, descendants_count=False) for each in targets], strategy


def _seconds(course: OpenRelease, tasks: Iterable[str]) -> dict[str, float]:
    """In the course's order."""
    seconds, wanted = course.selector.plan.assembly.seconds.tolist(), set(tasks)
    return {id: seconds[at] for id, at in course.model.task_index.items() if id in wanted}
