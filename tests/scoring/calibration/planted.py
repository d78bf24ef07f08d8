"""Banks and samples whose true structure is known."""

import numpy as np

from itembank.bank.parameters import first_bank
from tests.helpers import compiled
from tests.scoring.calibration.samples import (
    LEVELS,
    calibrated,
    simulated,
    with_gaps,
)

GRADED = {
    "proficiencies": [{"id": "a", "states": LEVELS}, {"id": "b", "parents": "a"}],
    "tasks": [
        {"id": f"t{n}", "observables": [{"parents": "ab"[n % 2], "states": LEVELS[: 2 + (n < 6)]}]}
        for n in range(10)
    ],
}


def two_groups(seed, count=1_500, tasks=12, gap=0.8, bias=0.0):
    rng, group = np.random.default_rng(seed), np.arange(count) % 2
    logits = rng.normal(gap * group)[:, None] - np.linspace(-1, 1.5, tasks)
    logits[:, 3] += bias * group
    right = (rng.logistic(size=logits.shape) < logits).astype(int)
    answers = {f"t{n}": right[:, [n]] for n in range(tasks)}
    columns = {
        "school": ["AB"[each] for each in group],
        "noise": list(map(str, rng.normal(size=count))),
    }
    return first_bank("rasch", dict.fromkeys(answers, 2), None), answers, columns


IDS = list("abcdefghi")
EVERY_PROFILE = {
    "proficiencies": [{"id": id, "parents": IDS[:at]} for at, id in enumerate(IDS)],
    "tasks": [
        {"id": f"t{n}", "observables": [{"parents": [IDS[n % 9], IDS[(n + 1 + n // 9) % 9]]}]}
        for n in range(18)
    ],
}


def fitted(source, count, gaps=0.2):
    bank = compiled(source)
    return calibrated(
        bank, with_gaps(simulated(bank, count), gaps), most_steps=3, prior_weight=50
    ).fit
