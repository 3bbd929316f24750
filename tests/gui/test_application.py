import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMessageBox, QWidgetItem
from shiboken6 import Shiboken

from noisycoin.gui import document
from noisycoin.gui.pages.denoising import models
from noisycoin.gui.shell.exception_hook import install_exception_hook
from noisycoin.gui.shell.recent_files import recent_files
from noisycoin.gui.shell.window import MainWindow
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.dialogs import Button
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.examples import examples
from noisycoin.model.files.scenario_file import load_scenario, save_scenario
from tests.gui.user import LEFT

ROOT = Path(__file__).parents[2]
OTHER = edited(Scenario(), {"prior.beta": 9})


def pressing(button):
    return lambda box: QTest.mouseClick(box.button(button), LEFT)


def naming(path):
    def reply(dialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    return reply


def complaint(user):
    (box,) = [box for box in user.window.findChildren(QMessageBox) if box.isVisible()]
    text = box.text()
    box.close()
    user.window.activateWindow()
    QApplication.processEvents()
    return text


def menu(user, title):
    found = next(each for each in user.window.findChildren(QMenu) if each.title() == title)
    found.aboutToShow.emit()
    return found


@pytest.fixture
def saved(tmp_path):
    save_scenario(tmp_path / "saved.json", OTHER)
    return tmp_path / "saved.json"


def test_saving_keeps_a_number_that_is_still_being_typed(user, saved):
    user.window.files.open(saved)
    field = user.find("prior.alpha")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "42")
    user.press("Ctrl+S")
    assert load_scenario(saved).prior.alpha == 42
    assert not user.window.isWindowModified()


def test_save_as_adds_the_suffix_and_remembers_the_page(user, tmp_path):
    user.go("many-tosses")
    user.answer(naming(tmp_path / "talk"))
    user.press("Ctrl+S")
    assert load_scenario(tmp_path / "talk.json").page == "many-tosses"
    assert recent_files() == [tmp_path / "talk.json"]


def test_open_and_open_recent(user, saved):
    user.answer(naming(saved))
    user.press("Ctrl+O")
    assert user.scenario == OTHER
    user.window.files.start_from(Scenario())
    menu(user, "Open &recent").actions()[0].trigger()
    assert user.scenario == OTHER


def test_a_dropped_scenario_opens(user, saved):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(saved)])
    rest = Qt.DropAction.CopyAction, content, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(600, 300), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(600, 300), *rest))
    user.wait_until(lambda: user.scenario == OTHER, seconds=10)


def test_a_bad_file_is_named_and_the_work_stays(user, saved):
    user.type("prior.alpha", 3)
    saved.write_text('{"prior": {"<b>alfa": 1}}')
    user.window.files.open(saved)
    assert "`prior.<b>alfa`" in complaint(user)
    assert user.scenario.prior.alpha == 3


@pytest.mark.parametrize("button", [Button.Cancel, Button.Discard, Button.Save])
def test_closing_asks_about_changes(user, saved, button):
    user.window.files.open(saved)
    user.type("prior.alpha", 3)
    assert user.window.isWindowModified()
    user.answer(pressing(button))
    assert user.window.close() == (button != Button.Cancel)
    assert load_scenario(saved).prior.alpha == (3 if button == Button.Save else 1)


def test_a_failed_save_keeps_the_window_open(user, saved):
    user.window.files.open(saved)
    user.type("prior.alpha", 3)
    saved.unlink()
    saved.mkdir()
    user.answer(pressing(Button.Save))
    assert not user.window.close()
    assert "cannot be written" in complaint(user)


def test_looking_around_is_no_change(user):
    user.go("denoising", "sweep")
    user.go("bayes-rule")
    assert not user.window.isWindowModified()
    assert not user.document.history.canUndo()


def test_reset_can_be_undone(user):
    user.type("prior.beta", 9)
    user.press("Ctrl+R")
    assert user.scenario == Scenario()
    user.press("Ctrl+Z")
    assert user.scenario == OTHER


def test_undoing_everything_restores_the_start_even_past_the_limit(user):
    for step in range(document.UNDO_STEPS + 20):
        user.document.edit({"prior.alpha": 2 + step})
    user.document.history.setIndex(0)
    assert user.scenario == Scenario()


def test_every_example_opens_and_draws(user):
    for example in examples():
        (action,) = [a for a in menu(user, "E&xamples").actions() if a.text() == example.title]
        action.trigger()
        user.settle()
        assert (user.scenario, user.window.page_name) == (example.scenario, example.scenario.page)
        banner = user.find("story-banner")
        assert (banner.title.text(), banner.story.text()) == (example.title, example.note)
        assert user.window.notice.isHidden()
        assert all(card.chart.marks or card.chart.message for card in user.view.cards)


@pytest.mark.qt_no_exception_capture
def test_a_fault_is_shown_and_logged_and_the_work_can_be_saved(
    user, saved, own_folder, monkeypatch
):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    install_exception_hook(user.window)
    user.window.files.open(saved)
    user.settle()
    monkeypatch.setattr(models, "posterior_charts", lambda result: 1 / 0)
    user.type("prior.alpha", 3)
    assert "ZeroDivisionError" in complaint(user)
    assert "ZeroDivisionError" in (own_folder / "noisycoin.log").read_text()
    user.press("Ctrl+S")
    assert load_scenario(saved).prior.alpha == 3


CRASH = """
import os
from PySide6.QtCore import QTimer
import tests
from noisycoin.gui.shell.application import start_qt
from noisycoin.gui.shell.window import MainWindow
application = start_qt()
window = MainWindow()
window.document.edit({"prior.beta": 9})
QTimer.singleShot(2500, lambda: os._exit(9))
application.exec()
"""


def test_after_a_crash_the_work_is_offered_back(user):
    assert subprocess.run([sys.executable, "-c", CRASH], cwd=ROOT, check=False).returncode == 9
    user.answer(pressing(Button.Open))
    user.window.files.offer_recovery()
    assert user.scenario == OTHER
    assert user.window.isWindowModified()


def test_a_living_windows_work_is_not_offered_to_another(user, own_folder):
    user.type("prior.beta", 9)
    user.wait_until(lambda: list(own_folder.glob("unsaved/*.json")))
    second = MainWindow()
    assert not list(second.files.recovery.orphans())
    second.deleteLater()
    user.answer(pressing(Button.Discard))
    user.window.close()
    assert not list(own_folder.glob("unsaved/*"))


def test_one_key_presents_and_escape_returns(user):
    presets, usual = user.find("prior:preset"), user.card("phi").caption.label.font().pixelSize()
    user.press("F5")
    assert user.window.isFullScreen() and not presets.isVisible()
    assert user.card("phi").caption.label.font().pixelSize() > usual
    assert user.find("prior.alpha").font().pixelSize() > usual
    user.press("Esc")
    assert presets.isVisible() and not user.window.isFullScreen()


def test_theme_zoom_and_size_are_remembered(user):
    user.press("Ctrl+D")
    user.press("Ctrl+=")
    assert user.colour(user.card("phi").plot, "paper") > 50_000
    theme = current_theme()
    assert theme.dark and theme.scale > 1
    user.window.resize(760, 600)
    user.window.close()
    second = MainWindow()
    assert (current_theme(), second.height()) == (theme, user.window.height())
    second.deleteLater()


def test_a_file_that_something_else_has_changed_is_not_replaced_unasked(user, saved):
    user.window.files.open(saved)
    user.type("prior.alpha", 3)
    theirs = edited(OTHER, {"prior.beta": 55})
    save_scenario(saved, theirs)
    user.answer(pressing(Button.No))
    assert not user.window.files.save()
    assert load_scenario(saved) == theirs
    user.answer(pressing(Button.Yes))
    assert user.window.files.save()
    assert user.window.files.save()
    assert load_scenario(saved).prior.alpha == 3


def test_undo_stays_on_the_view_and_says_what_it_did(user):
    user.type("prior.alpha", 3)
    user.go("denoising", "sweep")
    user.press("Ctrl+Z")
    assert (user.scenario.prior.alpha, user.window.page.view_key) == (1, "sweep")
    assert user.window.notice.text() == "Undone: change of Ones, α."


def test_leaving_a_view_enters_the_number_being_typed(user):
    field = user.find("prior.alpha")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "7")
    user.go("denoising", "sweep")
    assert user.scenario.prior.alpha == 7


def test_readings_pasted_during_a_lesson_become_the_users_own_work(user):
    user.press("PgDown")
    user.press("PgDown")
    assert user.document.in_lesson
    QApplication.clipboard().setText("HTTHH")
    user.press("Ctrl+V")
    user.press("PgDown")
    assert user.document.unsaved_work.data.readings == "10011"


def test_an_edit_during_a_lesson_can_be_had_back_after_the_next_step(user):
    for _ in range(3):
        user.press("PgDown")
    user.document.edit({"prior.alpha": 77})
    user.press("PgDown")
    alphas = []
    for _ in range(3):
        alphas.append(user.scenario.prior.alpha)
        user.press("Ctrl+Z")
    assert 77 in alphas[1:] and alphas[0] != 77


def test_the_largest_text_scrolls_and_is_undone_whole(user):
    slider = user.find("noise.false_positive:slider")
    width = slider.width()
    for _ in range(5):
        user.press("Ctrl+=")
    assert user.window.size().toTuple() == (1366, 768)
    assert user.card("phi").plot.height() > 200
    user.press("Ctrl+0")
    user.wait_until(lambda: slider.width() == width, seconds=5)


def test_tabbing_leaves_no_wrapper_that_could_outlive_its_layout_item(user):
    def wrapped_items():
        return sum(isinstance(each, QWidgetItem) for each in Shiboken.getAllValidWrappers())

    before = wrapped_items()
    user.press("Tab")
    assert wrapped_items() <= before
