"""Logistic recalibration: a new intercept and slope for the log odds in any table.

It keeps a table's shape: which rows are higher, how states follow each other, and every zero.
"""

import numpy as np

from scoring.arrays import Array, log
from scoring.network import curves


def cumulative_logits(table: Array) -> Array:
    """The log odds of reaching each state above the lowest, [..., step], from [..., state]."""
    below, at_least = table.cumsum(axis=-1)[..., :-1], table[..., ::-1].cumsum(axis=-1)[..., -2::-1]
    return log(at_least) - log(below)


def standardised(logits: Array) -> tuple[Array, float, float]:
    """A task's logits, rescaled so that full marks have −1 for the weakest and 1 for the
    strongest. Also returns the easiness and sharpness that would give the original back.
    """
    low, high = float(logits[..., -1].min()), float(logits[..., -1].max())
    easiness, sharpness = (high + low) / 2, max((high - low) / 2, 1e-6)
    return (logits - easiness) / sharpness, easiness, sharpness


def recalibrated(logits: Array, easiness: Array | float, sharpness: Array | float) -> Array:
    """[..., state], from [..., step]."""
    return curves.logistic(np.asarray(easiness + sharpness * logits), 0.0, 0.0)
