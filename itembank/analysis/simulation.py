"""Running an assessment on simulated or recorded examinees, and the figures that result."""

from numbers import Integral
from typing import Any

import numpy as np

from itembank.formats.responses.reader import Responses
from itembank.problems import BadInput
from scoring.chance import derive
from scoring.design.agreement import Agreement
from scoring.design.examinees import Recorded
from scoring.design.summary import Run, SkillSummary, Summary, run_tests, simulate
from scoring.network.answers import beliefs
from scoring.selection.selector import Selector
from scoring.selection.stopping import classify

MOST_SIMULEES = 1_000_000
TARGET_MEASURES = ["accuracy", "settled", "kappa", "lambda", "sensitivity", "specificity"]
_SEEDS = 2**64

_MEASURES = ["accuracy", "kappa", "weighted_kappa", "lambda_"]
_OF_A_DECISION = [
    *("sensitivity", "specificity", "positive_predictive_value", "negative_predictive_value"),
    *("type_i_error", "type_ii_error"),
]


def simulate_examinees(selector: Selector, count: int, seed: int, consistency: bool) -> Summary:
    """As `simulate`, for a count and a seed that a person gave."""
    if not isinstance(count, Integral) or not 1 <= count <= MOST_SIMULEES:
        raise BadInput(f"examinees must be a whole number from 1 to {MOST_SIMULEES:,}")
    return simulate(selector, count, int(seed) % _SEEDS, consistency)


def overall_measures(figures: dict[str, Any]) -> dict[str, float]:
    """Those of a simulation's or a replay's figures that are single numbers."""
    numbers = {name: value for name, value in figures.items() if isinstance(value, int | float)}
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
    overall = _run_figures(summary.run, summary.accuracy)
    return overall | {"targets": targets, "proficiencies": skills}


def replay_figures(selector: Selector, responses: Responses, seed: int) -> dict[str, Any]:
    """Real people's true states are unknown, so each test's decisions are compared with those
    that all of the person's answers would give.
    """
    plan, variables, count = selector.plan, selector.plan.model.skills, len(responses.examinees)
    pool = {id: states for id, states in responses.answers.items() if id in plan.model.task_index}
    if not pool or not count:
        raise BadInput("the file has no answers to this assessment's tasks")
    seeds = derive(derive(int(seed) % _SEEDS, 0), np.arange(count))
    run = run_tests(selector, Recorded(plan.model, pool, seeds))
    agreed = 0
    for rows, belief in beliefs(plan.model, pool, count):
        asked = np.zeros((len(belief), len(plan.targets)), dtype=np.intp)
        judgement = plan.targets.judge(belief, asked)
        agreed += int((classify(plan, belief, judgement) == run.accepted[rows]).sum())
    hypotheses = [str(each) for each in plan.targets.hypotheses]
    results = [
        {
            "id": id,
            "length": int(run.length[at]),
            "expected_levels": dict(zip(variables, run.estimate[at].tolist(), strict=True)),
            "decisions": dict(zip(hypotheses, run.accepted[at].tolist(), strict=True)),
        }
        for at, id in enumerate(responses.examinees)
    ]
    return _run_figures(run, agreed / run.accepted.size) | {"results": results}


def _run_figures(run: Run, accuracy: float) -> dict[str, Any]:
    return {
        "examinees": len(run.length),
        "mean_length": float(run.length.mean()),
        "accuracy": accuracy,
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
