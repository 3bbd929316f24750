"""An edit on Denoising with uncertain noise and a million readings, in CPU seconds.

The goal is 0.3. Each time covers the page's analysis and the curves that it draws.
"""

import resource
import statistics
import time

from noisycoin.model.blocks.paths import edited, value_at
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.pages.denoising.analysis import analyse

CASES = {
    "vague rates": (412_345, (2, 30), (3, 20)),
    "flat rates": (498_765, (1, 1), (1, 1)),
    "Santa Clara's controls": (15_015, (3, 400), (20, 104)),
    "large controls": (301_234, (2000, 30_000), (3000, 20_000)),
}
EDITS = ("prior.alpha", "noise.false_positive.beta", "data.successes")


def seconds(scenario):
    start = time.process_time()
    fresh = analyse(scenario).fresh
    _ = fresh.posterior.curve, fresh.likelihood.curve
    return time.process_time() - start


def main():
    for name, (ones, *rates) in CASES.items():
        alarms, misses = ({"alpha": alpha, "beta": beta} for alpha, beta in rates)
        scenario = scenario_from(
            {
                "prior": {"alpha": 1.3, "beta": 2.1},
                "noise": {"false_positive": alarms, "false_negative": misses},
                "data": {"trials": 10**6, "successes": ones},
            }
        )
        for path in EDITS:
            values = (value_at(scenario, path) + step for step in range(1, 4))
            took = statistics.median(seconds(edited(scenario, {path: each})) for each in values)
            print(f"{name:26}{path:28}{took:5.2f} s")
    print(f"The peak was {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB.")


if __name__ == "__main__":
    main()
