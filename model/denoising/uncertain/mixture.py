"""A mixture of many betas, as a `Posterior`."""

import math
from functools import cached_property

import numpy as np

from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import log_changes, log_sum_exp
from noisycoin.model.numerics.panels import LogDensity, log_jacobian
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_beta_kernel, sigmoid
from noisycoin.model.progress import Progress, ignore_progress

_DENSE_TERMS = 2**16
_KERNELS_AT_ONCE = 2**12
_NEGLIGIBLE_LOG = -36.0
# Edges past the outermost betas, in their widths. A shape of 1e-4 spreads over a million logits.
_TAIL_OFFSETS = np.concatenate([[1.5, 3.5, 6.5, 11, 18], 2.0 ** np.arange(5, 28)])


class _LogDensity:
    """Each beta's log density is linear in log x and log(1 − x), measured from a centre."""

    def __init__(
        self, log_weights: Floats, a: Floats, b: Floats, centre: float, progress: Progress
    ) -> None:
        self._p, self._q, self._centre = sigmoid(centre), sigmoid(-centre), centre
        self._mixed = log_weights, a, b
        self._progress = progress

    @cached_property
    def _betas(self) -> Floats:
        p, q, (log_weights, a, b) = self._p, self._q, self._mixed
        betas = np.array([log_weights - math.log(p * q), a - 1, b - 1])
        for first in range(0, len(a), _KERNELS_AT_ONCE):
            some = slice(first, first + _KERNELS_AT_ONCE)
            betas[0, some] += log_beta_kernel(p, q, a[some], b[some])
        return betas

    def __call__(self, z: Floats) -> Floats:
        order = np.argsort(z)
        z = z[order]
        basis = np.ones((len(z), 3))
        basis[:, 1], basis[:, 2] = log_changes(z, self._centre)
        logs = np.empty(len(z))
        logs[order] = self._sum(z, basis, self._betas)
        return logs

    def _sum(self, z: Floats, basis: Floats, betas: Floats) -> Floats:
        """Halves the sorted points, each half keeping only the betas that matter to it."""
        if len(z) > 2 and len(z) * betas.shape[1] > _DENSE_TERMS:
            self._progress(1.0)
            left, right = basis[[0, -1]] @ betas
            kept = np.ones(len(left), bool)
            for best in (left.argmax(), right.argmax()):
                kept &= np.maximum(left - left[best], right - right[best]) > _NEGLIGIBLE_LOG
            peaks = np.log((betas[1] + 1) / (betas[2] + 1))
            betas = betas.compress(kept | ((z[0] <= peaks) & (peaks <= z[-1])), axis=1)
            del left, right, peaks
            if len(z) * betas.shape[1] > _DENSE_TERMS:
                halves = slice(len(z) // 2), slice(len(z) // 2, None)
                return np.concatenate([self._sum(z[half], basis[half], betas) for half in halves])
        return log_sum_exp(basis @ betas, axis=1)


def _edges(log_density: LogDensity, a: Floats, b: Floats) -> Floats:
    """Even steps in arcsin √x, where every beta has one width, then widening steps outwards."""
    a, b = a + 0.5, b + 0.5
    angles = np.arctan(np.sqrt(a / b))
    first, last = angles.argmin(), angles.argmax()
    widths = (angles[last] - angles[first]) * 2 * math.sqrt((a + b).max())
    # No beta can hide between the nodes of a panel 16 widths across.
    panels = math.ceil(max(min(widths / 2.5, 12), widths / 16))
    inner = 2 * np.log(np.tan(np.linspace(angles[first], angles[last], panels + 1)))
    below, above = (
        min(math.sqrt(1 / a[end] + 1 / b[end]), 1) * _TAIL_OFFSETS for end in (first, last)
    )
    z = np.concatenate([inner[0] - below[::-1], inner, inner[-1] + above])
    logs = log_density(z) + log_jacobian(z)
    matters = logs > logs.max() - 42
    matters[len(_TAIL_OFFSETS) : -len(_TAIL_OFFSETS)] = True
    inside = np.flatnonzero(matters)
    return z[max(inside[0] - 1, 0) : inside[-1] + 2]


def _bulk(log_weights: Floats, a: Floats, b: Floats) -> tuple[float, Ints | slice]:
    """The logit of the mean, and the betas that bear on the summaries."""
    weights, strength = np.exp(np.maximum(log_weights, -200)), a + b
    p, q = float(weights @ (a / strength)), float(weights @ (b / strength))
    squares = (a / strength - p if p < q else b / strength - q) ** 2
    variance = weights @ (squares + a * b / (strength**2 * (strength + 1)))
    bulk = np.flatnonzero(weights * (1 + squares / variance) > 1e-14)
    # Copying most of a million betas would cost more than it saves.
    return math.log(p / q), bulk if len(bulk) < 0.8 * len(a) else slice(None)


def beta_mixture(
    log_weights: Floats, a: Floats, b: Floats, progress: Progress = ignore_progress
) -> Posterior:
    """The mixture of Beta(a[i], b[i]) with weights exp(log_weights[i]), which add up to 1."""
    centre, bulk = _bulk(log_weights, a, b)
    # The panels need only the bulk. Later calls can ask about far tails, and cannot be cancelled.
    quick = _LogDensity(log_weights[bulk], a[bulk], b[bulk], centre, progress)
    whole = _LogDensity(log_weights, a, b, centre, ignore_progress)
    return Posterior(whole, _edges(quick, a[bulk], b[bulk]), quick)
