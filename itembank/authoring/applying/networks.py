"""Put a network into a bank, given each node's role and the order of its states."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

from itembank.authoring.revising import Revision
from itembank.bank.schema import TaskSpec
from itembank.bank.variables import ProficiencySpec
from itembank.formats.networks.network import Network, NetworkNode
from itembank.formats.sheets.columns import DEFAULT_LEVELS
from itembank.problems import BadInput, Path, Problem, Problems
from scoring.errors import some_of, unknown

SKILL, OBSERVABLE, CONTEXT = ROLES = ("skill", "observable", "context")

_HIGH = re.compile(
    r"(very)?(high|good)|h|hi|yes|true|right|correct|pass|master(ed|y)?|advanced|expert|present"
    r"|proficient|full|success|pos\d*"
)
_LOW = re.compile(
    r"(very)?(low|poor)|l|lo|no|false|wrong|incorrect|fail(ure)?|non?master(y)?|novice|absent"
    r"|beginner|none|neg\d*"
)


@dataclass(frozen=True)
class NodeChoice:
    """What the author says of a node. Whatever is left as None is guessed."""

    role: str | None = None
    highest_first: bool | None = None
    id: str | None = None  # Its id in the bank: Netica's names are often abbreviated.


@dataclass(frozen=True)
class NodeOffer:
    node: str
    states: Sequence[str]  # In the file's order.
    role: str
    highest_first: bool
    id: str
    unsure: bool  # Neither the file nor the author says which end is the highest.


class NetworkEdit:
    def __init__(
        self, revision: Revision, network: Network, chosen: Mapping[str, NodeChoice]
    ) -> None:
        self.revision, self.chosen = revision, chosen
        self.nodes, self.places = network.nodes, network.places
        self.offers: dict[str, NodeOffer] = {}
        self.notes: list[str] = []
        self.sources: dict[Path, str] = {}  # By what a node has become in the bank.

    def apply(self) -> None:
        self._check_tables()
        self._offer()
        self._check_choices()
        problems, groups = Problems(), self._tasks()
        kept = {id for id, offer in self.offers.items() if self._stored_states(id, offer.id)}
        for id in (id for id, offer in self.offers.items() if offer.role == SKILL):
            with problems.at(source=self.places[id]):
                if id in kept:
                    self._check_stub(self.offers[id])
                else:
                    self._put_skill(id)
        for group in groups:
            with problems.at(source=self.places[group[0]]):
                self._put_task(group)
        problems.raise_any()
        if bare := [
            id for id, n in self.nodes.items() if n.probabilities is None and id not in kept
        ]:
            self.notes.append(f"Nodes without a table get starting values: {some_of(bare)}.")
        if unsure := [id for id, offer in self.offers.items() if offer.unsure]:
            self.notes.append(
                f"Nothing says which state is the highest, so the last is taken: {some_of(unsure)}."
            )
        for id, node in self.nodes.items():
            if _by_levels(node) * _by_names(node) < 0:
                highest = node.states[0 if self.offers[id].highest_first else -1]
                self.notes.append(
                    f"The levels of {id} contradict the names of its states. {highest} is taken "
                    "as the highest; check that it is."
                )

    def locate(self, problem: Problem) -> Problem:
        source = self.sources.get(problem.path[:4]) or self.sources.get(problem.path[:2])
        return Problem(problem.message, source=source) if source else problem

    def _check_tables(self) -> None:
        problems = Problems()
        for id, node in self.nodes.items():
            with problems.at(source=self.places[id]):
                for stranger in (each for each in node.parents if each not in self.nodes):
                    raise BadInput(unknown("parent", stranger, self.nodes))
                needed = prod(len(self.nodes[each].states) for each in (*node.parents, id))
                if node.probabilities is not None and len(node.probabilities) != needed:
                    raise BadInput(
                        f"its table has {len(node.probabilities):,} numbers but needs {needed:,}"
                    )
        problems.raise_any()

    def _offer(self) -> None:
        observables = _likely_observables(self.nodes)
        for id, node in self.nodes.items():
            choice = self.chosen.get(id, NodeChoice())
            role = choice.role or (OBSERVABLE if id in observables else SKILL)
            name = (choice.id or "").strip() or id
            clue, first = _by_levels(node) or _by_names(node), choice.highest_first
            if (stored := self._stored_states(id, name)) and set(stored) == set(node.states):
                clue, first = stored.index(node.states[0]) - stored.index(node.states[-1]), None
            unsure = first is None and not clue
            first = clue > 0 if first is None else first
            self.offers[id] = NodeOffer(id, node.states, role, first, name, unsure)

    def _stored_states(self, id: str, name: str) -> list[str]:
        """For a stub that stands for one of the bank's skills, that skill's states."""
        skill = self.revision.skills.get(name) if self.nodes[id].is_stub else None
        return list(skill.states or DEFAULT_LEVELS) if skill else []

    def _check_stub(self, offer: NodeOffer) -> None:
        stored = self._stored_states(offer.node, offer.id)
        if stored != list(offer.states[:: -1 if offer.highest_first else 1]):
            raise BadInput(
                f"it stands for the skill {offer.id}, whose states are {some_of(stored)}"
            )

    def _check_choices(self) -> None:
        problems, uses = Problems(), Counter(offer.id for offer in self.offers.values())
        for id, offer in self.offers.items():
            with problems.at(source=self.places[id]):
                if offer.role not in ROLES:
                    raise BadInput(unknown("role", offer.role, ROLES))
                if uses[offer.id] > 1:
                    raise BadInput(f"another node is also given the id {offer.id}")
                others = [p for p in self.nodes[id].parents if self.offers[p].role != SKILL]
                if offer.role == SKILL and others:
                    raise BadInput(f"a skill can depend only on skills, and {others[0]} is not one")
        problems.raise_any()

    def _tasks(self) -> list[list[str]]:
        """Nodes that are linked other than through skills must be in one task."""
        groups = {id: [id] for id, offer in self.offers.items() if offer.role != SKILL}
        for id in groups:
            for parent in self.nodes[id].parents:
                if parent in groups and groups[parent] is not groups[id]:
                    joined = groups[parent] + groups[id]
                    groups.update(dict.fromkeys(joined, joined))
        return [group for id, group in groups.items() if group[0] == id]

    def _variable(self, id: str) -> dict[str, Any]:
        """Its keys in a bank file, with every list of states turned to run upwards."""
        node, step = self.nodes[id], -1 if self.offers[id].highest_first else 1
        distribution = None
        if node.probabilities is not None:
            axes = [self.offers[each] for each in (*node.parents, id)]
            table = np.reshape(node.probabilities, [len(each.states) for each in axes])
            table = np.flip(table, tuple(at for at, each in enumerate(axes) if each.highest_first))
            distribution = {"type": "table", "rows": table.reshape(-1, len(node.states)).tolist()}
        return {
            "id": self.offers[id].id,
            "name": node.name.strip() if node.name != id else None,
            "states": list(node.states[::step]),
            "values": node.values and list(node.values[::step]),
            "parents": [self.offers[each].id for each in node.parents] or None,
            "distribution": distribution,
        }

    def _put_skill(self, id: str) -> None:
        skill = ProficiencySpec.checked(self._variable(id))
        self.sources["proficiencies", skill.id] = self.places[id]
        if old := self.revision.skills.get(skill.id):
            words = ["lesson", "standard"] + ["mastery", "claims"] * (old.states == skill.states)
            kept = {key: getattr(old, key) for key in words} | {"name": skill.name or old.name}
            skill = skill.model_copy(update=kept)
            # If the number of states changes, this resets the tables of tasks not in the file.
            self.revision.put_skill(old.model_copy(update={"states": skill.states}))
            self._note_replaced(f"Skill {skill.id}", old.distribution, skill.distribution)
        self.revision.skills[skill.id] = skill

    def _put_task(self, group: list[str]) -> None:
        parts = [self._variable(id) for id in group if self.offers[id].role == OBSERVABLE]
        locals = [self._variable(id) for id in group if self.offers[id].role == CONTEXT]
        if not parts:
            raise BadInput("a context must have an observable that depends on it")
        id = parts[0]["id"]
        if len(group) == 1:
            parts[0]["id"] = "answer"
        task = TaskSpec.checked({"id": id, "locals": locals, "observables": parts})
        self.sources["tasks", task.id] = self.places[group[0]]
        for node in group:
            key = "observables" if self.offers[node].role == OBSERVABLE else "locals"
            self.sources["tasks", task.id, key, self.offers[node].id] = self.places[node]
        if old := self.revision.tasks.get(task.id):
            task = self._merged(old, task)
        self.revision.tasks[task.id] = task

    def _merged(self, old: TaskSpec, new: TaskSpec) -> TaskSpec:
        """The file's statistics, with the questions that the task already has."""
        before, parts = {each.id: each for each in old.observables}, []
        for part in new.observables:
            if earlier := before.pop(part.id, None):
                self._note_replaced(f"Task {old.id}", earlier.distribution, part.distribution)
                part = part.model_copy(update={"question": earlier.question})
            parts.append(part)
        if before:
            self.revision.lost.append(f"Task {old.id} loses parts: {some_of(before)}.")
        update = {"locals": new.locals, "observables": parts, "evidence_model": None}
        return old.model_copy(update=update)

    def _note_replaced(self, what: str, old: object, new: object) -> None:
        if old and old != new:
            self.revision.lost.append(f"{what} takes the file's table in place of its own.")


def _likely_observables(nodes: Mapping[str, NetworkNode]) -> set[str]:
    if marked := {id for id, node in nodes.items() if node.marked_observable}:
        return marked
    parents = {parent for node in nodes.values() for parent in node.parents}
    leaves = {id for id, node in nodes.items() if node.parents and id not in parents}
    # A leaf with the same levels as its parents is more likely a narrower skill.
    unlike = {
        id for id in leaves if any(nodes[p].states != nodes[id].states for p in nodes[id].parents)
    }
    return unlike or leaves


def _by_levels(node: NetworkNode) -> float:
    """Positive if its first state seems the highest, negative if the last does, else 0."""
    return node.values[0] - node.values[-1] if node.values else 0


def _by_names(node: NetworkNode) -> float:
    """As `_by_levels`, from what its states are called."""
    with suppress(ValueError):
        return float(node.states[0]) - float(node.states[-1])

    def rank(state: str) -> int:
        word = re.sub(r"[\W_]", "", state.casefold())
        return bool(_HIGH.fullmatch(word)) - bool(_LOW.fullmatch(word))

    return rank(node.states[0]) - rank(node.states[-1])
