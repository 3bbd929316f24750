"""The work that a frame leaves out changes nothing that a user sees."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QObject, QPoint
from PySide6.QtTest import QTest

from noisycoin.gui.jobs import Job
from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.marks import Bars, Boxes, Line, Points, Text
from tests.gui.test_drawing import rgb
from tests.gui.user import LEFT

X = np.linspace(0.1, 0.9, 20)
MARKS = {
    "line": lambda y: Line(X, y, "dashed"),
    "bars": lambda y: Bars(X, y, 0.03),
    "points": lambda y: Points(X, y, hollow=True),
    "boxes": lambda y: Boxes(X, 0, X + 0.03, y, shape="rounded"),
    "text": lambda y: Text(0.5, y[9], f"{y[9]:.2f}"),
}


def picture_after(qtbot, *charts):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    canvas.resize(400, 300)
    canvas.show()
    for chart in charts:
        canvas.show_chart(chart)
        picture = rgb(canvas.grab().toImage())
    return picture


@pytest.mark.parametrize("kind", MARKS)
def test_a_mark_that_has_stood_still_looks_as_a_fresh_one_does(qtbot, kind):
    def chart(y, step):
        moving = Line([0, 1], [0, step / 9], colour="fresh")
        return Chart("", "", Axis(), Axis(), [MARKS[kind](y), moving])

    still = [chart(X**2, step) for step in range(6)]
    for last in (chart(X**2, 7), chart(1 - X, 7), replace(still[-1], y=Axis(high=2))):
        difference = picture_after(qtbot, *still, last) - picture_after(qtbot, last)
        assert np.abs(difference).max() <= 3


def test_a_hidden_field_has_the_dragged_value_once_the_drag_ends(user):
    fields = []
    for page in ("bayes-rule", "spike-and-slab", "denoising"):
        user.go(page)
        fields.append(user.find("prior.alpha"))
    slider = user.find("prior.alpha:slider")
    place = slider.handle_centre().toPoint()
    QTest.mousePress(slider, LEFT, pos=place)
    QTest.mouseMove(slider, place + QPoint(20, 0))
    assert fields[2].value() == user.scenario.prior.alpha > 1
    QTest.mouseRelease(slider, LEFT, pos=place + QPoint(20, 0))
    assert [field.value() for field in fields] == [user.scenario.prior.alpha] * 3


@pytest.fixture
def job(qapp):
    owner = QObject()
    job = Job(owner)
    job.results = []
    job.result.connect(job.results.append)
    yield job


def test_waiting_delivers_a_result_without_the_event_loop(job):
    job.start(lambda _: "done")
    job.wait(30)
    assert job.results == ["done"] and not job.is_busy


def test_a_result_that_outlasts_the_wait_comes_later(job, qtbot):
    may_end = threading.Event()
    job.start(lambda _: may_end.wait(30))
    job.wait(0.001)
    assert job.is_busy and not job.results
    may_end.set()
    qtbot.waitUntil(lambda: job.results == [True] and not job.is_busy)


def test_a_view_that_was_left_gives_up_its_items_and_comes_back_the_same(user):
    plot = user.card("phi").plot
    before, count = rgb(plot.grab().toImage()), len(plot.scene().items())
    user.go("denoising", "sweep")
    assert len(plot.scene().items()) < count
    user.go("denoising", "models")
    assert np.array_equal(rgb(plot.grab().toImage()), before)
