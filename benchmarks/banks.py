"""Banks made to order for benchmarks."""

from typing import Any

import numpy as np

from itembank.bank.assembly import prepare_selector
from itembank.bank.assessments import AssessmentSpec
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.schema import Bank
from scoring.selection.selector import Selector

Plain = dict[str, Any]

LEVELS = ["low", "medium", "high"]


def compiled(bank: Plain) -> CompiledBank:
    return compile_bank(Bank.checked(bank))


def selector(bank: CompiledBank, **assessment: Any) -> Selector:
    return prepare_selector(bank, AssessmentSpec.checked({"id": "test"} | assessment))


def bank_of(skills: list[Plain], tasks: list[Plain], **assessment: Any) -> Plain:
    assessments = [{"id": "test"} | assessment]
    return {
        "format": 1,
        "id": "benchmark",
        "proficiencies": skills,
        "tasks": tasks,
        "assessments": assessments,
    }


def sum_task(number: int, parents: list[str], **keys: Any) -> Plain:
    """A task whose answer can be read off its prompt, so that a script can take the test."""
    question = {"type": "number", "prompt": f"What is ${number} + 1$?", "key": str(number + 1)}
    return {"id": f"t{number}", "observables": [{"parents": parents, "question": question} | keys]}


def hierarchy(tasks: int, skills: int = 42, seed: int = 0) -> Plain:
    """Three-level skills in a tree, like ACED's. A fifth of the tasks also tap a second skill:
    the first one's parent or its next sibling.
    """
    rng = np.random.default_rng(seed)
    parent = {at: (at - 1) // 4 for at in range(1, skills)}
    proficiencies = [
        {"id": f"s{at}", "name": f"Skill number {at}", "states": LEVELS, "mastery": "medium"}
        | ({"part_of": f"s{parent[at]}"} if at else {})
        for at in range(skills)
    ]
    made = []
    for number in range(tasks):
        tapped = [1 + number % (skills - 1)]
        if rng.random() < 0.2:
            sibling = parent.get(tapped[0] + 1) == parent[tapped[0]] and rng.random() < 0.5
            tapped.append(tapped[0] + 1 if sibling else parent[tapped[0]])
        curve = {"type": "logistic", "slope": rng.uniform(1.5, 3), "difficulty": rng.normal(0, 0.7)}
        made.append(sum_task(number, [f"s{at}" for at in tapped], distribution=curve))
    return bank_of(proficiencies, made)


def irt_bank(a: np.ndarray, b: np.ndarray, c: np.ndarray, areas: int = 1) -> Plain:
    """3PL items on one scale, in cells a tenth wide."""
    theta = {"id": "theta", "scale": {"low": -4.5, "high": 4.5, "cells": 90}}
    curves = [
        {"type": "logistic", "slope": slope, "difficulty": difficulty, "guess": guess}
        for slope, difficulty, guess in zip(a.tolist(), b.tolist(), c.tolist(), strict=True)
    ]
    tasks = [
        sum_task(at, ["theta"], distribution=curve) | {"features": {"area": str(at % areas)}}
        for at, curve in enumerate(curves)
    ]
    return bank_of([theta], tasks)


def nydick_items(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Nydick's (2016) moderate bank of 750, with guessing fixed at a quarter."""
    rng = np.random.default_rng(seed)
    return rng.lognormal(0.38, 0.25, 750), rng.normal(0, 1.5, 750), np.full(750, 0.25)
