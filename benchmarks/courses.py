"""Whole courses as banks, from the Common Core's Coherence Map."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.text import slugify

from benchmarks.banks import Plain, bank_of, sum_task
from benchmarks.harness import public_data

# The first and last year of each course. Kindergarten is year 0, and all of high school is year 9.
COURSES = {"5 to 8": (5, 8), "K to 8": (0, 8), "all": (0, 9)}
_YEARS = {"K": 0, "HS": 9}
_DIFFICULTIES = ["medium", "easy", "hard"]


@dataclass(frozen=True)
class Standard:
    id: str
    year: int
    domain: str
    builds_on: tuple[str, ...]  # Only the standards that are in the same course.


def standards(course: str) -> list[Standard]:
    """The standards of one of `COURSES`, each after those that it builds on."""
    first, last = COURSES[course]
    found: dict[str, Standard] = {}
    with public_data("coherence-map", "standards.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            year = int(_YEARS.get(row["grade"], row["grade"]))
            if first <= year <= last:
                builds_on = tuple(id for id in row["builds_on"].split(", ") if id in found)
                found[row["id"]] = Standard(row["id"], year, row["domain"].rstrip("*"), builds_on)
    return list(found.values())


def course_bank(
    skills: Sequence[Standard],
    tasks_each: int = 6,
    *,
    strands: bool = False,
    difficulties: bool = False,
    combined: float = 0.0,
    far: float = 0.0,
    **assessment: Any,
) -> Plain:
    """A bank on starting values, whose skills have only `stage` and `usually_requires`.

    With `strands`, each skill is also part of its domain. With `difficulties`, its tasks are
    medium, easy and hard in turn. The share `combined` of the tasks need one or two more skills,
    listed after their own: neighbours in the map, or for the share `far` of them, any at all.
    """
    rng = np.random.default_rng(0)
    domains = dict.fromkeys(skill.domain for skill in skills if strands)
    proficiencies: list[Plain] = [{"id": slugify(name), "name": name} for name in domains]
    proficiencies += [
        {"id": skill.id, "stage": skill.year}
        | ({"usually_requires": list(skill.builds_on)} if skill.builds_on else {})
        | ({"part_of": slugify(skill.domain)} if strands else {})
        for skill in skills
    ]
    tasks: list[Plain] = []
    for skill in skills:
        others = [each.id for each in skills if each is not skill]
        neighbours = [*skill.builds_on, *(each.id for each in skills if skill.id in each.builds_on)]
        for number in range(tasks_each):
            needed = [skill.id]
            if rng.random() < combined:
                among = others if rng.random() < far else neighbours
                count = min(int(rng.integers(1, 3)), len(among))
                needed += [among[at] for at in rng.choice(len(among), count, replace=False)]
            keys = {"difficulty": _DIFFICULTIES[number % 3]} if difficulties else {}
            tasks.append(sum_task(len(tasks), needed, **keys))
    return bank_of(proficiencies, tasks, **assessment)
