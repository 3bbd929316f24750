"""Simulated crowds, and a Gibbs sampler that shares no code with the fit."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from noisycoin.model import ItemCounts


@dataclass
class Crowd:
    item: np.ndarray
    rater: np.ndarray
    reading: np.ndarray
    truth: np.ndarray
    accuracy: np.ndarray
    """At [truth, rater]."""
    true_model: np.ndarray
    """Each item's P(true) from the real rates, if errors are independent."""

    def counts(self, raters=True, gold=0):
        """The first `gold` items have gold labels."""
        labels = np.where(np.arange(len(self.truth)) < gold, self.truth, np.nan)[self.item]
        return ItemCounts.from_readings(
            self.item, self.reading, raters=self.rater if raters else None, gold=labels
        )


def crowd(items, raters, each, *, rate=0.4, shared=0, skill=(8, 2.5), guess=0, contrary=0, seed=0):
    """`shared` is the correlation of the normal draws behind an item's errors.

    The first `guess` raters guess, and the next `contrary` ones give the opposite answer.
    """
    random = np.random.default_rng(seed)
    truth = (random.random(items) < rate).astype(int)
    accuracy = random.beta(*skill, (2, raters))
    accuracy[:, :guess] = 0.5
    accuracy[:, guess : guess + contrary] = 1 - accuracy[:, guess : guess + contrary]
    item = np.arange(items).repeat(each)
    rater = np.concatenate([random.choice(raters, each, replace=False) for _ in range(items)])
    draws = shared**0.5 * random.normal(size=items)[item]
    draws += (1 - shared) ** 0.5 * random.normal(size=len(item))
    reading = truth[item] ^ (special.ndtr(draws) > accuracy[truth[item], rater])
    chances = np.where(reading == np.c_[0, 1].T, accuracy[:, rater], 1 - accuracy[:, rater])
    log_odds = special.logit(rate) + np.bincount(item, np.log(chances[1] / chances[0]))
    return Crowd(item, rater, reading, truth, accuracy, special.expit(log_odds))


def log_loss(p_true, truth):
    return -np.log(np.where(truth, p_true, 1 - p_true).clip(1e-6, 1 - 1e-6)).mean()


def gibbs(made, sweeps=1500):
    """Draws of each item's P(true), the rate, and the accuracies at [truth, rater].

    The model has independent errors and a flat prior on the rate. The raters' accuracies come from
    two betas, whose shapes have Gamma(2, ½) and Gamma(1, ½) priors and move by Metropolis steps.
    """
    random, raters = np.random.default_rng(1), made.accuracy.shape[1]
    truth = np.bincount(made.item, made.reading - 0.5) > 0
    shapes, draws = np.array([[4.0, 2.0], [4.0, 2.0]]), []

    def log_density(shapes, right, wrong):
        a, b = shapes.T[..., None]
        likelihood = (special.betaln(a + right, b + wrong) - special.betaln(a, b)).sum(axis=1)
        return likelihood + np.log(shapes) @ [2, 1] - shapes.sum(axis=1) / 2

    for _ in range(sweeps):
        own = truth[made.item]
        right, wrong = (
            np.bincount(own * raters + made.rater, is_kind, 2 * raters).reshape(2, raters)
            for is_kind in (made.reading == own, made.reading != own)
        )
        for _ in range(3):
            steps = random.normal(size=(2, 2)) + 2 * random.normal(size=(2, 1))
            moved = shapes * np.exp(0.1 * steps)
            gain = log_density(moved, right, wrong) - log_density(shapes, right, wrong)
            shapes = np.where((np.log(random.random(2)) < gain)[:, None], moved, shapes)
        accuracy = random.beta(shapes[:, :1] + right, shapes[:, 1:] + wrong).clip(1e-9, 1 - 1e-9)
        rate = random.beta(1 + truth.sum(), 1 + (~truth).sum())
        spec, sens = accuracy[:, made.rater]
        ratios = np.where(made.reading, sens / (1 - spec), (1 - sens) / spec)
        p_true = special.expit(special.logit(rate) + np.bincount(made.item, np.log(ratios)))
        truth = random.random(len(truth)) < p_true
        draws.append((p_true, rate, accuracy))
    return map(np.array, zip(*draws[sweeps // 10 :], strict=True))
