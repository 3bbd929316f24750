"""Noisy Coin: the arguments, then the window or a headless command."""

import errno
import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import TextIO

# A command's module is imported only when it runs, so that `report` never loads Qt.
COMMANDS = {
    "report": ("noisycoin.model.commands.report", "print the numbers for scenarios or data files"),
    "denoise": ("noisycoin.model.commands.denoise", "write each item's chance of being truly 1"),
    "prevalence": ("noisycoin.gui.shell.prevalence_command", "estimate a survey's true prevalence"),
    "export": ("noisycoin.gui.shell.export_command", "write a page's figure, with no display"),
}


_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def _unwind(number: int, _: object) -> None:
    """Stops a command by an exception, so that a half-written file is cleared away."""
    # A library may turn the exception into another, or swallow it in a destructor.
    sys.excepthook = lambda *_: os._exit(128 + number)
    sys.unraisablehook = lambda _: os._exit(128 + number)
    raise SystemExit(128 + number)


def _on_stop(handler: Callable[[int, object], None] | signal.Handlers) -> None:
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _complain(message: str) -> int:
    """Prints a message on stderr, if that can be written, and returns the exit code."""
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        # A start from an icon has no console, and may have no Qt either.
        ctypes.windll.user32.MessageBoxW(None, message, "Noisy Coin", 0)
    try:
        print(f"noisycoin: {message}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)
    return 2


def _discard(stream: TextIO) -> None:
    """Drops a stream's unwritten text, which Python would try again, loudly, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _expanded(arguments: Namespace) -> Namespace:
    if sys.platform == "win32":
        from noisycoin.model.commands.wildcards import expand_wildcards

        expand_wildcards(arguments)
    return arguments


def _run_command(name: str, words: list[str]) -> int:
    # An exception inside the import of a compiled library can abort the interpreter.
    _on_stop(lambda number, _: os._exit(128 + number))
    module, purpose = COMMANDS[name]
    command = import_module(module)
    parser = ArgumentParser(prog=f"noisycoin {name}", description=f"{purpose.capitalize()}.")
    command.add_arguments(parser)
    _on_stop(_unwind)
    command.run(_expanded(parser.parse_intermixed_args(words)))
    return 0


def _open_window(words: list[str]) -> int:
    from noisycoin.model.version import VERSION

    listing = "\n".join(f"  {name:12}{purpose}" for name, (_, purpose) in COMMANDS.items())
    parser = ArgumentParser(
        prog="noisycoin",
        description="Explore Bayesian inference on noisy binary data.",
        epilog=f"commands, each with its own --help:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, help="a scenario or a data file to open")
    parser.add_argument("--version", action="version", version=f"Noisy Coin {VERSION}")
    arguments = _expanded(parser.parse_args(words))

    from noisycoin.gui.shell.application import run

    return run(arguments.file)


def _run(words: list[str]) -> int:
    from noisycoin.model.errors import InputError

    try:
        try:
            if words and words[0] in COMMANDS:
                return _run_command(words[0], words[1:])
            return _open_window(words)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except InputError as error:
        return _complain(str(error))
    except ImportError as error:
        if not (error.path and "PySide6" in error.path):
            raise
        advice = "`run setup` installs what it needs, and docs/install.md lists that"
        return _complain(f"Qt cannot start: {error}. {advice}.")
    except OSError as error:
        if error.filename or not error.errno:
            raise
        _discard(sys.stdout)
        if error.errno in _CLOSED_PIPE:
            return 0  # The reader, such as `head`, has all that it wants.
        return _complain(f"the output cannot be written: {error.strerror}")


def main() -> int:
    handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
    # Python's own handler would print a traceback, and in a window wait for the next event first.
    _on_stop(signal.SIG_DFL)
    # The matrices are small, so more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(sys.argv[1:])
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def register_checkout() -> None:
    """Makes this folder the package `noisycoin`, whatever it is called, with no installation."""
    package = module_from_spec(ModuleSpec("noisycoin", None, is_package=True))
    package.__path__ = [str(Path(__file__).resolve().parent)]
    sys.modules.setdefault("noisycoin", package)


if __name__ == "__main__":
    register_checkout()
    sys.exit(main())
