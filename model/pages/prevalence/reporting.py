"""The Prevalence page's part of the report."""

from dataclasses import asdict
from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_values
from noisycoin.model.prevalence.estimates import classical_estimates
from noisycoin.model.prevalence.next_tests import USES
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES
from noisycoin.model.text.percentages import decimals_for, per_cent, per_cent_range

from . import words
from .analysis import Analysis, analyse, plan_ahead
from .provenance import borrowed_lines

_LONG_LIST = 12
"""More groups than this are listed last, or they would push the rest off the page."""
ANY_TEST_VIEWS = ("noise", "planning")
"""These show what any test does, even one that is no better than chance."""


def _group_values(found: Analysis, index: int) -> dict[str, Any]:
    group, mass = found.fit.groups[index], found.interval.mass
    _, classical = classical_estimates(found.survey.groups[index], found.survey.noise, mass)
    return {
        "name": group.name,
        "tested": group.tested,
        "positive": group.positive,
        "prevalence": summary_values(group.prevalence, mass),
        "rogan_gladen": classical.value if classical else None,
    }


def _accuracy_values(error_rate: Posterior, mass: float) -> dict[str, Any]:
    low, high = error_rate.equal_tailed(mass)
    return {
        "mean": 1 - error_rate.mean,
        "sd": error_rate.sd,
        "median": 1 - error_rate.median,
        "equal_tailed": (1 - high, 1 - low),
    }


def _estimate(found: Analysis) -> Section:
    values = {"groups": [_group_values(found, i) for i in range(len(found.fit.groups))]}
    lines = [words.answer_with_warning(found)]
    if len(found.fit.groups) > 1:
        lines = words.misfit_lines(found) + borrowed_lines(found.block)
        lines += [
            f"{group.name}: {median} ({found.share}: {interval}), from {words.counts_words(group)}"
            for index, group in enumerate(found.survey.groups)
            for median, interval in [words.estimate_texts(found, index)]
        ]
    elif classical := found.estimates["rogan_gladen"]:
        value = per_cent(classical.value, 1 + decimals_for(classical.width / 4))
        lines.append(
            f"The classical Rogan–Gladen estimate is {value} "
            f"({found.share}: {classical.interval_text})."
        )
    return Section("Prevalence", values, lines)


def _comparison(found: Analysis) -> Section:
    difference, mass = found.difference, found.interval.mass
    if difference is None:
        return Section("", {})
    first, second = (found.fit.groups[index].name for index in found.pair)
    places, heights = difference.curve
    summary = {
        "first": first,
        "second": second,
        "mean": difference.mean,
        "sd": difference.sd,
        "median": difference.median,
        "modes": [float(places[heights.argmax()])],
        "equal_tailed": difference.equal_tailed(mass),
        "highest_density": [difference.shortest(mass)],
        "p_positive": difference.p_positive,
    }
    size, _ = words.difference_texts(found)
    values = {"difference": summary, "log_bayes_factor_common": found.fit.log_bayes_factor_common}
    lines = [f"{second} less {first}: {size}.", words.comparison(found)]
    return Section("The groups compared", values, lines)


def _test(found: Analysis) -> Section:
    values: dict[str, Any] = {"sensitivity": None, "specificity": None}
    lines = []
    for key, posterior in reversed(found.fit.error_rates.items()):
        name, decimals = RATE_NAMES[key], decimals_for(posterior.sd)
        summary = values[name.lower()] = _accuracy_values(posterior, found.interval.mass)
        interval = per_cent_range([summary["equal_tailed"]], decimals)
        lines.append(f"{name}: {per_cent(summary['median'], decimals)} ({found.share}: {interval})")
    return Section("The test, in the light of these results", values, lines)


def _planning(found: Analysis) -> Section:
    planned, size = plan_ahead(found)
    values, lines = None, list(planned.sentences)
    if size:
        together = dict(zip(USES, size.together, strict=True)) if size.together else None
        values = {"width": size.wanted, "subjects_alone": size.subjects_alone, "together": together}
        lines.append(words.sample_size_words(size, found.group.unit))
    return Section("What to test next", {"sample_size": values}, words.misfit_lines(found) or lines)


def survey_sections(scenario: Scenario, *, with_plan: bool = False) -> list[Section]:
    """Planning refits many times, so it is there only if asked for, or on show."""
    block = scenario.prevalence
    found = analyse(scenario, any_test=block.view in ANY_TEST_VIEWS)
    title = "Decisions" + f" for {found.group.name}" * (len(found.fit.groups) > 1)
    decisions = Section(title, {"decisions": asdict(found.decisions)}, words.decision_lines(found))
    sections = [_estimate(found), _comparison(found), _test(found), decisions]
    if len(found.fit.groups) > _LONG_LIST:
        sections.append(sections.pop(0))
    if with_plan or block.view == "planning":
        sections.append(_planning(found))
    return sections


def report(scenario: Scenario) -> list[Section]:
    """The survey's sections, with their values together under the key `prevalence`."""
    sections = survey_sections(scenario)
    values = {key: value for section in sections for key, value in section.values.items()}
    worded = [Section(section.title, {}, section.lines) for section in sections]
    return [*worded, Section("", {"prevalence": values})]
