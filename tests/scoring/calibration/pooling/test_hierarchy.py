"""The pass up and down a hierarchy gives what one large normal model gives."""

import numpy as np
from scipy.linalg import block_diag

from scoring.calibration.pooling.hierarchy import NormalLikelihood, Tier, pooled


def test_the_posterior_is_that_of_the_joint_normal():
    rng = np.random.default_rng(0)
    parents = [np.array([0, 0, 1, 2, 2]), np.array([0, 0, 1]), np.array([0, 0])]
    tiers = [Tier(parent, rng.uniform(0.2, 1, (len(parent), 2))) for parent in parents]
    tiers[1].sd[0] = 0
    roots = rng.normal(size=(5, 2, 2))
    roots[3] = 0  # Nobody answered it.
    likelihood = NormalLikelihood(roots @ roots.transpose(0, 2, 1), rng.normal(size=(5, 2)))
    centres = rng.normal(size=(5, 2))

    priors, member = [], np.arange(5)
    for tier in tiers:
        belongs = np.kron(np.eye(len(tier.parent))[member], np.eye(2))
        priors.append(belongs @ np.diag(tier.sd.ravel() ** 2) @ belongs.T)
        member = tier.parent[member]
    precision = np.linalg.inv(sum(priors))
    covariance = np.linalg.inv(precision + block_diag(*likelihood.information))
    mean = covariance @ (precision @ centres.ravel() + likelihood.linear.ravel())

    posterior, deviations = pooled(likelihood, centres, tiers)
    assert np.allclose(posterior.mean.ravel(), mean)
    assert np.allclose(posterior.covariance, covariance.reshape(5, 2, 5, 2)[range(5), :, range(5)])
    assert np.allclose(deviations.mean.ravel(), priors[0] @ precision @ (mean - centres.ravel()))
