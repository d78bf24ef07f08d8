"""Standard errors, from the outer products of the examinees' own gradients."""

import numpy as np

from scoring.arrays import NONE, Array
from scoring.calibration.likelihood import Likelihood, logarithm
from scoring.calibration.parameters import Parameters

MOST_PARAMETERS = 4_000  # For anything that needs a matrix with a row for each.
_NEGLIGIBLE_EIGENVALUE, _NEGLIGIBLE_SHARE = 1e-9, 1e-4


def information(parameters: Parameters, likelihood: Likelihood, point: Array) -> Array:
    """Of the answers and the prior together, [parameter, parameter]."""
    tables, model = parameters.tables(point), parameters.layout.model
    jacobian = parameters.log_jacobian(point)
    of_prior = (likelihood.prior_cells @ jacobian).T.tocsr()
    of_entries = (likelihood.patterns.derivatives(logarithm(tables)) @ jacobian).tocsr()
    tasks = []
    for each in likelihood.patterns.tasks:
        own = of_entries[each.entries.ravel()]
        used = np.unique(own.indices)
        tasks.append((each, used, own[:, used].toarray().reshape(*each.entries.shape, len(used))))

    total = parameters.prior_information(point)
    for rows, collected in likelihood.collected(tables):
        posteriors = likelihood.posteriors(collected)
        gradients, margins = of_prior @ posteriors, model.margins(posteriors)
        for each, used, slopes in tasks:
            codes = each.codes[rows]
            given = np.flatnonzero(codes != NONE)
            beliefs = margins[model.sites[each.task.skills], given]
            gradients[used[:, None], given] += np.einsum(
                "cn,ncp->pn", beliefs, slopes[codes[given]]
            )
        total += gradients @ gradients.T
    return total


def standard_errors(parameters: Parameters, likelihood: Likelihood, point: Array) -> Array:
    """Of each reported number; NaN where the answers do not determine it."""
    if parameters.size > MOST_PARAMETERS:
        return np.full(len(parameters.names), np.nan)
    matrix = information(parameters, likelihood, point)
    scale = 1 / np.sqrt(np.maximum(matrix.diagonal(), 1e-200))
    values, vectors = np.linalg.eigh(matrix * scale * scale[:, None])
    loadings = (parameters.reported_jacobian(point) @ (vectors * scale[:, None])) ** 2
    known = values > _NEGLIGIBLE_EIGENVALUE
    errors = np.sqrt(loadings[:, known] @ (1 / values[known]))
    undetermined = loadings[:, ~known].sum(axis=1) > _NEGLIGIBLE_SHARE * loadings.sum(axis=1)
    return np.where(undetermined, np.nan, errors)
