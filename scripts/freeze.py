"""Builds dist/noisycoin, a folder that runs with no Python and no network."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from PyInstaller.__main__ import run as run_pyinstaller

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    ArgumentParser(prog="run freeze", description=__doc__).parse_args()
    work, folder = ROOT / "build" / "freeze", ROOT / "dist" / "noisycoin"
    places = ["--workpath", str(work), "--distpath", str(folder.parent)]
    print("noisycoin: Building the folder. This takes a minute or two.", file=sys.stderr)
    spec = ROOT / "scripts" / "noisycoin.spec"
    run_pyinstaller([str(spec), "--noconfirm", "--clean", "--log-level", "WARN", *places])
    shutil.copytree(work / "noisycoin" / "licences", folder / "licences")
    shutil.copy(ROOT / "LICENSE", folder)
    shutil.copy(ROOT / "resources" / "icon.svg", folder / "noisycoin.svg")
    trial = [folder / "noisycoin", "export", "--page", "bayes-rule", "-o", work / "trial.png"]
    if subprocess.run(trial, check=False).returncode:
        sys.exit("noisycoin: the folder was built, but its program does not run.")
    size = sum(each.lstat().st_size for each in folder.rglob("*"))
    print(f"Built {folder} ({size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
