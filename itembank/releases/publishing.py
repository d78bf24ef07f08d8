"""Writing releases: by publishing, correcting or learning."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max

from itembank.authoring.storing import load_bank
from itembank.bank.assembly import find_assessment, prepare_selector, resolve_assessment
from itembank.bank.assessments import AssessmentSpec
from itembank.bank.checks import markup_problems
from itembank.bank.compiler import CompiledBank, CompiledTask, Part, compile_what_can_be
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.schema import Bank
from itembank.models import Assessment, ItemBank, Learning, LearningStep, Release, ReleaseContent
from itembank.problems import BadInput, Problem, Problems
from itembank.questions.base import RIGHT, UnreadableAnswer
from itembank.questions.typed import TypedQuestion
from itembank.releases.freezing import (
    freeze_bank,
    freeze_resolved,
    thaw,
    thaw_bank,
    with_distributions_of,
    with_marking_of,
)
from itembank.releases.learning import is_provisional, step_in_force, with_step
from itembank.releases.opening import OpenRelease, open_release
from scoring.arrays import Array
from scoring.design.preparation import look_ahead_corridors
from scoring.selection.selector import Selector


def publish(assessment: Assessment, user: Any = None, note: str = "") -> Release:
    """Tasks and skills that have not changed keep the values that were learnt for them."""
    bank = assessment.bank
    release = unsaved_release(
        load_bank(bank),
        assessment.key,
        step_in_force(bank),
        bank=bank,
        bank_key=bank.key,
        assessment=assessment,
        note=note,
        published_by=user,
    )
    # If other values came into force meanwhile, this release would never have been given them.
    return release if _add_as_newest(release) else publish(assessment, user, note)


def unsaved_release(authors: Bank, id: str, step: LearningStep | None, **origin: Any) -> Release:
    """Check and freeze the assessment with this id."""
    compiled, selector = check_for_release(with_step(authors, step), id)
    written = _needed_by(authors, find_assessment(authors, id))
    content = ReleaseContent(
        bank=freeze_bank(written),
        resolved=freeze_resolved(compiled, resolve_assessment(compiled, written.assessments[0])),
        task_ids=list(compiled.tasks),
        corridors=_stored(selector.plan.assembly.corridors),
    )
    provisional = is_provisional(written, step)
    # A large bank takes 100 MB, which opening the release would otherwise add to.
    del authors, written, compiled, selector
    return _release_of(content, **origin, assessment_key=id, step=step, provisional=provisional)


def renew_releases(bank: ItemBank) -> None:
    """Give the values in force to each published assessment, as a new release of its content.

    Each is written in a short transaction of its own, and made again if someone published,
    corrected or chose other values while it was being worked out.
    """
    settled: set[UUID] = set()
    while old := bank.releases.current().exclude(pk__in=settled).first():
        step = step_in_force(bank)
        if old.step_id == (step and step.pk) or not (new := _learnt_release(old, step)):
            settled.add(old.pk)
        else:
            _add_as_newest(new, replacing=old)


def _learnt_release(old: Release, step: LearningStep | None) -> Release | None:
    """None if no distribution would change. The marking, targets and rules stay as published."""
    content = ReleaseContent.objects.get(pk=old.pk)
    written, published = thaw_bank(content.bank), content.resolved
    # An old release may hold a task that today's rules refuse, which then keeps its values.
    compiled = compile_what_can_be(with_step(written, step), problems := Problems())
    has_sound_skills = not any(each.path[:1] == ("proficiencies",) for each in problems)
    content.resolved = with_distributions_of(
        published, _fitting(compiled, open_release(old.pk)), compiled if has_sound_skills else None
    )
    if content.resolved == published:
        return None
    if content.corridors:
        content.corridors = _stored(look_ahead_corridors(OpenRelease(content).selector.plan))
    values = f"the values learnt in {step}" if step else "its first values"
    return _release_of(
        content,
        **_origin_of(old),
        made_from=old.authors_number,
        step=step,
        provisional=is_provisional(written, step),
        note=f"Release {old.authors_number}, with {values}.",
    )


def _fitting(compiled: CompiledBank, release: OpenRelease) -> list[CompiledTask]:
    """The tasks whose states are still those that the release's marking gives."""
    published = release.compiled.fragments
    return [
        task
        for id, task in compiled.tasks.items()
        if task.fragment.observables == published[id].observables
    ]


@transaction.atomic
def _add_as_newest(release: Release, replacing: Release | None = None) -> bool:
    """Save it with the next number, unless what it was made from has since been superseded."""
    assert release.bank_id
    bank = lock_bank(release.bank_id)
    in_force = Learning.objects.filter(bank=bank).values_list("step", flat=True).first()
    if release.step_id != in_force:
        return False
    if replacing and not Release.objects.current().filter(pk=replacing.pk).exists():
        return False
    same = Release.objects.filter(bank_key=release.bank_key, assessment_key=release.assessment_key)
    release.number = (same.aggregate(newest=Max("number"))["newest"] or 0) + 1
    save_release(release)
    return True


def lock_bank(pk: int) -> ItemBank:
    """Whoever adds a release or changes the values in force holds this, inside a transaction."""
    if not (bank := ItemBank.objects.select_for_update().filter(pk=pk).first()):
        raise BadInput("the bank has been deleted")
    return bank


def corrected_release(
    old: Release, bank: Bank, voided: Collection[str], edited: Collection[str] = ()
) -> Release:
    """The next revision, not yet saved. `bank` is the release's own, but for the `edited` tasks.

    Every distribution stays as published, even where a new key is easier or harder to guess:
    working one out again would use starting values that the other tasks do not share. The
    exception is one that was learnt under the wrong key, which would go on telling nothing.
    """
    content, before = ReleaseContent.objects.get(pk=old.pk), open_release(old.pk)
    after = thaw(freeze_bank(_with_only(bank, edited)), content.resolved)[0].tasks
    parts = {id: list(zip(before.tasks[id].parts, after[id].parts, strict=True)) for id in after}
    content.bank, content.voided = freeze_bank(bank), sorted(voided)
    # The form that was inferred from a wrong key may not suit the right one.
    rekeyed = {
        id: [new for was, new in pairs if _needs_inferring_again(was, new)]
        for id, pairs in parts.items()
    }
    content.resolved = with_marking_of(content.resolved, rekeyed)
    changed = {id for id, pairs in parts.items() if any(_starts_again(*pair) for pair in pairs)}
    if not old.step:  # The author's own bank may hold values that were learnt from a file.
        changed = {id for id in changed if any(learnt_for(was.spec) for was, _ in parts[id])}
    if changed:
        # How a task with several skills is narrowed depends on the bank's other tasks.
        is_joining = any(len(after[id].skills) > 1 for id in changed)
        needed = with_step(bank if is_joining else _with_only(bank, changed), old.step)
        tasks = _fitting(compile_what_can_be(needed, Problems()), before)
        restarted = (task for task in tasks if task.id in changed)
        content.resolved = with_distributions_of(content.resolved, restarted)
    return _release_of(
        content,
        **_origin_of(old),
        number=old.number,
        revision=old.revision + 1,
        corrects_id=old.pk,
        made_from=old.made_from,
        step_id=old.step_id,
        provisional=old.provisional,
    )


def _with_only(bank: Bank, tasks: Collection[str]) -> Bank:
    return bank.with_(tasks=[task for task in bank.tasks if task.id in tasks])


def _starts_again(old: Part, new: Part) -> bool:
    return not new.spec.distribution and subject_of(new.spec) != subject_of(old.spec)


def _origin_of(release: Release) -> dict[str, Any]:
    names = ("bank_id", "bank_key", "assessment_id", "assessment_key", "derived")
    return {name: getattr(release, name) for name in names}


def _stored(corridors: Mapping[int, Array]) -> dict[str, Any]:
    return {str(at): each.tolist() for at, each in corridors.items()}


def _needs_inferring_again(old: Part, new: Part) -> bool:
    """A question keeps the marking of 0.3 until it is given what that cannot check."""
    before, after = old.published, new.published
    names = ["form", "decimal_places", "significant_figures"]
    if not (isinstance(before, TypedQuestion) and before.inferred.as_in_0_3):
        names += ["key", "simplest_form", "tolerance", "choices", "gap_marking"]
    return any(getattr(before, name, None) != getattr(after, name, None) for name in names)


def save_release(release: Release) -> None:
    """Call this inside a transaction."""
    release.save(force_insert=True)
    release.content.save(force_insert=True)


def _release_of(content: ReleaseContent, **origin: Any) -> Release:
    """An unsaved release, described by opening its content just as delivery will."""
    opened = OpenRelease(content)
    spec = opened.assessment
    content.release = Release(
        **origin,
        name=opened.name,
        task_count=len(opened.model.tasks),
        marked_elsewhere=spec.marked_elsewhere,
        is_fixed_form=not spec.marked_elsewhere
        and spec.selection == "in_order"
        and spec.stop.rule in ("length", "pool"),
        most_tasks=opened.most_tasks,
        minutes=opened.minutes,
        has_set_length=opened.has_set_length,
    )
    return content.release


def check_for_release(bank: Bank, assessment_id: str) -> tuple[CompiledBank, Selector]:
    """Check and compile only what a release would hold, so a faulty draft does not stop it."""
    problems = Problems()
    assessment = find_assessment(bank, assessment_id)
    compiled = compile_what_can_be(_needed_by(bank, assessment), problems)
    problems += markup_problems(compiled)
    problems += [] if assessment.marked_elsewhere else _question_problems(compiled)
    problems.raise_any()
    return compiled, prepare_selector(compiled, compiled.bank.assessments[0], mentions_of=bank)


def _needed_by(bank: Bank, assessment: AssessmentSpec) -> Bank:
    """The bank with only this assessment, its tasks and their evidence models."""
    listed = set(assessment.tasks or (task.id for task in bank.tasks))
    tasks = [
        task
        for task in bank.tasks
        if (task.status == "active" and task.id in listed)
        or (task.status == "pilot" and assessment.pilots)
    ]
    evidence_models = {task.evidence_model for task in tasks}
    return bank.with_(
        tasks=tasks,
        assessments=[assessment],
        evidence_models=[model for model in bank.evidence_models if model.id in evidence_models],
        task_models=[model.model_copy(update={"template": None}) for model in bank.task_models],
    )


def _question_problems(compiled: CompiledBank) -> Sequence[Problem]:
    problems = []
    for task in compiled.tasks.values():
        for part in task.parts:
            path = ("tasks", task.id, "observables", part.id)
            if not part.spec.question:
                problems.append(Problem("it has no question to show to examinees", path))
                continue
            question = part.question
            order = range(len(question.shown_options))
            try:
                marked = question.mark(
                    question.read(question.as_typed(question.right_answer(), order), order)
                )
            except UnreadableAnswer as error:
                problems.append(Problem(f"its own key would be sent back: {error}", path))
                continue
            if marked not in (RIGHT, None):
                problems.append(Problem(f"its own key would be marked {marked}", path))
    return problems
