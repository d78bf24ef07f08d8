"""What recent assignments need: watching, marking, or a decision about a pupil's attempt."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cat_app.classes.models import Assignment, Examinee, Purpose, SchoolClass
from cat_app.delivery.models import Attempt
from cat_app.delivery.results import current_attempts
from cat_app.marking.rating import for_raters
from cat_app.today.needs import Matter, NamedPupil, Need

# A test stays open until it is closed by hand, so one that nobody has touched is taken to be over.
_LATELY = timedelta(days=7)
_MARKING_WAITS = timedelta(days=30)
_AT_WORK = timedelta(minutes=10)


@dataclass
class _Work:
    assignment: Assignment
    pupils: set[int]  # Those to whom it is given.
    attempts: list[Any]  # Attempts, each with its pupil's `name` and its result's `rushing`.

    def need(self, matter: Matter, text: str, action: str, page: str, **more: Any) -> Need:
        own = self.assignment
        page = page if page.startswith("/") else reverse(page, args=[own.pk])
        return Need(matter, own.school_class, own.name, text, action, page, own.pk, **more)

    def need_about(self, attempts: Sequence[Any], matter: Matter, text: str, action: str) -> Need:
        """Each pupil's report has the controls. With several pupils, Live leads to them all."""
        pupils = [
            NamedPupil(each.examinee_id, each.name, reverse("report", args=[each.pk]))
            for each in sorted(attempts, key=lambda each: each.sort_key)
        ]
        page = pupils[0].page if len(pupils) == 1 else "live"
        return self.need(matter, text, action, page, pupils=pupils)


def needs_of_assignments(classes: Sequence[SchoolClass]) -> Iterator[Need]:
    now = timezone.now()
    recent = _recent_work(classes, now - _MARKING_WAITS)
    answers = for_raters(*(work.assignment for work in recent))
    unrated = Counter(each["assignment"] for each in answers if not each["marks"])
    last_trusted: dict[int, datetime] = {}
    for attempt in (each for work in recent for each in work.attempts):
        if attempt.has_result and not (attempt.rushing or {}).get("unreliable"):
            pupil = attempt.examinee_id
            last_trusted[pupil] = max(attempt.finished, last_trusted.get(pupil, attempt.finished))
    for work in recent:
        if work.assignment.purpose == Purpose.WORKSHEET:
            yield from _worksheet(work)
        else:
            yield from _running(work, now)
        yield from _late(work)
        yield from _to_rate(work, unrated[work.assignment.pk])
        yield from _rushing(work, now, last_trusted)


def _recent_work(classes: Sequence[SchoolClass], since: datetime) -> list[_Work]:
    active = Attempt.objects.filter(assignment=OuterRef("pk"), last_active__gte=since)
    is_recent = Q(created__gte=since) | Q(opens__gte=since) | Q(closes__gte=since) | Exists(active)
    own = Assignment.objects.filter(school_class__in=classes).exclude(purpose=Purpose.PRACTICE)
    recent = list(own.filter(is_recent).select_related("school_class"))
    members, chosen, attempts = defaultdict(set), defaultdict(set), defaultdict(list)
    enrolled = Examinee.objects.filter(classes__in=classes).order_by()
    for school_class, pupil in enrolled.values_list("classes", "pk"):
        members[school_class].add(pupil)
    for assignment, pupil in own.filter(pk__in=[each.pk for each in recent]).values_list(
        "pk", "chosen"
    ):
        chosen[assignment].add(pupil)
    made = Attempt.objects.filter(
        assignment__in=recent, examinee__classes=F("assignment__school_class")
    ).annotate(
        name=F("examinee__name"), sort_key=F("examinee__sort_key"), rushing=F("result__rushing")
    )
    shown = ("finished", "answered", "set_aside", "excused", "late", "last_active")
    for attempt in made.only("assignment", "examinee", *shown):
        attempts[attempt.assignment_id].append(attempt)
    return [
        _Work(each, pupils if each.for_everyone else pupils & chosen[each.pk], attempts[each.pk])
        for each in recent
        for pupils in [members[each.school_class_id]]
    ]


def _running(work: _Work, now: datetime) -> Iterator[Need]:
    assignment = work.assignment
    current = current_attempts(work.attempts).values()
    done = {each.examinee_id for each in current if each.finished and not each.excused}
    at_work = sum(not each.finished and each.last_active > now - _AT_WORK for each in current)
    times = [assignment.created, assignment.opens, assignment.closes]
    last = max(filter(None, [*times, *(each.last_active for each in current)]))
    is_awaited = assignment.is_open and work.pupils - done and last > now - _LATELY
    if assignment.hidden or not (at_work or is_awaited):
        return
    finished = len(work.pupils & done)
    said = [ngettext("{count} of {all} has finished.", "{count} of {all} have finished.", finished)]
    if assignment.paused:
        said.append(_("Everyone is paused."))
    elif at_work:
        said.append(ngettext("{now} is working now.", "{now} are working now.", at_work))
    text = " ".join(said).format(count=finished, all=len(work.pupils), now=at_work)
    yield work.need(Matter.RUNNING, text, _("Watch"), "live")


def _worksheet(work: _Work) -> Iterator[Need]:
    if (count := len(work.pupils)) and not any(each.answered for each in work.attempts):
        text = ngettext(
            "{count} pupil’s worksheet has no marks yet.",
            "{count} pupils’ worksheets have no marks yet.",
            count,
        )
        yield work.need(Matter.WORKSHEET, text.format(count=count), _("Enter marks"), "paper")


def _late(work: _Work) -> Iterator[Need]:
    if late := [each for each in work.attempts if each.late]:
        text = ngettext(
            "{count} answer arrived after the end, and counts only if you accept it.",
            "{count} answers arrived after the end, and count only if you accept them.",
            len(late),
        )
        yield work.need_about(late, Matter.LATE_ANSWER, text.format(count=len(late)), _("Decide"))


def _to_rate(work: _Work, count: int) -> Iterator[Need]:
    if count:
        text = ngettext(
            "{count} answer is waiting to be marked.",
            "{count} answers are waiting to be marked.",
            count,
        )
        yield work.need(Matter.TO_RATE, text.format(count=count), _("Mark"), "marking")


def _rushing(work: _Work, now: datetime, last_trusted: dict[int, datetime]) -> Iterator[Need]:
    """It has been dealt with once a fresh attempt is allowed, or a later test is taken properly."""

    def is_rushing(attempt: Any) -> bool:
        if not attempt.finished:
            return bool(attempt.rushing["ongoing"] and attempt.last_active > now - _AT_WORK)
        since = max(now - _LATELY, last_trusted.get(attempt.examinee_id, now - _LATELY))
        stands = attempt.has_result and not attempt.excused and attempt.finished > since
        return bool(stands and attempt.rushing["unreliable"])

    current: Any = current_attempts(work.attempts).values()
    if rushed := [each for each in current if each.rushing and is_rushing(each)]:
        text = ngettext(
            "{count} pupil answered too fast to have read the questions.",
            "{count} pupils answered too fast to have read the questions.",
            len(rushed),
        )
        yield work.need_about(rushed, Matter.RUSHING, text.format(count=len(rushed)), _("Look"))
