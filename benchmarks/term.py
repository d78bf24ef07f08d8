"""A simulated term: what the record saves, how soon it sees learning, and whether it invents any.

The pupils learn and forget at rates that the record does not know.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from django.core.management import call_command
from scipy.special import expit

from benchmarks.courses import Standard, course_bank, standards
from benchmarks.harness import show
from cat_app.delivery.evidence import Start
from cat_app.delivery.record.occasions import start_from
from cat_app.delivery.record.replay import Replay, together
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.models import Release
from itembank.releases.deriving import derived_release
from itembank.releases.opening import OpenRelease, open_release
from itembank.releases.outlines import Outline, outline_check, outline_progress_check
from itembank.releases.publishing import publish
from scoring.arrays import NONE, Array, Indices, Mask
from scoring.chance import derive
from scoring.learning.record import Record
from scoring.learning.summarising import nats_by_skill
from scoring.network.belief import Belief, Observation

PUPILS, SKILLS_A_WEEK, CHECKS_IN_WEEKS = 120, 2, (4, 8, 12)
_TASKS_EACH = 6
# The chance of learning a skill when it is taught, with its prerequisites and without.
_TAUGHT_WHEN_READY, _TAUGHT_TOO_SOON = 0.7, 0.2
# Each week's chance of forgetting a skill that was learnt this term, and one learnt before.
_FORGETS_NEW, _FORGETS_OLD = 0.03, 0.002


class Cohort:
    """Pupils of one school year. Before the term they are as in the placement benchmark."""

    def __init__(self, skills: Sequence[Standard], year: int, count: int, seed: int) -> None:
        course, self.rng = np.random.default_rng(0), np.random.default_rng([year, seed])
        self.skills, self.year = skills, year
        self.place = {skill.id: at for at, skill in enumerate(skills)}
        level = self.rng.normal(year - 0.5, 0.8, count)
        ahead = {
            name: self.rng.normal(0, 0.5, count) for name in sorted({s.domain for s in skills})
        }
        self.mastered = np.zeros((count, len(skills)), dtype=bool)
        for skill, offset in zip(skills, course.normal(0, 0.4, len(skills)), strict=True):
            chance = expit(2 * (level + ahead[skill.domain] - skill.year - offset))
            self._may_learn(skill, chance, chance / 4)
        self._at_first = self.mastered.copy()
        tasks = len(skills) * _TASKS_EACH
        self._guess, self._slip = course.uniform(0.02, 0.2, tasks), course.uniform(0.05, 0.2, tasks)

    def teach(self, skills: Sequence[Standard]) -> None:
        for skill in skills:
            self._may_learn(skill, _TAUGHT_WHEN_READY, _TAUGHT_TOO_SOON)

    def forget_for_a_week(self) -> None:
        chance = np.where(self._at_first, _FORGETS_OLD, _FORGETS_NEW)
        self.mastered &= self.rng.random(chance.shape) >= chance

    def answers(self, pupil: int, task: str) -> bool:
        at = int(task[1:])
        chance = 1 - self._slip[at] if self.mastered[pupil, at // _TASKS_EACH] else self._guess[at]
        return bool(self.rng.random() < chance)

    def _may_learn(self, skill: Standard, ready: Array | float, unready: Array | float) -> None:
        is_ready = self.mastered[:, [self.place[id] for id in skill.builds_on]].all(axis=1)
        learnt = self.rng.random(len(self.mastered)) < np.where(is_ready, ready, unready)
        self.mastered[:, self.place[skill.id]] |= learnt


@dataclass(frozen=True)
class Sat:
    answers: list[list[Observation]]  # By pupil.
    probability: Array  # [pupil, target]
    verdict: Indices
    recognised_at: Array  # [pupil, target]: the answers on it when it was first called mastered.

    @property
    def length(self) -> float:
        return float(np.mean([len(each) for each in self.answers]))


def sit(
    release: OpenRelease, cohort: Cohort, records: Sequence[Record] = (), ticked: Sequence[str] = ()
) -> Sat:
    """With `records`, the tests start from them and go into them."""
    selector, model, count = release.selector, release.model, len(cohort.mastered)
    stored = [start_from(each, release, list(ticked)) if each.known else None for each in records]
    starts = [Start.of(release, each) for each in stored or [None] * count]
    none = np.zeros(len(release.findings), dtype=np.intp)
    asked = np.array([none if each.asked is None else each.asked for each in starts])
    state = selector.start(
        derive(int(cohort.rng.integers(2**62)), np.arange(count)),
        Belief(model, np.hstack([s.belief.evidence for s in starts]), np.zeros(count, dtype=bool)),
        stage=None if any(stored) else np.full(count, float(cohort.year)),
        asked_before=asked[:, : len(selector.plan.targets)],
    )
    answers: list[list[Observation]] = [[] for _ in range(count)]
    recognised = np.full(state.asked.shape, np.inf)
    while True:
        decision = selector.decide(state)
        is_new = np.isinf(recognised) & (decision.judgement.verdict > 0)
        recognised[is_new] = state.asked[is_new]
        if not (rows := np.flatnonzero(decision.task != NONE)).size:
            break
        for row in rows.tolist():
            task = model.tasks[decision.task[row]]
            right = np.array([[cohort.answers(row, task.id)]], dtype=np.intp)
            answers[row].append(Observation.of_states(task, right))
        latest = [replace(answers[row][-1], examinees=np.array([row])) for row in rows]
        given = decision.task[rows, None]
        selector.record(state, rows, given, decision.target[rows, None], given >= 0)
        selector.record_answers(state, latest)
        state = replace(state, belief=state.belief.absorb(latest))
    for record, start, own in zip(records, starts, answers, strict=False):
        nats = nats_by_skill(start.belief, own)
        record.reconsider(nats.keys() & set(ticked), model)
        record.sit(nats, {each.skills: 1 for each in own}, is_partial=bool(ticked))
        record.is_placed |= not ticked
    return Sat(answers, decision.judgement.probability, decision.judgement.verdict, recognised)


@dataclass(frozen=True)
class Compared:
    """A progress check and a fresh test, given on the same day."""

    week: int
    progress: Sat
    fresh: Sat
    mastered: Mask
    growth: Array  # [pupil]: skills gained since the baseline, by the record.
    true_growth: Array

    def right(self, sat: Sat) -> float:
        return float(((sat.probability >= 0.5) == self.mastered).mean())

    def wrong_among_known(self, sat: Sat) -> float:
        known = abs(sat.probability - 0.5) >= 0.4
        return float(((sat.probability >= 0.5) != self.mastered)[known].mean())


def term(
    course: Release, cohort: Cohort, is_taught: bool, is_marked: bool, is_checked: bool = False
) -> Iterator[Compared]:
    """The teacher may mark each week's skills as taught, and may check them."""
    whole = open_release(course.pk)
    check = _opened(course, outline_progress_check(whole))
    records = [Record.blank(whole.dynamics) for _ in cohort.mastered]
    sit(whole, cohort, records)
    at_first, truly = _mastered(whole, records), cohort.mastered.sum(axis=1)
    syllabus = [skill for skill in cohort.skills if skill.year == cohort.year]
    for week in range(1, max(CHECKS_IN_WEEKS) + 1):
        taught = syllabus[(week - 1) * SKILLS_A_WEEK : week * SKILLS_A_WEEK]
        if is_taught:
            cohort.teach(taught)
            cohort.forget_for_a_week()
        for record in records:
            record.teach(skill.id for skill in taught if is_marked)
            record.wait(7)
        if is_checked:
            ticked = [skill.id for skill in taught]
            sit(_opened(course, outline_check(whole, ticked)), cohort, records, ticked)
        if week in CHECKS_IN_WEEKS:
            sats = sit(check, cohort, records), sit(whole, cohort)
            growth = _mastered(whole, records) - at_first, cohort.mastered.sum(axis=1) - truly
            yield Compared(week, *sats, cohort.mastered.copy(), *growth)


def recognition(course: Release, cohort: Cohort, count: int = 3) -> tuple[Array, Array]:
    """Questions until a skill that was "not yet", and has since been learnt, is called mastered.

    First from the record, then from a fresh start. Nobody marks it as taught, and no time passes.
    """
    whole = open_release(course.pk)
    ticked = [skill.id for skill in cohort.skills if skill.year == cohort.year][4 : 4 + count]
    check = _opened(course, outline_check(whole, ticked))
    columns = [cohort.place[each.skills[0]] for each in check.findings.hypotheses]
    records = [Record.blank(whole.dynamics) for _ in cohort.mastered]
    sit(whole, cohort, records)
    was_not_yet = sit(check, cohort, records, ticked).verdict < 0
    cohort.mastered[:, columns] = True
    again, fresh = sit(check, cohort, records, ticked), sit(check, cohort)
    return again.recognised_at[was_not_yet], fresh.recognised_at[was_not_yet]


def published(skills: Sequence[Standard]) -> Release:
    bank = course_bank(skills, _TASKS_EACH, strands=True) | {"id": f"course{len(skills)}"}
    return publish(import_bank(Bank.checked(bank)).assessments.get())


def main() -> None:
    call_command("migrate", verbosity=0)
    for name, year in (("5 to 8", 7), ("K to 8", 4)):
        skills = standards(name)
        course, title = published(skills), f"Years {name}, {PUPILS} pupils of year {year}"
        header = ["Teaching", "Week", "Progress check: tasks", "Skills right", "Known but wrong"]
        header += ["Fresh test: tasks", "Skills right", "Known but wrong", "Growth", "True growth"]
        show(title, header, _terms(course, skills, year))
        counts = recognition(course, Cohort(skills, year, PUPILS, seed=0))
        rows = [
            [
                start,
                len(each),
                f"{np.isfinite(each).mean():.2f}",
                f"{each[np.isfinite(each)].mean():.2f}",
            ]
            for start, each in zip(["The record", "Fresh"], counts, strict=True)
        ]
        show(f"{title}: a skill that was not yet", ["Start", "Cases", "Recognised", "Tasks"], rows)


def _terms(course: Release, skills: Sequence[Standard], year: int) -> Iterator[list[object]]:
    kinds = {
        "Marked and checked": (True, True, True),
        "Checked": (True, False, True),
        "Marked": (True, True, False),
        "Neither": (True, False, False),
        "Nothing is learnt": (False, False, False),
        "Nothing is learnt, but marked": (False, True, False),
        "Nothing is learnt, but marked and checked": (False, True, True),
    }
    for name, teaching in kinds.items():
        for found in term(course, Cohort(skills, year, PUPILS, seed=0), *teaching):
            row: list[object] = [name, found.week]
            for sat in (found.progress, found.fresh):
                shares = found.right(sat), found.wrong_among_known(sat)
                row += [f"{sat.length:.1f}", *(f"{each:.3f}" for each in shares)]
            margin = 1.645 * found.growth.std(ddof=1) / len(found.growth) ** 0.5
            yield [
                *row,
                f"{found.growth.mean():.1f} ± {margin:.1f}",
                f"{found.true_growth.mean():.1f}",
            ]


def _opened(course: Release, outline: Outline) -> OpenRelease:
    with derived_release(course, outline) as release:
        return open_release(release.pk)


def _mastered(whole: OpenRelease, records: Sequence[Record]) -> Array:
    beliefs = together([Replay(whole, each).belief for each in records])
    return np.concatenate([whole.course.mastered(whole.findings.probability(b)) for b in beliefs])
