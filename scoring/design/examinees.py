"""Who sits a simulated test: people drawn from the model, or real people's recorded answers."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import scipy

from scoring.arrays import NONE, Array, Indices, Mask, log
from scoring.chance import Seeds, derive, draw, key_of, uniform
from scoring.evidence.hypotheses import Hypothesis
from scoring.network.belief import Observation
from scoring.network.model import Model
from scoring.network.profiles import cell_of, draw_from_prior
from scoring.network.variables import Node, Variable

_STRANGERS = 1_000


@dataclass(frozen=True)
class Departures:
    """The ways in which simulated people do not follow the model. With all at 0, they follow it."""

    # The share that is lost of each task's power to tell people apart. Its difficulty is kept.
    blunter: float = 0.0
    careless: float = 0.0  # The share of answers that are given as if with none of the skills.
    partial: float = 0.0  # The share of unmastered skills that still work on half of the tasks.
    shift: float = 0.0  # How much stronger the class is than the model's, in standard deviations.


NO_DEPARTURES = Departures()
# For forecasts. These are round figures of a plausible size, and were not fitted to any data.
TYPICAL_DEPARTURES = Departures(blunter=0.1, careless=0.05, partial=0.1)


class Examinees(Protocol):
    @property
    def seeds(self) -> Seeds: ...

    def can_answer(self, people: Indices) -> Mask:
        """Which tasks may be offered to each, [person, task]."""

    def answer(self, people: Indices, tasks: Indices, rows: Indices) -> list[Observation]:
        """Each person's answer to their task, placed at `rows` of a batch. Asking again gives
        the same answer.
        """


class Simulees:
    """People drawn from the model. Their profiles and answers depend only on the seed and on
    ids, so that different assessments can be compared on the same people.
    """

    def __init__(
        self,
        model: Model,
        count: int,
        seed: int,
        given: Mapping[str, int] = {},
        departures: Departures = NO_DEPARTURES,
    ) -> None:
        """`given` fixes the states of some skills; their descendants follow from them."""
        self.model, self._departures = model, departures
        self.seeds = derive(derive(seed, 0), np.arange(count))
        self._answer_seeds = derive(self.seeds, key_of("answers"))
        self._task_keys = np.array([key_of(task.id) for task in model.tasks], dtype=np.uint64)
        self.profiles = _draw_profiles(model, self.seeds, given, departures.shift)
        if departures.blunter:
            seeds = derive(derive(seed, key_of("strangers")), np.arange(_STRANGERS))
            self._strangers = _draw_profiles(model, seeds, {}, shift=0.0)
        # Unlike `seeds`, these stay the same on another day.
        self._lasting_seeds = derive(self.seeds, key_of("partial knowledge"))

        # Tasks of one footprint and size are stacked, so a step gathers from a few arrays.
        alike: dict[tuple[tuple[str, ...], int], list[int]] = {}
        for index, task in enumerate(model.tasks):
            alike.setdefault((task.skills, task.outcomes.shape[1]), []).append(index)
        self._stack, self._place = np.zeros((2, len(model.tasks)), dtype=np.intp)
        self._stacks = []
        for number, members in enumerate(alike.values()):
            self._stack[members], self._place[members] = number, np.arange(len(members))
            tables = np.array([model.tasks[index].outcomes for index in members])
            self._stacks.append((model.tasks[members[0]], tables, log(tables)))

    def on_another_day(self) -> "Simulees":
        """The same profiles, with new random numbers for answers and for ties."""
        again = copy(self)
        again.seeds, again._answer_seeds = derive(self.seeds, 1), derive(self._answer_seeds, 1)
        return again

    def satisfy(self, hypothesis: Hypothesis) -> Mask:
        """[person]: is the hypothesis true of them? Within a cell that a cut divides, by lot."""
        share = hypothesis.truth[cell_of(hypothesis.variables, self.profiles)]
        return np.asarray(uniform(self._answer_seeds, key_of("within the cell")) < share)

    def can_answer(self, people: Indices) -> Mask:
        return np.ones((len(people), len(self.model.tasks)), dtype=bool)

    def outcomes(self, people: Indices, task: int) -> Indices:
        """The joint outcome that each person gives to one task."""
        fragment = self.model.tasks[task]
        rows = self._rows(fragment.footprint, people, task, np.zeros(len(people), dtype=np.intp))
        uniforms = uniform(self._answer_seeds[people], self._task_keys[task])
        return draw(fragment.outcomes, rows, uniforms)

    def answer(self, people: Indices, tasks: Indices, rows: Indices) -> list[Observation]:
        uniforms = uniform(self._answer_seeds[people], self._task_keys[tasks])
        stack, observations = self._stack[tasks], []
        for number in np.unique(stack):
            first, tables, log_tables = self._stacks[number]  # [task, footprint cell, outcome]
            theirs = np.flatnonzero(stack == number)
            place = self._place[tasks[theirs]]
            cells = self._rows(first.footprint, people[theirs], tasks[theirs], place)
            outcome = draw(tables.reshape(-1, tables.shape[2]), cells, uniforms[theirs])
            log_likelihood = log_tables[place, :, outcome].T
            observations.append(Observation(first.skills, rows[theirs], log_likelihood))
        return observations

    def _rows(
        self, footprint: Sequence[Variable], people: Indices, tasks: Indices | int, table: Indices
    ) -> Indices:
        states = {each.id: self._state_in_use(each, people, tasks) for each in footprint}
        return cell_of(footprint, states, table)

    def _state_in_use(self, skill: Variable, people: Indices, tasks: Indices | int) -> Indices:
        """The state of the skill from which each person answers their task."""
        states, departures = self.profiles[skill.id][people], self._departures

        def lot(name: str) -> Array:
            return uniform(derive(self._answer_seeds[people], self._task_keys[tasks]), key_of(name))

        if departures.partial:
            in_part = uniform(self._lasting_seeds[people], key_of(skill.id)) < departures.partial
            works = in_part & (lot(f"{skill.id} works") < 0.5)
            states = np.maximum(states, works * skill.mastered.argmax())
        if departures.blunter:
            # An answer that is a stranger's tells nothing, and is right as often as any other.
            theirs = self._strangers[skill.id][(lot("stranger") * _STRANGERS).astype(np.intp)]
            states = np.where(lot("blunt") < departures.blunter, theirs, states)
        if departures.careless:
            states = states * (lot("careless") >= departures.careless)
        return states


def _draw_profiles(
    model: Model, seeds: Seeds, given: Mapping[str, int], shift: float
) -> dict[str, Indices]:
    """`shift` moves the variables that have no parents, and the others follow from them."""

    def draw_state(node: Node, rows: Indices) -> Indices:
        if (id := node.variable.id) in given:
            return np.full(len(seeds), given[id])
        uniforms = uniform(seeds, key_of(id))
        if shift and not node.parents:
            uniforms = scipy.special.ndtr(scipy.special.ndtri(uniforms) + shift)
        return draw(node.table.reshape(-1, node.variable.size), rows, uniforms)

    return draw_from_prior(model, draw_state, np.zeros(len(seeds), dtype=np.intp))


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
