"""`noisycoin prevalence`: the true prevalence behind an imperfect test's results."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.paths import Parameter, edited, parameter
from noisycoin.model.blocks.prevalence import SurveyRow, check_survey
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import is_scenario_file, load_scenario
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import read_data_file
from noisycoin.model.files.tables.survey import survey_rows
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.reporting import survey_sections
from noisycoin.model.pages.report import report_text, report_values
from noisycoin.model.pages.section import Section
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES
from noisycoin.model.prevalence.survey import Survey, shown_by_gold
from noisycoin.model.text.parsing import parse_number

from .assumptions import add_input_arguments, assumed_by, flagged_rates
from .data_files import choices_from, source_section


def add_arguments(parser: ArgumentParser) -> None:
    purpose = "results as CSV, TSV, text, xlsx, xls or ods, or a scenario (.json)"
    parser.add_argument("file", nargs="?", type=Path, metavar="DATA", help=purpose)
    parser.epilog = "With no file, --tested and --positive are numbers."
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add = parser.add_argument_group("the survey").add_argument
    add("--group", metavar="COLUMN", help="rows of one name make a group")
    add("--pool-size", metavar="COLUMN|NUMBER", help="each reading is of a pool of this many")
    add("--gold", metavar="COLUMN", help="the truth, where it is known; blank elsewhere")
    add("--threshold", metavar="SHARE", help="give the chance that prevalence is under this")
    add("--width", metavar="SHARE", help="say how many more tests bring the interval to this width")
    add("--title", help="the title of the report")
    add_input_arguments(parser)


def _number(flag: str, text: str, declared: Parameter) -> Any:
    try:
        return parse_number(text, declared)
    except InputError as error:
        raise InputError(f"--{flag}: {error}") from None


def _typed_row(arguments: Namespace, choices: Choices, pool_size: int) -> SurveyRow:
    counts = dict(choices.named)
    if (
        counts.keys() - {"tested", "positive", "negative"}
        or replace(choices, named={}) != Choices()
    ):
        raise InputError("no file is given, and some of the flags are for data files")
    if "positive" not in counts or len(counts) != 2:
        raise InputError("give a data file, or --positive and --tested as numbers")
    numbers = {key: _number(key, text, parameter("data.trials")) for key, text in counts.items()}
    positive = numbers["positive"]
    try:
        tested = numbers["tested"] if "tested" in numbers else positive + numbers["negative"]
        return SurveyRow("all", tested, positive, pool_size)
    except ValueError as error:
        raise InputError(f"--positive: {error}") from None


def _noise(stated: dict[str, float | UncertainRate], rows: tuple[SurveyRow, ...]) -> Noise:
    """A rate that is not stated must be shown by a gold subset, and then starts out flat."""
    shown = shown_by_gold(rows)
    names = {key: name.lower() for key, name in reversed(RATE_NAMES.items())}
    if lacking := [
        f"--{name}" for key, name in names.items() if key not in stated and not shown[name]
    ]:
        raise InputError(
            f"prevalence depends on the test, so give {' and '.join(lacking)}: "
            "a RATE such as 0.95, 103/122 or 0.6..1, or 1 if the test never errs that way"
        )
    return Noise(**{key: stated.get(key, UncertainRate()) for key in names})


def _given(arguments: Namespace) -> tuple[Scenario, Noise, tuple[SurveyRow, ...], list[Section]]:
    path, choices, flagged = arguments.file, choices_from(arguments), flagged_rates(arguments)
    named = {
        key: given for key in ("group", "gold") if (given := getattr(arguments, key)) is not None
    }
    pool_size, pools = 1, arguments.pool_size
    if pools is not None and (
        path is None or pools.strip().lstrip("-").replace(".", "").isdecimal()
    ):
        pool_size = _number("pool-size", pools, parameter("pool_size", SurveyRow))
    elif pools is not None:
        named["pool-size"] = pools
    choices = replace(choices, named={**choices.named, **named})
    if choices.as_items:
        raise InputError("--item: prevalence takes one reading of each subject; see `denoise`")
    if path and is_scenario_file(path):
        if choices != Choices() or arguments.scenario or pools is not None:
            raise InputError(f"{path}: is a scenario, and the flags are for data files")
        survey = Survey.of(scenario := load_scenario(path))
        return scenario, msgspec.structs.replace(survey.stated, **flagged), survey.rows, []
    scenario, stated, _ = assumed_by(arguments.scenario)
    if path is None:
        rows: tuple[SurveyRow, ...] = (_typed_row(arguments, choices, pool_size),)
        return scenario, _noise({**stated, **flagged}, rows), rows, []
    found = read_data_file(path, choices)
    assert found.readings
    try:
        rows = survey_rows(found.readings, choices.meanings, pool_size)
        return scenario, _noise({**stated, **flagged}, rows), rows, [source_section(found)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def analysed(arguments: Namespace) -> tuple[Scenario, list[Section]]:
    """The scenario that the arguments describe, and its report."""
    scenario, noise, rows, source = _given(arguments)
    block: dict[str, object] = {"source": "survey", "noise": noise, "rows": rows}
    block["view"] = "estimate" if len({row.name for row in rows}) == 1 else "groups"
    for flag, key in (("threshold", "threshold"), ("width", "wanted_width")):
        if (text := getattr(arguments, flag)) is not None:
            block[key] = _number(flag, text, parameter(f"prevalence.{key}"))
    try:
        check_survey(noise, rows)
        changes = {f"prevalence.{key}": value for key, value in block.items()}
        scenario = edited(
            scenario, {"page": "prevalence", "title": arguments.title or scenario.title, **changes}
        )
        survey = Survey.of(scenario)
        inputs = Section("Inputs", {}, words.data_lines(survey) + words.input_lines(survey))
        return scenario, [
            *survey_sections(scenario, with_plan=arguments.width is not None),
            inputs,
            *source,
        ]
    except (InputError, ValueError) as error:
        raise InputError(f"{arguments.file}: {error}" if arguments.file else str(error)) from None


def show(sections: list[Section], *, as_json: bool) -> None:
    print(
        msgspec.json.encode(report_values(sections)).decode() if as_json else report_text(sections)
    )
