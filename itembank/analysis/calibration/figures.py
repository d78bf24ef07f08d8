"""A calibration as JSON. A statistic that the data cannot support is null, and `unavailable`
gives the reason under its name.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from itembank.analysis.calibration.fitting import Fitted
from itembank.analysis.calibration.flagged_tasks import tasks_to_look_at
from itembank.analysis.calibration.run import Calibration, SkillRegression
from scoring.calibration.diagnostics.checks import PERSON_TAIL, Check
from scoring.calibration.diagnostics.comparison import Criterion, model_probabilities
from scoring.calibration.diagnostics.reliability import SkillReliability
from scoring.calibration.run import Evaluation, profile_shares
from scoring.errors import Unavailable

PROFILES_LISTED = 64
_OF_AN_ESTIMATE = ("name", "value", "error", "low", "high", "r_hat", "effective_size")


def calibration_figures(calibration: Calibration) -> dict[str, Any]:
    fit, main = calibration.fit, calibration.models[0]
    figures = _model(main) | {
        "examinees": len(calibration.used),
        "tasks": len(calibration.scores.tasks),
        "steps": fit.mode.steps,
        "optima": list(fit.mode.optima or [fit.mode.log_likelihood]),
        "profiles": profile_shares(fit, PROFILES_LISTED),
        "notes": calibration.notes,
        "look_at": tasks_to_look_at(calibration),
        "estimates": [
            {"task": each.key[0] or None, "variable": each.key[1]}
            | {name: getattr(each, name) for name in _OF_AN_ESTIMATE}
            for each in fit.estimates
        ],
    }
    if posterior := fit.posterior:
        worst = float(posterior.r_hat.max())
        figures["mcmc"] = {
            "chains": posterior.draws.shape[0],
            "draws": posterior.draws.shape[1],
            "r_hat": worst if np.isfinite(worst) else Unavailable("a chain never moved"),
            "effective_size": float(posterior.effective_size.min()),
        }
    if calibration.evaluation:
        figures |= _evaluation(calibration.evaluation, calibration.examinees)
    if len(calibration.models) > 1:
        figures["comparison"] = comparison_figures(calibration.models)
    if calibration.dif:
        figures["dif"] = _if_available(
            calibration.dif, lambda tests: [asdict(t) | {"flagged": t.flagged} for t in tests]
        )
    if calibration.regressions:
        figures["population"] = {id: _regression(r) for id, r in calibration.regressions.items()}
    reasons: dict[str, str] = {}
    return dict(_with_nulls(figures, "", reasons), unavailable=reasons)


def comparison_figures(models: list[Fitted]) -> list[dict[str, Any]]:
    """Differences and Bayes factors are against the best model by that criterion."""
    figures = [_model(each) for each in models]
    probabilities = model_probabilities([each["bic"] for each in figures])
    for name in ("aic", "bic", "waic", "loo"):
        own = [getattr(each.criteria, name) for each in models]
        if isinstance(own[0], Criterion):
            best = max(own, key=lambda each: each.value)
            for row, criterion in zip(figures, own, strict=True):
                difference, error = criterion.against(best)
                if name in ("waic", "loo"):
                    row[name] |= {"difference": difference, "difference_error": error}
                else:
                    row[f"{name}_difference"] = -2 * difference + 0.0
                    row[f"{name}_difference_error"] = 2 * error
    for row, probability in zip(figures, probabilities.tolist(), strict=True):
        row |= {"log_bayes_factor": -row["bic_difference"] / 2 + 0.0, "probability": probability}
    return figures


def _model(model: Fitted) -> dict[str, Any]:
    def predictive(each: Criterion) -> dict[str, Any]:
        return {"elpd": each.value, "error": each.error, "p": each.penalty}

    criteria = model.criteria
    return {
        "model": model.candidate.name,
        "log_likelihood": model.fit.log_likelihood,
        "parameters": model.fit.parameters.count,
        "seconds": model.seconds,
        "converged": model.fit.converged,
        "aic": -2 * criteria.aic.value,
        "aic_error": 2 * criteria.aic.error,
        "bic": -2 * criteria.bic.value,
        "bic_error": 2 * criteria.bic.error,
        "waic": _if_available(criteria.waic, predictive),
        "loo": _if_available(
            criteria.loo, lambda loo: predictive(loo) | {"unreliable": loo.unreliable}
        ),
    }


def _evaluation(evaluation: Evaluation, examinees: list[str]) -> dict[str, Any]:
    def flags(checks: list[Check]) -> dict[str, Any]:
        return {"checked": len(checks), "flagged": [asdict(c) for c in checks if c.flagged]}

    checks, reliability = evaluation.checks, evaluation.reliability
    unusual = np.flatnonzero(checks.person_fit < PERSON_TAIL)
    return {
        "m2": _if_available(evaluation.m2, asdict),
        "srmsr": evaluation.srmsr,
        "reliability": {
            "pattern": {"accuracy": reliability.accuracy, "consistency": reliability.consistency},
            "skills": {id: _skill(each) for id, each in reliability.skills.items()},
        },
        "checks": {
            "replicates": checks.replicates,
            "raw_scores": _if_available(checks.raw_scores, lambda raw: asdict(raw.chi_squared)),
            "classes": flags(checks.classes),
            "pairs": _if_available(checks.pairs, flags),
        },
        "person_fit": {
            "checked": len(checks.examinees),
            "flagged": [
                {"id": examinees[checks.examinees[at]], "p": float(checks.person_fit[at])}
                for at in unusual
            ],
        },
    }


def _skill(skill: SkillReliability) -> dict[str, Any]:
    return vars(skill) | {
        "shares": skill.shares.tolist(),
        "accuracy": skill.accuracy.accuracy,
        "consistency": skill.consistency.accuracy,
        "kappa": skill.accuracy.kappa,
        "lambda": skill.accuracy.lambda_,
        "matrix": skill.accuracy.matrix.tolist(),
    }


def _regression(regression: SkillRegression) -> dict[str, Any]:
    def averaged(average: Any) -> dict[str, Any]:
        rows = np.column_stack([average.means, average.sds, average.inclusion]).tolist()
        terms = (dict(zip(("mean", "sd", "inclusion"), row, strict=True)) for row in rows)
        return {
            "models": [asdict(each) for each in average.models],
            "coefficients": dict(zip(coefficients, terms, strict=True)),
        }

    coefficients = {each.term: asdict(each) for each in regression.coefficients}
    return {
        "coefficients": coefficients,
        "log_bayes_factors": regression.log_bayes_factors,
        "average": _if_available(regression.average, averaged),
        "predictions": _if_available(
            regression.predictions, lambda each: {k: asdict(v) for k, v in each.items()}
        ),
    }


def _if_available(value: Any, convert: Callable[[Any], Any]) -> Any:
    return value if isinstance(value, Unavailable) else convert(value)


def _with_nulls(value: Any, path: str, reasons: dict[str, str]) -> Any:
    """Replace each Unavailable by None, and put its reason in `reasons` under its path."""
    if isinstance(value, Unavailable):
        reasons[path] = value.reason
        return None
    if isinstance(value, dict):
        return {k: _with_nulls(v, f"{path}.{k}".lstrip("."), reasons) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_nulls(each, path, reasons) for each in value]
    return value
