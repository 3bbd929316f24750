"""Learned noise, against sums over every labelling of the items and against plain grids."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.items import learned_noise, pattern_tree
from noisycoin.model.items.fit import fit_patterns
from noisycoin.model.items.patterns import Patterns
from noisycoin.model.progress import Cancelled, ignore_progress

from .strategies import priors, rates, shapes

FLAT = Noise(UncertainRate(), UncertainRate())


def patterns_of(*rows):
    """From rows of (readings, ones, items)."""
    return Patterns(*np.array(rows).T)


def log_ordered(noise, off, on):
    """log ∫ c0^off[0] (1 − c0)^off[1] c1^on[0] (1 − c1)^on[1] d(prior), over c1 > c0."""
    fp, fn = noise.false_positive, noise.false_negative
    with np.errstate(divide="ignore"):
        if not isinstance(fp, UncertainRate):
            a, b = fn.shapes.beta + on[0], fn.shapes.alpha + on[1]
            known = special.xlogy(off[0], fp) + special.xlog1py(off[1], -fp)
            return known + special.betaln(a, b) + np.log(special.betainc(b, a, 1 - fp))
        if not isinstance(fn, UncertainRate):
            return log_ordered(Noise(fn, fp), on[::-1], off[::-1])
        a0, b0 = fp.shapes.alpha + off[0], fp.shapes.beta + off[1]
        a1, b1 = fn.shapes.beta + on[0], fn.shapes.alpha + on[1]
        chance = integrate.tanhsinh(
            lambda u: special.betainc(a0, b0, special.betaincinv(a1, b1, u)), 0, 1, atol=1e-13
        ).integral
        return special.betaln(a0, b0) + special.betaln(a1, b1) + np.log(chance)


def by_labelling(prior, noise, rows):
    """The rate as a mixture of betas, each item's P(true), and the means of c0 and c1."""
    counts = np.array([(ones, readings - ones) for readings, ones in rows])
    labels = np.array(list(product((0, 1), repeat=len(rows))))
    a, b = prior.alpha + labels.sum(axis=1), prior.beta + (1 - labels).sum(axis=1)

    def logs(more_off, more_on):
        sides = zip((1 - labels) @ counts + more_off, labels @ counts + more_on, strict=True)
        return special.betaln(a, b) + [log_ordered(noise, off, on) for off, on in sides]

    plain = logs(0, 0)
    total = special.logsumexp(plain)
    weights = np.exp(plain - total)
    c0, c1 = (np.exp(logs(*more) - total).sum() for more in (((1, 0), 0), (0, (1, 0))))
    return weights, stats.beta(a, b), weights @ labels, c0, c1


@pytest.mark.parametrize(
    ("prior", "noise", "rows"),
    [
        (Prior(), FLAT, [(4, 4), (3, 3), (3, 1), (0, 0)]),
        (Prior(0.5, 0.5), Noise(UncertainRate(0.5, 4), UncertainRate(2, 9)), [(2, 2), (2, 1)]),
        (Prior(), FLAT, [(1000, 100), (1000, 500), (1000, 900)]),
        (Prior(), FLAT, [(200, 160), (200, 158), (200, 163)]),
        (Prior(1e-4, 2), Noise(UncertainRate(1, 30), UncertainRate(1, 30)), [(5, 4), (3, 0)]),
        (Prior(3e5, 1e5), Noise(UncertainRate(1, 1, 401, 399), UncertainRate()), [(5, 2), (3, 0)]),
        (Prior(2, 3), Noise(0.2, UncertainRate(2, 5)), [(5, 4), (3, 0), (6, 2)]),
        (Prior(), Noise(0.0, UncertainRate(1e-4, 1e-4)), [(5, 5), (3, 0), (6, 6)]),
        (Prior(), Noise(UncertainRate(), 0.0), [(5, 5), (3, 1), (2, 2)]),
        (Prior(), Noise(UncertainRate(1e4, 1e5), 0.3), [(5, 5), (3, 1), (2, 2)]),
    ],
)
def test_a_handful_of_items_agrees_with_the_sum_over_labellings(prior, noise, rows):
    fit = fit_patterns(prior, noise, patterns_of(*[(*row, 1) for row in rows]))
    weights, betas, p_true, c0, c1 = by_labelling(prior, noise, rows)
    mean = weights @ betas.mean()
    sd = np.sqrt(weights @ (betas.var() + (betas.mean() - mean) ** 2))
    assert (fit.rate.mean, fit.rate.sd) == pytest.approx((mean, sd), abs=1e-5 * sd)
    for mass in (0.025, 0.5, 0.975):
        if (x := fit.rate.ppf(mass)) > 0:
            assert weights @ betas.cdf(x) == pytest.approx(mass, abs=1e-6)
    assert special.expit(fit.log_odds) == pytest.approx(p_true, abs=1e-6)
    x = np.linspace(1e-9, 1 - 1e-9, 4001)
    heights = np.pad(betas.pdf(x[:, None]) @ weights, 1)
    peaks = x[(heights[1:-1] > heights[:-2]) & (heights[1:-1] > heights[2:])]
    assert fit.rate.modes == pytest.approx(peaks, abs=3e-4)
    assert [rate.mean for rate in fit.learned] == pytest.approx([c0, c1], abs=1e-6)


def simulated(readings, seed):
    rng = np.random.default_rng(seed)
    ones = rng.binomial(readings, np.where(rng.random(len(readings)) < 0.3, 0.8, 0.1))
    pairs, items = np.unique([readings, ones], axis=1, return_counts=True)
    return Patterns(*pairs, items)


def on_grid(patterns, theta, c0, c1, weights):
    """Under flat priors: the means and sds of θ, c0 and c1, and each pattern's P(true)."""
    ones, zeros = patterns.ones, patterns.zeros
    true = theta[:, None] * c1[:, None] ** ones * (1 - c1[:, None]) ** zeros
    either = true + (1 - theta[:, None]) * c0[:, None] ** ones * (1 - c0[:, None]) ** zeros
    weights = special.softmax(np.log(either) @ patterns.items + np.log(weights))
    values = np.array([theta, c0, c1])
    means = values @ weights
    return means, np.sqrt((values - means[:, None]) ** 2 @ weights), weights @ (true / either)


def assert_matches_grid(fit, grid, tolerance):
    means, sds, p_true = grid
    found = [fit.rate, *fit.learned]
    assert [each.mean for each in found] / sds == pytest.approx(means / sds, abs=tolerance)
    assert [each.sd for each in found] == pytest.approx(sds, rel=tolerance)
    assert special.expit(fit.log_odds) == pytest.approx(p_true, abs=tolerance / 10)


def test_a_needle_from_100_000_items_agrees_with_a_grid():
    patterns = simulated(np.random.default_rng(0).integers(1, 7, 100_000), seed=1)
    steps = np.linspace(-1, 1, 45)
    axes = np.meshgrid(0.3 + 0.02 * steps, 0.1 + 0.01 * steps, 0.8 + 0.02 * steps)
    grid = on_grid(patterns, *(axis.ravel() for axis in axes), 1)
    assert_matches_grid(fit_patterns(Prior(), FLAT, patterns), grid, 1e-5)


def test_the_thin_sheet_left_by_few_repeats_agrees_with_a_grid_laid_along_it():
    """Single readings fix only p = c0 (1 − θ) + c1 θ, so the grid is over p, c0 and c1."""
    patterns = simulated(np.where(np.arange(100_000) < 30, 3, 1), seed=2)
    nodes, weights = special.roots_sh_legendre(70)
    # Crowds the nodes towards c0 = c1, where the Jacobian is singular.
    nodes, weights = nodes**2, 2 * nodes * weights
    centre = patterns.successes / patterns.trials
    axes = np.meshgrid(centre + np.linspace(-0.012, 0.012, 25), nodes, nodes, indexing="ij")
    p, below, above = (axis.ravel() for axis in axes)
    c0, c1 = p * (1 - below), p + (1 - p) * above
    jacobian = p * (1 - p) / (c1 - c0) * np.tile(np.outer(weights, weights).ravel(), 25)
    grid = on_grid(patterns, (p - c0) / (c1 - c0), c0, c1, jacobian)
    assert_matches_grid(fit_patterns(Prior(), FLAT, patterns), grid, 1e-5)


def test_the_curved_ridge_left_by_pairs_agrees_with_a_grid_laid_along_it():
    """Pairs fix only the mean p and the variance v of an item's chance of reading 1."""
    patterns = simulated(np.full(100_000, 2), seed=3)
    nodes, weights = special.roots_sh_legendre(40)
    steps = np.linspace(-0.015, 0.015, 41)
    axes = np.meshgrid(0.31 + steps, 0.103 + steps / 2, nodes, indexing="ij")
    p, v, along = (axis.ravel() for axis in axes)
    least, most = v / ((1 - p) ** 2 + v), p**2 / (p**2 + v)
    theta = least + (most - least) * along
    gap = np.sqrt(v / (theta * (1 - theta)))
    jacobian = (most - least) * gap / v * np.tile(weights, 41**2)
    grid = on_grid(patterns, theta, p - theta * gap, p + (1 - theta) * gap, jacobian)
    assert_matches_grid(fit_patterns(Prior(), FLAT, patterns), grid, 1e-5)


def test_priors_for_an_inverted_channel_are_not_overruled():
    rows = [(5, 5, 3), (5, 1, 7), (4, 2, 1)]
    usual = fit_patterns(Prior(2, 3), Noise(UncertainRate(5, 40), 0.2), patterns_of(*rows))
    flipped = patterns_of(*[(n, n - ones, items) for n, ones, items in rows])
    inverted = fit_patterns(Prior(2, 3), Noise(UncertainRate(40, 5), 0.8), flipped)
    assert inverted.log_odds == pytest.approx(usual.log_odds, abs=1e-6)
    assert inverted.learned[0].mean == pytest.approx(1 - usual.learned[0].mean)


uncertain = st.builds(UncertainRate, shapes, shapes)
sizes = st.sampled_from([1, 2, 3, 40, 3000])
rows = st.builds(lambda n, share, m: (n, round(n * share), m), sizes, st.floats(0, 1), sizes)


@settings(max_examples=max(settings().max_examples // 10, 1))
@given(priors, uncertain, uncertain | rates, st.booleans(), st.lists(rows, max_size=3))
def test_any_prior_gives_a_coherent_answer(prior, one, other, swap, rows):
    patterns = patterns_of((3, 2, 2), *rows)
    fit = fit_patterns(prior, Noise(other, one) if swap else Noise(one, other), patterns)
    # Given the labels, the rate is a beta, so its mean follows from the items' chances.
    true = patterns.items @ special.expit(fit.log_odds)
    mean = (prior.alpha + true) / (prior.strength + patterns.item_count)
    assert fit.rate.mean == pytest.approx(mean, abs=1e-5)
    assert all(0 <= rate.mean <= 1 and 0 <= rate.sd <= 0.5 for rate in fit.learned)
    assert np.isfinite(fit.rate.curve).all()


def test_learning_reports_progress_and_can_be_cancelled():
    shares = []

    def progress(share):
        shares.append(share)
        if len(shares) == 5:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_patterns(Prior(), FLAT, patterns_of((3, 3, 4), (3, 0, 5)), progress)
    assert shares == sorted(shares) and 0 < shares[0] < shares[-1] < 1


@pytest.mark.parametrize("chances", [(0.3, 0.3), (0.3, 0.36), (0.15, 0.9)])
def test_proxies_that_stand_in_for_the_patterns_change_nothing(monkeypatch, chances):
    random = np.random.default_rng(3)
    readings = random.integers(1, 200, 900)
    ones = random.binomial(readings, random.choice(chances, 900))
    patterns, noise = Patterns(readings, ones, np.full(900, 3)), Noise(UncertainRate(), 0.69)
    quick = learned_noise.fit_learned(Prior(), noise, patterns, ignore_progress)
    for module in (learned_noise, pattern_tree):
        monkeypatch.setattr(module, "FEW_PATTERNS", np.inf)
    full = learned_noise.fit_learned(Prior(), noise, patterns, ignore_progress)
    assert quick.rate.mean == pytest.approx(full.rate.mean, abs=1e-5 * full.rate.sd)
    assert special.expit(quick.log_odds) == pytest.approx(special.expit(full.log_odds), abs=1e-6)


@pytest.mark.parametrize("spread", [0.001, 0.1, 3, 300, 1e5])
def test_the_tree_keeps_to_its_tolerance_however_sharp_the_odds(spread):
    random = np.random.default_rng(5)
    readings = np.exp(random.uniform(0, 9, 3000)).astype(int)
    ones = random.binomial(readings, 0.3)
    counts, items = np.array([ones, readings - ones, readings * 0 + 1.0]), 1 + 500 // readings
    logits = special.logit(0.3) + spread * random.normal(size=(2, 200)) * [[0.01], [1]]
    z, tolerances = random.normal(0, 12, 200), 10 ** random.uniform(-4, 2, 200)
    terms = special.log_expit(np.stack([logits, -logits, [-z, z]], axis=1))
    tree, (zero, one) = pattern_tree.PatternTree(counts, 1.0 * items), counts.T @ terms
    exact = items @ np.logaddexp(zero, one)
    errors = abs(tree.log_likelihood(terms, tolerances) - exact)
    assert (errors < 3 * tolerances - 1e-13 * exact).all(), "a few boxes may each err"
    chances = tree.chances(terms[1] - terms[0], np.full(200, 1 / 200), np.full(200, 1e-7))
    assert chances == pytest.approx(special.expit([zero - one, one - zero]).mean(axis=2), abs=1e-7)


def test_items_that_vary_more_than_two_kinds_allow_agree_with_a_grid():
    random = np.random.default_rng(76)
    readings = np.exp(random.uniform(0, np.log(60), 19_000)).astype(int)
    ones = random.binomial(readings, random.beta(0.15, 2.85, 19_000))
    pairs, items = np.unique([readings, ones], axis=1, return_counts=True)
    fit = fit_patterns(Prior(), FLAT, patterns := Patterns(*pairs, items))
    steps = np.linspace(-9, 9, 27)
    axes = np.meshgrid(*(each.mean + each.sd * steps for each in (fit.rate, *fit.learned)))
    assert_matches_grid(fit, on_grid(patterns, *(axis.ravel() for axis in axes), 1), 1e-5)


def test_tiny_shapes_find_no_rare_kind_among_items_of_one_kind():
    random, tiny = np.random.default_rng(4), UncertainRate(0.01, 0.01)
    readings = random.integers(1, 700, 25_000)
    random.random(25_000)
    pairs, items = np.unique([readings, random.binomial(readings, 0.3)], axis=1, return_counts=True)
    fit = fit_patterns(Prior(0.01, 0.01), Noise(tiny, tiny), Patterns(*pairs, items))
    # The items are all 0 or all 1, and the priors favour neither.
    assert (fit.rate.mean, fit.rate.sd) == pytest.approx((0.5, 0.5), abs=0.01)
    true = items @ special.expit(fit.log_odds)
    assert fit.rate.mean == pytest.approx((0.01 + true) / (0.02 + 25_000), abs=1e-6)


@pytest.mark.parametrize(
    "noise",
    [
        Noise(UncertainRate(low=0.05, high=0.3), UncertainRate(2, 2, low=0.05, high=0.3)),
        Noise(UncertainRate(2, 3, 10, 7, low=0.1, high=0.7), UncertainRate(low=0, high=0.6)),
        Noise(UncertainRate(), UncertainRate(low=0.2, high=0.5)),
        Noise(0.45, UncertainRate(low=0.3, high=0.7)),
        Noise(UncertainRate(low=0.7, high=0.9), UncertainRate(3, 2, low=0.6, high=1)),
    ],
)
def test_rates_on_a_range_agree_with_a_fine_grid(noise):
    rows, places = [(4, 4), (3, 3), (3, 1), (5, 0)], (np.arange(1000) + 0.5) / 1000

    def points(rate):
        if not isinstance(rate, UncertainRate):
            return np.array([rate]), np.ones(1)
        errors = rate.low + (rate.high - rate.low) * places
        controls = stats.binom.pmf(rate.correct, rate.tested, 1 - errors)
        return errors, stats.beta.pdf(places, rate.alpha, rate.beta) * controls

    (c0, first), (misses, second) = points(noise.false_positive), points(noise.false_negative)
    c0, c1 = c0[:, None], 1 - misses[None]
    prior = np.outer(first, second) * ((c1 > c0) if (c1 > c0).any() else 1)
    labels, weights = np.array(list(product((0, 1), repeat=len(rows)))), []
    counts = np.array([(ones, readings - ones) for readings, ones in rows])
    for row in labels:
        (s0, f0), (s1, f1) = (1 - row) @ counts, row @ counts
        likelihood = c0**s0 * (1 - c0) ** f0 * (c1**s1 * (1 - c1) ** f1)
        weights.append(special.beta(1 + row.sum(), 5 - row.sum()) * (prior * likelihood).sum())
    fit = fit_patterns(Prior(), noise, patterns_of(*((*row, 1) for row in rows)))
    assert special.expit(fit.log_odds) == pytest.approx(weights @ labels / sum(weights), abs=3e-4)
