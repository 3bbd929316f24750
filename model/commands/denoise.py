"""`noisycoin denoise`: each item's chance of being truly 1."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from noisycoin.model.blocks.paths import edited, parameter
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.items import ITEM_COLUMNS, item_rows
from noisycoin.model.items.fit import is_unpinned
from noisycoin.model.items.raters import RATER_COLUMNS
from noisycoin.model.items.repeats_check import contradiction
from noisycoin.model.pages.items import crowd_words
from noisycoin.model.pages.items.analysis import CrowdAnalysis, analyse_crowd
from noisycoin.model.pages.items.words import UNPINNED, noise_text
from noisycoin.model.pages.report import report_text
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting
from noisycoin.model.text.parsing import parse_number

from .assumptions import Inputs, add_input_arguments, check_not_an_input


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    purpose = "CSV, TSV, text, xlsx, xls or ods, with a row a reading or a row an item"
    add("data", type=Path, metavar="DATA", help=purpose)
    add("-o", "--output", type=Path, required=True, metavar="OUT.csv", help="the file to write")
    add("--raters-output", type=Path, metavar="OUT.csv", help="a file for each rater's rates")
    add("--correlation", metavar="RHO", help="of the errors within an item: 0 to 1, or learn")
    add_input_arguments(parser, needs_item=True)


@contextmanager
def _terminal_progress() -> Iterator[Progress]:
    """A percentage on standard error, where that is a terminal. It is wiped at the end."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield ignore_progress
        return
    shown = -1

    def show(share: float) -> None:
        nonlocal shown
        if int(100 * share) > shown:
            shown = int(100 * share)
            print(f"\rWorking: {shown}%", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(f"\r{' ' * 14}\r", end="", file=sys.stderr, flush=True)


def _correlation_settings(text: str | None) -> dict[str, object]:
    if text is None:
        return {}
    try:
        rho = 0.0 if text == "learn" else parse_number(text, parameter("items.correlation"))
    except InputError as error:
        raise InputError(f"--correlation: {error}") from None
    return {"items.correlation": rho, "items.learn_correlation": text == "learn"}


def _result_section(assumed: Scenario, analysis: CrowdAnalysis) -> Section:
    prior, noise, mass, file = assumed.prior, assumed.noise, assumed.interval.mass, analysis.file
    assert file.fit and file.tally
    fit, calls = file.fit, file.tally
    lines = [
        UNPINNED + " Use --sensitivity and --specificity, and --by-rater if the tests differ."
        if is_unpinned(noise, file.counts)
        else "",
        f"Prior {formatting.beta_name(prior.alpha, prior.beta)}.",
        noise_text(noise, fit.by_pattern),
        crowd_words.accuracy_text(fit, mass),
        "The columns are taken to share these rates; --by-rater gives each its own."
        if file.counts.raters and noise.is_uncertain and not fit.raters
        else "",
        *(crowd_words.raters_lines(fit.raters, mass) if fit.raters else ()),
        crowd_words.correlation_text(file) if fit.crowd else "",
        *summary_lines("Rate of true items", fit.rate, mass),
        contradiction(noise, fit.by_pattern)
        or f"Likelier to be 1 than 0: {calls.called_one:,} of {len(fit.pattern_of):,}. "
        f"Less than {formatting.percent(assumed.items.sure)} sure either way: {calls.doubtful:,}. "
        f"Expected wrong calls: {formatting.number(calls.expected_wrong)}.",
        f"Gold labels, held out: {crowd_words.score_text(analysis.scored)}."
        if analysis.scored
        else "",
        crowd_words.next_readings_text(file),
    ]
    return Section("Items", {}, list(filter(None, lines)))


def _check_outputs(arguments: Namespace) -> None:
    outputs: list[Path] = list(filter(None, (arguments.output, arguments.raters_output)))
    for output in outputs:
        if output.suffix.lower() in (".xlsx", ".xls", ".ods", ".json"):
            raise InputError(f"{output}: the output is CSV; give -o a name that ends in .csv")
        check_not_an_input(output, arguments.data, arguments.scenario)
    if len({output.resolve() for output in outputs}) < len(outputs):
        raise InputError(f"{outputs[1]}: is also the file of items; give it another name")


def run(arguments: Namespace) -> None:
    _check_outputs(arguments)
    settings = _correlation_settings(arguments.correlation)
    with _terminal_progress() as progress:
        inputs = Inputs(arguments, [arguments.data])
        loaded = inputs.load(arguments.data, stage(progress, 0, 0.3))
        assumed = edited(loaded.scenario, settings)
        assert loaded.reliability, "--item is required, and is only for data files"
        if loaded.reliability.is_face_value:
            raise InputError(
                f"{arguments.data}: the error rates are not stated, and it takes several items "
                "with repeats to learn them; give --sensitivity RATE and --specificity RATE"
            )
        analysis = analyse_crowd(assumed, stage(progress, 0.3, 1), scores=True)
    counts, fit = analysis.file.counts, analysis.file.fit
    if not fit:
        raise InputError(f"{arguments.data}: {analysis.file.refusal}")
    if arguments.raters_output:
        if not fit.raters:
            raise InputError(
                f"{arguments.data}: --raters-output needs raters with rates of their own; "
                "give --rater COLUMN or --by-rater, and leave a rate unstated or give it a prior"
            )
        rows = fit.raters.rows(assumed.interval.mass)
        write_bytes(arguments.raters_output, csv_bytes(RATER_COLUMNS, rows))
    write_bytes(arguments.output, csv_bytes(ITEM_COLUMNS, item_rows(counts, fit)))
    print(report_text([*loaded.sections, _result_section(assumed, analysis)]))
    print(f"\nWrote {formatting.counted(len(counts.names), 'item')} to {arguments.output}.")
