"""Weight of evidence: how far answers move, or are expected to move, the odds of a hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.arrays import TINY, Array, Indices, Mask, log
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.belief import Belief
from scoring.network.model import Model
from scoring.network.posterior import Posterior, Supposition

CENTIBANS_PER_NAT = 100 / float(np.log(10))


@dataclass(frozen=True)
class _AtSites:
    """As much of a Posterior as a Contrast reads."""

    model: Model
    margins: Array
    log_mass: Array


@dataclass(frozen=True)
class Contrast:
    """Two copies of a batch of beliefs: given that a hypothesis is true, then that it is false."""

    both: Posterior | _AtSites

    @classmethod
    def of(cls, belief: Belief | Posterior, hypothesis: Hypothesis) -> "Contrast":
        posterior = belief.posterior if isinstance(belief, Belief) else belief
        sides = Supposition(hypothesis.skills, hypothesis.log_sides, slice(None))
        return cls(posterior.supposing([sides]))

    @classmethod
    def of_each(
        cls, belief: Belief, hypotheses: Sequence[Hypothesis], which: Indices
    ) -> "Contrast":
        """`which` picks a hypothesis for each examinee."""
        if len(picked := set(which.tolist())) == 1:
            return cls.of(belief, hypotheses[which[0]])
        sides = [
            Supposition(hypotheses[at].skills, hypotheses[at].log_sides, which == at)
            for at in picked
        ]
        return cls(belief.posterior.supposing(sides))

    @classmethod
    def for_own_tasks(
        cls, belief: Belief, hypotheses: Sequence[Hypothesis], which: Indices
    ) -> "Contrast":
        """As `of_each` for the tasks that tap a hypothesis's one skill. Others get no weight.

        It needs no propagation, because such a task's footprint holds the skill.
        """
        model = belief.model
        margins = belief.margins[:, None].repeat(2, axis=1)  # [site cell, side, examinee]
        mass = np.empty(margins.shape[1:])
        for at in set(which.tolist()):
            [skill], truth = hypotheses[at].skills, hypotheses[at].truth
            sides, [theirs] = np.array([truth, 1 - truth]).T, (which == at).nonzero()
            mass[:, theirs] = (belief.marginal(skill)[theirs] @ sides).T
            cells, states = _cells_with(model, skill)
            factors = sides[states, :, None] / np.maximum(mass[:, theirs], TINY)
            margins[np.ix_(cells, np.arange(2), theirs)] *= factors
        return cls(_AtSites(model, margins.reshape(len(margins), -1), log(mass.ravel())))

    @property
    def log_odds(self) -> Array:
        """[examinee], in nats; infinite when the hypothesis is certain either way."""
        log_mass, half = self.both.log_mass, len(self.both.log_mass) // 2
        return log_mass[:half] - log_mass[half:]

    @property
    def probability(self) -> Array:
        return np.asarray(scipy.special.expit(self.log_odds))

    @property
    def certain(self) -> Mask:
        return np.isinf(self.log_odds)

    def expected_weight(self) -> Array:
        """EWOE in centibans, [examinee, task]: the weight expected if the hypothesis is true."""
        return self._expected(*self._margins)

    def expected_weight_against(self) -> Array:
        """The weight expected against the hypothesis if it is false."""
        return self._expected(*self._margins[::-1])

    def mutual_information(self) -> Array:
        """Between each task's outcome and the hypothesis's truth, in bits, [examinee, task]."""
        shares = scipy.special.expit([self.log_odds, -self.log_odds])
        return information_about(self.both, shares)

    @property
    def _margins(self) -> tuple[Array, Array]:
        margins, half = self.both.margins, len(self.both.log_mass) // 2
        return margins[:, :half], margins[:, half:]

    def _expected(self, given: Array, given_not: Array) -> Array:
        weights = self.both.model.outcomes.measure(divergence, given, given_not)
        weights *= CENTIBANS_PER_NAT
        weights[self.certain] = 0  # No answer can move a hypothesis that is already certain.
        return weights


def _cells_with(model: Model, skill: str) -> tuple[Indices, Indices]:
    """The cells of every site that holds the skill, and the skill's state in each."""
    cells, states = [], []
    for ids, site in model.sites.items():
        if skill in ids:
            cells.append(np.arange(site.start, site.stop))
            shape = [model.variables[id].size for id in ids]
            states.append(np.unravel_index(cells[-1] - site.start, shape)[ids.index(skill)])
    return np.concatenate(cells), np.concatenate(states)


def divergence(given: Array, given_not: Array) -> Array:
    """Kullback–Leibler, in nats, from [examinee, outcome, task]. `given_not` is overwritten."""
    # Several times faster than scipy's rel_entr. The floor turns 0/0 and 0/q into terms of zero.
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        terms = np.divide(given, given_not, out=given_not)
    np.log(np.fmax(terms, TINY, out=terms), out=terms)
    terms *= given
    total: Array = np.add.reduce(terms, 1)
    return np.maximum(total, 0, out=total)


def entropy(outcomes: Array) -> Array:
    """In nats, from [examinee, outcome, task]."""
    return np.asarray(-(outcomes * np.log(outcomes + TINY)).sum(axis=1))


def information_about(cases: Posterior | _AtSites, shares: Array) -> Array:
    """Mutual information in bits between each task and which case holds, [examinee, task].

    `cases` has a copy of the batch for each case, and `shares` is [case, examinee].
    """
    outcomes = cases.model.outcomes
    mixed = (cases.margins.reshape(-1, *shares.shape) * shares).sum(axis=1)
    within = outcomes.measure(entropy, cases.margins).reshape(*shares.shape, -1)
    remaining = (within * shares[:, :, None]).sum(axis=0)
    return _bits(outcomes.measure(entropy, mixed) - remaining)


def information_about_skill(belief: Belief, skill: str) -> Array:
    """Mutual information between each task and the skill, in bits, [examinee, task]."""
    if len(belief.model.variables) == 1:
        return information_about_profile(belief)
    return information_about(belief.posterior.in_each_state(skill), belief.marginal(skill).T)


def information_about_profile(belief: Belief) -> Array:
    """Mutual information between each task and the whole profile, in bits, [examinee, task]."""
    outcomes = belief.model.outcomes
    return _bits(
        outcomes.measure(entropy, belief.margins) - outcomes.conditional_entropy(belief.margins)
    )


def value_of_information(belief: Belief, skill: str, utilities: Array) -> Array:
    """The utility that each task is expected to add, [examinee, task].

    `utilities` is [decision, state of the skill].
    """
    marginal = belief.marginal(skill)
    cases = belief.posterior.in_each_state(skill).margins.reshape(-1, *marginal.T.shape)
    # Outcomes are linear in margins, so these predict P(outcome) · E[utility | outcome].
    weighted = np.einsum("cse,es,ds->dce", cases, marginal, utilities)
    informed = belief.model.outcomes.measure(
        lambda *payoffs: np.max(payoffs, axis=0).sum(axis=1), *weighted
    )
    return np.maximum(informed - (marginal @ utilities.T).max(axis=1, keepdims=True), 0)


def _bits(nats: Array) -> Array:
    return np.asarray(np.maximum(nats, 0) / np.log(2))
