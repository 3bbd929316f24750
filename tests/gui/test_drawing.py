"""Every kind of mark, and each part of an axis and a legend, reaches the pixels of each medium."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pyqtgraph as pg
import pytest
import shiboken6
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from noisycoin.gui.export.figures import SLIDE, Figure
from noisycoin.gui.export.formats import figure_bytes
from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.marks import (
    Area,
    Bars,
    Boxes,
    Heatmap,
    Line,
    Points,
    Rule,
    Segments,
    Text,
)  # fmt: skip
from noisycoin.gui.plots.rendering import draw_chart
from noisycoin.gui.theme import Theme

WIDTH, HEIGHT = 400, 300
RED = {"colour": "error"}
MANY = np.linspace(0.2, 0.4, 200)
# Each with the left, right, bottom and top of what it must cover, on axes from 0 to 1.
MARKS = {
    "line": (Line([0.2, 0.3, 0.4], [0.6, 0.9, 0.7], **RED), (0.2, 0.4, 0.6, 0.9)),
    "broken line": (
        Line([0.2, 0.4, 0.5, 0.9], [0.6, 0.9, np.nan, 0.1], **RED),
        (0.2, 0.4, 0.6, 0.9),
    ),
    "area": (Area([0.2, 0.4], [0.6, 0.9], **RED), (0.2, 0.4, 0, 0.9)),
    "band": (Area([0.2, 0.4], [0.8, 0.9], 0.6, **RED), (0.2, 0.4, 0.6, 0.9)),
    "bars": (Bars([0.25, 0.35], [0.5, 0.9], 0.1, **RED), (0.2, 0.4, 0, 0.9)),
    "thin bars": (Bars(MANY, 2 * MANY, 0.001, **RED), (0.2, 0.4, 0, 0.8)),
    "points": (Points([0.2, 0.4], [0.6, 0.9], **RED), (0.2, 0.4, 0.6, 0.9)),
    "hollow points": (Points([0.2, 0.4], [0.6, 0.9], hollow=True, **RED), (0.2, 0.4, 0.6, 0.9)),
    "segments": (Segments([0.2, 0.4], 0.6, [0.2, 0.4], 0.9, **RED), (0.2, 0.4, 0.6, 0.9)),
    "arrow": (Segments(0.2, 0.6, 0.4, 0.9, arrow=True, **RED), (0.2, 0.4, 0.6, 0.9)),
    "box": (Boxes(0.2, 0.6, 0.4, 0.9, **RED), (0.2, 0.4, 0.6, 0.9)),
    "round box": (Boxes(0.2, 0.6, 0.4, 0.9, shape="round", **RED), (0.2, 0.4, 0.6, 0.9)),
    "hatching": (Boxes(0.2, 0.6, 0.4, 0.9, 0, hatched=True, **RED), (0.2, 0.4, 0.6, 0.9)),
    "rule": (Rule(x=0.3, dash="solid", **RED), (0.3, 0.3, 0, 1)),
    "text": (Text(0.3, 0.7, "0", **RED), (0.3, 0.3, 0.7, 0.7)),
    "heat map": (Heatmap([[0, 0], [1, 0]], 0.2, 0.3, 0.6, 0.9, False, **RED), (0.2, 0.4, 0.6, 0.9)),
}


def rgb(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return channels[..., 2::-1].astype(int)


def exported(chart, kind):
    def draw(painter, _):
        painter.setBrush(Theme().colour("error"))  # Nothing may inherit it.
        draw_chart(painter, QRectF(40, 20, WIDTH, HEIGHT), chart, Theme())

    content = figure_bytes(Figure("", "", Theme(), draw), kind)
    if kind == "pdf":
        page = pypdfium2.PdfDocument(content)[0]
        assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        picture = page.render(2, rev_byteorder=True).to_numpy()[..., :3].astype(int)
    elif kind == "svg":
        assert b"<image" not in content and b"non-scaling-stroke" not in content
        image = QImage(SLIDE.size().toSize(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            QSvgRenderer(content).render(painter)
        picture = rgb(image)
    else:
        picture = rgb(QImage.fromData(content).copy(0, 0, 960, 680))[::2, ::2]
    return picture[20 : 20 + HEIGHT, 40 : 40 + WIDTH]


@pytest.fixture(params=["screen", "png", "svg", "pdf"])
def picture_of(request, qapp, monkeypatch):
    if request.param != "screen":
        # A whole slide would take a second to compress.
        monkeypatch.setattr("noisycoin.gui.export.formats.SLIDE", QRectF(0, 0, 480, 340))
        monkeypatch.setattr(f"{__name__}.SLIDE", QRectF(0, 0, 480, 340))
        return lambda chart: exported(chart, request.param)
    canvas = Canvas()
    request.addfinalizer(lambda: shiboken6.delete(canvas))
    canvas.resize(WIDTH, HEIGHT)
    canvas.show()

    def grab(chart):
        canvas.show_chart(chart)
        return rgb(canvas.grab().toImage())

    return grab


def reddish(picture):
    return picture[..., 0] - picture[..., 2] > 18


def inked(picture):
    return picture.max(axis=2) < 200


def extent(mask):
    """Left, right, bottom and top, as shares of the picture."""
    rows, columns = mask.nonzero()
    assert len(rows), "nothing was drawn"
    return (
        columns.min() / WIDTH,
        columns.max() / WIDTH,
        1 - rows.max() / HEIGHT,
        1 - rows.min() / HEIGHT,
    )


@pytest.mark.parametrize("kind", MARKS)
def test_each_mark_is_drawn_in_its_place(picture_of, kind):
    mark, wanted = MARKS[kind]
    drawn = reddish(picture_of(Chart("", "", marks=[mark])))
    assert extent(drawn) == pytest.approx(wanted, abs=0.025)
    assert not reddish(picture_of(Chart("", ""))).any()


def test_an_arrow_has_a_head_and_a_hollow_point_a_hole(picture_of):
    def ink(mark):
        return reddish(picture_of(Chart("", "", marks=[mark]))).sum()

    arrow, dot = MARKS["arrow"][0], Points(0.5, 0.5, size=30, **RED)
    assert ink(arrow) > ink(replace(arrow, arrow=False)) + 8
    assert 60 < ink(replace(dot, hollow=True)) < ink(dot) / 2


@pytest.mark.parametrize(
    "picture_of", ["screen", "png", "pdf"], indirect=True
)  # QtSvg cannot clip.
def test_a_curve_is_cut_at_the_axes_and_later_text_is_not(picture_of):
    marks = [Line([0, 1], [-5, 5], **RED), Text(0.5, 0, "0", "below", 3, colour="green")]
    picture = picture_of(Chart("", "", Axis("x"), Axis("y"), marks))
    assert extent(reddish(picture))[2] > 0.1
    assert extent(picture[..., 1] - picture[..., 0] > 60)[2] < 0.06


def test_a_curve_is_not_filled(picture_of):
    assert not reddish(picture_of(Chart("", "", marks=[Line([0, 0.5, 1], [0, 1, 0])]))).any()


def test_an_svg_clips_its_curves_to_the_axes_and_nothing_else_to_them(qapp):
    marks = [Line([0, 1], [-5, 5], name="curve", **RED), Points(0, 0, colour="green")]
    chart = Chart("", "", Axis("x"), Axis("y"), marks)
    figure = Figure("", "", Theme(), lambda painter, box: draw_chart(painter, box, chart, Theme()))
    svg = ElementTree.fromstring(figure_bytes(figure, "svg"))
    clipped = [each for group in svg.iter() if group.get("clip-path") for each in group.iter()]
    assert [each.get("stroke") for each in clipped].count("#b3261e") == 1
    assert "curve" not in [each.text for each in clipped]
    assert "#007a59" not in [each.get("fill") for each in clipped]


def test_each_part_of_the_axes_is_drawn(picture_of):
    numbered = picture_of(Chart("", "", Axis(), Axis()))
    assert inked(numbered)[:-25, :34].any(axis=1).sum() > 35, "the numbers of y"
    assert inked(numbered)[-13:, 34:].any(axis=0).sum() > 50, "the numbers of x"
    assert (numbered[..., 0] < 225).sum(axis=1).max() > 300, "the line of x"
    assert (numbered[:-25, 200, 0] < 250).sum() >= 5, "the grid"
    left, _, bottom, top = extent(
        inked(picture_of(Chart("", "", y=replace(bare(), label="density"))))
    )
    assert left < 0.03 and 0.1 < top - bottom < 0.2, "the label of y"
    left, right, bottom, _ = extent(
        inked(picture_of(Chart("", "", replace(bare(), label="density"))))
    )
    assert bottom < 0.03 and 0.07 < right - left < 0.15, "the label of x"


@pytest.mark.parametrize("kind", ["line", "area", "bars", "points", "round box", "hatching"])
def test_the_legend_has_a_swatch_and_a_name(picture_of, kind):
    strip = picture_of(Chart("", "", marks=[replace(MARKS[kind][0], name="posterior")]))[:17]
    assert reddish(strip[:, :26]).sum() > 15
    assert inked(strip[:, 28:]).any(axis=0).sum() > 25


def test_a_label_too_long_for_its_plot_wraps(picture_of):
    left, right, bottom, top = extent(
        reddish(picture_of(Chart("", "", marks=[Text(0.9, 0.5, "word " * 20, **RED)])))
    )
    assert left > 0 and right < 0.995 and top - bottom > 0.07


def test_a_message_is_drawn(picture_of):
    left, right, bottom, top = extent(inked(picture_of(Chart("", "", message="Nothing to show"))))
    assert left < 0.42 < 0.58 < right and 0.45 < bottom < top < 0.55


def test_a_user_s_markup_stays_text(picture_of):
    text = "<font color='red'>words</font>"
    marks = [Text(0.5, 0.5, text), Line([0, 1], [0, 0], name=text)]
    assert not reddish(picture_of(Chart("", "", Axis(text), Axis(text), marks, message=text))).any()


def test_handles_the_read_out_and_the_focus_are_drawn(user):
    user.go("bayes-rule", "predictions")
    plot = user.card("posterior-range").plot
    centre = plot.point(plot.handles[0].x, 0).toPoint()
    before = rgb(plot.grab().toImage())
    ring = before[centre.y() - 7 : centre.y() - 2, centre.x() + 2 : centre.x() + 7]
    assert inked(ring).sum() >= 4
    QTest.mouseMove(plot.viewport(), plot.point(0.05, 1).toPoint())
    changed = (rgb(plot.grab().toImage()) != before).any(axis=2)
    assert changed.sum(axis=0).max() > 80, "the read-out's line"
    assert changed.any(axis=0).sum() > 80, "the read-out's words"
    plot.setFocus()
    user.press("Tab")
    assert (rgb(plot.grab().toImage())[1, 20:-20] == Theme().colour("single").getRgb()[:3]).all()


@pytest.mark.parametrize("gap", ["", "\n"])
def test_pyqtgraph_redraws_a_class_s_pasted_tosses_in_both_models(user, qapp, gap):
    plots = [user.card(name).plot for name in ("theta", "phi")]
    items = [set(plot.scene().items()) for plot in plots]
    qapp.clipboard().setText(gap.join("HTTHTTTHTT"))
    user.press("Ctrl+V")
    for plot, before in zip(plots, items, strict=True):
        assert isinstance(plot, pg.PlotWidget) and set(plot.scene().items()) == before
        curves = [
            each for each in before if isinstance(each, pg.PlotCurveItem) and each.isVisible()
        ]
        x, y = max(curves, key=lambda each: each.zValue()).getData()
        assert x[y.argmax()] == pytest.approx(0.25 * (plot is plots[1]), abs=0.01)


SCALED = """
import numpy as np
from tests.benchmarks.stage import open_window
from tests.gui.user import pixels
user = open_window()
for width in range(1361, 1366):
    user.window.resize(width, width - 600)
    user.settle()
    is_black = pixels(user.window) & 0xFFFFFF == 0
    print(max(is_black.sum(axis=0).max(), is_black.sum(axis=1).max()))
"""


@pytest.mark.parametrize("factor", ["1.25", "1.75"])
def test_no_black_line_lies_beside_a_plot_at_fractional_scaling(factor):
    environment = os.environ | {"QT_SCALE_FACTOR": factor}
    command, root = [sys.executable, "-c", SCALED], Path(__file__).parents[2]
    longest = subprocess.check_output(command, env=environment, cwd=root).split()
    assert max(map(int, longest)) < 15
