"""The level: one hidden variable for how far a pupil has come, shared by skills on starting values.

A skill is likelier the further the level is past the skill's stage.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from itembank.bank.variables import ProficiencySpec
from scoring.arrays import Array
from scoring.network import curves
from scoring.network.distributions import Table
from scoring.network.model import LEVEL
from scoring.network.variables import Variable, parents_first

# The correlation between the latent normals of two skills at one stage.
CORRELATION = 0.6
# What doing one standard deviation better in a strand than one's level suggests adds to its skills.
# This and the next four are in units of `Level.scatter`.
_STRAND_EFFECT = 0.4
_PUPILS_SD = (CORRELATION / (1 - CORRELATION)) ** 0.5
_MARGIN = 2.0  # How far the level's values reach beyond the first and last stages.
_WIDEST_COURSE = 9.0
_PREREQUISITE_STEP = 0.5  # Where no stages are given, from a skill to one that requires it.
_VALUES_FOR_ONE_STAGE, _MOST_VALUES = 7, 13
# A logistic curve with this slope is close to a normal one, but less sure in its tails.
_LOGITS_PER_SD = 1.7
# For this share of skills the level says nothing, so enough answers can always overturn it.
_EXCEPTIONS = 0.003
# The chance that a pupil has missed a strand, through absence or a change of school, and so stands
# this far below its stage there, whatever their level.
_MISSED, _MISSED_BY = 0.025, 1.0


@dataclass(frozen=True)
class Level:
    variable: Variable  # Its values are stages.
    distribution: Table
    stages: Mapping[str, float]  # For each skill that depends on the level.
    strands: Collection[str]
    # The standard deviation, in stages, of the level at which pupils master a given skill.
    scatter: float

    def chances(self, skill: Variable, strand: Variable | None = None) -> Array:
        """[level, state of its strand if it has one, state of the skill]"""
        chances = self._in_strand(skill, strand) if strand else self._usual(skill)
        if skill.id in self.strands:
            chances *= 1 - _MISSED
            chances[..., 0] += _MISSED
        return chances

    def _in_strand(self, skill: Variable, strand: Variable) -> Array:
        usual, values = self._usual(strand), np.array(strand.values)
        standing = (values - values.mean()) / (values.std() or 1.0)
        advantage = _STRAND_EFFECT * (standing - (usual @ standing)[:, None])
        chances = self._usual(skill, advantage)
        behind = (self.stages[strand.id] - np.array(self.variable.values)) / self.scatter
        if_missed = self._usual(skill, np.minimum(behind - _MISSED_BY, advantage[:, 0]))
        # Of the pupils in the strand's lowest state, this share are there because they missed it.
        share = _MISSED / self.chances(strand)[:, :1]
        chances[:, 0] += share * (if_missed - chances[:, 0])
        return chances

    def _usual(self, skill: Variable, advantage: Array | float = 0.0) -> Array:
        """[level, ..., state of the skill]. `advantage` is [level, ...], in units of `scatter`."""
        ahead = (np.array(self.variable.values) - self.stages[skill.id]) / self.scatter
        ahead = (ahead + np.transpose(advantage)).T
        # These cuts make the skill's states equally likely among the pupils of its stage.
        cuts = curves.normal_cuts(skill) * np.hypot(1, _PUPILS_SD)
        logits = _LOGITS_PER_SD * (ahead[..., None] - cuts)
        return curves.logistic(logits, _EXCEPTIONS / 2, _EXCEPTIONS / 2)


def shared_level(skills: Sequence[ProficiencySpec]) -> Level | None:
    """None unless two skills or more leave it open how they are related."""
    by_id, sharing = {skill.id: skill for skill in skills}, dict[str, ProficiencySpec]()
    for id in parents_first({id: skill.all_parents for id, skill in by_id.items()}):
        skill = by_id[id]
        is_open = not (skill.distribution or skill.parents or skill.scale)
        if is_open and (not skill.part_of or skill.part_of in sharing):
            sharing[id] = skill
    if len(sharing) < 2:
        return None
    given = {id: stage for id, stage in given_stages(skills).items() if id in sharing}
    steps = np.diff(sorted(set(given.values())))
    stages = _stages(sharing, given, step=0.0 if steps.size else _PREREQUISITE_STEP)
    first, last = min(stages.values()), max(stages.values())
    # Stages may be years, chapters or lessons, so their unit is taken from how they are spaced.
    scatter = max(float(np.median(steps)) if steps.size else 1.0, (last - first) / _WIDEST_COURSE)
    count = min(_VALUES_FOR_ONE_STAGE + round(2 * (last - first) / scatter), _MOST_VALUES)
    values = np.linspace(first - _MARGIN * scatter, last + _MARGIN * scatter, count)
    # Pupils come from every stage equally, and are spread normally around their own.
    cuts = (values[:-1] + values[1:]) / 2
    shares = curves.cut_normal(np.linspace(first, last, 25), _PUPILS_SD * scatter, cuts)
    variable = Variable.with_states(LEVEL, [str(n) for n in range(count)], values.tolist())
    strands = {skill.part_of for skill in sharing.values() if skill.part_of}
    return Level(variable, Table([shares.mean(axis=0).tolist()]), stages, strands, scatter)


def given_stages(skills: Sequence[ProficiencySpec]) -> dict[str, float]:
    """Each skill's own stage, or else that of the nearest strand above it that has one."""
    by_id, stages = {skill.id: skill for skill in skills}, dict[str, float]()
    for id in parents_first({id: skill.all_parents for id, skill in by_id.items()}):
        own, strand = by_id[id].stage, by_id[id].part_of or ""
        if (stage := stages.get(strand) if own is None else own) is not None:
            stages[id] = stage
    return stages


def _stages(
    skills: Mapping[str, ProficiencySpec], given: Mapping[str, float], step: float
) -> dict[str, float]:
    """A skill with no stage comes `step` after its prerequisites, or else amid the others of its
    strand. A strand comes amid its skills. `skills` has parents before their children.
    """
    known: dict[str | None, list[float]] = {}
    for id, stage in given.items():
        known.setdefault(skills[id].part_of, []).append(stage)
    middles = {strand: fmean(each) for strand, each in known.items() if strand}
    usual, stages = fmean(given.values() or [0.0]), dict[str, float]()
    for id, skill in skills.items():
        after = [stages[each] + step for each in skill.prerequisites if each in stages]
        stages[id] = given.get(id, max(after, default=middles.get(skill.part_of or "", usual)))
    members: dict[str, list[float]] = {}
    for id, skill in reversed(list(skills.items())):
        if id in members and id not in given:
            stages[id] = fmean(members[id])
        members.setdefault(skill.part_of or "", []).append(stages[id])
    return stages
