"""What goes into the frozen folder. Qt's parts go in by name, so that no GPL-only one slips in."""

import re
import sys
from pathlib import Path, PurePath

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its place in the folder, its source, and its kind."""

WITH_DATA = ("ziamath", "ziafont", "latex2mathml", "chardet")
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Test", "UiTools", "Designer")),
    *("matplotlib", "jax", "PIL", "pytest", "hypothesis", "mpmath", "mypy", "setuptools", "pandas"),
    *("tkinter", "pydoc_data", "ssl", "_ssl", "_hashlib", "curses"),
    "readline",  # GPL.
]
LGPL_QT_LIBRARIES = {
    "Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "Svg", "Widgets",
    "WaylandClient", "WlShellIntegration", "XcbQpa",
}  # fmt: skip
_QT_PLUGINS = {
    "qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen", "qsvg", "qsvgicon",
    "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin",
    "qxdgdesktopportal", "xdg-shell", "bradient",
}  # fmt: skip
_QT_LIBRARY = re.compile(r"(?:lib)?Qt6?([A-Z3]\w+)")


def own_modules(root: Path) -> list[str]:
    """All of them, since pages and commands are imported by name."""
    files = [file for package in ("model", "gui") for file in (root / package).rglob("*.py")]
    names = (
        ".".join(["noisycoin", *file.relative_to(root).with_suffix("").parts]) for file in files
    )
    return sorted(name.removesuffix(".__init__") for name in names)


def _is_qt_plugin(place: PurePath) -> bool:
    return place.parts[0] == "PySide6" and "plugins" in place.parts


def needed_binaries(entries: list[Entry]) -> list[Entry]:
    """Python, its extensions and the chosen plugins, with the libraries that those link to."""
    from PyInstaller.depend.bindepend import get_imports

    def is_loaded_by_name(entry: Entry) -> bool:
        place = PurePath(entry[0])
        if _is_qt_plugin(place):
            return place.stem.removeprefix("lib") in _QT_PLUGINS
        return entry[2] == "EXTENSION" or "python" in place.name.lower()

    named = [(PurePath(entry[0]).name.lower(), entry) for entry in entries]
    needed = list(filter(is_loaded_by_name, entries))
    for _, source, _ in needed:
        # By name: numpy and scipy each load their own copy of one library.
        linked = {PurePath(name).name.lower() for name, _ in get_imports(source)}
        needed += [entry for name, entry in named if name in linked and entry not in needed]
    check_licences([place for place, _, _ in needed])
    return needed


def check_licences(places: list[str]) -> None:
    found = (_QT_LIBRARY.match(PurePath(place).name) for place in places)
    if unknown := {match[1] for match in found if match} - LGPL_QT_LIBRARIES:
        sys.exit(f"noisycoin: not known to be under the LGPL: Qt {', '.join(sorted(unknown))}")


def needed_data(entries: list[Entry]) -> list[Entry]:
    """No links, which a USB stick's file system cannot hold. Only macOS depends on them."""

    def is_needed(place: str, kind: str) -> bool:
        is_spare_link = kind == "SYMLINK" and sys.platform != "darwin"
        return not is_spare_link and not {"translations", "maps"} & set(PurePath(place).parts)

    return [entry for entry in entries if is_needed(entry[0], entry[2])]


def windows_icon(root: Path, work: Path) -> str:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(root / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(icon := str(work / "noisycoin.ico")):
        sys.exit("noisycoin: the icon could not be drawn")
    return icon
