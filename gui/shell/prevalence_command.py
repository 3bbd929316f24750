"""`noisycoin prevalence`, with its report as a PDF. Only that loads Qt."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from noisycoin.model.commands import prevalence
from noisycoin.model.commands.assumptions import check_not_an_input
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import is_scenario_file, save_scenario


def add_arguments(parser: ArgumentParser) -> None:
    prevalence.add_arguments(parser)
    purpose = "also write the one-page report as .pdf, or a scenario for the window as .json"
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=purpose)


def run(arguments: Namespace) -> None:
    if output := arguments.output:
        if output.suffix.lower() not in (".pdf", ".json"):
            raise InputError(f"{output}: the name must end in .pdf or .json")
        check_not_an_input(output, arguments.file, arguments.scenario)
    scenario, sections = prevalence.analysed(arguments)
    if output and is_scenario_file(output):
        save_scenario(output, scenario)
    elif output:
        from .export_command import write_report

        write_report(scenario, sections, output)
    prevalence.show(sections, as_json=arguments.json)
