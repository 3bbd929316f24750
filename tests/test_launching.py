"""`run` or `run.cmd`, whichever this system has, and the shortcut that it makes."""

import json
import os
import shlex
import subprocess
import sys
import venv
from configparser import RawConfigParser
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path, PurePosixPath

import pytest
from PySide6.QtCore import QFileInfo

import main
from tests.test_packaging import ROOT, copy_of, run

IS_WINDOWS = sys.platform == "win32"
RUN = "run.cmd" if IS_WINDOWS else "run"
ECHO = """
import json, os, sys
COMMANDS = {"new": ("its module", "its purpose")}
if __name__ == "__main__":
    print(json.dumps([sys.prefix, os.getcwd(), *sys.argv]))
    sys.exit(2 if "bad" in sys.argv else 0)
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The real launcher, with stand-ins for the set-up, main.py and pytest."""
    folder = copy_of((RUN, "pyproject.toml", "scripts"), tmp_path / "a checkout (2) é")
    venv.create(folder / ".venv", symlinks=not IS_WINDOWS)
    (folder / "scripts/set_up.py").write_text("import sys; sys.exit('set up ' + sys.argv[1])")
    for name in ("main.py", "pytest.py"):
        (folder / name).write_text(ECHO)
    (folder / ".venv/ready").mkdir()
    for need in ("numbers", "headless"):
        (folder / ".venv/ready" / need).write_bytes((ROOT / "pyproject.toml").read_bytes())
    monkeypatch.chdir(tmp_path)
    return folder


def outcome(program, *words):
    command = [program, *words]
    if IS_WINDOWS:
        command = f'cmd /s /c "{subprocess.list2cmdline(command)}"'
    done = subprocess.run(command, input="\n", capture_output=True, text=True, timeout=300)
    return done.returncode, done.stdout, done.stderr


def test_arguments_are_passed_on_from_the_callers_folder(checkout, tmp_path):
    words = ["new", "my data (1).csv", "--missing", "?", "bad"]
    status, out, _ = outcome(checkout / RUN, *words)
    places = checkout / ".venv", tmp_path, checkout / "main.py"
    assert (status, json.loads(out)) == (2, [*map(str, places), *words])


def test_the_tests_run_in_the_checkout(checkout):
    called = json.loads(outcome(Path(checkout.name, RUN), "test", "-x")[1])
    assert (called[1:3], called[-1]) == ([str(checkout), str(checkout / "pytest.py")], "-x")


@pytest.mark.skipif(IS_WINDOWS, reason="only an administrator can make a link")
def test_a_link_to_run_works(checkout, tmp_path):
    (tmp_path / "link").symlink_to(checkout / RUN)
    assert json.loads(run(tmp_path / "link", "new"))[2] == str(checkout / "main.py")


def test_what_is_missing_or_changed_is_set_up_and_a_failure_stops_there(checkout):
    assert outcome(checkout / RUN, "talk.json") == (1, "", "set up window\n")
    with (checkout / "pyproject.toml").open("a") as file:
        file.write("\n")
    assert outcome(checkout / RUN, "new") == (1, "", "set up numbers\n")


def test_no_command_waits_for_qts_libraries(script):
    assert {script("launch").plan([name])[0] for name in main.COMMANDS} == {"numbers"}


@pytest.mark.parametrize("words", [[], ["export", "-o", "out.png"]])
def test_qt_that_cannot_be_loaded_is_one_message(tmp_path, words):
    (tmp_path / "PySide6").mkdir()
    (tmp_path / "PySide6/__init__.py").touch()
    (tmp_path / f"PySide6/QtCore{EXTENSION_SUFFIXES[-1]}").write_text("no library")
    command, broken = [sys.executable, ROOT / "main.py", *words], {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | broken)
    assert (done.returncode, done.stderr.count("noisycoin: Qt cannot start: ")) == (2, 1)
    assert "Traceback" not in done.stderr


def test_a_set_up_waits_for_another(checkout):
    (checkout / "scripts/set_up.py").write_bytes((ROOT / "scripts/set_up.py").read_bytes())
    program = "import set_up; print(flush=True); set_up._wait_for_other_set_ups(); print(); input()"
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [sys.executable, "-u", "-c", program]
    with subprocess.Popen(command, cwd=checkout / "scripts", **pipes) as first:
        assert first.stdout.readline() and first.stdout.readline()
        with subprocess.Popen(command, cwd=checkout / "scripts", **pipes) as second:
            assert second.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                second.communicate(b"\n", timeout=0.3)
            first.communicate(b"\n")
            assert second.wait(60) == 0


def test_the_menu_entry_quotes_its_folder(script):
    entry = RawConfigParser()
    entry.read_string(script("shortcut").desktop_entry(PurePosixPath('/my "best" 100% coin')))
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    assert shlex.split(line) == ["sh", '/my "best" 100%% coin/run', "%f"]


@pytest.mark.skipif(sys.platform != "linux", reason="the menu is Linux's")
def test_the_shortcut_goes_into_the_desktops_menu(tmp_path):
    home = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    entry = tmp_path / "applications/noisycoin.desktop"
    assert run(sys.executable, ROOT / "scripts/shortcut.py", env=home) == f"Wrote {entry}\n"
    assert f"Icon={ROOT / 'resources/icon.svg'}\n" in entry.read_text("utf-8")


@pytest.mark.skipif(not IS_WINDOWS, reason="the link is Windows'")
def test_a_windows_link_leads_to_its_program(script, tmp_path):
    link, program = tmp_path / "Noisy Coin.lnk", Path(sys.executable).with_stem("pythonw")
    icon = script("frozen_contents").windows_icon(ROOT, tmp_path)
    script("shortcut").write_windows_link(link, program, [Path("é launch.py")], icon)
    assert program.samefile(QFileInfo(link).symLinkTarget())
    for text in ('"é launch.py"', icon):
        assert text.encode("utf-16-le") in link.read_bytes()
