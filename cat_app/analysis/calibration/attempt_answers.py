"""A bank's real attempts, as answers to calibrate from."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, TextField, When
from django.db.models.functions import MD5, Cast

from cat_app.delivery.evidence import Evidence, Standing, evidence_of
from cat_app.delivery.history import Step
from cat_app.delivery.models import TRUSTED, Attempt, Kind, Presentation
from cat_app.delivery.seen import unpacked
from itembank.authoring.comparing import question_changes
from itembank.bank.compiler import CompiledBank, CompiledTask
from itembank.formats.responses.reader import Responses
from itembank.models import Release, ReleaseContent
from itembank.problems import BadInput
from itembank.questions.base import Answer
from itembank.releases.opening import open_release
from scoring.arrays import NONE, Array, Indices, batches
from scoring.network.answers import Starts
from scoring.network.model import LEVEL

_ATTEMPTS_AT_ONCE = 200


def real_attempts(bank_key: str) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(kind=Kind.REAL, scored_by__bank_key=bank_key, answered__gt=0)
    return attempts.filter(TRUSTED)


class GatheredAttempt(NamedTuple):
    pk: UUID
    release: UUID
    assessment: int | None
    pupil: int | None
    school_class: int | None
    group: int | None  # Its assignment, if that was only for some of the class.
    finished: datetime | None


def answers_from_attempts(bank: CompiledBank) -> Responses:
    return gather_answers(bank, real_attempts(bank.bank.id))[0]


def gather_answers(
    bank: CompiledBank, real: QuerySet[Attempt], latest: int | None = None
) -> tuple[Responses, list[GatheredAttempt]]:
    """The answers of these attempts, or of so many of the `latest`, and whose each row is."""
    attempts = _listed(real, latest)
    if not attempts:
        raise BadInput(
            "no real pupil has answered this bank's tasks yet; trials and demos do not count"
        )
    answers: dict[str, Indices] = {}
    wrong = defaultdict[tuple[str, str], dict[int, Answer]](dict)
    left_out, current = Counter[str](), dict[tuple[UUID, str], bool]()
    met = defaultdict[Any, set[str]](set)
    nats = defaultdict[UUID, dict[int, Array]](dict)
    alike = _stand_ins({each.release for each in attempts})
    for rows in batches(len(attempts), _ATTEMPTS_AT_ONCE):
        keys = [each.pk for each in attempts[rows]]
        steps = _marked_steps(keys)
        columns = Attempt.objects.filter(pk__in=keys).values_list("pk", "seen", "starting_belief")
        at_start = {pk: (seen, belief) for pk, seen, belief in columns}
        for row, attempt in enumerate(attempts[rows], start=rows.start):
            release, seen = alike[attempt.release], met[attempt.pupil or attempt.pk]
            # These include what the pupil met in practice, with its solution.
            seen_before, belief = at_start.get(attempt.pk, (b"", None))
            seen.update(unpacked(seen_before, open_release(release)))
            if belief:
                nats[release][row] = np.array(belief["nats"])
            for each in evidence_of(open_release(release), steps[attempt.pk]):
                id = each.step.task
                if each.standing in (Standing.UNANSWERED, Standing.AWAITING):
                    continue
                if (release, id) not in current:
                    current[release, id] = asks_the_same(each.task, bank.tasks.get(id))
                cause = _reason_to_leave_out(each, current[release, id], id in seen)
                seen.add(id)
                if cause:
                    left_out[cause] += 1
                    continue
                states, typed = each.states, each.step.answers or {}
                if id not in answers:
                    answers[id] = np.full((len(attempts), len(states)), NONE, dtype=np.int16)
                answers[id][row] = states
                for part, state in zip(each.fragment.observables, states, strict=True):
                    if NONE < state < part.size - 1 and (answer := typed.get(part.id)):
                        wrong[id, part.id][row] = answer
    notes = [f"Answers left out because {cause}: {count:,}." for cause, count in left_out.items()]
    if not answers:
        raise BadInput(" ".join(["There are no answers to calibrate from.", *notes]))
    releases = Release.objects.filter(pk__in={each.release for each in attempts})
    responses = Responses(
        [str(row + 1) for row in range(len(attempts))],
        {id: answers[id] for id in bank.tasks if id in answers},
        adaptive=releases.filter(is_fixed_form=False).exists(),
        notes=notes,
        wrong_answers=dict(wrong),
        starts=_starts(bank, nats, len(attempts)),
    )
    return responses, attempts


def _starts(bank: CompiledBank, nats: Mapping[UUID, Mapping[int, Array]], count: int) -> Starts:
    """For the bank's proficiencies. `nats` has each starting belief, by its release and row."""
    now = {id: node.variable for id, node in bank.proficiencies.items() if nats}
    starts = {id: np.zeros((count, variable.size)) for id, variable in now.items()}
    for release, by_row in nats.items():
        model, rows, stored = (
            open_release(release).model,
            list(by_row),
            np.array([*by_row.values()]),
        )
        for id in now.keys() & model.variables.keys():
            then, own = model.variables[id], stored[:, model.sites[id,]]
            if id == LEVEL:
                starts[id][rows] = [np.interp(now[id].values, then.values, each) for each in own]
            elif then.size == now[id].size:
                starts[id][rows] = own
    return starts


def _listed(real: QuerySet[Attempt], latest: int | None) -> list[GatheredAttempt]:
    """In the order in which they started."""
    # A pupil's paper is one test, however often its marks were entered.
    theirs = real.filter(examinee=OuterRef("examinee"), assignment=OuterRef("assignment"))
    in_use = theirs.filter(on_paper=True).order_by("set_aside", "-finished").values("pk")[:1]
    real = real.filter(Q(on_paper=False) | Q(pk=Subquery(in_use))).order_by("-started", "-pk")
    columns = ("scored_by", "scored_by__assessment", "examinee", "assignment__school_class")
    group = Case(When(assignment__for_everyone=False, then="assignment"))
    rows = real.values_list("pk", *columns, group, "finished")[:latest]
    return [GatheredAttempt(*row) for row in reversed(list(rows))]


def _stand_ins(releases: set[UUID]) -> dict[UUID, UUID]:
    """For each release, one with the same questions. Learning makes many that differ only in
    their values, and each would take a second to open.
    """
    contents = ReleaseContent.objects.filter(pk__in=releases).order_by("-release__published")
    rows = contents.values_list("pk", MD5("bank"), "voided", "release__step")
    first = dict[tuple[str, str, bool], UUID]()
    # Learning gives a level to a release of an earlier version, which had none.
    return {
        pk: first.setdefault((digest, str(voided), bool(step)), pk)
        for pk, digest, voided, step in rows
    }


def _marked_steps(attempts: list[UUID]) -> dict[UUID, list[Step]]:
    """Like `steps_of_each`, in a third of the time: it reads only what evidence needs, and parses
    each text once. So the steps share their marks and answers, which must not be changed.
    """
    shown = Presentation.objects.filter(attempt__in=attempts, response__isnull=False)
    texts = (
        Cast(name, TextField()) for name in ("attempt", "response__answers", "response__marks")
    )
    columns = ("pk", "position", "task", "lesson", "response__too_fast")
    steps, parsed, uuid = defaultdict(list), cache(json.loads), cache(UUID)
    rows = shown.order_by("position").values_list(*columns, *texts)
    for pk, position, task, lesson, too_fast, attempt, answers, marks in rows:
        step = Step(pk, position, task, lesson, {}, {}, parsed(answers), parsed(marks))
        step.too_fast = too_fast
        steps[uuid(attempt)].append(step)
    return steps


def _reason_to_leave_out(evidence: Evidence, is_current: bool, is_repeat: bool) -> str:
    """Why an answer cannot be used, or "" if it can. One given before a lesson can be, although
    scoring sets it aside, for it shows the pupil as they were then.
    """
    if evidence.standing is Standing.VOIDED:
        return "their task was voided"
    if evidence.standing is Standing.RUSHED:
        return "they came too fast for the question to have been read"
    if evidence.after_lesson:
        return "they came after a lesson, which may have changed the pupil"
    if not is_current:
        return "their task has since been changed or removed"
    return "the pupil had answered that task before, and may remember it" if is_repeat else ""


def asks_the_same(then: CompiledTask, now: CompiledTask | None) -> bool:
    def outline(task: CompiledTask) -> tuple[Any, ...]:
        parts = [(part.id, part.variable.states, not part.spec.question) for part in task.parts]
        return task.spec.stimulus, parts

    if not now or outline(then) != outline(now):
        return False
    pairs = zip(then.parts, now.parts, strict=True)
    edited = (pair for pair in pairs if pair[0].spec.question != pair[1].spec.question)
    return not any(question_changes(a.question, b.question) for a, b in edited)
