"""The skills that a test reports, by strand and stage, and what their probabilities add up to.

The methods take findings' probabilities as attempts store them, [..., finding], so one call serves
a pupil or a whole class.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import ArrayLike

from itembank.bank.assessments import AssessmentSpec
from itembank.bank.compiler import CompiledBank
from itembank.bank.level import shared_level
from scoring.arrays import Array, Indices, Mask
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.model import Model

FEW_SKILLS = 12  # So many can be listed in a sentence, and drawn as one network.
_MOST_BANDS = 10
_LIKELY = 0.9
# A pupil is not ready for a stage that begins more than this share of the course beyond them.
_REACH = 0.1


@dataclass(frozen=True)
class Skill:
    id: str
    label: str
    finding: int
    stage: float | None
    standard: str | None


@dataclass(frozen=True)
class Strand:
    id: str  # Empty for the skills that are part of nothing.
    name: str
    members: Indices  # Places in `Course.skills`.
    is_alone: bool

    @property
    def label(self) -> str:
        return self.name or (_("All skills") if self.is_alone else _("Other skills"))


@dataclass(frozen=True)
class Band:
    """One stage, or several in a row if the course has too many to give each a column."""

    low: float | None  # None for the skills that were given no stage.
    high: float | None
    members: Indices

    def holds(self, stage: float | None) -> bool:
        if stage is None or self.low is None or self.high is None:
            return False
        return self.low <= stage <= self.high

    @property
    def label(self) -> str:
        if self.low is None:
            return _("No stage")
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g}–{self.high:g}"


class Course:
    def __init__(
        self,
        compiled: CompiledBank,
        assessment: AssessmentSpec,
        model: Model,
        findings: Sequence[Hypothesis],
        depths: Mapping[str, float],
    ) -> None:
        """The assessment's targets are the first of the `findings`."""
        self._compiled, self._specs = compiled, compiled.skills
        self.tapped = {id for task in model.tasks for id in task.skills}
        self.finding_of = _finding_of_each_skill(findings)
        covered = self._covered(findings[: len(assessment.targets)])
        judged = [id for id in self.finding_of if id in covered]
        ids = [id for id in judged if id not in compiled.summaries]
        stages = _stages_as_scored(compiled)
        ids.sort(key=lambda id: (stages.get(id, -np.inf), depths[id]))
        self.skills = [
            Skill(id, spec.label, self.finding_of[id], compiled.stages.get(id), spec.standard)
            for id, spec in ((id, self._specs[id]) for id in ids)
        ]
        self.place = {id: at for at, id in enumerate(ids)}
        self.columns = np.array([skill.finding for skill in self.skills], dtype=np.intp)
        self.reported = [at for at, each in enumerate(findings) if covered.issuperset(each.skills)]
        self.others = sorted(set(self.reported) - set(self.columns.tolist()))
        self.is_large = len(ids) > FEW_SKILLS
        self._stages = np.array([stages.get(id, -np.inf) for id in ids])
        self._staged = np.array([id in compiled.stages for id in ids], dtype=bool)

    @cached_property
    def strands(self) -> list[Strand]:
        """The widest strands that divide the skills, in the author's order."""
        paths = [self._wholes(id) for id in self.place]
        while all(len(path) > 1 for path in paths) and len({path[0] for path in paths}) == 1:
            paths = [path[1:] for path in paths]
        members = defaultdict(list)
        for at, path in enumerate(paths):
            members[path[0] if path else ""].append(at)
        names = {id: spec.label for id, spec in self._specs.items()} | {"": ""}
        return [
            Strand(id, name, np.array(members[id]), is_alone=len(members) == 1)
            for id, name in names.items()
            if id in members
        ]

    @cached_property
    def bands(self) -> list[Band]:
        """Empty unless the skills differ in stage."""
        stages = np.unique(self._stages[self._staged]).tolist()
        if len(stages) < 2:
            return []
        width = -(-len(stages) // _MOST_BANDS)
        runs = (stages[start : start + width] for start in range(0, len(stages), width))
        given = np.where(self._staged, self._stages, np.nan)
        bands = [Band(run[0], run[-1], np.flatnonzero(np.isin(given, run))) for run in runs]
        unstaged = np.flatnonzero(~self._staged)
        return [*bands, Band(None, None, unstaged)] if unstaged.size else bands

    @cached_property
    def needs(self) -> dict[str, list[str]]:
        """Each skill's prerequisites, with those of the strands that it is part of.

        A plain parent counts if tasks tap it. If none does it is an ability, which nobody teaches.
        """
        needs = {}
        for id in self.place:
            own, wholes = self._specs[id], self._wholes(id)
            named = [each for whole in (id, *wholes) for each in self._specs[whole].prerequisites]
            plain = [each for each in own.parents or [] if each in self.tapped]
            needs[id] = [each for each in dict.fromkeys(named + plain) if each not in (id, *wholes)]
        return needs

    def findings_under(self, id: str) -> list[int]:
        """A skill's own finding, or for a summary those of its skills."""
        parts = self._compiled.strands.get(id, []) if id in self._compiled.summaries else [id]
        return [self.finding_of[part] for part in parts if part in self.finding_of]

    def mastered(self, probability: ArrayLike) -> Array:
        """The expected number of skills mastered."""
        return np.asarray(self._of_skills(probability).sum(axis=-1))

    def mastered_by_strand(self, probability: ArrayLike) -> Array:
        """[..., strand]"""
        chances = self._of_skills(probability)
        return np.stack([chances[..., each.members].sum(axis=-1) for each in self.strands], axis=-1)

    def stage(self, probability: ArrayLike) -> Array:
        """The stage that a pupil works at: that of the next skill, when as many as they have
        mastered are counted off from the start of the course. It needs `bands`.
        """
        mastered = np.rint(self._of_skills(probability) @ self._staged).astype(np.intp)
        return np.asarray(self._stages[self._staged].take(mastered, mode="clip"))

    def readiness(self, probability: ArrayLike) -> Array:
        """[..., skill]: above 0 for a skill that is probably not mastered, whose prerequisites
        probably are, and whose stage is within reach. The surer and the nearer, the higher.
        """
        every, chances = np.asarray(probability, dtype=float), self._of_skills(probability)
        # Prerequisites are mostly mastered together, so the weakest stands for them all.
        weakest = np.ones(chances.shape)
        for at, findings in self._prerequisite_findings:
            weakest[..., at] = np.minimum(weakest[..., at], every[..., findings].mean(axis=-1))
        is_ready = (chances < 0.5) & (weakest >= 0.5) & self._can_be_taught
        in_earlier_stages = np.searchsorted(self._stages, self._stages)
        beyond = in_earlier_stages - (chances >= 0.5).sum(axis=-1, keepdims=True)
        distance = np.maximum(beyond, 0) / (_REACH * len(self.skills))
        return np.where(is_ready & (distance <= 1), (1 - chances) * weakest / np.exp(distance), 0.0)

    def ready(self, probability: ArrayLike, most: int = 3) -> list[Skill]:
        """For one pupil, the best first."""
        readiness = self.readiness(probability)
        best = np.argsort(-readiness, kind="stable")[:most]
        return [self.skills[at] for at in best if readiness[at]]

    def can_do(
        self, probability: ArrayLike, most: int, failed: Collection[str] = ()
    ) -> list[Skill]:
        """For one pupil: the furthest skills that are likely mastered, from each strand in turn.

        A skill in which they `failed` a task is no example to give them, however likely it is.
        """
        likely, ranked = self._of_skills(probability) >= _LIKELY, []
        likely[[self.place[id] for id in failed if id in self.place]] = False
        for strand in self.strands:
            furthest_first = strand.members[likely[strand.members]][::-1]
            ranked += [(turn, -at) for turn, at in enumerate(furthest_first)]
        return [self.skills[-at] for _turn, at in sorted(ranked)[:most]]

    def _of_skills(self, probability: ArrayLike) -> Array:
        return np.asarray(probability, dtype=float)[..., self.columns]

    @cached_property
    def _can_be_taught(self) -> Mask:
        abilities = {id for spec in self._specs.values() for id in spec.parents or []}
        return np.array([id in self.tapped or id not in abilities for id in self.place], bool)

    @cached_property
    def _prerequisite_findings(self) -> list[tuple[int, list[int]]]:
        """A skill's place, with the findings of one prerequisite.

        A prerequisite that has none is from another chapter, and is taken to be in place.
        """
        return [
            (self.place[id], findings)
            for id, needed in self.needs.items()
            for each in needed
            if (findings := self.findings_under(each))
        ]

    def _wholes(self, id: str) -> list[str]:
        """The strands that hold it, the widest first. A strand that tasks tap holds itself."""
        wholes = [id] if id in self._compiled.strands else []
        while id := self._specs[id].part_of or "":
            wholes.insert(0, id)
        return wholes

    def _covered(self, listed: Sequence[Hypothesis]) -> set[str]:
        """The skills and strands that the test is about: those of any targets that its author
        listed. A bank with a few skills and no strands is one chapter, and is reported whole.
        """
        named = {id for target in listed for id in target.skills}
        covered = {id for id in self._specs if named.intersection([id, *self._wholes(id)])}
        is_one_chapter = len(self._specs) <= FEW_SKILLS and not self._compiled.strands
        has_skills = (covered & self.finding_of.keys()) - self._compiled.summaries
        return covered if has_skills and not is_one_chapter else set(self._specs)


def _stages_as_scored(compiled: CompiledBank) -> dict[str, float]:
    """A skill that was given no stage is taught where the level puts it, and not first of all."""
    level = shared_level(compiled.bank.proficiencies) if compiled.stages else None
    return {**(level.stages if level else {}), **compiled.stages}


def _finding_of_each_skill(findings: Sequence[Hypothesis]) -> dict[str, int]:
    """The finding that it is mastered, or else the first that cuts it somewhere."""
    found: dict[str, int] = {}
    for at, hypothesis in enumerate(findings):
        cut = hypothesis.cut
        if cut and (cut.variable.id not in found or cut.bound == cut.variable.mastery):
            found[cut.variable.id] = at
    return found
