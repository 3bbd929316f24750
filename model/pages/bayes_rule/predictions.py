"""What a beta says, before the data and after: about a range of θ, and about further readings."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import expit, log_expit

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.legendre import WEIGHTS, nodes_between
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.logs import log_sum_exp
from noisycoin.model.numerics.special import log_beta_kernel, log_odds, sigmoid
from noisycoin.model.pages.biases import BetaCoins
from noisycoin.model.pages.counts import CountDistribution
from noisycoin.model.text import formatting

from . import updating


def _log_thin_slice(alpha: float, beta: float, low: float, high: float) -> float:
    """The mass of a range that holds too little of a tail for a difference of two tails."""
    gap = high - low
    length = math.log1p(gap / (1 - high)) + (
        math.log1p(gap / low) if gap < low else math.log(high) - math.log(low)
    )
    panels = math.ceil(length / 2)
    edges = log_odds(low) + np.linspace(0, length, panels + 1)
    z = nodes_between(edges[:-1], edges[1:])
    # Below −700 a probability underflows, and the density is a plain power of it.
    held = np.maximum(z, -700.0)
    logs = log_beta_kernel(expit(held), expit(-held), alpha, beta) + alpha * (z - held)
    return log_sum_exp(logs + np.log(WEIGHTS)) + math.log(length / panels / 2)


@lru_cache(maxsize=8)
def range_log_odds(alpha: float, beta: float, low: float, high: float) -> float:
    """The log odds that low < θ < high under Beta(alpha, beta), accurate at both extremes."""
    if low == high:
        return -math.inf
    theta = beta_distribution(alpha, beta)
    logits = np.array([theta.log_odds_below(low), theta.log_odds_below(high)])
    (below, up_to_high), (from_low, above) = log_expit(logits), log_expit(-logits)
    whole, cut = (up_to_high, below) if logits[0] <= -logits[1] else (from_low, above)
    if cut - whole > -0.05:
        inside = _log_thin_slice(alpha, beta, low, high)
    else:
        inside = whole + math.log1p(-math.exp(cut - whole))
    return float(inside - np.logaddexp(below, above))


@dataclass(frozen=True)
class Belief:
    range_log_odds: float
    further: CountDistribution
    """The number of ones in the further readings."""

    def chance_of(self, ones: int) -> str:
        return formatting.chance(self.further.log_odds("exactly", ones))

    def values(self) -> dict[str, Any]:
        return {
            "range_probability": sigmoid(self.range_log_odds),
            "predictive": self.further.pmf,
            "predictive_mean": self.further.mean,
            "predictive_sd": self.further.sd,
        }


@dataclass(frozen=True)
class Predictions:
    update: updating.Updating
    low: float
    high: float
    readings: int
    before: Belief
    after: Belief

    @property
    def log_bayes_factor(self) -> float | None:
        """The log Bayes factor for the range over the rest. None where either is empty."""
        prior_log_odds = self.before.range_log_odds
        return self.after.range_log_odds - prior_log_odds if math.isfinite(prior_log_odds) else None

    def sentence(self) -> str:
        low, high = formatting.setting(self.low), formatting.setting(self.high)
        if self.low == self.high:
            return f"The range is the single point {low}, which has probability 0 under any beta."
        return (
            f"The probability that θ lies between {low} and {high} is "
            f"{formatting.certainty(self.before.range_log_odds)} before the data and "
            f"{formatting.certainty(self.after.range_log_odds)} after."
        )

    def values(self) -> dict[str, Any]:
        return {
            "range": (self.low, self.high),
            "prior": self.before.values(),
            "posterior": self.after.values(),
            "range_log_bayes_factor": self.log_bayes_factor,
        }

    def lines(self) -> list[str]:
        before, after = (
            f"{belief.further.mean_text} (sd {formatting.number(belief.further.sd)})"
            for belief in (self.before, self.after)
        )
        readings = formatting.counted(self.readings, "further reading")
        return [self.sentence(), f"Ones expected in {readings}: {before} before, {after} after"]


def analyse(scenario: Scenario) -> Predictions:
    update, settings = updating.analyse(scenario), scenario.bayes_rule
    low, high = sorted((settings.range.start, settings.range.end))
    readings = settings.next_readings

    def belief(alpha: float, beta: float) -> Belief:
        further = CountDistribution(readings, BetaCoins(alpha, beta))
        return Belief(range_log_odds(alpha, beta, low, high), further)

    before = belief(scenario.prior.alpha, scenario.prior.beta)
    return Predictions(update, low, high, readings, before, belief(*update.shapes))
