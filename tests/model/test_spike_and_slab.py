import itertools

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.spike_and_slab import Observation, SpikeAndSlab
from noisycoin.model.pages import spike_and_slab
from noisycoin.model.pages.spike_and_slab.learning import further_chances, learn
from noisycoin.model.pages.spike_and_slab.priors import draw_vectors, log_components, spike_counts

from .strategies import priors, rates

scales = st.sampled_from([1e-6, 1.0, 1e6]) | st.floats(-6, 6).map(lambda x: 10**x)


def observing(*values, **settings):
    return SpikeAndSlab(observations=tuple(map(Observation, values)), **settings)


def every_pattern(block, prior, weighting):
    """The joint probability of the observations and each pattern of spikes."""
    a, b, count = mpmath.mpf(prior.alpha), mpmath.mpf(prior.beta), len(block.observations)
    sds = [mpmath.hypot(sd, block.noise_sd) for sd in (block.slab_sd, block.spike_sd)]
    joint = {}
    for pattern in itertools.product((0, 1), repeat=count):
        m = sum(pattern)
        shared = mpmath.rf(a, m) * mpmath.rf(b, count - m) / mpmath.rf(a + b, count)
        local = a**m * b ** (count - m) / (a + b) ** count
        rows = zip(block.observations, pattern, strict=True)
        likelihood = mpmath.fprod(mpmath.npdf(row.value, 0, sds[bit]) for row, bit in rows)
        joint[pattern] = likelihood * (shared if weighting == "shared" else local)
    return joint


@given(st.lists(st.floats(-40, 40), min_size=1, max_size=5), priors, st.floats(0.1, 10))
@settings(max_examples=40)
def test_learning_matches_a_sum_over_every_pattern(values, prior, noise_sd):
    block = observing(*values, noise_sd=noise_sd)
    found, evidence, count = learn(block, prior), {}, len(values)
    with mpmath.workdps(50):
        for weighting in ("local", "shared"):
            joint = every_pattern(block, prior, weighting)
            total = evidence[weighting] = sum(joint.values())
            beliefs = found.beliefs[weighting]
            for k in range(count):
                slab, spike = (sum(p for t, p in joint.items() if t[k] == bit) for bit in (0, 1))
                odds = float(mpmath.log(spike / slab))
                assert beliefs.log_odds[k] == pytest.approx(odds, rel=1e-11, abs=1e-9)
            sums = [sum(p for t, p in joint.items() if sum(t) == m) for m in range(count + 1)]
            assert beliefs.log_spike_count == pytest.approx(
                [float(mpmath.log(p / total)) for p in sums], abs=1e-9, rel=1e-11
            )
        spikes = float(sum(p * sum(t) for t, p in joint.items()) / total)
        factor = float(mpmath.log(evidence["shared"] / evidence["local"]))
    assert found.gamma.mean == pytest.approx((prior.alpha + spikes) / (prior.strength + count))
    assert found.log_bayes_factor == pytest.approx(factor, abs=1e-9)
    own = found.beliefs["local"].p_spike[0]
    assert found.selected_lambda.mean == pytest.approx((prior.alpha + own) / (prior.strength + 1))


def test_a_coefficients_mean_and_sd_match_a_grid():
    block, prior = observing(2.4, spike_sd=0.2, noise_sd=1), Prior(3, 1)
    grid = np.linspace(-12, 14, 20_001)
    density = np.exp(np.logaddexp(*log_components(block, prior, grid)) - (grid - 2.4) ** 2 / 2)
    mean = np.average(grid, weights=density)
    for beliefs in learn(block, prior).beliefs.values():
        assert beliefs.means[0] == pytest.approx(mean)
        assert beliefs.sds[0] ** 2 == pytest.approx(np.average((grid - mean) ** 2, weights=density))


def test_strength_changes_the_shared_prior_alone():
    weak, strong = (learn(SpikeAndSlab(), prior).beliefs for prior in (Prior(1, 3), Prior(50, 150)))
    assert weak["local"].p_spike == pytest.approx(strong["local"].p_spike)
    assert np.abs(weak["shared"].p_spike - strong["shared"].p_spike).max() > 0.1


def test_drawn_vectors_share_a_marginal_and_differ_in_their_counts():
    block, prior = SpikeAndSlab(), Prior(2, 1)
    exact = spike_counts(20, prior)
    assert [counts.variance for counts in exact.values()] == pytest.approx([230 / 9, 40 / 9])
    for weighting, vectors in draw_vectors(block, prior, 20_000, 20).items():
        seen = np.bincount(vectors.is_spike.sum(axis=1), minlength=21) / 20_000
        assert seen == pytest.approx(np.exp(exact[weighting].log_pmf), abs=0.01)
        for size, share in ((0.01, 0.6827 * 2 / 3), (10, 2 / 3 + 0.6827 / 3)):
            assert np.mean(np.abs(vectors.values) < size) == pytest.approx(share, abs=0.01)


def test_the_shared_weight_finds_the_true_share():
    found = learn(SpikeAndSlab(coefficients=200, noise_sd=0.01, true_share=0.9), Prior())
    assert found.true_spikes == np.count_nonzero(np.abs(found.truth) < 0.05) == 180
    assert found.gamma.mean == pytest.approx(0.9, abs=0.01)


@given(
    st.builds(
        SpikeAndSlab,
        coefficients=st.sampled_from([1, 200]) | st.integers(1, 60),
        spike_sd=scales,
        slab_sd=scales,
        noise_sd=scales,
        true_share=rates,
        observations=st.lists(st.builds(Observation, st.floats(-1e9, 1e9)), max_size=4).map(tuple),
        selected=st.integers(1, 200),
    ),
    priors,
)
@settings(max_examples=100)
def test_quadrature_and_the_sum_agree_at_every_limit(block, prior):
    found = learn(block, prior)
    spikes = expit(found.beliefs["shared"].log_odds).sum()
    wanted = (prior.alpha + spikes) / (prior.strength + len(found.observed))
    assert found.gamma.mean == pytest.approx(wanted, rel=1e-6)
    section = spike_and_slab.report(Scenario(prior=prior, spike_and_slab=block))[0]
    assert "nan" not in str(section)


def test_a_further_coefficient_is_judged_as_if_it_had_been_observed():
    block, prior = observing(0.3, -1.0, 14.0), Prior(2, 5)
    further = further_chances(block, prior, learn(block, prior), np.array([4.0]))
    for weighting, beliefs in learn(observing(0.3, -1.0, 14.0, 4.0), prior).beliefs.items():
        assert further[weighting] == pytest.approx(beliefs.p_spike[-1:])
