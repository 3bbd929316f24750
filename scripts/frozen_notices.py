"""The licence notices of everything in the frozen folder, copied from where each came from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from frozen_contents import Entry

_TEXTS = Path(__file__).resolve().parent / "licences"
_NOTICE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)", re.IGNORECASE)
_INTRODUCTION = """\
Noisy Coin is built on the work below. Each folder here holds its notices.

Qt {qt} and Qt for Python (PySide6 and Shiboken6) are copyright The Qt Company Ltd
and other contributors. They are used, unchanged, under the GNU Lesser General
Public License, version 3: see texts/LGPL-3.txt, and texts/GPL-3.txt, which it
builds on. They are separate libraries, in _internal/PySide6 and
_internal/shiboken6. You may replace them with your own builds, and reverse
engineer this program to debug such a change. Their source is at
https://download.qt.io/official_releases/qt/ and
https://download.qt.io/official_releases/QtForPython/.

Qt holds code by others, among them the FreeType Project and the Independent
JPEG Group: see texts/Qt-third-party.txt and texts/ICU.txt. The first is Debian's
list for Qt 6.4; https://doc.qt.io/qt-6/licenses-used-in-qt.html has the latest.

A package that names its licence and ships no text has it in texts/.
"""


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _python_package(package: metadata.Distribution, folder: Path) -> str:
    about, place = package.metadata, folder / package.name
    for file in package.files or ():
        if _NOTICE.match(file.name) and file.suffix not in (".py", ".pyc"):
            _copy(Path(str(file.locate())), place.joinpath(*file.parts[1:]))
        elif file.name.endswith(".cyclonedx.json"):
            _list_components(json.loads(file.read_text("utf-8")), place / "components.txt")
    # The metadata names the authors, and sometimes holds the licence itself.
    place.mkdir(exist_ok=True)
    (place / "METADATA.txt").write_text(package.read_text("METADATA") or "", "utf-8")
    licence = about.get("License-Expression") or about.get("License") or ""
    is_short = 0 < len(licence) < 80
    return f"{package.name} {package.version}: {licence if is_short else 'see its folder'}"


def _list_components(bill: dict, target: Path) -> None:
    """The libraries that are compiled into a package."""
    lines = [
        f"{each['name']} {each['version']}, by {each.get('author', 'its authors')}: "
        + ", ".join(licence.get("expression", "") for licence in each.get("licenses", ()))
        for each in bill["components"]
    ]
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text("\n".join(lines) + "\n", "utf-8")


def _fonts(folder: Path) -> list[str]:
    """The fonts for formulas carry their notices inside them."""
    import ziafont

    lines = []
    for name in ("ziamath", "ziafont"):
        for file in metadata.files(name) or ():
            if file.suffix == ".ttf":
                names = ziafont.Font(file.locate()).info.names
                notice = f"{names.copyright}\n\n{names.license}\n"
                (folder / name / f"{file.stem}.txt").write_text(notice, "utf-8")
                lines.append(f"{names.family} (a font): see {name}/{file.stem}.txt")
    return lines


def _system_library(source: Path, folder: Path) -> str:
    if shutil.which("dpkg-query"):
        query = ["dpkg-query", "--search", f"*/{source.resolve().name}"]
        answer = subprocess.run(query, capture_output=True, text=True, check=False).stdout
        package = answer.partition(":")[0]
        if (notice := Path("/usr/share/doc", package, "copyright")).is_file():
            _copy(notice, folder / "system" / f"{package}.txt")
            # Debian's notices refer to these, and do not repeat them.
            for name in re.findall(r"common-licenses/([\w.-]*\w)", notice.read_text("utf-8")):
                if (text := Path("/usr/share/common-licenses", name)).is_file():
                    _copy(text, folder / "system" / "common-licenses" / name)
            return f"{source.name}: see system/{package}.txt"
    print(f"noisycoin: no licence was found for {source}; add it yourself.", file=sys.stderr)
    return f"{source.name}: from the system that built this folder"


def _python(folder: Path) -> str:
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    notice = next(file for home in homes if (file := home / "LICENSE.txt").is_file())
    _copy(notice, folder / "Python" / "LICENSE.txt")
    return f"Python {sys.version.split()[0]}: see its folder"


def write(folder: Path, entries: list[Entry]) -> None:
    """`entries` are the modules and libraries that the folder holds."""
    shutil.copytree(_TEXTS, folder / "texts")
    owners = {
        Path(str(file.locate())): package
        for package in metadata.distributions()
        for file in package.files or ()
    }
    # PyInstaller's own loader is the program.
    packages = {"pyinstaller": metadata.distribution("pyinstaller")}
    libraries = set()
    for _, source, kind in entries:
        if package := owners.get(Path(source)):
            packages[package.name.lower()] = package
        elif kind == "BINARY" and "python" not in Path(source).name.lower():
            libraries.add(Path(source))
    lines = [
        _python(folder),
        *(_python_package(packages[name], folder) for name in sorted(packages)),
        *_fonts(folder),
        *(_system_library(source, folder) for source in sorted(libraries)),
    ]
    introduction = _INTRODUCTION.format(qt=metadata.version("PySide6-Essentials"))
    (folder / "README.txt").write_text("\n".join([introduction, *lines, ""]), "utf-8")
