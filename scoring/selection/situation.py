"""What a rule is shown: the compiled assessment, and the tests for which it must decide."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.arrays import Array, Indices, Mask
from scoring.evidence.weights import Contrast, value_of_information
from scoring.selection.plan import Plan, ScaleCut
from scoring.selection.state import SelectionState


@dataclass(frozen=True)
class Situation:
    """The tests that need a task now. What several rules use is computed once, on demand."""

    plan: Plan
    state: SelectionState
    focus: Indices  # [examinee]: the target for which a task is being chosen.
    candidates: Mask  # [examinee, task]

    @cached_property
    def contrast(self) -> Contrast:
        # Where the order is chosen, a task is sought only among those that tap the target.
        of = Contrast.for_own_tasks if self.plan.assembly.strategy.places else Contrast.of_each
        return of(self.state.belief, self.plan.targets.hypotheses, self.focus)

    @cached_property
    def expected_weight(self) -> Array:
        return self.contrast.expected_weight()

    @cached_property
    def expected_weight_against(self) -> Array:
        return self.contrast.expected_weight_against()

    @cached_property
    def value_of_information(self) -> Array:
        about, utilities = self.plan.assembly.about, self.plan.assembly.utilities
        assert about is not None and utilities is not None
        return value_of_information(self.state.belief, about, utilities)

    def of_focus(self, by_target: np.ndarray) -> np.ndarray:
        """Each examinee's value for their own focus, [examinee], from [examinee, target]."""
        return by_target[np.arange(len(self.focus)), self.focus]

    def best(self, values: Array) -> Array:
        """The greatest among the candidates, [examinee]."""
        return np.asarray(values.max(axis=1, where=self.candidates, initial=0))

    def by_cut(self) -> Iterator[tuple[ScaleCut, Mask]]:
        """Each cut that is someone's focus, with those examinees."""
        for target in set(self.focus.tolist()):
            yield self.plan.scale_cuts[target], self.focus == target
