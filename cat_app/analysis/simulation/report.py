"""A simulation's report: assessments side by side, then each one's decisions and skills."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cat_app.analysis.documents import Section, figure
from itembank.bank.variables import ProficiencySpec
from itembank.releases.opening import in_words
from itembank.rendering.charts import Chart, bar_chart, line_chart
from scoring.design.examinees import NO_DEPARTURES, Departures
from scoring.design.summary import SkillSummary, Summary
from scoring.evidence.verdicts import Conclusion
from scoring.selection.selector import Selector


class Simulated(NamedTuple):
    name: str
    bank: str
    skills: Mapping[str, ProficiencySpec]
    selector: Selector
    summary: Summary


_EXPOSURE_POINTS = 60
_OVERVIEW: dict[str, Callable[[Summary], str]] = {
    "Mean length": lambda each: figure(each.run.length.mean(), 1),
    "Longest test": lambda each: figure(each.run.length.max(), 0),
    "Decisions that were right": lambda each: f"{each.accuracy:.1%}",
    "Decisions that were settled": lambda each: f"{each.run.settled.mean():.1%}",
    "Targets with a verdict or an inference": lambda each: f"{each.verdicts.known:.1%}",
    "Of those, wrong": lambda each: _percent(each.verdicts.wrong),
    "Greatest exposure": lambda each: figure(each.run.exposure.max()),
    "Exposure χ²": lambda each: figure(each.run.exposure_chi_squared, 1),
    "Tasks never used": lambda each: figure((each.run.uses == 0).sum(), 0),
    "Tests that broke a constraint": lambda each: f"{each.run.broke_constraint.mean():.1%}",
    "Tests in which a rule gave way": lambda each: f"{(each.run.relaxed > 0).mean():.1%}",
    "Topic switches in a test": lambda each: figure(each.run.switches.mean(), 1),
}
_CONCLUSIONS = {
    Conclusion.LIKELY_MASTERED: "Likely mastered",
    Conclusion.NOT_YET: "Not yet",
    Conclusion.INFERRED_MASTERED: "Inferred: probably mastered",
    Conclusion.INFERRED_NOT_YET: "Inferred: probably not yet",
}
_OF_A_DECISION = {  # Headings, and the attributes of an Agreement that go under them.
    "Accuracy": "accuracy",
    "κ": "kappa",
    "λ": "lambda_",
    "Sensitivity": "sensitivity",
    "Specificity": "specificity",
    "PPV": "positive_predictive_value",
    "NPV": "negative_predictive_value",
    "Type I": "type_i_error",
    "Type II": "type_ii_error",
}


def simulation_sections(runs: Sequence[Simulated], departures: Departures) -> list[Section]:
    count = len(runs[0].summary.run.length)
    rows = [[name, *(show(each.summary) for each in runs)] for name, show in _OVERVIEW.items()]
    words = (
        f"{count:,} simulated examinees took each assessment twice. Within a bank they were the "
        f"same people, giving the same answers. {_how_they_differ(departures)}"
    )
    summaries = {each.name: each.summary for each in runs}
    overview = Section("Overview", [words], charts=list(_overview_charts(summaries)))
    overview.add_table(
        "Side by side", ["", *summaries], [["Bank", *(each.bank for each in runs)], *rows]
    )
    return [overview, *(_section(run) for run in runs)]


def _how_they_differ(departures: Departures) -> str:
    if departures == NO_DEPARTURES:
        return "They follow the model exactly, so real accuracy will be somewhat lower."
    side = "below" if departures.shift < 0 else "above"
    ways = [
        (departures.blunter, f"tasks are {departures.blunter:.0%} blunter"),
        (departures.careless, f"{departures.careless:.0%} of answers are careless"),
        (departures.partial, f"{departures.partial:.0%} of unmastered skills are partly known"),
        (departures.shift, f"the class is {abs(departures.shift):g} SD {side} the average"),
    ]
    return f"They do not follow the model: {'; '.join(words for size, words in ways if size)}."


def _percent(share: float | None) -> str:
    return "—" if share is None else f"{share:.1%}"


def _overview_charts(summaries: dict[str, Summary]) -> Iterator[Chart]:
    runs = {name: summary.run for name, summary in summaries.items()}
    longest = max(int(run.length.max()) for run in runs.values())
    width = longest // 40 + 1
    starts = range(0, longest + 1, width)
    lengths = {
        name: (np.bincount(run.length // width, minlength=len(starts)) / len(run.length)).tolist()
        for name, run in runs.items()
    }
    yield bar_chart("Length", "Tasks", "Share of tests", [str(each) for each in starts], lengths)
    reasons = list(dict.fromkeys(reason for run in runs.values() for reason in run.stop_reasons))
    stops = {
        name: [run.stop_reasons.get(reason, 0) / len(run.length) for reason in reasons]
        for name, run in runs.items()
    }
    labels = [reason.replace("_", " ") for reason in reasons]
    yield bar_chart("Why tests stopped", "Reason", "Share of tests", labels, stops)
    shares = np.linspace(0, 1, _EXPOSURE_POINTS + 1)
    rates = {name: np.quantile(run.exposure, 1 - shares).tolist() for name, run in runs.items()}
    yield line_chart(
        "Exposure", "Share of the pool, most used first", "Share of tests", shares.tolist(), rates
    )


def _section(run: Simulated) -> Section:
    name, bank, skills, selector, summary = run
    section, hypotheses = Section(f"{name}, from {bank}"), selector.plan.targets.hypotheses
    verdicts = [
        [_CONCLUSIONS[kind], _percent(each.share), _percent(each.wrong)]
        for kind, each in summary.verdicts.each.items()
    ]
    section.add_table("Verdicts", ["Verdict", "Share of targets", "Share of it wrong"], verdicts)
    targets = zip(hypotheses, summary.targets, summary.target_consistency, strict=True)
    decisions = [
        [
            in_words(target, skills),
            *(getattr(agreement, m) for m in _OF_A_DECISION.values()),
            again.accuracy,
        ]
        for target, agreement, again in targets
    ]
    caption = "Decisions. Type I is the share wrongly accepted, and type II wrongly rejected."
    section.add_table(caption, ["Target", *_OF_A_DECISION, "Consistency"], decisions)
    errors = [
        [skills[id].label, s.mean_squared_error]
        for id, s in summary.skills.items()
        if not s.accuracy
    ]
    section.add_table("Estimates on a scale", ["Scale", "Mean squared error"], errors)
    section.subsections = [
        _skill_section(name, skills[id].label, skill, selector.plan.model.variables[id].states)
        for id, skill in summary.skills.items()
    ]
    return section


def _skill_section(test: str, name: str, skill: SkillSummary, states: Sequence[str]) -> Section:
    labels = [level.label for level in skill.levels]
    wrong = {test: [level.error for level in skill.levels]}
    lengths = {test: [level.mean_length for level in skill.levels]}
    charts = [
        bar_chart(f"Error by true level of {name}", "True level", "Share wrong", labels, wrong),
        bar_chart(f"Length by true level of {name}", "True level", "Tasks", labels, lengths),
    ]
    section = Section(f"{name}: errors, length and matrices", charts=charts)
    header = ["", *(f"Placed at {s}" for s in states), "Agreement", "κ", "Weighted κ", "λ"]
    section.add_table(f"Matrices for {name}", header, _matrix_rows(skill, states))
    return section


def _matrix_rows(skill: SkillSummary, states: Sequence[str]) -> Iterator[list[Any]]:
    """A scale has no matrices, and so no rows."""
    matrices = {
        "Accuracy: truly": skill.accuracy,
        "Expected accuracy: truly": skill.expected_accuracy,
        "Consistency: at first": skill.consistency,
    }
    for title, each in matrices.items():
        if each:
            measures = [each.accuracy, each.kappa, each.weighted_kappa, each.lambda_]
            for at, state in enumerate(states):
                yield [f"{title} {state}", *each.matrix[at], *([""] * 4 if at else measures)]
