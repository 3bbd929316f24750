"""Adds Noisy Coin to the desktop's menu on Linux, or to the Start menu and desktop on Windows."""

import ctypes
import re
import runpy
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from uuid import UUID

from environment import PYTHON, ROOT, VENV
from frozen_contents import windows_icon

_PURPOSE = "Explore Bayesian inference on noisy binary data"


def desktop_entry(root: Path) -> str:
    """The text of a freedesktop.org entry, whose Exec is quoted once and then escaped again."""

    def escaped(text: object) -> str:
        return str(text).replace("\\", "\\\\").replace("\n", "\\n")

    program = re.sub(r'(["`$\\])', r"\\\1", str(root / "run")).replace("%", "%%")
    keys = {
        "Type": "Application",
        "Name": "Noisy Coin",
        "Comment": _PURPOSE,
        # Through sh, since a downloaded archive may have lost the right to execute.
        "Exec": f'sh "{program}" %f',
        "Icon": root / "resources" / "icon.svg",
        "Categories": "Education;Math;",
        "StartupWMClass": "noisycoin",
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={escaped(text)}\n" for key, text in keys.items())


def write_windows_link(path: Path, program: Path, arguments: list[Path], icon: str) -> None:
    """Writes a .lnk through the shell's own interfaces. A school may forbid PowerShell."""

    def guid(text: str) -> bytes:
        return UUID(f"{text}-0000-0000-C000-000000000046").bytes_le

    def call(interface: ctypes.c_void_p, slot: int, *values: object) -> None:
        """Calls a COM method, by its place in the interface's table. A failure is an OSError."""
        kinds = [ctypes.c_void_p] * len(values)
        ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(slot, "method")(interface, *values)

    ole, link, file = ctypes.OleDLL("ole32"), ctypes.c_void_p(), ctypes.c_void_p()
    ole.CoInitialize(None)
    shell_link, its_interface, persist_file = guid("00021401"), guid("000214F9"), guid("0000010B")
    ole.CoCreateInstance(shell_link, None, 1, its_interface, ctypes.byref(link))
    call(link, 20, str(program))  # SetPath
    call(link, 11, subprocess.list2cmdline(arguments))  # SetArguments
    call(link, 9, str(Path.home()))  # SetWorkingDirectory
    call(link, 7, _PURPOSE)  # SetDescription
    call(link, 17, icon, 0)  # SetIconLocation
    call(link, 0, persist_file, ctypes.byref(file))  # QueryInterface
    call(file, 6, str(path), 1)  # Save


def main() -> None:
    ArgumentParser(prog="run shortcut", description=__doc__).parse_args()
    if sys.platform == "darwin":
        sys.exit("noisycoin: there is no shortcut for macOS. Start it with ./run.")
    runpy.run_path(str(ROOT / "gui" / "__init__.py"))  # It must come before Qt.
    from PySide6.QtCore import QStandardPaths

    places = QStandardPaths.StandardLocation
    menu, desktop = (
        Path(QStandardPaths.writableLocation(place))
        for place in (places.ApplicationsLocation, places.DesktopLocation)
    )
    menu.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        written = [folder / "Noisy Coin.lnk" for folder in (menu, desktop)]
        # pythonw has no console.
        program, icon = PYTHON.with_stem("pythonw"), windows_icon(ROOT, VENV)
        for path in written:
            write_windows_link(path, program, [ROOT / "scripts" / "launch.py"], icon)
    else:
        written = [menu / "noisycoin.desktop"]
        written[0].write_text(desktop_entry(ROOT), "utf-8")
    print(*(f"Wrote {path}" for path in written), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"noisycoin: the shortcut was not made: {error}")
