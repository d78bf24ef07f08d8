"""How far the classifications and probabilities of the fitted examinees can be trusted.

Accuracy and consistency follow Johnson and Sinharay (2018), and the reliability of probabilities
their 2020 paper, both generalised to any number of levels. A scale has two, cut at mastery.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import optimize, special

from scoring.arrays import Array, Indices, incidence
from scoring.calibration.estimation.fitting import Fit
from scoring.calibration.models.layout import MOST_PROFILES
from scoring.design.agreement import Agreement
from scoring.errors import Unavailable
from scoring.network import propagation
from scoring.network.profiles import most_probable
from scoring.network.variables import Variable

_DRAWS = 200


@dataclass(frozen=True)
class SkillReliability:
    shares: Array  # [level]: of the examinees.
    accuracy: Agreement  # True against assigned level.
    consistency: Agreement  # Between two sittings.
    # Of the probabilities; None if they do not vary.
    informational: float | None
    point_biserial: float | None  # The share of the skill's variance that its estimate explains.
    parallel_forms: float | None
    tetrachoric: float | None  # Templin and Bradshaw's, of mastery.


@dataclass(frozen=True)
class Reliability:
    accuracy: float
    consistency: float | Unavailable
    skills: dict[str, SkillReliability]


def reliability(fit: Fit) -> Reliability:
    layout, count = fit.layout, fit.likelihood.examinees
    variables = layout.model.skills
    if layout.profile_count > MOST_PROFILES:
        return _by_cliques(fit)
    skills = {
        id: _SkillTally(each, layout.profiles[:, layout.number[id]])
        for id, each in variables.items()
    }
    levels = np.column_stack([tally.levels for tally in skills.values()])
    pattern = _Classification(np.unique(levels, axis=0, return_inverse=True)[1])
    cells = list(layout.clique_cells(layout.profiles))
    for posteriors in _averaged(
        fit, lambda each: np.prod([each.conditionals[at] for at in cells], axis=0)
    ):
        for tally in (pattern, *skills.values()):
            tally.add(posteriors)
    found = {id: tally.result(count) for id, tally in skills.items()}
    return Reliability(pattern.correct / count, pattern.repeated / count, found)


def _by_cliques(fit: Fit) -> Reliability:
    """With too many profiles to list, a skill's largest clique stands in for the profile."""
    layout, tree, count = fit.layout, fit.likelihood.tree, fit.likelihood.examinees
    skills = {}
    for number, id in enumerate(layout.model.skills):
        holding = (clique for clique in tree.cliques if number in clique.variables)
        clique = max(holding, key=lambda each: each.cells.stop - each.cells.start)
        states = np.indices([tree.sizes[v] for v in clique.variables])[
            clique.variables.index(number)
        ]
        skills[id] = clique.cells, _SkillTally(layout.model.variables[id], states.ravel())
    for posteriors in _averaged(fit, fit.likelihood.posteriors):
        for cells, tally in skills.values():
            tally.add(posteriors[cells])
    correct = 0.0
    weights = fit.likelihood.weights(fit.tables)
    for batch, (_, collected) in enumerate(fit.likelihood.collected(fit.tables)):
        best = most_probable(tree, fit.likelihood.log_cliques(weights, batch))
        chances = [
            collected.conditionals[at, np.arange(len(best))] for at in layout.clique_cells(best)
        ]
        correct += float(np.prod(chances, axis=0).sum())
    reason = f"there are {layout.profile_count:,} profiles, and the limit is {MOST_PROFILES:,}"
    found = {id: tally.result(count) for id, (_, tally) in skills.items()}
    return Reliability(correct / count, Unavailable(reason), found)


def _averaged(fit: Fit, read: Callable[[propagation.Collected], Array]) -> Iterator[Array]:
    """For each batch, what `read` makes of its beliefs, averaged over the parameters' posterior."""
    likelihood = fit.likelihood
    draws = [likelihood.weights(tables) for tables in fit.table_draws(_DRAWS)]
    for batch in range(len(likelihood.batches)):
        tables = (likelihood.log_cliques(weights, batch) for weights in draws)
        total = sum(read(propagation.collect(likelihood.tree, each)) for each in tables)
        yield np.asarray(total / len(draws))


def expectations(fit: Fit, of: Callable[[Variable], Any]) -> dict[str, Array]:
    """For each skill, [..., examinee]: the posterior mean of what `of` gives, [..., state]."""
    model, found = fit.layout.model, []
    for posteriors in _averaged(fit, fit.likelihood.posteriors):
        margins = fit.layout.margins(posteriors)
        found.append([of(v) @ margins[model.sites[id,]] for id, v in model.skills.items()])
    return {id: np.hstack(parts) for id, *parts in zip(model.skills, *found, strict=True)}


class _Classification:
    """Everyone is assigned their likeliest class. `levels` gives the class of each profile."""

    def __init__(self, levels: Indices, classes: int = 0) -> None:
        self.levels, classes = levels, classes or int(levels.max()) + 1
        self.grouping = incidence(levels, np.arange(len(levels)), (classes, len(levels)))
        self.assigned = np.zeros((classes, len(levels)))  # [class, profile]: examinees.
        self.correct = 0.0

    def add(self, posteriors: Array) -> None:
        chances = self.grouping @ posteriors
        classes, chosen = np.unique(chances.argmax(axis=0), return_inverse=True)
        self.assigned[classes] += (chosen == np.arange(len(classes))[:, None]) @ posteriors.T
        self.correct += float(chances.max(axis=0).sum())

    @property
    def members(self) -> Array:
        """[profile]: the expected number of examinees who have it."""
        return np.maximum(self.assigned.sum(axis=0), 1e-200)

    @property
    def repeated(self) -> float:
        """How many would be assigned the same class at a second sitting."""
        return float((self.assigned**2).sum(axis=0) @ (1 / self.members))


class _SkillTally(_Classification):
    def __init__(self, variable: Variable, states: Indices) -> None:
        scale = bool(variable.scale)
        levels = variable.mastered[states].astype(np.intp) if scale else states
        super().__init__(levels, 2 if scale else variable.size)
        self._values, self._mastered = np.array(variable.values)[states], variable.mastered[states]
        self._estimates = np.zeros(len(states))  # Summed over each profile's examinees.
        self._squares = self._mastery_squares = self._entropy = 0.0

    def add(self, posteriors: Array) -> None:
        super().add(posteriors)
        estimates, mastery = self._values @ posteriors, self._mastered @ posteriors
        self._estimates += posteriors @ estimates
        self._squares += float(estimates @ estimates)
        self._mastery_squares += float(mastery @ mastery)
        self._entropy += special.entr(self.grouping @ posteriors).sum()

    def result(self, count: int) -> SkillReliability:
        profiles = self.members / count
        shares, mean = self.grouping @ profiles, profiles @ self._values
        variance = profiles @ self._values**2 - mean**2
        explained = self._squares / count - mean**2
        shared = self._estimates**2 @ (1 / self.members) / count - mean**2
        learned = special.entr(shares).sum() - self._entropy / count
        varies = explained > 1e-9
        return SkillReliability(
            shares,
            Agreement(self.grouping @ self.assigned.T / count),
            Agreement((self.assigned / self.members) @ self.assigned.T / count),
            float(1 - np.exp(-2 * learned)) if varies else None,
            float(explained / variance) if varies else None,
            float(shared / explained) if varies else None,
            _tetrachoric(float(profiles @ self._mastered), self._mastery_squares / count)
            if varies
            else None,
        )


def _tetrachoric(share: float, both: float) -> float | None:
    """The correlation of a bivariate normal in which `share` pass a cut on either one variable,
    and `both` pass it on both.
    """
    cut = special.ndtri(min(share, 1.0))

    def excess(correlation: float) -> float:
        slope = np.sqrt((1 - correlation) / (1 + correlation))
        return float(share - 2 * special.owens_t(cut, slope) - both)

    if not excess(-0.5) < 0 < excess(1.0):
        return None
    return float(optimize.brentq(excess, -0.5, 1.0))
