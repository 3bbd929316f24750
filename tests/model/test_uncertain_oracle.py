"""The fits against every term of the plain double sum, with its logs from mpmath.

`python -m tests.model.test_uncertain_oracle 1000` is the long run.
"""

import math
import random

import mpmath as mp
import numpy as np
import pytest
from scipy.special import betainc, betaln, expit, gammaln, logit, logsumexp

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate, uncertain_rates
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.denoising.uncertain.latent_counts import latent_counts_of
from noisycoin.model.denoising.uncertain.rates import latent_rate_posteriors
from tests.model.agreement import long_run

TOLERANCES = {
    "summary, in sd": 1e-5,
    "probability": 1e-6,
    "log evidence": 1e-5,
    "rate, in sd": 1e-5,
}


def log_rising(shape, most):
    """log shape⁽ⁿ⁾ for n to `most`. Every 256th comes from mpmath, so rounding cannot drift."""
    counts = np.arange(256 * (most // 256 + 1)).reshape(-1, 256)
    with mp.workdps(40):
        anchors = [[mp.log(mp.rf(shape, int(count)))] for count in counts[:, 0]]
    steps = np.hstack([np.zeros((len(counts), 1)), np.log(shape + counts[:, :-1])])
    return (np.array(anchors, float) + steps.cumsum(axis=1)).ravel()[: most + 1]


def log_sequence(rate, events, others):
    """log P(one sequence of so many events and others), for a known or a beta rate."""
    if isinstance(rate, Prior):
        shapes = rate.shapes if isinstance(rate, UncertainRate) else rate
        most = int(np.max(events + others))
        a, b, both = (log_rising(s, most) for s in (shapes.alpha, shapes.beta, shapes.strength))
        return a[events] + b[others] - both[events + others]
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(events, events * np.log(rate), 0) + np.where(
            others, others * np.log1p(-rate), 0
        )


def log_ways(total):
    factorials = log_rising(1, total)
    return factorials[-1] - factorials - factorials[::-1]


class DoubleSum:
    def __init__(self, prior, noise, data):
        ones, zeros = data.successes, data.failures
        # A known rate of 0 or 1 empties a cell of the table.
        off, on = noise.false_positive, noise.false_negative
        x = [ones] if off == 0 else [0] if on == 1 else np.arange(ones + 1)
        y = [zeros] if off == 1 else [0] if on == 0 else np.arange(zeros + 1)
        self.x, self.y = x, y = np.meshgrid(x, y, indexing="ij")
        logs = (
            log_ways(data.trials)[ones]
            + log_ways(ones)[x]
            + log_ways(zeros)[y]
            + log_sequence(prior, x + y, data.trials - x - y)
            + log_sequence(noise.false_negative, y, x)
            + log_sequence(noise.false_positive, ones - x, zeros - y)
        )
        self.log_evidence = logsumexp(logs)
        self.weights = np.exp(logs - self.log_evidence)
        self.weights /= self.weights.sum()
        k = np.arange(data.trials + 1)
        by_k = np.bincount((x + y).ravel(), self.weights.ravel(), len(k))
        self.phi = Betas(by_k, prior.alpha + k, prior.beta + k[::-1])
        counts = {"false_positive": (ones - x, zeros - y), "false_negative": (y, x)}
        self.rates = {
            key: Betas(self.weights, rate.alpha + counts[key][0], rate.beta + counts[key][1])
            for key, rate in uncertain_rates(noise).items()
        }


class Betas:
    def __init__(self, weights, a, b):
        self.weights, self.a, self.b = (values[weights > 1e-24] for values in (weights, a, b))
        n = self.a + self.b
        self.mean = self.weights @ (self.a / n)
        near = (self.a if self.mean < 0.5 else self.b) / n
        spread = (near - self.weights @ near) ** 2 + self.a * self.b / (n * n * (n + 1))
        self.sd = math.sqrt(self.weights @ spread)

    def cdf(self, z):
        if z < 0:
            return self.weights @ betainc(self.a, self.b, expit(z))
        return 1 - self.weights @ betainc(self.b, self.a, expit(-z))


def random_case(seed):
    rng = random.Random(seed)

    def shape():
        return rng.choice([1.0, 1e-4, 1e9, *(10 ** rng.uniform(-4, top) for top in (1, 3, 3, 9))])

    def usual():
        return 10 ** rng.uniform(-0.5, 2.5)

    def uncertain():
        draw = rng.choice([shape, usual])
        return UncertainRate(draw(), draw())

    known = rng.choice([0.0, 1.0, 10 ** rng.uniform(-12, 0), rng.random(), rng.random()])
    rates = [uncertain(), rng.choice([known, uncertain(), uncertain()])]
    counts = [int(10 ** rng.uniform(-0.3, top)) for top in rng.choice([(2.8, 2.8), (1.5, 3.7)])]
    if seed % 10 == 9:
        # Many readings, in the two ways that leave few enough terms.
        many = int(10 ** rng.uniform(3.7, 6))
        counts = [many, rng.randrange(3 * 10**5 // many + 1)]
        if rng.random() < 0.4:
            ones = rng.randrange(many)
            rates[1], counts = rng.choice([0.0, 1.0]), [ones, many - ones]
    rng.shuffle(rates)
    draw = rng.choice([shape, usual])
    return Prior(draw(), draw()), Noise(*rates), Data(sum(counts), rng.choice(counts))


def errors(case):
    prior, noise, data = case
    exact, fresh, single = DoubleSum(*case), fit_fresh_bits(*case), fit_single_bit(*case)
    found = {kind: [0.0] for kind in TOLERANCES}

    def note(kind, ours, truth, unit=1):
        found[kind].append(max(abs(ours - truth) - 8 * math.ulp(ours), 0) / unit)

    def compare(kind, ours, truth):
        note(kind, ours.mean, truth.mean, truth.sd)
        note(kind, ours.sd, truth.sd, truth.sd)
        for mass in (0.025, 0.5, 0.975):
            # Beyond this a quantile is no float, and SciPy cannot check it.
            if abs(z := ours.logit_ppf(mass)) < 700:
                density = max(float(ours.pdf(expit(z))) * truth.sd, 1e-2)
                note(kind, mass, truth.cdf(z), min(density, 1))

    compare("summary, in sd", fresh.phi, exact.phi)
    pieces = fresh.phi.highest_density().logits
    if all(abs(z) < 700 or math.isinf(z) for piece in pieces for z in piece):
        note("probability", 0.95, sum(exact.phi.cdf(b) - exact.phi.cdf(a) for a, b in pieces))
    note("log evidence", fresh.log_evidence, exact.log_evidence)
    for ours, true, readings in (
        (fresh.p_true_given_positive, exact.x, data.successes),
        (fresh.p_true_given_negative, exact.y, data.failures),
    ):
        assert (ours is None) == (readings == 0)
        if readings:
            note("probability", ours, (exact.weights * true).sum() / readings)
    for key, ours in latent_rate_posteriors(latent_counts_of(*case)).items():
        compare("rate, in sd", ours, exact.rates[key])

    ones, zeros = np.array(data.successes), np.array(data.failures)
    on = math.log(prior.alpha) + log_sequence(noise.false_negative, zeros, ones)
    off = math.log(prior.beta) + log_sequence(noise.false_positive, ones, zeros)
    note("probability", single.p_true, expit(on - off))
    log_evidence = np.logaddexp(on, off) + log_ways(data.trials)[ones] - math.log(prior.strength)
    note("log evidence", single.log_evidence, log_evidence)
    return {kind: np.max(values) for kind, values in found.items()}


@pytest.mark.parametrize("seed", [*range(40), 1063, 1189, 1274, 1304, 1529])
def test_agrees_with_the_plain_double_sum(seed):
    for kind, error in errors(random_case(seed)).items():
        assert error <= TOLERANCES[kind], kind


@pytest.mark.parametrize(
    ("shapes", "trials", "ones"),
    [
        (((300, 2000), (500, 4000), (800, 9000)), 10**6, 900_000),
        (((4e4, 1e4), (12, 300), (1e4, 1e6)), 300_000, 150_000),
    ],
)
def test_large_data_against_strong_priors_agree_with_a_grid(shapes, trials, ones):
    """The data are far from what the priors expect. The grid is over the three rates' logits."""
    prior, noise = Prior(*shapes[0]), Noise(*(UncertainRate(*pair) for pair in shapes[1:]))
    latent, (a, b) = latent_counts_of(prior, noise, Data(trials, ones)), np.array(shapes).T
    ours = [latent.phi, *latent_rate_posteriors(latent).values()]

    def log_density(z):
        phi, off, miss = x = expit(z)
        p = off * (1 - phi) + (1 - miss) * phi
        return a @ np.log(x) + b @ np.log1p(-x) + ones * np.log(p) + (trials - ones) * np.log1p(-p)

    # The product only places the grid. A wrong place would show as a wrong answer.
    centre, steps = logit([each.mean for each in ours]), np.eye(3) * 1e-3

    def bend(u, v):
        return sum(i * j * log_density(centre + i * u + j * v) for i in (1, -1) for j in (1, -1))

    axes = np.linalg.cholesky(np.linalg.inv([[-bend(u, v) / 4e-6 for u in steps] for v in steps]))
    z = centre[:, None] + axes @ np.mgrid[-10:10:0.5, -10:10:0.5, -10:10:0.5].reshape(3, -1)
    logs = log_density(z) + math.log(np.linalg.det(axes) / 8) - betaln(a, b).sum()
    logs += gammaln(trials + 1) - gammaln(ones + 1) - gammaln(trials - ones + 1)
    assert latent.log_evidence == pytest.approx(logsumexp(logs), abs=1e-6)
    weights = np.exp(logs - logsumexp(logs))
    for posterior, x in zip(ours, expit(z), strict=True):
        sd = math.sqrt(weights @ (x - weights @ x) ** 2)
        assert (posterior.mean, posterior.sd) == pytest.approx((weights @ x, sd), abs=1e-6 * sd)


if __name__ == "__main__":
    long_run(lambda seed: errors(random_case(seed)), random_case, TOLERANCES)
