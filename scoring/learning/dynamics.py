"""What is believed of a pupil's skills at first, and how fast they change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from scoring.arrays import Array, Mask, log
from scoring.network.belief import Belief
from scoring.network.model import LEVEL, Model

LEAST_CHANCE = 1e-9  # Nothing about a pupil is so certain that later answers cannot overturn it.


@dataclass(frozen=True, eq=False)
class Prior:
    """Skills with fewer states are padded with zeros. A model with no level gets a constant one."""

    skills: dict[str, int]  # Each one's place.
    sizes: list[int]
    mastered: Mask  # [skill, state]
    chances: Array  # P(state | level), [skill, level, state].
    level: Array
    level_values: Array

    @classmethod
    def of(cls, model: Model) -> "Prior":
        variable = model.variables.get(LEVEL)
        count = variable.size if variable else 1
        given_level = Belief.prior(model, count)
        if variable:
            given_level.evidence[model.sites[LEVEL,]] = log(np.eye(count))
        sizes = [each.size for each in model.skills.values()]
        chances = np.zeros((len(sizes), count, max(sizes)))
        mastered = np.zeros((len(sizes), max(sizes)), dtype=bool)
        for at, (id, skill) in enumerate(model.skills.items()):
            chances[at, :, : skill.size] = np.fmax(given_level.marginal(id), LEAST_CHANCE)
            mastered[at, : skill.size] = skill.mastered
        level = model.proficiencies[LEVEL].table if variable else np.ones(1)
        return cls(
            {id: at for at, id in enumerate(model.skills)},
            sizes,
            mastered,
            chances / chances.sum(axis=-1, keepdims=True),
            np.maximum(level, LEAST_CHANCE),
            np.array(variable.values if variable else [0.0]),
        )

    @cached_property
    def mastery(self) -> Array:
        """P(mastered | level), [skill, level]."""
        return np.asarray((self.chances * self.mastered[:, None]).sum(axis=-1))

    @cached_property
    def if_mastered(self) -> Array:
        return self._within(self.mastered)

    @cached_property
    def if_not(self) -> Array:
        return self._within(~self.mastered)

    def _within(self, states: Mask) -> Array:
        """A skill whose states are all on the other side keeps them, and so never changes side."""
        kept = self.chances * states[:, None]
        kept = np.where(kept.any(axis=-1, keepdims=True), kept, self.chances)
        return np.asarray(kept / kept.sum(axis=-1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Rates:
    """Chances of learning a skill that is not mastered and of forgetting one that is.

    Each array is [skill, level].
    """

    learn_by_answer: Array
    forget_by_answer: Array
    learn_by_teaching: Array
    learn_by_week: Array
    forget_by_week: Array
    # How often, each week, the level moves to each of the values next to it.
    level_drift: float


@dataclass(frozen=True, eq=False)
class Dynamics:
    prior: Prior
    rates: Rates

    def drifted(self, level: Array, weeks: float) -> Array:
        """The level is as likely to fall as to rise, so time alone shows no growth."""
        decay, modes = self._drift
        drifted = modes @ (np.exp(weeks * self.rates.level_drift * decay) * (modes.T @ level))
        return np.asarray(np.maximum(drifted, LEAST_CHANCE))

    @cached_property
    def _drift(self) -> tuple[Array, Array]:
        """The eigenvalues and eigenvectors of a random walk's rates between the level's values."""
        count = len(self.prior.level)
        steps = np.eye(count, k=1) + np.eye(count, k=-1)
        decay, modes = scipy.linalg.eigh(steps - np.diag(steps.sum(axis=1)))
        return decay, modes
