"""Void tasks or edit their marking after publishing, and rescore from the answers as typed."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import ngettext

from cat_app.classes.models import Assignment
from cat_app.corrections.edits import Edit, Void
from cat_app.delivery.evidence import result_of
from cat_app.delivery.history import Mark, Step, steps_of_each
from cat_app.delivery.models import Attempt, Kind, Presentation, Rescoring, Response
from cat_app.delivery.sitting import locked, store
from cat_app.jobs.models import UNFINISHED, Job
from cat_app.jobs.queue import Outcome, ReportProgress, enqueue
from cat_app.marking.paper import rekeyed_parts
from itembank.authoring.revising import Revision
from itembank.authoring.storing import load_bank, store_bank
from itembank.bank.answers import state_of
from itembank.bank.compiler import CompiledTask, Part, compile_what_can_be
from itembank.bank.schema import Bank
from itembank.markup.html import to_speech
from itembank.models import ItemBank, Release, ReleaseContent
from itembank.problems import BadInput, Problems
from itembank.questions.base import Question, UnreadableAnswer
from itembank.releases.opening import OpenRelease, frozen_bank, open_release
from itembank.releases.publishing import corrected_release, lock_bank, save_release

PREVIEWED_ATTEMPTS = 2_000
_STRAGGLERS_AT_ONCE = 200
_QUOTED_LENGTH = 80


@dataclass(frozen=True)
class Effect:
    attempt: Attempt
    mark_changed: bool
    verdicts: list[tuple[str, int, int]]  # A finding's label, its verdict before and after.


class _Changes(NamedTuple):
    voided: list[str]
    edited: list[tuple[str, Part, Question]]  # A task's id, one of its parts and the new question.


@dataclass(frozen=True)
class Correction:
    """It reaches every release in use, and the author's own copy."""

    bank: ItemBank
    edits: Mapping[str, Mapping[str, Edit]] = field(default_factory=dict)  # By task, then part.
    voids: Mapping[str, Void] = field(default_factory=dict)  # By task.

    @property
    def tasks(self) -> list[str]:
        return list({**self.edits, **self.voids})

    @cached_property
    def releases(self) -> list[tuple[Release, Release]]:
        """Each release that would change, with the unsaved revision that would replace it."""
        found = []
        for release, (voided, edited) in self._changes.items():
            if voided or edited:
                revision = Revision(frozen_bank(release.pk))
                for id, part, question in edited:
                    revision.update_part(id, part.id, published_changes(part, question))
                voided = [*open_release(release.pk).voided, *voided]
                ids = {id for id, _, _ in edited}
                found.append((release, corrected_release(release, revision.bank(), voided, ids)))
        return found

    @property
    def passed_over(self) -> list[str]:
        """The copies that do not change: they are right, or ask another question."""
        others = names_of([each for each, changes in self._changes.items() if not any(changes)])
        return [*others, *["your own copy"] * (not any(self._own_changes))]

    @property
    def lost(self) -> list[str]:
        """What the author's own copy would not keep."""
        return self._authors_revision(load_bank(self.bank, self.tasks)).lost

    def affected(self) -> QuerySet[Attempt]:
        attempts = Attempt.objects.filter(scored_by__in=[release for release, _ in self.releases])
        shown = Presentation.objects.filter(attempt=OuterRef("pk"), task__in=self.tasks)
        return attempts.filter(Exists(shown), kind__in=[Kind.REAL, Kind.SIMULATED])

    def preview(self) -> Iterator[Effect]:
        """Of the most recent attempts, those whose mark or verdicts would change."""
        new = {old.pk: OpenRelease(corrected.content) for old, corrected in self.releases}
        recent = (
            self.affected().order_by("-started").select_related("examinee")[:PREVIEWED_ATTEMPTS]
        )
        steps = steps_of_each(Attempt.objects.filter(pk__in=recent.values("pk")))
        for attempt in recent:
            release, own = new[attempt.scored_by_id], steps[attempt.pk]
            remarked = bool(_remark(attempt, release, own, {}))
            pairs = zip(
                release.finding_labels,
                attempt.result["verdict"],
                result_of(release, own, attempt.starting_belief)["verdict"],
                strict=True,
            )
            verdicts = [each for each in pairs if each[1] != each[2]]
            if remarked or verdicts:
                yield Effect(attempt, remarked, verdicts)

    def apply(self, user: Any, note: str) -> Job:
        if not self.releases:
            raise BadInput("this changes nothing in any release")
        authors = self._authors_revision(load_bank(self.bank)).bank()
        try:
            with transaction.atomic():
                lock_bank(self.bank.pk)
                if not self._has_missed_a_release():
                    return self._save(authors, user, note)
        except IntegrityError:
            raise BadInput("someone else has just corrected this test; please look again") from None
        return replace(self).apply(user, note)

    def _has_missed_a_release(self) -> bool:
        """Learning, or a teacher's new check, may have copied the uncorrected task while this was
        being worked out.
        """
        learnt = self.bank.releases.current().exclude(made_from=None).filter(revision=0)
        copies = releases_in_use(self.bank).filter(Q(pk__in=learnt) | Q(derived=True))
        unseen = copies.exclude(pk__in=[each.pk for each in self._changes])
        return bool(_holding(unseen, self.tasks))

    def _save(self, authors: Bank, user: Any, note: str) -> Job:
        for old, new in self.releases:
            new.note, new.published_by = f"{self._described(old)} {note}".strip(), user
            save_release(new)
            Assignment.objects.filter(release=old).update(release=new)
        store_bank(authors)
        made = [str(new.pk) for _, new in self.releases]
        title = f"Rescoring: {self._described(self.releases[0][0])}"
        return enqueue("rescore", title, {"releases": made}, user)

    def _described(self, release: Release) -> str:
        """Teachers read this, and they know a task by its words and not by its id."""
        tasks, (voided, edited) = open_release(release.pk).tasks, self._changes[release]
        corrected = list(dict.fromkeys(id for id, _, _ in edited))
        sentences = []
        if corrected:
            sentences.append(f"The marking of {_named(tasks, corrected)} was corrected.")
        if voided:
            sentences.append(f"{_named(tasks, voided)} {pluralize(voided, 'was,were')} voided.")
        return " ".join(sentences)

    def _authors_revision(self, bank: Bank) -> Revision:
        revision, (voided, edited) = Revision(bank), self._own_changes
        for id in voided:
            revision.tasks[id] = revision.tasks[id].model_copy(update={"status": "retired"})
        for id, part, question in edited:
            revision.mend_question(id, part.id, question)
        return revision

    @cached_property
    def _changes(self) -> dict[Release, _Changes]:
        releases = releases_with(self.bank, self.tasks)
        return {each: self._changes_to(copies_in(each, self.tasks)) for each in releases}

    @cached_property
    def _own_changes(self) -> _Changes:
        return self._changes_to(own_copies(self.bank, self.tasks))

    def _changes_to(self, copies: Mapping[str, CompiledTask]) -> _Changes:
        changes = _Changes([], [])
        for id, copy in copies.items():
            if id in self.voids and self.voids[id](copy):
                changes.voided.append(id)
                continue
            for part in copy.parts:
                edit = self.edits.get(id, {}).get(part.id)
                if edit and (new := edit(part)) and new.plain() != part.question.plain():
                    changes.edited.append((id, part, new))
        return changes


def published_changes(part: Part, question: Question) -> dict[str, Any]:
    """A release keeps its states, even one that no answer is now given, since its tables do."""
    states = part.variable.states
    if new := [each for each in question.outcomes if part.state_for(each) not in states]:
        raise BadInput(
            f"a published question cannot gain the mark '{new[0]}'. Edit it and publish again"
        )
    has_same_marks = question.outcomes == part.question.outcomes
    return {"question": question} | ({} if has_same_marks else {"states": list(states)})


def own_copies(bank: ItemBank, tasks: Collection[str]) -> Mapping[str, CompiledTask]:
    """Less any with a fault, since a draft must not stop a published task being corrected."""
    return compile_what_can_be(load_bank(bank, tasks), Problems()).tasks


def copies_in(release: Release, tasks: Collection[str]) -> dict[str, CompiledTask]:
    opened = open_release(release.pk)
    held = {*opened.tasks}.difference(opened.voided)
    return {id: opened.tasks[id] for id in tasks if id in held}


def _named(tasks: Mapping[str, CompiledTask], ids: list[str]) -> str:
    task = tasks[ids[0]]
    prompts = [part.question.prompt for part in task.parts if part.spec.question]
    words = " ".join(to_speech(prompts[0]).split()) if prompts else task.id
    quoted = f"“{Truncator(words).chars(_QUOTED_LENGTH)}”"
    return f"{len(ids):,} questions such as {quoted}" if ids[1:] else quoted


def names_of(releases: Collection[Release]) -> list[str]:
    """For an author, to whom teachers' checks and worksheets are only a number."""
    names = [str(each) for each in releases if not each.derived]
    if count := len(releases) - len(names):
        words = ngettext("{count} teacher’s check", "{count} teachers’ checks", count)
        names.append(words.format(count=count))
    return names


def releases_in_use(bank: ItemBank) -> QuerySet[Release]:
    """Those that score attempts, are assigned or can be."""
    scores = Exists(Attempt.objects.filter(scored_by=OuterRef("pk")))
    assigned = Exists(Assignment.objects.filter(release=OuterRef("pk")))
    current = Q(pk__in=Release.objects.current().values("pk"))
    return Release.objects.filter(scores | assigned | current, bank_key=bank.key, correction=None)


def releases_with(bank: ItemBank, tasks: Collection[str]) -> list[Release]:
    """The releases in use that have any of the tasks, each assessment's newest first, and
    teachers' checks last.
    """
    return _holding(releases_in_use(bank), tasks)


def _holding(releases: QuerySet[Release], tasks: Collection[str]) -> list[Release]:
    contents = ReleaseContent.objects.filter(release__in=releases)
    listed = contents.values_list("pk", "task_ids", "voided")
    holding = [pk for pk, held, voided in listed if {*tasks}.intersection(held).difference(voided)]
    found = Release.objects.filter(pk__in=holding)
    return list(found.order_by("derived", "assessment_key", "-number"))


def rescoring_job(job: Job, progress: ReportProgress) -> Outcome:
    """Each attempt moves in a transaction of its own, so a repeat carries on where this stopped."""
    count = 0
    for made in Release.objects.filter(pk__in=job.parameters["releases"]):
        newest = made.corrected()
        earlier = made.revisions().filter(revision__lt=newest.revision)
        behind = Attempt.objects.filter(scored_by__in=earlier)
        # Running attempts first, so that they stop being given a voided task.
        ids = list(
            behind.order_by(F("finished").asc(nulls_first=True)).values_list("pk", flat=True)
        )
        for done, attempt_id in enumerate(ids):
            with suppress(Attempt.DoesNotExist):
                count += _rescore(attempt_id, newest)
            progress(done / len(ids), f"{done:,} of {len(ids):,} attempts")
    report = f"<p>Attempts that changed: {count:,}. Each keeps its earlier result on record.</p>"
    return Outcome({"rescored": count}, report)


def rescore_stragglers() -> None:
    """A correction misses an assignment, an attempt or paper marks saved at the same moment."""
    corrected = Release.objects.exclude(correction=None)
    for release in corrected.filter(Exists(Assignment.objects.filter(release=OuterRef("pk")))):
        Assignment.objects.filter(release=release).update(release=release.corrected())
    if Job.objects.filter(kind="rescore", status__in=UNFINISHED).exists():
        return
    behind = Attempt.objects.filter(scored_by__in=corrected)
    for attempt in behind.select_related("scored_by").order_by()[:_STRAGGLERS_AT_ONCE]:
        with suppress(Attempt.DoesNotExist):
            _rescore(attempt.pk, attempt.scored_by.corrected())


def _rescore(attempt_id: Any, correction: Release) -> bool:
    release = open_release(correction.pk)
    with locked(attempt_id) as sitting:
        attempt = sitting.attempt
        if attempt.scored_by.revision >= correction.revision:
            return False
        stamp = {"correction": correction.version, "at": timezone.now().isoformat()}
        remarked = _remark(attempt, release, sitting.steps, stamp)
        for step in remarked:
            Response.objects.filter(pk=step.pk).update(marks=step.marks)
        result = result_of(release, sitting.steps, attempt.starting_belief)
        if changed := bool(remarked) or result != attempt.result:
            Rescoring.objects.create(
                attempt=attempt, correction=correction, earlier_result=attempt.result
            )
        attempt.scored_by, attempt.result = correction, result
        store(attempt, "scored_by", "result")
    return changed


def _remark(attempt: Attempt, release: OpenRelease, steps: list[Step], stamp: Mark) -> list[Step]:
    """Append a mark wherever this release marks differently. Gives the steps that gained one."""
    before, remarked = open_release(attempt.scored_by_id), []
    for step in (each for each in steps if each.task and not each.is_open):
        new_states = _on_paper if attempt.on_paper else _as_typed
        if states := new_states(before, release, step):
            marks = [{"part": part, "state": state} | stamp for part, state in states.items()]
            step.marks = [*(step.marks or []), *marks]
            remarked.append(step)
    return remarked


def _on_paper(before: OpenRelease, after: OpenRelease, step: Step) -> dict[str, str]:
    """Paper has marks but no typed answers, so marks made with another key are withdrawn."""
    return {p.id: "" for p in rekeyed_parts(before, after, step.task) if p.id in step.states}


def _as_typed(before: OpenRelease, after: OpenRelease, step: Step) -> dict[str, str]:
    answers, states = step.answers or {}, {}
    pairs = zip(before.tasks[step.task].parts, after.tasks[step.task].parts, strict=True)
    for was, part in pairs:
        if part.id not in answers or part.spec.question == was.spec.question:
            continue
        try:
            state = state_of(part, answers[part.id])
        except UnreadableAnswer:  # Such as 5 cm, now that the key is in kilograms.
            state = part.variable.states[0]
        if state and state != step.states.get(part.id):
            states[part.id] = state
    return states
