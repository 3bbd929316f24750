"""The actions whose code loads on first use, which keeps it off the start-up path."""

from pathlib import Path

from PySide6.QtCore import QPoint

from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.widgets.card import Card
from noisycoin.model.files.disk import RESOURCES


def save_page(window: PageWindow) -> None:
    from noisycoin.gui.export import actions

    actions.save_page(window)


def save_report(window: PageWindow) -> None:
    from noisycoin.gui.export import actions

    actions.save_report(window)


def copy_page(window: PageWindow) -> None:
    from noisycoin.gui.export import actions

    actions.copy_page(window)


def show_numbers(window: PageWindow) -> None:
    from noisycoin.gui.export import actions

    actions.show_numbers(window)


def show_plot_menu(window: PageWindow, card: Card, global_point: QPoint) -> None:
    from noisycoin.gui.export import actions

    actions.plot_menu(window, card, global_point)


def toggle_lessons(window: PageWindow) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.toggle_panel(window)


def next_step(window: PageWindow) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.next_step(window)


def previous_step(window: PageWindow) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.previous_step(window)


def open_lesson(window: PageWindow) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.open_lesson(window)


def open_lesson_file(window: PageWindow, path: Path) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.open_lesson_file(window, path)


def take_tour(window: PageWindow) -> None:
    open_lesson_file(window, RESOURCES / "tour.toml")


def build_lesson(window: PageWindow) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.build_lesson(window)


def export_slides(window: PageWindow) -> None:
    from noisycoin.gui.teaching import lessons

    lessons.export_slides(window)


def make_sheets(window: PageWindow) -> None:
    from noisycoin.gui.teaching import exercises

    exercises.make_sheets(window)


def show_help(window: PageWindow, topic: str | None) -> None:
    from noisycoin.gui import help

    help.show_topic(window, topic)
