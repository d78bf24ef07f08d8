"""The steps of every calibration: choose the answers that can be used, estimate, and evaluate."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from scoring.arrays import NONE, Indices, Mask
from scoring.calibration.diagnostics.checks import Checks, predictive_checks
from scoring.calibration.diagnostics.coverage import gaps_in
from scoring.calibration.diagnostics.m2 import M2, absolute_fit
from scoring.calibration.diagnostics.reliability import Reliability, reliability
from scoring.calibration.diagnostics.task_scores import TaskScores
from scoring.calibration.estimation.em import Mode, find_mode
from scoring.calibration.estimation.fitting import Fit
from scoring.calibration.estimation.likelihood import Likelihood
from scoring.calibration.models.layout import MOST_PROFILES, Key, Layout
from scoring.calibration.models.parameters import Parameters
from scoring.calibration.models.priors import Prior
from scoring.calibration.progress import ReportProgress, part_of, quietly
from scoring.errors import ModelError, Unavailable, some_of
from scoring.network.answers import Answers, Starts, beliefs
from scoring.network.distributions import Distribution
from scoring.network.fragments import Fragment
from scoring.network.model import LEVEL, Model
from scoring.network.variables import Node


@dataclass(frozen=True)
class Candidate:
    """A model whose distributions are to be estimated."""

    name: str
    proficiencies: Sequence[Node]
    tasks: Mapping[str, Fragment]
    distributions: Mapping[Key, Distribution]  # Any other node keeps its table.
    held: Mapping[Key, Collection[str]]  # Parameters of those distributions that keep their values.
    has_prior: bool  # Are its values an author's belief, and not merely somewhere to start?

    def model(self, tasks: Iterable[str]) -> Model:
        return Model(self.proficiencies, [self.tasks[id] for id in tasks])


@dataclass(frozen=True)
class Evaluation:
    m2: M2 | Unavailable
    srmsr: float | Unavailable
    reliability: Reliability
    checks: Checks


def usable(candidates: Sequence[tuple[Candidate, Answers]], count: int) -> tuple[Mask, list[str]]:
    """Which of `count` examinees every candidate can be fitted to, and notes of what is left out.
    The notes on tasks and skills are about the first candidate.
    """
    (candidate, answers), notes = candidates[0], []
    answered = np.zeros(count, dtype=bool)
    for states in answers.values():
        answered |= (states != NONE).any(axis=1)
    if not answered.any():
        raise ModelError("there are no answers to calibrate from")
    impossible = np.any([_impossible(*each, count) for each in candidates], axis=0)
    if not (kept := answered & ~impossible).any():
        raise ModelError("the bank gives every examinee's answers a probability of 0")
    if empty := np.count_nonzero(~answered):
        notes.append(f"Examinees left out because they gave no answers: {empty:,}.")
    if impossible.any():
        notes.append(
            "Examinees left out because the bank gives their answers a probability of exactly 0, "
            f"which calibration never changes: {np.count_nonzero(impossible):,}."
        )
    used = answers_of(answers, kept)
    if unanswered := [id for id in candidate.tasks if id not in used]:
        fate = "keep their values" if candidate.has_prior else "become pilots"
        notes.append(f"Nobody answered these tasks, which {fate}: {some_of(unanswered, 5)}.")
    tapped = {id for task in used for id in candidate.tasks[task].skills}
    skills = (node.variable.id for node in candidate.proficiencies if node.variable.id != LEVEL)
    if untapped := [id for id in skills if id not in tapped]:
        if not candidate.has_prior:
            raise ModelError(f"nobody answered any task that needs {some_of(untapped)}")
        notes.append(
            "No answered task taps these skills, so what is said of them rests on the bank's own "
            f"values and on related skills: {some_of(untapped)}."
        )
    return kept, notes


def answers_of(answers: Answers, examinees: Mask) -> dict[str, Indices]:
    """Without the tasks that none of these examinees answered."""
    theirs = {id: each if examinees.all() else each[examinees] for id, each in answers.items()}
    return {id: each for id, each in theirs.items() if each.max() != NONE}


def estimate(
    candidate: Candidate,
    answers: Answers,
    known: Starts = {},
    *,
    prior: Prior | None = None,
    starts: int | None,
    most_steps: int,
    draws: int | None,
    seed: int,
    progress: ReportProgress = quietly,
) -> Fit:
    """Find the mode by EM, and with `draws` go on to sample the posterior.

    `known` is where the examinees started, and `starts` how many points EM starts from.
    """
    layout = Layout(candidate.model(answers))
    parameters = Parameters(layout, candidate.distributions, prior or Prior(), candidate.held)
    likelihood, split = Likelihood(layout, answers, known), 0.1 if draws else 1.0
    mode = find_mode(parameters, likelihood, starts, seed, most_steps, part_of(progress, 0, split))
    fit = Fit(parameters, likelihood, mode)
    return fit.sampled(draws, seed, part_of(progress, split, 1)) if draws else fit


def fit_as_it_stands(candidate: Candidate, answers: Answers, known: Starts = {}) -> Fit:
    """For judging values that were estimated in another way."""
    layout = Layout(candidate.model(answers))
    parameters = Parameters(layout, candidate.distributions, Prior(), candidate.held)
    likelihood = Likelihood(layout, answers, known)
    value = float(likelihood.pointwise(layout.given).sum())
    return Fit(parameters, likelihood, Mode(parameters.start, value, value, 0, converged=True))


def cautions(candidate: Candidate, fit: Fit) -> list[str]:
    """EM converges even on too few examinees, which could be mistaken for success."""
    examinees, parameters = fit.likelihood.examinees, fit.parameters.count
    notes = list(gaps_in(fit.layout.model.tasks, fit.likelihood.answers))
    if not candidate.has_prior and examinees < parameters:
        notes.append(
            f"There are fewer examinees ({examinees:,}) than parameters ({parameters:,}), so do "
            "not rely on the estimates."
        )
    return notes


def evaluate(fit: Fit, scores: TaskScores, seed: int, progress: ReportProgress) -> Evaluation:
    m2, srmsr = absolute_fit(fit, scores)
    return Evaluation(m2, srmsr, reliability(fit), predictive_checks(fit, scores, seed, progress))


def profile_shares(fit: Fit, most: int = MOST_PROFILES) -> list[dict[str, Any]]:
    """Each profile's `states` and `share` of the population, the commonest first. A scale or a
    very large network has none to list.
    """
    layout, variables = fit.layout, fit.layout.model.variables.values()
    if layout.profile_count > MOST_PROFILES or any(each.scale for each in variables):
        return []
    shares = layout.profile_probabilities(fit.tables)
    return [
        {
            "states": {
                v.id: v.states[s] for v, s in zip(variables, layout.profiles[at], strict=True)
            },
            "share": float(shares[at]),
        }
        for at in np.argsort(-shares, kind="stable")[:most]
    ]


def _impossible(candidate: Candidate, answers: Answers, count: int) -> Mask:
    if all(node.table.all() for id in answers for node in candidate.tasks[id].nodes):
        return np.zeros(count, dtype=bool)
    batched = beliefs(candidate.model(answers), answers, count)
    return np.concatenate([belief.contradicted for _, belief in batched])
