"""Measures of agreement between true and assigned classes (Almond et al. 2015, section 7.5)."""

from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices


@dataclass(frozen=True)
class Agreement:
    """`matrix` holds shares that sum to 1, [true class, assigned class], lowest class first.

    A measure whose denominator is zero is None.
    """

    matrix: Array

    @classmethod
    def between(cls, true: Indices, assigned: Indices, classes: int) -> "Agreement":
        counts = np.bincount(true.astype(np.intp) * classes + assigned, minlength=classes**2)
        return cls(counts.reshape(classes, classes) / len(true))

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.matrix))

    @property
    def kappa(self) -> float | None:
        """Cohen's: the gain over two classifiers that agree only by chance."""
        return self._kappa(np.eye(len(self.matrix)))

    @property
    def weighted_kappa(self) -> float | None:
        """With credit for near misses, falling linearly with their distance."""
        classes = np.arange(len(self.matrix))
        return self._kappa(1 - abs(classes[:, None] - classes) / classes[-1])

    @property
    def lambda_(self) -> float | None:
        """Goodman and Kruskal's: the gain over putting everyone in the commonest class."""
        commonest = self.matrix.sum(axis=1).max()
        return _ratio(self.accuracy - commonest, 1 - commonest)

    @property
    def sensitivity(self) -> float | None:
        return _ratio(self.matrix[-1, -1], self.matrix[-1].sum())

    @property
    def specificity(self) -> float | None:
        return _ratio(self.matrix[0, 0], self.matrix[0].sum())

    @property
    def positive_predictive_value(self) -> float | None:
        return _ratio(self.matrix[-1, -1], self.matrix[:, -1].sum())

    @property
    def negative_predictive_value(self) -> float | None:
        return _ratio(self.matrix[0, 0], self.matrix[:, 0].sum())

    @property
    def type_i_error(self) -> float:
        """The share of everyone who is placed too high."""
        return float(np.triu(self.matrix, 1).sum())

    @property
    def type_ii_error(self) -> float:
        """The share of everyone who is placed too low."""
        return float(np.tril(self.matrix, -1).sum())

    def _kappa(self, credit: Array) -> float | None:
        by_chance = self.matrix.sum(axis=1) @ credit @ self.matrix.sum(axis=0)
        return _ratio((credit * self.matrix).sum() - by_chance, 1 - by_chance)


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole > 1e-12 else None
