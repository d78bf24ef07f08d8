"""Estimate one model: by pooling what a bank has on starting values, and the rest by EM."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from itembank.analysis.calibration.options import PRIOR_WEIGHT, Options
from itembank.analysis.learning import learn
from itembank.bank.compiler import compile_bank
from itembank.bank.editing import Changes, specs_of, with_changes
from itembank.bank.learnt import learnt_for
from itembank.bank.parameters import BankCandidate, calibrated_bank, fitted_changes
from itembank.bank.schema import Bank
from itembank.problems import BadInput
from scoring.calibration.diagnostics.comparison import Criteria, criteria
from scoring.calibration.estimation.fitting import Fit
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.calibration.models.priors import Prior
from scoring.calibration.progress import ReportProgress, part_of, quietly
from scoring.calibration.run import estimate, fit_as_it_stands
from scoring.network.answers import Answers, Starts


@dataclass(frozen=True)
class Fitted:
    candidate: BankCandidate
    fit: Fit
    # For each variable that was estimated: `learnt`, and unless it was pooled, `distribution`.
    changes: Mapping[Key, Changes]
    seconds: float

    @cached_property
    def criteria(self) -> Criteria:
        return criteria(self.fit)

    @property
    def bank(self) -> Bank:
        return calibrated_bank(self.candidate, self.fit, self.changes)

    @property
    def is_pooled(self) -> bool:
        """Were any tasks' values learnt by pooling?"""
        return any(task and "distribution" not in each for (task, _), each in self.changes.items())


def fit_model(
    candidate: BankCandidate,
    answers: Answers,
    options: Options,
    progress: ReportProgress = quietly,
    known: Starts = {},
) -> Fitted:
    began = time.perf_counter()
    if candidate.has_prior:
        fit, changes = _fit_bank(candidate, answers, known, options, progress)
    else:
        fit = _by_em(candidate, answers, known, Prior(), options, progress)
        changes = fitted_changes(candidate.compiled, fit)
    return Fitted(candidate, fit, changes, time.perf_counter() - began)


def _fit_bank(
    candidate: BankCandidate,
    answers: Answers,
    known: Starts,
    options: Options,
    progress: ReportProgress,
) -> tuple[Fit, dict[Key, Changes]]:
    compiled, specs, pilots = candidate.compiled, specs_of(candidate.compiled.bank), None
    if options.pilots_only:
        pilots = {id for id, task in compiled.tasks.items() if task.spec.status == "pilot"}
        if pilots.isdisjoint(answers):
            raise BadInput("nobody has answered a pilot task yet")
    free = {key for key in candidate.distributions if pilots is None or key[0] in pilots}
    all_by_em = options.mcmc or options.prior_weight is not None
    by_em = {key for key in free if all_by_em or specs[key].distribution}

    def changed(changes: Mapping[Key, Changes]) -> BankCandidate:
        if not changes:
            return candidate
        return BankCandidate.of(candidate.name, compile_bank(with_changes(compiled.bank, changes)))

    one_class = np.zeros(len(next(iter(answers.values()))), dtype=np.intp)
    learnt = learn(
        compiled, answers, one_class, None, part_of(progress, 0, 0.3), pilots, known
    ).values
    changes: dict[Key, Changes] = {k: {"learnt": v} for k, v in learnt.items() if k not in by_em}
    fit = None
    if any(task == PROFICIENCY or task in answers for task, _ in by_em):
        prior = Prior(options.prior_weight or 0.0)
        if options.prior_weight is None:
            recorded = {key: each.answers for key in by_em if (each := learnt_for(specs[key]))}
            weights = {key: max(answers, PRIOR_WEIGHT) for key, answers in recorded.items()}
            prior = Prior(PRIOR_WEIGHT, own_weights=weights)
        fit = _by_em(
            changed(changes).only(by_em), answers, known, prior, options, part_of(progress, 0.3, 1)
        )
        changes |= fitted_changes(compiled, fit)
        if free.intersection(learnt) <= by_em:
            return fit, changes
    # Fit statistics must count the pooled parameters too, and be of the values that are written.
    whole = fit_as_it_stands(changed(changes).only(free.intersection(changes)), answers, known)
    if fit:
        mode = replace(whole.mode, steps=fit.mode.steps, converged=fit.converged)
        whole = replace(whole, mode=mode)
    return whole, changes


def _by_em(
    candidate: BankCandidate,
    answers: Answers,
    known: Starts,
    prior: Prior,
    options: Options,
    progress: ReportProgress,
) -> Fit:
    return estimate(
        candidate,
        answers,
        known,
        prior=prior,
        starts=options.starts,
        most_steps=options.most_steps,
        draws=options.draws if options.mcmc else None,
        seed=options.seed,
        progress=progress,
    )
