"""An axis's numbers never run together."""

from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.frame import Frame
from noisycoin.gui.theme import Theme


class Recorder(QPainter):
    def __init__(self, device):
        super().__init__(device)
        self.spans = []

    def drawText(self, place, text):
        if text:
            self.spans.append((place.x(), place.x() + self.fontMetrics().horizontalAdvance(text)))


def test_a_label_nudged_in_from_the_edge_keeps_clear_of_the_next(qapp):
    image, gaps = QImage(700, 100, QImage.Format.Format_RGB32), []
    for low, high in ((0.006, 0.026), (0.006, 0.022), (0.0006, 0.0026)):
        for width in range(200, 700, 3):
            with Recorder(image) as painter:
                frame = Frame(Chart("", "", Axis("", low, high)), QRectF(0, 0, width, 100), Theme())
                frame.draw(painter)
                gaps += [right[0] - left[1] for left, right in pairwise(painter.spans)]
    assert min(gaps) >= 4
