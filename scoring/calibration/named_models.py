"""The models that have names, such as DINA and 2PL, built at neutral values for a set of tasks."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from scoring.calibration.models.kinds import ParameterKind
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.calibration.run import Candidate
from scoring.calibration.tasks import QMatrix
from scoring.errors import ModelError, unknown
from scoring.network.distributions import DISTRIBUTIONS, make_node
from scoring.network.fragments import Fragment
from scoring.network.model import LEVEL
from scoring.network.variables import Scale, Variable

Q_MATRIX_MODELS = {
    "dina": "DINA",
    "dino": "DINO",
    "gdina": "G-DINA",
    "lcdm": "Monotone LCDM",
    "additive": "Additive (A-CDM)",
    "llm": "Additive in the logit (LLM)",
}
SCALE_MODELS = {
    "rasch": "Rasch",
    "2pl": "2PL",
    "3pl": "3PL",
    "graded": "Graded response",
    "pcm": "Partial credit",
    "gpcm": "Generalised partial credit",
}
MODELS = Q_MATRIX_MODELS | SCALE_MODELS
DEFAULT_MODEL = "gdina"
ABILITY, ANSWER = "theta", "answer"

_ALIASES = {"acdm": "additive", "grm": "graded", "partialcredit": "pcm", "1pl": "rasch"}
_EQUAL_SLOPES, _RIGHT_OR_WRONG = ("rasch", "pcm"), ("rasch", "2pl", "3pl")
MOST_FREE_SKILLS = 12  # More have too many profiles to give each a probability.
# So few that tasks which join many skills still leave the network narrow enough.
_LEVELS = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0]
_SCALE = Scale(low=-6.0, high=6.0, cells=60)


@dataclass(frozen=True)
class Start:
    """A variable as it is before estimation. Its distribution is written as in a bank file."""

    variable: Variable
    parents: list[str]
    distribution: dict[str, Any]


@dataclass(frozen=True)
class NamedModel:
    name: str
    skills: dict[str, Start]
    tasks: dict[str, Start]

    def candidate(self) -> Candidate:
        if ANSWER in self.skills:
            raise ModelError(f"a skill cannot be called '{ANSWER}', as each task's score is")
        starts = {(PROFICIENCY, id): each for id, each in self.skills.items()}
        starts |= {(id, ANSWER): each for id, each in self.tasks.items()}
        nodes, distributions = {}, {}
        for key, start in starts.items():
            keys = dict(start.distribution)
            distributions[key] = DISTRIBUTIONS[keys.pop("type")](**keys)
            parents = [self.skills[id].variable for id in start.parents]
            nodes[key] = make_node(start.variable, parents, distributions[key])
        # A scale's unit is set by slopes of 1, or else by the spread of the population.
        held: dict[Key, list[ParameterKind]] = {}
        if self.name in _EQUAL_SLOPES:
            held = {(id, ANSWER): [ParameterKind.SLOPE] for id in self.tasks}
            held[PROFICIENCY, ABILITY] = [ParameterKind.MEAN]
        elif self.name in SCALE_MODELS:
            del distributions[PROFICIENCY, ABILITY]
        distributions.pop((PROFICIENCY, LEVEL), None)  # Its spread sets the skills' unit.
        answers = {id: nodes[id, ANSWER] for id in self.tasks}
        return Candidate(
            self.name,
            [nodes[PROFICIENCY, id] for id in self.skills],
            {id: Fragment(id, n.parents, (n,), (n.variable,)) for id, n in answers.items()},
            distributions,
            held,
            has_prior=False,
        )


def model_called(name: str) -> str:
    """The key in MODELS for a name as people write it, such as G-DINA or GRM."""
    plain = "".join(filter(str.isalnum, name.casefold()))
    if (model := _ALIASES.get(plain, plain)) not in MODELS:
        raise ModelError(unknown("model", name, MODELS))
    return model


def named_model(name: str, states: Mapping[str, int], q_matrix: QMatrix | None) -> NamedModel:
    """`states` is the number of scores that each task has."""
    if name in SCALE_MODELS:
        ability = Start(Variable.on_scale(ABILITY, _SCALE), [], {"type": "normal"})
        tasks = {id: Start(_score(n), [ABILITY], _curve(name, id, n)) for id, n in states.items()}
        return NamedModel(name, {ABILITY: ability}, tasks)
    if not q_matrix:
        raise ModelError(f"the model {name} needs a Q-matrix")
    population = _every_profile if len(q_matrix.skills) <= MOST_FREE_SKILLS else _higher_order
    skills, needs = population(q_matrix.skills), q_matrix.tasks
    tasks = {
        id: Start(_score(n), needs[id], _on_skills(name, len(needs[id]), n))
        for id, n in states.items()
    }
    return NamedModel(name, skills, tasks)


def _score(states: int) -> Variable:
    names = [str(score) for score in range(states)] if states > 2 else ["wrong", "right"]
    return Variable.with_states(ANSWER, names)


def _every_profile(skills: list[str]) -> dict[str, Start]:
    """Each skill depends on all before it, which gives every profile a free probability."""
    return {
        id: Start(
            Variable.with_states(id, ["no", "yes"]),
            skills[:at],
            {"type": "table", "rows": [[0.5, 0.5]] * 2**at},
        )
        for at, id in enumerate(skills)
    }


def _higher_order(skills: list[str]) -> dict[str, Start]:
    """The skills are independent given a standard normal level, each with its own probit curve."""
    density = np.exp(-np.square(_LEVELS) / 2)
    shares = {"type": "table", "rows": [(density / density.sum()).tolist()]}
    level = Variable.with_states(LEVEL, [f"level {n + 1}" for n in range(len(_LEVELS))], _LEVELS)
    curve = {"type": "normal", "weights": [1.0]}
    starts = {id: Start(Variable.with_states(id, ["no", "yes"]), [LEVEL], curve) for id in skills}
    return starts | {LEVEL: Start(level, [], shares)}


def _on_skills(model: str, skills: int, states: int) -> dict[str, Any]:
    if model in ("dina", "dino") and states == 2:
        combine = "conjunctive" if model == "dina" else "disjunctive"
        return {"type": "gate", "guess": 0.2, "slip": 0.2, "combine": combine}
    mastered = np.array(list(product((0, 1), repeat=skills)))
    readiness = {"dina": np.min, "dino": np.max}.get(model, np.mean)(mastered, axis=1)[:, None]
    falling = np.geomspace(4, 1, states) / np.geomspace(4, 1, states).sum()
    rows = (1 - readiness) * falling + readiness * falling[::-1]
    return {"type": "table", "rows": rows.tolist(), "family": model}


def _curve(model: str, task: str, states: int) -> dict[str, Any]:
    if states > 2 and model in _RIGHT_OR_WRONG:
        raise ModelError(
            f"task {task} has scores from 0 to {states - 1}, but {model} is for right and wrong; "
            "use graded, pcm or gpcm"
        )
    return {
        "type": "partial_credit" if model in ("pcm", "gpcm") else "logistic",
        "difficulty": np.linspace(-2, 2, states + 1)[1:-1].tolist(),
    } | ({"guess": 0.15} if model == "3pl" else {})
