"""A copy of unsaved work, which outlives a crash."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace
from PySide6.QtCore import QLockFile, QObject, QTimer

from noisycoin.gui.document import Document
from noisycoin.gui.storage import own_folder
from noisycoin.model.blocks.scenario import PageName
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import save_scenario

_DELAY_MS = 1500


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only its owner's death frees it.
    return lock


class Recovery(QObject):
    """Each window has its own copy, locked for as long as the window lives."""

    def __init__(self, document: Document, page_on_show: Callable[[], PageName]) -> None:
        super().__init__(document)
        self._document, self._page_on_show = document, page_on_show
        self._copy = own_folder() / "unsaved" / f"{uuid4().hex}.json"
        self._lock = _lock_for(self._copy)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._keep_soon)
        document.file_changed.connect(self.keep)

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep(self) -> None:
        if (work := self._document.unsaved_work) is None:
            self.finish()
            return
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            save_scenario(self._copy, replace(work, page=self._page_on_show()))
        except (InputError, OSError) as error:
            logging.getLogger("noisycoin").warning("No copy of unsaved work was kept: %s", error)

    def finish(self) -> None:
        self._timer.stop()
        with suppress(OSError):
            self._copy.unlink()
        self._lock.unlock()

    def orphans(self) -> Iterator[Path]:
        """The copies whose windows are gone, newest first."""
        copies = self._copy.parent.glob("*.json")
        for copy in sorted(copies, key=lambda each: each.stat().st_mtime, reverse=True):
            lock = _lock_for(copy)
            if lock.tryLock(0):
                try:
                    yield copy
                finally:
                    lock.unlock()
