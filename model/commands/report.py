"""`noisycoin report`: the numbers of scenarios and data files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import is_scenario_file, load_scenario
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import read_data_file
from noisycoin.model.pages.report import report_sections, report_text, report_values
from noisycoin.model.pages.section import Section

from .data_files import add_data_arguments, assumptions_from, choices_from, source_section


def add_arguments(parser: ArgumentParser) -> None:
    purpose = "a scenario (.json), or data as CSV, TSV, text, xlsx, xls or ods"
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=purpose)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--all", action="store_true", help="include the pages left at defaults")
    add_data_arguments(parser, needs_item=False)


def _sections(path: Path, choices: Choices, assumed: Scenario, every_page: bool) -> list[Section]:
    if is_scenario_file(path):
        scenario, changes, source = load_scenario(path), {}, []
    else:
        found = read_data_file(path, choices)
        changes = {"data": found.data, "items.counts": found.items}
        scenario, source = assumed, [source_section(found)]
    try:
        return source + report_sections(edited(scenario, changes), every_page=every_page)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def run(arguments: Namespace) -> None:
    """A bad file does not stop the others."""
    choices, assumed = choices_from(arguments), assumptions_from(arguments)
    if all(map(is_scenario_file, arguments.files)) and (arguments.scenario or choices != Choices()):
        raise InputError(f"{arguments.files[0]}: is a scenario, and the flags are for data files")
    problems = []
    for path in arguments.files:
        try:
            sections = _sections(path, choices, assumed, arguments.all)
        except InputError as error:
            problems.append(str(error))
            continue
        # A file's name need not be valid Unicode.
        name = str(path).encode(errors="replace").decode()
        if arguments.json:
            print(msgspec.json.encode({"file": name, **report_values(sections)}).decode())
        else:
            print(f"{name}\n\n{report_text(sections)}\n")
    if problems:
        raise InputError("\nnoisycoin: ".join(problems))
