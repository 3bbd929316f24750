"""Several priors on the same data: Bayes' rule once more, with a whole prior as the unknown."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from noisycoin.model.blocks.bayes_rule import NamedPrior
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.logs import log_sum_exp
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.text import formatting

from .updating import log_evidence_of
from .words import beta_name, chance_text, evidence_text


@dataclass(frozen=True)
class Candidate:
    name: str
    prior: NamedPrior
    data: Data
    log_evidence: float
    prior_log_odds: float | None
    """This prior's log odds against all the others. None where no prior has any weight."""
    log_odds: float | None
    """The same after the data. None where no prior with weight can give them."""

    @property
    def description(self) -> str:
        if self.prior.kind == "point":
            return f"θ = {formatting.setting(self.prior.point)}"
        return beta_name(self.prior.alpha, self.prior.beta)

    @property
    def shapes(self) -> tuple[float, float]:
        """The shapes of the posterior, where the prior is a beta."""
        return self.prior.alpha + self.data.successes, self.prior.beta + self.data.failures

    @property
    def before(self) -> Posterior | float:
        """θ's distribution, or the place of its point mass."""
        prior = self.prior
        return prior.point if prior.kind == "point" else beta_distribution(prior.alpha, prior.beta)

    @property
    def after(self) -> Posterior | float | None:
        """As `before`. None where this prior cannot give the data."""
        if self.log_evidence == -math.inf:
            return None
        return self.prior.point if self.prior.kind == "point" else beta_distribution(*self.shapes)

    @property
    def mean(self) -> float | None:
        if self.log_evidence == -math.inf:
            return None
        return self.prior.point if self.prior.kind == "point" else self.shapes[0] / sum(self.shapes)

    def summary(self, separator: str = ", ") -> str:
        change = f"{chance_text(self.prior_log_odds)} → {chance_text(self.log_odds)}"
        evidence = f"evidence {evidence_text(self.log_evidence)}"
        return separator.join(
            [f"{self.name}: {self.description}", evidence, f"probability {change}"]
        )


def _probability(log_odds: float | None) -> float | None:
    return None if log_odds is None else sigmoid(log_odds)


@dataclass(frozen=True)
class PriorComparison:
    candidates: tuple[Candidate, ...]
    log_total: float
    """The log of the sum of weight × evidence."""

    @property
    def ranked(self) -> list[Candidate]:
        """The most probable first. Empty where the probabilities are undefined."""
        defined = [each for each in self.candidates if each.log_odds is not None]
        return sorted(defined, key=lambda each: -(each.log_odds or 0.0))

    @property
    def averaged_mean(self) -> float | None:
        """θ's posterior mean, averaged over the priors by their posterior probabilities."""
        terms = [
            sigmoid(each.log_odds) * each.mean
            for each in self.candidates
            if each.log_odds is not None and each.mean is not None
        ]
        return min(sum(terms), 1.0) if terms else None

    def sentence(self) -> str:
        if self.candidates[0].prior_log_odds is None:
            return "Every weight is 0. Give at least one prior some weight."
        ranked = self.ranked
        if not ranked:
            return "No prior that has any weight can give these data."
        best, log_odds = ranked[0], ranked[0].log_odds or 0.0
        if not best.data.trials:
            return "With no readings, each prior keeps its shape and its share of the weight."
        if log_odds == math.inf:
            return f"“{best.name}” is the only prior with any weight that can give these data."
        leaders = [f"“{each.name}”" for each in ranked if log_odds - (each.log_odds or 0.0) < 1e-9]
        if len(leaders) > 1:
            return (
                f"{formatting.listed(leaders)} share the lead after the data, "
                f"each with probability {formatting.chance(log_odds)}."
            )
        return (
            f"“{best.name}” is the most probable prior after the data: its probability goes from "
            f"{chance_text(best.prior_log_odds)} to {formatting.certainty(log_odds)}."
        )

    def values(self) -> dict[str, Any]:
        rows = [
            {
                "name": each.name,
                "log_evidence": each.log_evidence,
                "prior_probability": _probability(each.prior_log_odds),
                "posterior_probability": _probability(each.log_odds),
                "mean": each.mean,
            }
            for each in self.candidates
        ]
        return {"models": rows, "averaged_mean": self.averaged_mean}

    def lines(self) -> list[str]:
        return [self.sentence(), *(each.summary() for each in self.candidates)]


def _log_odds_of_each(log_weights: list[float]) -> list[float | None]:
    if max(log_weights) == -math.inf:
        return [None] * len(log_weights)
    logs = np.array([*log_weights, -math.inf])
    return [own - log_sum_exp(np.delete(logs, row)) for row, own in enumerate(log_weights)]


def _shown_name(name: str, row: int) -> str:
    """One line, with nothing in it that a terminal would obey."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return printable.strip() or f"Prior {row + 1}"


def analyse(scenario: Scenario) -> PriorComparison:
    priors, data = scenario.bayes_rule.priors, scenario.data
    evidences = [
        log_evidence_of(each.point if each.kind == "point" else Prior(each.alpha, each.beta), data)
        for each in priors
    ]
    weights = [math.log(each.weight) if each.weight else -math.inf for each in priors]
    before = _log_odds_of_each(weights)
    products = [sum(pair) for pair in zip(weights, evidences, strict=True)]
    after = _log_odds_of_each(products)
    return PriorComparison(
        tuple(
            Candidate(
                _shown_name(each.name, row), each, data, evidences[row], before[row], after[row]
            )
            for row, each in enumerate(priors)
        ),
        log_sum_exp(np.array(products)),
    )
