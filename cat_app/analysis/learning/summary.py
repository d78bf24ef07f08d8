"""Where a bank's learning stands, in sentences and charts. It reads only what the job stored."""

from functools import cached_property
from math import nan
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cat_app.analysis.learning.record import BANDS, ENOUGH_ANSWERS, Record, Tally
from cat_app.analysis.learning.scheduling import A_CLASS, jobs_of
from cat_app.jobs.models import Job
from itembank.authoring.storing import load_bank
from itembank.bank.compiler import compile_what_can_be
from itembank.models import ItemBank, Learning, LearningStep, Observable, Release, Task
from itembank.problems import Problems
from itembank.releases.faults import standing_faults
from itembank.releases.learning import ENOUGH_PUPILS
from itembank.rendering.charts import Chart, bar_chart

_FEWEST_IN_A_BAND = 10  # A share of fewer answers would be mostly chance, so it is not drawn.
_FAULTS_SHOWN, _FAULTS_CHECKED = 5, 200


class Summary:
    a_class, enough_pupils = A_CLASS, ENOUGH_PUPILS

    def __init__(self, bank: ItemBank) -> None:
        self.bank = bank
        stored = Learning.objects.filter(bank=bank).select_related("step").defer("step__values")
        self.learning = stored.first() or Learning(bank=bank)
        self.record = Record.stored(self.learning.record) if self.learning.record else None

    @cached_property
    def releases(self) -> list[Release]:
        return list(self.bank.releases.current())

    @property
    def is_provisional(self) -> bool:
        return any(each.provisional for each in self.releases)

    @cached_property
    def steps(self) -> list[LearningStep]:
        return list(self.bank.learning_steps.defer("values"))

    @cached_property
    def job(self) -> Job | None:
        return jobs_of(self.bank).first()

    @cached_property
    def faults(self) -> list[tuple[Task, str]]:
        """The worst few in the author's active tasks. Only those tasks are loaded."""
        rows = self.bank.faults.values_list("task", "other_task")[:_FAULTS_CHECKED]
        active = self.bank.tasks.filter(key__in={id for row in rows for id in row}, status="active")
        if not (tasks := {task.key: task for task in active}):
            return []
        compiled = compile_what_can_be(load_bank(self.bank, tasks), Problems())
        standing = standing_faults(self.bank, compiled, tasks)[:_FAULTS_SHOWN]
        return [(tasks[str(each.path[1])], each.message) for each in standing]

    @cached_property
    def has_distributions(self) -> bool:
        owners: list[QuerySet[Any]] = [self.bank.proficiency_model.proficiencies.all()]
        owners += [
            Observable.objects.filter(**{f"{owner}__bank": self.bank})
            for owner in ("task", "evidence_model")
        ]
        return any(rows.filter(distribution__isnull=False).exists() for rows in owners)

    @property
    def verdict(self) -> str:
        assert self.record
        if self.record.agrees:
            return _("Its predictions agree with what pupils then did.")
        if any(each.is_clearly_out for each in self.record.telling):
            return _("Its predictions do not yet agree with what pupils then did.")
        return _("There are too few answers yet to say whether its predictions hold.")

    @property
    def comparisons(self) -> list[tuple[str, Chart]]:
        assert self.record
        kinds = [
            (_("Skills already asked about"), self.record.asked),
            (_("Skills inferred from others"), self.record.inferred),
        ]
        return [(_sentence(tally), _chart(title, tally)) for title, tally in kinds if tally.count]


def _sentence(tally: Tally) -> str:
    figures = {"count": f"{tally.count:,}", "gap": f"{100 * tally.gap:.1f}"}
    if tally.count < ENOUGH_ANSWERS:
        return _("There are only %(count)s such answers so far.") % figures
    if tally.is_clearly_out:
        band = int(tally.misses.argmax())
        words = _(
            "Where it was furthest out, it expected %(expected)s to be right, and %(right)s were."
        )
    else:
        band = max(at for at, count in enumerate(tally.answers) if count >= ENOUGH_ANSWERS / BANDS)
        words = _(
            "Where it was most hopeful, it expected %(expected)s to be right, and %(right)s were."
        )
    figures["expected"] = f"{tally.expected[band] / tally.answers[band]:.0%}"
    figures["right"] = f"{tally.right[band] / tally.answers[band]:.0%}"
    overall = _("Over %(count)s answers it was out by %(gap)s percentage points on average.")
    return f"{words} {overall}" % figures


def _chart(title: str, tally: Tally) -> Chart:
    def shares(totals: list[float] | list[int]) -> list[float]:
        pairs = zip(totals, tally.answers, strict=True)
        return [round(100 * some / of) if of >= _FEWEST_IN_A_BAND else nan for some, of in pairs]

    bands = [f"{100 * at // BANDS}–{100 * (at + 1) // BANDS}%" for at in range(BANDS)]
    series = {
        _("Predicted (left)"): shares(tally.expected),
        _("What pupils did (right)"): shares(tally.right),
    }
    axes = _("Predicted chance of a right answer"), _("Right answers, %")
    return bar_chart(title, *axes, bands, series)
