"""The conjugate update: Beta(α, β) and S ones in N readings give Beta(α + S, β + N − S)."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_beta_binomial, log_binomial
from noisycoin.model.pages.summary import mean_text, summary_lines, summary_values
from noisycoin.model.text import formatting

from .words import beta_name, evidence_text


def log_bayes_factors(prior: Prior, null: float, ones: ArrayLike, trials: ArrayLike) -> Floats:
    """The log Bayes factor for the beta `prior` over θ = `null`, after `ones` in `trials`.

    It is +∞ where the null cannot give the data.
    """
    evidence = log_beta_binomial(ones, trials, prior.alpha, prior.beta)
    return np.where(np.equal(trials, 0), 0.0, evidence - log_binomial(ones, trials, null, 1 - null))


@dataclass(frozen=True)
class Updating:
    prior: Prior
    data: Data
    point_null: float
    interval: Interval
    log_evidence: float
    log_null_evidence: float

    @property
    def shapes(self) -> tuple[float, float]:
        """The shapes of the posterior beta."""
        return self.prior.alpha + self.data.successes, self.prior.beta + self.data.failures

    @property
    def is_prior_flat(self) -> bool:
        return self.prior.alpha == self.prior.beta == 1

    @property
    def before(self) -> Posterior:
        return beta_distribution(self.prior.alpha, self.prior.beta)

    @property
    def theta(self) -> Posterior:
        return beta_distribution(*self.shapes)

    @property
    def likelihood(self) -> Posterior:
        """The likelihood, scaled to an area of 1. Unscaled, its area is 1 / (N + 1)."""
        return beta_distribution(self.data.successes + 1.0, self.data.failures + 1.0)

    @property
    def estimate(self) -> float | None:
        """The θ that maximises the likelihood. With no readings, every θ does."""
        return self.data.successes / self.data.trials if self.data.trials else None

    @property
    def estimate_text(self) -> str:
        digits = formatting.digits_for(self.likelihood.mean, self.likelihood.sd)
        return "none" if self.estimate is None else formatting.probability(self.estimate, digits)

    @property
    def prior_share(self) -> float:
        """The weight of the prior's mean in the posterior's. The estimate has the rest."""
        return self.prior.strength / (self.prior.strength + self.data.trials)

    @property
    def log_bayes_factor(self) -> float:
        return self.log_evidence - self.log_null_evidence

    def sentence(self) -> str:
        start = beta_name(self.prior.alpha, self.prior.beta)
        if self.estimate is None:
            return f"With no readings the likelihood is flat, so the posterior is still {start}."
        before = formatting.chance(self.prior.log_odds)
        after, peak = mean_text(self.theta), self.estimate_text
        return (
            f"{formatting.counted(self.data.successes, 'one')} and "
            f"{formatting.counted(self.data.failures, 'zero')} turn {start} into "
            f"{beta_name(*self.shapes)}. Its mean, {after}, averages the prior's {before} and "
            f"the data's {peak}, weighted by their counts."
        )

    def verdict(self) -> str:
        null = f"θ = {formatting.setting(self.point_null)}"
        if math.isinf(self.log_bayes_factor):
            return f"The point null {null} cannot give these data."
        factor = formatting.from_log(abs(self.log_bayes_factor))
        if abs(self.log_bayes_factor) < 0.005:
            return f"Bayes factor {factor}: the beta prior and {null} predict the data alike."
        sides = ("the beta prior", null)[:: 1 if self.log_bayes_factor > 0 else -1]
        return f"Bayes factor {factor} for {sides[0]} over {sides[1]}."

    def values(self) -> dict[str, Any]:
        return {
            "theta": summary_values(self.theta, self.interval.mass),
            "log_evidence": self.log_evidence,
            "log_bayes_factor": self.log_bayes_factor,
            "alpha": self.shapes[0],
            "beta": self.shapes[1],
            "maximum_likelihood": self.estimate,
            "prior_share": self.prior_share,
        }

    def lines(self) -> list[str]:
        return [
            *summary_lines(f"θ ~ {beta_name(*self.shapes)}", self.theta, self.interval.mass),
            f"Evidence {evidence_text(self.log_evidence)}. {self.verdict()}",
        ]


@lru_cache(maxsize=8)
def log_evidence_of(prior: Prior | float, data: Data) -> float:
    """log P(S | N) under a beta prior, or under a point mass."""
    if not data.trials:
        return 0.0
    if isinstance(prior, Prior):
        return float(log_beta_binomial(data.successes, data.trials, prior.alpha, prior.beta))
    return float(log_binomial(data.successes, data.trials, prior, 1 - prior))


def analyse(scenario: Scenario) -> Updating:
    prior, data, null = scenario.prior, scenario.data, scenario.point_null
    evidences = log_evidence_of(prior, data), log_evidence_of(null, data)
    return Updating(prior, data, null, scenario.interval, *evidences)
