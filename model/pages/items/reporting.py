"""The Items page's part of the report."""

from dataclasses import asdict
from typing import Any

from scipy.special import expit

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items.result import PatternFit
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines, summary_values

from .analysis import FileAnalysis, analyse
from .words import contents_text, noise_text, shape_text, verdict

_MOST_PATTERNS = 100


def _fit_values(fit: PatternFit, mass: float) -> dict[str, Any]:
    patterns = fit.patterns
    columns = (patterns.readings, patterns.ones, patterns.items, expit(fit.log_odds))
    commonest = (-patterns.items).argsort(kind="stable")[:_MOST_PATTERNS]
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
    return [Section("Items", {"items": values}, lines)]
