"""Each answered part's marks, beside how strong its examinees' other answers show them to be."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import ndtr

from scoring.arrays import NONE, Array, Indices, Mask
from scoring.evidence.other_answers import STRONG, OtherAnswers
from scoring.network.answers import Answers, Starts
from scoring.network.averaging import Conditional, Family, draw_profiles
from scoring.network.belief import Observation
from scoring.network.fragments import Fragment
from scoring.network.model import LEVEL, Model, Skills
from scoring.network.variables import Node, Variable

# Of more log-likelihoods than this, an evenly spaced sample of the examinees is taken.
_MOST_NUMBERS = 4_000_000
_MOST_CELLS = 60_000_000  # Of the junction tree, over all examinees: a second or two.


@dataclass(frozen=True, eq=False)
class Marks:
    task: Fragment
    number: int  # The task's position in the model.
    part: Variable
    skills: Skills  # Those of the task's that this part depends on.
    examinees: Indices
    shares: Array  # [examinee]: of the part's marks.
    # [examinee]: the mean of its skills' expected levels, from 0 to 1, by the other tasks alone.
    strengths: Array

    @property
    def levels(self) -> Array:
        """[its skill, footprint cell]"""
        return _levels_in(self.task.footprint, self.skills)


def quick_model(model: Model, examinees: int) -> Model:
    """If the model would be slow for so many, each skill keeps only the level and the parent that
    tells most about it. That is enough to tell the strong from the weak.
    """
    if model.tree.cells * examinees <= _MOST_CELLS:
        return model
    skills = {id: Conditional(node) for id, node in model.proficiencies.items()}
    profiles, nodes = draw_profiles(skills), dict(model.proficiencies)
    for id, node in model.proficiencies.items():
        level = model.variables[LEVEL] if LEVEL in node.family else None
        if len(parents := tuple(each for each in node.parents if each.id != LEVEL)) > 1:
            family = Family(level, parents, skills[id].rows, profiles)
            kept = list(family.ranked(frozenset()))[:1]
            table = family.averaged(kept, np.arange(level.size if level else 1))[0]
            own = (level, *kept) if level else tuple(kept)
            nodes[id] = Node(node.variable, own, table if level else table[0])
    return Model(list(nodes.values()), model.tasks)


def marks_by_part(
    model: Model,
    answers: Answers,
    credits: Mapping[tuple[str, str], Sequence[float]],
    muted: Collection[str] = (),
    starts: Starts = {},
) -> tuple[list[Marks], OtherAnswers]:
    """`credits` has each state's share of the marks, by task and part. Someone must have answered
    each of the model's tasks. The `muted` tasks count towards nobody's strength.
    """
    takers = [np.flatnonzero((answers[task.id] != NONE).any(axis=1)) for task in model.tasks]
    sites = (model.sites[task.skills] for task in model.tasks)
    numbers = sum(len(own) * (at.stop - at.start) for own, at in zip(takers, sites, strict=True))
    stride, seen = numbers // _MOST_NUMBERS + 1, []
    for task, own in zip(model.tasks, takers, strict=True):
        own = own[own % stride == 0] if (own % stride == 0).any() else own[:1]
        logs = task.log_likelihood(task.findings(answers[task.id][own]))
        seen.append(
            Observation(task.skills, own, np.zeros_like(logs) if task.id in muted else logs)
        )
    others, found = OtherAnswers(model, seen, len(answers[model.tasks[0].id]), starts), []
    for number, (task, joint) in enumerate(zip(model.tasks, others.footprints(), strict=True)):
        own = seen[number].examinees
        for part, states in zip(task.observables, answers[task.id][own].T, strict=True):
            given, skills = states != NONE, _skills_of(task, part)
            if skills and given.any():
                shares = np.array(credits[task.id, part.id])[states[given]]
                strengths = _levels_in(task.footprint, skills).mean(axis=0) @ joint[:, given]
                found.append(Marks(task, number, part, skills, own[given], shares, strengths))
    return found, others


def strong_and_weak(strengths: Array) -> tuple[Mask, Mask]:
    """Each group is widened, if need be, to a quarter of the examinees."""
    strengths = strengths.round(9)  # Or rounding errors would split ties by the answer left out.
    lower, upper = np.quantile(strengths, [0.25, 0.75])
    return strengths >= min(STRONG, upper), strengths <= max(1 - STRONG, lower)


def ranks_of(skill: Variable) -> Array:
    """[state], from 0 to 1. On a scale, it is the rank in a standard normal population."""
    return np.asarray(ndtr(skill.values) if skill.scale else np.linspace(0, 1, skill.size))


@lru_cache(maxsize=1024)
def _levels_in(footprint: tuple[Variable, ...], skills: Skills) -> Array:
    grids = zip(footprint, np.meshgrid(*map(ranks_of, footprint), indexing="ij"), strict=True)
    return np.array([grid.ravel() for skill, grid in grids if skill.id in skills])


def _skills_of(task: Fragment, part: Variable) -> Skills:
    ancestors = {part.id}
    for node in reversed(task.nodes):
        if node.variable.id in ancestors:
            ancestors.update(node.family)
    return tuple(id for id in task.skills if id in ancestors)
