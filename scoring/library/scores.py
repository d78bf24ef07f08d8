"""Scoring many examinees from their recorded answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from scoring.arrays import Array, Indices
from scoring.library.tables import ResultTable
from scoring.network.answers import Answers, beliefs
from scoring.network.model import Model
from scoring.network.variables import Variable


@dataclass(frozen=True, repr=False, eq=False)
class Scores:
    """What the answers say of each examinee. Every table has their rows in the order given.

    `posteriors` has an array [examinee, state] for each skill, the lowest state first.
    `log_likelihood` is of each examinee's answers: −inf if the model holds them impossible.
    """

    examinees: Sequence[Any]
    variables: Mapping[str, Variable]
    posteriors: Mapping[str, Array]
    log_likelihood: Array
    profiles: Indices  # [examinee, skill]: positions of the jointly most probable states.

    @property
    def mastery(self) -> ResultTable:
        """The probability that each skill is mastered; on a scale, that it is above the cut."""
        skills = self.variables.items()
        return self._table({id: self.posteriors[id] @ skill.mastered for id, skill in skills})

    @property
    def most_likely(self) -> ResultTable:
        """The jointly most probable profile, as a state's name for each skill."""
        columns = zip(self.variables.items(), self.profiles.T, strict=True)
        return self._table({id: np.array(v.states, dtype=object)[at] for (id, v), at in columns})

    @property
    def classifications(self) -> ResultTable:
        """Each skill's own most probable level, counted from 0; on a scale, 1 above the cut."""
        levels = {id: posterior.argmax(axis=1) for id, posterior in self.posteriors.items()}
        scales = [id for id, skill in self.variables.items() if skill.scale]
        mastery = self.mastery
        return self._table(levels | {id: (mastery[id] > 0.5).astype(np.intp) for id in scales})

    @property
    def abilities(self) -> ResultTable:
        """For each scale, the posterior mean (EAP) and its standard deviation."""
        columns: dict[str, Array] = {}
        for id, values in ((id, np.array(v.values)) for id, v in self.variables.items() if v.scale):
            mean, square = self.posteriors[id] @ values, self.posteriors[id] @ values**2
            columns |= {f"{id}.mean": mean, f"{id}.sd": np.sqrt((square - mean**2).clip(0))}
        return self._table(columns)

    def __repr__(self) -> str:
        return f"<Scores: examinees {len(self.examinees):,}, skills {len(self.variables):,}>"

    def _table(self, columns: Mapping[str, Any]) -> ResultTable:
        return ResultTable({"examinee": self.examinees}, columns)


def score(model: Model, examinees: Sequence[Any], answers: Answers) -> Scores:
    """Examinees are scored in batches, and only the margins of their beliefs are kept."""
    count, variables = len(examinees), model.skills
    posteriors = {id: np.empty((count, each.size)) for id, each in variables.items()}
    log_likelihood, profiles = np.empty(count), np.empty((count, len(variables)), dtype=np.intp)
    for rows, belief in beliefs(model, answers, count):
        for id, posterior in posteriors.items():
            posterior[rows] = belief.marginal(id)
        log_likelihood[rows] = belief.log_likelihood
        profiles[rows] = belief.most_probable_profile()[:, : len(variables)]
    return Scores(examinees, variables, posteriors, log_likelihood, profiles)
