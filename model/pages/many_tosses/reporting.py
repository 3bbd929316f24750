"""The Many tosses page's part of the report."""

from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.counts import CountDistribution
from noisycoin.model.pages.section import Section

from .analysis import analyse
from .draws import Draws
from .families import FAMILY_NAMES
from .words import moment_texts, sentence

_MOST_LISTED = 100
"""Up to this N the report lists every probability."""


def _values(counts: CountDistribution, tail_start: int, draws: Draws) -> dict[str, Any]:
    listed = counts.trials <= _MOST_LISTED
    return {
        "mean": counts.mean,
        "variance": counts.variance,
        "variance_from_picking": counts.variance_parts[1],
        "sd": counts.sd,
        "variance_ratio": counts.variance_ratio,
        "rho": counts.rho,
        "tail": sigmoid(counts.log_odds("at_least", tail_start)),
        "log_tail": float(counts.logs("at_least")[tail_start]),
        "probabilities": counts.pmf if listed else None,
        "simulated_mean": draws.mean,
        "simulated_variance": draws.variance,
    }


def report(scenario: Scenario) -> list[Section]:
    comparison = analyse(scenario)
    start, draws = comparison.tail_start, comparison.draws()
    values: dict[str, Any] = {"trials": comparison.block.trials, "tail_start": start}
    lines = [sentence(comparison)]
    for family, counts in comparison.counts.items():
        values[family] = _values(counts, start, draws[family])
        texts = (f"{label} {text}" for label, text in moment_texts(counts, start).items())
        lines.append(f"{FAMILY_NAMES[family]}: {', '.join(texts)}")
    return [Section("Many tosses", {"many_tosses": values}, lines)]
