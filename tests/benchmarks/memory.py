"""Resident memory with every page visited and over 50,000 edits, and the CPU used when idle."""

import random
import sys
import time

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks.stage import open_window, resident_megabytes


def idle_cpu(seconds):
    loop, start = QEventLoop(), time.process_time()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()
    return (time.process_time() - start) / seconds


def main(edits=50_000):
    user, draw = open_window(), random.Random(1)
    print(f"on Denoising: {resident_megabytes():.0f} MB")
    views = sum(1 for _ in user.every_view())
    print(f"with all {views} views visited: {resident_megabytes():.0f} MB")
    user.go("denoising", "models")
    for done in range(1, edits + 1):
        path, top = draw.choice(
            [("prior.alpha", 20), ("prior.beta", 20), ("noise.false_positive", 1)]
        )
        user.find(path).setValue(draw.uniform(0.01, top))
        QApplication.processEvents()
        if done % (edits // 5) == 0:
            print(f"after {done:,} edits: {resident_megabytes():.0f} MB", flush=True)
    idle_cpu(2)  # The copy of unsaved work is written once.
    print(f"idle: {100 * idle_cpu(5):.2f}% of a core")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
