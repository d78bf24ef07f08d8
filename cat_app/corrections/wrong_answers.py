"""The answers that were marked wrong, with those likeliest to be marked wrongly first."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from cat_app.corrections.edits import asks_the_same, wording_of
from cat_app.corrections.strength import with_strength
from cat_app.delivery.history import Step, steps_of_each
from cat_app.delivery.models import Attempt, Kind, Presentation
from itembank.authoring.storing import load_bank
from itembank.bank.compiler import CompiledTask, Part, compile_what_can_be
from itembank.models import ItemBank
from itembank.problems import Problems
from itembank.questions.base import Answer
from itembank.releases.opening import open_release
from itembank.rendering.answers import answer_group
from scoring.arrays import batches

LATEST_ATTEMPTS = 1_000  # So that a page costs about the same however many are stored.
_ATTEMPTS_AT_ONCE = 500
# As if so many more strong pupils had given another answer, so that 1 of 1 ranks below 8 of 20.
_PSEUDO_COUNT = 5


@dataclass(eq=False)
class Asked:
    """One part of a task, as the author's own copy now has it."""

    task: str
    part: Part
    count: int = 0
    strong: int = 0
    wrong: dict[str, "WrongAnswer"] = field(default_factory=dict)
    # The same answers exactly as they are stored, by the release that scores them.
    wrong_by_release: dict[UUID, Counter[tuple[str, ...]]] = field(
        default_factory=lambda: defaultdict(Counter)
    )

    def add(self, release: UUID, part: Part, step: Step, is_strong: bool) -> None:
        answers, state = step.answers or {}, step.states.get(part.id)
        if not state or part.id not in answers:
            return
        self.count += 1
        self.strong += is_strong
        if (answer := answers[part.id]) and state != part.variable.states[-1]:
            text = part.question.describe(answer)
            if (group := answer_group(part.question, answer)) not in self.wrong:
                self.wrong[group] = WrongAnswer(self, part, answer, state)
            self.wrong[group].spellings[text] += 1
            self.wrong[group].strong += is_strong
            self.wrong_by_release[release][tuple(answer)] += 1

    @property
    def likeliest(self) -> list["WrongAnswer"]:
        return sorted(self.wrong.values(), key=lambda each: (-each.strong, -each.count, each.text))


@dataclass
class WrongAnswer:
    asked: Asked = field(repr=False)
    part: Part  # As it was published when the answer was first seen.
    answer: Answer
    state: str
    spellings: Counter[str] = field(default_factory=Counter)
    strong: int = 0

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def text(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def misconception(self) -> str:
        return self.state if self.state in self.part.question.misconceptions else ""

    @property
    def rank(self) -> tuple[bool, float, int]:
        """Lowest first. A misconception comes last, since its author has judged it already."""
        share = self.strong / (self.asked.strong + _PSEUDO_COUNT)
        return bool(self.misconception), -share, -self.count

    @cached_property
    def token(self) -> str:
        """Names it in a form. It changes if the question is reworded."""
        part = self.asked.part
        question = (part.id, wording_of(part), sorted(part.question.shown_options))
        return sha256(
            ascii((question, answer_group(self.part.question, self.answer))).encode()
        ).hexdigest()


class WrongAnswers:
    """Those of a bank's latest attempts, or of the latest to meet one task."""

    def __init__(self, bank: ItemBank, task: str | None = None) -> None:
        self.bank, self.task = bank, task
        attempts = Attempt.objects.filter(scored_by__bank_key=bank.key, answered__gt=0)
        self.simulated = not attempts.filter(kind=Kind.REAL).exists()
        self._attempts = attempts.filter(kind=Kind.SIMULATED if self.simulated else Kind.REAL)
        self._asked: dict[tuple[str, str], Asked] = {}
        latest = list(self._latest().values_list("scored_by", "pk"))
        self.attempt_count, self.is_sample = len(latest), len(latest) == LATEST_ATTEMPTS
        by_release = defaultdict(list)
        for release, pk in latest:
            by_release[release].append(pk)
        for release, keys in by_release.items():
            self._count(release, keys)

    @property
    def questions(self) -> list[Asked]:
        return [each for each in self._asked.values() if each.count]

    @property
    def likeliest(self) -> list[WrongAnswer]:
        answers = (each for asked in self.questions for each in asked.likeliest)
        return sorted(answers, key=lambda each: each.rank)

    def _latest(self) -> QuerySet[Attempt]:
        attempts = self._attempts.filter(on_paper=False)
        if self.task:
            shown = Presentation.objects.filter(attempt=OuterRef("pk"), task=self.task)
            attempts = attempts.filter(Exists(shown))
        return attempts.order_by("-started")[:LATEST_ATTEMPTS]

    @cached_property
    def own_tasks(self) -> dict[str, CompiledTask]:
        bank = load_bank(self.bank, [self.task] if self.task else None)
        return dict(compile_what_can_be(bank, Problems()).tasks)

    def _count(self, release_id: UUID, attempts: list[UUID]) -> None:
        release = open_release(release_id)
        current: dict[str, list[tuple[Part, Asked]]] = {}
        for rows in batches(len(attempts), _ATTEMPTS_AT_ONCE):
            steps = steps_of_each(Attempt.objects.filter(pk__in=attempts[rows]))
            for step, is_strong in with_strength(release, list(steps.values())):
                if step.task in release.voided:
                    continue
                if step.task not in current:
                    current[step.task] = list(self._current_parts(release.tasks[step.task]))
                for part, asked in current[step.task]:
                    asked.add(release_id, part, step, is_strong)

    def _current_parts(self, published: CompiledTask) -> Iterator[tuple[Part, Asked]]:
        """Those that are marked by a key, and that still read as they did."""
        own = self.own_tasks.get(published.id)
        parts = own.parts if own else ()
        for part in published.parts:
            for now in parts:
                if now.id == part.id and not part.needs_rater and asks_the_same(now, part):
                    key = (published.id, part.id)
                    yield part, self._asked.setdefault(key, Asked(published.id, now))
