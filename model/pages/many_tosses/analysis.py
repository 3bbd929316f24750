"""The four distributions side by side, with their simulated draws."""

from dataclasses import dataclass

from noisycoin.model.blocks.many_tosses import ManyTosses
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.seeds import generators
from noisycoin.model.pages.counts import CountDistribution

from .draws import Draws, draw
from .families import Family, distributions


@dataclass(frozen=True)
class FamilyComparison:
    block: ManyTosses
    counts: dict[Family, CountDistribution]

    @property
    def tail_start(self) -> int:
        return round(self.block.tail_share * self.block.trials)

    def draws(self) -> dict[Family, Draws]:
        streams = iter(generators(self.block.seed, 2 * len(self.counts)))
        return {
            family: draw(counts, next(streams), next(streams), self.block.draws)
            for family, counts in self.counts.items()
        }


def analyse(scenario: Scenario) -> FamilyComparison:
    return FamilyComparison(
        scenario.many_tosses, distributions(scenario.many_tosses, scenario.prior)
    )
