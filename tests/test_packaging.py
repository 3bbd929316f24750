"""The wheel, the set-up, and what goes into the frozen folder. Nothing here needs the network."""

import json
import os
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_of(names, folder):
    folder.mkdir()
    for name in names:
        if (ROOT / name).is_dir():
            junk = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, folder / name, ignore=junk)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def test_the_wheel_installs_and_runs_outside_the_checkout(tmp_path):
    shipped = ("main.py", "py.typed", "model", "gui", "resources", "docs")
    source = copy_of((*shipped, "pyproject.toml", "README.md", "LICENSE"), tmp_path / "source")
    wanted = {file.relative_to(source) for file in source.rglob("*/*") if file.is_file()}
    site, offline = tmp_path / "site", ("--no-index", "--no-deps", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "install", *offline, "--no-compile", "--target", site, source)
    shutil.rmtree(source)
    assert not [file for file in wanted if not (site / "noisycoin" / file).is_file()]
    assert not {"gui", "model", "tests", "main.py"} & {each.name for each in site.iterdir()}

    assert (site / "noisycoin/py.typed").is_file()
    (about,) = site.glob("noisycoin-*.dist-info")
    assert "License-Expression: MIT" in (about / "METADATA").read_text("utf-8")
    assert "The Noisy Coin authors" in (about / "licenses/LICENSE").read_text("utf-8")

    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    (program,) = site.glob("*/noisycoin*")
    (tmp_path / "flat.json").write_text("{}")
    report = json.loads(run(sys.executable, program, "report", "flat.json", "--json", **outside))
    assert report["single_bit"]["p_true"] == pytest.approx(9**6 / (9**6 + 1))
    run(sys.executable, program, "export", "--page", "many-tosses", "-o", "out.svg", **outside)
    assert "Poisson-binomial" in (tmp_path / "out.svg").read_text("utf-8")
    notebook = (
        "import sys; from noisycoin.model.blocks import scenario;"
        "from noisycoin.model.pages import report;"
        "report.report_sections(scenario.Scenario(), every_page=True);"
        "print({'model', 'PySide6'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", notebook, **outside) == "set()\n"
    window = (
        "import sys, noisycoin.gui.shell.window as window;"
        "print({'model', 'gui'} & set(sys.modules), window.__file__)"
    )
    expected = f"set() {site / 'noisycoin/gui/shell/window.py'}\n"
    assert run(sys.executable, "-c", window, **outside) == expected


@pytest.mark.parametrize(
    ("is_debian", "user", "has_sudo", "starts", "words"),
    [
        (True, 0, False, "env", "Installing them with apt-get: libegl1"),
        (True, 1000, True, "sudo", "Installing them with sudo apt-get: libegl1"),
        (True, 1000, False, None, "apt-get install libegl1"),
        (False, 0, True, None, "package manager: libEGL.so.1"),
    ],
)
def test_system_packages_are_announced_first_or_named(
    script, monkeypatch, capsys, is_debian, user, has_sudo, starts, words
):
    packages, calls = script("system_packages"), []

    def record(command, **_):
        calls.append((command, capsys.readouterr().err))
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(packages, "_is_debian", lambda: is_debian)
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    monkeypatch.setattr(shutil, "which", lambda _: has_sudo)
    monkeypatch.setattr(subprocess, "run", record)
    packages.install({"libEGL.so.1": "libegl1"}, "Qt")
    if starts:
        assert words in calls[0][1]
        assert (calls[-1][0][0], calls[-1][0][-1]) == (starts, "libegl1")
    else:
        assert not calls
        assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("macos", "glibc", "machine", "bits", "words"),
    [
        ("13.6.1", "", "arm64", 64, "needs macOS 14 or later, and this is macOS 13.6.1"),
        ("14.0", "", "arm64", 64, "Check the network"),
        ("10.16", "", "x86_64", 64, "Check the network"),
        ("", "2.31", "x86_64", 64, "glibc 2.34 or later, and this one has 2.31"),
        ("", "2.36", "aarch64", 64, "glibc 2.39"),
        ("", "2.36", "x86_64", 64, "Check the network"),
        ("", "", "AMD64", 32, "needs a 64-bit Python"),
    ],
)
def test_a_failed_installation_names_a_system_that_qt_has_no_build_for(
    script, monkeypatch, tmp_path, macos, glibc, machine, bits, words
):
    set_up = script("set_up")
    monkeypatch.setattr(set_up, "UNFINISHED", tmp_path / "unfinished")
    monkeypatch.setattr(set_up, "_is_usable", lambda: True)
    monkeypatch.setattr(subprocess, "run", lambda pip, **_: subprocess.CompletedProcess(pip, 1))
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos,))
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc" if glibc else "", glibc))
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    with pytest.raises(SystemExit, match=words):
        set_up._install(["PySide6-Essentials"])


def test_the_lowest_versions_are_the_declared_bounds(script):
    pinned = script("requirements").at_lower_bound
    assert pinned("PySide6-Essentials>=6.12.1,<7") == "PySide6-Essentials==6.12.1"
    with pytest.raises(SystemExit, match="numpy has no lower bound"):
        pinned("numpy")
    listed = run(sys.executable, ROOT / "scripts/requirements.py", "--lowest").split()
    assert set(map(pinned, SETTINGS["project"]["dependencies"])) <= set(listed)


def test_the_manual_names_every_system_package(script):
    packages, manual = script("system_packages"), (ROOT / "docs/install.md").read_text("utf-8")
    wanted = packages.FOR_DRAWING | packages.FOR_A_WINDOW | packages.FONT
    assert set(wanted.values()) <= set(manual.split())


def test_the_frozen_folder_gets_modules_that_are_imported_by_name(script):
    modules = script("frozen_contents").own_modules(ROOT)
    assert {
        "noisycoin.gui.pages.many_tosses",
        "noisycoin.gui.shell.export_command",
        "noisycoin.model.commands.report",
    } <= set(modules)


def test_a_gpl_only_part_of_qt_stops_the_build(script):
    check = script("frozen_contents").check_licences
    check(["PySide6/Qt/lib/libQt6Core.so.6", "PySide6/QtSvg.pyd", "libz.so.1"])
    with pytest.raises(SystemExit, match="Qt VirtualKeyboard"):
        check(["PySide6/Qt6VirtualKeyboard.dll"])
