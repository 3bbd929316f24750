"""An axis's numbers never run together."""

from itertools import pairwise

import shiboken6

from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Axis, Chart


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
