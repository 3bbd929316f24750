"""The product rule for two events: B, a case has the condition, and A, it tests positive."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_expit

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_of
from noisycoin.model.numerics.special import log_odds, sigmoid
from noisycoin.model.text import formatting
from noisycoin.model.text.workings import operand, product

from .words import chance_text

_SIGNS = np.array([1, -1])


@dataclass(frozen=True)
class Result:
    """One result of the test, split between the cases with the condition and those without."""

    name: str
    likelihoods: tuple[float, float]
    """P(result | B) and P(result | not B)."""
    joints: tuple[float, float]
    counts: tuple[int, int]
    """The joint probabilities in whole cases."""
    log_odds: float | None
    """The log odds of B, given this result. None where the result cannot happen."""

    @property
    def probability(self) -> float:
        return min(sum(self.joints), 1.0)


def _log_odds_text(log_for: ArrayLike, log_against: ArrayLike, digits: int = 3) -> str:
    """The probability of some cells against the rest, with neither rounded to 0 or 1."""
    return formatting.chance(
        float(np.logaddexp.reduce(log_for, None) - np.logaddexp.reduce(log_against, None)), digits
    )


@dataclass(frozen=True)
class Screening:
    base_rate: float
    cases: int
    positive: Result
    negative: Result
    seen: Result

    @property
    def unseen(self) -> Result:
        return self.negative if self.seen is self.positive else self.positive

    @property
    def _log_likelihoods(self) -> Floats:
        """A row for the result that was seen and one for the other; a column for B and not B."""
        return log_of([self.seen.likelihoods, self.unseen.likelihoods])

    @property
    def _log_joints(self) -> Floats:
        return np.asarray(self._log_likelihoods + log_expit(log_odds(self.base_rate) * _SIGNS))

    @property
    def seen_text(self) -> str:
        """The probability of the result that was seen."""
        return _log_odds_text(*self._log_joints)

    @property
    def likelihood_text(self) -> str:
        """The same, given the condition."""
        return _log_odds_text(*self._log_likelihoods[:, 0])

    def joint_text(self, result: Result, state: int, digits: int = 3) -> str:
        """The probability of this result with the condition (state 0), or without it (1)."""
        logs, cell = self._log_joints.ravel(), 2 * (result is not self.seen) + state
        return _log_odds_text(logs[cell], np.delete(logs, cell), digits)

    @property
    def predictive_log_odds(self) -> dict[str, float | None]:
        """The log odds that a positive result is right, and that a negative one is."""
        missed = self.negative.log_odds
        return {"positive": self.positive.log_odds, "negative": None if missed is None else -missed}

    @property
    def is_rounded(self) -> bool:
        return any(
            not math.isclose(joint * self.cases, count)
            for result in (self.positive, self.negative)
            for joint, count in zip(result.joints, result.counts, strict=True)
        )

    def sentence(self) -> str:
        seen = self.seen
        if seen.log_odds is None:
            return f"No case can test {seen.name}, so there is nothing to condition on."
        answer = (
            f"a {seen.name} result takes the probability of the condition from "
            f"{formatting.probability(self.base_rate)} to {formatting.certainty(seen.log_odds)}."
        )
        if not sum(seen.counts):
            return f"Too rare to show among {self.cases:,} cases, {answer}"
        about = "about " if self.is_rounded else ""
        total, ill = sum(seen.counts), seen.counts[0]
        return (
            f"Of {self.cases:,} cases, {about}{total:,} test{'s' * (total == 1)} {seen.name}, and "
            f"{about}{ill:,} of those {'has' if ill == 1 else 'have'} the condition: {answer}"
        )

    def workings(self) -> list[str]:
        """The product rule and Bayes' rule, with the current numbers."""
        seen, answer = self.seen, chance_text(self.seen.log_odds)
        forwards = product(self.likelihood_text, formatting.probability(self.base_rate))
        if seen.log_odds is None:
            return [f"0 = {forwards}", "undefined, since P(A) = 0"]
        joint = self.joint_text(seen, 0)
        return [
            f"{joint} = {forwards} = {product(answer, self.seen_text)}",
            f"{answer} = {forwards} / {operand(self.seen_text)}",
        ]

    def values(self) -> dict[str, Any]:
        cells = ("true_positive", "false_positive", "false_negative", "true_negative")
        return {
            "joint": dict(zip(cells, self.positive.joints + self.negative.joints, strict=True)),
            "counts": dict(zip(cells, self.positive.counts + self.negative.counts, strict=True)),
            "p_positive": self.positive.probability,
            **{
                f"{name}_predictive_value": None if logit is None else sigmoid(logit)
                for name, logit in self.predictive_log_odds.items()
            },
        }

    def predictive_texts(self) -> dict[str, str]:
        return {
            f"{name} predictive value": chance_text(logit)
            for name, logit in self.predictive_log_odds.items()
        }

    def lines(self) -> list[str]:
        values = ", ".join(f"{name} {text}" for name, text in self.predictive_texts().items())
        return [self.sentence(), values.capitalize()]


def analyse(scenario: Scenario) -> Screening:
    settings, channel = scenario.bayes_rule.product_rule, Channel.of(scenario.noise)
    rate, cases = settings.base_rate, settings.cases
    # Rounded as a tree, condition first, so that the counts always add up.
    ill = round(cases * rate)
    hits, alarms = round(ill * channel.c1), round((cases - ill) * channel.c0)

    def result(
        name: str, likelihoods: tuple[float, float], counts: tuple[int, int], log_ratio: float
    ) -> Result:
        is_possible = (rate > 0 and likelihoods[0] > 0) or (rate < 1 and likelihoods[1] > 0)
        joints = rate * likelihoods[0], (1 - rate) * likelihoods[1]
        logit = log_odds(rate) + log_ratio if is_possible else None
        return Result(name, likelihoods, joints, counts, logit)

    one, zero = channel.log_ratios
    positive = result("positive", (channel.c1, channel.c0), (hits, alarms), one)
    rest = ill - hits, cases - ill - alarms
    negative = result("negative", (channel.false_negative, 1 - channel.c0), rest, zero)
    seen = positive if settings.result == "positive" else negative
    return Screening(rate, cases, positive, negative, seen)
