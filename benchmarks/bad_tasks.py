"""Whether calibration names the faults that are planted in real answers, and only those."""

import csv
import time
import tracemalloc
from collections import Counter

import numpy as np

from benchmarks import banks
from benchmarks.harness import public_data, show
from itembank.analysis.calibration.flagged_tasks import faults_of
from itembank.analysis.calibration.options import Options
from itembank.analysis.calibration.run import calibrate
from itembank.analysis.faults import Fault, FaultKind, find_faults
from itembank.bank.compiler import CompiledBank
from itembank.bank.parameters import BankCandidate, first_bank
from itembank.formats.responses.reader import Responses
from scoring.arrays import NONE, Indices
from scoring.calibration.tasks import QMatrix
from scoring.design.examinees import Recorded, Simulees
from scoring.design.simulation import run_batches

DATA_SETS = {"ECPE": "ecpe", "DTMR (simulated)": "dtmr-simulated", "Fractions": "fractions"}
SAMPLES = dict(zip(DATA_SETS, [20, 20, 5], strict=True))  # Eight skills are slow to fit.
_KINDS = [FaultKind.WRONG_KEY, FaultKind.TELLS_NOTHING, FaultKind.DUPLICATE, FaultKind.OTHER_SKILL]
_TITLES = ["Reversed key", "Random answers", "Duplicate", "Wrong skill"]
_MISCOPIED = 0.05  # The share of a duplicate's marks that differ from the original's.
# Is the test adaptive? Then the numbers of attempts, skills and tasks.
_LARGE_BANKS = [(True, 2_000, 40, 400), (False, 10_000, 100, 4_000), (False, 10_000, 400, 4_000)]
_LENGTH, _PLANTED = 30, 10

Answers = dict[str, Indices]


def main() -> None:
    header = ["Answers", "Model", "Examinees", "Samples", "Listed with none planted"]
    header += ["Sound tasks listed", "Reversed key first", *_TITLES]
    rows = (
        _row(name, model, count)
        for name in DATA_SETS
        for model, count in [("bank", 600), ("bank", 120), ("gdina", 600)]
    )
    show("Tasks listed, as mean (most), and samples in which each fault was named", header, rows)
    header = ["Tests", "Attempts", "Skills", "Tasks", "Sound tasks listed", *_TITLES[:2]]
    header += ["Processor seconds", "Peak MB"]
    rows = (_large(*each) for each in _LARGE_BANKS)
    show(f"Large banks, with {_PLANTED} of each fault; the finder alone", header, rows)


def _row(name: str, model: str, count: int) -> list[object]:
    q_matrix, everyone = _read(DATA_SETS[name])
    total = len(next(iter(everyone.values())))
    clean, sound, first, named = [], [], 0, Counter[FaultKind]()
    for seed in range(SAMPLES[name]):
        rng = np.random.default_rng(seed)
        some = rng.permutation(total)[:count]
        answers = {id: each[some] for id, each in everyone.items()}
        clean.append(len(_found(model, q_matrix, answers)))
        new_q_matrix, new_answers, faulty = _plant(q_matrix, answers, rng)
        found = _found(model, new_q_matrix, new_answers)
        sound.append(sum(each.task not in faulty for each in found))
        first += bool(found) and faulty.get(found[0].task) is FaultKind.WRONG_KEY
        named.update(each.kind for each in found if faulty.get(each.task) is each.kind)
    counts = [f"{np.mean(each):.1f} ({max(each)})" for each in (clean, sound)]
    size = [min(count, total), SAMPLES[name]]
    return [name, model, *size, *counts, first, *(named[kind] for kind in _KINDS)]


def _read(folder: str) -> tuple[QMatrix, Answers]:
    def table(name: str) -> list[list[str]]:
        with public_data(folder, name).open(encoding="utf-8") as file:
            return list(csv.reader(file))

    (_, *skills), *rows = table("qmatrix.csv")
    needs = {id: [s for s, n in zip(skills, row, strict=True) if n == "1"] for id, *row in rows}
    _, *columns = zip(*table("responses.csv"), strict=True)
    answers = {id: np.array(cells, dtype=np.intp)[:, None] for id, *cells in columns}
    return QMatrix(skills, needs), answers


def _plant(
    q_matrix: QMatrix, answers: Answers, rng: np.random.Generator
) -> tuple[QMatrix, Answers, dict[str, FaultKind]]:
    """One fault of each kind, in tasks taken at random. The one that is given a wrong skill has a
    single skill, which other tasks need too.
    """
    needs, uses = q_matrix.tasks, Counter(s for each in q_matrix.tasks.values() for s in each)
    ids = rng.permutation(list(needs)).tolist()
    moved = next(id for id in ids if len(needs[id]) == 1 and uses[needs[id][0]] > 1)
    backwards, noise, original = [id for id in ids if id != moved][:3]
    wrong_skill = str(rng.choice([each for each in q_matrix.skills if each not in needs[moved]]))
    planted = {
        backwards: 1 - answers[backwards],
        noise: rng.permutation(answers[noise]),
        "copy": answers[original] ^ (rng.random(answers[original].shape) < _MISCOPIED),
    }
    needs = needs | {moved: [wrong_skill], "copy": needs[original]}
    faulty = dict(zip([backwards, noise, "copy", moved], _KINDS, strict=True))
    return QMatrix(q_matrix.skills, needs), answers | planted, faulty


def _found(model: str, q_matrix: QMatrix, answers: Answers) -> list[Fault]:
    """The model "bank" is what a spreadsheet gives: skills, and starting values."""
    if model == "bank":
        tasks = [{"id": id, "observables": [{"parents": s}]} for id, s in q_matrix.tasks.items()]
        bank = banks.bank_of([{"id": id} for id in q_matrix.skills], tasks)
        candidate = BankCandidate.of(model, banks.compiled(bank))
    else:
        candidate = first_bank(model, dict.fromkeys(answers, 2), q_matrix)
    examinees = [str(n) for n in range(len(next(iter(answers.values()))))]
    options = Options(fit=False, starts=1)
    return faults_of(calibrate([(candidate, Responses(examinees, answers))], options))


def _large(adaptive: bool, attempts: int, skill_count: int, count: int) -> list[object]:
    """Simulees answer by the true tables. The tests and the finder go by starting values."""
    skills = [{"id": f"s{n}", "stage": 4 * n // skill_count} for n in range(skill_count)]
    tasks = [banks.sum_task(n, [f"s{n % skill_count}"]) for n in range(count)]
    rng = np.random.default_rng(0)
    bank = banks.compiled(banks.bank_of(skills, tasks))
    noise = dict(zip(bank.tasks, rng.uniform([0.02, 0.05], [0.2, 0.2], (count, 2)), strict=True))
    chosen = rng.choice(list(bank.tasks), 2 * _PLANTED, replace=False).tolist()
    faulty = dict(zip(chosen, _KINDS[:2] * _PLANTED, strict=True))
    for id, kind in faulty.items():
        noise[id] = 1 - noise[id] if kind is FaultKind.WRONG_KEY else np.array([0.5, 0.5])
    for task in tasks:
        guess, slip = noise[task["id"]].tolist()
        task["observables"][0]["distribution"] = {"type": "gate", "guess": guess, "slip": slip}
    people = Simulees(banks.compiled(banks.bank_of(skills, tasks)).model(bank.tasks), attempts, 0)
    if adaptive:
        given = _given_adaptively(bank, people)
    else:
        given = np.array([rng.choice(count, _LENGTH, replace=False) for _ in range(attempts)])
    answers: Answers = {id: np.full((attempts, 1), NONE, dtype=np.int16) for id in bank.tasks}
    for at, states in enumerate(answers.values()):
        takers = np.flatnonzero((given == at).any(axis=1))
        states[takers, 0] = people.outcomes(takers, at)
    start = time.process_time()
    found = find_faults(bank, answers)
    seconds = time.process_time() - start
    tracemalloc.start()
    find_faults(bank, answers)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    listed = Counter(faulty.get(each.task) for each in found)
    sizes = [f"{each:,}" for each in (attempts, skill_count, count)]
    named = [listed[kind] for kind in (None, *_KINDS[:2])]
    return ["Adaptive" if adaptive else "Random", *sizes, *named, f"{seconds:.1f}", f"{peak:.0f}"]


def _given_adaptively(bank: CompiledBank, people: Simulees) -> Indices:
    """[attempt, position]: each task's place in the bank, or NONE."""
    selector, everyone = (
        banks.selector(bank, stop={"max_tasks": _LENGTH}),
        np.arange(len(people.seeds)),
    )
    whole = {id: people.outcomes(everyone, at)[:, None] for at, id in enumerate(bank.tasks)}
    given = np.full((len(everyone), _LENGTH), NONE)
    for batch in run_batches(selector, Recorded(selector.plan.model, whole, people.seeds)):
        given[batch.people, : batch.tasks.shape[1]] = batch.tasks
    return given
