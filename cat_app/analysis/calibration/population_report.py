"""The sections of a calibration's report that compare models, and groups of people."""

from typing import Any

from cat_app.analysis.documents import Section, figure
from itembank.analysis.calibration.figures import comparison_figures
from itembank.analysis.calibration.fitting import Fitted
from itembank.analysis.calibration.run import Calibration
from itembank.rendering.charts import bar_chart
from scoring.calibration.diagnostics.comparison import GREATEST_PARETO_K
from scoring.calibration.diagnostics.dif import MODERATE_GAP, Dif
from scoring.errors import Unavailable

_METHODS = {"averaged": "Averaged over models", "best": "The best model", "full": "All predictors"}


def comparison_section(models: list[Fitted]) -> Section:
    section, rows, several = Section("Comparison"), comparison_figures(models), len(models) > 1

    def with_error(value: float, error: float) -> str:
        return f"{figure(value, 1)} ± {figure(error, 1)}"

    measures = {
        "Log-likelihood": [figure(row["log_likelihood"], 2) for row in rows],
        "Parameters": [f"{row['parameters']:,}" for row in rows],
    }
    for key in ("aic", "bic"):
        measures[key.upper()] = [with_error(row[key], row[f"{key}_error"]) for row in rows]
        if several:
            gaps = [with_error(r[f"{key}_difference"], r[f"{key}_difference_error"]) for r in rows]
            measures[f"{key.upper()}, above the best"] = gaps
    section.points += [f"{r['model']} did not converge." for r in rows[1:] if not r["converged"]]
    if isinstance(lacking := rows[0]["loo"], Unavailable):
        section.points.append(f"WAIC and PSIS-LOO are unavailable: {lacking.reason}.")
    else:
        for key, name in (("waic", "WAIC"), ("loo", "PSIS-LOO")):
            own = [row[key] for row in rows]
            measures[f"elpd by {name}"] = [with_error(each["elpd"], each["error"]) for each in own]
            measures[f"Effective parameters by {name}"] = [figure(each["p"], 1) for each in own]
            if several:
                gaps = [with_error(each["difference"], each["difference_error"]) for each in own]
                measures[f"elpd by {name}, against the best"] = gaps
        section.points += [
            f"For {row['model']}, {row['loo']['unreliable']:,} examinees have a Pareto k above "
            f"{GREATEST_PARETO_K}, so its PSIS-LOO is optimistic."
            for row in rows
            if row["loo"]["unreliable"]
        ]
    if several:
        factors = [figure(row["log_bayes_factor"], 1) for row in rows]
        measures["Log Bayes factor, against the best"] = factors
        measures["Posterior probability"] = [row["probability"] for row in rows]
        best = max(rows, key=lambda row: row["probability"])["model"]
        section.paragraphs.append(
            f"By BIC the most probable of these is {best}, which does not mean that it fits. A "
            "difference within two standard errors (±) could be chance."
        )
    header = ["Measure", *(row["model"] for row in rows)]
    section.add_table("Information criteria", header, ([k, *v] for k, v in measures.items()))
    return section


def dif_section(column: str, tests: list[Dif] | Unavailable) -> Section:
    title = f"Differential item functioning by {column}"
    if isinstance(tests, Unavailable):
        return Section(title, [f"It is unavailable: {tests.reason}."])
    groups = sorted({group for test in tests for group in test.shifts})
    header = ["Task", *(f"Shift for {group}" for group in groups), "χ²", "Adjusted p"]

    def row(test: Dif) -> list[Any]:
        shifts = [figure(test.shifts.get(group), 2) for group in groups]
        return [test.task, *shifts, figure(test.chi_squared, 1), test.adjusted_p]

    flagged = sorted((test for test in tests if test.flagged), key=lambda test: -test.gap)
    words = (
        f"Tasks that favour a group at the same proficiency, beyond chance and by at least "
        f"{MODERATE_GAP} in log odds: {len(flagged):,} of the {len(tests):,} tested. A shift above "
        "zero is easier."
    )
    section = Section(title, [words])
    section.add_table("Flagged tasks", header, map(row, flagged))
    section.add_table("Every task", header, map(row, tests), folded=True)
    return section


def population_section(calibration: Calibration, skill: str) -> Section:
    compiled, options = calibration.models[0].candidate.compiled, calibration.options
    variable, regression = compiled.variables[skill], calibration.regressions[skill]
    unit = "levels" if variable.size > 2 else "the share of masters"
    priors = "flat priors"
    if options.coefficient_priors:
        priors = f"the given priors for {', '.join(options.coefficient_priors)}"
    words = (
        f"Coefficients are differences in {'ability' if variable.scale else unit}, with {priors}. "
        f"They rest on {options.imputations} plausible values, drawn with the background taken "
        "into account."
    )
    section = Section(f"Population: {compiled.skills[skill].label}", [words])

    header, models = ["Term", "Mean", "SD", "2.5%", "97.5%"], []
    rows = [[c.term, c.mean, c.sd, c.low, c.high] for c in regression.coefficients]
    if isinstance(average := regression.average, Unavailable):
        section.points.append(f"Model averaging is unavailable: {average.reason}.")
    else:
        header += ["Averaged mean", "Averaged SD", "Inclusion"]
        for row, *figures in zip(rows, average.means, average.sds, average.inclusion, strict=True):
            row += figures
        for model in average.models:
            predictors = ", ".join(model.predictors) or "none"
            models.append([predictors, figure(model.bic, 1), model.probability])
        if len(terms := [each.term for each in regression.coefficients]) > 4:
            series = {"Probability": average.inclusion.tolist()}
            section.charts.append(bar_chart("Inclusion", "Term", "Probability", terms, series))
    section.add_table("Regression", header, rows)

    factors = [*regression.log_bayes_factors.items(), ("none", 0.0)]
    odds = [[name, *(figure(a - b, 1) for _, b in factors)] for name, a in factors]
    header = ["Predictors", *(name for name, _ in factors)]
    section.add_table("Log Bayes factors, row against column", header, odds, folded=True)
    header = ["Predictors", "BIC", "Probability"]
    section.add_table("The models averaged", header, models, folded=True)
    if isinstance(predictions := regression.predictions, Unavailable):
        section.points.append(f"Predictive scores are unavailable: {predictions.reason}.")
    else:
        caption = "Predicting one half of the examinees from the other"
        header = ["Method", "Coverage of 90% intervals", "Log score"]
        scores = [[_METHODS[k], p.coverage, p.log_score] for k, p in predictions.items()]
        section.add_table(caption, header, scores, folded=True)
    return section
