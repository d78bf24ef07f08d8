"""How well, and how fast, real pupils' next answers are predicted from a history."""

import csv
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import scipy

from benchmarks.harness import command, public_data, show
from scoring.arrays import Array


def main() -> None:
    train, test = (public_data("assistments", f"{name}.csv") for name in ("train", "test"))
    costs = []
    with TemporaryDirectory() as folder:
        for bank in (Path(folder, "bank.yaml"), Path(folder, "bank.json")):
            fitted = command("calibrate", train, "--history", "--output", bank)
            tracked = command("track", bank, test, "--json")
            for name, run in [("calibrate --history", fitted), ("track --json", tracked)]:
                figures = (run.seconds, run.cpu_seconds, run.megabytes)
                costs.append([f"`{name}`", bank.suffix, *(f"{each:.0f}" for each in figures)])
    show("ASSISTments 2009: whole commands", ["Command", "Bank", "Seconds", "CPU s", "MB"], costs)

    found = json.loads(tracked.output)
    with test.open(newline="") as file:
        right = np.array([int(row["mark"]) for row in csv.DictReader(file)])
    slope = _calibration_slope(np.array([each["predicted"] for each in found["answers"]]), right)
    measures = [found["measures"][name] for name in ("auc", "log_loss", "calibration_error")]
    header = ["Answers", "AUC", "Log loss", "Calibration error", "Calibration slope"]
    row = [f"{len(right):,}", *(f"{each:.4f}" for each in (*measures, slope))]
    show("ASSISTments 2009: the next answer of unseen pupils", header, [row])


def _calibration_slope(predicted: Array, right: Array) -> float:
    """Of a logistic regression on the predictions' log odds. Below 1, they are too sure."""
    logits = scipy.special.logit(predicted)

    def loss(line: Array) -> float:
        return float(np.logaddexp(0, (1 - 2 * right) * (line[0] + line[1] * logits)).mean())

    return float(scipy.optimize.minimize(loss, [0, 1]).x[1])
