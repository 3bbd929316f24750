"""`noisycoin report`: the numbers of scenarios."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from ..errors import InputError
from ..report import report_sections, report_text, report_values
from ..scenario_file import load_scenario


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--all", action="store_true", help="include the pages left at defaults")


def run(arguments: Namespace) -> None:
    for path in arguments.files:
        scenario = load_scenario(path)
        try:
            sections = report_sections(scenario, every_page=arguments.all)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if arguments.json:
            print(msgspec.json.encode({"file": str(path), **report_values(sections)}).decode())
        else:
            print(f"{path}\n\n{report_text(sections)}\n")
