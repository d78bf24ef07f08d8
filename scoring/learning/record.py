"""One pupil's record: a filter over their answers, the teaching they had and the time between.

Given the level, each skill is kept by itself. Prerequisites and strands play their part when the
record enters a network, as one likelihood for each skill and one for the level.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from math import prod

import numpy as np
import scipy

from scoring.arrays import TINY, Array, Indices, Mask
from scoring.evidence.verdicts import Targets
from scoring.learning.dynamics import LEAST_CHANCE, Dynamics
from scoring.learning.update import absorb, over, transition
from scoring.network.belief import Belief
from scoring.network.model import LEVEL, Model, Skills

# Practice may be someone else's work, so by itself it raises no skill above this.
MOST_BY_PRACTICE = 0.8
_NEGLIGIBLE = 1e-3  # In nats.
_SCALING_STEPS = 8
_CLOSE_ENOUGH, _MOST_TRIALS = 0.05, 40  # For a fresh chance: nats for each skill, and propagations.


@dataclass
class Record:
    """Its methods change it in place. They pass over skills that the course does not have."""

    dynamics: Dynamics
    chances: Array  # P(state | level), [skill, level, state].
    level: Array
    known: set[str] = field(default_factory=set)  # The skills that have been answered or taught.
    # The skills taught, and those practised, since a test last asked about them.
    taught: set[str] = field(default_factory=set)
    practised: set[str] = field(default_factory=set)
    answers: Counter[Skills] = field(default_factory=Counter)  # In tests, by the skills tapped.
    is_placed: bool = False  # Have tests looked at the whole course?

    @classmethod
    def blank(cls, dynamics: Dynamics) -> "Record":
        return cls(dynamics, dynamics.prior.chances.copy(), dynamics.prior.level.copy())

    def copy(self) -> "Record":
        names = ("chances", "level", "known", "taught", "practised", "answers")
        return replace(self, **{name: getattr(self, name).copy() for name in names})

    @property
    def tested(self) -> set[str]:
        """The skills that some answer in a test was about."""
        return {id for skills in self.answers for id in skills}

    def wait(self, days: float) -> None:
        """A skill of which nothing is known stays at its prior, which already allows for time."""
        if days > 0 and self.known:
            rates, rows = self.dynamics.rates, self._rows(self.known)
            self._change(
                rows, *over(days / 7, rates.learn_by_week[rows], rates.forget_by_week[rows])
            )
            self.level = self.dynamics.drifted(self.level, days / 7)

    def teach(self, skills: Iterable[str]) -> None:
        """Teaching counts once between answers, however often it is reported."""
        new = self.dynamics.prior.skills.keys() & set(skills) - self.taught
        rows = self._rows(new)
        learn = self.dynamics.rates.learn_by_teaching[rows]
        self._change(rows, learn, np.zeros_like(learn))
        self.taught |= new
        self.known |= new

    def reconsider(self, skills: Iterable[str], model: Model) -> set[str]:
        """Before skills are tested again, allow that they may have been learnt without our knowing.

        Each gets the chance that a new pupil would have, up to a half, unless it has more already.
        Related skills lift one another, so their rises are found together. Returns the skills that
        were below that chance.
        """
        if not (self.known and (now := self.mastery_in(model, skills))):
            return set()
        prior, rows = self.dynamics.prior, self._rows(now)
        least = _logit(np.minimum(prior.mastery[rows] @ prior.level, 0.5))
        short = least - _logit(np.array(list(now.values())))
        if not (raised := set(compress(now, short > _NEGLIGIBLE))):
            return raised
        self.known |= raised

        def misfit(rises: Array) -> Array:
            """Zero where a skill has risen to its least chance, or is above it with no rise."""
            trial = self.copy()
            trial._raise(rows, rises)
            reached = _logit(np.array(list(trial.mastery_in(model, now).values())))
            return np.asarray(np.minimum(rises, reached - least))

        options = {"fatol": _CLOSE_ENOUGH * len(now) ** 0.5, "ftol": 0, "maxfev": _MOST_TRIALS}
        found = scipy.optimize.root(misfit, short.clip(0), method="df-sane", options=options)
        self._raise(rows, found.x)
        return raised

    def sit(
        self, nats: Mapping[str, Array], answers: Mapping[Skills, int], is_partial: bool = False
    ) -> None:
        """A test: its log-likelihood for each skill, and how many answers tapped which skills.

        A test of part of the course is usually of what has just been taught. That is no fair sample
        of a pupil's skills, so it leaves the level of one who has been placed as it was.
        """
        level = self.level
        for id, each in nats.items():
            self.observe((id,), np.exp(each - each.max()))
        if is_partial and self.is_placed:
            self.level = level
        self.answers.update(answers)
        self.taught -= nats.keys()
        self.practised -= nats.keys()

    def observe(self, skills: Skills, likelihood: Array) -> None:
        """Absorb an answer. `likelihood` is [footprint cell], or [level, footprint cell]."""
        if not self.holds(skills, likelihood):
            return
        likelihood = np.maximum(likelihood, LEAST_CHANCE * likelihood.max() + TINY)
        rows = [self.dynamics.prior.skills[id] for id in skills]
        messages = [self._message(rows, likelihood, to) for to in range(len(rows))]
        for row, message in zip(rows, messages, strict=True):
            own = self.chances[row, :, : message.shape[-1]]
            own[:], for_level = absorb(own, message)
        self.level = absorb(self.level, for_level)[0]
        self.known.update(skills)

    def answer(self, skills: Skills, likelihood: Array) -> None:
        """An answer that is also a chance to learn."""
        self.observe(skills, likelihood)
        rates, rows = self.dynamics.rates, self._rows(skills)
        self._change(rows, rates.learn_by_answer[rows], rates.forget_by_answer[rows])

    def practise(self, skills: Skills, likelihood: Array) -> None:
        """An answer that nobody supervised. It says nothing of the level."""
        if not self.holds(skills, likelihood):
            return
        rows = self._rows(skills)
        level, before = self.level, self._mastery(rows)
        self.answer(skills, likelihood)
        self.level, after = level, self._mastery(rows)
        excess = np.maximum(after - np.maximum(before, MOST_BY_PRACTICE), 0) / (after + TINY)
        self._change(rows, np.zeros_like(excess), excess)
        self.practised.update(skills)

    def predict(self, skills: Skills, likelihood: Array) -> float:
        """The chance of an answer that has this likelihood."""
        rows = [self.dynamics.prior.skills[id] for id in skills]
        message = self._message(rows, likelihood, 0)
        return float(self.level @ absorb(self.chances[rows[0], :, : message.shape[-1]], message)[1])

    def mastery(self, skill: str) -> float:
        """By its own answers and the level, without what its prerequisites suggest."""
        return float(self._mastery(self._rows([skill]))[0] @ self.level)

    def mastery_in(self, model: Model, skills: Iterable[str]) -> dict[str, float]:
        """With all that the network's other skills suggest."""
        ids = sorted(self.dynamics.prior.skills.keys() & model.skills.keys() & set(skills))
        belief = self.belief(model)
        return {id: float(belief.marginal(id)[0] @ model.skills[id].mastered) for id in ids}

    def holds(self, skills: Skills, likelihood: Array) -> bool:
        """Not if a skill has since left the course, or been given another number of states."""
        prior = self.dynamics.prior
        sizes = [prior.sizes[prior.skills[id]] if id in prior.skills else 0 for id in skills]
        return bool(skills) and prod(sizes) == likelihood.shape[-1]

    def belief(self, model: Model) -> Belief:
        """In the network of any release of the course, which shares skills by their ids."""
        belief, prior = Belief.prior(model), self.dynamics.prior
        ids = [
            id
            for id, row in prior.skills.items()
            if id in self.known and id in model.skills and model.skills[id].size == prior.sizes[row]
        ]
        for_skills, for_level = self._likelihoods(self._rows(ids))
        for id, nats in zip(ids, for_skills, strict=True):
            belief.evidence[model.sites[id,], 0] = nats[: model.skills[id].size]
        if ids and LEVEL in model.variables:
            values = model.variables[LEVEL].values
            belief.evidence[model.sites[LEVEL,], 0] = np.interp(
                values, prior.level_values, for_level
            )
        return belief

    def asked(self, targets: Targets, again: Iterable[str] = ()) -> Indices:
        """How many answers in tests bear on each target.

        None do if its skill is to be asked `again`, or has been practised since.
        """
        if not self.answers:
            return np.zeros(len(targets), dtype=np.intp)
        counts = targets.borne_on_by(list(self.answers)) @ np.array(list(self.answers.values()))
        anew = self.practised.union(again)
        kept: Mask = np.array([anew.isdisjoint(each.skills) for each in targets.hypotheses])
        return np.asarray(counts * kept)

    def _likelihoods(self, rows: Indices) -> tuple[Array, Array]:
        """Log-likelihoods, [row, state] and [level], that bring the prior to the record's margins.

        Fading and teaching act differently at each level, so iterative scaling finds them.
        """
        prior, chances = self.dynamics.prior.chances[rows], self.chances[rows]
        wanted = self.level @ chances
        ratios = np.exp(self.level @ np.log((chances + TINY) / (prior + TINY)))
        for _ in range(_SCALING_STEPS):
            ratios *= (wanted + TINY) / (self.level @ absorb(prior, ratios[:, None])[0] + TINY)
        ratios = np.maximum(ratios / ratios.max(axis=-1, keepdims=True), LEAST_CHANCE)
        # What the skills' likelihoods already say of the level must not be said twice.
        through_skills = np.log(absorb(prior, ratios[:, None])[1]).sum(axis=0)
        for_level = np.log((self.level + TINY) / self.dynamics.prior.level) - through_skills
        return np.log(ratios), for_level - for_level.max()

    def _message(self, rows: list[int], likelihood: Array, to: int) -> Array:
        """What an answer says of one of its skills, given the others, [level or 1, state]."""
        if len(rows) == 1:  # Most answers, for which the rest would only take time.
            return np.atleast_2d(likelihood)
        sizes = [self.dynamics.prior.sizes[row] for row in rows]
        table = np.moveaxis(likelihood.reshape(-1, *sizes), to + 1, 1)
        for at in reversed(range(len(rows))):
            if at != to:
                chances = self.chances[rows[at], :, : sizes[at]]
                table = (table * np.expand_dims(chances, tuple(range(1, table.ndim - 1)))).sum(-1)
        return table

    def _raise(self, rows: Indices, nats: Array) -> None:
        """Add to the log odds of each skill's own chance, by learning alike at every level."""
        own = self._mastery(rows) @ self.level
        wanted = scipy.special.expit(_logit(own) + nats)
        learn = ((wanted - own) / (1 - own + TINY)).clip(0, 1)
        self._change(rows, learn[:, None], np.zeros((len(rows), 1)))

    def _change(self, rows: Indices, learn: Array, forget: Array) -> None:
        prior = self.dynamics.prior
        self.chances[rows] = transition(
            self.chances[rows], learn, forget, prior.if_mastered[rows], prior.if_not[rows]
        )

    def _mastery(self, rows: Indices) -> Array:
        mastered = self.dynamics.prior.mastered[rows, None]
        return np.asarray((self.chances[rows] * mastered).sum(axis=-1))

    def _rows(self, skills: Iterable[str]) -> Indices:
        places = self.dynamics.prior.skills
        return np.array([places[id] for id in skills if id in places], dtype=np.intp)


def _logit(chances: Array) -> Array:
    return np.asarray(scipy.special.logit(chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)))
