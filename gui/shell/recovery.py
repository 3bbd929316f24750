"""Copies of unsaved work, which outlive a crash."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from noisycoin.gui.document import Document
from noisycoin.gui.storage import app_data_folder
from noisycoin.model.blocks.scenario import PageName, Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import save_scenario

_DELAY_MS = 1500


class RecoveryFile:
    """One scenario's copy, locked for as long as a window is using it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # A lock's age says nothing about its owner.

    def claim(self) -> bool:
        """Takes the lock. False only if a running window holds it."""
        lock = self._lock
        # The computer and process named in a lock prove nothing: the folder may be on a USB stick.
        # Qt removes a lock file only if the operating system says that nobody is holding it.
        if lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
            return True
        is_writable = os.access(self.path.parent, os.W_OK)
        return not is_writable or lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._lock.unlock()

    def write(self, scenario: Scenario) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.claim()
        save_scenario(self.path, scenario)

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()


class Recovery(QObject):
    """Keeps a copy of the user's own scenario, and of each unsaved edit made during a lesson."""

    failed = Signal(str)
    """Why copies can no longer be written. It fires once, until one has been written again."""

    def __init__(self, document: Document, page_on_show: Callable[[], PageName]) -> None:
        super().__init__(document)
        self._document, self._page_on_show = document, page_on_show
        self._folder = app_data_folder() / "unsaved"
        self._copies: list[RecoveryFile] = []
        self._is_failing = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._keep_soon)
        document.file_changed.connect(self.keep)

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep(self) -> None:
        """Brings the copies up to date. None is deleted until the rest are written."""
        document, works = self._document, self._document.unsaved_lesson_edits
        if own := document.unsaved_work:
            works.insert(0, own if document.in_lesson else replace(own, page=self._page_on_show()))
        while len(self._copies) < len(works):
            self._copies.append(RecoveryFile(self._folder / f"{uuid4().hex}.json"))
        try:
            for copy, work in zip(self._copies, works, strict=False):
                copy.write(work)
        except (InputError, OSError) as error:
            if not self._is_failing:
                logging.getLogger("noisycoin").warning("Unsaved work was not copied: %s", error)
                self.failed.emit(str(error))
            self._is_failing = True
            return
        self._is_failing = False
        self._delete_from(len(works))

    def adopt(self, orphan: RecoveryFile) -> None:
        """Makes a recovered copy this window's own, so that it stays until the work is saved."""
        self._copies.insert(0, orphan)

    def finish(self) -> None:
        """Deletes the copies, once their work is saved or discarded."""
        self._timer.stop()
        self._delete_from(0)

    def _delete_from(self, index: int) -> None:
        while len(self._copies) > index:
            self._copies.pop().delete()

    def orphans(self) -> Iterator[tuple[RecoveryFile, float]]:
        """The copies whose windows are gone, each with its time, newest first."""
        times = {}
        for path in set(self._folder.glob("*.json")) - {copy.path for copy in self._copies}:
            with suppress(OSError):
                times[path] = path.stat().st_mtime
        for path in sorted(times, key=times.__getitem__, reverse=True):
            if (copy := RecoveryFile(path)).claim():
                try:
                    yield copy, times[path]
                finally:
                    if copy not in self._copies:
                        copy.release()
