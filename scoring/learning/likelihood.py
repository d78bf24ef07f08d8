"""The likelihood of a history under the record's own update, with its exact gradient.

Given the level, each examinee's skill is a *chain* of steps. Steps that wait on no others are taken
together, and the gradient comes from going back through the same steps.

Here arrays are the transposes of the record's, [state, level, step], as numpy is slow along short
last axes.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

import numpy as np
import scipy

from scoring.arrays import NONE, TINY, Array, Indices, Sparse, incidence
from scoring.learning.dynamics import Prior
from scoring.learning.history import Event, History
from scoring.learning.update import absorb, over, transition

# Examinees are taken in blocks of about this many probabilities, which bounds the memory.
_BLOCK_CELLS = 4_000_000


class Values(NamedTuple):
    """What the likelihood depends on, or its gradient for each of those."""

    first: Array  # P(state | level) before any step, [skill, level, state].
    rates: Array  # [rate, skill, level], in the order of `rates.RATES`.
    tables: Array  # The logarithms of all the items' tables, each as [mark, cell], end to end.


@dataclass(frozen=True)
class _Steps:
    """Steps that share no chain, and whose skills have the same numbers of states."""

    sizes: tuple[int, ...]
    examinee: Indices
    cells: Indices  # In `Values.tables`, [footprint cell, step].
    # The rest are [skill of the footprint, step].
    chain: Indices
    skill: Indices
    by_event: Indices  # The column of the rates for this skill and this kind of event.
    weeks: Array  # Since the chain's last step.


class _Change(NamedTuple):
    """A transition that was made, kept for the way back."""

    before: Array
    learn: Array
    forget: Array
    if_mastered: Array
    if_not: Array

    def after(self) -> Array:
        return transition(*(each.T for each in self)).T

    def back(self, slope: Array) -> tuple[Array, Array, Array]:
        """From the gradient for `after`, those for `before`, `learn` and `forget`."""
        mastered = self.if_mastered > 0
        arrivals = ((slope * each).sum(axis=0) for each in (self.if_not, self.if_mastered))
        gain = np.where(mastered, *arrivals) - slope  # If a pupil in this state changes sides.
        moved = self.before * gain
        for_forget = (moved * mastered).sum(axis=0)
        for_before = slope + gain * np.where(mastered, self.forget, self.learn)
        return for_before, moved.sum(axis=0) - for_forget, for_forget


class _Taken(NamedTuple):
    """What some steps did. The lists have an entry for each skill of the footprint."""

    evidence: Array  # For the level, [level, step].
    posterior: Array  # [footprint cell, level, step]
    waits: list[_Change]
    before: list[Array]  # The chances that the answer met.
    changes: list[_Change]


def joint(chances: Sequence[Array]) -> Array:
    """The product of independent variables' chances, from each [state, ...] to [cell, ...]."""
    product, *others = chances
    for each in others:
        product = (product[:, None] * each).reshape(-1, *each.shape[1:])
    return product


def margins(table: Array, sizes: Sequence[int]) -> list[Array]:
    """Sums onto each variable, from [cell, ...] to each [state, ...]."""
    if len(sizes) == 1:
        return [table]
    full, axes = table.reshape(*sizes, *table.shape[1:]), range(len(sizes))
    return [full.sum(axis=tuple(other for other in axes if other != axis)) for axis in axes]


class Likelihood:
    """Practice counts as any other answer, and the level is taken not to drift."""

    def __init__(self, prior: Prior, history: History) -> None:
        self._blocks = [_Block(prior, *each) for each in _planned(prior, history)]

    def __call__(self, values: Values) -> tuple[float, Values]:
        """The log-likelihood in nats, and its gradient."""
        total, slopes = 0.0, [np.zeros_like(each) for each in values]
        for block in self._blocks:
            nats, own = block.evaluate(values)
            total, slopes = total + nats, [a + b for a, b in zip(slopes, own, strict=True)]
        return total, Values(*slopes)


class _Block:
    def __init__(self, prior: Prior, steps: list[_Steps], skill_of_chain: Indices) -> None:
        self.level, self.steps, self.skill_of_chain = prior.level, steps, skill_of_chain
        self.is_timed = any(each.weeks.any() for each in steps)
        # For skills with two states these are the same at every level, and one copy is faster.
        self.arrivals = [
            (each[:, :1] if (each == each[:, :1]).all() else each).T.copy()
            for each in (prior.if_mastered, prior.if_not)
        ]
        count = len(prior.skills)
        examinee = np.concatenate([each.examinee for each in steps])
        self.by_examinee = _summing(examinee, examinee.max() + 1)
        self.by_chain = _summing(skill_of_chain, count)
        backwards = steps[::-1]
        self.cells = np.concatenate([each.cells.ravel() for each in backwards])
        self.by_skill = _summing(np.concatenate([each.skill.ravel() for each in backwards]), count)
        self.by_event = _summing(
            np.concatenate([each.by_event.ravel() for each in backwards]), len(Event) * count
        )

    def evaluate(self, values: Values) -> tuple[float, Values]:
        by_answer, taught, weekly = values.rates[:2], values.rates[2], values.rates[3:]
        by_event = np.zeros((2, len(Event), *taught.shape))
        by_event[:, Event.ANSWER] = by_event[:, Event.PRACTICE] = by_answer
        by_event[0, Event.TAUGHT] = taught
        by_event = by_event.reshape(2, -1, len(self.level)).transpose(0, 2, 1).copy()
        weekly = weekly.transpose(0, 2, 1).copy()
        # The last cell, at NONE, is the likelihood of a lesson, which tells nothing.
        tables = np.append(np.exp(values.tables), 1.0)

        chances = values.first.T.take(self.skill_of_chain, axis=-1)
        made = [self._forward(each, chances, tables, by_event, weekly) for each in self.steps]
        evidence = np.log(np.concatenate([each.evidence for each in made], axis=-1))
        nats = evidence @ self.by_examinee + np.log(self.level)[:, None]
        totals = scipy.special.logsumexp(nats, axis=0)
        level, slopes = np.exp(nats - totals), np.zeros_like(chances)

        found = [self._back(each, made.pop(), slopes, level, weekly) for each in self.steps[::-1]]
        for_cells, for_events, for_weeks = (
            list(itertools.chain(*each)) for each in zip(*found, strict=True)
        )
        learn, forget = _summed(for_events, self.by_event).reshape(2, len(Event), *taught.shape)
        rates = np.zeros_like(values.rates)
        rates[:2] = [each[Event.ANSWER] + each[Event.PRACTICE] for each in (learn, forget)]
        rates[2] = learn[Event.TAUGHT]
        if self.is_timed:
            rates[3:] = _summed(for_weeks, self.by_skill)
        first = np.array([each @ self.by_chain for each in slopes]).T
        for_tables = np.bincount(self.cells % len(tables), np.concatenate(for_cells), len(tables))
        return float(totals.sum()), Values(first, rates, for_tables[:-1].astype(float))

    def _forward(
        self, steps: _Steps, chances: Array, tables: Array, by_event: Array, weekly: Array
    ) -> _Taken:
        """Updates `chances`, [state, level, chain]."""
        before, arrivals, waits = [], [], []
        for at, size in enumerate(steps.sizes):
            own, skill = chances[:size].take(steps.chain[at], axis=-1), steps.skill[at]
            arrivals.append([each[:size].take(skill, axis=-1) for each in self.arrivals])
            if self.is_timed:
                rates = over(steps.weeks[at], *weekly.take(skill, axis=-1))
                waits.append(_Change(own, *rates, *arrivals[at]))
                own = waits[at].after()
            before.append(own)
        absorbed = absorb(joint(before).T, tables[steps.cells][:, None].T)
        posterior, evidence = (each.T for each in absorbed)
        changes = []
        for at, own in enumerate(margins(posterior, steps.sizes)):
            changes.append(_Change(own, *by_event.take(steps.by_event[at], axis=-1), *arrivals[at]))
            chances[: len(own), :, steps.chain[at]] = changes[at].after()
        return _Taken(evidence, posterior, waits, before, changes)

    def _back(
        self,
        steps: _Steps,
        taken: _Taken,
        slopes: Array,
        level: Array,
        weekly: Array,
    ) -> tuple[list[Array], list[list[Array]], list[list[Array]]]:
        """Updates `slopes`, the gradient for the chains' chances. Gives those for the tables'
        cells, and for the chances of learning and forgetting by the event and by the week.
        """
        weight, for_events, for_weeks = level.take(steps.examinee, axis=-1)[None], [], []
        for at, change in enumerate(taken.changes):
            slope, *rates = change.back(slopes[: steps.sizes[at]].take(steps.chain[at], axis=-1))
            for_events.append(rates)
            centred = slope - (slope * change.before).sum(axis=0)
            weight = (weight[:, None] + centred).reshape(-1, *centred.shape[1:])
        for_logs = taken.posterior * weight  # For the logarithm of each cell of the joint table.
        for at, own in enumerate(margins(for_logs, steps.sizes)):
            slope = own / (taken.before[at] + TINY)
            if self.is_timed:
                slope, *rates = taken.waits[at].back(slope)
                usual = weekly.take(steps.skill[at], axis=-1)
                for_weeks.append(_back_over(steps.weeks[at], *usual, *rates))
            slopes[: len(own), :, steps.chain[at]] = slope
        return [for_logs.sum(axis=1).ravel()], for_events, for_weeks


def _back_over(
    weeks: Array, learn: Array, forget: Array, for_learn: Array, for_forget: Array
) -> list[Array]:
    """The gradient for one week's rates, from that for `over` so many weeks."""
    change = learn + forget
    factor = over(weeks, learn, forget)[0] / learn
    bend = (weeks * (1 - change) ** (weeks - 1) - factor) / change
    shared = (for_learn * learn + for_forget * forget) * bend
    return [for_learn * factor + shared, for_forget * factor + shared]


def _summing(groups: Indices, count: int) -> Sparse:
    return incidence(np.arange(len(groups)), groups, (len(groups), count))


def _summed(pairs: list[list[Array]], summing: Sparse) -> Array:
    """[2, group, level], from pairs of [level, step]."""
    return np.array(
        [(np.concatenate(each, axis=-1) @ summing).T for each in zip(*pairs, strict=True)]
    )


def _planned(prior: Prior, history: History) -> Iterator[tuple[list[_Steps], Indices]]:
    """For each block, its steps in order and each chain's skill."""
    footprints = [tuple(prior.skills[id] for id in item.skills) for item in history.items]
    sizes = {each: tuple(prior.sizes[at] for at in each) for each in footprints}
    sizes |= {(at,): (size,) for at, size in enumerate(prior.sizes)}
    starts = np.cumsum([0, *(item.table.size for item in history.items)]).tolist()
    together = defaultdict[tuple[int, tuple[int, ...]], list[tuple[float, ...]]](list)
    skills: list[int] = []
    examinee = cells = 0
    # Long histories go together, since a block takes as many rounds as its longest chain.
    for rows in sorted(history.rows_by_examinee(), key=len):
        # By skill: its chain, how many rounds that has taken, and the day of its last step.
        chains: dict[int, tuple[int, int, float]] = {}
        for footprint, item, mark, event, day in _steps_of(history, rows, footprints):
            for skill in footprint:
                if skill not in chains:
                    chains[skill] = len(skills), 0, day
                    skills.append(skill)
            own, rounds, days = zip(*(chains[skill] for skill in footprint), strict=True)
            count, turn = prod(sizes[footprint]), max(rounds)
            start = NONE if event == Event.TAUGHT else starts[item] + mark * count
            together[turn, sizes[footprint]].append((examinee, start, event, day, *own, *days))
            for skill, chain in zip(footprint, own, strict=True):
                chains[skill] = chain, turn + 1, day
            cells += count * len(prior.level)
        examinee += 1
        if cells > _BLOCK_CELLS:
            yield _stacked(together, np.array(skills), len(prior.skills))
            together.clear()
            skills, examinee, cells = [], 0, 0
    if together:
        yield _stacked(together, np.array(skills), len(prior.skills))


def _steps_of(
    history: History, rows: Indices, footprints: list[tuple[int, ...]]
) -> Iterator[tuple[tuple[int, ...], int, int, int, float]]:
    """As in a record, a skill's teaching counts once until a test asks about it."""
    taught: set[int] = set()
    for item, mark, event, day in history.rows(rows):
        footprint = () if item == NONE else footprints[item]
        if event == Event.TAUGHT:
            yield from (((at,), item, mark, event, day) for at in footprint if at not in taught)
            taught.update(footprint)
        elif footprint and mark != NONE:
            yield footprint, item, mark, event, day
            if event == Event.TEST:
                taught.difference_update(footprint)


def _stacked(
    together: dict[tuple[int, tuple[int, ...]], list[tuple[float, ...]]],
    skills: Indices,
    count: int,
) -> tuple[list[_Steps], Indices]:
    steps = []
    for (_, sizes), rows in sorted(together.items()):
        columns = np.array(rows).T.copy()
        examinee, start, event = columns[:3].astype(np.intp)
        chain, earlier = np.split(columns[4:], 2)
        chain = chain.astype(np.intp)
        cells = np.where(start == NONE, NONE, start + np.arange(prod(sizes))[:, None])
        weeks = (columns[3] - earlier) / 7
        steps.append(
            _Steps(
                sizes, examinee, cells, chain, skills[chain], event * count + skills[chain], weeks
            )
        )
    return steps, skills
