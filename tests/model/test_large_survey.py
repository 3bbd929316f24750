"""A million tests with vague rates, against a closed form and against the grid over the rates."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import betaincinv

from noisycoin.model import (
    Data,
    Noise,
    Prior,
    SurveyRow,
    UncertainRate,
    compare,
    estimate_prevalence,
)
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.denoising.uncertain.large_sample import phi_over_planes
from noisycoin.model.denoising.uncertain.marginals import phi_posterior
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.prevalence import difference
from noisycoin.model.prevalence.fit import fit_survey
from noisycoin.model.prevalence.survey import Survey

LEVELS = [0.025, 0.5, 0.975]


@pytest.mark.parametrize(("positive", "least"), [(300_000, 0.01), (20_000, 0.01), (400_000, 0.2)])
def test_ranges_give_the_length_of_the_line_that_fits_them(positive, least):
    edges = np.linspace(0, 1, 20_001)
    phi = (edges[1:] + edges[:-1]) / 2
    p = betaincinv(positive + 1, 10**6 - positive + 1, (np.arange(100)[:, None] + 0.5) / 100)
    low = np.maximum(0, (p - phi) / (1 - phi))
    high = np.minimum(1 - least, (p - phi * least) / (1 - phi))
    masses = (high - low).clip(0).sum(axis=0) / phi
    expected = np.interp(LEVELS, np.r_[0, masses.cumsum()] / masses.sum(), edges)
    rates = dict.fromkeys(("sensitivity", "specificity"), f"{least}..1")
    found = estimate_prevalence(positive=positive, tested=10**6, **rates).prevalence
    assert found.ppf(LEVELS) == approx(expected, abs=2e-4 * found.sd)
    noise = Noise(*map(parse_rate, rates.values()))
    assert compare(Prior(), noise, Data(10**6, positive)).fresh.phi.median == found.median


@pytest.mark.parametrize(
    ("shapes", "ones", "specificity", "sensitivity"),
    [
        ((2, 5), 6000, "beta(4,1.5,0.5,1)", "8/10"),
        ((1, 1), 15_000, "19/20", "beta(2,3,0.6,0.95)"),
        ((1, 30), 40, "0.997..1", "0.3..1"),
    ],
)
def test_it_agrees_with_the_grid_where_that_resolves(shapes, ones, specificity, sensitivity):
    sample = Sample(*shapes, (Pools(1, ones, 20_000 - ones),))
    rates = parse_rate(specificity), parse_rate(sensitivity)
    grid = fit_rates(Noise(*rates), [sample])
    found, expected = phi_over_planes(grid, sample), phi_posterior(grid, sample)
    assert found.ppf(LEVELS) == approx(expected.ppf(LEVELS), abs=1e-3 * expected.sd)


@pytest.mark.parametrize(
    ("prior", "noise", "ones", "route"),
    [
        (
            Prior(),
            Noise(UncertainRate(0.5, 5.4), UncertainRate(0.5, 9.2)),
            786_000,
            phi_over_planes,
        ),
        (Prior(0.5, 0.5), Noise(UncertainRate(), UncertainRate(3, 1.5)), 300_000, phi_over_planes),
        (Prior(0.04, 0.08), Noise(UncertainRate(0.12, 26), UncertainRate()), 12_420, phi_posterior),
    ],
)
def test_small_shapes_agree_with_the_sum_over_latent_counts(prior, noise, ones, route):
    sample = Sample(prior.alpha, prior.beta, (Pools(1, ones, 10**6 - ones),))
    found = route(fit_rates(noise, [sample]), sample)
    expected = compare(prior, noise, Data(10**6, ones)).fresh.phi
    error = 1e-3 if route is phi_over_planes else 3e-3
    assert found.ppf(LEVELS) == approx(expected.ppf(LEVELS), abs=error * expected.sd)
    assert len(found.modes) == len(expected.modes)


def test_a_million_pools_are_a_million_subjects_on_another_scale():
    """Under Beta(1, k), the chance that a pool of k is positive has a flat prior."""
    given = {"positive": 300_000, "tested": 10**6, "sensitivity": "1/1", "specificity": "2/2"}
    pooled = estimate_prevalence(**given, pool_size=5, prior=Prior(1, 5)).prevalence
    single = estimate_prevalence(**given).prevalence
    assert 1 - (1 - pooled.ppf(LEVELS)) ** 5 == approx(single.ppf(LEVELS), abs=1e-4 * single.sd)


def test_a_difference_keeps_the_nodes_that_a_corner_of_the_rates_needs(monkeypatch):
    rows = [SurveyRow("a", 8, 0), SurveyRow("b", 33_912, 0, 5)]
    fit = fit_survey(
        Survey(Prior(), Noise(UncertainRate(1.5, 163), UncertainRate(6, 0.7)), (*rows,))
    )
    found = fit.difference()
    monkeypatch.setattr(difference, "_MOST_NODES", len(fit.grid.weights))
    whole = fit.difference("b", "a")
    assert found.p_positive == approx(1 - whole.p_positive, abs=1e-4)
    assert found.equal_tailed() == approx(-np.flip(whole.equal_tailed()), abs=1e-3 * whole.sd)
