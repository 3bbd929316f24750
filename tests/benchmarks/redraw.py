"""From a drag's mouse move to the finished paint, beside matplotlib's redraw.

python -m tests.benchmarks.redraw [PART OF A NAME]
"""

import statistics
import sys
import time

import msgspec
import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from noisycoin.gui.editors.slider import Slider
from noisycoin.gui.plots.zoom import peaks_of
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.denoising.analysis import analyse
from tests.benchmarks.analyses import many_items
from tests.benchmarks.prevalence import KINDS
from tests.benchmarks.stage import SIZE, open_window
from tests.gui.user import LEFT

ROUNDS, MOVES = 3, 20
SANTA_CLARA = {
    "noise": {
        "false_positive": {"tested": 401, "correct": 399},
        "false_negative": {"tested": 122, "correct": 103},
    },
    "data": {"trials": 3330, "successes": 50},
}
BILLION = {"data": {"trials": 10**9, "successes": 617_283_945}}
TWO_SITES = {
    "rows": [
        {"name": "north", "tested": 210, "positive": 80},
        {"name": "south", "tested": 160, "positive": 49},
    ],
    "noise": SANTA_CLARA["noise"],
}
TESTED = "noise.false_positive.tested"


def on(page, view, **block):
    return {"page": page, page.replace("-", "_"): {"view": view, **block}}


def survey(positive, tested, sensitivity, specificity):
    noise = {"false_positive": parse_rate(specificity), "false_negative": parse_rate(sensitivity)}
    rows = [{"name": "all", "tested": tested, "positive": positive}]
    return on("prevalence", "estimate", rows=rows, noise=msgspec.to_builtins(noise))


# Every view is timed at its defaults too.
CASES = {
    "denoising, N = 10": ({}, ["prior.alpha", "noise.false_positive", "data.trials"]),
    "denoising, N = 1e9": (BILLION, ["prior.alpha", "noise.false_positive", "data.successes"]),
    "denoising, Santa Clara": (SANTA_CLARA, ["prior.alpha", TESTED, "data.trials"]),
    **{
        f"prevalence, {kind}": (survey(*case), ["prevalence.tested"])
        for kind, case in KINDS.items()
    },
    "prevalence/groups, two": (on("prevalence", "groups", **TWO_SITES), ["prior.alpha"]),
    "bayes-rule/sequential, N = 1e9": (BILLION | on("bayes-rule", "sequential"), ["prior.alpha"]),
    "many-tosses, N = 10,000": (on("many-tosses", "together", trials=10_000), ["many_tosses.bias"]),
    "wrong-model, N = 100": (
        on("wrong-model", "forecasts") | {"world": {"trials": 100}},
        ["world.sharing", "noise.false_positive"],
    ),
    "items, 100,000": (many_items(100_000), ["prior.alpha", "noise.false_positive"]),
    "spike-and-slab, K = 200": (
        on("spike-and-slab", "learning", coefficients=200),
        ["prior.alpha"],
    ),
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
    """For each move that changed the scenario: the time to the first paint, and to the last.

    They differ where some plots come from a worker. Each move is to a value not seen before.
    """
    place, times = slider.handle_centre().toPoint(), []
    QTest.mousePress(slider, LEFT, pos=place)
    deadline = time.perf_counter() + 4
    while (
        len(times) < MOVES
        and -9 < place.x() < slider.width() + 9
        and time.perf_counter() < deadline
    ):
        before, place = user.scenario, place + QPoint(direction, 0)
        start = time.perf_counter()
        QTest.mouseMove(slider, place)
        finish_painting()
        first = last = time.perf_counter() - start
        while user.view.is_busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            finish_painting()
            last = time.perf_counter() - start
        if user.scenario is not before:
            times.append((first, last))
    QTest.mouseRelease(slider, LEFT, pos=place)
    return times


def measure(user, name, slider, rival, rounds):
    ours, theirs, start = [], [], user.scenario
    direction = 1 if slider.value() < 500 else -1
    for _ in range(rounds):
        theirs += rival.times(5)
        ours += drag_times(user, slider, direction)
    user.document.show(start)
    user.settle()
    if ours:
        first, last = (1e3 * statistics.median(column) for column in zip(*ours, strict=True))
        other, stall = 1e3 * statistics.median(theirs), 1e3 * max(ours)[0]
        note = f"  (first paint {first:.1f} ms, {other / first:.1f}×)" * (last > first)
        print(
            f"{name:62}{last:7.1f} ms, longest stall {stall:5.1f};"
            f"  matplotlib {other:5.1f} ms; {other / last:5.1f}×{note}",
            flush=True,
        )


def gestures(user, case):
    """From a notch of the wheel, or a move of a pan, to the finished paint of both posteriors."""
    user.load(**CASES[case][0])
    plot, times = user.card("phi").plot, {"zoom": [], "pan": []}

    def timed(gesture, act, *arguments):
        start = time.perf_counter()
        act(*arguments)
        finish_painting()
        times[gesture].append(1e3 * (time.perf_counter() - start))

    place = plot.point(peaks_of(plot.chart)[0], plot.chart.y.high / 2)
    for _ in range(12):
        timed("zoom", user.wheel, plot, place)
    QTest.mousePress(plot.viewport(), LEFT, pos=place.toPoint())
    for step in range(1, MOVES):
        timed("pan", QTest.mouseMove, plot.viewport(), place.toPoint() + QPoint(3 * step, 0))
    QTest.mouseRelease(plot.viewport(), LEFT)
    for gesture, each in times.items():
        print(
            f"{f'{case}: {gesture}':62}{statistics.median(each):7.1f} ms, longest {max(each):.1f}"
        )


def main(wanted=""):
    user, rival = open_window(), Matplotlib()
    for case in list(CASES)[:3] if wanted in "gestures" else ():
        gestures(user, case)
    for case, (blocks, paths) in CASES.items():
        for path in paths if wanted in case else ():
            user.load(**blocks)
            measure(user, f"{case}: {path}", user.find(f"{path}:slider"), rival, ROUNDS)
    user.load()
    for view in user.every_view():
        sliders = [each for each in user.window.page.findChildren(Slider) if each.isVisible()]
        for slider in sliders[:3:2] if wanted in view else ():
            path = slider.objectName().removesuffix(":slider")
            measure(user, f"{view}: {path}", slider, rival, 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
