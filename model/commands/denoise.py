"""`noisycoin denoise`: each item's chance of being truly 1."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from noisycoin.model.blocks.items import Items
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.items import ITEM_COLUMNS, ItemsFit, fit_items, item_rows
from noisycoin.model.items.calls import tally
from noisycoin.model.items.repeats_check import contradiction
from noisycoin.model.pages.items.words import noise_text
from noisycoin.model.pages.report import report_text
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines
from noisycoin.model.text import formatting

from .assumptions import Inputs, add_input_arguments, check_not_an_input


def add_arguments(parser: ArgumentParser) -> None:
    purpose = "CSV, TSV, text, xlsx, xls or ods, with a row a reading or a row an item"
    parser.add_argument("data", type=Path, metavar="DATA", help=purpose)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT.csv", help="the file to write"
    )
    add_input_arguments(parser, needs_item=True)


def _result_section(assumed: Scenario, fit: ItemsFit) -> Section:
    prior, noise, sure = assumed.prior, assumed.noise, Items().sure
    calls, items = tally(fit.by_pattern, sure), len(fit.pattern_of)
    lines = [
        f"Prior {formatting.beta_name(prior.alpha, prior.beta)}.",
        noise_text(noise, fit.by_pattern),
        *summary_lines("Rate of true items", fit.rate, assumed.interval.mass),
        contradiction(noise, fit.by_pattern)
        or f"Likelier to be 1 than 0: {calls.called_one:,} of {items:,}. "
        f"Less than {formatting.percent(sure)} sure either way: {calls.doubtful:,}.",
    ]
    return Section("Items", {}, lines)


def run(arguments: Namespace) -> None:
    if arguments.output.suffix.lower() in (".xlsx", ".xls", ".ods", ".json"):
        raise InputError(f"{arguments.output}: the output is CSV; give -o a name that ends in .csv")
    check_not_an_input(arguments.output, arguments.data, arguments.scenario)
    loaded = Inputs(arguments, [arguments.data]).load(arguments.data)
    assumed, items = loaded.scenario, loaded.scenario.items.counts
    assert items and loaded.reliability, "--item is required, and is only for data files"
    if loaded.reliability.is_face_value:
        raise InputError(
            f"{arguments.data}: the error rates are not stated, and it takes several items with "
            "repeats to learn them; give --sensitivity RATE and --specificity RATE"
        )
    try:
        fit = fit_items(assumed.prior, assumed.noise, items)
    except InputError as error:
        raise InputError(f"{arguments.data}: {error}") from None
    write_bytes(arguments.output, csv_bytes(ITEM_COLUMNS, item_rows(items, fit)))
    print(report_text([*loaded.sections, _result_section(assumed, fit)]))
    print(f"\nWrote {formatting.counted(len(items.names), 'item')} to {arguments.output}.")
