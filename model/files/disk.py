"""Reading and writing files, with errors that a user can act on."""

import errno
import json
import math
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from boltons.fileutils import atomic_save

from noisycoin.model.errors import InputError

if sys.platform != "win32":
    import fcntl

_PART = ".noisycoin-{}.part"
RESOURCES = Path(__file__).resolve().parents[2] / "resources"


def _cause(error: OSError, path: Path) -> str:
    """The system's own words, except where Windows gives none or the wrong ones."""
    if sys.platform == "win32":
        if error.errno == errno.EINVAL and set(path.name) & set('<>:"|?*'):
            return 'a name on Windows cannot hold any of < > : " | ? *'
        # A failed replacement has no number.
        if error.errno in (errno.EACCES, None):
            with suppress(OSError):
                if path.is_dir():
                    return "it is a folder"
                if path.is_file():
                    return "it is open in another program, such as Excel, or it is protected"
    return error.strerror or str(error)


def read_bytes(path: Path, megabytes: int) -> bytes:
    """A file's contents. A larger file than the limit is refused unread."""
    limit = megabytes * 10**6
    try:
        with path.open("rb") as file:
            # A pipe has no size to check first.
            if os.fstat(file.fileno()).st_size <= limit >= len(content := file.read(limit + 1)):
                return content
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {_cause(error, path)}") from None
    raise InputError(f"{path}: is larger than the limit of {megabytes} MB")


def decoded(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    from chardet import EncodingEra, detect  # Slow to import, and not needed at start-up.

    era, size = EncodingEra.MODERN_WEB, len(content) + 1
    encoding = encoding or detect(content, encoding_era=era, max_bytes=size)["encoding"]
    if encoding is None:
        raise InputError("it is binary, and not text")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeError:
        raise InputError(f"it is not text in {encoding}, or it is cut short") from None


@contextmanager
def _saving_in(folder: Path) -> Iterator[None]:
    """Marks a save as under way in a folder, after deleting what killed saves have left there.

    Each save holds a shared lock on its folder, which ends with its process. So whoever can get
    the exclusive lock knows that no part file is in use. Windows will not delete one that is.
    """
    with ExitStack() as stack:
        with suppress(OSError):
            parts = list(folder.glob(_PART.format("[0-9a-f]" * 12)))
            if sys.platform != "win32":
                stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                try:
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                finally:
                    fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
            for part in parts:
                part.unlink(missing_ok=True)
        yield


def write_bytes(path: Path, content: bytes) -> None:
    """Replaces a file whole, or leaves it as it was."""
    part = _PART.format(os.urandom(6).hex())
    target = Path(os.path.realpath(path))
    file = None
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"{path}: cannot be written: it is read-only, or not a file")
        with _saving_in(target.parent), atomic_save(str(target), part_file=part) as file:
            assert file is not None
            file.write(content)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {_cause(error, path)}") from None
    finally:
        # atomic_save leaves its part behind, and open, if its last flush fails or is interrupted.
        with suppress(OSError):
            if file is not None:
                file.close()
        with suppress(OSError):
            (target.parent / part).unlink()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    block: dict[str, Any] = {}
    for key, value in pairs:
        if key in block:
            raise InputError(f"`{key[:80]}` is given twice")
        block[key] = value
    return block


def _number(text: str) -> float:
    """People write counts as 1e6 or 10.0."""
    value = float(text)
    return (
        int(value) if math.isfinite(value) and value.is_integer() and abs(value) < 1e15 else value
    )


def parse_json(content: bytes) -> Any:
    if not content.strip():
        raise InputError("the file is empty")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_number)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start}: not Unicode text; save it as UTF-8") from None
    except (RecursionError, ValueError):
        raise InputError("its brackets are nested too deeply, or a number is too long") from None
