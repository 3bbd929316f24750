"""Looks for slow inputs: each view's figure and page's report, at random corners of the limits.

Times are CPU seconds, and the goal is 5. The arguments are the first seed and how many to try.
Items and Prevalence have benchmarks of their own.
"""

import os
import random
import sys
import time
from contextlib import suppress

from noisycoin.gui.document import Document
from noisycoin.gui.export.outputs import figure_file
from noisycoin.gui.pages import built, empty_page
from noisycoin.gui.shell.application import start_qt
from noisycoin.model.blocks.paths import edited, parameter
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.pages.report import page_sections

LARGEST = {
    "denoising": ["denoising.next_readings", "denoising.sampler_draws"],
    "bayes-rule": ["bayes_rule.next_readings", "bayes_rule.product_rule.cases"],
    "one-toss": ["one_toss.tosses"],
    "many-tosses": ["many_tosses.trials", "many_tosses.draws"],
    "wrong-model": ["world.trials"],
    "spike-and-slab": ["spike_and_slab.coefficients"],
}
WORTH_NAMING = 1.5


def corner(seed, page):
    draw = random.Random(seed)

    def beta():
        shapes = [1e-4, 1, 1e9, 10 ** draw.uniform(-1, 1), 10 ** draw.uniform(0, 4)]
        return {"alpha": draw.choice(shapes), "beta": draw.choice(shapes)}

    def chance():
        return draw.choice([0, 1, 1e-9, draw.random(), draw.random() / 4, draw.random() / 4])

    def ranged():
        return {"alpha": 1, "beta": 1, "low": 0.0, "high": draw.uniform(0.01, 0.9)}

    def state():
        rate = draw.choice([chance, beta, beta, ranged])
        trials = 10**9 if rate is chance else 10**6
        return {
            "prior": beta(),
            "noise": {"false_positive": rate(), "false_negative": rate()},
            "data": {"trials": trials, "successes": round(trials * chance())},
        }

    coins = [{"bias": chance(), "weight": 10 ** draw.uniform(-2, 2)} for _ in range(20)]
    changes = state() | {"pinned": [state() for _ in range(3)], "page": page}
    changes |= {"one_toss.coins": coins, "many_tosses.coins": coins, "world.sharing": chance()}
    changes["many_tosses.different_coins.source"] = draw.choice(["range", "table"])
    changes["interval.kind"] = "highest_density"
    return edited(Scenario(), changes | {path: parameter(path).high for path in LARGEST[page]})


def seconds(work, *arguments):
    start = time.process_time()
    with suppress(InputError):
        work(*arguments)
    return time.process_time() - start


def export(scenario):
    document = Document()
    document.show(scenario)
    page = built(empty_page(document, scenario.page))
    page.view.refresh(wait=True)
    figure_file(page, None, "svg", dark=False)


def main(first=0, count=5):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    start_qt()
    worst = {}
    for seed in range(first, first + count):
        for page in LARGEST:
            path = f"{page.replace('-', '_')}.view"
            for view in parameter(path).choices:
                scenario = edited(corner(seed, page), {path: view})
                times = seconds(export, scenario), seconds(page_sections, scenario, page)
                worst[page, view] = max(*times, worst.get((page, view), 0))
                if max(times) > WORTH_NAMING:
                    print(
                        f"seed {seed}, {page}/{view}: figure {times[0]:.1f}, report {times[1]:.1f}"
                    )
    for (page, view), took in worst.items():
        print(f"{page:16}{view:14}{took:6.2f} s at worst")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
