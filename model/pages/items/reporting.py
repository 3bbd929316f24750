"""The Items page's part of the report."""

from dataclasses import asdict
from typing import Any

import numpy as np
from scipy.special import expit

from noisycoin.model.blocks.fields import MAX_TRIALS
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items.correlation import worth
from noisycoin.model.items.gold import Calibration
from noisycoin.model.items.raters import RATER_COLUMNS
from noisycoin.model.items.result import PatternFit
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines, summary_values
from noisycoin.model.progress import ignore_progress

from .analysis import FileAnalysis, analyse, analyse_crowd
from .crowd_words import correlation_text, raters_text, score_text, typical_readings
from .words import contents_text, noise_text, shape_text, verdict

_MOST_PATTERNS = 100


def _fit_values(fit: PatternFit, mass: float) -> dict[str, Any]:
    patterns = fit.patterns
    # Raters and gold labels can set apart items with the same counts, so these are averaged.
    pairs, place = np.unique(
        patterns.readings * (MAX_TRIALS + 1) + patterns.ones, return_inverse=True
    )
    items = np.bincount(place, patterns.items).astype(int)
    p_true = np.bincount(place, patterns.items / items[place] * expit(fit.log_odds))
    columns = (*np.divmod(pairs, MAX_TRIALS + 1), items, p_true)
    commonest = (-items).argsort(kind="stable")[:_MOST_PATTERNS]
    commonest.sort()
    keys = ("readings", "successes", "items", "p_true")
    return {
        "rate": summary_values(fit.rate, mass),
        "c0": asdict(fit.learned[0]) if fit.learned else None,
        "c1": asdict(fit.learned[1]) if fit.learned else None,
        "patterns": [
            {key: column[row].item() for key, column in zip(keys, columns, strict=True)}
            for row in commonest
        ],
    }


def _scores(scored: Calibration | None) -> dict[str, float] | None:
    keys = ("count", "wrong", "expected_wrong", "log_loss")
    return {key: getattr(scored, key) for key in keys} if scored else None


def _crowd(scenario: Scenario) -> tuple[dict[str, Any], list[str]]:
    """What the Raters view and the view of correlation show."""
    analysis, mass = analyse_crowd(scenario, ignore_progress, scores=True), scenario.interval.mass
    if not (fit := analysis.file.fit):
        return {}, []
    rows = fit.raters.rows(mass) if fit.raters else []
    values = {
        "correlation": fit.correlation,
        "worth": float(worth(typical_readings(analysis.file.patterns), fit.correlation)),
        "raters": [dict(zip(RATER_COLUMNS, row, strict=True)) for row in rows],
        "scores": _scores(analysis.scored),
    }
    lines = ["The crowd is simulated."] * analysis.is_simulated
    lines += [correlation_text(analysis.file)] if fit.crowd else []
    lines += [raters_text(fit.raters, mass)] if fit.raters else []
    truths = "the simulated truths" if analysis.is_simulated else "held-out gold labels"
    lines += [f"Against {truths}: {score_text(analysis.scored)}."] if analysis.scored else []
    return values, lines


def report(scenario: Scenario) -> list[Section]:
    analysis, mass = analyse(scenario), scenario.interval.mass
    patterns = analysis.patterns
    values: dict[str, Any] = {
        "count": patterns.item_count,
        "readings": patterns.trials,
        "successes": patterns.successes,
        "rate": None,
    }
    lines = [verdict(analysis)]
    if isinstance(analysis, FileAnalysis):
        fit = analysis.fit.by_pattern if analysis.fit else None
        values["missing"] = analysis.counts.missing
        values |= asdict(analysis.tally) if analysis.tally else {}
        lines.insert(0, f"{shape_text(patterns)}: {contents_text(analysis.counts)}")
    else:
        fit = analysis.fit
        values["chance_wrong"] = analysis.chosen.chance_wrong
        values["trade"] = [asdict(allocation) for allocation in analysis.trade_off]
    if fit:
        values |= _fit_values(fit, mass)
        lines += summary_lines("rate", fit.rate, mass)
        lines.append(noise_text(scenario.noise, fit))
    if scenario.items.counts or scenario.items.view != "items":
        of_crowd, more = _crowd(scenario)
        values, lines = values | of_crowd, lines + more
    return [Section("Items", {"items": values}, lines)]
