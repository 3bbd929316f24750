"""Each page's report and the posterior's methods, from Python, on small and large inputs.

Every run has a new prior, so that no cache answers for it.
"""

import statistics
import time

import numpy as np

from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising import compare
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.pages.report import page_sections

SMALL = {"data": {"trials": 23, "successes": 14}, "world": {"sharing": 0.7}}
HUGE = {"data": {"trials": 876_543_210, "successes": 345_678_901}}
SURVEY = {"data": {"trials": 876_543, "successes": 345_678}}
VAGUE = {"false_positive": {"alpha": 2, "beta": 30}, "false_negative": {"alpha": 3, "beta": 20}}


def many_items(count):
    random = np.random.default_rng(7)
    readings = random.integers(1, 16, count)
    successes = random.binomial(readings, np.where(random.random(count) < 0.3, 0.85, 0.2))
    names = [f"item {index}" for index in range(count)]
    counts = {"names": names, "readings": readings.tolist(), "successes": successes.tolist()}
    return {"page": "items", "items": {"counts": counts}}


REPORTS = [
    ("denoising", "N = 23", SMALL),
    ("denoising", "N = 9e8", HUGE),
    ("denoising", "uncertain, N = 23", SMALL | {"noise": VAGUE}),
    ("denoising", "uncertain, N = 9e5", SURVEY | {"noise": VAGUE}),
    ("bayes-rule", "N = 23", SMALL),
    ("bayes-rule", "N = 9e8", HUGE),
    ("one-toss", "defaults", {}),
    ("many-tosses", "defaults", {}),
    ("many-tosses", "N = 9,000", {"many_tosses": {"trials": 9000}}),
    ("wrong-model", "N = 23", SMALL),
    ("wrong-model", "N = 1,900", {"world": {"sharing": 0.7, "trials": 1900}}),
    ("items", "N = 23", SMALL),
    ("items", "100,000 items", many_items(100_000)),
    ("items", "100,000 items, noise learned", many_items(100_000) | {"noise": VAGUE}),
    ("spike-and-slab", "defaults", {}),
    ("spike-and-slab", "K = 190", {"spike_and_slab": {"coefficients": 190}}),
]
METHODS = {
    "mean and sd": lambda phi: phi.sd,
    "pdf at 1,000 points": lambda phi: phi.pdf(np.linspace(0, 1, 1000)),
    "cdf": lambda phi: phi.cdf(0.3),
    "equal_tailed": lambda phi: phi.equal_tailed(),
    "modes and highest_density": lambda phi: (phi.modes, phi.highest_density()),
}


def milliseconds(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return 1e3 * (time.perf_counter() - start), result


def variations(blocks, count):
    scenario = scenario_from(blocks)
    return [edited(scenario, {"prior": Prior(1.3 + run / 17, 2.1)}) for run in range(count)]


def main():
    for page, name, blocks in REPORTS:
        times = [milliseconds(page_sections, each, page)[0] for each in variations(blocks, 5)]
        print(f"{page:16}{name:32}{statistics.median(times):9.2f} ms")
    for size, blocks in (("N = 23", SMALL), ("N = 9e8", HUGE)):
        cases = [(each.prior, each.noise, each.data) for each in variations(blocks, 101)]
        runs = {"compare": [milliseconds(compare, *case) for case in cases]}
        for name, method in METHODS.items():
            runs[name] = [milliseconds(method, both.fresh.phi) for _, both in runs["compare"]]
        for name, timed in runs.items():
            print(f"{size:16}{name:32}{statistics.median(took for took, _ in timed):9.3f} ms")


if __name__ == "__main__":
    main()
