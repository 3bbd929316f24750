"""Expanding `*` and `?` in file names, which Windows' shells leave to each program."""

import glob
import os
import stat
from argparse import Namespace
from pathlib import Path

from noisycoin.model.errors import InputError


def _is_hidden(name: str) -> bool:
    """Excel keeps a hidden `~$book.xlsx` beside each open workbook."""
    return bool(getattr(os.lstat(name), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)


def _matches(path: Path) -> list[Path]:
    # The anchor of a long path, \\?\C:\, is no pattern.
    if not {"*", "?"} & set(str(path).removeprefix(path.anchor)):
        return [path]
    # On Windows a bracket is part of a name.
    names = glob.glob(str(path).replace("[", "[[]"))  # noqa: PTH207 (it may be absolute)
    if found := [Path(name) for name in sorted(names) if not _is_hidden(name)]:
        return found
    raise InputError(f"{path}: no file matches")


def expand_wildcards(arguments: Namespace) -> None:
    """Expands the files to be read, and not an output or a value such as `--missing ?`."""
    for key, value in vars(arguments).items():
        if isinstance(value, list) and all(isinstance(each, Path) for each in value):
            setattr(arguments, key, [found for each in value for found in _matches(each)])
        elif isinstance(value, Path) and not key.endswith("output"):
            if len(found := _matches(value)) > 1:
                raise InputError(f"{value}: matches {len(found)} files, and only one is taken here")
            setattr(arguments, key, found[0])
