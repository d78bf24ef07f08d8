"""A release opened for use. It holds nothing about an examinee, so all threads share it."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from uuid import UUID

import numpy as np

from itembank.bank.assembly import selector_from
from itembank.bank.rates import dynamics_of
from itembank.bank.schema import Bank
from itembank.bank.variables import ProficiencySpec
from itembank.models import ReleaseContent
from itembank.releases.cache import InUseCache
from itembank.releases.course import Course
from itembank.releases.freezing import thaw, thaw_bank
from itembank.views import image_addresses
from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.verdicts import Targets
from scoring.learning.dynamics import Dynamics
from scoring.network.variables import parents_first

# A process keeps releases open while they are used, up to this many tasks between them.
MOST_OPEN_TASKS = 250_000
IDLE_SECONDS = 30 * 60
_RELEASE_OVERHEAD = 30  # The memory of a release apart from its tasks, counted in tasks.

_COMPARISON_WORDS = {
    **{">=": "at least", ">": "above", "<=": "at most"},
    **{"<": "below", "=": "exactly", "!=": "other than"},
}


class OpenRelease:
    """`compiled.bank` lists no tasks: they are in `tasks`, and `frozen_bank` gives it whole."""

    def __init__(self, content: ReleaseContent) -> None:
        self.compiled, resolved = thaw(content.bank, content.resolved)
        bank = self.compiled.bank
        self.tasks, self.skills = self.compiled.tasks, self.compiled.skills
        self.assessment = bank.assessments[0]
        self.name = self.assessment.name or bank.label
        self.voided = frozenset(content.voided)
        self._other_findings = resolved.other_findings
        corridors = {int(target): np.array(each) for target, each in content.corridors.items()}
        self.selector = selector_from(self.compiled, self.assessment, resolved, corridors)
        self.model = self.selector.plan.model
        self.pilots = [
            id for id in self.tasks if id not in self.voided and id not in self.model.task_index
        ]
        self.images = image_addresses(bank)
        # Unpacking every task is slow, so look first for the name of the type that needs a rater.
        self._may_need_raters = '"open"' in content.bank

    @cached_property
    def findings(self) -> Targets:
        """What reports speak of: the targets, then the mastery of each skill that has none."""
        targets, others = self.selector.plan.targets, self._other_findings
        return Targets(self.model, [*targets.each, *others]) if others else targets

    @cached_property
    def finding_labels(self) -> list[str]:
        return [self.describe(hypothesis) for hypothesis in self.findings.hypotheses]

    @cached_property
    def course(self) -> Course:
        hypotheses = self.findings.hypotheses
        return Course(self.compiled, self.assessment, self.model, hypotheses, self._depths)

    @cached_property
    def dynamics(self) -> Dynamics:
        return dynamics_of(self.compiled, self.model)

    @cached_property
    def teaching_order(self) -> list[int]:
        """The findings that some task taps directly, prerequisites and parts first."""
        hypotheses = self.findings.hypotheses
        tapped = [at for at, each in enumerate(hypotheses) if self.model.tapping(each.skills).any()]
        return sorted(
            tapped or range(len(hypotheses)),
            key=lambda at: max(self._depths[skill] for skill in hypotheses[at].skills),
        )

    @cached_property
    def _depths(self) -> dict[str, float]:
        """Each skill's longest chain of prerequisites. A skill is deeper than its own parts."""
        depths: dict[str, float] = {}
        order = parents_first({id: skill.all_parents for id, skill in self.skills.items()})
        for id in order:
            skill = self.skills[id]
            # Targets that the author listed are already in the order of teaching.
            before = skill.prerequisites if self.assessment.targets else skill.all_parents
            steps = (depths[parent] + (parent != skill.part_of) for parent in before)
            depths[id] = max(steps, default=0)
        for id in reversed(order):
            if whole := self.skills[id].part_of:
                depths[whole] = max(depths[whole], depths[id] + 0.5)
        return depths

    @cached_property
    def most_tasks(self) -> int:
        pool = len(self.model.task_index.keys() - self.voided)
        return min(self.selector.plan.stop.max_tasks, pool) + min(
            self.assessment.pilots, len(self.pilots)
        )

    @property
    def minutes(self) -> int:
        """About how long the longest test takes."""
        assembly = self.selector.plan.assembly
        seconds = self.most_tasks * float(assembly.seconds.mean())
        return ceil(min(seconds, assembly.stop.max_seconds or seconds) / 60)

    @property
    def has_set_length(self) -> bool:
        stop = self.selector.plan.stop
        return stop.rule in ("length", "pool") and not stop.max_seconds and not self.pilots

    @cached_property
    def needs_raters(self) -> bool:
        parts = (part for task in self.tasks.values() for part in task.parts)
        return self._may_need_raters and any(part.needs_rater for part in parts)

    def describe(self, hypothesis: Hypothesis) -> str:
        return in_words(hypothesis, self.skills)

    def number_on_paper(self, task: str) -> int:
        """Voiding a task renumbers no other, since the form may have been printed already."""
        return self.numbers_on_paper[task]

    @cached_property
    def numbers_on_paper(self) -> dict[str, int]:
        in_order = dict.fromkeys([*self.model.task_index, *self.tasks])
        return {id: number for number, id in enumerate(in_order, start=1)}


def in_words(hypothesis: Hypothesis, skills: Mapping[str, ProficiencySpec]) -> str:
    """A skill's name alone stands for mastering it."""
    return " or ".join(
        " and ".join(
            skills[clause.variable.id].label
            if (clause.comparison, clause.bound) == (">=", clause.variable.mastery)
            else f"{skills[clause.variable.id].label} "
            f"({_COMPARISON_WORDS[clause.comparison]} {clause.level})"
            for clause in clauses
        )
        for clauses in hypothesis.alternatives
    )


_open_releases = InUseCache[UUID, OpenRelease](
    load=lambda release_id: OpenRelease(ReleaseContent.objects.get(pk=release_id)),
    size=lambda release: len(release.tasks) + _RELEASE_OVERHEAD,
    capacity=MOST_OPEN_TASKS,
    idle_seconds=IDLE_SECONDS,
)


def open_release(release_id: UUID) -> OpenRelease:
    return _open_releases.get(release_id)


def frozen_bank(release_id: UUID) -> Bank:
    """The release's part of the bank as its author wrote it, with no starting values filled in."""
    return thaw_bank(ReleaseContent.objects.values_list("bank", flat=True).get(pk=release_id))
