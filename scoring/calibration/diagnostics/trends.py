"""Whether a task's marks rise with strength, stay flat, or fall.

An examinee of strength s, from 0 to 1, expects the share `low + s × (high − low)` of the marks.
Each trend is a prior over `low` and `high`. Only likelihoods are compared, and a likelihood does
not depend on how the tasks were chosen, so unlike a correlation this holds for adaptive tests.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from scoring.arrays import TINY, Array, batches


class Trend(IntEnum):
    RISES = 0
    FLAT = 1
    FALLS = 2


_BANDS = 20  # Strengths are rounded to so many steps, so that a task is a few counts.
_TASKS_AT_ONCE = 500
# Shares are spaced evenly on the arcsine scale, on which a difference (Cohen's h) is as easy to
# see in an easy task as in a middling one. Cohen calls 0.2 small; half of that counts as flat.
_ANGLES, _FLAT = (np.arange(40) + 0.5) * np.pi / 40, 0.1
# Rises are told apart by their size, so that a bank of blunt tasks is not taken for a faulty one.
_RISES = [_FLAT, 0.4, 0.7, 1.0, 1.5]
_TREND_OF = np.array([Trend.FALLS, Trend.FLAT, *[Trend.RISES] * len(_RISES)])  # [size]
# Before a bank's own tasks are counted, so many are taken to have had each trend.
_PRIOR_TASKS = np.array([18.0, 1.0, 1.0])


def _grid() -> tuple[Array, Array]:
    """The log chances of each band's right and wrong, [2 × band, cell], and the prior within each
    trend, split by the size of the gap, [cell, size].
    """
    low, high = (each.ravel() for each in np.meshgrid(_ANGLES, _ANGLES))
    gap, strengths = high - low, np.linspace(0, 1, _BANDS + 1)[:, None]
    right = (1 - strengths) * np.sin(low / 2) ** 2 + strengths * np.sin(high / 2) ** 2
    sizes = np.digitize(gap, [-_FLAT, *_RISES])
    # A sound task seldom rises only a little, so that prior grows gently from the flat ones.
    trends, weights = _TREND_OF[sizes], np.where(gap > _FLAT, np.sin(gap) ** 2, 1)
    weights /= np.bincount(trends, weights)[trends]
    return np.log(np.vstack([right, 1 - right])), weights[:, None] * np.eye(len(_TREND_OF))[sizes]


_LOG_CHANCES, _PRIORS = _grid()
_BY_TREND = np.eye(len(Trend))[_TREND_OF]  # [size, trend]
_LOW, _HIGH = np.exp(_LOG_CHANCES[[0, _BANDS]])


def tally(shares: Array, strengths: Array) -> Array:
    """The marks won and lost in each band of strength, from a number for each examinee."""
    bands = np.rint(strengths * _BANDS).astype(np.intp)
    return np.concatenate([np.bincount(bands, each, _BANDS + 1) for each in (shares, 1 - shares)])


def log_evidence(tallies: Sequence[Array]) -> Array:
    """[tally, trend]: the log marginal likelihood."""
    peaks, likelihoods = _likelihoods(tallies)
    return np.asarray(peaks + np.log(likelihoods @ _BY_TREND + TINY))


def ends(counts: Array) -> tuple[float, float]:
    """The likeliest `low` and `high` for a tally."""
    best = (counts @ _LOG_CHANCES).argmax()
    return float(_LOW[best]), float(_HIGH[best])


def probabilities(tallies: Sequence[Array]) -> Array:
    """[task, trend]. How common each trend is, is estimated from the tasks themselves by EM, so
    that a sound bank raises few false alarms however many tasks it has.
    """
    masses = _PRIORS.sum(axis=0)
    likelihoods = _likelihoods(tallies)[1] / masses
    tasks = prior = _PRIOR_TASKS[_TREND_OF] * masses
    for _ in range(200):
        joint = likelihoods * tasks
        posterior = joint / joint.sum(axis=1, keepdims=True)
        tasks = prior + posterior.sum(axis=0)
    return np.asarray(posterior @ _BY_TREND)


def _likelihoods(tallies: Sequence[Array]) -> tuple[Array, Array]:
    """The peak log-likelihood [tally, 1], and relative to it, prior × likelihood [tally, size]."""
    peaks, found = np.empty((len(tallies), 1)), np.empty((len(tallies), len(_TREND_OF)))
    for rows in batches(len(tallies), _TASKS_AT_ONCE):
        logs = np.array(tallies[rows]) @ _LOG_CHANCES
        peaks[rows] = logs.max(axis=1, keepdims=True)
        found[rows] = np.exp(logs - peaks[rows]) @ _PRIORS
    return peaks, found
