"""Items whose raters differ, or whose errors go together. The fit is approximate.

The raters are first fitted as if errors were independent. Each item's evidence is then divided by
its design effect, and the raters are judged once more against those humbler chances. Repeating
that last step would not converge: each round would soften the next.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.progress import Progress, stage

from .correlation import design_effect, estimate, gold_log_likelihood, readings_log_likelihood
from .dawid_skene import Consensus, Stated, Sweeps, Votes, fit_consensus
from .information import Information, information
from .patterns import Patterns, cached_by_identity, group, truths_of
from .rater_accuracy import estimate_accuracy
from .raters import Raters
from .result import Moments, PatternFit

FOLDS = 5
_AS_GOOD_AS_KNOWN = 1e15
_ENOUGH_GOLD = 20_000
"""These settle ρ more finely than its grid does."""


def _stated(rate: float | UncertainRate) -> Stated:
    """A flat prior states nothing. One on a range becomes the beta with its mean and variance."""
    if not isinstance(rate, UncertainRate):
        return Stated(((1 - rate) * _AS_GOOD_AS_KNOWN + 1, rate * _AS_GOOD_AS_KNOWN + 1))
    if not rate.is_stretched:
        return Stated(None if rate == UncertainRate() else (rate.shapes.beta, rate.shapes.alpha))
    mean, variance = rate.moments
    strength = mean * (1 - mean) / variance - 1
    return Stated(((1 - mean) * strength, mean * strength), 1 - rate.high, 1 - rate.low)


@cached_by_identity
def _votes(counts: ItemCounts, by_rater: bool) -> tuple[Patterns, Ints, Votes]:
    """The rows, each item's row, and the votes. Without raters, like items share a row."""
    patterns, row_of = group(counts)
    if by_rater:
        rows = np.arange(len(row_of))
        patterns = Patterns(patterns.readings[row_of], patterns.ones[row_of], np.ones_like(rows))
        row_of, raters = rows, len(counts.raters)
    sizes = np.column_stack([patterns.ones, patterns.zeros]).ravel()
    if by_rater:
        row, is_zero = np.divmod(np.arange(len(sizes)).repeat(sizes), 2)
        keys = (row * raters + np.fromiter(counts.rater_of, int, len(row))) * 2 + is_zero
        keys, count = np.unique(keys, return_counts=True)
    else:
        keys, count, raters = np.flatnonzero(sizes), sizes[sizes > 0], 1
    pair = np.cumsum(np.diff(keys // 2, prepend=-1) > 0) - 1
    gold = np.empty(len(patterns.items))
    gold[row_of] = truths_of(counts)
    row, rater = np.divmod(keys // 2, raters)
    looks, items = np.bincount(pair, count)[pair].astype(float), patterns.items.astype(float)
    votes = Votes(row, rater, 1 - keys % 2, count.astype(float), looks, items, gold, raters)
    return patterns, row_of, votes


def _log_odds(fit: Consensus, correlation: float) -> Floats:
    """Of each row, without regard to its own gold label."""
    return fit.prior_log_odds + fit.evidence / design_effect(fit.votes.readings, correlation)


class _Independent:
    """The slow part of the fit, which does not depend on the correlation."""

    def __init__(self, fit: Consensus, prior: Prior, stated: list[Stated]) -> None:
        self.fit, self._prior, self.stated = fit, prior, stated

    @cached_property
    def information(self) -> Information:
        return information(self.fit, self._prior, self.stated)

    def allowing_for(self, correlation: float) -> Consensus:
        if not correlation:
            return self.fit
        state = self.fit.state(expit(_log_odds(self.fit, correlation)))
        votes = self.fit.votes
        # Repeats of one item tell less of their rater, too.
        effect = design_effect(votes.looks, correlation)
        fewer = replace(votes, count=votes.count / effect, looks=votes.looks / effect)
        fit = Sweeps(fewer, self._prior, self.stated)(state, gently=True)[1]
        evidence = votes.per_row(np.log(fit.chances[1] / fit.chances[0]))
        return replace(fit, votes=votes, evidence=evidence)

    @cached_property
    def learned_correlation(self) -> float:
        from_readings = readings_log_likelihood(self.information.seen, self.information.seen_sd)
        correlation, votes = estimate(from_readings), self.fit.votes
        if not len(known := np.flatnonzero(~np.isnan(votes.gold))):
            return correlation
        known = known[:: 1 + len(known) // _ENOUGH_GOLD]
        fit = self.allowing_for(correlation)
        columns = (votes.gold, fit.prior_log_odds, fit.evidence, votes.readings)
        return estimate(from_readings + gold_log_likelihood(*(c[known] for c in columns)))


@cached_by_identity
def _slot(counts: ItemCounts, *inputs: object) -> dict[int, _Independent]:
    """Fits by the fold that they leave out. `progress` differs, so it cannot be in the key."""
    return {}


def _fold_of(votes: Votes) -> Ints:
    """Gold rows are dealt to the folds from 1 in turn. The other rows are in fold 0."""
    is_gold = ~np.isnan(votes.gold)
    return np.asarray((np.cumsum(is_gold) % FOLDS + 1) * is_gold)


def _independent(
    prior: Prior,
    noise: Noise,
    counts: ItemCounts,
    by_rater: bool,
    progress: Progress,
    fold: int = 0,
) -> _Independent:
    fits, votes = _slot(counts, prior, noise, by_rater), _votes(counts, by_rater)[2]
    if fold in fits:
        return fits[fold]
    stated = [_stated(noise.false_positive), _stated(noise.false_negative)]
    if fold:
        votes = replace(votes, gold=np.where(_fold_of(votes) == fold, np.nan, votes.gold))
    consensus = fit_consensus(votes, prior, stated, progress, fits[0].fit if fold else None)
    fit = _Independent(consensus, prior, stated)
    if not fold or len(votes.row) < 200_000:
        fits[fold] = fit
    return fit


@dataclass(frozen=True, eq=False)
class Crowd:
    correlation: float
    raters: Raters
    consensus: Consensus
    """With the raters as they were last judged."""


def fit_crowd(
    prior: Prior,
    noise: Noise,
    counts: ItemCounts,
    by_rater: bool,
    correlation: float | None,
    progress: Progress,
) -> tuple[PatternFit, Ints, Crowd]:
    """The fit of the rows, each item's row, and the rest. A `correlation` of None is learned."""
    patterns, row_of, votes = _votes(counts, by_rater)
    first = _independent(prior, noise, counts, by_rater, progress)
    correlation = first.learned_correlation if correlation is None else correlation
    fit = first.allowing_for(correlation)
    known = np.where(votes.gold == 1, np.inf, -np.inf)
    log_odds = np.where(np.isnan(votes.gold), _log_odds(fit, correlation), known)

    # The wrong calls that correlation adds could lean either way, by any amount up to all of them.
    wrong = expit(-abs(log_odds)) - np.minimum(first.fit.p_true, 1 - first.fit.p_true)
    strength = prior.strength + patterns.item_count
    bias = max(votes.items @ wrong, 0) / strength / np.sqrt(3)
    shapes = np.array([prior.alpha, prior.beta]) + expit([log_odds, -log_odds]) @ votes.items
    worth = shapes.prod() / strength**2 / (first.information.rate_variance + bias**2) - 1
    rate = beta_distribution(*(shapes / strength * np.clip(worth, prior.strength, strength)))

    specificity, sensitivity = (
        estimate_accuracy(fit, truth, stated, first.information.rater_variances[truth], bias)
        for truth, stated in enumerate(first.stated)
    )
    raters = Raters(
        counts.raters * by_rater,
        votes.per_rater(1.0).astype(int),
        sensitivity.pooled,
        specificity.pooled,
        (sensitivity.unpooled, specificity.unpooled),
    )
    right = [
        accuracy.overall(raters.readings, bias, variance)
        if isinstance(given, UncertainRate)
        else Moments(1 - given, 0.0)
        for accuracy, given, variance in zip(
            (specificity, sensitivity),
            noise.rates,
            first.information.typical_variances,
            strict=True,
        )
    ]
    learned = (right[0].complement(), right[1]) if noise.is_uncertain else None
    by_row = PatternFit(patterns, rate, log_odds, learned, is_exact=False)
    return by_row, row_of, Crowd(correlation, raters, fit)


def independent_log_odds(
    prior: Prior, noise: Noise, counts: ItemCounts, progress: Progress
) -> Floats:
    """Each item's, with the raters told apart and their errors taken as independent."""
    return _log_odds(_independent(prior, noise, counts, True, progress).fit, 0)


def held_out(
    prior: Prior,
    noise: Noise,
    counts: ItemCounts,
    by_rater: bool,
    correlations: tuple[float | None, ...],
    progress: Progress,
) -> tuple[Floats, Floats]:
    """The gold items' truths, and for each correlation their log odds with their fold hidden."""
    votes = _votes(counts, by_rater)[2]
    folds, log_odds = _fold_of(votes), np.empty((len(correlations), len(votes.gold)))
    _independent(prior, noise, counts, by_rater, stage(progress, 0, 0.1))
    for fold in np.unique(folds[folds > 0]).tolist():
        part = stage(progress, (fold - 1) / FOLDS, fold / FOLDS)
        fit = _independent(prior, noise, counts, by_rater, part, fold)
        for forecasts, given in zip(log_odds, correlations, strict=True):
            rho = fit.learned_correlation if given is None else given
            np.copyto(forecasts, _log_odds(fit.allowing_for(rho), rho), where=folds == fold)
    return votes.gold[folds > 0], log_odds[:, folds > 0]
