"""Both models fitted to the same data, and which of them the data favour."""

import math
from dataclasses import dataclass

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import check_inputs
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text import formatting

from .channel import Channel
from .fresh_bits import FreshBits, fit_fresh_bits
from .predictive_check import misfit
from .single_bit import SingleBit, fit_single_bit

TITLES = {
    "single_bit": "One hidden bit, read N times",
    "fresh_bits": "A fresh bit for each reading",
}

# Jeffreys's grades of a Bayes factor, rounded.
_GRADES = ((100, "decisively"), (10, "strongly"), (3, "moderately"))


@dataclass(frozen=True)
class Comparison:
    """Both models' fits to the same data. A model that cannot give the data is None."""

    noise: Noise
    data: Data
    single: SingleBit | None
    fresh: FreshBits | None

    @property
    def log_bayes_factor(self) -> float | None:
        """The log Bayes factor for fresh bits over a single bit. None if both are impossible."""
        if self.fresh and self.single:
            return self.fresh.log_evidence - self.single.log_evidence
        return math.inf if self.fresh else -math.inf if self.single else None

    @property
    def impossibility(self) -> str:
        """Why a model that is None cannot give the data."""
        channel = Channel.of(self.noise)
        if self.fresh is None:
            always, never = ("0", "1") if channel.c0 == 0 else ("1", "0")
            return (
                f"These data are impossible: with these error rates every reading is {always}, "
                f"whatever the bit, yet the data hold a {never}."
            )
        return (
            "These data are impossible for one hidden bit: with error rates of exactly 0 or 1, "
            "all its readings must agree, yet the data hold both ones and zeros. "
            "Raise an error rate to allow for misreadings."
        )

    @property
    def misfit(self) -> str:
        """Whether the ones are too "few" or too "many" for both models. Otherwise empty."""
        return misfit(self.noise, self.data, self.single, self.fresh) if self.fresh else ""

    @property
    def verdict(self) -> str:
        factor, gain = self.log_bayes_factor, Channel.of(self.noise).gain
        is_known = not self.noise.is_uncertain
        if factor is None:
            return "Neither model can give these data. Allow some noise, or change the data."
        if not self.data.trials:
            return "There are no readings yet, so both posteriors are still the prior."
        if is_known and gain == 0:
            return (
                "The channel is useless: the error rates add up to 1, so a reading says nothing "
                "about its bit, and both posteriors stay at the prior."
            )
        if self.misfit:
            return (
                f"Neither model accounts for these data: so {self.misfit} ones are very improbable "
                "under both. Check the error rates and the prior."
            )
        inverted = " The channel is inverted: a 1 is evidence of a true 0." * (
            is_known and gain < 0
        )
        return self._preference(factor) + inverted

    def _preference(self, factor: float) -> str:
        winner = "fresh bits" if factor > 0 else "one hidden bit"
        if math.isinf(factor):
            return f"Only {winner} can give these data."
        if self.data.trials == 1:
            return "One reading cannot tell the two models apart (Bayes factor 1)."
        size = f"(Bayes factor {formatting.from_log(abs(factor))}"
        for least, grade in _GRADES:
            if abs(factor) >= math.log(least):
                return f"These data {grade} favour {winner} {size})."
        return f"These data favour neither model {size} for {winner})."


def compare(
    prior: Prior, noise: Noise, data: Data, progress: Progress = ignore_progress
) -> Comparison:
    """Fits both denoising models exactly, with no sampling.

    `prior` is on the coin's bias, `noise` holds the error rates, and `data` the counts.
    `progress` is called with the share of the work done. The models are those of Paweł Czyż's
    post on the beta-Bernoulli distribution.
    """
    check_inputs(prior, noise, data)
    single = fit_single_bit(prior, noise, data)
    return Comparison(noise, data, single, fit_fresh_bits(prior, noise, data, progress))
