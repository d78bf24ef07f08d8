"""The evidence balance sheet: each answer's weight, given the answers above it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.arrays import Array, Indices, Mask
from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.weights import CENTIBANS_PER_NAT, Contrast
from scoring.network.belief import Belief, Observation
from scoring.network.posterior import Posterior, Supposition


@dataclass(frozen=True)
class Entry:
    """One observation's line, with a number for each examinee who has it."""

    examinees: Indices
    weight: Array  # Centibans. Infinite if it settles the hypothesis for certain, and 0 after that.
    probability: Array  # Of the hypothesis, after this observation.


@dataclass(frozen=True)
class BalanceSheet:
    prior: Array  # [examinee]: the hypothesis's probability before the first entry.
    entries: list[Entry]
    belief: Belief


def balance_sheet(
    start: Belief, observations: Sequence[Observation], hypothesis: Hypothesis
) -> BalanceSheet:
    """An answer that the earlier ones make impossible is left out, and weighs nothing."""
    opening = Contrast.of(start, hypothesis)
    log_odds, tables, entries = opening.log_odds, start.posterior.log_tables.copy(), []
    for seen in observations:
        examinees = seen.examinees
        if not examinees.size:
            entries.append(Entry(examinees, np.empty(0), np.empty(0)))
            continue
        # Only those who answered are propagated: adaptive response files are mostly empty.
        answer = Supposition(seen.skills, seen.log_likelihood[:, None], slice(None))
        theirs = Posterior(start.model, tables.take(examinees, axis=1)).supposing([answer])
        true, false = Contrast.of(theirs, hypothesis).both.log_mass.reshape(2, -1)
        possible, before = np.maximum(true, false) > -np.inf, log_odds[examinees]
        tables[:, examinees[possible]] = theirs.log_tables[:, possible]
        log_odds[examinees] = after = np.subtract(true, false, out=before.copy(), where=possible)
        change = np.subtract(after, before, out=np.zeros(len(before)), where=np.isfinite(before))
        entries.append(Entry(examinees, CENTIBANS_PER_NAT * change, scipy.special.expit(after)))
    return BalanceSheet(opening.probability, entries, start.absorb(observations))


def weights_alone(
    start: Belief, observations: Sequence[Observation], hypothesis: Hypothesis
) -> Array:
    """[observation]: the centibans that each of one examinee's answers would weigh if first."""
    [before], weights = Contrast.of(start, hypothesis).log_odds, np.zeros(len(observations))
    if np.isfinite(before):
        alone, size = np.eye(len(observations), dtype=bool), start.model.batch_size
        for first in range(0, len(observations), size):
            belief = given_each(start, observations, alone[first : first + size])
            weights[first : first + size] = Contrast.of(belief, hypothesis).log_odds - before
    return CENTIBANS_PER_NAT * weights


def given_each(start: Belief, observations: Sequence[Observation], sets: Mask) -> Belief:
    """A batch of one examinee's beliefs, each given one set of answers, [set, observation]."""
    copies = start[np.zeros(len(sets), dtype=np.intp)]
    return copies.absorb(
        [
            Observation(seen.skills, np.flatnonzero(has), seen.log_likelihood.repeat(has.sum(), 1))
            for seen, has in zip(observations, sets.T, strict=True)
        ]
    )
