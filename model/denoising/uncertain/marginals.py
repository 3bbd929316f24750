"""The posteriors of φ and of each error rate, from a `RateGrid`."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.interpolation import interpolate_logs
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.logs import log_changes, log_sum_exp
from noisycoin.model.numerics.panels import TOLERANCE, LogDensity, log_jacobian
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.stretched import Stretched

from .rate_axis import RateAxis
from .rate_grid import RateGrid
from .samples import Sample

_ROUGH_TOLERANCE, _INTERPOLATION_ERROR = 1e-6, 2e-4
_MOST_WORK = 60_000
_BLOCK = 2**15
_LIGHT_NODE = 1e-13
_BEARABLE_SHORTFALL = 1.35
# A shape of 1e-4 spreads over a million logits.
_TAIL_OFFSETS = np.concatenate([[2, 5, 10, 18], 2.0 ** np.arange(5, 22)])


class _Mixture:
    """The likelihood of φ, averaged over nodes whose weights leave out this sample's evidence."""

    def __init__(self, grid: RateGrid, sample: Sample, kept: Ints, blur: float) -> None:
        self._rates = grid.rates[:, kept]
        self._sample = sample.scaled(blur**-2)
        given = grid.given[sample]
        self._log_weights = (grid.log_weights.ravel() - given.log_total)[kept]
        self.low, self.high = given.low[kept], given.high[kept]
        if blur > 1:
            wider = self._sample.given(self._rates)
            self.low, self.high = wider.low, wider.high

    def _part(self, z: Floats, nodes: slice) -> Floats:
        logs = self._sample.log_likelihood(
            self._rates[:, nodes], expit(z)[:, None], expit(-z)[:, None] + 1e-300
        )
        logs += self._log_weights[nodes]
        return log_sum_exp(logs, axis=1)

    def __call__(self, z: Floats) -> Floats:
        """Like nodes are in order of their mean, so a run of them bears on a short stretch of φ."""
        count, phi = len(self.low), expit(z)
        step = max(_BLOCK // max(len(z), 1), min(count // 64, 512), 1)
        total = np.full(len(z), -np.inf)
        for first in range(0, count, step):
            nodes = slice(first, first + step)
            near = (self.low[nodes].min() <= phi) & (phi <= self.high[nodes].max())
            total[near] = np.logaddexp(total[near], self._part(z[near], nodes))
        # Outside every window the density is negligible, and a spread of the nodes serves.
        far = np.isinf(total)
        if far.any():
            total[far] = self._part(z[far], slice(None, None, count // 256 + 1))
        return total


def _edges(log_density: LogDensity, low: float, high: float, panels: int) -> Floats:
    """Even steps in arcsin √x over a window, then widening ones where it reaches 0 or 1."""
    angles = np.linspace(math.asin(math.sqrt(low)), math.asin(math.sqrt(high)), panels + 1)
    z = logit(np.sin(angles[int(low == 0) : panels + int(high < 1)]) ** 2)
    z = np.concatenate(
        [
            (z[0] - _TAIL_OFFSETS[::-1]) if low == 0 else [],
            z,
            z[-1] + _TAIL_OFFSETS if high == 1 else [],
        ]
    )
    logs = log_density(z) + log_jacobian(z)
    inside = np.flatnonzero(logs > logs.max() - 30)
    return np.asarray(z[max(inside[0] - 1, 0) : inside[-1] + 2])


def blur_of(grid: RateGrid, sample: Sample) -> float:
    """By how much the sample's standard error must grow for the grid to resolve it: usually 1.

    It is more only when that error is a tiny part of φ's spread, which the blur then hardly moves.
    """
    shortfall = float(grid.shortfall(sample).max())
    if shortfall <= _BEARABLE_SHORTFALL:
        return 1.0
    typical = math.exp(grid.weights @ np.log(grid.given[sample].variance + 1e-300) / 2)
    return max(min(shortfall / 1.2, grid.moments(sample)[1] / (12 * typical)), 1.0)


def phi_posterior(grid: RateGrid, sample: Sample) -> Posterior:
    """The posterior of a sample's φ."""
    given = grid.given[sample]
    kept = np.flatnonzero(grid.weights > _LIGHT_NODE)
    # The few wide nodes, as near a blind test, go apart, or each would widen a run of narrow ones.
    spreads = np.ceil(np.log2(np.maximum(given.high - given.low, 0.02)[kept]) / 2)
    order = np.lexsort((given.mean[kept], spreads * (len(kept) > _BLOCK // 8)))
    blur = blur_of(grid, sample)
    mixture = _Mixture(grid, sample, kept[order], blur)
    window = float(mixture.low.min()), float(mixture.high.max())
    return with_prior(grid, sample, mixture, *window, TOLERANCE if blur == 1 else _ROUGH_TOLERANCE)


def with_prior(
    grid: RateGrid,
    sample: Sample,
    log_likelihood: LogDensity,
    low: float,
    high: float,
    tolerance: float = TOLERANCE,
) -> Posterior:
    """The posterior of φ, whose mass lies between `low` and `high`."""
    mean, sd = grid.moments(sample)
    centre = float(logit(np.clip(mean, 1e-15, 1 - 1e-15)))

    def log_density(z: Floats) -> Floats:
        logs = log_likelihood(z)
        if (sample.alpha, sample.beta) != (1, 1):
            of_phi, of_rest = log_changes(z, centre)
            logs += (sample.alpha - 1) * of_phi + (sample.beta - 1) * of_rest
        return logs

    panels = int(np.clip((high - low) / sd / 6, 6, 40))
    return Posterior(log_density, _edges(log_density, low, high, panels), tolerance=tolerance)


def _rate_distribution(
    axis: RateAxis, log_likelihood: Callable[[Floats], Floats] | None = None
) -> Posterior:
    """A rate's prior, with its controls, times a likelihood that is known inside its window."""
    rate = axis.stated
    assert isinstance(rate, UncertainRate)
    beta = rate.beta_factor
    centre = float(logit(axis.nodes[0, axis.size // 2]))

    def log_density(z: Floats) -> Floats:
        """Of the rate's place in its range."""
        t = expit(z)
        of_t, of_rest = log_changes(z, centre)
        logs = (beta.alpha - 1) * of_t + (beta.beta - 1) * of_rest
        if rate.is_stretched and rate.tested:
            logs += rate.log_controls(*rate.stretch(t + 1e-300, expit(-z) + 1e-300))
        if log_likelihood:
            logs += log_likelihood(t.clip(*axis.window))
        inside = (axis.window[0] - 1e-15 <= t) & (t <= axis.window[1] + 1e-15)
        return np.where(inside, logs, -1e300)

    place = Posterior(log_density, _edges(log_density, *axis.window, 8), tolerance=_ROUGH_TOLERANCE)
    return Stretched(place, rate.low, rate.high) if rate.is_stretched else place


def rate_posterior(grid: RateGrid, index: int) -> Posterior:
    """The posterior of the false-positive rate (`index` 0) or the false-negative one (1).

    Its likelihood is interpolated between nodes, which are doubled until that is accurate.
    """
    while True:
        axis, other = grid.axes[index], grid.axes[1 - index]
        logs = grid.log_likelihood + np.expand_dims(other.nodes[3] + other.nodes[4], index)
        at_nodes = log_sum_exp(logs, axis=1 - index) - grid.log_evidence
        places = np.concatenate([axis.window[:1], axis.nodes[0], axis.window[1:]])
        errors = interpolate_logs(axis.nodes[0], at_nodes, (places[1:] + places[:-1]) / 2)[1]
        masses = np.exp(at_nodes + axis.nodes[3] + axis.nodes[4])
        is_accurate = masses @ np.minimum(errors[1:] + errors[:-1], 1) < _INTERPOLATION_ERROR
        if is_accurate or grid.kinds * logs.size > _MOST_WORK or axis.order > 512:
            break
        axes = [replace(axis, order=2 * axis.order), other]
        grid = grid.on(axes[::-1] if index else axes)
    return _rate_distribution(axis, lambda t: interpolate_logs(axis.nodes[0], at_nodes, t)[0])


def rate_posteriors(grid: RateGrid) -> dict[str, Posterior]:
    """The posterior of each uncertain rate, under its name in `Noise`."""
    names = enumerate(Noise.__struct_fields__)
    return {name: rate_posterior(grid, index) for index, name in names if grid.shape[index] > 1}


def rate_prior(rate: UncertainRate) -> Posterior:
    """A rate's distribution with its controls, before any other readings."""
    if rate.is_stretched and rate.tested:
        tilted = rate.tilted()
        return _rate_distribution(RateAxis(rate, window=(tilted.low.item(), tilted.high.item())))
    beta = beta_distribution(rate.shapes.alpha, rate.shapes.beta)
    return Stretched(beta, rate.low, rate.high) if rate.is_stretched else beta
