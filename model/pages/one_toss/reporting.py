"""The One toss page's part of the report."""

from typing import Any, get_args

from noisycoin.model.blocks.one_toss import Procedure
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.section import Section
from noisycoin.model.text import formatting

from .analysis import Toss, analyse
from .words import PROCEDURE_NAMES, sentence


def _values(toss: Toss) -> dict[str, Any]:
    return {
        "mean": toss.mean,
        "variance": toss.variance,
        "variance_within": toss.biases.within,
        "variance_between": toss.biases.between,
        "simulated_ones": int(toss.simulation.procedure.sum()),
        "one_coin_ones": int(toss.simulation.one_coin.sum()),
    }


def report(scenario: Scenario) -> list[Section]:
    tosses = scenario.one_toss.tosses
    values: dict[str, Any] = {"tosses": tosses}
    lines = []
    for procedure in get_args(Procedure):
        toss = analyse(scenario, procedure)
        numbers = values[procedure] = _values(toss)
        lines += [
            f"{PROCEDURE_NAMES[procedure]}: mean {toss.mean_text}, "
            f"variance {formatting.number(toss.variance)}",
            f"  {sentence(toss)}",
            f"  Simulated ones in {tosses:,}: {numbers['simulated_ones']:,}, "
            f"against {numbers['one_coin_ones']:,} from the equivalent coin",
        ]
    return [Section("One toss", {"one_toss": values}, lines)]
