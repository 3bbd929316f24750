"""Where unsaved lessons are kept. The start looks here, so this imports nothing of the lessons."""

from contextlib import suppress
from pathlib import Path

from noisycoin.gui.storage import app_data_folder


def drafts_folder() -> Path:
    return app_data_folder() / "drafts"


def kept_drafts() -> list[Path]:
    """The copies of drafts that were neither saved nor discarded, newest first."""
    times = {}
    for path in drafts_folder().glob("*.toml"):
        with suppress(OSError):
            times[path] = path.stat().st_mtime
    return sorted(times, key=times.__getitem__, reverse=True)
