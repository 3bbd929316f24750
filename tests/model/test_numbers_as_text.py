import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisycoin.model.blocks.paths import parameter
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.text import formatting
from noisycoin.model.text.parsing import parse_number

RATE, SHAPE, COUNT = map(parameter, ("noise.false_positive", "prior.alpha", "data.trials"))


@pytest.mark.parametrize(
    ("text", "declared", "value"),
    [
        ("0.5", RATE, 0.5),
        (" 0,5 ", RATE, 0.5),
        (",5", RATE, 0.5),
        ("0,125", RATE, 0.125),
        ("1E-3", RATE, 0.001),
        ("1e−3", RATE, 0.001),
        ("5%", RATE, 0.05),
        ("7,3 %", RATE, 0.073),
        ("1,000", COUNT, 1000),
        ("1.000.000", COUNT, 10**6),
        ("3 330", COUNT, 3330),
        ("1e9", COUNT, 10**9),
        ("1.125", SHAPE, 1.125),
    ],
)
def test_numbers_are_read_as_people_type_them(text, declared, value):
    assert parse_number(text, declared) == value


@pytest.mark.parametrize(
    ("text", "declared", "cause"),
    [
        ("", RATE, "not a number"),
        ("nan", RATE, "not a number"),
        ("0.5.1", RATE, "not a number"),
        ("1.5", RATE, "from 0 to 1"),
        ("1e9999", SHAPE, "from"),
        ("2.5", COUNT, "whole"),
        ("1,500", SHAPE, "ambiguous"),
    ],
)
def test_the_rest_is_refused_with_its_cause(text, declared, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text, declared)


@given(st.floats(0, 1))
def test_a_field_shows_a_number_that_it_can_read_back(value):
    shown = parse_number(formatting.compact(value), RATE)
    assert shown == pytest.approx(value, rel=6e-3, abs=1e-322)
    assert (shown == 1, shown == 0) == (value == 1, value == 0)


@pytest.mark.parametrize(
    ("log_odds", "text"),
    [
        (0, "0.500"),
        (6 * math.log(9), "0.9999981"),
        (-40 * math.log(10), "1.00e-40"),
        (40 * math.log(10), "1 − 1.0e-40"),
        (-5000 * math.log(10), "1.00e-5000"),
        (math.inf, "1"),
    ],
)
def test_a_chance_is_never_rounded_to_certainty(log_odds, text):
    assert formatting.chance(log_odds) == text


@pytest.mark.parametrize("shapes", [(1, 1), (3e8, 7e8), (1e9, 1), (1e9, 1e3), (1, 1e9)])
def test_an_interval_tells_its_ends_apart(shapes):
    low, high = formatting.region(beta_distribution(*shapes).equal_tailed()).split(" to ")
    assert low != high


def test_an_estimate_shows_on_which_side_of_one_it_lies():
    texts = [formatting.estimate(value) for value in (0.875, 0.999625, 1.000375, 1, -0.0373)]
    assert texts == ["0.875", "0.999625", "1.00038", "1", "−0.0373"]
