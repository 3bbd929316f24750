"""A draft, the file that it is saved in, and the copy that outlives closing or a crash."""

import json
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import msgspec

from noisycoin.gui.teaching.drafts import drafts_folder
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.teaching.lessons.draft import Draft
from noisycoin.model.teaching.lessons.reading import lesson_text, parse_toml


class _Origin(msgspec.Struct):
    """The file that a copy is a draft of, and what that held when it was last read or saved."""

    path: str
    text: str


def _origin_file(copy: Path) -> Path:
    return copy.with_suffix(".json")


def _read(path: Path, *, is_copy: bool = False) -> Draft:
    """A copy may be past a file's limits: what was typed must come back, to be cut down."""
    text = lesson_text(path)
    try:
        if not is_copy:
            parse_toml(text)
        return Draft(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


class DraftFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path, self.draft = path, _read(path) if path else Draft()
        self._on_disk = lesson_text(path) if path else ""
        self._saved = self.draft.text
        self.copy = drafts_folder() / f"{uuid4().hex}.toml"

    @classmethod
    def resumed(cls, copy: Path) -> "DraftFile":
        """It takes the copy under a new name, so a window that still has it open keeps its own."""
        resumed = cls()
        resumed.draft = _read(copy, is_copy=True)
        with suppress(OSError, ValueError, msgspec.DecodeError):
            origin = msgspec.convert(json.loads(_origin_file(copy).read_bytes()), _Origin)
            resumed.path, resumed._on_disk = Path(origin.path), origin.text
            resumed._saved = origin.text
        with suppress(OSError):
            copy.rename(resumed.copy)
            resumed.copy.touch()
            _origin_file(copy).rename(_origin_file(resumed.copy))
        return resumed

    @property
    def is_modified(self) -> bool:
        return self.draft.text != self._saved

    @property
    def has_changed_on_disk(self) -> bool:
        try:
            return self.path is not None and lesson_text(self.path) != self._on_disk
        except InputError:
            return True

    def _write(self, path: Path) -> None:
        if len(content := self.draft.text.encode(errors="replace")) > 10**6:
            raise InputError("The draft is larger than the limit of 1 MB.")
        write_bytes(path, content)

    def keep(self) -> None:
        """Brings the copy up to date, or raises `InputError`."""
        if not self.is_modified:
            self.discard()
            return
        with suppress(OSError):  # The write then says why.
            drafts_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        self._write(self.copy)
        if self.path:
            # msgspec refuses to encode a file name that is not UTF-8.
            origin = msgspec.to_builtins(_Origin(str(self.path), self._on_disk))
            write_bytes(_origin_file(self.copy), json.dumps(origin).encode())

    def discard(self) -> None:
        for path in (self.copy, _origin_file(self.copy)):
            with suppress(OSError):
                path.unlink()

    def save(self, path: Path) -> None:
        """Nothing is saved that could not be opened again."""
        try:
            parse_toml(self.draft.text)
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None
        self._write(path)
        self.path, self._on_disk = path, self.draft.text
        self._saved = self._on_disk
        self.discard()
