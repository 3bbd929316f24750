"""What `run` and `run.cmd` do. It uses the standard library alone.

    run [FILE]           opens the window
    run COMMAND …        runs one of main.py's commands
    run test …           runs the tests, with pytest's arguments
    run shortcut         adds an icon that opens the window
    run freeze           builds a folder that needs no Python, in dist/
    run setup [EXTRA]    only installs

Each first installs what it needs, into .venv. After that it needs no network.
"""

import os
import signal
import subprocess
import sys
from runpy import run_path

from environment import PYTHON, ROOT, is_met


def plan(words: list[str]) -> tuple[str, list[str]]:
    """The need to meet first, and then the arguments for the environment's Python."""
    main = str(ROOT / "main.py")
    match words:
        case ["setup", *extra]:
            return extra[0] if extra else "window", []
        case ["test", *rest]:
            return "headless", ["-m", "pytest", "-n", "auto", "--maxprocesses", "8", *rest]
        case ["shortcut", *rest]:
            return "window", [str(ROOT / "scripts" / "shortcut.py"), *rest]
        case ["freeze", *rest]:
            return "freeze", [str(ROOT / "scripts" / "freeze.py"), *rest]
        case [name, *_] if name in ("--help", "-h", "--version", *run_path(main)["COMMANDS"]):
            return "numbers", [main, *words]
    return "window", [main, *words]


def launch(words: list[str]) -> int:
    need, arguments = plan(words)
    is_from_icon = sys.platform == "win32" and sys.stderr is None
    # Ctrl+C reaches the child too, which decides what it means.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)
    if not is_met(need):
        if is_from_icon:
            os.startfile(ROOT / "run.cmd")  # A console, to show the progress or the failure.
            return 0
        set_up = [sys.executable, ROOT / "scripts" / "set_up.py", need]
        if status := subprocess.call(set_up, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            return status
    if not arguments:
        return 0
    if words[:1] == ["test"]:
        os.chdir(ROOT)
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        os.execv(PYTHON, [PYTHON, *arguments])
    return subprocess.call([PYTHON.with_stem("pythonw") if is_from_icon else PYTHON, *arguments])


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
