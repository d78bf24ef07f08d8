"""What narrowing a course's network costs in accuracy.

Pupils are drawn from the whole network and sit the narrowed one's test. Their answers are then
scored by both: the whole network exactly where it compiles, and by importance sampling.
"""

from collections.abc import Iterator, Mapping
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks import banks
from benchmarks.courses import course_bank, standards
from benchmarks.harness import show
from itembank.bank import width
from itembank.bank.compiler import CompiledBank
from scoring.arrays import NONE, Array, Indices, log
from scoring.chance import draw
from scoring.design.examinees import Recorded
from scoring.design.simulation import run_batches
from scoring.errors import TooWide
from scoring.network.averaging import Conditional, draw_profiles
from scoring.network.belief import Belief, Observation
from scoring.network.narrowing import Narrowed
from scoring.network.profiles import cell_of
from scoring.network.variables import Node

PUPILS, LENGTH, DRAWS = 60, 30, 40_000
_JOINED = {"combined": 0.2, "far": 0.1}
BANKS: dict[str, tuple[str, dict[str, Any]]] = {
    "Years 5 to 8": ("5 to 8", {}),
    "Years K to 8": ("K to 8", {}),
    "All 396": ("all", {}),
    "All 396, with strands and a fifth of tasks on 2 or 3 skills": (
        "all",
        {"strands": True, **_JOINED},
    ),
}

Answers = Mapping[str, int]  # One pupil's, by task.


def main() -> None:
    header = [
        *("Course", "Arcs kept", "Information kept", "Compared"),
        *("Mean difference", "99th percentile", "Largest", "Classified differently", "Right"),
    ]
    title = f"Chances of mastery after {LENGTH} questions, for {PUPILS} pupils"
    show(title, header, (row for name in BANKS for row in _rows(name)))


def _rows(name: str) -> Iterator[list[object]]:
    course, options = BANKS[name]
    plain = course_bank(standards(course), **options)
    narrowed = banks.compiled(plain)
    with patch.object(width, "_narrowed", return_value=Narrowed()):
        whole = banks.compiled(plain)
    skills = [id for id in whole.variables if id not in whole.summaries]
    profiles = draw_profiles({id: Conditional(n) for id, n in whole.proficiencies.items()}, PUPILS)
    truth, tests = np.array([profiles[id] for id in skills]).T, _sit(narrowed, whole, profiles)

    beliefs = [_belief(narrowed, each) for each in tests]
    ours = np.array([[each.marginal(id)[0, 1] for id in skills] for each in beliefs])
    found = [_sampled(narrowed, whole, *each, skills) for each in zip(beliefs, tests, strict=True)]
    sampled, effective = np.array([p for p, _ in found]), np.median([n for _, n in found])
    pairs = {f"Narrowed, sampling ({effective:,.0f} effective draws)": (ours, sampled)}
    try:
        beliefs = [_belief(whole, each) for each in tests]
        exact = np.array([[each.marginal(id)[0, 1] for id in skills] for each in beliefs])
        pairs |= {"Narrowed, exact": (ours, exact), "Sampling, exact": (sampled, exact)}
    except TooWide:
        pass
    account = narrowed.narrowing
    kept = account.arcs - sum(len(each.parents) for each in account.skills.values())
    for compared, (first, second) in pairs.items():
        gaps = abs(first - second)
        yield [
            *(name, f"{kept} of {account.arcs:,}", f"{account.information_kept:.0%}", compared),
            *(f"{each:.3f}" for each in (gaps.mean(), np.quantile(gaps, 0.99), gaps.max())),
            f"{np.mean((first > 0.5) != (second > 0.5)):.1%}",
            ", ".join(f"{np.mean((each > 0.5) == truth):.1%}" for each in (first, second)),
        ]


def _sit(
    narrowed: CompiledBank, whole: CompiledBank, profiles: Mapping[str, Indices]
) -> list[Answers]:
    rng, selector = np.random.default_rng(0), banks.selector(narrowed, stop={"max_tasks": LENGTH})
    answers = {
        id: draw(task.outcomes, cell_of(task.footprint, profiles), rng.random(PUPILS))[:, None]
        for id, task in whole.fragments.items()
    }
    model, tests = selector.plan.model, list[Answers]()
    for batch in run_batches(
        selector, Recorded(model, answers, np.arange(PUPILS, dtype=np.uint64))
    ):
        for pupil, tasks in zip(batch.people, batch.tasks, strict=True):
            ids = [model.tasks[at].id for at in tasks[tasks != NONE]]
            tests.append({id: int(answers[id][pupil, 0]) for id in ids})
    return tests


def _belief(bank: CompiledBank, answers: Answers) -> Belief:
    seen = [Observation.of_states(bank.fragments[id], np.array([[x]])) for id, x in answers.items()]
    return Belief.prior(bank.model(answers)).absorb(seen)


def _sampled(
    narrowed: CompiledBank, whole: CompiledBank, belief: Belief, answers: Answers, skills: list[str]
) -> tuple[Array, float]:
    """The whole network's chances of mastery, and the effective number of draws behind them.

    Profiles are drawn from the narrowed posterior, and weighted by how much likelier the whole
    network makes them. Draws from the prior would nearly all be ruled out by so many answers.
    """
    drawn = belief.sample(DRAWS, np.random.default_rng(0))[0].T
    states = dict(zip(belief.model.variables, drawn, strict=True))

    def log_chance(node: Node, answer: int = NONE) -> Array:
        family = (*node.parents, node.variable)
        own = {} if answer == NONE else {node.variable.id: np.full(DRAWS, answer)}
        return log(node.table).ravel()[cell_of(family, states | own)]

    logs = np.zeros(DRAWS)
    for id in narrowed.narrowing.skills:
        logs += log_chance(whole.proficiencies[id]) - log_chance(narrowed.proficiencies[id])
    for id in answers.keys() & narrowed.narrowing.tasks.keys():
        true, near = (bank.fragments[id].nodes[0] for bank in (whole, narrowed))
        logs += log_chance(true, answers[id]) - log_chance(near, answers[id])
    weights = np.exp(logs - logs.max())
    weights /= weights.sum()
    return np.array([weights @ states[id] for id in skills]), float(1 / (weights @ weights))
