"""Prevalence against a plain grid over every unknown, and against the sum over latent counts."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from noisycoin.model import (
    Data,
    Gold,
    Noise,
    Prior,
    SurveyRow,
    UncertainRate,
    compare,
    estimate_prevalence,
)
from noisycoin.model.blocks.elicitation import prior_between, sure_ends
from noisycoin.model.blocks.rate_text import parse_rate, rate_text
from noisycoin.model.denoising.uncertain.marginals import phi_posterior, rate_posteriors
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.errors import InputError
from noisycoin.model.prevalence.decisions import decide
from noisycoin.model.prevalence.few_sizes import with_few_sizes
from noisycoin.model.prevalence.fit import fit_survey, phi_alone
from noisycoin.model.prevalence.survey import Survey

LEVELS = [0.025, 0.5, 0.975]
SANTA_CLARA = {"positive": 50, "tested": 3330, "sensitivity": (103, 122), "specificity": "399/401"}


def rate_nodes(rate, count):
    if not isinstance(rate, UncertainRate):
        return np.array([rate]), np.ones(1)
    x, weights = np.polynomial.legendre.leggauss(count)
    t = np.sin((x + 1) * np.pi / 4) ** 2
    wrong = rate.low + (rate.high - rate.low) * t
    weights = weights * np.sqrt(t * (1 - t)) * stats.beta.pdf(t, rate.alpha, rate.beta)
    weights *= stats.binom.pmf(rate.tested - rate.correct, rate.tested, wrong)
    return wrong, weights / weights.sum()


class Brute:
    """Even cells for each prevalence, at every pair of rates. Gold rows enter as they are."""

    def __init__(self, prior, noise, rows, cells=1000, nodes=40):
        (u, of_u), (v, of_v) = (
            rate_nodes(getattr(noise, k), nodes) for k in noise.__struct_fields__
        )
        self.u, self.v = (each.ravel() for each in np.meshgrid(u, v, indexing="ij"))
        self.edges = np.linspace(0, 1, cells + 1)
        self.phi = phi = (self.edges[1:] + self.edges[:-1]) / 2
        u, v, logs = self.u[:, None], self.v[:, None], {}
        for row in rows:
            true, gold = 1 - (1 - phi) ** row.pool_size, row.gold
            one, zero = u * (1 - true) + (1 - v) * true, (1 - u) * (1 - true) + v * true
            terms = [
                (row.positive - gold.positive, one),
                (row.negative - gold.false_negative - gold.true_negative, zero),
                (gold.true_positive, phi * (1 - v)),
                (gold.false_negative, phi * v),
                (gold.false_positive, (1 - phi) * u),
                (gold.true_negative, (1 - phi) * (1 - u)),
            ]
            logs[row.name] = logs.get(row.name, 0 * one) + sum(n * np.log(p) for n, p in terms if n)
        of_phi = np.diff(stats.beta.cdf(self.edges, prior.alpha, prior.beta))
        given = [np.exp(each) * of_phi for each in logs.values()]
        weights = np.outer(of_u, of_v).ravel()
        self.common = weights @ np.exp(sum(logs.values())) @ of_phi
        weights = weights * np.prod([each.sum(axis=1) for each in given], axis=0)
        self.evidence, self.weights = weights.sum(), weights / weights.sum()
        self.given = [each / (each.sum(axis=1, keepdims=True) + 1e-300) for each in given]

    def difference(self):
        joint = (self.given[0].T * self.weights) @ self.given[1]
        cells = len(joint)
        masses = np.array([joint.trace(offset) for offset in range(1 - cells, cells)])
        return (np.arange(2 * cells) - cells + 0.5) / cells, masses


def assert_close(found, edges, masses):
    middles = (edges[1:] + edges[:-1]) / 2
    mean = masses @ middles
    sd = math.sqrt(masses @ (middles - mean) ** 2)
    expected = [mean, sd, *np.interp(LEVELS, np.r_[0, masses.cumsum()], edges)]
    assert [found.mean, found.sd, *map(found.ppf, LEVELS)] == approx(expected, abs=1e-3 * sd)


def random_survey(seed):
    random = np.random.default_rng(seed)

    def rate():
        low, span, tested = (
            random.choice([0, 0.05]),
            random.uniform(0.05, 0.4),
            int(random.integers(5, 80)),
        )
        return [
            float(low + 0.01),
            UncertainRate(tested=tested, correct=int(tested * random.choice([0.8, 1]))),
            UncertainRate(low=low, high=low + span),
            UncertainRate(random.choice([0.5, 2.3]), random.uniform(3, 30)),
            UncertainRate(random.choice([0.5, 3]), 1.5, low=low, high=low + span),
        ][random.integers(5)]

    rows = []
    for name in "aabc"[random.integers(2) : random.integers(3, 5)]:
        tested, size = int(random.integers(0, 70)), int(random.choice([1, 1, 3]))
        positive = int(tested * random.choice([0, 1, *random.random(4)]))
        gold = Gold(positive // 4, 0, positive // 12, (tested - positive) // 5)
        has_gold = size == 1 and random.random() < 0.3
        rows.append(SurveyRow(name, tested, positive, size, gold if has_gold else Gold()))
    return Survey(
        Prior(*[(1, 1), (2, 3.5)][random.integers(2)]), Noise(rate(), rate()), tuple(rows)
    )


def check_survey(survey, **fineness):
    fit, brute = fit_survey(survey), Brute(survey.prior, survey.stated, survey.rows, **fineness)
    for group, given in zip(fit.groups, brute.given, strict=True):
        assert_close(group.prevalence, brute.edges, brute.weights @ given)
    edges, masses = brute.difference()
    assert_close(fit.difference(), edges, masses)
    p_positive = 1 - np.interp(0, edges, np.r_[0, masses.cumsum()])
    assert fit.difference().p_positive == approx(p_positive, abs=1e-4)
    assert fit.log_bayes_factor_common == approx(math.log(brute.common / brute.evidence), abs=2e-3)
    for key, posterior in fit.error_rates.items():
        mean = brute.weights @ (brute.u if key == "false_positive" else brute.v)
        assert posterior.mean == approx(mean, abs=1e-3 * posterior.sd)
    phi = brute.given[0] @ brute.phi
    true, false = brute.weights @ (phi * (1 - brute.v)), brute.weights @ ((1 - phi) * brute.u)
    assert fit.predictive_values()[0] == approx(true / (true + false), abs=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_groups_pools_and_gold_match_a_plain_grid(seed):
    check_survey(random_survey(seed), cells=2000, nodes=32)


@pytest.mark.parametrize(
    ("prior", "noise", "ones", "trials"),
    [
        (Prior(0.5, 0.5), Noise(UncertainRate(0.3, 8), UncertainRate(5, 6)), 1044, 1555),
        (Prior(), Noise(UncertainRate(18, 28), UncertainRate(2.8, 0.35)), 8345, 8345),
        (Prior(), Noise(UncertainRate(292, 4403), UncertainRate(15, 27)), 0, 284_620),
        (Prior(1e-4, 3), Noise(0.0, UncertainRate(3.2, 4.7)), 30, 41_849),
        (Prior(), Noise(UncertainRate(1, 1682), UncertainRate(2, 2)), 0, 4524),
        (Prior(1e6, 2e6), Noise(UncertainRate(), UncertainRate()), 7, 50),
        (Prior(), Noise(UncertainRate(3, 400), UncertainRate(20, 104)), 15_000, 10**6),
        # Too few ones for the false positives, so the mass is in a corner of the rates.
        (Prior(), Noise(UncertainRate(14.7, 71.7), UncertainRate(0.04, 2.5)), 0, 45_024),
        (Prior(), Noise(UncertainRate(3.5, 5.6), UncertainRate(1, 14)), 0, 31_778),
        (Prior(), Noise(UncertainRate(), UncertainRate(0.025, 8.9)), 13, 74_644),
        # A rate's likelihood falls to 0 as a power, where its prior has a spike.
        (Prior(76_000, 63), Noise(UncertainRate(0.5, 357), UncertainRate(0.5, 4.8)), 7, 11),
        (Prior(), Noise(0.0009, UncertainRate()), 2, 72),
    ],
)
def test_quadrature_agrees_with_the_sum_over_latent_counts(prior, noise, ones, trials):
    sample = Sample(prior.alpha, prior.beta, (Pools(1, ones, trials - ones),))
    grid, exact = fit_rates(noise, [sample]), compare(prior, noise, Data(trials, ones)).fresh
    pairs = zip(rate_posteriors(grid).values(), exact.error_rates().values(), strict=True)
    within = 3e-4 if noise.false_negative == UncertainRate(0.04, 2.5) else 2e-4  # A spiked corner.
    for found, expected in [(phi_posterior(grid, sample), exact.phi), *pairs]:
        assert found.ppf(LEVELS) == approx(expected.ppf(LEVELS), abs=within * expected.sd)


@pytest.mark.parametrize(("size", "positive"), [(1000, 0), (500, 20), (40, 86), (8, 88)])
def test_large_pools_saturate_without_hiding_the_peak(size, positive):
    noise = Noise(0.01, UncertainRate(low=0.02, high=0.2))
    fit = fit_survey(Survey(Prior(), noise, (SurveyRow("", 88, positive, size),)))
    edges, (misses, weights) = (
        np.r_[0, np.geomspace(1e-11, 1, 30_000)],
        rate_nodes(noise.false_negative, 40),
    )
    true = 1 - (1 - (edges[1:] + edges[:-1])[:, None] / 2) ** size
    masses = stats.binom.pmf(positive, 88, 0.01 + true * (0.99 - misses)) @ weights * np.diff(edges)
    assert_close(fit.prevalence, edges, masses / masses.sum())
    assert fit.grid.log_evidence == approx(
        math.log(masses.sum() / math.comb(88, positive)), abs=1e-5
    )


def test_both_denoising_models_take_a_range():
    prior, data = Prior(2, 3), Data(30, 12)
    noise = Noise(UncertainRate(low=0.05, high=0.3), UncertainRate(2, 3, 9, 7, 0.1, 0.6))
    both, brute = compare(prior, noise, data), Brute(prior, noise, [SurveyRow("", 30, 12)], 4000)
    fresh, joint = both.fresh, brute.weights[:, None] * brute.given[0]
    assert_close(fresh.phi, brute.edges, joint.sum(axis=0))
    assert fresh.log_evidence == approx(math.log(brute.evidence * math.comb(30, 12)), abs=1e-6)
    true = (1 - brute.v[:, None]) * brute.phi
    one = true + brute.u[:, None] * (1 - brute.phi)
    assert fresh.p_true_given_positive == approx((joint * true / one).sum(), abs=1e-6)
    assert fresh.predictive(3)[2] == approx((joint * 3 * one**2 * (1 - one)).sum(), abs=1e-6)

    (u, of_u), (v, of_v) = (
        rate_nodes(noise.false_positive, 60),
        rate_nodes(noise.false_negative, 60),
    )
    if_zero, if_one = 3 * of_u * stats.binom.pmf(12, 30, u), 2 * of_v * stats.binom.pmf(18, 30, v)
    total = if_zero.sum() + if_one.sum()
    assert both.single.p_true == approx(if_one.sum() / total)
    assert both.single.log_evidence == approx(math.log(total / 5))
    assert both.single.predictive(1)[1] == approx((if_zero @ u + if_one @ (1 - v)) / total)


def test_a_difference_between_large_groups_is_sharper_than_either():
    """Given the rates it is normal, with a mean and an sd that both go as 1 / (c1 − c0)."""
    groups = {"a": (60_000, 300_000), "b": (60_200, 300_000)}
    fit = estimate_prevalence(groups, sensitivity="0.6..1", specificity="0.85..1")
    z = 200 / math.sqrt(600_000 * 0.20033 * 0.79967)
    assert fit.difference("a", "b").p_positive == approx(stats.norm.cdf(z), abs=1e-4)
    assert fit.difference().sd < fit.groups[0].prevalence.sd / 30


def test_positives_cannot_all_be_false_where_a_gold_subset_holds_true_ones():
    fit = estimate_prevalence([SurveyRow("judge", 1000, 836, gold=Gold(76, 4, 8, 12))])
    assert decide(fit, 0, 0.5).break_even_specificity is None


def test_a_few_sizes_stand_in_for_many():
    random, sizes = np.random.default_rng(3), np.arange(2, 202, 5)
    ones = random.binomial(50, 0.9 - 0.87 * 0.99**sizes)
    sample = Sample(1, 1, tuple(map(Pools, sizes.tolist(), ones, 50 - ones)))
    noise = Noise(0.03, parse_rate("0.6..1"))
    full = phi_alone(sample, noise)
    few = with_few_sizes(sample, full.mean)
    assert len(few.pools) == 24
    assert few.tested == approx(2000)
    assert phi_alone(few, noise).ppf(LEVELS) == approx(full.ppf(LEVELS), abs=1e-3 * full.sd)


@pytest.mark.parametrize("specificity", [0.9, "45/50"])
def test_one_groups_predictive_values_match_a_plain_grid(specificity):
    fit = estimate_prevalence(positive=20, tested=60, sensitivity="17/20", specificity=specificity)
    brute = Brute(Prior(), fit.survey.noise, fit.survey.rows)
    phi, u, v = brute.given[0] @ brute.phi, brute.u, brute.v
    cells = np.array([phi * (1 - v), (1 - phi) * (1 - u), (1 - phi) * u, phi * v]) @ brute.weights
    assert fit.predictive_values() == approx(cells[:2] / (cells[:2] + cells[2:]), abs=1e-5)


def test_a_flat_top_is_one_mode():
    groups = {"a": (1250, 5000), "b": (1259, 5000)}
    fit = estimate_prevalence(groups, sensitivity="0.6..1", specificity="0.75..1")
    assert len(fit.groups[0].prevalence.modes) == 1


def test_santa_claras_decisions():
    fit = estimate_prevalence(**SANTA_CLARA)
    decided = decide(fit, 0, 0.010581292)
    assert decided.p_under_threshold == approx(0.5, abs=1e-6)
    assert decided.break_even_specificity == approx(3280 / 3330)
    assert decided.p_specificity_that_low == approx(stats.beta.sf(50 / 3330, 3, 400))


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("0.6..1", UncertainRate(low=0, high=0.4)),
        ("60 to 90%", UncertainRate(low=0.1, high=0.4)),
        ("0,6–0,9", UncertainRate(low=0.1, high=0.4)),
        ("0..1", UncertainRate()),
        ("Beta(4, 6, 80%, 1)", UncertainRate(6, 4, low=0, high=0.2)),
    ],
)
def test_a_range_is_read_and_written(text, rate):
    assert parse_rate(text) == rate == parse_rate(rate_text(rate))


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"positive": 9, "tested": 5}, ValueError, "more are positive"),
        ({"sensitivity": "0.9..0.6"}, InputError, "lower one first"),
        ({"sensitivity": 0.4, "specificity": 0.6}, InputError, "no better than chance"),
        ({"specificity": None}, TypeError, "`specificity` must be given"),
        ({"groups": {"a": (1, 2)}}, TypeError, "either"),
        ({"tested": 2 * 10**6}, ValueError, "1,000,000"),
    ],
)
def test_wrong_input_is_refused(given, error, words):
    with pytest.raises(error, match=words):
        estimate_prevalence(**SANTA_CLARA | given)


@pytest.mark.parametrize("ends", [(0, 0.25), (0.7, 1), (0.2, 0.6)])
def test_a_prior_is_95_per_cent_sure_of_its_ends(ends):
    prior = prior_between(*ends)
    assert np.diff(stats.beta.cdf(ends, prior.alpha, prior.beta)) == approx(0.95)
    assert min(prior.alpha, prior.beta) >= 1
    assert sure_ends(prior) == approx(ends)


def test_no_one_specificity_explains_pools_of_mixed_sizes():
    rows = [SurveyRow("a", 100, 5), SurveyRow("a", 100, 64, 50)]
    fit = estimate_prevalence(rows, sensitivity=0.9, specificity=0.98)
    assert decide(fit, 0, 0.02).break_even_specificity is None
