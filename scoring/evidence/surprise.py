"""How unusual one examinee's pattern of answers is, for someone of their own profile."""

from collections.abc import Sequence

import numpy as np

from scoring.arrays import TINY, draw
from scoring.network.belief import Belief
from scoring.network.fragments import Fragment

_DRAWS = 2_000


def pattern_probability(belief: Belief, answers: Sequence[tuple[Fragment, int]]) -> float:
    """The posterior predictive chance of answers at least as unlikely as these joint outcomes."""
    if belief.contradicted[0]:
        return 0.0
    rng = np.random.default_rng(0)
    profiles = dict(zip(belief.model.variables, belief.sample(_DRAWS, rng)[0].T, strict=True))
    excess = np.zeros(_DRAWS)
    for task, outcome in answers:
        cells = np.zeros(_DRAWS, dtype=np.intp)
        for variable in task.footprint:
            cells = cells * variable.size + profiles[variable.id]
        chances = task.outcomes[cells]
        replicated = chances[np.arange(_DRAWS), draw(chances, rng.random(_DRAWS))]
        excess += np.log(replicated + TINY) - np.log(chances[:, outcome] + TINY)
    return float((excess <= 1e-9).mean())
