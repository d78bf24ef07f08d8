"""What narrowing left out of a bank's network, in plain words for the publishing page."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from itembank.bank.compiler import CompiledBank
from itembank.problems import Path
from scoring.network.narrowing import Dropped


@dataclass(frozen=True)
class Omission:
    path: Path
    label: str
    skills: list[str]  # Those that it no longer depends on.
    is_firm: bool
    points: float  # Percentage points by which that moves its chances, on average.


def narrowing_sentences(compiled: CompiledBank) -> list[str]:
    """Empty unless the network was narrowed."""
    account, sentences = compiled.narrowing, []
    if skills := account.skills.values():
        sentences.append(
            f"So that each question comes quickly, scoring leaves out "
            f"{sum(len(each.parents) for each in skills):,} of the {account.arcs:,} links between "
            f"skills. Those that remain carry {min(account.information_kept, 0.99):.0%} of the "
            "information in all of them. For a skill that lost a link, a pupil’s chance of mastery "
            f"moves by {_points(account.skills)} on average. Reports still draw every link."
        )
    if firm := sum(len(each.firm) for each in skills):
        sentences.append(
            f"The model would be far too slow with every hard prerequisite and every parent in "
            f"your own tables, so it leaves out {firm:,} of those too. A pupil may now and then be "
            "credited with a skill but not with one that it requires."
        )
    if account.tasks:
        joining = sum(len(task.skills) > 1 for task in compiled.tasks.values())
        sentences.append(
            f"Of the {joining:,} tasks that need several skills, {len(account.tasks):,} will count "
            "directly towards only those that they tell most about. The others are allowed for: "
            f"the chance of each answer moves by {_points(account.tasks)} on average."
        )
    if account.level_states:
        before, after = account.level_states
        sentences.append(
            "Its tasks and tables tie many skills together, which makes scoring slow. So "
            + (
                f"a pupil’s overall level has {after} steps in place of {before}."
                if after > 1
                else "its skills share no overall level, and tests may be longer."
            )
        )
    return sentences


def omissions(compiled: CompiledBank) -> list[Omission]:
    """The firm ones first, and then those that matter most."""
    account, skills = compiled.narrowing, compiled.skills
    found = [
        Omission(
            (section, id),
            skills[id].label if section == "proficiencies" else f"Task {id}",
            [skills[parent].label for parent in lost.parents],
            bool(lost.firm),
            100 * lost.shift,
        )
        for section, losses in (("proficiencies", account.skills), ("tasks", account.tasks))
        for id, lost in losses.items()
    ]
    return sorted(found, key=lambda each: (not each.is_firm, -each.points))


def _points(losses: Mapping[str, Dropped]) -> str:
    return f"{100 * fmean(each.shift for each in losses.values()):.1f} percentage points"
