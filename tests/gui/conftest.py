import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from noisycoin.gui.player import set_animated
from noisycoin.gui.shell.application import start_qt
from noisycoin.gui.shell.window import MainWindow
from noisycoin.gui.theme import Theme, apply_theme
from tests.gui.leaks import leaks_since, living
from tests.gui.user import User


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NOISYCOIN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_leaks(qapp):
    """Fails a test that leaves a window, a running timer or a thread behind."""
    before = living()
    yield
    if leaks := leaks_since(before):
        pytest.fail(f"The test leaked {', '.join(leaks)}", pytrace=False)


@pytest.fixture
def user(qtbot):
    """Someone at a fresh window of 1366×768, where a toss lands at once."""
    start_qt()
    set_animated(False)
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    with qtbot.waitActive(window):
        window.activateWindow()
    yield User(window)
    window.hide()
    window.files.recovery.finish()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    apply_theme(Theme())
