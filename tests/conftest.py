import os
import sys
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import noisycoin.gui  # noqa: F401  It must come before pytest-qt loads Qt.

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There the offscreen platform sees no font. This one is DejaVu Sans, as on Debian.
    os.environ.setdefault("QT_QPA_FONTDIR", str(files("ziafont") / "fonts"))

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("NOISYCOIN_EXAMPLES", "150")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def script(monkeypatch):
    """Imports a module of scripts/ by its name."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    return import_module
