"""Running an assessment on simulated or recorded examinees, and the figures that result."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from itembank.formats.responses.reader import Responses
from itembank.problems import BadInput
from scoring.arrays import NONE
from scoring.chance import derive
from scoring.design.agreement import Agreement
from scoring.design.conclusions import Reliability
from scoring.design.examinees import NO_DEPARTURES, Departures, Recorded
from scoring.design.summary import Run, SkillSummary, Summary, run_tests, simulate
from scoring.evidence.verdicts import Conclusion
from scoring.network.answers import beliefs
from scoring.selection.selector import Selector
from scoring.selection.stopping import classify

MOST_SIMULEES = 1_000_000
TARGET_MEASURES = ["accuracy", "settled", "kappa", "lambda", "sensitivity", "specificity"]
# Each field of Departures, with its least and greatest values and its meaning.
DEPARTURES = {
    "blunter": (0, 1, "the share that each task loses of its power to tell examinees apart"),
    "careless": (0, 1, "the share of answers that are given as if with none of the skills"),
    "partial": (0, 1, "the share of unmastered skills that still work on half of the tasks"),
    "shift": (-3, 3, "how much stronger the class is, in standard deviations; weaker if negative"),
}
_SEEDS = 2**64

_MEASURES = ["accuracy", "kappa", "weighted_kappa", "lambda_"]
_OF_A_DECISION = [
    *("sensitivity", "specificity", "positive_predictive_value", "negative_predictive_value"),
    *("type_i_error", "type_ii_error"),
]


def checked_departures(**given: Any) -> Departures:
    for name, value in given.items():
        least, most, _ = DEPARTURES[name]
        if not isinstance(value, Real) or not least <= float(value) <= most:
            raise BadInput(f"{name} must be a number from {least} to {most}")
    return Departures(**given)


def simulate_examinees(
    selector: Selector,
    count: int,
    seed: int,
    consistency: bool,
    departures: Departures = NO_DEPARTURES,
) -> Summary:
    """As `simulate`, for a count and a seed that a person gave."""
    if not isinstance(count, Integral) or not 1 <= count <= MOST_SIMULEES:
        raise BadInput(f"examinees must be a whole number from 1 to {MOST_SIMULEES:,}")
    return simulate(selector, count, int(seed) % _SEEDS, consistency, departures=departures)


def overall_measures(figures: dict[str, Any]) -> dict[str, float]:
    """Those of a simulation's or a replay's figures that are single numbers."""
    numbers = {name: value for name, value in figures.items() if isinstance(value, int | float)}
    for name, each in figures["verdicts"].items():
        if each["share"]:
            numbers |= {f"share: {name}": each["share"], f"wrong: {name}": each["wrong"]}
    return numbers | {f"stopped: {name}": count for name, count in figures["stop_reasons"].items()}


def simulation_figures(selector: Selector, summary: Summary) -> dict[str, Any]:
    targets = {}
    for at, hypothesis in enumerate(selector.plan.targets.hypotheses):
        target = _agreement(summary.targets[at], _MEASURES + _OF_A_DECISION)
        target["settled"] = float(summary.run.settled[:, at].mean())
        if summary.target_consistency:
            target["consistency"] = _agreement(summary.target_consistency[at])
        targets[str(hypothesis)] = target
    skills = {id: _skill(each) for id, each in summary.skills.items()}
    overall = _run_figures(summary.run, summary.accuracy, summary.verdicts)
    return overall | {"targets": targets, "proficiencies": skills}


def replay_figures(selector: Selector, responses: Responses, seed: int) -> dict[str, Any]:
    """Real people's true states are unknown, so each test's decisions are compared with those
    that all of the person's answers would give, and a verdict counts as wrong by the probability
    that all those answers leave against it.
    """
    plan, variables, count = selector.plan, selector.plan.model.skills, len(responses.examinees)
    pool = {id: states for id, states in responses.answers.items() if id in plan.model.task_index}
    if not pool or not count:
        raise BadInput("the file has no answers to this assessment's tasks")
    seeds = derive(derive(int(seed) % _SEEDS, 0), np.arange(count))
    run = run_tests(selector, Recorded(plan.model, pool, seeds))
    assert run.tasks is not None
    agreed, truth = 0, np.empty(run.accepted.shape)
    for rows, belief in beliefs(plan.model, pool, count):
        asked = np.zeros((len(belief), len(plan.targets)), dtype=np.intp)
        judgement = plan.targets.judge(belief, asked)
        truth[rows] = judgement.probability
        agreed += int((classify(plan, belief, judgement) == run.accepted[rows]).sum())
    hypotheses = [str(each) for each in plan.targets.hypotheses]
    tasks, names = list(plan.model.task_index), {each.value: each.key for each in Conclusion}
    results = [
        {
            "id": id,
            "length": int(run.length[at]),
            "tasks": [tasks[each] for each in run.tasks[at].tolist() if each != NONE],
            "expected_levels": dict(zip(variables, run.estimate[at].tolist(), strict=True)),
            "decisions": dict(zip(hypotheses, run.accepted[at].tolist(), strict=True)),
            "verdicts": dict(
                zip(hypotheses, map(names.get, run.conclusion[at].tolist()), strict=True)
            ),
        }
        for at, id in enumerate(responses.examinees)
    ]
    verdicts = Reliability.of(run.conclusion, truth)
    return _run_figures(run, agreed / run.accepted.size, verdicts) | {"results": results}


def _run_figures(run: Run, accuracy: float, verdicts: Reliability) -> dict[str, Any]:
    return {
        "examinees": len(run.length),
        "mean_length": float(run.length.mean()),
        "accuracy": accuracy,
        "known": verdicts.known,
        "wrong_verdicts": verdicts.wrong,
        "verdicts": {kind.key: vars(each) for kind, each in verdicts.each.items()},
        "max_exposure": float(run.exposure.max()),
        "violations": float(run.broke_constraint.mean()),
        "stop_reasons": run.stop_reasons,
        "longest": int(run.length.max()),
        "exposure_chi_squared": run.exposure_chi_squared,
        "unused_tasks": int((run.uses == 0).sum()),
        "relaxed": run.relaxations,
        "topic_switches": float(run.switches.mean()),
        "lessons": float(run.lessons.mean()),
    }


def _skill(skill: SkillSummary) -> dict[str, Any]:
    levels = {"levels": [vars(level) for level in skill.levels]}
    if skill.mean_squared_error is not None:
        return levels | {"mean_squared_error": skill.mean_squared_error}
    return levels | {k: _agreement(v) for k, v in vars(skill).items() if isinstance(v, Agreement)}


def _agreement(agreement: Agreement, measures: list[str] = _MEASURES) -> dict[str, Any]:
    figures = {name.rstrip("_"): getattr(agreement, name) for name in measures}
    return figures | {"matrix": agreement.matrix.tolist()}
