"""Where Windows differs: wildcards, files held open, and finding Qt's libraries."""

import ctypes
import json
import os
import shutil
import sys
from argparse import Namespace
from pathlib import Path

import pytest

from noisycoin.model.commands.wildcards import expand_wildcards
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import read_bytes, write_bytes
from tests.test_packaging import ROOT, run

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows behaves so")


@pytest.fixture(autouse=True)
def some_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.json", "a.json", "[1] c.csv"):
        Path(name).write_text("{}")


def test_wildcards_are_expanded_only_in_the_files_to_read():
    others = {"output": Path("*.csv"), "missing": ["?"], "raters_output": Path("?.json")}
    given = Namespace(files=[Path("?.json"), Path("absent")], data=Path("[1]*"), **others)
    expand_wildcards(given)
    files = [Path("a.json"), Path("b.json"), Path("absent")]
    assert given == Namespace(files=files, data=Path("[1] c.csv"), **others)


@pytest.mark.parametrize(("name", "cause"), [("*.xlsx", "no file matches"), ("*.json", "2 files")])
def test_a_wildcard_for_one_file_must_match_one(name, cause):
    with pytest.raises(InputError, match=cause):
        expand_wildcards(Namespace(data=Path(name)))


@on_windows
def test_a_command_expands_wildcards_and_leaves_out_hidden_files():
    Path("~$a.json").write_text("held by Excel")
    assert ctypes.windll.kernel32.SetFileAttributesW("~$a.json", 2)
    lines = run(sys.executable, ROOT / "main.py", "report", "*.json", "--json").splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["a.json", "b.json"]


@on_windows
def test_a_file_held_open_is_named_as_such_and_kept(tmp_path):
    import _winapi

    path, unshared = Path("a.json"), 0
    held = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, unshared, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    with pytest.raises(InputError, match="cannot be read: it is open in another program"):
        read_bytes(path, 1)
    with pytest.raises(InputError, match="cannot be written: it is open in another program"):
        write_bytes(path, b"new")
    _winapi.CloseHandle(held)
    with path.open(), pytest.raises(InputError, match="open in another program"):
        write_bytes(path, b"new")
    assert path.read_text() == "{}" and not list(tmp_path.glob("*.part"))


@on_windows
def test_a_folder_and_a_forbidden_name_are_named_as_such(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        read_bytes(tmp_path, 1)
    with pytest.raises(InputError, match="a name on Windows cannot hold"):
        write_bytes(Path("which?.csv"), b"")


@on_windows
def test_qt_gets_windows_own_icu(tmp_path):
    """Anaconda puts a library of this name, without Qt's functions, where it is found first."""
    shutil.copy(Path(sys.base_prefix, "python3.dll"), tmp_path / "icuuc.dll")
    program = """
import _winapi, ctypes, os, sys, tests
os.add_dll_directory(sys.argv[1])
import noisycoin.gui.theme
print(_winapi.GetModuleFileName(ctypes.WinDLL("icuuc.dll")._handle))
"""
    loaded = run(sys.executable, "-c", program, tmp_path, cwd=ROOT).strip()
    assert Path(loaded) == Path(os.environ["SYSTEMROOT"], "System32", "icuuc.dll")


@on_windows
def test_qts_colour_scheme_follows_the_theme():
    """In a process of its own, since the offscreen platform has no scheme."""
    program = """
import tests
from noisycoin.gui.shell.application import start_qt
from noisycoin.gui.theme import Theme, apply_theme
application = start_qt()
for dark in (False, True):
    apply_theme(Theme(dark))
    print(application.styleHints().colorScheme().name)
"""
    native = os.environ | {"QT_QPA_PLATFORM": "windows"}
    assert run(sys.executable, "-c", program, cwd=ROOT, env=native).split() == ["Light", "Dark"]
