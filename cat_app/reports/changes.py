"""What changed between two of a class's tests, beyond what chance would bring."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import scipy
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.delivery.evidence import Start, result_of
from cat_app.delivery.history import steps_of_each
from cat_app.delivery.models import Attempt, Response
from cat_app.reports.classwide import ClassReport, Row
from cat_app.reports.overview import divisions
from itembank.releases.opening import OpenRelease
from scoring.arrays import Array, Mask

# The chance of claiming any change at all, in one table, for a class that has not changed.
FALSE_CLAIMS = 0.05
FEWEST_PUPILS = 3
_USELESS_MARGIN = 0.75
_SUREST = 1 - 1e-6  # Results are stored to six places.
# A test has looked at a strand if it asked about a tenth of its skills, within these limits.
_SAMPLE = (2, 10)


class Trend(TextChoices):
    """The values are classes in the style sheet."""

    IMPROVED = "improved", gettext_lazy("Improved")
    FELL = "fell", gettext_lazy("Fell")
    UNCLEAR = "unclear", gettext_lazy("No clear change")
    UNCONFIRMED = "unconfirmed", gettext_lazy("Not confirmed by this test")
    TOO_FEW = "too-few", gettext_lazy("Too few to tell")


@dataclass(frozen=True)
class Change:
    """In the share of a skill's masters, or of a strand's skills that are mastered."""

    label: str
    pupils: int  # Those whom both tests asked about it. Nobody else is counted.
    before: float
    after: float
    margin: float | None  # None if they are too few.
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    is_borne_out: bool = True  # By the later test's own answers.

    @property
    def trend(self) -> Trend:
        if self.margin is None:
            return Trend.TOO_FEW
        if abs(self.after - self.before) <= self.margin:
            return Trend.UNCLEAR if self.margin < _USELESS_MARGIN else Trend.TOO_FEW
        if not self.is_borne_out:
            return Trend.UNCONFIRMED
        return Trend.IMPROVED if self.after > self.before else Trend.FELL

    @property
    def is_clear(self) -> bool:
        return self.trend in (Trend.IMPROVED, Trend.FELL)


@dataclass(frozen=True)
class _Results:
    """One test's, for the pupils and findings that both have. Each is [pupil, finding]."""

    probability: Array
    verdict: Array
    asked: Mask
    opening: Array  # The probability that it took from the record. NaN for a fresh start.


class Comparison:
    def __init__(self, earlier: ClassReport, later: ClassReport) -> None:
        self._report = later
        rows_then = {row.pupil: row for row in earlier.counted}
        self.rows = [row for row in later.counted if row.pupil in rows_then]
        hypotheses = earlier.release.findings.hypotheses, later.release.findings.hypotheses
        was = {str(hypotheses[0][at]): at for at in earlier.course.reported}
        self._findings = [at for at in later.course.reported if str(hypotheses[1][at]) in was]
        self._same_skills = len(was) == len(self._findings) == len(later.course.reported)
        # Other values would move every chance a little, even for the same answers.
        self.is_rescored = earlier.assignment.release_id != later.assignment.release_id and (
            _can_score(later.release, earlier.release)
        )
        self._then = _results(
            earlier,
            [rows_then[row.pupil] for row in self.rows],
            [was[str(hypotheses[1][at])] for at in self._findings],
            later.release if self.is_rescored else None,
        )
        self._now = _results(later, self.rows, self._findings)
        self.is_from_record = not np.isnan(self._now.opening).all()
        self.skills, self.strands = self._of_skills(), self._of_strands()
        self.not_compared = len(later.course.reported) - len(self.skills)

    def _of_skills(self) -> list[Change]:
        """A pupil has changed only if both tests reached a verdict, and they differ."""
        then, now, names = self._then, self._now, np.array([row.name for row in self.rows])
        both, steps = then.asked & now.asked, now.verdict - then.verdict
        claims, changes = int((both.sum(axis=0) >= FEWEST_PUPILS).sum()), []
        for at in np.flatnonzero(both.any(axis=0)).tolist():
            pupils, label = both[:, at], self._report.labels[self._findings[at]]
            gained, lost = (names[pupils & (steps[:, at] == step)].tolist() for step in (2, -2))
            changes.append(
                replace(self._change(label, pupils, [at], claims), gained=gained, lost=lost)
            )
        return changes

    def _of_strands(self) -> list[Change]:
        """The whole course comes first. Most of its skills are inferred, so these totals can be
        compared only between tests of the same skills.
        """
        course, then, now = self._report.course, self._then, self._now
        if not (course.is_large and self._same_skills):
            return []
        parts = [(_("All skills"), course.columns)]
        if len(strands := divisions(course)) > 1:
            parts += [(label, course.columns[members]) for _id, label, members in strands]
        changes = []
        for label, findings in parts:
            columns = np.isin(self._findings, findings)
            asked = np.minimum(
                then.asked[:, columns].sum(axis=1), now.asked[:, columns].sum(axis=1)
            )
            pupils = asked >= min(np.clip(len(findings) / 10, *_SAMPLE), len(findings))
            if pupils.any():
                changes.append(self._change(label, pupils, columns, len(parts)))
        return changes

    def _change(self, label: str, pupils: Mask, columns: Mask | list[int], claims: int) -> Change:
        before, after, opening = (
            each[pupils][:, columns]
            for each in (self._then.probability, self._now.probability, self._now.opening)
        )
        change = Change(label, *measured(before, after, claims))
        if change.is_clear and self.is_from_record:
            return replace(change, is_borne_out=is_borne_out(before, opening, after, claims))
        return change


def measured(before: Array, after: Array, claims: int) -> tuple[int, float, float, float | None]:
    """The pupils, both shares, and the margin, from probabilities [pupil, skill].

    The margin is the wider of a paired t interval and that of the uncertainty about each pupil,
    with Bonferroni's allowance for the number of `claims` that might be made.
    """
    pupils, margin = len(before), None
    if pupils >= FEWEST_PUPILS:
        within = np.sqrt((before * (1 - before) + after * (1 - after)).sum()) / before.size
        z = scipy.special.ndtri(_quantile(claims))
        margin = float(min(max(_paired_margin(after - before, claims), z * within), 1))
    return pupils, float(before.mean()), float(after.mean()), margin


def is_borne_out(before: Array, opening: Array, after: Array, claims: int) -> bool:
    """Do the later test's own answers show the change? Each array is [pupil, skill].

    A record expects some learning from teaching and from time, so a test that starts from it can
    end higher though nobody learnt anything. Here only the weight of its answers is added to the
    earlier result. If nothing has changed that moves it neither way, whichever skills were asked.
    """
    then, start, end = scipy.special.logit(np.clip([before, opening, after], 1 - _SUREST, _SUREST))
    moved = np.where(np.isnan(opening), after, scipy.special.expit(then + end - start)) - before
    return bool(np.sign((after - before).mean()) * moved.mean() > _paired_margin(moved, claims))


def _paired_margin(differences: Array, claims: int) -> float:
    pupils = len(differences)
    error = differences.mean(axis=1).std(ddof=1) / np.sqrt(pupils)
    return float(scipy.special.stdtrit(pupils - 1, _quantile(claims)) * error)


def _quantile(claims: int) -> float:
    return 1 - FALSE_CLAIMS / (2 * claims)


def _can_score(release: OpenRelease, other: OpenRelease) -> bool:
    """Do they have the same findings, and tasks that are marked alike and tap the same skills?

    A starting belief is stored in the order of the variables, so those must be the same too.
    """

    def outline(each: OpenRelease) -> object:
        tasks = {
            id: (task.skills, [(part.id, part.states) for part in task.observables])
            for id, task in each.compiled.fragments.items()
        }
        variables = [(id, variable.size) for id, variable in each.model.variables.items()]
        return tasks, variables, list(map(str, each.findings.hypotheses))

    return outline(release) == outline(other)


def _asks_about(release: OpenRelease) -> Mask:
    """[finding, task]. A skill that no task taps is asked about through those that depend on it."""
    taps = np.array([release.model.tapping(each.skills) for each in release.findings.hypotheses])
    return np.where(taps.any(axis=1, keepdims=True), taps, release.findings.bearing)


def _results(
    report: ClassReport, rows: Sequence[Row], findings: list[int], scorer: OpenRelease | None = None
) -> _Results:
    """The stored results, unless a `scorer` is given."""
    results, release = [row.result for row in rows], report.release
    keys = [row.attempt for row in rows if row.attempt]
    attempts = Attempt.objects.filter(pk__in=keys)
    starts = dict(attempts.values_list("pk", "starting_belief"))
    if scorer:
        steps = steps_of_each(attempts)
        results = [
            result_of(scorer, [s for s in steps[key] if s.task not in release.voided], starts[key])
            for key in keys
        ]
    shape = (len(rows), len(report.labels))
    probability, verdict = (
        np.reshape([each[key] for each in results], shape)[:, findings]
        for key in ("probability", "verdict")
    )
    place, tasks = {row.pupil: at for at, row in enumerate(rows)}, release.model.task_index
    answers = Response.objects.filter(presentation__attempt__in=attempts, too_fast=False)
    asked, asks_about = np.zeros(probability.shape, bool), _asks_about(release)[findings].T
    for pupil, task in answers.values_list("presentation__attempt__examinee", "presentation__task"):
        if task in tasks and task not in release.voided:
            asked[place[pupil]] |= asks_about[tasks[task]]
    opening = np.full(probability.shape, np.nan)
    for at, key in enumerate(keys):
        if starts[key]:
            belief = Start.of(release, starts[key]).belief
            opening[at] = release.findings.probability(belief)[0, findings]
    return _Results(probability, verdict, asked, opening)
