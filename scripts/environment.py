"""Where the virtual environment is, and which needs it already meets."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMPS = VENV / "ready"


def is_met(need: str) -> bool:
    """A need is met if its stamp, a copy of pyproject.toml, is still the same."""
    stamp, settings = STAMPS / need, (ROOT / "pyproject.toml").read_bytes()
    return PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == settings
