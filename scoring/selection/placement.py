"""Which target to take up next, in a test that has more targets than it can settle one by one.

The order depends on the answers. It first finds how far the examinee has come, and then works
along the edge of what they know.
"""

from collections.abc import Iterable

import numpy as np

from scoring.arrays import Array, Indices, Mask
from scoring.chance import derive, key_of
from scoring.network.belief import Belief, Observation
from scoring.selection.picking import among_best, narrow
from scoring.selection.plan import Plan
from scoring.selection.state import Ground, SelectionState

# After this many failures in a row the tasks get easier, and after this many the test ends.
EASIER_AFTER, LONGEST_RUN = 3, 7
# A class's stage guides this many tasks, in a range that widens until it holds the whole course.
GUIDED_TASKS = 8
# An answer's noise, as a variance added to the target's own. This is that of a task which 85% of
# masters and 15% of others get right: 0.85 × 0.15 / (0.85 − 0.15)².
_ANSWER_NOISE = 0.26
# The target that is asked about counts this many times. Its answer can turn its own decision,
# whereas it moves most others too little to turn theirs.
_OWN_WEIGHT = 5
_SMALL_TILT = 1e-3  # In nats.
_TIES = key_of("ties between targets")


def is_failure(answer: Observation) -> Mask:
    """For each of its examinees: is it likelier with the task's skills at their lowest than at
    their highest? That also suits partial credit and tasks of several parts.
    """
    return np.asarray(answer.log_likelihood[0] > answer.log_likelihood[-1])


def failed_skills(answers: Iterable[Observation]) -> set[str]:
    """The skills of the tasks that one examinee failed."""
    return {id for answer in answers if is_failure(answer)[0] for id in answer.skills}


class Placement:
    def __init__(self, plan: Plan) -> None:
        self._targets, strategy = plan.targets, plan.assembly.strategy
        self._longest = min(plan.stop.max_tasks, len(plan.model.tasks))
        self._budget, self._slowest = plan.stop.max_seconds, plan.assembly.seconds.max()
        self._stages = np.array(strategy.stages, dtype=float)  # NaN for a target with none.
        self._strands = np.zeros((len(strategy.strands), len(plan.targets)))
        for members, targets in zip(self._strands, strategy.strands, strict=True):
            members[list(targets)] = 1

    def focus(
        self, state: SelectionState, probability: Array, open: Mask, askable: Mask
    ) -> tuple[Indices, Indices]:
        """Each test's next target, and the Ground for it. The arrays are [examinee, target]."""
        candidates, _ = narrow(askable, open)
        ground = np.full(len(state), Ground.SETTLES_MOST.value)
        # Each rule gives the targets that it insists on, if any. A later rule overrides.
        for reason, wanted in (
            (Ground.CLASS_STAGE, self._near_stage(state, askable)),
            (Ground.EASIER, self._easier(state, probability, askable)),
            (Ground.NEW_STRAND, self._in_strands_due(state, askable)),
        ):
            applies = wanted.any(axis=1)
            candidates[applies], ground[applies] = wanted[applies], reason.value
        candidates[~candidates.any(axis=1)] = True  # A set length can outlast the targets' tasks.
        gain, seeds = self.expected_gain(state.belief, probability), derive(state.seeds, _TIES)
        return among_best(gain, candidates, 1, seeds, state.length), ground

    def expected_gain(self, belief: Belief, probability: Array) -> Array:
        """How much an answer about each target would settle, [examinee, target].

        Count the true hypotheses, each weighted by how much it is in doubt. The gain is the part
        of that count's variance which the answer would explain.
        """
        variance = probability * (1 - probability)
        doubt = (4 * variance) ** 2
        # Tilting the belief by the count moves each probability by its covariance with the count,
        # so one more propagation gives all the covariances.
        tilted = self._targets.probability(self._targets.tilted(belief, _SMALL_TILT * doubt))
        covariance = (tilted - probability) / _SMALL_TILT + (_OWN_WEIGHT - 1) * doubt * variance
        return np.asarray(covariance**2 / (variance + _ANSWER_NOISE))

    def _near_stage(self, state: SelectionState, askable: Mask) -> Mask:
        """A stage outside the course is ignored, since it must be in some other unit."""
        if state.stage is None or np.isnan(self._stages).all():
            return np.zeros_like(askable)
        first, last = np.nanmin(self._stages), np.nanmax(self._stages)
        guided = (first <= state.stage) & (state.stage <= last) & (state.length < GUIDED_TASKS)
        distance = abs(self._stages - state.stage[:, None])
        nearest = np.fmin.reduce(distance, axis=1, where=askable, initial=np.inf)
        reach = np.maximum(nearest, (last - first) * state.length / GUIDED_TASKS)
        near = askable & (distance <= reach[:, None])
        return np.asarray(near & (guided & (near != askable).any(axis=1))[:, None])

    def _easier(self, state: SelectionState, probability: Array, askable: Mask) -> Mask:
        """Each further failure halves the chance allowed that the examinee lacks the skill."""
        likeliest = probability.max(axis=1, where=askable, initial=0)
        least = np.minimum(1 - 0.5**state.failures, likeliest * (1 - 1e-9))
        struggling = state.failures >= EASIER_AFTER
        return np.asarray(askable & (probability >= least[:, None]) & struggling[:, None])

    def _in_strands_due(self, state: SelectionState, askable: Mask) -> Mask:
        """Strands wait for their turn until the test nears its end. A strand that has waited may
        be far too hard, so it then follows a success, for as long as there is room to choose.
        """
        unvisited = (state.asked @ self._strands.T == 0) & (askable @ self._strands.T > 0)
        owed, left = unvisited.sum(axis=1), self._longest - state.length
        if self._budget:
            left = np.minimum(left, (self._budget - state.seconds) // self._slowest)
        due = (owed >= left) | ((3 * owed >= left) & (state.failures == 0) & (state.length > 0))
        return np.asarray(askable & (unvisited @ self._strands > 0) & due[:, None])
