"""Surveys of many groups, with both rates uncertain. `python -m tests.benchmarks.prevalence`.

Each CPU time is for the whole report: every group, a difference, the Bayes factor, the test's rates
and the decisions. `redraw` and `nuts` time one group with each of the `KINDS` of rate.
"""

import resource
import statistics
import time

import numpy as np

from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.prevalence import Prevalence, SurveyRow
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.prevalence import report
from noisycoin.model.pages.prevalence.analysis import analyse
from noisycoin.model.pages.prevalence.reporting import survey_sections

KINDS = {
    "numbers": (30, 151, "0.964", "0.927"),
    "controls": (50, 3330, "103/122", "399/401"),
    "betas": (40, 162, "beta(4.44,13.31)", "beta(71.25,3.75)"),
    "ranges": (142, 742, "0.6..1", "0.75..1"),
    "stretched betas": (20, 100, "beta(2,2,0.7,0.95)", "beta(4,6,0.8,1)"),
}
"""Positive, tested, sensitivity and specificity, from published surveys."""
SIZES = ((20, 200, 5), (20, 2000, 5), (2, 450_000, 1), (1000, 20, 1), (1000, 900, 1))


def seconds(groups, size, noise, seed):
    random = np.random.default_rng(seed)
    tested = random.integers(0.8 * size, 1.1 * size, groups)
    positive = random.binomial(tested, random.uniform(0.1, 0.5, groups))
    rows = tuple(map(SurveyRow, map(str, range(groups)), tested, positive))
    start = time.process_time()
    report(Scenario(prevalence=Prevalence(rows=rows, noise=noise)))
    return time.process_time() - start


def pooled_seconds(groups, sizes, seed=0):
    """With planning, for a third of the present width."""
    random, rows = np.random.default_rng(seed), []
    for group in range(groups):
        phi = random.uniform(1e-4, 3e-3)
        for size in np.geomspace(3, 1000, 2 * sizes).astype(int)[::-2].tolist():
            positive = random.binomial(2000, 0.9 - 0.87 * (1 - phi) ** size)
            rows.append(SurveyRow(str(group), 2000, positive, size))
    noise = Noise(parse_rate("0.6..1"), parse_rate("0.3..1"))
    scenario = Scenario(prevalence=Prevalence(rows=tuple(rows), noise=noise))
    start = time.process_time()
    wanted = analyse(scenario).posterior.equal_tailed().width / 3
    survey_sections(edited(scenario, {"prevalence.wanted_width": wanted}), with_plan=True)
    return time.process_time() - start


def main():
    for sensitivity, specificity in (("40/50", "95/100"), ("0.6..1", "0.75..1")):
        noise = Noise(parse_rate(specificity), parse_rate(sensitivity))
        for groups, size, runs in SIZES:
            typical = statistics.median(seconds(groups, size, noise, seed) for seed in range(runs))
            print(f"{sensitivity}, {specificity}: {groups:,} groups of {size:,}: {typical:.2f} s")
    for groups, sizes in ((500, 1), (250, 2), (5, 100), (1, 100)):
        print(f"{groups} groups with {sizes} pool sizes: {pooled_seconds(groups, sizes):.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")


if __name__ == "__main__":
    main()
