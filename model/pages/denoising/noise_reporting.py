"""The report's section on uncertain noise."""

from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.uncertain.latent_counts import is_quick
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import brief_text
from noisycoin.model.prevalence.estimates import NAMES
from noisycoin.model.prevalence.fit import fit_survey
from noisycoin.model.prevalence.next_tests import USES
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES, analyse_noise
from noisycoin.model.prevalence.planning import Plan, plan
from noisycoin.model.prevalence.survey import Survey


def _rate_values(rate: Posterior, mass: float) -> dict[str, Any]:
    interval = rate.equal_tailed(mass).pieces[0]
    return {"mean": rate.mean, "sd": rate.sd, "median": rate.median, "equal_tailed": interval}


def _plan_values(found: Plan) -> dict[str, Any]:
    widths, tests = found.widths, found.next_tests
    return {
        "width": widths.now,
        "floor": widths.limiting_width,
        "trials": widths.trials,
        "widths": widths.widths,
        "expected_sd": {use: tests.expected_sd(use) for use in USES},
        "sd_cut": {use: tests.sd_cut(use) for use in USES},
        "best": tests.best,
    }


def report(scenario: Scenario) -> list[Section]:
    """Planning refits many times, so a large study has it only if it opens on that view."""
    if not scenario.noise.is_uncertain:
        return []
    survey, mass, page = Survey.of_readings(scenario), scenario.interval.mass, scenario.prevalence
    found = analyse_noise(fit_survey(survey), 0, scenario.interval)
    values: dict[str, Any] = dict.fromkeys(RATE_NAMES)
    lines = []
    for key, rate in found.rates.items():
        values[key] = _rate_values(rate.posterior, mass)
        lines.append(
            f"{key.replace('_', '-').capitalize()} rate: {brief_text(rate.posterior, mass)}"
        )
    values["estimates"] = dict.fromkeys(NAMES)
    for key, estimate in found.estimates.items():
        if estimate:
            values["estimates"][key] = {"value": estimate.value, "interval": estimate.pieces}
            lines.append(f"{NAMES[key]}: {estimate.value_text} ({estimate.interval_text})")
    values["conflicts"], values["planning"] = found.conflicts, None
    lines += found.conflicts
    if is_quick(scenario.noise, scenario.data) or (page.source, page.view) == (
        "shared",
        "planning",
    ):
        planned = plan(fit_survey(survey), 0, mass)
        values["planning"] = _plan_values(planned)
        lines += planned.sentences
    return [Section("Uncertain noise", {"uncertain_noise": values}, lines)]
