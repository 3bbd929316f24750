"""The Denoising page's part of the report."""

from collections import deque
from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import stated_text
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.comparison import TITLES, Comparison, compare
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines, summary_values
from noisycoin.model.text import formatting

from . import noise_reporting
from .sampler import check_with_sampler
from .sweep import sweep


def _inputs(scenario: Scenario) -> Section:
    data, noise = scenario.data, scenario.noise
    counts = {"trials": data.trials, "successes": data.successes, "missing": data.missing}
    lines = [
        "data: " + ", ".join(f"{name} {count:,}" for name, count in counts.items()),
        f"prior: {formatting.beta_name(scenario.prior.alpha, scenario.prior.beta)}",
        f"false-positive rate: {stated_text(noise.false_positive)}",
        f"false-negative rate: {stated_text(noise.false_negative)}",
    ]
    return Section("Inputs", {"data": counts, "prior": scenario.prior, "noise": noise}, lines)


def _fit_section(key: str, scenario: Scenario, both: Comparison) -> Section:
    mass, readings = scenario.interval.mass, scenario.denoising.next_readings
    values: dict[str, Any]
    if key == "single_bit" and (single := both.single):
        values = {"p_true": single.p_true, "log_odds": single.log_odds}
        values["theta"] = summary_values(single.theta, mass)
        lines = [f"P(T = 1): {formatting.chance(single.log_odds)}"]
        lines += summary_lines("θ", single.theta, mass)
        log_evidence, predictive = single.log_evidence, single.predictive
    elif key == "fresh_bits" and (fresh := both.fresh):
        values = {
            "phi": summary_values(fresh.phi, mass),
            "p_true_given_positive": fresh.p_true_given_positive,
            "p_true_given_negative": fresh.p_true_given_negative,
        }
        imputed = {1: fresh.log_odds_given_positive, 0: fresh.log_odds_given_negative}
        lines = summary_lines("φ", fresh.phi, mass) + [
            f"P(U = 1) behind a {reading}: {formatting.chance(log_odds)}"
            for reading, log_odds in imputed.items()
            if log_odds is not None
        ]
        log_evidence, predictive = fresh.log_evidence, fresh.predictive
    else:
        return Section(TITLES[key], {key: None}, [both.impossibility])
    chances = predictive(readings)
    next_one = float(chances @ range(readings + 1)) / readings
    values |= {"log_evidence": log_evidence, "predictive": chances, "p_next_one": next_one}
    lines.append(f"evidence: {formatting.from_log(log_evidence)}")
    return Section(TITLES[key], {key: values}, lines)


def _verdict(scenario: Scenario, both: Comparison) -> Section:
    channel, data = Channel.of(scenario.noise), scenario.data
    estimate = Channel.classical(scenario.noise).rogan_gladen(data.successes, data.trials)
    values = {
        "log_bayes_factor": both.log_bayes_factor,
        "verdict": both.verdict,
        "rogan_gladen": estimate,
        "tipping_share": channel.tipping_share,
    }
    lines = [both.verdict]
    if estimate is not None:
        lines.append(f"Rogan–Gladen estimate: {formatting.estimate(estimate)}")
    return Section("The two compared", {"comparison": values}, lines)


def _sweep(scenario: Scenario) -> Section:
    lines = sweep(scenario).lines
    values = [
        {"noise": line.noise, "p_true": None if line.log_odds is None else sigmoid(line.log_odds)}
        for line in lines
    ]
    texts = [f"P(T = 1) at noise {formatting.setting(line.noise)}: {line.text}" for line in lines]
    return Section("Noise sweep", {"sweep": values}, texts)


def _sampler(scenario: Scenario) -> Section:
    check = deque(check_with_sampler(scenario), maxlen=1).pop()
    values, lines = {}, [check.sentence]
    for key, symbol, draws in (("single_bit", "θ", check.single), ("fresh_bits", "φ", check.fresh)):
        if draws:
            values[key] = {
                "draws": len(draws.values),
                "mean": float(draws.values.mean()),
                "error": draws.error,
                "standard_error": draws.standard_error,
                "acceptance": draws.acceptance,
            }
            lines.append(f"{symbol}: " + draws.text.replace("\n", "; "))
    return Section("Checked with a sampler", {"sampler": values}, lines)


def report(scenario: Scenario) -> list[Section]:
    both = compare(scenario.prior, scenario.noise, scenario.data)
    sections = [_inputs(scenario), *(_fit_section(key, scenario, both) for key in TITLES)]
    sections.append(_verdict(scenario, both))
    if extra := {"sweep": _sweep, "sampler": _sampler}.get(scenario.denoising.view):
        sections.append(extra(scenario))
    return sections + noise_reporting.report(scenario)
