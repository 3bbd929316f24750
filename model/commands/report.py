"""`noisycoin report`: the numbers of scenarios and data files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from noisycoin.model.errors import InputError
from noisycoin.model.pages.report import page_sections, report_sections, report_text, report_values
from noisycoin.model.pages.section import Section

from .assumptions import Inputs, add_input_arguments


def add_arguments(parser: ArgumentParser) -> None:
    purpose = "a scenario (.json), or data as CSV, TSV, text, xlsx, xls or ods"
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=purpose)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--all", action="store_true", help="include the pages left at defaults")
    add_input_arguments(parser)


def _sections(path: Path, inputs: Inputs, every_page: bool) -> list[Section]:
    loaded = inputs.load(path)
    scenario, first = loaded.scenario, list(loaded.sections)
    is_learned = loaded.reliability and "learned" in loaded.reliability.sources.values()
    try:
        if loaded.has_data and (every_page or not is_learned):
            return first + report_sections(scenario, every_page=every_page)
        # Pooled, the readings say nothing of their rates, and would seem to contradict the items.
        items = scenario.items.counts
        assert items
        trials, successes = sum(items.readings), sum(items.successes)
        counts = {"trials": trials, "successes": successes, "missing": items.missing}
        used = Section("", {"data": counts, "prior": scenario.prior, "noise": scenario.noise})
        return [*first, used, *page_sections(scenario, "items")]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def run(arguments: Namespace) -> None:
    """A bad file does not stop the others."""
    inputs = Inputs(arguments, arguments.files)
    problems = []
    for path in arguments.files:
        try:
            sections = _sections(path, inputs, arguments.all)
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
