import numpy as np
import pytest

from tests.helpers import compiled
from tests.scoring.calibration.samples import (
    EVERY_FAMILY,
    calibrated,
    simulated,
    with_gaps,
)


def test_the_gradient_is_that_of_the_log_posterior_and_vanishes_at_the_mode():
    bank = compiled(EVERY_FAMILY)
    fit = calibrated(bank, with_gaps(simulated(bank, 400), 0.2), prior_weight=50).fit
    parameters, likelihood = fit.parameters, fit.likelihood

    def log_posterior(point):
        return likelihood.pointwise(parameters.tables(point)).sum() + parameters.log_prior(point)

    def gradient(point):
        return parameters.gradient(point, likelihood.expect(parameters.tables(point))[1])

    point = fit.point + np.random.default_rng(0).normal(0, 0.01, parameters.size)
    by_differences = [
        (log_posterior(point + h) - log_posterior(point - h)) / 2e-6
        for h in 1e-6 * np.eye(len(point))
    ]
    assert gradient(point) == pytest.approx(by_differences, abs=1e-3)
    assert np.median(abs(gradient(fit.point))) < 0.01
