"""How many verdicts are wrong, from a Q-matrix alone and after a bank has learnt from classes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

import scoring
from benchmarks import banks
from benchmarks.harness import public_data, show
from itembank.analysis.learning import learn
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.editing import with_learnt
from scoring.arrays import NONE, Array, Indices
from scoring.chance import derive
from scoring.design.examinees import Recorded
from scoring.design.simulation import run_batches

CLASS, REPEATS, MOST_REPLAYED = 30, 10, 1_000


@dataclass(frozen=True)
class Data:
    bank: CompiledBank  # From the Q-matrix alone.
    scores: Indices  # [pupil, task]
    truth: Array  # [pupil, skill]: the probability of mastery.

    def answers(self, pupils: Indices) -> dict[str, Indices]:
        return {id: self.scores[pupils, at, None] for at, id in enumerate(self.bank.tasks)}


@dataclass(frozen=True)
class Sat:
    verdict: Indices  # [pupil, skill]
    probability: Array
    answers: dict[str, Indices]  # Only to the tasks that the test asked.
    length: Indices


def _table(*parts: str) -> tuple[list[str], list[str], Array]:
    header, *rows = (line.split(",") for line in public_data(*parts).read_text().splitlines())
    return header[1:], [row[0] for row in rows], np.array([row[1:] for row in rows], dtype=float)


def public(folder: str, model: str | None) -> Data:
    """Truth is the posterior of `model`, fitted to all the answers, or else the true profiles."""
    skills, tasks, q_matrix = _table(folder, "qmatrix.csv")
    _, pupils, scores = _table(folder, "responses.csv")
    if model:
        posteriors = scoring.fit(scores, q_matrix, model=model).scores.posteriors
        truth = np.column_stack([each[:, 1] for each in posteriors.values()])
    else:
        _, known, profiles = _table(folder, "true_profiles.csv")
        truth = profiles[[known.index(pupil) for pupil in pupils]]
    written = [
        {"id": id, "observables": [{"parents": np.array(skills)[row > 0].tolist()}]}
        for id, row in zip(tasks, q_matrix, strict=True)
    ]
    bank = banks.compiled(banks.bank_of([{"id": id} for id in skills], written))
    return Data(bank, scores.astype(np.intp), truth)


def sit(bank: CompiledBank, answers: dict[str, Indices]) -> Sat:
    selector, count = banks.selector(bank), len(next(iter(answers.values())))
    model = selector.plan.model
    done = list(run_batches(selector, Recorded(model, answers, derive(0, np.arange(count)))))
    tasks = np.vstack([each.tasks for each in done])
    asked = {
        id: np.where((tasks == at).any(axis=1, keepdims=True), answers[id], NONE)
        for id, at in model.task_index.items()
    }
    verdict = np.vstack([each.verdict for each in done])
    probability = np.vstack([each.probability for each in done])
    return Sat(verdict, probability, asked, (tasks != NONE).sum(axis=1))


def after_classes(data: Data, classes: list[Indices]) -> CompiledBank:
    """Each class sits the adaptive test in turn, and the bank learns from all so far."""
    bank, given = data.bank, list[dict[str, Indices]]()
    for pupils in classes:
        given.append(sit(bank, data.answers(pupils)).answers)
        answers = {id: np.vstack([each[id] for each in given]) for id in given[0]}
        numbers = np.repeat(np.arange(len(given)), [len(each) for each in classes[: len(given)]])
        bank = compile_bank(with_learnt(data.bank.bank, learn(data.bank, answers, numbers).values))
    return bank


def measures(sat: Sat, truth: Array) -> list[float]:
    """Wrong verdicts, those that the reports claim, the share of skills with one, and length."""
    given, mastered = sat.verdict != 0, sat.verdict > 0
    wrong = np.where(mastered, 1 - truth, truth)[given].mean()
    claimed = np.where(mastered, 1 - sat.probability, sat.probability)[given].mean()
    return [wrong, claimed, given.mean(), sat.length.mean()]


def _on_real_answers() -> Iterator[list[str]]:
    for name, folder, model in [
        ("ECPE", "ecpe", "gdina"),
        ("DTMR (simulated)", "dtmr-simulated", None),
        ("Fractions", "fractions", "dina"),
    ]:
        data = public(folder, model)
        for count in (0, 1, 4):
            found = []
            for seed in range(REPEATS if count else 1):
                order = np.random.default_rng(seed).permutation(len(data.scores))
                bank = after_classes(data, list(order[: count * CLASS].reshape(count, CLASS)))
                others = order[count * CLASS :][: MOST_REPLAYED if count else None]
                found.append(measures(sit(bank, data.answers(others)), data.truth[others]))
            (wrong, claimed, share, length), worst = np.mean(found, axis=0), max(found)[0]
            shares = [f"{each:.1%}" for each in (wrong, worst, claimed, share)]
            yield [name, str(count * CLASS), *shares, f"{length:.1f}"]


def simulated(seed: int, choices: bool) -> tuple[Data, Array]:
    """Eight skills of ten tasks each, and pupils who do not follow the starting values. Also
    returns each pupil's mark in an earlier examination, by which a school makes its sets.
    """
    rng, pupils, skills, each = np.random.default_rng(seed), 3_000, 8, 10
    level = rng.normal(size=(pupils, 1))
    latent = 0.75 * level + 0.66 * rng.normal(size=(pupils, skills))
    truth = latent > rng.normal(0, 0.4, skills)
    guess = rng.uniform(0.02, 0.3, skills * each) + 0.2 * choices
    slip = rng.uniform(0.05, 0.3, skills * each)
    chance = np.where(truth.repeat(each, axis=1), 1 - slip, guess)
    scores = (rng.random(chance.shape) < chance).astype(np.intp)
    choice = {"type": "choice", "prompt": "Which?", "options": list("abcd"), "key": "a"}
    keys = {"question": choice} if choices else {}
    tasks = [banks.sum_task(at, [f"s{at // each}"], **keys) for at in range(skills * each)]
    bank = banks.compiled(banks.bank_of([{"id": f"s{at}"} for at in range(skills)], tasks))
    return Data(bank, scores, truth * 1.0), 0.8 * level[:, 0] + 0.6 * rng.normal(size=pupils)


def wrong_by_verdict(sat: Sat, truth: Array) -> list[float]:
    """The numbers of wrong and of all verdicts: for "likely mastered", then for "not yet"."""
    mastered, not_yet = sat.verdict > 0, sat.verdict < 0
    return [(1 - truth)[mastered].sum(), mastered.sum(), truth[not_yet].sum(), not_yet.sum()]


def main() -> None:
    header = ["Wrong", "In the worst sample", "Claimed", "Skills with a verdict", "Tasks"]
    show("Verdicts on real answers", ["Data", "Pupils learnt from", *header], _on_real_answers())
