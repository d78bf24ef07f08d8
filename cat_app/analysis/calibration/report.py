"""A calibration's report: what to look at, then the estimates, their fit and their reliability."""

from textwrap import shorten
from typing import Any

import numpy as np

from cat_app.analysis.calibration.population_report import (
    comparison_section,
    dif_section,
    population_section,
)
from cat_app.analysis.documents import Section, figure
from itembank.analysis.calibration.figures import PROFILES_LISTED
from itembank.analysis.calibration.flagged_tasks import tasks_to_look_at
from itembank.analysis.calibration.run import Calibration
from itembank.bank.compiler import CompiledTask
from itembank.markup.html import to_speech
from itembank.rendering.charts import bar_chart, line_chart
from scoring.calibration.diagnostics.checks import PERSON_TAIL, Check, Checks
from scoring.calibration.diagnostics.coverage import ENOUGH_ANSWERS
from scoring.calibration.diagnostics.task_scores import expected_ends
from scoring.calibration.estimation.em import reversed_skills
from scoring.calibration.estimation.fitting import Fit
from scoring.calibration.estimation.hmc import GREATEST_R_HAT, LEAST_EFFECTIVE_SIZE
from scoring.calibration.named_models import ANSWER
from scoring.calibration.run import Evaluation, profile_shares
from scoring.errors import Unavailable, some_of

_MOST_LEADING, _MOST_ROWS, _MOST_CHARTED = 12, 3_000, 60
_QUOTED = 90
_GOOD_RMSEA, _FAIR_RMSEA, _GOOD_SRMSR = 0.03, 0.05, 0.05


def calibration_sections(calibration: Calibration) -> list[Section]:
    sections = [_tasks_to_look_at(calibration), _summary(calibration)]
    if evaluation := calibration.evaluation:
        sections += [_fit(calibration.fit, evaluation), _reliability(calibration, evaluation)]
        sections.append(_person_fit(calibration, evaluation.checks))
    if calibration.dif:
        sections.append(dif_section(calibration.options.group or "", calibration.dif))
    sections.append(comparison_section(calibration.models))
    populations = [population_section(calibration, skill) for skill in calibration.regressions]
    return [*sections, *populations, _estimates(calibration)]


def convergence(fit: Fit) -> str:
    if posterior := fit.posterior:
        chains, draws = posterior.draws.shape[:2]
        state = (
            f"{chains} chains of {draws:,} draws have a greatest R-hat of "
            f"{figure(posterior.r_hat.max())} and a least effective sample size of "
            f"{posterior.effective_size.min():,.0f}"
        )
        needed = (
            f"R-hat must be under {GREATEST_R_HAT}, and the size at least {LEAST_EFFECTIVE_SIZE}"
        )
        if fit.converged:
            return f"It converged: {state}."
        owners = [task or skill for (task, skill), _ in fit.parameters.names]
        slowest = dict.fromkeys(owners[at] for at in np.argsort(-posterior.r_hat))
        advice = "Ask for more draws"
        if fit.parameters.prior.weight:
            advice += ", or raise the prior weight: few answers fit a free table in many ways"
        worst = ", ".join(list(slowest)[:3])
        return f"This fit did not converge: {state}, worst in {worst}. {needed}. {advice}."
    if not fit.converged:
        return f"This fit did not converge: it was still climbing after {fit.mode.steps:,} steps."
    if not fit.mode.steps:
        return "Its values were learnt by pooling."
    words, optima = f"It converged in {fit.mode.steps:,} steps.", fit.mode.optima
    if optima:
        near = sum(abs(each - fit.mode.log_likelihood) < 0.5 for each in optima)
        words += f" Of {len(optima)} starts, {near} came within 0.5 of its log-likelihood"
        words += "." if near > 1 else ", so there are local optima, and more starts may do better."
    return words


def _tasks_to_look_at(calibration: Calibration) -> Section:
    fit, found = calibration.fit, tasks_to_look_at(calibration)
    paragraphs = [] if fit.converged else [f"{convergence(fit)} Do not use its parameters."]
    if upside_down := reversed_skills(fit.layout, fit.tables):
        paragraphs.append(f"Higher levels of these skills score lower: {some_of(upside_down)}.")
    count = len(calibration.scores.tasks)
    judged = np.count_nonzero(calibration.scores.given.sum(axis=1) >= ENOUGH_ANSWERS)
    if found:
        paragraphs.append(f"Tasks that seem faulty, the worst first: {len(found):,} of {count:,}.")
    elif judged:
        paragraphs.append(f"Of the tasks with enough answers ({judged:,}), none stands out.")
    if judged < count:
        paragraphs.append(
            f"Tasks with too few answers to judge: {count - judged:,} of {count:,}. With fewer "
            f"than {ENOUGH_ANSWERS}, even a wrong key can pass unnoticed."
        )
    tasks = calibration.models[0].candidate.compiled.tasks
    rows = [(id, " ".join([*reasons, _quoted_prompt(tasks[id])])) for id, reasons in found.items()]
    rest = rows[_MOST_LEADING:]
    section = Section("Tasks to look at", paragraphs, entries=rows[:_MOST_LEADING])
    section.add_table(f"{len(rest):,} more", ["Task", "Why"], rest, folded=True, prose=True)
    return section


def _quoted_prompt(task: CompiledTask) -> str:
    """Quote the prompt, since the id of a generated task says nothing about it."""
    if not (question := task.parts[0].spec.question):
        return ""
    return f"It asks: “{shorten(to_speech(question.prompt), _QUOTED, placeholder='…')}”"


def _summary(calibration: Calibration) -> Section:
    fit, options = calibration.fit, calibration.options
    weight = fit.parameters.prior.weight
    method = "posterior means, by MCMC" if fit.posterior else "the posterior mode, by EM"
    if calibration.models[0].is_pooled:
        method = "pooled over templates, skills and the bank, for all that is on starting values"
    elif options.prior_weight:
        method += f"; each of the bank's distributions counted as {weight:,g} examinees"
    elif weight:
        method += f"; each distribution counted as the answers behind it, or at least {weight:,g}"
    else:
        method = f"{method} with vague priors" if fit.posterior else "by maximum likelihood"
    label = calibration.models[0].candidate.compiled.bank.label
    paragraphs = [
        f"{label} was fitted to {len(calibration.used):,} examinees on "
        f"{len(calibration.scores.tasks):,} tasks. The estimates are {method}."
    ]
    if fit.mode.steps:
        paragraphs[0] += f" {convergence(fit)}"
    if options.pilots_only:
        paragraphs.append("Only pilot tasks were estimated. Everything else keeps its values.")
    return Section("The calibration", paragraphs, calibration.notes)


def _fit(fit: Fit, evaluation: Evaluation) -> Section:
    m2, srmsr, checks = evaluation.m2, evaluation.srmsr, evaluation.checks
    source = "the posterior" if fit.posterior else "the estimates"
    words = f"The checks use {checks.replicates} samples simulated from {source}."
    points: list[str] = []
    section = Section("Fit", [words], points)
    if not isinstance(m2, Unavailable):
        verdict = (
            "close" if m2.rmsea < _GOOD_RMSEA else "fair" if m2.rmsea < _FAIR_RMSEA else "poor"
        )
        low, high = m2.rmsea_interval
        points.append(
            f"M2 is {m2.value:,.1f} on {m2.df:,} degrees of freedom (p {_p(m2.p)}). RMSEA is "
            f"{m2.rmsea:.4f}, with a 90% interval of {low:.4f} to {high:.4f}: a {verdict} fit."
        )
        if m2.rank < fit.parameters.count:
            points[-1] += (
                f" Single tasks and pairs determine only {m2.rank:,} of the "
                f"{fit.parameters.count:,} parameters, and the degrees of freedom allow for that."
            )
    if not isinstance(srmsr, Unavailable):
        side = "under" if srmsr < _GOOD_SRMSR else "over"
        points.append(f"SRMSR is {srmsr:.4f}, {side} the usual limit of {_GOOD_SRMSR}.")
    if not isinstance(raw := checks.raw_scores, Unavailable):
        check = raw.chi_squared
        points.append(
            f"The model {'does not reproduce' if check.ppp < 0.025 else 'reproduces'} the "
            f"distribution of raw scores: χ² is {check.observed:,.1f}, where simulated samples "
            f"give {check.low:,.1f} to {check.high:,.1f} (ppp {check.ppp:.2f})."
        )
        least, most = np.quantile(raw.replicated, [0.025, 0.975], axis=0).tolist()
        series = {"Observed": raw.observed.tolist(), "Model, 2.5%": least, "Model, 97.5%": most}
        chart = line_chart("Raw scores", "Raw score", "Examinees", range(len(least)), series)
        section.charts.append(chart)
    for what, heads, own in [
        ("a task's share of marks in a class", ["Task", "Class"], checks.classes),
        ("a pair's odds ratio", ["Task", "Other task"], checks.pairs),
    ]:
        if not isinstance(own, Unavailable):
            flagged = sorted((each for each in own if each.flagged), key=lambda each: -abs(each.z))
            points.append(
                f"Of {len(own):,} checks of {what}, {len(flagged):,} fell outside the middle 95% "
                f"of simulated samples. Chance would put up to about {len(own) / 20:,.0f} there."
            )
            header = [*heads, "Observed", "Expected", "2.5%", "97.5%", "ppp"]
            rows = map(_check_row, flagged[:_MOST_ROWS])
            section.add_table(f"Flagged checks of {what}", header, rows, folded=True)
    lacking: dict[str, list[str]] = {}
    named = {
        "M2 and RMSEA": m2,
        "SRMSR": srmsr,
        "the raw-score check": raw,
        "odds ratios": checks.pairs,
    }
    for name, each in named.items():
        if isinstance(each, Unavailable):
            lacking.setdefault(each.reason, []).append(name)
    points += [
        f"Unavailable: {', '.join(names)}. The reason: {why}." for why, names in lacking.items()
    ]
    return section


def _check_row(check: Check) -> list[Any]:
    values = (check.observed, check.expected, check.low, check.high)
    return [*check.about, *(figure(each, 2) for each in values), check.ppp]


def _reliability(calibration: Calibration, evaluation: Evaluation) -> Section:
    found, compiled = evaluation.reliability, calibration.models[0].candidate.compiled
    words = f"The whole profile is right for {found.accuracy:.1%} of examinees."
    if isinstance(found.consistency, Unavailable):
        words += f" Its consistency is unavailable: {found.consistency.reason}."
    else:
        words += f" A second sitting would give {found.consistency:.1%} the same one."
    classes, chances, levels = [], [], []
    for id, s in found.skills.items():
        label, variable, right = compiled.skills[id].label, compiled.variables[id], s.accuracy
        classes.append((label, right.accuracy, s.consistency.accuracy, right.kappa, right.lambda_))
        chances.append((label, s.informational, s.point_biserial, s.parallel_forms, s.tetrachoric))
        names = ["below the cut", "at or above it"] if variable.scale else variable.states
        for name, share, hits in zip(names, s.shares, right.matrix.diagonal(), strict=True):
            levels.append((label, name, share, hits / share if share > 1e-9 else None))
    section = Section("Reliability", [words])
    section.add_table("Each skill's level", ["Skill", "Accuracy", "Consistency", "κ", "λ"], classes)
    header = ["Skill", "Informational", "Point-biserial", "Parallel forms", "Tetrachoric"]
    section.add_table("Each skill's probabilities", header, chances)
    header = ["Skill", "Level", "Share of examinees", "Placed rightly"]
    section.add_table("Level by level", header, levels, folded=True)
    if len(classes) > 1:
        labels, accuracy, consistency, *_ = zip(*classes, strict=True)
        series = {"Accuracy": accuracy, "Consistency": consistency}
        chart = bar_chart("Classification", "Skill", "Share of examinees", labels, series)
        section.charts.append(chart)
    return section


def _person_fit(calibration: Calibration, checks: Checks) -> Section:
    order = checks.person_fit.argsort(kind="stable")
    unusual = order[checks.person_fit[order] < PERSON_TAIL]
    words = (
        f"Of {len(order):,} examinees checked, {len(unusual):,} gave answers that under "
        f"{PERSON_TAIL:.0%} of people like them would. Chance would give up to about "
        f"{len(order) * PERSON_TAIL:,.0f}; many more point to guessing, copying or rushing."
    )
    section = Section("Person fit", [words])
    # Reports get passed around, so they show an examinee's row in the file and never their name.
    if in_file := calibration.responses.rows:
        checked = [f"Row {in_file[calibration.used[at]]}" for at in checks.examinees]
        rows = [(checked[at], checks.person_fit[at]) for at in unusual]
        section.add_table("Unusual examinees", ["Examinee", "p"], rows, folded=True)
    return section


def _estimates(calibration: Calibration) -> Section:
    words = (
        "The weakest and strongest have a task's skills all at the lowest or highest level, or "
        "an ability of −1 or 1. A dash stands for an error that these answers cannot determine."
    )
    section, fit, tasks = Section("Estimates", [words]), calibration.fit, calibration.scores.tasks
    ends = [expected_ends(fit.layout.fragment(task, fit.tables)) for task in tasks]
    weakest, strongest = np.array(ends).T
    if len(ids := [task.id for task in tasks]) <= _MOST_CHARTED:
        series = {"Weakest": weakest.tolist(), "Strongest": strongest.tolist()}
        chart = bar_chart("What each task tells apart", "Task", "Share of marks", ids, series)
        section.charts.append(chart)
    counts, edges = np.histogram((strongest - weakest).clip(-0.05, 0.99), np.arange(-1, 11) / 10)
    labels = ["< 0", *(f"{edge:.1f}" for edge in edges[1:-1])]
    gaps, series = "Least gap between the strongest and the weakest", {"Tasks": counts.tolist()}
    section.charts.append(bar_chart("Discrimination", gaps, "Tasks", labels, series))

    header = ["Parameter", "Estimate", "Standard error", "2.5%", "97.5%"]
    header += ["R-hat", "Effective size"] if fit.posterior else []
    by_kind: dict[str, list[list[Any]]] = {"Task": [], "Skill": []}
    for each in fit.estimates:
        task, variable = each.key
        owner = ".".join(filter(None, [task, "" if variable == ANSWER else variable]))
        row = [owner, each.name, each.value, each.error, each.low, each.high]
        row += [each.r_hat, figure(each.effective_size, 0)] if fit.posterior else []
        by_kind["Task" if task else "Skill"].append(row)
    for kind, rows in by_kind.items():
        caption = f"Parameters of the {kind.lower()}s ({len(rows):,})"
        section.add_table(caption, [kind, *header], rows, folded=True)
    profiles = profile_shares(fit, PROFILES_LISTED)
    header = ["Share", *fit.layout.model.variables]
    rows = [[each["share"], *each["states"].values()] for each in profiles]
    section.add_table("Commonest profiles", header, rows, folded=True)
    return section


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"= {value:.3f}"
