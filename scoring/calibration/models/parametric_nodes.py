"""All the nodes of one parametric family, estimated together."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import sparse

from scoring.arrays import Array, Mask, Sparse
from scoring.calibration.models.constraints import nearest_feasible
from scoring.calibration.models.kinds import Label
from scoring.calibration.models.layout import Key, Layout
from scoring.calibration.models.parametric_families import ParametricFamily
from scoring.calibration.models.priors import Prior
from scoring.network.distributions import Distribution

_LEAST_PROBABILITY = 1e-15
_DIFFERENCE = 1e-5  # The step for central differences.
_BACKTRACKS, _LONGEST_STEP = 5, 3.0
# Penalises steps across a kink in the likelihood, where EM would otherwise stall. With a smaller
# penalty, hundreds of curves each gain a little at every step, and EM never converges.
_KINK_PENALTY = 1e13


class ParametricNodes:
    """One block of `Parameters`, whose methods it mirrors. Public methods take the block's flat
    vector, and private ones take it as [node, parameter]. Counts are [node, row, state].
    """

    def __init__(
        self,
        layout: Layout,
        family: ParametricFamily,
        distributions: Mapping[Key, Distribution],
        prior: Prior,
    ) -> None:
        self.family, self._nodes = family, {key: layout.nodes[key] for key in distributions}
        self._constraints, unit = family.constraints, np.eye(family.size)
        places = [layout.places[key] for key in distributions]
        self.cells = np.concatenate([np.arange(each.start, each.stop) for each in places])
        given = (family.start(each, self._nodes[key]) for key, each in distributions.items())
        starts = np.array([nearest_feasible(self._constraints, each, unit) for each in given])
        self._pseudo_counts = np.array([prior.pseudo_counts(*each) for each in self._nodes.items()])
        self._mean, self._sd, self._lognormal = prior.for_parameters(family, starts)
        self.start, self.size = starts.ravel(), starts.size
        self.owners = [key for key in distributions for _ in range(family.size)]
        _, rows, states = self._pseudo_counts.shape
        self.count = len(starts) * min(family.size, rows * (states - 1))
        self._offsets = _DIFFERENCE * np.vstack([unit, -unit])[:, None]

    def tables(self, parameters: Array) -> Array:
        return self._tables(self._by_node(parameters)).ravel()

    def log_prior(self, parameters: Array) -> float:
        each = self._by_node(parameters)
        if self._pseudo_counts.any():
            return float(self._objective(each, self._pseudo_counts).sum())
        return float(self._normal_prior(each)[0].sum())

    def maximise(self, parameters: Array, counts: Array) -> Array:
        """One step of Fisher scoring within the constraints, shortened until it is a gain."""
        now, counts = self._by_node(parameters).copy(), self._with_pseudo_counts(counts)
        local = self._linearised(now)
        gradient = self._gradient(now, counts, *local)
        information = self._information(now, counts, *local)
        before = self._objective(now, counts)
        waiting = np.ones(len(now), dtype=bool)
        kinks = self.family.kinks
        across = kinks.T @ kinks
        # With no prior, the penalty's rounding errors alone could make the information singular.
        across += 1e-14 * np.diag(across.diagonal())
        # At a kink, every step across it may be a loss. The second try then moves along it.
        for penalty in [0.0, _KINK_PENALTY][: 1 + bool(len(kinks))]:
            step = self._step(now, gradient, information + penalty * across)
            for _ in range(_BACKTRACKS):
                gained = waiting & (self._objective(now + step, counts) >= before - 1e-11)
                now[gained] += step[gained]
                waiting &= ~gained
                if not waiting.any():
                    return now.ravel()
                step = np.where(waiting[:, None], step / 3, 0)
        return now.ravel()

    def gradient(self, parameters: Array, counts: Array) -> Array:
        each = self._by_node(parameters)
        return self._gradient(
            each, self._with_pseudo_counts(counts), *self._linearised(each)
        ).ravel()

    def reparameterise(self, parameters: Array) -> Array:
        return parameters

    def restore(self, position: Array, fallback: Array) -> Array:
        each = self._by_node(position)
        return np.where(self._infeasible(each)[:, None], self._by_node(fallback), each).ravel()

    def log_jacobian(self, parameters: Array) -> Sparse:
        each = self._by_node(parameters)
        tables, derivatives = self._linearised(each)
        return _block_diagonal(
            np.moveaxis(derivatives / tables, 0, -1).reshape(len(each), -1, self.family.size)
        )

    def prior_information(self, parameters: Array) -> Sparse:
        each = self._by_node(parameters)
        return _block_diagonal(
            self._information(each, self._pseudo_counts, *self._linearised(each))
        )

    def constraints(self) -> tuple[Sparse, Array]:
        matrix, bounds = self._constraints
        count = len(self._nodes)
        return sparse.kron(sparse.eye_array(count), matrix, "csr"), np.tile(bounds, count)

    def labels(self) -> list[tuple[Key, Label]]:
        nodes = self._nodes.items()
        return [(key, label) for key, node in nodes for label in self.family.labels(node)]

    def reported(self, draws: Array) -> Array:
        by_node = draws.reshape(len(draws), -1, self.family.size)
        return self.family.reported(by_node).reshape(draws.shape)

    def reported_jacobian(self, parameters: Array) -> Sparse:
        derivatives = self._derivatives(self.family.reported, self._by_node(parameters))
        return _block_diagonal(np.moveaxis(derivatives, 0, -1))

    def mean(self, draws: Array, counts: Array) -> Array:
        return np.asarray(draws.mean(axis=0))

    def distributions(
        self, parameters: Array, earlier: Mapping[Key, Distribution]
    ) -> dict[Key, Distribution]:
        pairs = zip(self._nodes, self._by_node(parameters), strict=True)
        return {key: self.family.distribution(each, earlier[key]) for key, each in pairs}

    def _by_node(self, parameters: Array) -> Array:
        return parameters.reshape(-1, self.family.size)

    def _tables(self, each: Array) -> Array:
        return np.maximum(self.family.tables(each), _LEAST_PROBABILITY)

    def _with_pseudo_counts(self, counts: Array) -> Array:
        return counts[self.cells].reshape(self._pseudo_counts.shape) + self._pseudo_counts

    def _derivatives(self, function: Callable[[Array], Array], each: Array) -> Array:
        """[parameter, node, ...], by central differences in one call."""
        both = function(each + self._offsets)
        return np.asarray((both[: self.family.size] - both[self.family.size :]) / (2 * _DIFFERENCE))

    def _linearised(self, each: Array) -> tuple[Array, Array]:
        """The tables, and their derivatives."""
        return self._tables(each), self._derivatives(self.family.tables, each)

    def _normal_prior(self, each: Array) -> tuple[Array, Array, Array]:
        """Its log density, gradient and information, for each parameter."""
        scale = np.where(self._lognormal, np.maximum(each, 1e-12), 1.0)
        log_scale = np.log(scale)
        z = (np.where(self._lognormal, log_scale, each) - self._mean) / self._sd
        return (
            -z * z / 2 - log_scale,
            -(z / self._sd + self._lognormal) / scale,
            (self._sd * scale) ** -2,
        )

    def _objective(self, each: Array, counts: Array) -> Array:
        fit = np.einsum("nrs,nrs->n", counts, np.log(self._tables(each)))
        return np.asarray(fit + self._normal_prior(each)[0].sum(axis=1))

    def _gradient(self, each: Array, counts: Array, tables: Array, derivatives: Array) -> Array:
        fit = np.einsum("pnrs,nrs->np", derivatives, counts / tables)
        return np.asarray(fit + self._normal_prior(each)[1])

    def _information(self, each: Array, counts: Array, tables: Array, derivatives: Array) -> Array:
        derivatives = derivatives * np.sqrt(counts.sum(axis=2, keepdims=True) / tables)
        derivatives = derivatives.reshape(self.family.size, len(each), -1).transpose(1, 0, 2)
        information = derivatives @ derivatives.transpose(0, 2, 1)
        diagonal = np.einsum("npp->np", information)
        diagonal += self._normal_prior(each)[2] + 1e-12 * diagonal
        return np.asarray(information)

    def _step(self, now: Array, gradient: Array, information: Array) -> Array:
        """The scoring step, projected onto the constraints and limited in length."""
        goal = now + np.linalg.solve(information, gradient[..., None])[..., 0]
        for node in np.flatnonzero(self._infeasible(goal)):
            goal[node] = nearest_feasible(self._constraints, goal[node], information[node])
        step = np.where(self._infeasible(goal)[:, None], 0, goal - now)
        return np.asarray(
            step / np.maximum(abs(step).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
        )

    def _infeasible(self, each: Array) -> Mask:
        matrix, bounds = self._constraints
        return np.asarray((each @ matrix.T < bounds - 5e-7).any(axis=1))


def _block_diagonal(blocks: Array) -> Sparse:
    count = len(blocks)
    return sparse.bsr_array((blocks, np.arange(count), np.arange(count + 1))).tocsr()
