"""Stopping rules. Each says which targets are undecided, and whether one is worth pursuing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.arrays import Array, Indices, Mask
from scoring.evidence.verdicts import Judgement
from scoring.evidence.weights import CENTIBANS_PER_NAT
from scoring.network.belief import Belief
from scoring.selection.look_ahead import worth_going_on
from scoring.selection.picking import narrow
from scoring.selection.plan import Plan
from scoring.selection.situation import Situation
from scoring.selection.state import SelectionState, StopReason

# A deciban is about the least change in belief that people notice; less is not worth a task.
_LEAST_USEFUL_NATS = 10 / CENTIBANS_PER_NAT


def past_neither_threshold(plan: Plan, state: SelectionState, judgement: Judgement) -> Mask:
    if (times := plan.assembly.strategy.confirmation) == 1:
        return np.asarray(judgement.side == 0)
    accept, reject, probability = plan.targets.accept, plan.targets.reject, judgement.probability
    upper = accept * times / (accept * times + 1 - accept)
    lower = reject / (reject + (1 - reject) * times)
    return np.asarray((lower < probability) & (probability < upper))


def within_wald_bounds(plan: Plan, state: SelectionState, judgement: Judgement) -> Mask:
    alpha, beta = plan.stop.alpha, plan.stop.beta
    statistic = sprt_statistic(plan, state.belief, judgement)
    return (np.log(beta / (1 - alpha)) < statistic) & (statistic < np.log((1 - beta) / alpha))


def sprt_statistic(plan: Plan, belief: Belief, judgement: Judgement) -> Array:
    """In nats, [examinee, target]. For a target not on a scale, the total weight of evidence."""
    prior = plan.targets.prior
    with np.errstate(invalid="ignore"):
        statistic = scipy.special.logit(judgement.probability) - scipy.special.logit(prior)
    statistic = np.where(prior % 1 == 0, scipy.special.logit(prior), statistic)
    for target, scale in plan.scale_cuts.items():
        statistic[:, target] = scale.statistics.log_likelihood_ratio(belief, scale.cut)
    return statistic


def interval_covers_cut(plan: Plan, state: SelectionState, judgement: Judgement) -> Mask:
    reach = scipy.special.ndtri(1 - plan.stop.alpha / 2)
    covers = []
    for scale in plan.scale_cuts.values():
        estimate, sd = state.belief.mean_and_sd(scale.skill)
        covers.append(abs(estimate - scale.cut) < reach * sd)
    return np.array(covers).T


def imprecise(plan: Plan, state: SelectionState, judgement: Judgement) -> Mask:
    spreads = [
        np.max([state.belief.mean_and_sd(skill)[1] for skill in hypothesis.skills], axis=0)
        for hypothesis in plan.targets.hypotheses
    ]
    return plan.stop.precision < np.array(spreads).T


def inside_corridor(plan: Plan, state: SelectionState, judgement: Judgement) -> Mask:
    """Targets that are not cuts on a scale stay undecided here, and `look_ahead` weighs them."""
    undecided = np.ones(judgement.side.shape, dtype=bool)
    for target, corridor in plan.assembly.corridors.items():
        lower, upper = corridor[state.asked[:, target]].T
        probability = judgement.probability[:, target]
        undecided[:, target] = (lower < probability) & (probability < upper)
    return undecided


def all_of_them(plan: Plan, state: SelectionState, judgement: Judgement) -> Mask:
    return np.ones(judgement.side.shape, dtype=bool)


def always(situation: Situation, tasks_left: Indices) -> Mask:
    return np.ones(len(tasks_left), dtype=bool)


def can_settle(situation: Situation, tasks_left: Indices) -> Mask:
    """Could the tasks left reach a threshold, if each were as informative as the best one now?"""
    targets, focus = situation.plan.targets, situation.focus
    log_odds = situation.contrast.log_odds
    # Evidence that comes only through related skills soon saturates, so it is not counted on.
    relevant, _ = narrow(situation.candidates, targets.bearing[focus])

    def reaches(weights: Array, threshold: Array) -> Mask:
        drift = weights.max(axis=1, where=relevant, initial=0) / CENTIBANS_PER_NAT * tasks_left
        distance = abs(scipy.special.logit(threshold[focus]) - log_odds)
        # A total weight's variance is about twice its mean; allow one standard deviation.
        return np.asarray(drift + np.sqrt(2 * drift) >= np.maximum(distance, _LEAST_USEFUL_NATS))

    hopeful = reaches(situation.expected_weight, targets.accept)
    if hopeful.all():
        return hopeful
    return hopeful | reaches(situation.expected_weight_against, targets.reject)


def look_ahead(situation: Situation, tasks_left: Indices) -> Mask:
    plan = situation.plan
    on_scale = np.isin(situation.focus, list(plan.assembly.corridors))
    if on_scale.all():
        return on_scale
    weights = (situation.expected_weight + situation.expected_weight_against) / 2
    drift = situation.best(weights) / CENTIBANS_PER_NAT
    log_odds = situation.contrast.log_odds + np.log(plan.targets.miss_cost[situation.focus])
    return on_scale | worth_going_on(log_odds, drift, tasks_left, plan.stop.task_cost)


def worth_its_cost(situation: Situation, tasks_left: Indices) -> Mask:
    return situation.best(situation.value_of_information) > situation.plan.stop.task_cost


@dataclass(frozen=True)
class StopRule:
    undecided: Callable[[Plan, SelectionState, Judgement], Mask]  # [examinee, target]
    worthwhile: Callable[[Situation, Indices], Mask]  # [examinee], given the tasks left.
    # None for a rule that never ends a test, which then runs to a limit or out of tasks.
    reason: StopReason | None
    needs_scale: bool = False


STOP_RULES = {
    "targets": StopRule(past_neither_threshold, can_settle, StopReason.TARGETS_SETTLED),
    "sprt": StopRule(within_wald_bounds, always, StopReason.SPRT),
    "interval": StopRule(interval_covers_cut, always, StopReason.INTERVAL, needs_scale=True),
    "precision": StopRule(imprecise, always, StopReason.PRECISION),
    "look_ahead": StopRule(inside_corridor, look_ahead, StopReason.LOOK_AHEAD),
    "value_of_information": StopRule(all_of_them, worth_its_cost, StopReason.NOT_WORTH_THE_COST),
    "length": StopRule(past_neither_threshold, can_settle, None),
    "time": StopRule(past_neither_threshold, can_settle, None),
    "pool": StopRule(past_neither_threshold, can_settle, None),
}


def classify(plan: Plan, belief: Belief, judgement: Judgement) -> Mask:
    """Each target's decision when a test must give one, [examinee, target]."""
    likelier = plan.targets.weighted(judgement.probability) >= 0.5
    if plan.stop.rule == "sprt":
        statistic = sprt_statistic(plan, belief, judgement)
        return np.where(abs(statistic) < 1e-9, likelier, statistic > 0)
    return np.where(judgement.verdict == 0, likelier, judgement.verdict > 0)
