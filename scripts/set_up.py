"""Installs what `./run` needs, into .venv. It uses the standard library alone.

The one argument is the need: numbers, headless, window, or an extra of pyproject.toml.
"""

import fcntl
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import system_packages
from system_packages import say

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
STAMPS = VENV / "ready"
UNFINISHED = VENV / "unfinished"
"""Exists while packages may be half-installed."""

_BASIC_NEEDS = ("numbers", "headless", "window")


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def _make_venv() -> None:
    # Debian splits ensurepip off from Python. The system's pip does as well, and needs no root.
    borrows_pip = not find_spec("ensurepip") and find_spec("pip")
    if not (borrows_pip or find_spec("ensurepip")):
        package = f"python3.{sys.version_info.minor}-venv"
        if not system_packages.install({"Python's ensurepip": package}, "Setting up"):
            sys.exit(1)
    # By its real name, so that an upgrade of Python breaks the link and starts a new set-up.
    python = Path(sys.executable).resolve()
    if VENV.exists():
        shutil.rmtree(VENV)
    VENV.mkdir()
    UNFINISHED.touch()
    steps = [("venv", VENV)]
    if borrows_pip:
        steps = [
            ("venv", "--without-pip", VENV),
            ("pip", "--python", PYTHON, "-q", "install", "pip"),
        ]
    if not all(_succeeds(python, "-m", *step) for step in steps):
        sys.exit(f"noisycoin: could not make a virtual environment in {VENV}")


def _is_usable() -> bool:
    check = "import pip, sys; sys.exit(sys.version_info < (3, 11))"
    return not UNFINISHED.exists() and PYTHON.exists() and _succeeds(PYTHON, "-c", check)


def _install(requirements: list[str]) -> None:
    is_new = not _is_usable()
    if is_new:
        _make_venv()
    say(f"Installing Python packages into {VENV}. This needs the network, once.")
    UNFINISHED.touch()
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-user")
    status = subprocess.run([PYTHON, *pip, *requirements], check=False).returncode
    # A failed download must not cost a set-up that worked.
    if status == 0 or (status > 0 and not is_new):
        UNFINISHED.unlink()
    if status:
        sys.exit("noisycoin: the packages were not installed. Check the network, and try again.")


def _is_met(need: str, settings: bytes) -> bool:
    stamp = STAMPS / need
    return PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == settings


def _stamp(need: str, settings: bytes) -> None:
    STAMPS.mkdir(exist_ok=True)
    (STAMPS / need).write_bytes(settings)


def set_up(need: str) -> None:
    settings = (ROOT / "pyproject.toml").read_bytes()
    project = tomllib.loads(settings.decode())["project"]
    extras = project["optional-dependencies"]
    if need not in (*_BASIC_NEEDS, *extras):
        sys.exit(f"noisycoin: the extras are {', '.join(extras)}")
    if lacking := system_packages.missing():
        system_packages.install(lacking, "Qt")
        lacking = system_packages.missing()
    # The tests' packages come at once, so that the tests run offline too.
    if not _is_met("numbers" if need in _BASIC_NEEDS else need, settings):
        _install([*project["dependencies"], *extras["test"], *extras.get(need, ())])
    can_draw = not lacking.keys() & system_packages.FOR_DRAWING.keys()
    for each, is_met in {"numbers": True, "headless": can_draw, "window": not lacking}.items():
        if is_met:
            _stamp(each, settings)
    if need in extras:
        _stamp(need, settings)
    elif need != "numbers" and not can_draw:
        sys.exit("noisycoin: Qt cannot start without them. `./run report` works already.")


if __name__ == "__main__":
    # Two set-ups at once would wreck each other.
    with suppress(OSError):  # Some network drives have no locks.
        fcntl.flock(os.open(ROOT, os.O_RDONLY), fcntl.LOCK_EX)
    try:
        set_up(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"noisycoin: could not set up: {error}")
