"""Every command from a cold start, on models of awkward shapes, at one size and at ten times it."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import banks
from benchmarks.banks import LEVELS, Plain, bank_of, sum_task
from benchmarks.engine import write_responses
from benchmarks.harness import command, show


def deep_chain(tasks: int) -> Plain:
    skills = [{"id": f"s{at}"} | ({"requires": f"s{at - 1}"} if at else {}) for at in range(100)]
    return bank_of(skills, [sum_task(at, [f"s{at % 100}"]) for at in range(tasks)])


def wide_and_flat(tasks: int) -> Plain:
    skills = [{"id": f"s{at}"} for at in range(100)]
    return bank_of(skills, [sum_task(at, [f"s{at % 100}"]) for at in range(tasks)])


def dense_q_matrix(tasks: int) -> Plain:
    rng, skills = np.random.default_rng(0), [{"id": f"s{at}"} for at in range(12)]
    tapped = (rng.permutation(12)[: rng.integers(1, 6)] for _ in range(tasks))
    return bank_of(
        skills, [sum_task(at, [f"s{each}" for each in ids]) for at, ids in enumerate(tapped)]
    )


def many_state_tasks(tasks: int) -> Plain:
    skills: list[Plain] = [{"id": f"s{at}", "states": LEVELS} for at in range(6)]
    states = [f"level {at}" for at in range(12)]
    return bank_of(
        skills, [sum_task(at, [f"s{at % 6}"], states=states[: 5 + at % 8]) for at in range(tasks)]
    )


SHAPES: dict[str, Callable[[int], Plain]] = {
    "A chain of 100 skills": deep_chain,
    "100 unrelated skills": wide_and_flat,
    "12 skills, a dense Q-matrix": dense_q_matrix,
    "A tree of 200 skills": lambda tasks: banks.hierarchy(tasks, skills=200),
    "Tasks of 5 to 12 states": many_state_tasks,
}


def main() -> None:
    header = [
        "Shape",
        "Tasks",
        "`import_bank --publish`",
        "`score`, 1,000",
        "`explain`, 30",
        "`simulate`, 1,000",
    ]
    show("Commands from a cold start: seconds (peak MB)", header, _rows())


def _rows() -> Iterator[list[object]]:
    command("upgrade")
    with TemporaryDirectory() as folder:
        bank, many, few = (Path(folder, name) for name in ("bank.json", "many.csv", "few.csv"))
        for name, make in SHAPES.items():
            for tasks in (200, 2_000):
                bank.write_text(json.dumps(plain := make(tasks)))
                write_responses(compiled := banks.compiled(plain), 1_000, many)
                write_responses(compiled, 30, few)
                runs = [
                    command("import_bank", bank, "--publish", "--replace"),
                    command("score", bank, many, "--json"),
                    command(
                        "explain",
                        bank,
                        few,
                        "--hypothesis",
                        f"s1>={compiled.variables['s1'].states[1]}",
                        "--json",
                    ),
                    command("simulate", bank, "--json"),
                ]
                yield [
                    name,
                    f"{tasks:,}",
                    *(f"{each.seconds:.1f} ({each.megabytes:.0f})" for each in runs),
                ]
