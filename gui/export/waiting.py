"""Waiting for slow results before an export, with the window alive and a way to cancel."""

from collections.abc import Callable

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from noisycoin.gui.jobs import Job
from noisycoin.gui.pages.page import Page
from noisycoin.model.errors import InputError
from noisycoin.model.pages.report import page_sections, story_sections
from noisycoin.model.pages.section import Section

_QUIET_MILLISECONDS = 300


def _wait(parent: QWidget, is_busy: Callable[[], bool]) -> bool:
    """Runs the event loop until the work is done. False if the user cancels."""
    if not is_busy():
        return True
    dialog = QProgressDialog("Working out the numbers…", "Cancel", 0, 0, parent)
    dialog.setWindowTitle("Export")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    quiet, poll = QEventLoop(), QTimer(dialog, interval=10)

    def check() -> None:
        if not is_busy():
            quiet.quit()
            dialog.accept()

    poll.timeout.connect(check)
    poll.start()
    QTimer.singleShot(_QUIET_MILLISECONDS, quiet, quiet.quit)
    quiet.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if is_busy():
        dialog.exec()
    else:
        dialog.close()
    return not is_busy()


def is_ready(page: Page) -> bool:
    """Brings the plots up to date, so that no export shows a stale or half-done result."""
    page.view.refresh()
    return _wait(page, lambda: page.view.is_busy)


def sections_of(page: Page) -> list[Section] | None:
    """The page's part of the report, or None if the user cancels."""
    scenario, name, job = page.document.played, page.objectName(), Job(page)
    results: list[list[Section]] = []
    refusals: list[str] = []
    job.result.connect(results.append)
    job.refused.connect(refusals.append)
    job.start(lambda _: story_sections(scenario) + page_sections(scenario, name))
    _wait(page, lambda: job.is_busy)
    job.cancel()
    job.deleteLater()
    if refusals:
        raise InputError(refusals[0])
    return results[0] if results else None
