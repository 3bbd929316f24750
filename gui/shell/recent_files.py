"""The files that were last opened or saved."""

from pathlib import Path

from noisycoin.gui.storage import settings

_MAX_RECENT = 8


def recent_files() -> list[Path]:
    stored = settings().value("recent", [], list)
    return [Path(str(name)) for name in stored] if isinstance(stored, list) else []


def add_to_recent(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    settings().setValue("recent", [str(each) for each in paths][:_MAX_RECENT])
