"""The few values of the report that the problems quote, each from its own analysis.

A page's whole report takes ten times as long, and a class's sheets hold thousands of problems.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.comparison import Comparison
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.pages.bayes_rule import predictions, product_rule, updating
from noisycoin.model.pages.many_tosses.families import distributions
from noisycoin.model.pages.one_toss import analysis as one_toss
from noisycoin.model.pages.spike_and_slab.priors import spike_counts


@lru_cache(maxsize=16)
def result(scenario: Scenario, key: str) -> Any:
    """What the scenario's report holds under this key."""
    if key in _ANALYSES:
        return _ANALYSES[key](scenario)
    start, last = key.rsplit(".", 1)
    outer = result(scenario, start)
    if last.isdigit():
        return outer[int(last)]
    return outer[last] if isinstance(outer, dict) else getattr(outer, last)


_ANALYSES: dict[str, Callable[[Scenario], Any]] = {
    "bayes_rule.product_rule": lambda s: product_rule.analyse(s).values(),
    "bayes_rule.predictions.posterior.predictive_mean": lambda s: (
        predictions.analyse(s).after.further.mean
    ),
    "conjugate": updating.analyse,
    "conjugate.alpha": lambda s: result(s, "conjugate.shapes.0"),
    "conjugate.beta": lambda s: result(s, "conjugate.shapes.1"),
    "conjugate.maximum_likelihood": lambda s: result(s, "conjugate.estimate"),
    "conjugate.theta.equal_tailed": lambda s: tuple(
        result(s, "conjugate.theta").equal_tailed(s.interval.mass)
    ),
    "one_toss.die": lambda s: one_toss.analyse(s, "die"),
    "many_tosses": lambda s: distributions(s.many_tosses, s.prior),
    "single_bit": lambda s: fit_single_bit(s.prior, s.noise, s.data),
    "fresh_bits": lambda s: fit_fresh_bits(s.prior, s.noise, s.data),
    "comparison": lambda s: Comparison(
        s.noise, s.data, result(s, "single_bit"), result(s, "fresh_bits")
    ),
    "comparison.rogan_gladen": lambda s: Channel.classical(s.noise).rogan_gladen(
        s.data.successes, s.data.trials
    ),
    "spike_and_slab": lambda s: {
        weighting: {"spikes_variance": counts.variance}
        for weighting, counts in spike_counts(s.spike_and_slab.coefficients, s.prior).items()
    },
}
"""By report key. The rest of a longer key names attributes or items of what its start gives."""
