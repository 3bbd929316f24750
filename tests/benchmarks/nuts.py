"""A full posterior with both intervals, beside NumPyro's NUTS. `python -m tests.benchmarks.nuts`.

Errors are the largest over the mean, sd, median and equal-tailed ends, in posterior sds, against
the reference values.
"""

import statistics
import time

import jax
import numpy as np
import numpyro
from numpyro import distributions
from numpyro.infer import MCMC, NUTS

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.uncertain.latent_counts import latest_latent_counts
from noisycoin.model.denoising.uncertain.strides import strided
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.numerics.linear_factors import cached_update_beta
from noisycoin.model.pages.summary import summary_values
from noisycoin.model.prevalence.fit import phi_alone
from noisycoin.model.prevalence.survey import Survey
from tests.benchmarks.prevalence import KINDS
from tests.reference import cases

CHAINS, WARM_UP, DRAWS = 2, 1000, 5000


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def exact(scenario):
    latest_latent_counts.clear()
    strided.cache_clear()
    cached_update_beta.cache_clear()
    fit = fit_fresh_bits(scenario.prior, scenario.noise, scenario.data)
    return summary_values(fit.phi, 0.95)


def surveyed(scenario):
    """As the Prevalence page does it, which leaves out what only Denoising shows."""
    latest_latent_counts.clear()
    strided.cache_clear()
    cached_update_beta.cache_clear()
    sample = Survey.of_readings(scenario).groups[0].sample
    return summary_values(phi_alone(sample, scenario.noise), 0.95)


def sampler(scenario):
    def rate(name):
        value = getattr(scenario.noise, name)
        if not isinstance(value, UncertainRate):
            return value
        place = numpyro.sample(name, distributions.Beta(value.shapes.alpha, value.shapes.beta))
        return value.low + (value.high - value.low) * place

    def model():
        phi = numpyro.sample("phi", distributions.Beta(scenario.prior.alpha, scenario.prior.beta))
        p = rate("false_positive") * (1 - phi) + (1 - rate("false_negative")) * phi
        readings = distributions.Binomial(scenario.data.trials, p)
        numpyro.sample("ones", readings, obs=scenario.data.successes)

    def chains(key):
        mcmc = MCMC(
            NUTS(model),
            num_warmup=WARM_UP,
            num_samples=DRAWS,
            num_chains=CHAINS,
            chain_method="sequential",
            progress_bar=False,
        )
        mcmc.run(key)
        return mcmc.get_samples()["phi"]

    # MCMC.run compiles its loop again on every call. Inside one jit it cannot.
    compiled = jax.jit(chains)

    def sample(seed):
        draws = np.asarray(compiled(jax.random.key(seed)), float)
        low, median, high = np.quantile(draws, [0.025, 0.5, 0.975])
        moments = {"mean": draws.mean(), "sd": draws.std()}
        return moments | {"median": median, "equal_tailed": (low, high)}

    return sample


def error(found, expected):
    keys = "mean", "sd", "median", "equal_tailed"
    return (
        max(np.abs(np.subtract(found[key], expected[key])).max() for key in keys) / expected["sd"]
    )


def reference(name, wanted):
    for case in cases(name):
        scenario = scenario_from(case.values[0])
        if wanted(scenario):
            return scenario, case.values[1]["fresh_bits"]["phi"]
    raise LookupError(name)


def compare(title, scenario, expected, route=exact):
    runs = [timed(route, scenario) for _ in range(200)]
    ours = statistics.median(seconds for seconds, _ in runs)
    sample = sampler(scenario)
    cold, _ = timed(sample, 0)
    later = [timed(sample, seed) for seed in range(1, 6)]
    warm = statistics.median(seconds for seconds, _ in later)
    their_error = statistics.median(error(found, expected) for _, found in later)
    print(title)
    print(f"  Noisy Coin          {ours * 1e3:9.2f} ms  error {error(runs[0][1], expected):.0e} sd")
    print(f"  NUTS, compiling     {cold * 1e3:9.2f} ms  {cold / ours:,.0f} times as long")
    print(
        f"  NUTS, compiled      {warm * 1e3:9.2f} ms  {warm / ours:,.0f} times as long, "
        f"error {their_error:.0e} sd"
    )


def main():
    opening = Scenario()

    def is_opening(found):
        return all(
            getattr(found, key) == getattr(opening, key) for key in ("prior", "noise", "data")
        )

    compare("8 of 10, known noise", *reference("known_noise", is_opening))
    compare("Santa Clara", *reference("uncertain_noise", lambda found: found.data.trials == 3330))
    for kind, (positive, tested, sensitivity, specificity) in KINDS.items():
        noise = Noise(parse_rate(specificity), parse_rate(sensitivity))
        scenario = Scenario(noise=noise, data=Data(tested, positive))
        # The tests hold these to the reference, so here they serve to measure NUTS.
        compare(f"Prevalence, {kind}", scenario, exact(scenario), surveyed)


if __name__ == "__main__":
    main()
