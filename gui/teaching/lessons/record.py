"""What is remembered between runs: the lessons that were finished, and the last place."""

from dataclasses import dataclass, field

import msgspec

from noisycoin.gui.storage import settings


@dataclass(frozen=True)
class Bookmark:
    title: str
    step: int
    path: str = ""
    """Empty for a built-in lesson."""


@dataclass
class Record:
    finished: set[str] = field(default_factory=set)
    """Their titles."""
    bookmark: Bookmark | None = None


def stored_record() -> Record:
    try:
        return msgspec.json.decode(str(settings().value("lessons")), type=Record)
    except msgspec.DecodeError:
        return Record()


def store_record(record: Record) -> None:
    settings().setValue("lessons", msgspec.json.encode(record).decode())
