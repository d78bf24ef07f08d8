"""A test's answers as one likelihood for each skill, which is how a record takes them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from scoring.arrays import Array
from scoring.learning.dynamics import LEAST_CHANCE
from scoring.network.belief import Belief, Observation

_LEAST_NATS = float(np.log(LEAST_CHANCE))
_MOST_STEPS = 60


def nats_by_skill(start: Belief, answers: Sequence[Observation]) -> dict[str, Array]:
    """For one examinee, the log-likelihood of each state of each skill that was tapped.

    Answers that tap several skills are replaced by the likelihoods that give those skills the same
    posteriors. So a record agrees with the report of the test that it has just taken in.
    """
    model = start.model
    floored = [
        replace(each, log_likelihood=np.maximum(each.log_likelihood, _LEAST_NATS))
        for each in answers
    ]
    single = start.absorb([each for each in floored if len(each.skills) == 1])
    nats = (single.evidence - start.evidence)[:, 0]
    if joint := [each for each in floored if len(each.skills) > 1]:
        sites = [model.sites[id,] for id in sorted({id for each in joint for id in each.skills})]
        cells = np.concatenate([np.arange(site.start, site.stop) for site in sites])
        wanted = single.absorb(joint).margins[cells, 0]
        # Dividing by each cell's standard deviation makes the problem nearly round.
        scale = (wanted * (1 - wanted) + 1e-3) ** -0.5

        def divergence(scaled: Array) -> tuple[float, Array]:
            """From the exact posterior, less a constant, with its gradient. It is convex."""
            evidence = single.evidence.copy()
            evidence[cells, 0] += (added := scaled * scale)
            belief = replace(single, evidence=evidence)
            return belief.log_mass[0] - added @ wanted, (belief.margins[cells, 0] - wanted) * scale

        options = {"maxiter": _MOST_STEPS, "gtol": 1e-3}
        found = scipy.optimize.minimize(
            divergence, np.zeros(len(cells)), jac=True, method="L-BFGS-B", options=options
        )
        nats[cells] += found.x * scale
    tapped = dict.fromkeys(id for each in answers for id in each.skills)
    return {id: nats[model.sites[id,]] for id in tapped}
