"""Evidence flow: the weight that passed along each edge (Almond et al. 2015, section 7.2.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from scoring.arrays import log
from scoring.evidence.balance import given_each
from scoring.evidence.hypotheses import Hypothesis
from scoring.evidence.weights import CENTIBANS_PER_NAT
from scoring.network.belief import Belief, Observation
from scoring.network.model import LEVEL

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
    prior: Belief, answers: Sequence[tuple[int, Observation]], positive: Mapping[str, Hypothesis]
) -> dict[tuple[str, str], Flow]:
    """By (parent, child), for one examinee, along the model's edges among the `positive` skills.

    Each answer comes with its task's position, and `prior` is the belief before them all.
    """
    model = prior.model
    edges = [
        (parent, id)
        for id in positive
        for parent in model.proficiencies[id].family[:-1]
        if parent in positive
    ]
    tasks, observations = [task for task, _ in answers], [seen for _, seen in answers]
    bears = {id: model.bearing_on((id,))[tasks] for id in positive}
    # For each direction of each edge, the skill that receives and the answers that it is sent.
    messages = [
        (receiver, tuple(sent.tolist()))
        for parent, child in edges
        for receiver, sent in (
            (parent, bears[child] & ~model.tapping((parent,))[tasks]),
            (child, ~bears[child]),
        )
    ]
    # Most edges of a course carry the same answers as others, so each set is absorbed once.
    sets = list(dict.fromkeys(sent for _, sent in messages))
    start, weights = _at_likeliest_level(prior, observations), {}
    for first in range(0, len(sets), model.batch_size):
        columns = {sent: at for at, sent in enumerate(sets[first : first + model.batch_size])}
        belief = given_each(start, observations, np.array(list(columns), dtype=bool))
        for id, sent in messages:
            if sent in columns:
                pair = np.array([start.marginal(id)[0], belief.marginal(id)[columns[sent]]])
                chances = (pair @ positive[id].truth).clip(1 - _SUREST, _SUREST)
                before, after = scipy.special.logit(chances)
                weights[id, sent] = float(CENTIBANS_PER_NAT * (after - before))
    up, down = ([weights[each] for each in messages[side::2]] for side in (0, 1))
    return dict(zip(edges, map(Flow, up, down), strict=True))


def _at_likeliest_level(prior: Belief, observations: Sequence[Observation]) -> Belief:
    """The prior, with any level held at its most probable value.

    Every answer reaches every skill through the level. Holding it still keeps that evidence from
    being credited to edges that it never passed along.
    """
    if LEVEL not in prior.model.variables:
        return prior
    [chances] = prior.absorb(observations).marginal(LEVEL)
    known = np.eye(len(chances))[chances.argmax()]
    return prior.absorb([Observation((LEVEL,), np.arange(1), log(known)[:, None])])
