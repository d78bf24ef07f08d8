"""The evidence balance sheet: each answer's weight, given the answers above it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.arrays import Array, Indices
from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.weights import CENTIBANS_PER_NAT, Contrast
from scoring.network.belief import Belief, Observation


@dataclass(frozen=True)
class Entry:
    """One observation's line, with a number for each examinee who has it."""

    examinees: Indices
    weight: Array  # Centibans. Infinite if it proves the case; 0 once the case is proved.
    probability: Array


@dataclass(frozen=True)
class BalanceSheet:
    prior: Array
    entries: list[Entry]
    belief: Belief


def balance_sheet(
    start: Belief, observations: Sequence[Observation], hypothesis: Hypothesis
) -> BalanceSheet:
    opening = Contrast.of(start, hypothesis)
    log_odds, belief, entries = opening.log_odds, start, []
    for seen in observations:
        examinees = seen.examinees
        if not examinees.size:
            entries.append(Entry(examinees, np.empty(0), np.empty(0)))
            continue
        # Only those who answered are propagated: adaptive response files are mostly empty.
        theirs = belief[examinees].absorb([replace(seen, examinees=np.arange(len(examinees)))])
        belief = belief.replacing(examinees, theirs)
        after, before = Contrast.of(theirs, hypothesis), log_odds[examinees]
        change = np.subtract(
            after.log_odds, before, out=np.zeros(len(before)), where=np.isfinite(before)
        )
        log_odds[examinees] = after.log_odds
        entries.append(Entry(examinees, CENTIBANS_PER_NAT * change, after.probability))
    return BalanceSheet(opening.probability, entries, belief)
