"""Calibration beside R's CDM, the Bayesian fit, large and awkward inputs, and interval coverage."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import expit

from benchmarks.banks import compiled
from benchmarks.engine import write_responses
from benchmarks.harness import Unavailable, command, cpu_seconds, public_data, show
from benchmarks.shapes import SHAPES
from itembank.analysis.calibration.fitting import Fitted, fit_model
from itembank.analysis.calibration.options import Options
from itembank.analysis.calibration.run import calibrate
from itembank.bank.parameters import first_bank
from itembank.formats.responses.q_matrix import read_q_matrix
from itembank.formats.responses.reader import Cells, Responses, responses_from
from itembank.formats.responses.scores import count_scores
from itembank.formats.tables.reader import read_table
from scoring.calibration.estimation.uncertainty import standard_errors
from scoring.calibration.population.model import levels_of
from scoring.calibration.tasks import QMatrix

SKILLS, TASKS = 6, 40


def write_sample(folder: Path, examinees: int, model: str) -> Path:
    """Correlated skills; each has three tasks to itself, and the rest need two or three."""
    rng = np.random.default_rng(1)
    needs: list[tuple[int, ...]] = [(skill,) for skill in range(SKILLS)] * 3 + list(
        combinations(range(SKILLS), 2)
    )
    needs += list(combinations(range(SKILLS), 3))[::3][: TASKS - len(needs)]
    q_matrix = np.array([np.isin(range(SKILLS), each) for each in needs], dtype=int)
    mastered = rng.normal(size=(examinees, 1)) + rng.normal(size=(examinees, SKILLS)) > 0
    share = mastered @ q_matrix.T / q_matrix.sum(axis=1)
    guess, slip = rng.uniform(0.1, 0.3, (2, TASKS))
    chance = guess + (1 - guess - slip) * (share == 1 if model == "dina" else share**1.5)
    folder.mkdir()
    for name, header, cells in [
        ("qmatrix", ["item", *(f"skill{n}" for n in range(SKILLS))], q_matrix),
        ("responses", ["examinee", *map(str, range(TASKS))], rng.random(chance.shape) < chance),
    ]:
        rows = np.column_stack([np.arange(len(cells)), cells])
        np.savetxt(folder / f"{name}.csv", rows, "%d", ",", header=",".join(header), comments="")
    return folder


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        header = ["Data and fit", "Seconds", "MB", "Result"]
        show("Calibration: whole commands, from a cold start", header, _commands(folder))
        header = ["Shape", "Tasks", "Fit, s", "Whole command, s", "MB"]
        show("Calibration: awkward banks and 1,000 examinees, with fit", header, _shapes(folder))
        header = ["Planted difference", "Mean estimate", "Without conditioning", "95% coverage"]
        show("Calibration: a group difference, over 200 samples of 600", header, _coverage())
        header = ["Data", "Model", "Centiban, s", "Log-likelihood", "CDM, s", "Log-likelihood"]
        header += ["Times faster", "With our standard errors"]
        show("Calibration beside R's CDM, in processor time", header, _beside_r(folder))


def _beside_r(scratch: Path) -> Iterator[list[str]]:
    """Both sides are timed from data in memory to estimates, at their default tolerances."""
    if not (rscript := os.environ.get("CENTIBAN_RSCRIPT") or shutil.which("Rscript")):
        raise Unavailable("put Rscript, with the package CDM, on PATH or in CENTIBAN_RSCRIPT")
    for model in ("dina", "gdina"):
        large = write_sample(scratch / model, 50_000, model)
        for name, folder, repeats in [("ECPE", public_data("ecpe"), 5), ("50,000 × 40", large, 1)]:
            files = [folder / "responses.csv", folder / "qmatrix.csv"]
            words = [rscript, Path(__file__).with_suffix(".R"), *files, model, repeats]
            done = subprocess.run(list(map(str, words)), capture_output=True, text=True)
            if done.returncode:
                raise Unavailable(f"R could not run CDM: {done.stderr.strip()}")
            theirs, their_likelihood, version = done.stdout.split()[-3:]
            q_matrix = read_q_matrix(files[1].read_bytes())
            cells = Cells.of(read_table(files[0].read_bytes()))
            candidate = first_bank(model, count_scores(cells, q_matrix), q_matrix)
            answers = responses_from(cells, candidate.compiled.tasks).answers
            work = partial(fit_model, candidate, answers, Options())
            ours = cpu_seconds(work, repeats)
            with_errors = cpu_seconds(partial(_with_standard_errors, work), repeats)
            yield [
                *(name, model, f"{ours:.3f}", f"{work().fit.log_likelihood:.3f}"),
                *(f"{float(theirs):.3f} ({version})", f"{float(their_likelihood):.3f}"),
                *(f"{float(theirs) / each:.0f}" for each in (ours, with_errors)),
            ]


def _with_standard_errors(fitting: Callable[[], Fitted]) -> None:
    """CDM's `din` cannot leave them out, though its `gdina` does."""
    fit = fitting().fit
    standard_errors(fit.parameters, fit.likelihood, fit.point)


def _commands(scratch: Path) -> Iterator[list[str]]:
    large = write_sample(scratch / "large", 500_000, "gdina")
    for name, folder, options in [
        ("500,000 × 40, G-DINA, with fit", large, ["gdina", "--fit"]),
        ("ECPE, Bayesian LCDM, with fit", public_data("ecpe"), ["lcdm", "--mcmc", "--fit"]),
        ("Fractions, G-DINA", public_data("fractions"), ["gdina"]),
        ("PISA reading, G-DINA, with fit", public_data("pisa-reading"), ["gdina", "--fit"]),
        ("TIMSS Austria, DINA, with fit", public_data("timss-austria"), ["dina", "--fit"]),
    ]:
        files = [folder / "responses.csv", "--qmatrix", folder / "qmatrix.csv"]
        done = command("calibrate", *files, "--json", "--model", *options)
        found = json.loads(done.output)
        result = f"log-likelihood {found['log_likelihood']:.2f}, fitted in {found['seconds']:.1f} s"
        if found.get("m2"):
            result += f"; M2 {found['m2']['value']:.1f}, df {found['m2']['df']}"
        if "mcmc" in found:
            result += f"; R-hat {found['mcmc']['r_hat']:.4f}; elpd {found['loo']['elpd']:.1f}"
        result += "" if found["converged"] else "; not converged"
        yield [name, f"{done.seconds:.1f}", f"{done.megabytes:.0f}", result]


def _shapes(scratch: Path) -> Iterator[list[str]]:
    bank, responses = scratch / "bank.json", scratch / "responses.csv"
    for (name, make), tasks in product(SHAPES.items(), (200, 2_000)):
        bank.write_text(json.dumps(plain := make(tasks)))
        write_responses(compiled(plain), 1_000, responses)
        done = command("calibrate", responses, "--bank", bank, "--fit", "--json")
        seconds = json.loads(done.output)["seconds"]
        yield [name, f"{tasks:,}", f"{seconds:.1f}", f"{done.seconds:.1f}", f"{done.megabytes:.0f}"]


def _coverage(samples: int = 200, count: int = 600, tasks: int = 10) -> Iterator[list[str]]:
    """Each sample is calibrated afresh, and then regressed on its plausible values."""
    rng, ids, group = np.random.default_rng(2), list(map(str, range(tasks))), np.arange(count) % 2
    people, background = list(map(str, range(count))), {"group": list(map(str, group))}
    for model, planted in [("rasch", 0.5), ("dina", 0.2)]:
        q_matrix = QMatrix(["skill"], {id: ["skill"] for id in ids})
        candidate, found = first_bank(model, dict.fromkeys(ids, 2), q_matrix), []
        for seed in range(samples):
            if model == "rasch":
                ability = rng.normal(planted * group)
                chance = expit(ability[:, None] - np.linspace(-1.5, 1.5, tasks))
            else:
                mastered = rng.random(count) < 0.4 + planted * group
                chance = np.where(mastered, 0.7, 0.3)[:, None].repeat(tasks, axis=1)
            right = (rng.random(chance.shape) < chance).astype(np.intp)
            answers = {id: right[:, [at]] for at, id in enumerate(ids)}
            sample = [(candidate, Responses(people, answers, background))]
            options = Options(fit=False, seed=seed, background=["group"])
            [effect] = next(iter(calibrate(sample, options).regressions.values())).coefficients
            plain = calibrate(sample, Options(fit=False, seed=seed, plausible_values=True))
            [variable] = candidate.compiled.variables.values()
            values = levels_of(variable)[plain.plausible_values]
            shrunk = values[:, group == 1].mean() - values[:, group == 0].mean()
            found.append([effect.mean, shrunk, effect.low < planted < effect.high])
        yield [f"{planted} ({model})", *(f"{each:.3f}" for each in np.mean(found, axis=0))]
