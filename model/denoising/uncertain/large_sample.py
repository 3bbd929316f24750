"""φ's posterior for one sample that is too large for a grid over vague rates to resolve."""

import numpy as np
from scipy.special import logit

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.posterior import Posterior

from .marginal_likelihood import MarginalLikelihood, has_marginal_likelihood
from .marginals import blur_of, phi_posterior, with_prior
from .rate_grid import RateGrid
from .samples import LOG_LEFT_OUT, Sample

_ORDER = 24


def phi_over_planes(grid: RateGrid, sample: Sample) -> Posterior:
    """By `MarginalLikelihood`. The grid only says where the mass is."""
    drop = sample.best_log_likelihood - grid.log_evidence - LOG_LEFT_OUT
    likelihood = MarginalLikelihood([(sample, grid.noise)], np.array([drop]), _ORDER)
    given = grid.given[sample]
    heaviest = np.clip(given.mean[grid.weights.argmax()], 1e-15, 1 - 1e-15)
    # Where no rates fit their ranges the density is 0, and a finite log must stand for that.
    floor = likelihood(np.zeros(1, int), logit([heaviest]))[0] - drop - 20

    def log_likelihood(z: Floats) -> Floats:
        return np.asarray(np.logaddexp(likelihood(np.zeros(len(z), int), z), floor))

    return with_prior(grid, sample, log_likelihood, *likelihood.windows[:, 0].tolist())


def lone_phi_posterior(grid: RateGrid, sample: Sample) -> Posterior:
    """As `phi_posterior`, but with no blur where the sample is the grid's only one."""
    is_lone = len(grid.samples) == 1 and has_marginal_likelihood(sample, grid.noise)
    if is_lone and blur_of(grid, sample) > 1:
        return phi_over_planes(grid, sample)
    return phi_posterior(grid, sample)
