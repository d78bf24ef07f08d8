"""Run a record's events through the engine, from the start or from where the record was left."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

import numpy as np

from cat_app.delivery.evidence import as_result
from cat_app.delivery.record.models import Occasion, Record, Teaching
from cat_app.delivery.record.occasions import take_in
from itembank.releases.opening import OpenRelease
from scoring.arrays import Array
from scoring.learning import record as engine
from scoring.network.belief import Belief

Event = Occasion | Teaching

_SETS = ("known", "taught", "practised")
_SMALL_TILT = 1e-3  # In nats.


@dataclass
class Replay:
    release: OpenRelease
    state: engine.Record
    when: datetime | None = None  # The time that the state has reached.

    @classmethod
    def from_start(cls, release: OpenRelease) -> "Replay":
        return cls(release, engine.Record.blank(release.dynamics))

    @classmethod
    def resumed(cls, release: OpenRelease, record: Record) -> "Replay":
        """`release` is the record's own."""
        stored, prior = record.state, release.dynamics.prior
        state = engine.Record(
            release.dynamics,
            np.frombuffer(record.chances).reshape(prior.chances.shape).copy(),
            np.array(stored["level"]),
            **{name: set(stored[name]) for name in _SETS},
            answers=Counter({tuple(skills): count for skills, count in stored["answers"]}),
            is_placed=stored["is_placed"],
        )
        return cls(release, state, stored["when"] and datetime.fromisoformat(stored["when"]))

    def store_in(self, record: Record, events: Sequence[Event]) -> None:
        """`events` are all that it has taken."""
        state = self.state
        record.chances = state.chances.tobytes()
        record.state = {name: sorted(getattr(state, name)) for name in _SETS} | {
            "level": state.level.tolist(),
            "answers": list(state.answers.items()),
            "is_placed": state.is_placed,
            "when": self.when and self.when.isoformat(),
            "events": len(events),
            "digest": digest_of(events),
        }

    def wait_until(self, when: datetime) -> None:
        if self.when:
            self.state.wait((when - self.when) / timedelta(days=1))
        self.when = max(when, self.when or when)

    def take(self, event: Event) -> None:
        self.wait_until(event.when)
        if isinstance(event, Teaching):
            self.state.teach(event.skills)
        else:
            take_in(self.state, event, self.release)

    def at(self, when: datetime) -> "Replay":
        """A copy, as it will stand then if nothing happens meanwhile."""
        later = Replay(self.release, self.state.copy(), self.when)
        later.wait_until(when)
        return later

    @property
    def belief(self) -> Belief:
        return self.state.belief(self.release.model)

    @property
    def result(self) -> dict[str, Any]:
        """A skill that went well in practice has no verdict until a test confirms it."""
        state, findings, finding_of = self.state.copy(), self.release.findings, self._finding_of
        belief = self.belief
        [probability] = findings.probability(belief)
        state.practised = {
            id for id in state.practised if id in finding_of and probability[finding_of[id]] >= 0.5
        }
        result = as_result(findings.judge(belief, state.asked(findings)[None]))
        practised = {finding_of[id] for id in state.practised}
        return result | {
            "inferred": [at for at in result["inferred"] if at not in practised],
            "asked": sorted(state.tested),
            "practised": sorted(state.practised),
            "taught": sorted(state.taught),
        }

    @property
    def _finding_of(self) -> dict[str, int]:
        return self.release.course.finding_of


def events_of(record: Record, with_evidence: bool = True) -> list[Event]:
    """In order. Teaching comes before an occasion of the same moment."""
    occasions = record.occasions.all() if with_evidence else record.occasions.defer("evidence")
    teachings = Teaching.objects.filter(examinees=record.examinee_id, bank=record.bank_id)
    events: list[Event] = [*teachings, *occasions]
    return sorted(events, key=lambda event: event.when)


def digest_of(events: Iterable[Event]) -> str:
    """An occasion that changes is stored as a new row, so its key stands for its content."""
    keys = [(each.pk, each.skills if isinstance(each, Teaching) else None) for each in events]
    return sha256(repr(keys).encode()).hexdigest()


def mastered_in(release: OpenRelease, beliefs: Sequence[Belief]) -> Iterator[tuple[float, float]]:
    """For each belief, the mean and standard deviation of the number of skills mastered."""
    findings, course = release.findings, release.course
    for batch in together(beliefs):
        # Tilting a belief by a count moves the count's mean by its variance.
        tilt = np.zeros((len(batch), len(findings)))
        tilt[:, course.columns] = _SMALL_TILT
        mean = course.mastered(findings.probability(batch))
        tilted = course.mastered(findings.probability(findings.tilted(batch, tilt)))
        sd: Array = np.sqrt(np.maximum(tilted - mean, 0) / _SMALL_TILT)
        yield from zip(mean.tolist(), sd.tolist(), strict=True)


def together(beliefs: Sequence[Belief]) -> Iterator[Belief]:
    """Single beliefs in one model, joined into batches, which are much quicker to propagate."""
    size = beliefs[0].model.batch_size if beliefs else 1
    for start in range(0, len(beliefs), size):
        evidence = np.hstack([each.evidence for each in beliefs[start : start + size]])
        yield Belief(beliefs[0].model, evidence, np.zeros(evidence.shape[1], dtype=bool))
