"""Rules of choice. Each values every task, [examinee, task]; more is better and none is below 0."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.arrays import Array
from scoring.evidence.weights import information_about_profile, information_about_skill
from scoring.selection.plan import ScaleCut
from scoring.selection.situation import Situation

# Nydick's hybrid turns from Fisher information to ELR at this standard error.
_HYBRID_SD = 0.5


@dataclass(frozen=True)
class ChoiceRule:
    value: Callable[[Situation], Array]
    critiques: bool = True  # Does it serve one target at a time?
    needs_scale: bool = False
    adaptive: bool = True  # Do the answers affect its choice?


def ewoe_per_second(situation: Situation) -> Array:
    return situation.expected_weight / situation.plan.assembly.seconds


def ewoe_with_costs(situation: Situation) -> Array:
    """The weight expected towards the truth, with true cases counted `miss_cost` times."""
    cost = situation.plan.targets.miss_cost[situation.focus]
    share = scipy.special.expit(situation.contrast.log_odds + np.log(cost))[:, None]
    towards, against = situation.expected_weight, situation.expected_weight_against
    return np.asarray(share * finite(towards) + (1 - share) * finite(against))


def mutual_information(situation: Situation) -> Array:
    belief, about = situation.state.belief, situation.plan.assembly.about
    return information_about_skill(belief, about) if about else information_about_profile(belief)


def at_random(situation: Situation) -> Array:
    return np.ones(situation.candidates.shape)  # Ties are always broken at random.


def chance_of_success(situation: Situation) -> Array:
    belief = situation.state.belief
    return belief.model.outcomes.measure(lambda outcomes: outcomes[:, -1], belief.margins)


def in_order(situation: Situation) -> Array:
    return np.ones(situation.candidates.shape) * np.arange(situation.candidates.shape[1], 0, -1)


def finite(values: Array) -> Array:
    """Cap the infinite weight of a task that can prove a hypothesis, so that it can be scaled."""
    return np.minimum(values, 1e6)


@dataclass(frozen=True)
class _Ability:
    """The examinees who are being placed against one cut."""

    scale: ScaleCut
    posterior: Array  # [examinee, cell of the scale]
    estimate: Array  # [examinee]: the posterior mean.
    sd: Array

    def fisher(self, at: Array | float) -> Array:
        return self.scale.statistics.weights_at(at) @ self.scale.statistics.fisher

    def kullback_leibler(self, at: Array | float) -> Array:
        return self.scale.statistics.weights_at(at) @ self.scale.statistics.kullback_leibler

    def elr(self, weights: Array | None = None) -> Array:
        """The expected step towards the SPRT's bound on the examinee's side of the cut."""
        statistics, cut = self.scale.statistics, self.scale.cut
        weights = statistics.weights_at(self.estimate) if weights is None else weights
        side = np.where(self.estimate >= cut, 1.0, -1.0)[:, None]
        return np.maximum((side * weights) @ statistics.expected_ratio(cut), 0)

    def hybrid(self) -> Array:
        return np.where(self.sd[:, None] < _HYBRID_SD, self.elr(), self.fisher(self.estimate))


def _on_scale(rule: Callable[[_Ability], Array]) -> ChoiceRule:
    def value(situation: Situation) -> Array:
        belief, values = situation.state.belief, np.empty(situation.candidates.shape)
        for scale, theirs in situation.by_cut():
            estimate, sd = belief.mean_and_sd(scale.skill)
            posterior = belief.marginal(scale.skill)
            values[theirs] = rule(_Ability(scale, posterior[theirs], estimate[theirs], sd[theirs]))
        return values

    return ChoiceRule(value, needs_scale=True)


CHOICE_RULES = {
    "ewoe": ChoiceRule(lambda situation: situation.expected_weight),
    "ewoe_with_costs": ChoiceRule(ewoe_with_costs),
    "ewoe_per_second": ChoiceRule(ewoe_per_second),
    "mutual_information": ChoiceRule(mutual_information, critiques=False),
    "value_of_information": ChoiceRule(lambda each: each.value_of_information, critiques=False),
    "fisher_cut": _on_scale(lambda ability: ability.fisher(ability.scale.cut)),
    "fisher_ability": _on_scale(lambda ability: ability.fisher(ability.estimate)),
    "fisher_middle": _on_scale(lambda each: each.fisher((each.estimate + each.scale.cut) / 2)),
    "kl_cut": _on_scale(lambda ability: ability.kullback_leibler(ability.scale.cut)),
    "kl_ability": _on_scale(lambda ability: ability.kullback_leibler(ability.estimate)),
    "elr": _on_scale(_Ability.elr),
    "elr_posterior": _on_scale(lambda ability: ability.elr(ability.posterior)),
    "elr_hybrid": _on_scale(_Ability.hybrid),
    "random": ChoiceRule(at_random, critiques=False, adaptive=False),
    "in_order": ChoiceRule(in_order, critiques=False, adaptive=False),
}
