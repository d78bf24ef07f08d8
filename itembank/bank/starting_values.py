"""Distributions for authors who give none, from what they said in plain words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from statistics import fmean, pstdev

import numpy as np

from itembank.bank.level import Level
from itembank.bank.variables import ObservableSpec, ProficiencySpec, VariableSpec
from itembank.questions.base import WRONG
from scoring.arrays import Array
from scoring.errors import ModelError
from scoring.network.distributions import Distribution, Logistic, Normal, Table, make_node
from scoring.network.variables import Variable

# The correlation between a skill that does not share the level and the mean of its parents.
CORRELATION = 0.7
# Lacking any skill that it usually requires multiplies the chance of mastering a skill by this.
WITHOUT_USUAL_PREREQUISITE = 0.25
# These three are in standard deviations of a skill's levels. The slope is cautious, because a task
# that is blunter than the bank claims gives wrong verdicts, and a sharper one only longer tests.
SLOPE = 1.25
DIFFICULTIES = {"easy": -0.6, "medium": 0.0, "hard": 0.6}
CONTEXT_EFFECT = 0.3
SCALE_SLOPE, SCALE_SPREAD = 1.5, 5 / 3  # So that easy and hard lie at -1 and 1 on a scale.
SLIP, LEAST_GUESS = 0.03, 0.02
# A task whose question is not in the bank may be a choice among four. Whole courses, which are the
# banks with stages, are taken to mix those with typed answers, as they must place pupils quickly.
UNKNOWN_GUESS, UNKNOWN_GUESS_IN_A_COURSE = 0.25, 0.12
# How much more a misconception draws those who lack the skills than another wrong option does.
MISCONCEPTION_PULL = 3.0


def starting_distribution(
    spec: VariableSpec,
    variable: Variable,
    parents: Sequence[Variable],
    locals: Sequence[str] = (),
    level: Level | None = None,
    in_course: bool = False,
) -> Distribution:
    """For a skill that shares the `level`, that is the first of its parents."""
    if isinstance(spec, ObservableSpec):
        return _for_observable(spec, variable, parents, locals, in_course)
    if not isinstance(spec, ProficiencySpec) or not (level or spec.prerequisites):
        return _correlated_with(parents)
    if spec.prerequisites and variable.mastered.all():
        raise ModelError("a skill with prerequisites needs a level below mastery")
    table = make_node(variable, parents, _correlated_with(parents)).table
    if level:
        chances = level.chances(variable, parents[1] if spec.part_of else None)
        # The remaining parents are prerequisites, and these chances hold while they are met.
        table[:] = np.expand_dims(chances, tuple(range(chances.ndim - 1, len(parents))))
    kept = np.ones(table.shape[:-1])
    for axis, parent in enumerate(parents):
        if parent.id in spec.prerequisites:
            share = 0.0 if parent.id in (spec.requires or []) else WITHOUT_USUAL_PREREQUISITE
            lacking = np.moveaxis(kept, axis, 0)[: np.count_nonzero(~parent.mastered)]
            np.minimum(lacking, share, out=lacking)
    table[..., variable.mastered] *= kept[..., None]
    rows = table.reshape(-1, variable.size)
    # The probability taken from the mastered levels goes to the level just below mastery.
    rows[:, np.count_nonzero(~variable.mastered) - 1] += np.maximum(1 - rows.sum(axis=1), 0)
    return Table(rows.tolist())


@lru_cache(maxsize=4096)
def _centre_and_spread(variable: Variable) -> tuple[float, float]:
    if variable.scale:
        return 0.0, 1.0
    return fmean(variable.values), pstdev(variable.values) or 1.0


def _correlated_with(parents: Sequence[Variable]) -> Normal:
    """Make the levels equally likely overall, and correlated with the mean of the parents."""
    if not parents:
        return Normal()
    centres, spreads = np.array([_centre_and_spread(parent) for parent in parents]).T
    weights = CORRELATION / spreads / len(parents)
    return Normal(float(-weights @ centres), weights.tolist(), (1 - CORRELATION**2) ** 0.5)


def _for_observable(
    spec: ObservableSpec,
    variable: Variable,
    parents: Sequence[Variable],
    locals: Sequence[str],
    in_course: bool,
) -> Distribution:
    skills = [parent for parent in parents if parent.id not in locals]
    if not skills:
        raise ModelError("name the skills that it needs (its parents), or give it a distribution")
    named = spec.question.misconceptions if spec.question else []
    misconceptions = [state for state in variable.states[1:-1] if state in named]
    graded = replace(variable, states=tuple(s for s in variable.states if s not in misconceptions))
    unknown = UNKNOWN_GUESS_IN_A_COURSE if in_course else UNKNOWN_GUESS
    guess = max(spec.question.guess if spec.question else unknown, LEAST_GUESS)
    level, disjunctive = DIFFICULTIES[spec.difficulty or "medium"], spec.needs == "any"
    logistic = partial(_logistic, graded.size, tuple(skills), guess, disjunctive, level)
    contexts = [parent for parent in parents if parent.id in locals]
    if not contexts and not misconceptions:
        return logistic(0.0)

    # A familiar context makes every part easier, and an unfamiliar one harder.
    shifts = sum(np.ix_(*(np.linspace(1, -1, each.size) for each in contexts)), np.zeros(()))
    shifted = (logistic(CONTEXT_EFFECT * shift) for shift in shifts.ravel())
    table = np.array([make_node(graded, skills, each).table for each in shifted])
    table = table.reshape(*shifts.shape, *table.shape[1:])
    axes = [[*contexts, *skills].index(parent) for parent in parents]
    rows = table.transpose(*axes, -1).reshape(-1, graded.size)
    return Table(_split_wrong(rows, spec, variable, misconceptions).tolist())


@lru_cache(maxsize=4096)  # Most of a bank's tasks give the same arguments.
def _logistic(
    states: int,
    skills: tuple[Variable, ...],
    guess: float,
    disjunctive: bool,
    level: float,
    shift: float,
) -> Logistic:
    centre, spread = np.mean([_centre_and_spread(skill) for skill in skills], axis=0)
    spread *= SCALE_SPREAD if all(skill.scale for skill in skills) else 1
    # Partial credit is reached sooner, and full credit later, than a plain right answer.
    steps = np.linspace(-0.5, 0.5, states + 1)[1:-1] * 2
    return Logistic(
        slope=[SCALE_SLOPE if s.scale else SLOPE / _centre_and_spread(s)[1] for s in skills],
        difficulty=(centre + spread * (level + steps + shift)).tolist(),
        guess=guess,
        slip=SLIP,
        combine="disjunctive" if disjunctive else "conjunctive",
    )


def _split_wrong(
    rows: Array, spec: ObservableSpec, variable: Variable, misconceptions: list[str]
) -> Array:
    """Share the lowest state's probability between it and the misconceptions."""
    if not spec.question or not misconceptions:
        return rows
    options, wrong = spec.question.wrong_states, rows[:, :1]
    pull = 1 + (MISCONCEPTION_PULL - 1) * wrong / wrong.max()
    # "I don't know" lands in the lowest state even when no option does.
    plain = np.full(wrong.shape, max(options.count(WRONG), 0.5))
    shares = np.hstack([plain, pull * [options.count(state) for state in misconceptions]])
    split = np.hstack([wrong * shares / shares.sum(axis=1, keepdims=True), rows[:, 1:]])
    others = [state for state in variable.states[1:] if state not in misconceptions]
    columns = [variable.states[0], *misconceptions, *others]
    return split[:, [columns.index(state) for state in variable.states]]
