"""A real window for benchmarks. Run them under `xvfb-run -a -s "-screen 0 1920x1080x24"`."""

import gc
import os
import tempfile
from pathlib import Path

from noisycoin.gui.shell.application import start_qt
from noisycoin.gui.shell.window import MainWindow
from tests.gui.user import User

SIZE = (1400, 900)


def open_window():
    os.environ["NOISYCOIN_HOME"] = tempfile.mkdtemp()
    start_qt()
    window = MainWindow()
    window.resize(*SIZE)
    window.show()
    user = User(window)
    user.wait_until(lambda: window.windowHandle().isExposed())
    gc.freeze()  # As the application does.
    return user


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
