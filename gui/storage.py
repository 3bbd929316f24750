"""Where the application keeps its own files: settings, the log and unsaved work."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def app_data_folder() -> Path:
    """`NOISYCOIN_HOME`, or the system's place for an application's data."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("NOISYCOIN_HOME") or Path(usual) / "noisycoin")


def settings() -> QSettings:
    return QSettings(str(app_data_folder() / "settings.ini"), QSettings.Format.IniFormat)
