"""How well predictions of right answers came true."""

import numpy as np

from scoring.arrays import Array
from scoring.learning.dynamics import LEAST_CHANCE

_BANDS = 10


def prediction_measures(predicted: Array, right: Array) -> dict[str, float | None]:
    """`right` holds ones and zeros. A measure that the answers cannot support is None."""
    if not len(right):
        return {"answers": 0} | dict.fromkeys(["auc", "log_loss", "calibration_error"])
    given = np.where(right, predicted, 1 - predicted).clip(LEAST_CHANCE)
    band = (predicted * _BANDS).astype(np.intp).clip(max=_BANDS - 1)
    return {
        "answers": len(right),
        "auc": _auc(predicted, right),
        "log_loss": float(-np.log(given).mean()),
        "calibration_error": float(np.abs(np.bincount(band, right - predicted)).sum() / len(right)),
    }


def _auc(predicted: Array, right: Array) -> float | None:
    """The chance that a right answer had a higher prediction than a wrong one. Ties count half."""
    wrong, rights = np.sort(predicted[right == 0]), predicted[right == 1]
    below = np.searchsorted(wrong, rights, "left") + np.searchsorted(wrong, rights, "right")
    return float(below.mean() / (2 * len(wrong))) if len(wrong) and len(rights) else None
