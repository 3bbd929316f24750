"""The sentences under the two models' plots."""

import math

from noisycoin.model.denoising.comparison import Comparison
from noisycoin.model.text import formatting


def hidden_bit_caption(log_odds: float) -> str:
    """Such as "P(T = 1) = 0.9". It is the event, and not its chance, that is "all but certain"."""
    text = formatting.certainty(log_odds)
    return f"P(T = 1) = {text}" if text == formatting.chance(log_odds) else f"T = 1 is {text}"


def _hidden_bit(log_odds: float) -> str:
    bit, sure = int(log_odds > 0), formatting.certainty(abs(log_odds))
    if math.isinf(log_odds):
        return f"the hidden bit is certainly {bit}"
    if sure != formatting.chance(abs(log_odds)):
        return f"it is {sure} that the hidden bit is {bit}"
    return f"the hidden bit is 1 with probability {formatting.chance(log_odds)}"


def models_sentence(both: Comparison) -> str:
    """What is on show, what follows for the one hidden bit, and which model the data favour."""
    data = both.data
    if not (data.trials and both.single):
        return both.verdict
    seen = f"the same {data.trials:,} readings, with {formatting.counted(data.successes, 'one')}"
    if data.trials == 1:
        seen = f"a single reading, a {'one' if data.successes else 'zero'}"
    hidden = _hidden_bit(both.single.log_odds)
    return f"Two ways to explain {seen}. On the left, {hidden}. {both.verdict}"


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
