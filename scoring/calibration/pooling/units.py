"""The tables that are learnt, as functions of each unit's easiness and log sharpness."""

from collections.abc import Sequence

import numpy as np
import scipy

from scoring.arrays import Array, Indices
from scoring.calibration.estimation.likelihood import logarithm
from scoring.network.recalibration import recalibrated

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(7)
# Logits are kept finite for differentiating. Beyond this, a curve is flat to double precision.
_LARGEST_LOGIT = 50.0


class Tables:
    """Many tables' cells, end to end. Tables with as many states are worked out together."""

    def __init__(self, logits: Sequence[Array], units: Indices) -> None:
        """`logits` has [row, step] for each table, and `units` whose parameters it takes."""
        sizes = np.array([len(each) * (each.shape[1] + 1) for each in logits], dtype=np.intp)
        self.unit = np.repeat(units, sizes)  # [cell]
        steps = np.repeat([each.shape[1] for each in logits], sizes)
        self._stacks = [
            (
                np.flatnonzero(steps == count).reshape(-1, count + 1),
                np.vstack([each for each in logits if each.shape[1] == count]),
            )
            for count in np.unique(steps)
        ]

    def logs(self, point: Array) -> tuple[Array, Array]:
        """Each cell's log probability [cell], and its derivatives [2, cell], at [unit, 2]."""
        logs, derivatives = np.empty(len(self.unit)), np.empty((2, len(self.unit)))
        for cells, logits in self._stacks:
            easiness, log_sharpness = point[self.unit[cells[:, :1]]].transpose(2, 0, 1)
            table = recalibrated(logits, easiness, np.exp(log_sharpness))
            spread = np.exp(log_sharpness) * logits.clip(-_LARGEST_LOGIT, _LARGEST_LOGIT)
            reached = scipy.special.expit(easiness + spread)
            density = reached * (1 - reached) * np.isfinite(logits)
            # A state gains what reaches its step, and loses what reaches the next.
            slopes = -np.diff([density, density * spread], prepend=0, append=0)
            logs[cells] = logarithm(table)
            derivatives[:, cells] = np.divide(slopes, table, out=slopes * 0, where=table > 1e-12)
        return logs, derivatives


def averaged(mean: Array, covariance: Array, reach: Array) -> Array:
    """The easiness and sharpness, [unit, 2], of each table averaged over what is still unknown.

    They match the average exactly where the starting logit is ±`reach`, [unit].
    """
    grid = np.stack(np.meshgrid(_NODES, _NODES)).reshape(2, -1)
    weights = np.outer(_WEIGHTS, _WEIGHTS).ravel() / _WEIGHTS.sum() ** 2
    root = np.linalg.cholesky(covariance + 1e-12 * np.eye(2))
    easiness, log_sharpness = (mean[:, :, None] + root @ grid).transpose(1, 0, 2)
    spread = np.exp(log_sharpness) * reach[:, None]
    ends = scipy.special.expit([easiness - spread, easiness + spread]) @ weights
    low, high = scipy.special.logit(ends)
    return np.column_stack([(high + low) / 2, (high - low) / 2 / reach])
