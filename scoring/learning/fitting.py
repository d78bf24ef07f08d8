"""Fit to a history the tasks' tables, the skills' first chances, and the rates of change.

The estimate is the posterior's mode. Each value is drawn around those of its kind, so that a task
or a skill with few answers borrows from the rest.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.arrays import NONE, TINY, Array, Indices, Mask, Sparse
from scoring.learning.dynamics import LEAST_CHANCE, Prior
from scoring.learning.history import Event, History
from scoring.learning.likelihood import Likelihood, Values, joint, margins
from scoring.learning.rates import RATES, at_each_level
from scoring.network.model import LEVEL
from scoring.network.variables import Node, parents_first

# Prior standard deviations of easiness and of log sharpness: of one around its group, of a group
# around all, and of all around the bank's present values. A task's group is its last skill.
_TASK_SDS = [(1.0, 0.3), (0.6, 0.3), (1.0, 0.35)]
_SKILL_SDS = [(0.8, 0.3), (0.0, 0.0), (0.5, 0.3)]
# Those of a rate's log odds: for one end of one skill, for both its ends, for one end of every
# skill, and for both ends of every skill.
_RATE_SDS = (0.5, 0.6, 1.0, 1.5)
_LEAST_RATE = 0.005  # A rate of zero has no log odds to start from.
# Learning and forgetting in a week must not add up to more than one.
_CEILINGS = np.array([0.5 if name.endswith("week") else 1.0 for name in RATES])[:, None, None]
# Earlier answers narrow a table's prior: so many halve its variance.
_ANSWERS_TO_HALVE = 10
# Roughly what an answer tells of a value. It only scales the search, and moves no estimate.
_TASK_INFORMATION, _SKILL_INFORMATION, _RATE_INFORMATION = 0.1, 0.01, 0.002
_MOST_STEPS, _TOLERANCE = 500, 2e-5


@dataclass(frozen=True)
class Curve:
    """A table whose log odds of reaching each state are easiness + sharpness × `logits`."""

    logits: Array  # [row, step]
    easiness: float = 0.0
    sharpness: float = 1.0
    answers: float = np.inf  # What its present values are worth. At infinity they are held.


@dataclass(frozen=True)
class HistoryFit:
    items: Array  # The easiness and sharpness of each, [item, 2].
    skills: Array  # The same for each skill's table, [skill, 2].
    rates: Array  # [rate, skill, end]
    # By name, the rates that the history bears on, [skill]. Each is a mean over the pupils to whom
    # it applies at first.
    mean_rates: dict[str, Array]
    log_likelihood: float
    steps: int
    converged: bool


def fit_history(
    history: History,
    prior: Prior,
    nodes: Mapping[str, Node],
    item_curves: Sequence[Curve],
    skill_curves: Sequence[Curve],
    rates: Array,
) -> HistoryFit:
    """`nodes` is the network that `prior` came from, and `rates` is [rate, skill, end]."""
    posterior = Posterior(history, prior, nodes, item_curves, skill_curves, rates)
    found = scipy.optimize.minimize(
        posterior.negated,
        np.zeros(posterior.size),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": _MOST_STEPS, "ftol": _TOLERANCE},
    )
    items, skills, ends = posterior.values(found.x)
    mastery = posterior.first_chances(skills)[1]
    lacking, having = prior.level * (1 - mastery) + TINY, prior.level * mastery + TINY
    shares = [lacking, having, lacking, lacking, having]
    means = np.average(at_each_level(ends, mastery), axis=-1, weights=np.array(shares))
    fitted = {RATES[at]: means[at] for at in np.flatnonzero(posterior.is_informed)}
    nats = posterior.penalty(found.x) - found.fun
    return HistoryFit(items, skills, ends, fitted, nats, found.nit, found.nit < _MOST_STEPS)


class Posterior:
    """A point holds every deviation in the hierarchy, scaled to be about equally well known."""

    def __init__(
        self,
        history: History,
        prior: Prior,
        nodes: Mapping[str, Node],
        item_curves: Sequence[Curve],
        skill_curves: Sequence[Curve],
        rates: Array,
    ) -> None:
        self._likelihood, self._mastered = Likelihood(prior, history), prior.mastered[:, None]
        self._items, self._skills = _Tables(item_curves), _Tables(skill_curves)
        self._first = _FirstChances(prior, nodes, self._skills)
        self._rates = scipy.special.logit((rates / _CEILINGS).clip(_LEAST_RATE, 1 - _LEAST_RATE))
        self.is_informed = _informed(history)

        by_item, by_skill = answer_counts(history, prior)
        of_items = self._items.design([each.skills[-1:] for each in history.items], _TASK_SDS)
        # Without the level, a history says how common a skill is, but not what it goes with.
        sloped = np.array([(True, LEVEL in nodes[id].family) for id in prior.skills]).ravel()
        of_skills = self._skills.design(list(prior.skills), _SKILL_SDS) * sloped[:, None]
        rate, skill, end = np.indices(rates.shape).reshape(3, -1)
        both = rate * rates.shape[1] + skill
        tiers = zip([2 * both + end, both, 2 * rate + end, rate], _RATE_SDS, strict=True)
        of_rates = _design([(each, sd * self.is_informed[rate]) for each, sd in tiers])
        design = scipy.sparse.block_diag([of_items, of_skills, of_rates], format="csr")
        information = np.concatenate(
            [
                _TASK_INFORMATION * by_item.repeat(2),
                _SKILL_INFORMATION * by_skill.repeat(2),
                _RATE_INFORMATION * by_skill[skill],
            ]
        )
        self._scales = (1 + information @ design.power(2)) ** -0.5
        self._design, self.size = design, design.shape[1]
        self._cuts = np.cumsum([2 * len(item_curves), 2 * len(skill_curves)])

    def values(self, point: Array) -> tuple[Array, Array, Array]:
        """The items' and the skills' easiness and sharpness, and the rates' ends."""
        items, skills, rates = np.split(self._design @ (point * self._scales), self._cuts)
        ends = _CEILINGS * scipy.special.expit(self._rates + rates.reshape(self._rates.shape))
        return self._items.moved(items), self._skills.moved(skills), ends

    def first_chances(self, skills: Array) -> tuple[Array, Array]:
        """P(state | level) and P(mastered | level), from the skills' easiness and sharpness."""
        first = self._first.at(self._skills.at(skills))
        return first, (first * self._mastered).sum(axis=-1)

    def penalty(self, point: Array) -> float:
        return float(np.square(point * self._scales).sum() / 2)

    def negated(self, point: Array) -> tuple[float, Array]:
        """Minus the log posterior, with its gradient."""
        items, skills, ends = self.values(point)
        tables, (first, mastery) = self._items.at(items), self.first_chances(skills)
        nats, slopes = self._likelihood(Values(first, at_each_level(ends, mastery), np.log(tables)))

        for_ends = np.stack([(slopes.rates * each).sum(-1) for each in (1 - mastery, mastery)], -1)
        for_mastery = (slopes.rates * np.diff(ends)).sum(axis=0)
        for_first = slopes.first + for_mastery[..., None] * self._mastered
        gradient = np.concatenate(
            [
                self._items.back(items, slopes.tables / tables),
                self._skills.back(skills, self._first.back(for_first)),
                (for_ends * ends * (1 - ends / _CEILINGS)).ravel(),
            ]
        )
        scaled = (point * self._scales - gradient @ self._design) * self._scales
        return self.penalty(point) - nats, scaled


class _Tables:
    """Many curves' tables, each as [state, row], end to end in one array."""

    def __init__(self, curves: Sequence[Curve]) -> None:
        self._start = np.array([(each.easiness, each.sharpness) for each in curves])
        answers = np.array([each.answers for each in curves])
        self._freedom = (1 + answers / _ANSWERS_TO_HALVE) ** -0.5
        # A state's chance is that of reaching it, less that of reaching the next.
        reaching, next_up = [], []
        for each in curves:
            steps, rows = each.logits.T.ravel().tolist(), len(each.logits)
            reaching += [np.inf] * rows + steps
            next_up += steps + [-np.inf] * rows
        self._logits = np.array([reaching, next_up])
        self.sizes = [each.logits.size + len(each.logits) for each in curves]
        self._curve = np.arange(len(curves)).repeat(self.sizes)

    def design(self, groups: Sequence[Hashable], sds: Sequence[tuple[float, float]]) -> Sparse:
        numbers: dict[Hashable, int] = {}
        group = np.array([numbers.setdefault(each, len(numbers)) for each in groups])
        tiers = zip([np.arange(len(group)), group, 0 * group], sds, strict=True)
        return _design(
            [(2 * each[:, None] + [0, 1], np.outer(self._freedom, sd)) for each, sd in tiers]
        )

    def moved(self, deviations: Array) -> Array:
        """[curve, 2], from the deviations of each one's easiness and log sharpness."""
        easiness, sharpness = self._start.T
        return np.column_stack([easiness + deviations[::2], sharpness * np.exp(deviations[1::2])])

    def at(self, values: Array) -> Array:
        reaching, next_up = self._tails(values)
        return np.asarray(reaching - next_up + LEAST_CHANCE)

    def back(self, values: Array, slopes: Array) -> Array:
        """The gradient for the deviations, from that for the tables."""
        tails = self._tails(values)
        steep = tails * (1 - tails) * slopes * [[1], [-1]]
        stretched = steep * np.nan_to_num(self._logits, posinf=0, neginf=0)
        easiness, sharpness = (
            np.bincount(self._curve, each.sum(axis=0), len(values)) for each in (steep, stretched)
        )
        return np.column_stack([easiness, sharpness * values[:, 1]]).ravel()

    def _tails(self, values: Array) -> Array:
        easiness, sharpness = values[self._curve].T
        return np.asarray(scipy.special.expit(easiness + sharpness * self._logits))


class _FirstChances:
    """P(state | level) for each skill, from the network's tables.

    A skill's parents are taken to be independent given the level. The error that this makes at the
    present tables is known, and is divided out.
    """

    def __init__(self, prior: Prior, nodes: Mapping[str, Node], tables: _Tables) -> None:
        self._prior, self._cuts = prior, np.cumsum(tables.sizes)[:-1]
        order = parents_first({id: nodes[id].family[:-1] for id in prior.skills})
        self._nodes = [nodes[id] for id in order]
        self._corrections: dict[str, Array] = {}
        self.at(tables.at(tables.moved(np.zeros(2 * len(prior.skills)))))

    def at(self, tables: Array) -> Array:
        """[skill, level, state]. It keeps what `back` needs."""
        prior, own = self._prior, np.split(tables, self._cuts)
        first, self._kept = np.zeros_like(prior.chances), []
        chances = self._chances = {LEVEL: np.eye(len(prior.level))}
        for node in self._nodes:
            id, size = node.variable.id, node.variable.size
            at = prior.skills[id]
            table = own[at].reshape(size, -1)
            rows = joint([np.ones((1, len(prior.level))), *(chances[p.id] for p in node.parents)])
            rough = table @ rows
            correction = self._corrections.setdefault(id, prior.chances[at, :, :size].T / rough)
            total = (rough * correction).sum(axis=0)
            chances[id] = rough * correction / total
            first[at, :, :size] = chances[id].T
            self._kept.append((table, rows, correction / total))
        return first

    def back(self, for_first: Array) -> Array:
        """The gradient for the tables, from that for the latest result of `at`."""
        places, chances, for_first = self._prior.skills, self._chances, for_first.copy()
        for_tables = {}
        for node, (table, rows, factor) in zip(self._nodes[::-1], self._kept[::-1], strict=True):
            id = node.variable.id
            slope = for_first[places[id], :, : node.variable.size].T
            slope = (slope - (slope * chances[id]).sum(axis=0)) * factor
            for_tables[id] = (slope @ rows.T).ravel()
            shares = margins(rows * (table.T @ slope), [each.size for each in node.parents])
            for parent, share in zip(node.parents, shares, strict=True):
                if parent.id != LEVEL:
                    own = share / (chances[parent.id] + TINY)
                    for_first[places[parent.id], :, : parent.size] += own.T
        return np.concatenate([for_tables[id] for id in places])


def answer_counts(history: History, prior: Prior) -> tuple[Indices, Indices]:
    """How many answers each item has, and how many tap each skill."""
    by_item = np.bincount(history.item[history.mark != NONE], minlength=len(history.items))
    by_skill = np.zeros(len(prior.skills), dtype=np.intp)
    for item, count in zip(history.items, by_item.tolist(), strict=True):
        for id in item.skills:
            by_skill[prior.skills[id]] += count
    return by_item, by_skill


def _informed(history: History) -> Mask:
    """[rate]: does the history hold anything that it applies to?"""
    answers = np.isin(history.event[history.mark != NONE], [Event.ANSWER, Event.PRACTICE]).any()
    taught = (history.event[history.item != NONE] == Event.TAUGHT).any()
    weeks = any(np.ptp(history.day[rows]) for rows in history.rows_by_examinee())
    return np.array([answers, answers, taught, weeks, weeks])


def _design(tiers: Sequence[tuple[Indices, np.ndarray]]) -> Sparse:
    """[value, deviation]. A tier gives each value's group, and that group's standard deviation."""
    return scipy.sparse.hstack(
        [
            scipy.sparse.csr_array((sd.ravel(), (np.arange(group.size), group.ravel())))
            for group, sd in tiers
        ],
        format="csr",
    )
