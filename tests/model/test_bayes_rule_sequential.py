import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from noisycoin.model.blocks.data import Data, data_from_readings
from noisycoin.model.blocks.interval import Interval, region_of
from noisycoin.model.blocks.order import ones_after
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.pages.bayes_rule import sequential
from noisycoin.model.pages.bayes_rule.crossing import first_crossings
from noisycoin.model.pages.bayes_rule.intervals import beta_intervals
from noisycoin.model.progress import Cancelled

from .strategies import counts, priors, rates, shapes

thresholds = st.sampled_from([1.01, 3.3, 10.1, 1e9]) | st.floats(1.1, 99).map(lambda x: x + 0.0123)
intervals = st.builds(
    Interval,
    st.sampled_from([0.001, 0.5, 0.95, 0.999999]),
    st.sampled_from(["equal_tailed", "highest_density"]),
)


def tossed(trials, bias, seed):
    bits = np.random.default_rng(seed).random(trials) < bias
    return data_from_readings((bits + ord("0")).astype(np.uint8).tobytes().decode())


def reading_by_reading(prior, null, data):
    """The log factor as a running product of each side's chance of the next reading."""
    seen = np.arange(data.trials + 1)
    ones = ones_after(data, seen)
    is_one = np.diff(ones) == 1
    forecast = np.where(is_one, prior.alpha + ones[:-1], prior.beta + (seen - ones)[:-1])
    with np.errstate(divide="ignore"):
        at_null = np.log(np.where(is_one, null, 1 - null))
    return np.cumsum(np.log(forecast / (prior.strength + seen[:-1])) - at_null)


def first_of(hits):
    return int(hits.argmax()) + 1 if hits.any() else None


@given(priors, counts(50_000), rates | st.none(), thresholds, st.booleans(), st.integers(0, 99))
def test_crossings_match_a_walk_through_every_reading(prior, data, null, threshold, mixed, seed):
    share = data.successes / max(data.trials, 1)
    if null is None:
        null = share * (1 - seed / 3000)
    if mixed:
        data = tossed(data.trials, share, seed)
    logs, level = reading_by_reading(prior, null, data), math.log(threshold)
    expected = first_of(logs >= level), first_of(logs <= -level)
    assert first_crossings(prior, null, data, threshold) == expected


def test_a_crossing_that_lasts_one_reading_is_found():
    data = tossed(200_000, 0.5, 4)
    logs = reading_by_reading(Prior(2000, 2000), 0.5, data)
    for side, sign in enumerate((1, -1)):
        second, best = np.sort(sign * logs)[-2:]
        found = first_crossings(Prior(2000, 2000), 0.5, data, math.exp((best + second) / 2))
        assert found[side] == (sign * logs).argmax() + 1 > sequential.PATH_POINTS


def test_a_factor_equal_to_the_threshold_has_reached_it():
    assert first_crossings(Prior(), 0.5, Data(9, 9), 2) == (3, None)
    assert first_crossings(Prior(), 0, Data(10**9, 0), 1000) == (None, 999)


def test_a_crossing_among_a_billion_readings_matches_mpmath():
    data = Data(10**9, 500_100_000)
    rise, _ = first_crossings(Prior(), 0.5, data, 10)
    steps = np.arange(rise - 20_000, rise + 1)
    ones = ones_after(data, steps)
    s, f = int(ones[0]), int(steps[0] - ones[0])
    with mp.workdps(40):
        start = float(mp.log(mp.beta(s + 1, f + 1)) + (s + f) * mp.log(2))
    same = np.where(np.diff(ones), ones[:-1], (steps - ones)[:-1])
    logs = start + np.cumsum(np.log(2 * (same + 1) / (steps[:-1] + 2)))
    assert rise > 10**8
    assert first_of(logs >= math.log(10)) == 20_000


def test_the_search_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        sequential.analyse(Scenario(), cancel)


@given(shapes, shapes, st.booleans(), intervals)
@example(1e9, 1000.0, True, Interval())
@example(1.0001, 1e-4, False, Interval(0.95, "highest_density"))
def test_path_intervals_match_the_engine(a, b, is_one, interval):
    a, b = a + is_one, b + (not is_one)
    theta = beta_distribution(a, b)
    (expected,) = region_of(theta, interval).pieces
    found = beta_intervals(np.array([a]), np.array([b]), interval)[:, 0]
    assert found == pytest.approx(expected, abs=1e-4 * theta.sd + 3e-16)


@given(priors, counts(), rates, intervals)
@example(Prior(1e-3, 1e-4), Data(10**9, 0), 0.0, Interval(0.001))
def test_paths_end_at_the_conjugate_update(prior, data, null, interval):
    scenario = Scenario(prior=prior, data=data, point_null=null, interval=interval)
    result = sequential.analyse(scenario)
    paths, update = result.paths(), result.update_after(data.trials)
    assert update.data == data
    assert not np.isnan(paths.log_bayes_factors).any()
    assert ((paths.lows >= 0) & (paths.lows <= paths.highs) & (paths.highs <= 1)).all()
    assert {result.rise, result.fall} <= {None, *paths.steps.tolist()}
    if data.trials:
        assert paths.means[-1] == pytest.approx(update.theta.mean)
        assert paths.log_bayes_factors[-1] == pytest.approx(update.log_bayes_factor)


def test_the_real_order_is_followed_and_a_made_up_one_is_owned_up_to():
    real = Scenario(data=data_from_readings("1111100000"))
    result = sequential.analyse(real)
    assert result.sentence() == "The Bayes factor first reaches 3 for the beta prior at reading 4."
    assert result.update_after(6).shapes == (6, 2)
    assert "order is not known" in sequential.analyse(Scenario(data=Data(10, 5))).sentence()
