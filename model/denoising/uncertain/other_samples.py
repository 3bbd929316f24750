"""What other samples say of the test, for work that refits one sample many times."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.interpolation import interpolate

from .rate_axis import RateAxis

_MOST_OVERSHOOT = 0.3


@dataclass(frozen=True, eq=False)
class OtherSamples:
    """Their log likelihood on a grid whose windows must hold any later posterior of the rates."""

    axes: Sequence[RateAxis]
    logs: Floats

    def log_likelihood(self, axes: Sequence[RateAxis]) -> Floats:
        """On other nodes, and less its peak."""
        logs = self.logs - self.logs.max()
        for known, wanted in zip(self.axes, axes, strict=True):
            logs, places = logs.T, known.nodes[0]
            if known.size > 1:
                at = wanted.nodes[0].clip(*known.window)
                after = places.searchsorted(at)
                # Beside a steep step a polynomial could make a peak of its own.
                nearest = np.maximum(*(logs.take(i, 1, mode="clip") for i in (after - 1, after)))
                logs = np.minimum(interpolate(places, logs, at)[0], nearest + _MOST_OVERSHOOT)
        return np.asarray(logs)
