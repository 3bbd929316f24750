"""PyInstaller's recipe for the folder. scripts/freeze.py runs it."""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
import frozen_contents as contents
import frozen_notices as notices

root, work = Path(SPECPATH).parent, Path(workpath)
# The code imports `noisycoin.…`, and a clone can have any name.
package = work / "source" / "noisycoin"
shutil.rmtree(package, ignore_errors=True)
for name in ("model", "gui"):
    shutil.copytree(root / name, package / name, ignore=shutil.ignore_patterns("__pycache__"))
shutil.copy(root / "main.py", package)
(package / "__init__.py").touch()
launcher = package.parent / "launch.py"
launcher.write_text("import sys\nfrom noisycoin.main import main\nsys.exit(main())\n")

analysis = Analysis(
    [launcher],
    pathex=[package.parent],
    # chardet's compiled modules hide what they import.
    hiddenimports=[*contents.own_modules(root), *collect_submodules("chardet")],
    excludes=contents.UNUSED_MODULES,
    datas=[
        (root / "resources", "noisycoin/resources"),
        (root / "docs", "noisycoin/docs"),
        *(each for name in contents.WITH_DATA for each in collect_data_files(name)),
    ],
)
binaries = contents.needed_binaries(analysis.binaries)
datas = contents.needed_data(analysis.datas)
shutil.rmtree(work / "licences", ignore_errors=True)
notices.write(work / "licences", [*analysis.pure, *binaries])
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="noisycoin",
    # The commands print to a terminal, but a double click should not leave one open.
    hide_console="hide-early" if sys.platform == "win32" else None,
    icon=contents.windows_icon(root, work) if sys.platform == "win32" else None,
)
COLLECT(program, binaries, datas, name="noisycoin")
