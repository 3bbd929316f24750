"""A group as it stands, and the further results that its posterior expects."""

from dataclasses import dataclass, replace

from msgspec.structs import force_setattr

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.denoising.uncertain.other_samples import OtherSamples
from noisycoin.model.denoising.uncertain.rate_grid import RateGrid
from noisycoin.model.denoising.uncertain.samples import Pools, Sample, pool_chances
from noisycoin.model.numerics.arrays import Floats

from .survey import with_controls


@dataclass(frozen=True)
class Outlook:
    sample: Sample
    noise: Noise
    others: OtherSamples | None
    mass: float
    width: float
    """Of the equal-tailed interval with this `mass`, now."""
    error_rates: list[float]
    """Their posterior means. The results can move them far from what the controls alone say."""
    error_variances: list[float]
    chances: list[tuple[float, float]]
    """For each pool size, the posterior chances of a positive result and of a true positive."""

    @classmethod
    def of(
        cls,
        grid: RateGrid,
        nodes: tuple[Floats, ...],
        others: OtherSamples | None,
        mass: float,
        width: float,
    ) -> "Outlook":
        """For the grid's only sample, with its `joint_nodes`."""
        sample, chances = grid.samples[0], []
        weights, phi, rest, *rates = nodes
        for pools in sample.pools:
            true, false = pool_chances(pools.size, phi, rest)
            one = float(weights @ (rates[0] * false + rates[1] * true))
            chances.append((min(one, 1.0), min(float(weights @ true), 1.0)))
        means = (grid.rates[[0, 3]] @ grid.weights).clip(0, 1)
        variances = (grid.rates[[0, 3]] - means[:, None]) ** 2 @ grid.weights
        return cls(
            sample, grid.noise, others, mass, width, means.tolist(), variances.tolist(), chances
        )

    def with_more(self, tests: float) -> Sample:
        """Further pools are of the sizes seen so far, in the same proportions."""
        pools, tested = [], self.sample.tested
        for (size, ones, zeros), (one, _) in zip(self.sample.pools, self.chances, strict=True):
            more = tests * ((ones + zeros) / tested if tested else 1 / len(self.chances))
            pools.append(Pools(size, ones + more * one, zeros + more * (1 - one)))
        return replace(self.sample, pools=tuple(pools))

    def with_controls(self, negatives: int, positives: int) -> Noise:
        """Their errors are not rounded, or one more control could widen the interval."""
        rates, counts = [], (negatives, positives)
        for stated, mean, count in zip(self.noise.rates, self.error_rates, counts, strict=True):
            rates.append(rate := with_controls(stated, 0, count))
            if isinstance(rate, UncertainRate):
                force_setattr(rate, "correct", rate.correct - mean * count)
        return Noise(*rates)
