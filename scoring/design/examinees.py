"""Who sits a simulated test: people drawn from the model, or real people's recorded answers."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from scoring.arrays import NONE, Indices, Mask, draw, log
from scoring.chance import Seeds, derive, key_of, uniform
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.belief import Observation
from scoring.network.model import Model


class Examinees(Protocol):
    @property
    def seeds(self) -> Seeds: ...

    def can_answer(self, people: Indices) -> Mask:
        """[person, task]"""

    def answer(self, people: Indices, tasks: Indices, rows: Indices) -> list[Observation]:
        """Each person's answer to their task, placed at `rows` of a batch. Asking again gives
        the same answer.
        """


class Simulees:
    """Profiles and answers depend on the seed and on ids alone, not on the assessment."""

    def __init__(self, model: Model, count: int, seed: int, given: Mapping[str, int] = {}) -> None:
        """`given` fixes the states of some skills; their descendants follow from them."""
        self.model = model
        self.seeds = derive(derive(seed, 0), np.arange(count))
        self._answer_seeds = derive(self.seeds, key_of("answers"))
        self._task_keys = np.array([key_of(task.id) for task in model.tasks], dtype=np.uint64)
        self.profiles: dict[str, Indices] = {}
        for id in model.generations:
            self.profiles[id] = np.full(count, given[id]) if id in given else self._inherit(id)

        # Tasks of one footprint and size are stacked, so a step gathers from a few arrays.
        families: dict[tuple[tuple[str, ...], int], list[int]] = {}
        for index, task in enumerate(model.tasks):
            families.setdefault((task.skills, task.outcomes.shape[1]), []).append(index)
        self._family, self._place = np.zeros((2, len(model.tasks)), dtype=np.intp)
        self._stacks = []
        for number, ((skills, _), members) in enumerate(families.items()):
            self._family[members], self._place[members] = number, np.arange(len(members))
            tables = np.array([model.tasks[index].outcomes for index in members])
            self._stacks.append((skills, tables, log(tables)))

    def on_another_day(self) -> "Simulees":
        """The same people, with fresh luck."""
        again = copy(self)
        again.seeds, again._answer_seeds = derive(self.seeds, 1), derive(self._answer_seeds, 1)
        return again

    def satisfy(self, hypothesis: Hypothesis) -> Mask:
        """[person]. In a cell that a cut divides, the matching share of people lie above it."""
        share = hypothesis.truth[self._cells(hypothesis.skills, slice(None))]
        return np.asarray(uniform(self._answer_seeds, key_of("within the cell")) < share)

    def can_answer(self, people: Indices) -> Mask:
        return np.ones((len(people), len(self.model.tasks)), dtype=bool)

    def outcomes(self, people: Indices, task: int) -> Indices:
        """The joint outcome that each person gives to one task."""
        fragment = self.model.tasks[task]
        luck = uniform(self._answer_seeds[people], self._task_keys[task])
        return draw(fragment.outcomes[self._cells(fragment.skills, people)], luck)

    def answer(self, people: Indices, tasks: Indices, rows: Indices) -> list[Observation]:
        luck = uniform(self._answer_seeds[people], self._task_keys[tasks])
        family, observations = self._family[tasks], []
        for number in np.unique(family):
            skills, tables, log_tables = self._stacks[number]
            theirs = np.flatnonzero(family == number)
            place = self._place[tasks[theirs]]
            outcome = draw(tables[place, self._cells(skills, people[theirs])], luck[theirs])
            observations.append(Observation(skills, rows[theirs], log_tables[place, :, outcome].T))
        return observations

    def _inherit(self, id: str) -> Indices:
        node = self.model.proficiencies[id]
        table = node.table.reshape(-1, node.variable.size)
        cells = self._cells(node.family[:-1], slice(None))
        luck = uniform(self.seeds, key_of(id))
        # In pieces, because a scale's rows are long and there may be very many people.
        pieces = np.array_split(np.arange(len(luck)), len(luck) // 10_000 + 1)
        return np.concatenate([draw(table[cells[piece]], luck[piece]) for piece in pieces])

    def _cells(self, skills: tuple[str, ...], people: Indices | slice) -> Indices:
        cells = np.zeros(len(self.seeds[people]), dtype=np.intp)
        for id in skills:
            cells = cells * self.model.variables[id].size + self.profiles[id][people]
        return cells


@dataclass(frozen=True)
class Recorded:
    """Real answers, by task id, each [person, observable]. Only what they answered is offered."""

    model: Model
    answers: Mapping[str, Indices]
    seeds: Seeds

    def can_answer(self, people: Indices) -> Mask:
        answered = np.zeros((len(people), len(self.model.tasks)), dtype=bool)
        for id, states in self.answers.items():
            if id in self.model.task_index:
                answered[:, self.model.task_index[id]] = (states[people] != NONE).any(axis=1)
        return answered

    def answer(self, people: Indices, tasks: Indices, rows: Indices) -> list[Observation]:
        observations = []
        for index in np.unique(tasks):
            task, theirs = self.model.tasks[index], tasks == index
            seen = Observation.of_states(task, self.answers[task.id][people[theirs]])
            observations.append(replace(seen, examinees=rows[theirs]))
        return observations
