"""From starting Python to the first painted plot, beside a bare pyqtgraph window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

QUIT_ONCE_PAINTED = """
import os
from PySide6.QtCore import QTimer
paint = Painted.paintEvent
def paint_and_quit(self, event):
    paint(self, event)
    QTimer.singleShot(0, lambda: os._exit(0))
Painted.paintEvent = paint_and_quit
"""
BARE = f"""
import PySide6, pyqtgraph, scipy.special
class Painted(pyqtgraph.PlotWidget): pass
{QUIT_ONCE_PAINTED}
application = pyqtgraph.mkQApp()
window = Painted()
window.plot([0, 1], [0, 1])
window.resize(1400, 900)
window.show()
application.exec()
"""
OURS = f"""
import tests
from noisycoin.gui.plots.canvas import Canvas as Painted
{QUIT_ONCE_PAINTED}
import main
main.main()
"""


def seconds(*arguments):
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        environment = {**os.environ, "NOISYCOIN_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Users' modules are compiled once.
        command = [sys.executable, *arguments]
        subprocess.run(command, check=True, env=environment, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        scenario = f"{folder}/scenario.json"
        Path(scenario).write_text('{"data": {"trials": 987654321, "successes": 123456789}}')
        programs = {
            "bare pyqtgraph window": ("-c", BARE),
            "noisycoin": ("-c", OURS),
            "noisycoin report": ("main.py", "report", scenario),
            "noisycoin export": (
                "main.py",
                "export",
                "--page",
                "denoising",
                "-o",
                f"{folder}/a.png",
            ),
        }
        rounds = [[seconds(*words) for words in programs.values()] for _ in range(9)]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, median in zip(programs, medians, strict=True):
        print(f"{name:24}{1e3 * median:6.0f} ms  {median / medians[0]:.2f}×")


if __name__ == "__main__":
    main()
