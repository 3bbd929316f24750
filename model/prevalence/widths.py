"""The width of φ's equal-tailed interval in many surveys that might be, to about three figures."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import betaln, expit

from noisycoin.model.blocks.noise import Noise, mean_rate
from noisycoin.model.denoising.uncertain.marginal_likelihood import (
    Case,
    MarginalLikelihood,
    has_marginal_likelihood,
)
from noisycoin.model.denoising.uncertain.marginals import phi_posterior
from noisycoin.model.denoising.uncertain.other_samples import OtherSamples
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.deviance import likelihood_window
from noisycoin.model.numerics.panel_batch import batch_quantiles
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress

from .fit import phi_alone
from .known_noise import known_noise_quantiles

ENDLESS = 1e12
_ROUGH_NODES, _FEWEST_NODES = 6000, 900
_ORDER = 10


def rough_nodes(sample: Sample) -> int:
    """Enough for a width to about three figures. Mixed sizes pin the rates down, and need fewer."""
    return max(_ROUGH_NODES // len(sample.pools), _FEWEST_NODES)


def _width_between(low: Floats, high: Floats) -> Floats:
    """From logits, and measured from the nearer end, where floats are dense."""
    return np.where(low < 0, expit(high) - expit(low), expit(-low) - expit(-high))


def _within(cases: Sequence[Case], drops: Floats, tail: float) -> Floats:
    """Rows: the log evidence, as a density of the share of ones, and the width."""
    alpha, beta = cases[0][0].alpha, cases[0][0].beta
    likelihood, found = MarginalLikelihood(cases, drops, _ORDER), np.full((2, len(cases)), -np.inf)
    windows = likelihood.windows.clip(*likelihood_window(alpha, beta, drops))
    if len(some := np.flatnonzero(windows[0] < windows[1])):
        log_totals, ends = batch_quantiles(
            alpha,
            beta,
            lambda rows, z: likelihood(some[rows], z),
            windows[:, some],
            (tail, 1 - tail),
            tail / 2,
        )
        found[:, some] = log_totals - betaln(alpha, beta), _width_between(*ends)
    return found


def _all_at_once(cases: Sequence[Case], tail: float, progress: Progress) -> Floats:
    """Results that conflict with the priors draw each unknown into its tail, so windows grow."""
    alpha, beta = cases[0][0].alpha, cases[0][0].beta
    # Where nothing conflicts, the evidence is about 1 over the prior's width.
    log_width = math.log(3.5 * math.sqrt(alpha * beta / (alpha + beta + 1)) / (alpha + beta))
    enough, left = 6 - math.log(tail), np.arange(len(cases))
    drops, widths = np.full(len(cases), enough + 1), np.zeros(len(cases))
    while len(left):
        progress(0)
        log_evidence, widths[left] = _within([cases[i] for i in left.tolist()], drops, tail)
        needed = enough - log_evidence - log_width
        left, drops = left[needed > drops], np.minimum(needed + 1, 4 * drops)[needed > drops]
    return widths


def _one_by_one(sample: Sample, noise: Noise, others: OtherSamples | None) -> Posterior:
    if others:
        grid = fit_rates(noise, [sample], most_nodes=rough_nodes(sample), others=others)
        return phi_posterior(grid, sample)
    if len(sample.pools) > 1 or not noise.is_uncertain:
        return phi_alone(sample, noise, most_nodes=rough_nodes(sample))
    # Whole counts have the quickest route.
    size, ones, zeros = sample.pools[0]
    sample = replace(sample, pools=(Pools(size, round(ones), round(zeros)),))
    return phi_alone(sample, noise, most_nodes=4 * _ROUGH_NODES // (1 + len(sample.cuts)))


def has_limit(sample: Sample, noise: Noise, others: OtherSamples | None) -> bool:
    """Whether `interval_widths` can follow `ENDLESS` tests, which stand for the limit."""
    return not others and has_marginal_likelihood(sample, noise)


def interval_widths(
    cases: Sequence[Case],
    mass: float,
    others: OtherSamples | None = None,
    progress: Progress = ignore_progress,
) -> Floats:
    """The cases may differ only in their counts and their controls."""
    if has_limit(*cases[0], others):
        return _all_at_once(cases, (1 - mass) / 2, progress)
    widths = []
    for index, case in enumerate(cases):
        progress(index / len(cases))
        widths.append(_one_by_one(*case, others).equal_tailed(mass).width)
    return np.array(widths)


def known_noise_widths(sample: Sample, noise: Noise, times: Floats, mass: float) -> Floats:
    """With each rate at its mean, and so many `times` the sample's counts."""
    (alarms, misses), levels = map(mean_rate, noise.rates), ((1 - mass) / 2, (1 + mass) / 2)
    return _width_between(*known_noise_quantiles(sample, alarms, misses, levels, times))
