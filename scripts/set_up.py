"""Installs what `run` needs, into .venv. It uses the standard library alone.

The one argument is the need: numbers, headless, window, or an extra of pyproject.toml.
"""

import os
import shutil
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import system_packages
from environment import PYTHON, ROOT, STAMPS, VENV, is_met
from system_packages import say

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
    if status == 0 or (status == 1 and not is_new):
        UNFINISHED.unlink()
    if status:
        usual = (
            "Check the network, and try again. If pip found no matching distribution, Python "
            f"3.{sys.version_info.minor} may be too new for that package."
        )
        cause = system_packages.why_unsupported() or usual
        sys.exit(f"noisycoin: the packages were not installed. {cause}")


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
    if not is_met("numbers" if need in _BASIC_NEEDS else need):
        _install([*project["dependencies"], *extras["test"], *extras.get(need, ())])
    can_draw = not lacking.keys() & system_packages.FOR_DRAWING.keys()
    for each, is_ready in {"numbers": True, "headless": can_draw, "window": not lacking}.items():
        if is_ready:
            _stamp(each, settings)
    if need in extras:
        _stamp(need, settings)
    elif need != "numbers" and not can_draw:
        sys.exit("noisycoin: Qt cannot start without them. `./run report` works already.")


def _wait_for_other_set_ups() -> None:
    """Takes a lock that ends with the process. Two set-ups at once would wreck each other."""
    handle = os.open(__file__, os.O_RDONLY)
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(handle, fcntl.LOCK_EX)
        return
    import msvcrt

    # Windows bars reading what is locked, so this locks a byte past the end.
    os.lseek(handle, 2**30, os.SEEK_SET)
    while True:
        with suppress(PermissionError):
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
            return
        time.sleep(0.5)


if __name__ == "__main__":
    try:
        with suppress(OSError):  # Some network drives have no locks.
            _wait_for_other_set_ups()
        set_up(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"noisycoin: could not set up: {error}")
