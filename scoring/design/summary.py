"""What a simulation shows: how long tests were, how they used the pool, and how right they were."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.arrays import NONE, Array, Indices, Mask
from scoring.design.agreement import Agreement
from scoring.design.conclusions import Reliability, conclusions_of
from scoring.design.examinees import NO_DEPARTURES, Departures, Examinees, Recorded, Simulees
from scoring.design.simulation import run_batches
from scoring.evidence.verdicts import Conclusion
from scoring.selection.selector import Selector
from scoring.selection.state import Relaxed, StopReason

# Told the number of tests that have just finished. It may raise to abandon the run.
OnProgress = Callable[[int], None]

_BANDS_OF_A_SCALE = 16
_COPIED_TO_RUN = "length", "stop", "accepted", "broke_constraint", "relaxed", "switches", "lessons"


@dataclass(frozen=True)
class Run:
    """A few numbers for each test, so that very many fit in memory."""

    length: Indices
    stop: Indices
    accepted: Mask  # [person, target]
    conclusion: Indices  # [person, target]: a Conclusion.
    broke_constraint: Mask
    relaxed: Indices
    switches: Indices
    lessons: Indices
    likeliest: Indices  # [person, skill]: the most probable state.
    estimate: Array  # [person, skill]: the posterior mean of its values.
    uses: Indices  # [task]
    expected: dict[str, Array]  # By skill, summed posteriors, [true state, state].
    tasks: Indices | None = None  # [person, position], NONE after the end. Kept only for a replay.

    @property
    def settled(self) -> Mask:
        """[person, target]: did it get a verdict?"""
        return np.asarray(abs(self.conclusion) == Conclusion.LIKELY_MASTERED.value)

    @property
    def exposure(self) -> Array:
        return self.uses / len(self.length)

    @property
    def exposure_chi_squared(self) -> float:
        """How unevenly the pool was used; 0 if every task was given equally often."""
        even = self.exposure.mean()
        return float(((self.exposure - even) ** 2).sum() / even) if even else 0.0

    @property
    def stop_reasons(self) -> dict[str, int]:
        counts = np.bincount(self.stop, minlength=max(StopReason) + 1)
        return {reason.name.lower(): int(counts[reason]) for reason in StopReason if counts[reason]}

    @property
    def relaxations(self) -> dict[str, float]:
        """The share of tests in which each rule gave way."""
        return {str(rule.name).lower(): float((self.relaxed & rule > 0).mean()) for rule in Relaxed}


def run_tests(
    selector: Selector, examinees: Examinees, on_progress: OnProgress = lambda done: None
) -> Run:
    model, columns = selector.plan.model, defaultdict(list)
    uses, expected = np.zeros(len(model.tasks), dtype=np.intp), dict[str, Array]()
    for sitting in run_batches(selector, examinees):
        for name in _COPIED_TO_RUN:
            columns[name].append(getattr(sitting, name))
        belief = sitting.belief
        likeliest = [belief.marginal(id).argmax(axis=1) for id in model.skills]
        estimate = [belief.mean_and_sd(id)[0] for id in model.skills]
        columns["conclusion"].append(conclusions_of(sitting))
        if isinstance(examinees, Recorded):
            columns["tasks"].append(sitting.tasks)
        columns["likeliest"].append(np.array(likeliest, dtype=np.int16).T)
        columns["estimate"].append(np.array(estimate, dtype=np.float32).T)
        uses += np.bincount(sitting.tasks[sitting.tasks != NONE], minlength=len(uses))
        for id, variable in model.skills.items():
            if isinstance(examinees, Simulees) and not variable.scale:
                sums = expected.setdefault(id, np.zeros((variable.size, variable.size)))
                np.add.at(sums, examinees.profiles[id][sitting.people], belief.marginal(id))
        on_progress(len(sitting.people))
    joined = {name: np.concatenate(parts) for name, parts in columns.items()}
    return Run(**joined, uses=uses, expected=expected)


@dataclass(frozen=True)
class Level:
    """The tests of those whose true level is one state, or one band of a scale."""

    label: str
    share: float
    mean_length: float
    error: float  # The share of decisions about the skill that were wrong.


@dataclass(frozen=True)
class SkillSummary:
    levels: list[Level]
    # On a scale only the mean squared error is given, and elsewhere only the matrices.
    mean_squared_error: float | None = None
    accuracy: Agreement | None = None
    expected_accuracy: Agreement | None = None
    consistency: Agreement | None = None


@dataclass(frozen=True)
class Summary:
    run: Run
    accuracy: float
    verdicts: Reliability
    targets: list[Agreement]
    target_consistency: list[Agreement]
    skills: dict[str, SkillSummary]


def simulate(
    selector: Selector,
    count: int,
    seed: int,
    consistency: bool = False,
    on_progress: OnProgress = lambda done: None,
    departures: Departures = NO_DEPARTURES,
) -> Summary:
    """With `consistency`, everyone sits the test twice."""
    plan = selector.plan
    simulees = Simulees(plan.model, count, seed, departures=departures)
    run = run_tests(selector, simulees, on_progress)
    again = run_tests(selector, simulees.on_another_day(), on_progress) if consistency else None
    truth = np.array([simulees.satisfy(each) for each in plan.targets.hypotheses]).T
    wrong = truth != run.accepted

    skills = {}
    for at, (id, variable) in enumerate(plan.model.skills.items()):
        true, values = simulees.profiles[id], np.array(variable.values)
        about = [id in hypothesis.skills for hypothesis in plan.targets.hypotheses]
        error = wrong[:, about].mean(axis=1) if any(about) else run.likeliest[:, at] != true
        if variable.scale:
            width = -(-variable.size // _BANDS_OF_A_SCALE)
            labels = [f"{values[s : s + width].mean():.2g}" for s in range(0, variable.size, width)]
            # People are spread through their cell, and not gathered at its midpoint.
            within_cell = (values[1] - values[0]) ** 2 / 12
            squared = ((run.estimate[:, at] - values[true]) ** 2).mean() + within_cell
            skills[id] = SkillSummary(_levels(labels, true // width, run, error), float(squared))
            continue
        assigned, size = run.likeliest[:, at], variable.size
        skills[id] = SkillSummary(
            _levels(list(variable.states), true, run, error),
            accuracy=Agreement.between(true, assigned, size),
            expected_accuracy=Agreement(run.expected[id] / count),
            consistency=Agreement.between(assigned, again.likeliest[:, at], size)
            if again
            else None,
        )
    return Summary(
        run,
        accuracy=float(1 - wrong.mean()),
        verdicts=Reliability.of(run.conclusion, truth),
        targets=_by_target(truth, run.accepted),
        target_consistency=_by_target(run.accepted, again.accepted) if again else [],
        skills=skills,
    )


def _by_target(one: Mask, other: Mask) -> list[Agreement]:
    return [Agreement.between(a, b, 2) for a, b in zip(one.T, other.T, strict=True)]


def _levels(labels: list[str], level: Indices, run: Run, error: Array) -> list[Level]:
    counts, lengths, errors = (
        np.bincount(level, by, len(labels)) for by in (None, run.length, error)
    )
    return [
        Level(label, float(count / len(level)), float(length / count), float(wrong / count))
        for label, count, length, wrong in zip(labels, counts, lengths, errors, strict=True)
        if count
    ]
