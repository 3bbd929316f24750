"""The check for leaks can fail, and work stops with its owner."""

import subprocess
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from noisycoin.gui.jobs import Job

LEAKY = """
import threading
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from tests.gui import leaks
from tests.gui.conftest import no_leaks

leaks.GRACE_SECONDS, kept = 0.1, []

def test_window():
    kept.append(QWidget())

def test_timer():
    kept.append(QTimer(interval=1000))
    kept[-1].start()

def test_single_shot():
    QTimer.singleShot(10**6, print)

def test_thread():
    threading.Thread(target=threading.Event().wait, daemon=True).start()

def test_tidy():
    QWidget().show()
"""


def test_a_leaked_window_timer_or_thread_fails_its_own_test(tmp_path):
    (tmp_path / "test_leaky.py").write_text(LEAKY)
    words = [sys.executable, "-m", "pytest", "-qrE", "-p", "no:cacheprovider", tmp_path]
    done = subprocess.run(words, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    errors = [line for line in done.stdout.splitlines() if line.startswith("ERROR ")]
    failed = {line.split("::test_")[1].split()[0] for line in errors}
    assert failed == {"window", "timer", "single_shot", "thread"}, done.stdout


def test_work_is_cancelled_when_its_owner_is_deleted():
    stopped = threading.Event()

    def endless(progress):
        try:
            while not stopped.wait(0.001):
                progress(0.5)
        finally:
            stopped.set()

    owner = QObject()
    Job(owner).start(endless)
    owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert stopped.wait(30)
