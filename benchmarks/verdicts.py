"""How many verdicts are wrong, from a Q-matrix alone and after a bank has learnt from classes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.core.management import call_command

import scoring
from benchmarks import banks, seeding
from benchmarks.harness import public_data, show
from cat_app.delivery.answering import submit
from cat_app.delivery.models import is_unreliable
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from itembank.analysis.learning import learn
from itembank.authoring.storing import import_bank
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.editing import with_learnt
from itembank.releases.publishing import publish
from scoring.arrays import NONE, Array, Indices
from scoring.chance import derive
from scoring.design.examinees import Recorded
from scoring.design.simulation import run_batches

CLASS, REPEATS, MOST_REPLAYED = 30, 20, 1_000
_SET = 200
_PROMPT = "What do you get when you divide a whole number by itself?"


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


def simulated(seed: int, choices: bool) -> tuple[Data, dict[str, Indices]]:
    """Eight skills of ten tasks each, and pupils who do not follow the starting values.

    Also returns the school's sets: the top and bottom thirds in an examination that correlates
    0.8 with the pupils' level.
    """
    rng, pupils, skills, each = np.random.default_rng(seed), 3_000, 8, 10
    level = rng.normal(size=(pupils, 1))
    latent = 0.75 * level + 0.66 * rng.normal(size=(pupils, skills))
    truth = latent > rng.normal(0, 0.4, skills)
    guess = rng.uniform(0.02, 0.3, skills * each) + 0.2 * choices
    slip = rng.uniform(0.05, 0.3, skills * each)
    chance = np.where(truth.repeat(each, axis=1), 1 - slip, guess)
    scores = (rng.random(chance.shape) < chance).astype(np.intp)
    question: banks.Plain = {"type": "number", "prompt": _PROMPT, "key": "1"}
    question |= {"type": "choice", "options": list("1234"), "shuffle": False} if choices else {}
    tasks = [banks.sum_task(at, [f"s{at // each}"], question=question) for at in range(len(slip))]
    bank = banks.compiled(banks.bank_of([{"id": f"s{at}"} for at in range(skills)], tasks))
    mark, everyone = 0.8 * level[:, 0] + 0.6 * rng.normal(size=pupils), np.arange(pupils)
    sets = {"mixed": everyone, "top": everyone[mark > 0.43], "bottom": everyone[mark < -0.43]}
    return Data(bank, scores, truth.astype(float)), sets


def rush(data: Data, bank: CompiledBank, pupils: Indices) -> tuple[Indices, int]:
    """Through delivery, they answer six tasks in earnest and the rest at random. A guess takes a
    lognormal time, with a median of 1.5 s. Returns the verdicts, and how many were flagged.
    """
    release = publish(import_bank(bank.bank, replace=True).assessments.get())
    assignment, rng = seeding.assigned(len(pupils), release), np.random.default_rng(0)
    results = []
    for pupil, examinee in zip(pupils, assignment.school_class.examinees.all(), strict=True):
        with locked(start_assigned(examinee, assignment).pk) as sitting:
            while step := sitting.current:
                [part] = sitting.release.tasks[step.task].parts
                right, seconds = data.scores[pupil, int(step.task[1:])], 20.0
                if step.position > 6:
                    right, seconds = rng.random() < part.question.guess, 1.5 * rng.lognormal(0, 0.4)
                answer = part.question.right_answer() if right else part.question.wrong_answer()
                typed = {part.id: part.question.as_typed(answer, step.orders.get(part.id, []))}
                submit(sitting, step.position, typed, seconds=seconds)
        results.append(sitting.attempt.result)
    flagged = sum(is_unreliable(each) for each in results)
    return np.array([each["verdict"] for each in results]), flagged


def wrong_by_verdict(verdict: Indices, truth: Array) -> Array:
    """The numbers of wrong and of all verdicts: for "likely mastered", then for "not yet"."""
    mastered, not_yet = verdict > 0, verdict < 0
    return np.array(
        [(1 - truth)[mastered].sum(), mastered.sum(), truth[not_yet].sum(), not_yet.sum()]
    )


def _in_sets() -> Iterator[list[str]]:
    for kind, choices in [("Typed", False), ("Choices", True)]:
        counts: dict[str, Array] = defaultdict(lambda: np.zeros(4))
        flagged = 0
        for seed in range(REPEATS):
            data, sets = simulated(seed, choices)
            bank = after_classes(data, [sets["mixed"][:CLASS]])
            for name, members in sets.items():
                pupils = members[-_SET:]
                verdict = sit(bank, data.answers(pupils)).verdict
                counts[name] += wrong_by_verdict(verdict, data.truth[pupils])
            verdict, noticed = rush(data, bank, rushers := sets["mixed"][-CLASS:])
            counts["rushers"] += wrong_by_verdict(verdict, data.truth[rushers])
            flagged += noticed
        for name, (wrong, mastered, wrong_not_yet, not_yet) in counts.items():
            name += f" ({flagged} of {REPEATS * CLASS} flagged)" if name == "rushers" else ""
            pairs = [(wrong, mastered), (wrong_not_yet, not_yet)]
            yield [kind, name, *(f"{a / b:.1%} of {b:,.0f}" if b else "none" for a, b in pairs)]


def _drag() -> Iterator[list[str]]:
    """How far the tasks' chances of a right answer lie above those learnt from mixed classes."""
    for first, second in [
        (["mixed"], ["top"]),
        (["mixed"], ["bottom"]),
        ([], ["top"]),
        ([], ["bottom"]),
    ]:
        shifts, raw = [], []
        for seed in range(REPEATS):
            data, sets = simulated(seed, choices=True)
            chances, marks = [], []
            for names in (first + second, [*first, "mixed"]):
                classes = [sets[n][CLASS * at * 5 :][:CLASS] for at, n in enumerate(names)]
                tasks = after_classes(data, classes).fragments.values()
                chances.append(np.mean([task.outcomes[:, 1] for task in tasks]))
                marks.append(data.scores[np.concatenate(classes)].mean())
            shifts.append(chances[0] - chances[1])
            raw.append(marks[0] - marks[1])
        yield [", then ".join(first + second), f"{np.mean(raw):+.3f}", f"{np.mean(shifts):+.3f}"]


def main() -> None:
    call_command("migrate", verbosity=0)
    header = ["Wrong", "In the worst sample", "Claimed", "Skills with a verdict", "Tasks"]
    show("Verdicts on real answers", ["Data", "Pupils learnt from", *header], _on_real_answers())
    header = ["Questions", "Pupils", "Wrong “likely mastered”", "Wrong “not yet”"]
    show("Each verdict, after one mixed class", header, _in_sets())
    show("Learning from sets", ["Classes", "Change in marks", "Change in the tasks"], _drag())
