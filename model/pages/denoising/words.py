"""The sentences under the two models' plots."""

import math

from noisycoin.model.denoising.comparison import Comparison
from noisycoin.model.text import formatting

_LONGEST_PLAIN_ODDS = math.log(1e6)
"""Past a million to one, the figure baffles. Bits and predictions has it."""


def _hidden_bit(log_odds: float) -> str:
    if abs(log_odds) < _LONGEST_PLAIN_ODDS:
        return f"1 with probability {formatting.chance(log_odds)}"
    return f"{'all but ' * math.isfinite(log_odds)}certainly {int(log_odds > 0)}"


def models_sentence(both: Comparison) -> str:
    """What is on show, what follows for the one hidden bit, and which model the data favour."""
    data = both.data
    if not (data.trials and both.single):
        return both.verdict
    return (
        f"Two ways to explain the same {formatting.counted(data.trials, 'reading')}, with "
        f"{formatting.counted(data.successes, 'one')}. On the left, the hidden bit is "
        f"{_hidden_bit(both.single.log_odds)}. {both.verdict}"
    )


def evidence_sentence(both: Comparison) -> str:
    """Each model's evidence, and the verdict that is their ratio."""
    data = both.data
    if not (data.trials and both.single and both.fresh):
        return both.verdict
    single, fresh = (formatting.from_log(fit.log_evidence) for fit in (both.single, both.fresh))
    return (
        f"The evidence is a model's chance of giving {formatting.counted(data.successes, 'one')} "
        f"in {data.trials:,}: {single} for one hidden bit, and {fresh} for fresh bits. "
        f"{both.verdict}"
    )
