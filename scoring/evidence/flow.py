"""Evidence flow: the weight that passed along each edge (Almond et al. 2015, section 7.2.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.weights import CENTIBANS_PER_NAT
from scoring.network.belief import Belief, Observation
from scoring.network.model import LEVEL, Model

_SUREST = 1 - 1e-12  # Probabilities are clipped to this, so that every edge has a finite width.


@dataclass(frozen=True)
class Flow:
    """Centibans for the positive states of the skill that receives them."""

    up: float  # To the parent, from answers that bear on the child and do not tap the parent.
    down: float  # To the child, from answers that do not bear on it.

    @property
    def stronger(self) -> float:
        return max(self.up, self.down, key=abs)


def flows(
    model: Model, answers: Sequence[tuple[int, Observation]], positive: Mapping[str, Hypothesis]
) -> dict[tuple[str, str], Flow]:
    """By (parent, child), for one examinee. Each answer comes with its task's position."""
    families = (model.proficiencies[id].family for id in model.skills)
    edges = [(parent, id) for *parents, id in families for parent in parents if parent != LEVEL]
    tasks = [task for task, _ in answers]
    bears = {id: model.bearing_on((id,))[tasks] for id in model.skills}
    # One column of the batch for each direction of each edge, holding only its own answers.
    columns = [
        each
        for parent, child in edges
        for each in (
            (parent, bears[child] & ~model.tapping((parent,))[tasks]),
            (child, ~bears[child]),
        )
    ]
    prior, weights = Belief.prior(model), []
    for start in range(0, len(columns), model.batch_size):
        receivers, included = zip(*columns[start : start + model.batch_size], strict=True)
        observations = [
            Observation(
                seen.skills, np.flatnonzero(has), seen.log_likelihood.repeat(has.sum(), axis=1)
            )
            for (_, seen), has in zip(answers, np.transpose(included), strict=True)
        ]
        belief = Belief.prior(model, len(receivers)).absorb(observations)
        for column, id in enumerate(receivers):
            pair = (
                np.array([prior.marginal(id)[0], belief.marginal(id)[column]]) @ positive[id].truth
            )
            before, after = scipy.special.logit(pair.clip(1 - _SUREST, _SUREST))
            weights.append(float(CENTIBANS_PER_NAT * (after - before)))
    return {edge: Flow(*weights[2 * at : 2 * at + 2]) for at, edge in enumerate(edges)}
