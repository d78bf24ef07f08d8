import numpy as np

from tests.scoring.calibration.samples import (
    calibrated,
    gates,
    simulated,
)


def test_thirty_pupils_nudge_a_table_and_cannot_wreck_it():
    bank = gates("a", 6)
    answers = simulated(bank, 30) | {"a0": np.zeros((30, 1), dtype=int)}
    gate = calibrated(bank, answers).models[0].changes["a0", "answer"]["distribution"].build()
    assert 0.15 < gate.slip < 0.55
    assert 0.1 < gate.guess < 0.2
