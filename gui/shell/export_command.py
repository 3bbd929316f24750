"""`noisycoin export`: a page's figure, numbers or report, with no display."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from noisycoin.gui.document import Document
from noisycoin.gui.export.outputs import (
    FIGURE_KINDS,
    REPORT_KINDS,
    figure_file,
    kind_of,
    report_file,
)
from noisycoin.gui.pages import built, empty_page
from noisycoin.gui.pages.page import Page
from noisycoin.gui.widgets.card import Card
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import PageName, Scenario
from noisycoin.model.commands.assumptions import Inputs, add_input_arguments, check_not_an_input
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.files.migrations import moved_view
from noisycoin.model.pages.denoising.views import showing
from noisycoin.model.pages.report import page_sections, report_text, story_sections
from noisycoin.model.pages.section import Section

from .application import start_qt


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    purpose = "a scenario (.json), a data file, or a lesson (.toml) for slides; else the defaults"
    add("file", nargs="?", type=Path, metavar="FILE", help=purpose)
    pages = get_args(PageName)
    add("--page", choices=pages, metavar="PAGE", help=f"{', '.join(pages)}; else the scenario's")
    add("--view", help="one of the page's views; else the scenario's")
    kinds = "a figure as .png, .svg or .pdf, or its numbers as .csv"
    add("-o", "--output", required=True, type=Path, metavar="OUT", help=kinds)
    add("--dark", action="store_true", help="draw the figure in the dark theme")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--plot", help="just one plot: its name, or its position from 1")
    add("--report", action="store_true", help="the one-page report as .pdf, or a summary as .csv")
    add("--lesson", type=int, metavar="NUMBER", help="a built-in lesson, as a .pdf of slides")
    add_input_arguments(parser)


def _start_without_display() -> None:
    # A desktop's theme or input method would look for the display by itself.
    for name in ("QT_QPA_PLATFORMTHEME", "QT_IM_MODULE", "QT_STYLE_OVERRIDE"):
        os.environ.pop(name, None)
    # Windows needs no display, and its offscreen platform has no fonts.
    start_qt("-platform", "windows" if sys.platform == "win32" else "offscreen")


def _choose_view(page: Page, view: str) -> None:
    if view not in page.view_titles:
        raise InputError(f"--view: {page.objectName()} has {', '.join(page.view_titles)}")
    if len(page.view_titles) > 1:
        page.document.edit({f"{page.block}.view": view})


def _card(page: Page, wanted: str) -> Card:
    cards = page.view.grid.framed.cards
    for position, card in enumerate(cards, 1):
        if wanted in (str(position), card.objectName()):
            return card
    raise InputError(f"--plot: this view has {', '.join(card.objectName() for card in cards)}")


def _export_slides(arguments: Namespace) -> None:
    from noisycoin.gui.teaching.lessons.slides import slides_pdf
    from noisycoin.model.teaching.lessons.reading import built_in_files, load_lesson

    add_arguments(parser := ArgumentParser())
    path, usual = arguments.file, vars(parser.parse_args(["-o", "OUT"]))
    for key in sorted(usual.keys() - {"file", "output", "dark", "lesson"}):
        if getattr(arguments, key) != usual[key]:
            raise InputError(f"--{key.replace('_', '-')} does not apply to a lesson's slides")
    if arguments.lesson is not None:
        files = built_in_files()
        if path or not 1 <= arguments.lesson <= len(files):
            raise InputError(f"--lesson takes a number from 1 to {len(files)}, in place of a FILE")
        path = files[arguments.lesson - 1]
    kind_of(arguments.output, ("pdf",))
    check_not_an_input(arguments.output, path)
    lesson = load_lesson(path)
    _start_without_display()
    write_bytes(arguments.output, slides_pdf(lesson, arguments.dark))


def write_report(scenario: Scenario, sections: list[Section], output: Path) -> None:
    """The PDF report of the page and view that a scenario opens on."""
    _start_without_display()
    document = Document()
    document.load(scenario, None)
    page = built(empty_page(document, scenario.page))
    page.view.refresh(wait=True)
    write_bytes(output, report_file(page, story_sections(scenario) + sections, "pdf"))


def _content(page: Page, arguments: Namespace, kind: str) -> bytes:
    document, name = page.document, page.objectName()
    if arguments.view:
        _choose_view(page, arguments.view)
    if arguments.plot:
        document.show(showing(replace(document.scenario, page=name), [arguments.plot]))
    try:
        page.view.refresh(wait=True)
        sections = page_sections(document.scenario, name) if arguments.report else []
    except InputError as error:
        raise InputError(f"{arguments.file or name}: {error}") from None
    if arguments.report:
        return report_file(page, story_sections(document.scenario) + sections, kind)
    card = _card(page, arguments.plot) if arguments.plot else None
    return figure_file(page, card, kind, arguments.dark)


def run(arguments: Namespace) -> None:
    if arguments.lesson is not None or (arguments.file or Path()).suffix.lower() == ".toml":
        _export_slides(arguments)
        return
    kind = kind_of(arguments.output, REPORT_KINDS if arguments.report else FIGURE_KINDS)
    loaded = Inputs(arguments, [*filter(None, [arguments.file])]).load(arguments.file)
    scenario = loaded.scenario
    check_not_an_input(arguments.output, arguments.file, arguments.scenario)
    name = arguments.page or scenario.page
    if name == "denoising" and (moved := moved_view(name, arguments.view)):
        scenario, name = edited(scenario, moved), "prevalence"
    _start_without_display()
    document = Document()
    document.load(scenario, None)
    page = built(empty_page(document, name))
    try:
        content = _content(page, arguments, kind)
    finally:
        page.deleteLater()  # Its buttons' slots can keep it alive.
    write_bytes(arguments.output, content)
    if loaded.sections:
        print(report_text(list(loaded.sections)))
