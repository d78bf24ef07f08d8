"""Targets, and the one rule by which stopping, reports and simulation judge them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
import scipy

from scoring.arrays import Array, Indices, Mask, Sparse
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.belief import Belief
from scoring.network.model import Model, Skills


class Verdict(IntEnum):
    NOT_YET = -1
    NOT_ENOUGH_EVIDENCE = 0
    LIKELY_MASTERED = 1


class Conclusion(IntEnum):
    """A verdict as it is reported, which sets apart what was only inferred from other skills."""

    LIKELY_MASTERED = Verdict.LIKELY_MASTERED
    NOT_YET = Verdict.NOT_YET
    NOT_ENOUGH_EVIDENCE = Verdict.NOT_ENOUGH_EVIDENCE
    INFERRED_MASTERED = 2
    INFERRED_NOT_YET = -2

    @property
    def key(self) -> str:
        """Its name in JSON."""
        return self.name.lower()


@dataclass(frozen=True)
class Target:
    """A hypothesis to settle, with the probabilities at which it is accepted or rejected."""

    hypothesis: Hypothesis
    accept: float = 0.9
    reject: float = 0.1
    min_tasks: int = 2
    max_tasks: int = 8
    # How many times worse it is to miss a true hypothesis than to accept a false one.
    miss_cost: float = 1.0
    weight: float = 1.0  # Its importance when a fixed form is assembled.
    # Does a task bear on it through a descendant of its skills, or only by tapping one of them?
    descendants_count: bool = True


@dataclass(frozen=True)
class Judgement:
    """Each array is [examinee, target]."""

    probability: Array
    asked: Indices  # How many answers bear on the target.
    side: Indices  # The threshold that the probability has passed, as a Verdict.
    verdict: Indices  # `side` once `min_tasks` answers bear on the target, and 0 until then.

    @property
    def inferred(self) -> Mask:
        """Past a threshold, though no task bore on it."""
        return np.asarray((self.asked == 0) & (self.side != 0))


class Targets:
    """A list of targets on one model, as arrays."""

    def __init__(self, model: Model, targets: Sequence[Target]) -> None:
        self.each = tuple(targets)
        self.hypotheses = [target.hypothesis for target in targets]
        self.accept = np.array([target.accept for target in targets])
        self.reject = np.array([target.reject for target in targets])
        self.min_tasks = np.array([target.min_tasks for target in targets])
        self.max_tasks = np.array([target.max_tasks for target in targets])
        self.miss_cost = np.array([target.miss_cost for target in targets])
        # [target, task]
        self.bearing = np.array(
            [
                (model.bearing_on if each.descendants_count else model.tapping)(
                    each.hypothesis.skills
                )
                for each in targets
            ]
        )
        truths = scipy.sparse.lil_array((len(targets), model.site_cells))
        for row, hypothesis in enumerate(self.hypotheses):
            truths[row, model.sites[hypothesis.skills]] = hypothesis.truth
        self._truths = truths.tocsr()
        self._model = model

    def __len__(self) -> int:
        return len(self.each)

    @cached_property
    def prior(self) -> Array:
        """Each hypothesis's probability before any answer, [target]."""
        return np.asarray(self.probability(Belief.prior(self._model))[0])

    def borne_on_by(self, footprints: Sequence[Skills]) -> Mask:
        """[target, footprint]: `bearing`, for tasks that need not be in the model."""
        taps, (directly, by_descent) = self._model.taps(footprints), self._skills
        return np.asarray(directly @ taps + by_descent @ self._model.with_ancestors(taps) > 0)

    @cached_property
    def _skills(self) -> tuple[Sparse, Sparse]:
        """[target, variable]: each target's skills, and those whose descendants count too."""
        named = self._model.taps([each.skills for each in self.hypotheses]).T.astype(float)
        counts = np.array([[each.descendants_count] for each in self.each])
        return scipy.sparse.csr_array(named), scipy.sparse.csr_array(named * counts)

    def probability(self, belief: Belief) -> Array:
        """Each hypothesis's posterior probability, [examinee, target]."""
        return np.minimum((self._truths @ belief.margins).T, 1.0)

    def tilted(self, belief: Belief, nats: Array) -> Belief:
        """As if this weight of evidence had been added for each hypothesis, [examinee, target]."""
        return replace(belief, evidence=belief.evidence + self._truths.T @ nats.T)

    def judge(self, belief: Belief, asked: Indices) -> Judgement:
        """`asked` counts the answers that bear on each target, [examinee, target]."""
        probability = self.probability(belief)
        side = np.subtract(probability >= self.accept, probability <= self.reject, dtype=np.intp)
        return Judgement(probability, asked.copy(), side, verdict=side * (asked >= self.min_tasks))

    def weighted(self, probability: Array) -> Array:
        """The probability with each true case counted `miss_cost` times, [examinee, target]."""
        return np.asarray(self.miss_cost * probability / (1 + (self.miss_cost - 1) * probability))
