"""`noisycoin denoise`: each item's chance of being truly 1."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from noisycoin.model.blocks.items import Items
from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import stated_text
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.files.tables.importing import read_data_file
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.items import ITEM_COLUMNS, ItemsFit, fit_items, item_rows
from noisycoin.model.items.calls import tally
from noisycoin.model.pages.report import report_text
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines
from noisycoin.model.text import formatting

from .data_files import add_data_arguments, assumptions_from, choices_from, source_section


def add_arguments(parser: ArgumentParser) -> None:
    purpose = "CSV, TSV, text, xlsx, xls or ods, with a row a reading or a row an item"
    parser.add_argument("data", type=Path, metavar="DATA", help=purpose)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT.csv", help="the file to write"
    )
    add_data_arguments(parser, needs_item=True)


def _check_output(output: Path, inputs: list[Path]) -> None:
    if output.suffix.lower() in (".xlsx", ".xls", ".ods", ".json"):
        raise InputError(f"{output}: the output is CSV; give -o a name that ends in .csv")
    for path in inputs:
        try:
            is_same = output.samefile(path)
        except OSError:
            continue
        if is_same:
            raise InputError(f"{output}: is also an input; give -o another name")


def _result_section(assumed: Scenario, fit: ItemsFit) -> Section:
    prior, noise, sure = assumed.prior, assumed.noise, Items().sure
    rates = [
        "learnt, from " * isinstance(rate, UncertainRate) + stated_text(rate)
        for rate in (noise.false_positive, noise.false_negative)
    ]
    calls, items = tally(fit.by_pattern, sure), len(fit.pattern_of)
    lines = [
        f"Prior {formatting.beta_name(prior.alpha, prior.beta)}; false positives {rates[0]}; "
        f"false negatives {rates[1]}. --scenario FILE sets these.",
        *summary_lines("Rate of true items", fit.rate, assumed.interval.mass),
        f"Likelier to be 1 than 0: {calls.called_one:,} of {items:,}. "
        f"Less than {formatting.percent(sure)} sure either way: {calls.doubtful:,}.",
    ]
    return Section("Items", {}, lines)


def run(arguments: Namespace) -> None:
    _check_output(arguments.output, [*filter(None, [arguments.data, arguments.scenario])])
    assumed = assumptions_from(arguments)
    found = read_data_file(arguments.data, choices_from(arguments))
    assert found.items is not None
    try:
        fit = fit_items(assumed.prior, assumed.noise, found.items)
    except InputError as error:
        raise InputError(f"{arguments.data}: {error}") from None
    write_bytes(arguments.output, csv_bytes(ITEM_COLUMNS, item_rows(found.items, fit)))
    print(report_text([source_section(found), _result_section(assumed, fit)]))
    print(f"\nWrote {formatting.counted(len(found.items.names), 'item')} to {arguments.output}.")
