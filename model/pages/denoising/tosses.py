"""Seeded readings from either model, with the truth kept for revealing."""

import numpy as np
from msgspec.structs import replace

from noisycoin.model.blocks.data import as_readings, data_from_readings
from noisycoin.model.blocks.denoising import MAX_TOSSES, ModelName, Run, Tosses
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.seeds import next_seed
from noisycoin.model.denoising.uncertain.marginals import rate_prior
from noisycoin.model.errors import InputError


def _new_run(tosses: Tosses, prior: Prior) -> Run:
    bias = np.random.default_rng([tosses.seed, 0]).beta(prior.alpha, prior.beta)
    return Run(tosses.model, tosses.seed, float(bias))


def _rate(rate: float | UncertainRate, random: np.random.Generator) -> float:
    if isinstance(rate, UncertainRate) and rate.is_stretched:
        return rate_prior(rate).rvs(random_state=random)
    if isinstance(rate, UncertainRate):
        return float(random.beta(rate.shapes.alpha, rate.shapes.beta))
    return rate


def toss(scenario: Scenario, count: int, model: ModelName | None = None) -> Changes:
    """Adds readings to tossed data. Any other data, model or seed starts a new coin."""
    tosses = scenario.denoising.tosses
    return _toss(scenario, replace(tosses, model=model or tosses.model), scenario.noise, count)


def toss_plainly(scenario: Scenario, count: int) -> Changes:
    """As `toss`, for a coin that is tossed each time and read without noise."""
    tosses = replace(scenario.denoising.tosses, model="fresh_bits")
    if tosses.run and not is_plain(tosses.run):
        tosses = replace(tosses, run=None)
    return _toss(scenario, tosses, Noise(0, 0), count)


def is_plain(run: Run) -> bool:
    """Whether each reading is a toss of its own, read rightly."""
    return run.model == "fresh_bits" and run.hidden == run.readings


def _toss(scenario: Scenario, tosses: Tosses, noise: Noise, count: int) -> Changes:
    run = tosses.run
    wanted = (tosses.model, tosses.seed, scenario.data.readings)
    if not (run and run.readings and (run.model, run.seed, run.readings) == wanted):
        run = _new_run(tosses, scenario.prior)
    done = len(run.readings)
    if done + count > MAX_TOSSES:
        raise InputError(f"A coin can be tossed {MAX_TOSSES:,} times at most.")
    random = np.random.default_rng([run.seed, 1])
    # Drawn from the start each time, so that ten single tosses equal one toss of ten.
    for_bits, for_errors = random.random((done + count, 2)).T
    hidden = for_bits[done:] < run.bias
    if run.model == "single_bit":
        hidden[:] = for_bits[0] < run.bias
    random = np.random.default_rng([run.seed, 2])
    rates = _rate(noise.false_positive, random), _rate(noise.false_negative, random)
    is_wrong = for_errors[done:] < np.where(hidden, rates[1], rates[0])
    readings = run.readings + as_readings(hidden ^ is_wrong)
    longer = Run(run.model, run.seed, run.bias, run.hidden + as_readings(hidden), readings)
    return {"data": data_from_readings(readings), "denoising.tosses": replace(tosses, run=longer)}


def new_coin(scenario: Scenario) -> Changes:
    """The next seed, with its truth hidden. Readings that were tossed go, and any others stay."""
    tosses = scenario.denoising.tosses
    changes: dict[str, object] = {"denoising.tosses": Tosses(tosses.model, next_seed(tosses.seed))}
    if tosses.run and tosses.run.readings == scenario.data.readings:
        changes["data"] = data_from_readings("")
    return changes


def source_run(scenario: Scenario) -> Run | None:
    """The truth behind the data, if they were tossed."""
    run, readings = scenario.denoising.tosses.run, scenario.data.readings
    return run if run and readings and run.readings.startswith(readings) else None


def revealed_run(scenario: Scenario) -> Run | None:
    """The truth behind the data, if they were tossed and the user has asked to see it."""
    return source_run(scenario) if scenario.denoising.tosses.revealed else None
