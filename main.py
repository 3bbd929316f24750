"""Noisy Coin: the arguments, then the window or a headless command."""

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

# A command's module is imported only when it runs, so that `report` never loads Qt.
COMMANDS = {
    "report": ("noisycoin.model.commands.report", "print the numbers for scenarios or data files"),
    "denoise": ("noisycoin.model.commands.denoise", "write each item's chance of being truly 1"),
    "export": ("noisycoin.gui.shell.export_command", "write a page's figure, with no display"),
}


def _run_command(name: str, words: list[str]) -> int:
    from noisycoin.model.errors import InputError

    module, purpose = COMMANDS[name]
    command = import_module(module)
    parser = ArgumentParser(prog=f"noisycoin {name}", description=f"{purpose.capitalize()}.")
    command.add_arguments(parser)
    try:
        command.run(parser.parse_intermixed_args(words))
        sys.stdout.flush()
    except InputError as error:
        print(f"noisycoin: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _open_window(words: list[str]) -> int:
    from noisycoin.model.version import VERSION

    listing = "\n".join(f"  {name:9}{purpose}" for name, (_, purpose) in COMMANDS.items())
    parser = ArgumentParser(
        prog="noisycoin",
        description="Explore Bayesian inference on noisy binary data.",
        epilog=f"commands, each with its own --help:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, help="a scenario or a data file to open")
    parser.add_argument("--version", action="version", version=f"Noisy Coin {VERSION}")
    arguments = parser.parse_args(words)

    from noisycoin.gui.shell.application import run

    return run(arguments.file)


def main() -> int:
    # The matrices are small, so more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = sys.argv[1:]
    if words and words[0] in COMMANDS:
        return _run_command(words[0], words[1:])
    return _open_window(words)


def register_checkout() -> None:
    """Makes this folder the package `noisycoin`, whatever it is called, with no installation."""
    package = module_from_spec(ModuleSpec("noisycoin", None, is_package=True))
    package.__path__ = [str(Path(__file__).resolve().parent)]
    sys.modules.setdefault("noisycoin", package)


if __name__ == "__main__":
    register_checkout()
    sys.exit(main())
