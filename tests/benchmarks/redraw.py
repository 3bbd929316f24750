"""From a drag's mouse move to the finished paint, beside matplotlib's redraw.

python -m tests.benchmarks.redraw [denoising | pages]
"""

import statistics
import sys
import time

import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.editors.slider import Slider
from model.denoising.analysis import analyse
from model.paths import edited
from model.scenario import Scenario
from tests.benchmarks.stage import SIZE, open_window
from tests.gui.user import LEFT

ROUNDS, MOVES = 3, 20
CASES = {
    "N = 10": {},
    "N = 1e9": {"data": {"trials": 10**9, "successes": 617_283_945}},
    "Santa Clara": {
        "noise": {
            "false_positive": {"tested": 401, "correct": 399},
            "false_negative": {"tested": 122, "correct": 103},
        },
        "data": {"trials": 3330, "successes": 50},
    },
}


def finish_painting():
    QApplication.processEvents()
    QApplication.sync()  # Until the X server has the pixels.


class Matplotlib:
    """Two posteriors and two bar charts, with artists reused and the numerics left out."""

    def __init__(self):
        self.results = [analyse(edited(Scenario(), {"prior.alpha": 1 + i / 9})) for i in range(5)]
        self.canvas = FigureCanvasQTAgg(Figure())
        self.x, self.artists = np.linspace(0, 1, 300), []
        for top, bottom in self.canvas.figure.subplots(2, 2).T:
            top.set(xlim=(0, 1), ylim=(0, 4), xlabel="bias", ylabel="density", title="Posterior")
            bottom.set(ylim=(0, 0.5), title="Next readings")
            lines = [top.plot(self.x, self.x, style)[0] for style in ("-", "--")]
            fill = top.fill_between(self.x, self.x, alpha=0.2)
            self.artists.append((lines, fill, bottom.bar(range(11), 0.1)))
        self.canvas.resize(*SIZE)

    def times(self, count):
        self.canvas.show()
        QTest.qWait(150)
        for index in range(count):
            result = self.results[index % len(self.results)]
            sides, prior = (result.single, result.fresh), result.prior.pdf(self.x)
            curves = [side.posterior.pdf(self.x) for side in sides]
            start = time.perf_counter()
            for (lines, fill, bars), side, curve in zip(self.artists, sides, curves, strict=True):
                lines[0].set_ydata(curve)
                lines[1].set_ydata(prior)
                fill.set_data(self.x, curve, 0)
                for bar, height in zip(bars, side.predictive, strict=True):
                    bar.set_height(height)
            self.canvas.draw()
            finish_painting()
            yield time.perf_counter() - start
        self.canvas.hide()
        QTest.qWait(100)


def drag_times(user, slider, direction):
    """The time of each move that changed the scenario. Each is to a value not seen before."""
    place = slider.handle_centre().toPoint()
    QTest.mousePress(slider, LEFT, pos=place)
    for _ in range(MOVES):
        before, place = user.scenario, place + QPoint(direction, 0)
        start = time.perf_counter()
        QTest.mouseMove(slider, place)
        finish_painting()
        if user.scenario is not before:
            yield time.perf_counter() - start
    QTest.mouseRelease(slider, LEFT, pos=place)


def measure(user, name, slider, rival, rounds):
    ours, theirs, start = [], [], user.scenario
    direction = 1 if slider.value() < 500 else -1
    for _ in range(rounds):
        theirs += rival.times(5)
        ours += drag_times(user, slider, direction)
        user.settle()
    user.document.show(start)
    user.settle()
    if ours:
        mine, other = statistics.median(ours), statistics.median(theirs)
        print(
            f"{name:66}{1e3 * mine:6.1f} ms, worst {1e3 * max(ours):5.1f};"
            f"  matplotlib {1e3 * other:5.1f} ms;  {other / mine:5.1f}×",
            flush=True,
        )


def main(parts):
    user, rival = open_window(), Matplotlib()
    for case, blocks in CASES.items() if "denoising" in parts else ():
        user.load(**blocks)
        rate = "noise.false_positive" + ".tested" * ("noise" in blocks)
        for path in ("prior.alpha", rate, "data.successes" if case == "N = 1e9" else "data.trials"):
            measure(user, f"denoising, {case}: {path}", user.find(f"{path}:slider"), rival, ROUNDS)
    user.load()
    for view in user.every_view() if "pages" in parts else ():
        sliders = [each for each in user.window.page.findChildren(Slider) if each.isVisible()]
        for slider in sliders[:3:2]:
            measure(
                user, f"{view}: {slider.objectName().removesuffix(':slider')}", slider, rival, 1
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ["denoising", "pages"])
