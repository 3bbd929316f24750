"""An axis's numbers never run together."""

from itertools import pairwise

import pytest
import shiboken6

from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.ticks import MOST_TICKS, ticks_of


def test_a_label_nudged_in_from_the_edge_keeps_clear_of_the_next(qapp, request):
    canvas = Canvas()
    request.addfinalizer(lambda: shiboken6.delete(canvas))
    canvas.show()
    gaps = []
    for low, high in ((0.006, 0.026), (0.006, 0.022), (0.0006, 0.0026)):
        canvas.show_chart(Chart("", "", Axis("", low, high)))
        for width in range(200, 700, 7):
            canvas.resize(width, 100)
            canvas.grab()
            axis = canvas.getAxis("bottom")
            boxes = [axis.mapRectToScene(box) for box, _, _ in axis.picture[2]]
            assert boxes[0].left() >= 0 and boxes[-1].right() <= width
            gaps += [right.left() - left.right() for left, right in pairwise(boxes)]
    assert min(gaps) >= 4


@pytest.mark.parametrize("high", [0.03, 0.3, 1, 1.5, 2, 3, 4, 6, 8, 14, 19, 80])
def test_an_axis_has_about_five_ticks(qapp, high):
    assert 3 <= len(ticks_of(Axis("", 0, high), MOST_TICKS)) <= 6
