"""Random numbers that depend only on a seed and a key, never on the order of asking.

So a test makes the same choices alone as in a batch, and a simulated examinee gives a task the
same answer whichever assessment asks it.
"""

from hashlib import blake2b

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scoring.arrays import Array

Seeds = NDArray[np.uint64]


def key_of(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest())


def derive(seeds: ArrayLike, keys: ArrayLike) -> Seeds:
    """New seeds, by the SplitMix64 generator's mixing function."""
    mixed = np.array(seeds, dtype=np.uint64, ndmin=1)
    mixed = mixed + (np.array(keys, dtype=np.uint64, ndmin=1) + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> 27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(mixed ^ (mixed >> 31), dtype=np.uint64)


def uniform(seeds: ArrayLike, keys: ArrayLike) -> Array:
    """In [0, 1)."""
    return (derive(seeds, keys) >> 11) * 2.0**-53
