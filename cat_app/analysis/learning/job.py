"""The job: bring a bank's record up to date, make a step, and release the values in force.

Every command loads this module, so the estimator, which is slow to load, is imported late.
"""

from dataclasses import asdict
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cat_app.analysis.learning.record import Record, record_of
from cat_app.analysis.learning.scheduling import (
    A_CLASS,
    BETWEEN_STEPS,
    finished_attempts,
    grown_at,
)
from cat_app.jobs.models import Job
from cat_app.jobs.queue import Outcome, ReportProgress
from itembank.models import ItemBank, Learning, LearningStep
from itembank.problems import BadInput
from itembank.releases.learning import ENOUGH_PUPILS, is_provisional
from itembank.releases.opening import frozen_bank
from itembank.releases.publishing import lock_bank, renew_releases


def learning_job(job: Job, progress: ReportProgress) -> Outcome:
    with transaction.atomic():
        bank = lock_bank(job.parameters["bank"])
        learning = Learning.objects.select_related("step").get_or_create(bank=bank)[0]
    said = _("New assignments get the values that are in force.")
    if job.parameters["work"] != "renew" and not bank.learning_steps.filter(job=job.pk).exists():
        said = _check(bank, learning, job, progress)
    renew_releases(bank)
    return Outcome({"message": said}, format_html("<p>{}</p>", said))


def _check(bank: ItemBank, learning: Learning, job: Job, progress: ReportProgress) -> str:
    """Gives a sentence on what came of it."""
    now = timezone.now()
    if not finished_attempts(bank).exists() or not bank.releases.current().exists():
        return _("No real pupil has finished one of this bank's published tests yet.")
    progress(0, "Comparing predictions with what pupils did")
    record = _record(bank, learning.step)
    Learning.objects.filter(bank=bank).update(record=asdict(record), checked=now)
    is_borne_out = record.of_learnt_values and record.agrees
    if is_borne_out and learning.step and learning.step.pupils >= ENOUGH_PUPILS:
        _confirm(learning.step)
    if job.parameters["work"] == "as_due" and not _has_grown(bank, learning):
        return _("The record is up to date.")
    step = _refit(bank, learning, job, now, progress)
    if isinstance(step, str):
        return " ".join([_("The record is up to date."), step])
    step.confirmed = is_borne_out and step.pupils >= ENOUGH_PUPILS
    if _save(step, learning):
        said = _("Step %(number)s predicted new pupils better, so new assignments get its values.")
    elif step.is_better:
        said = _("Step %(number)s was not taken, because an author made a choice meanwhile.")
    else:
        said = _("Step %(number)s predicted new pupils no better, so the values stay as they are.")
        if step.confirmed and learning.step:  # Enough pupils could not improve on it.
            _confirm(learning.step)
    return said % {"number": step.number}


def _record(bank: ItemBank, in_force: LearningStep | None) -> Record:
    """Once a class has sat learnt values, it is of those alone, and of the newest if it can be."""
    attempts = finished_attempts(bank)
    learnt = attempts.filter(scored_by__step__number__lte=in_force.number if in_force else 0)
    steps = learnt.order_by("-scored_by__step__number").values_list("scored_by__step", flat=True)
    if len(newest := steps[:ENOUGH_PUPILS]) >= A_CLASS:
        return record_of(learnt.filter(scored_by__step__in=set(newest)), of_learnt_values=True)
    return record_of(attempts, of_learnt_values=False)


def _has_grown(bank: ItemBank, learning: Learning) -> bool:
    last_step = bank.learning_steps.aggregate(last=Max("until"))["last"]
    since = max(filter(None, [last_step, learning.chosen]), default=None)
    return bool(grown_at(bank, since, BETWEEN_STEPS))


def _refit(
    bank: ItemBank, learning: Learning, job: Job, until: datetime, progress: ReportProgress
) -> LearningStep | str:
    """An unsaved step, or why there is none. Either way, bad tasks are looked for."""
    from cat_app.analysis.learning.refitting import FEWEST_NEW_PUPILS, Refit
    from itembank.analysis.learning import learnable

    progress(0, "Gathering the answers")
    try:
        refit = Refit(bank, learning, finished_attempts(bank).filter(finished__lte=until))
    except BadInput as error:
        return str(error)
    step: LearningStep | str
    if not learning.is_on:
        step = _("Learning is off.")
    elif not learnable(refit.compiled):
        step = _("Every value was typed or fitted, so learning left them alone.")
    elif not refit.folds:
        step = _("New values can be tried only once %(count)s more pupils have finished.")
        step %= {"count": FEWEST_NEW_PUPILS}
    else:
        step = refit.step(progress, bank=bank, job=job.pk, until=until)
    progress(1, "Looking for tasks that need attention")
    refit.look_for_faults(learning.step if isinstance(step, str) else step)
    return step


@transaction.atomic
def _save(step: LearningStep, began_with: Learning) -> bool:
    """Put it in force if it is better, unless what it was tried against has been changed."""
    bank = lock_bank(step.bank_id)
    step.number = bank.learning_steps.count() + 1
    step.save()
    unchanged = Learning.objects.filter(bank=bank, step=began_with.step, chosen=began_with.chosen)
    return step.is_better and bool(unchanged.update(step=step))


def _confirm(step: LearningStep) -> None:
    step.confirmed = True
    step.save(update_fields=["confirmed"])
    for release in step.releases.filter(provisional=True):
        if not is_provisional(frozen_bank(release.pk), step):
            release.provisional = False
            release.save(update_fields=["provisional"])
