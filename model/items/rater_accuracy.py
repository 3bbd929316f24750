"""How often each rater reads one of the truths rightly, and how well a `Consensus` knows it."""

from dataclasses import dataclass, replace

import numpy as np

from noisycoin.model.numerics.arrays import Floats, Ints

from .dawid_skene import HYPER_SHAPES, Consensus, Stated
from .raters import Accuracy
from .result import Moments


@dataclass(frozen=True, eq=False)
class AccuracyEstimate:
    pooled: Accuracy
    unpooled: Accuracy
    shared_sd: Floats
    """The part of each pooled sd that comes from the shared beta's mean, and so moves as one."""

    def overall(self, readings: Ints, bias: float, logit_variance: float) -> Moments:
        """The accuracy of a typical reading, whose logit has at least `logit_variance`."""
        shares, sds = readings / readings.sum(), self.pooled.sd
        apart = shares**2 @ (sds**2 - self.shared_sd**2).clip(0)
        mean = float(shares @ self.pooled.mean)
        spread = mean * (1 - mean)
        least = max(bias, np.sqrt(spread / (1 / (logit_variance * spread + 1e-300) + 1)))
        sd = np.clip(least, np.sqrt(apart + (shares @ self.shared_sd) ** 2), shares @ sds)
        return Moments(mean, float(sd), self.pooled.is_pooled)


def estimate_accuracy(
    fit: Consensus, truth: int, stated: Stated, logit_variances: Floats, bias: float
) -> AccuracyEstimate:
    """The specificities for a `truth` of 0, and the sensitivities for 1.

    `bias` is the sd of the share of items that correlated errors put on the wrong side.
    """
    both = np.array([fit.shapes[0, 0], fit.shapes[1, 1]]) / fit.shapes.sum(axis=1)
    mean, totals, strength = both[truth], fit.shapes[truth].sum(axis=0), fit.shared[truth].sum()
    spread, borrowed = mean * (1 - mean), strength / totals
    variance = spread / (1 / (logit_variances * spread + 1e-300) + 1)
    # Wrong calls move a rate in proportion to the rater's skill, and to the weight of the data.
    variance += (bias * (both.sum(axis=0) - 1) * (1 - borrowed)) ** 2

    def accuracy(means: Floats, variances: Floats) -> Accuracy:
        sds = np.sqrt(np.minimum(variances, means * (1 - means) / 2))
        return Accuracy(means.clip(stated.low, stated.high), sds, (stated.low, stated.high))

    if stated.shapes:
        return AccuracyEstimate(accuracy(mean, variance), accuracy(mean, variance), 0 * mean)
    # The shared mean is itself learned, and one rater's readings tell it only so much.
    readings, centre = (totals - strength).clip(0), fit.shared[truth, truth] / strength
    worth = readings @ ((strength + 1) / totals) + HYPER_SHAPES.sum()
    shared_sd = borrowed * np.sqrt(centre * (1 - centre) / (worth + 1))
    pooled = replace(accuracy(mean, variance + shared_sd**2), is_pooled=True)
    alone = (fit.shapes[truth, truth] - fit.shared[truth, truth] + 1) / (readings + 2)
    unpooled = accuracy(alone, np.maximum(alone * (1 - alone) / (readings + 3), variance))
    return AccuracyEstimate(pooled, unpooled, shared_sd)
