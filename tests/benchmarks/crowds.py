"""Items' chances beside crowd-kit's Dawid–Skene, and on simulated crowds beside the true model.

    python -m tests.benchmarks.crowds [FOLDER]

FOLDER has a folder for each set, with label.csv (item, worker, label) and truth.csv (item, truth).
That part needs `pip install crowd-kit`, which is best kept in an environment of its own.
"""

import resource
import sys
import time
from pathlib import Path

import numpy as np

from noisycoin.model import ItemCounts, Noise, Prior, UncertainRate, fit_items
from tests.model.crowds import crowd, log_loss

INDEPENDENT = {
    "3 tests": {"items": 3000, "raters": 3, "each": 3},
    "5 of 50 raters": {"items": 2000, "raters": 50, "each": 5},
    "all 39 of 39 weak raters": {"items": 300, "raters": 39, "each": 39, "skill": (12, 8)},
    "5 of 5,000 raters": {"items": 4000, "raters": 5000, "each": 5},
    "a rate of 0.05": {"items": 3000, "raters": 40, "each": 5, "rate": 0.05},
    "12 guess, 6 contrary": {"items": 1000, "raters": 40, "each": 7, "guess": 12, "contrary": 6},
}
SEEDS = range(100, 110)


def timed(work, *arguments):
    """The result, and the least CPU time of three runs."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        result = work(*arguments)
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def public_sets(folder):
    import pandas as pd
    from crowdkit.aggregation import DawidSkene

    def ours(labels, by_rater):
        raters = labels["worker"] if by_rater else None
        counts = ItemCounts.from_readings(labels["task"], labels["label"], raters=raters)
        return pd.Series(fit_items(Prior(), None, counts).p_true, counts.names)

    methods = {
        "crowd-kit": lambda labels: DawidSkene(n_iter=100).fit_predict_proba(labels)[1],
        "with raters": lambda labels: ours(labels, True),
        "without": lambda labels: ours(labels, False),
    }
    print("Accuracy, log loss, wrong calls expected / made, seconds:", " | ".join(methods))
    rows = {}
    for path in sorted(folder.glob("*/label.csv")):
        labels = pd.read_csv(path).rename(columns={"item": "task"})
        truth = pd.read_csv(path.with_name("truth.csv"), index_col="item")["truth"]
        row = rows[path.parent.name] = []
        for method in methods.values():
            p_true, seconds = timed(method, labels)
            p_true = p_true[truth.index].to_numpy()
            right, expected = (p_true > 0.5) == truth, np.minimum(p_true, 1 - p_true).sum()
            row.append((right.mean(), log_loss(p_true, truth), expected, (~right).sum(), seconds))
    for name, row in (rows | {"mean": np.mean(list(rows.values()), axis=0)}).items():
        cells = ("{:.4f} {:.3f} {:4.0f} / {:4.0f} {:.3f}".format(*cell) for cell in row)
        print(f"{name:12}", " | ".join(cells))


def independent_errors():
    print("\nLog loss on independent errors: the true model, ours with ρ = 0, ours by default")
    for name, shape in INDEPENDENT.items():
        losses = []
        for made in (crowd(**shape, seed=seed) for seed in SEEDS):
            counts = made.counts()
            fits = (fit_items(Prior(), None, counts, correlation=rho).p_true for rho in (0, None))
            losses.append([log_loss(p_true, made.truth) for p_true in (made.true_model, *fits)])
        print(f"{name:26}", *(f"{loss:.3f}" for loss in np.mean(losses, axis=0)))


def a_million():
    counts = crowd(200_000, 5000, 5, shared=0.2).counts()
    start = time.process_time()
    fit_items(Prior(), None, counts)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nA million readings: {time.process_time() - start:.1f} s, peak {megabytes:.0f} MB")


def exact_worst_case():
    """Items of one kind leave a long ridge, and uneven or varied ones leave many patterns."""
    random = np.random.default_rng(0)

    def even(items, most):
        return random.integers(1, most, items)

    cases = {
        "1 to 399 readings, flat priors": (even(30_000, 400), 0.3, 1),
        "20,000 patterns, flat priors": (even(20_000, 50_000), 0.3, 1),
        "1 to 699 readings, Jeffreys priors": (even(30_000, 700), 0.3, 0.5),
        "the same with shapes of 0.01": (even(30_000, 700), 0.3, 0.01),
        "readings over five decades": (10 ** random.uniform(0, 5, 30_000) // 1, 0.3, 0.5),
        "every item its own chance": (even(19_000, 50_000), random.beta(1, 2, 19_000), 0.5),
    }
    for name, (readings, chance, shape) in cases.items():
        readings, rate = readings.astype(int), UncertainRate(shape, shape)
        counts = ItemCounts(range(len(readings)), readings, random.binomial(readings, chance))
        start = time.process_time()
        fit_items(Prior(shape, shape), Noise(rate, rate), counts)
        print(f"Exact, {name}: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    independent_errors()
    a_million()
    exact_worst_case()
    if sys.argv[1:]:
        public_sets(Path(sys.argv[1]))
