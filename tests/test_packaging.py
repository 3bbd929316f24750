"""The wheel, `./run`, and what goes into the frozen folder. Nothing here needs the network."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
on_posix = pytest.mark.skipif(os.name != "posix", reason="./run is a shell script")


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


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return import_module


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


@pytest.fixture
def checkout(tmp_path):
    """`run`, with stand-ins for the set-up and for Python that say how they were called."""
    folder = copy_of(("run", "pyproject.toml"), tmp_path / "a checkout")
    for name in ("scripts", ".venv/bin", ".venv/ready"):
        (folder / name).mkdir(parents=True)
    (folder / "scripts/set_up.py").write_text("import sys; sys.exit('set up ' + sys.argv[1])")
    (folder / ".venv/bin/python").write_text('#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"\n')
    (folder / ".venv/bin/python").chmod(0o755)
    for need in ("numbers", "headless"):
        shutil.copy(folder / "pyproject.toml", folder / ".venv/ready" / need)
    return folder


@on_posix
def test_run_passes_arguments_on_from_the_callers_folder(checkout, tmp_path):
    (tmp_path / "link").symlink_to(checkout / "run")
    called = run(tmp_path / "link", "report", "my data.csv", cwd=tmp_path).splitlines()
    assert called == [str(tmp_path), str(checkout / "main.py"), "report", "my data.csv"]
    called = run("a checkout/run", "test", "-x", cwd=tmp_path).splitlines()
    assert (called[:3], called[-1]) == ([str(checkout), "-m", "pytest"], "-x")


@on_posix
def test_run_sets_up_what_is_missing_or_changed_and_stops_if_that_fails(checkout):
    def outcome(*words):
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run([checkout / "run", *words], capture_output=True, env=path, text=True)
        return done.returncode, done.stdout, done.stderr

    assert outcome() == (1, "", "set up window\n")
    with (checkout / "pyproject.toml").open("a") as file:
        file.write("\n")
    assert outcome("report") == (1, "", "set up numbers\n")


@on_posix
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
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(shutil, "which", lambda _: has_sudo)
    monkeypatch.setattr(subprocess, "run", record)
    packages.install({"libEGL.so.1": "libegl1"}, "Qt")
    if starts:
        assert words in calls[0][1]
        assert (calls[-1][0][0], calls[-1][0][-1]) == (starts, "libegl1")
    else:
        assert not calls
        assert words in capsys.readouterr().err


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
