"""From a file and the flags to a scenario, with no error rate that the user did not give."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict

from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.rate_text import FORMS, parse_rate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import parse_json, read_bytes
from noisycoin.model.files.scenario_file import (
    MAX_MEGABYTES,
    is_scenario_file,
    load_scenario,
    scenario_from,
)
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import read_data_file
from noisycoin.model.items.reliability import (
    RATE_NAMES,
    RateNeeded,
    Reliability,
    StatedRates,
    reliability_of,
)
from noisycoin.model.pages.report import pages_in_use
from noisycoin.model.pages.section import Section
from noisycoin.model.progress import Progress, ignore_progress

from .data_files import add_data_arguments, choices_from, source_section


@dataclass(frozen=True)
class Loaded:
    scenario: Scenario
    reliability: Reliability | None = None
    """Of a data file."""
    sections: tuple[Section, ...] = ()
    """What a command says first: where the error rates come from, and how the file was read."""
    has_data: bool = True
    """False where the items have more readings than the other pages take with uncertain noise."""


def add_input_arguments(parser: ArgumentParser, *, needs_item: bool = False) -> None:
    add = parser.add_argument_group("assumptions").add_argument
    forms = FORMS.replace("%", "%%")
    add("--sensitivity", metavar="RATE", help=f"how often a true 1 reads as 1: {forms}")
    add("--specificity", metavar="RATE", help="how often a true 0 reads as 0")
    add("--scenario", type=Path, metavar="FILE", help="the scenario that gives the prior and noise")
    add_data_arguments(parser, needs_item=needs_item)


def check_not_an_input(output: Path, *inputs: Path | None) -> None:
    for path in filter(None, inputs):
        try:
            is_same = output.samefile(path)
        except OSError:
            continue
        if is_same:
            raise InputError(f"{output}: is also an input; give -o another name")


def flagged_rates(arguments: Namespace) -> StatedRates:
    rates = {}
    for key, name in RATE_NAMES.items():
        try:
            if (text := getattr(arguments, name)) is not None:
                rates[key] = parse_rate(text)
        except InputError as error:
            raise InputError(f"--{name}: {error}") from None
    return rates


def assumed_by(path: Path | None) -> tuple[Scenario, StatedRates, dict[str, object]]:
    """How `--scenario` says to analyse data, and just the rates and ρ that it writes out."""
    content = read_bytes(path, MAX_MEGABYTES) if path else b"{}"
    try:
        given = scenario_from(written := parse_json(content))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    stated = {key: getattr(given.noise, key) for key in written.get("noise", ())}
    if given.page == "prevalence" and given.prevalence.source == "survey":
        stated = asdict(given.prevalence.noise) if "noise" in written.get("prevalence", ()) else {}
    keys = ("correlation", "learn_correlation")
    sets_rho = any(key in written.get("items", ()) for key in keys)
    settings = {f"items.{key}": getattr(given.items, key) for key in keys if sets_rho}
    assumed = Scenario(prior=given.prior, point_null=given.point_null, interval=given.interval)
    return assumed, stated, settings


class Inputs:
    """A command's flags, checked once for all its files."""

    def __init__(self, arguments: Namespace, paths: list[Path]) -> None:
        self._choices, self._flagged = choices_from(arguments), flagged_rates(arguments)
        self._assumed, self._stated, self._settings = assumed_by(arguments.scenario)
        self._page = getattr(arguments, "page", None)
        self._by_rater = "rater" in self._choices.named or getattr(arguments, "by_rater", False)
        if all(map(is_scenario_file, paths)) and (arguments.scenario or self._choices != Choices()):
            subject = f"{paths[0]}: is a scenario" if paths else "no file is given"
            raise InputError(f"{subject}, and the flags are for data files")

    def load(self, path: Path | None, progress: Progress = ignore_progress) -> Loaded:
        """A scenario, a data file, or the defaults."""
        is_data = path and not is_scenario_file(path)
        found = read_data_file(path, self._choices, progress) if path and is_data else None
        scenario = load_scenario(path) if path and not found else self._assumed
        try:
            if not (found and found.data):
                changes = {f"noise.{key}": rate for key, rate in self._flagged.items()}
                if self._page == "prevalence" or "prevalence" in pages_in_use(scenario):
                    changes |= {f"prevalence.{path}": rate for path, rate in changes.items()}
                return Loaded(edited(scenario, changes) if changes else scenario)
            reliability = reliability_of(self._stated | self._flagged, found.items)
            is_long = reliability.noise.is_uncertain and found.data.trials > MAX_UNCERTAIN_TRIALS
            has_data = not (is_long and found.items)
            data = found.data if has_data else {"trials": 0, "successes": 0}
            page = "items" if found.items else "denoising"
            blocks: dict[str, object] = {
                "noise": reliability.noise,
                "data": data,
                "items.counts": found.items,
            }
            if found.items:
                blocks |= reliability.item_settings(by_rater=self._by_rater) | self._settings
            scenario = edited(scenario, {**blocks, "page": page, "prevalence.source": "shared"})
        except RateNeeded as error:
            advice = f"give --{error.name} RATE, which is 1 if the test never errs that way"
            raise InputError(f"{path}: {error}; {advice}") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        advice = " --sensitivity and --specificity state them." * reliability.is_face_value
        values = {"rates_from": {**reliability.sources, "sentence": reliability.sentence}}
        first = Section("Error rates", values, [reliability.sentence + advice])
        return Loaded(scenario, reliability, (first, source_section(found)), has_data)
