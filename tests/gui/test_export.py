"""Figures and reports, from the command and from the window."""

import io
import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QProgressDialog

from noisycoin.gui.export.arrangement import Arrangement
from noisycoin.gui.export.figures import SLIDE, Figure, page_figure
from noisycoin.gui.export.formats import figure_bytes, image_of
from noisycoin.gui.export.outputs import figure_file, report_file
from noisycoin.gui.pages.notes import Notes
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.marks import Boxes, Heatmap
from noisycoin.gui.plots.rendering import draw_chart
from noisycoin.gui.shell import export_command as command
from noisycoin.gui.theme import Theme
from noisycoin.model.errors import InputError
from noisycoin.model.pages.report import page_sections
from noisycoin.model.pages.section import Section
from noisycoin.model.version import VERSION

MAIN = Path(__file__).parents[2] / "main.py"
SVG = "{http://www.w3.org/2000/svg}"
UNCERTAIN = {
    "noise": {"false_positive": {"tested": 401, "correct": 399}, "false_negative": 0.16},
    "data": {"trials": 3330, "successes": 50},
    "denoising": {"view": "noise"},
}


@pytest.fixture
def export(qapp, tmp_path):
    """Runs the command in this process, and gives the file's bytes."""

    def run(name, *flags, **blocks):
        (tmp_path / "in.json").write_text(json.dumps(blocks))
        parser = ArgumentParser()
        command.add_arguments(parser)
        words = [str(tmp_path / "in.json"), "-o", str(tmp_path / name), *flags]
        command.run(parser.parse_args(words))
        return (tmp_path / name).read_bytes()

    return run


def svg_text(content):
    return " ".join(each.text or "" for each in ElementTree.fromstring(content).iter(f"{SVG}text"))


def pdf_page(content):
    (page,) = PdfReader(io.BytesIO(content)).pages
    return page


def squeezed(text):
    return "".join(text.split())


def save_as(user, path):
    def reply(dialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    user.answer(reply)


def test_every_view_gives_a_vector_slide_and_a_one_page_report(user):
    for _ in user.every_view():
        page = user.window.page
        drawing = figure_file(page, None, "svg", dark=False)
        text = squeezed(svg_text(drawing))
        assert b"<image" not in drawing
        assert b'stroke="#000000"' not in drawing, "black is no colour of ours"
        for words in [user.sentence, *(card.chart.title for card in page.view.grid.framed.cards)]:
            assert squeezed(words) in text
        figure = page_figure(page, dark=False)
        assert figure.theme.font().pixelSize() >= 18
        assert Arrangement(page.view.grid.declared, figure.theme, 1840).least_height < 900
        report = pdf_page(report_file(page, page_sections(user.scenario, page.objectName()), "pdf"))
        for part in ("Inputs", "Assumptions", "Results", "Methods", VERSION):
            assert part in report.extract_text()


def test_the_command_needs_no_display_and_leaves_no_settings(tmp_path):
    home = tmp_path / "user"
    home.mkdir()
    hostile = {"DISPLAY": "", "QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": "2"}
    places = {"HOME": home, "NOISYCOIN_HOME": home / "own", "XDG_CACHE_HOME": tmp_path / "cache"}
    places = {name: str(folder) for name, folder in places.items()}
    words = [sys.executable, MAIN, "export", "--page", "denoising", "-o", "out.PNG"]
    done = subprocess.run(words, cwd=tmp_path, env=os.environ | hostile | places, timeout=120)
    assert done.returncode == 0
    image = QImage(str(tmp_path / "out.PNG"))
    assert (image.width(), image.height()) == (3840, 2160)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    for colour in ("single", "fresh"):
        assert (pixels == Theme().colour(colour).rgb()).sum() > 5000
    assert not list(home.iterdir())


def test_the_window_gives_the_commands_figure_at_any_size_and_zoom(user, export, tmp_path):
    user.type("prior.alpha", 6)
    user.window.resize(1100, 700)
    user.press("Ctrl+=")
    save_as(user, tmp_path / "window.svg")
    user.press("Ctrl+E")
    assert (tmp_path / "window.svg").read_bytes() == export("command.svg", prior={"alpha": 6})


def test_presenting_does_not_change_a_figure(user):
    before = figure_file(user.window.page, None, "svg", dark=False)
    user.press("F5")
    assert figure_file(user.window.page, None, "svg", dark=False) == before


def test_a_figure_states_its_inputs_and_holds_no_control(user):
    user.load(prior={"alpha": 2.5}, data={"trials": 1200, "successes": 1, "missing": 3})
    assert user.window.page.notes.inputs[:3] == [
        "Prior: Beta(2.5, 1)",
        "Noise: false positives 0.1, false negatives 0.1",
        "Data: 1 one in 1,200 readings, 3 missing",
    ]
    text = svg_text(figure_file(user.window.page, None, "svg", dark=False))
    assert "Beta(2.5, 1)" in text
    assert "Toss 10" not in text
    assert "Zoom" not in text


def test_inputs_give_the_validation_counts_as_they_were_typed(user):
    user.load(noise={"false_positive": {"tested": 401, "correct": 399}})
    assert "Beta(3, 400) (399 of 401 controls correct)" in user.window.page.notes.inputs[1]


def test_a_table_of_inputs_names_its_columns(user):
    user.load(page="one-toss", one_toss={"view": "die", "coins": [{"bias": 0.2, "weight": 3}]})
    assert user.window.page.notes.inputs[0].endswith(": (bias, weight) = (0.2, 3)")


def test_one_plot_in_the_dark(export):
    drawing = export("phi.svg", "--plot", "phi", "--dark")
    assert "mean 0.791" in svg_text(drawing)
    assert "mean 0.667" not in svg_text(drawing)
    assert Theme(dark=True).colour("paper").name().encode() in drawing
    assert export("second.svg", "--plot", "2", "--dark") == drawing
    assert "Ones in the next 10" in svg_text(export("next.svg", "--plot", "single-next"))


def test_a_pdf_is_a_slide_of_text_and_shapes_that_names_no_user(export, tmp_path):
    content = export("joint.pdf", **UNCERTAIN)
    page = pdf_page(content)
    assert (page.mediabox.width, page.mediabox.height) == (960, 540)
    assert "Correlation" in page.extract_text()
    assert b"/Subtype /Image" not in content
    assert not PdfReader(io.BytesIO(content)).metadata.author
    assert tmp_path.name.encode() not in content


def test_a_users_words_stay_text(export):
    names = ["<b>a&b</b>\x01", "😀" + "w" * 150, *(f"item {number}" for number in range(500))]
    counts = {"names": names, "readings": [2] * 2 + [3] * 500, "successes": [1] * 2 + [3] * 500}
    text = svg_text(export("items.svg", page="items", items={"counts": counts}))
    assert "<b>a&b</b>" in text
    assert "more rows" in text
    assert "item 499" not in text
    priors = {"view": "priors", "priors": [{"name": "=SUM(A1)"}, {"name": "<i>x</i>"}]}
    assert b",'=SUM(A1)," in export("priors.csv", page="bayes-rule", bayes_rule=priors)
    slide = export("priors.pdf", page="bayes-rule", bayes_rule=priors)
    assert "<i>x</i>" in pdf_page(slide).extract_text()


def _drawing(*marks):
    chart, theme = Chart("", "", marks=marks), Theme()
    return Figure("", "", theme, lambda painter, bounds: draw_chart(painter, bounds, chart, theme))


def test_a_hatched_box_does_not_clip_what_follows(qapp):
    marks = Boxes(0, 0, 0.1, 0.1, hatched=True), Boxes(0.5, 0.5, 1, 1, colour="green")
    root = ElementTree.fromstring(figure_bytes(_drawing(*marks), "svg"))
    clips = {each.get("id"): each[0].get("d") for each in root.iter(f"{SVG}clipPath")}
    green = Theme().colour("green").name()
    (group,) = [
        outer
        for outer in root.iter(f"{SVG}g")
        if outer.get("clip-path") and any(each.get("fill") == green for each in outer.iter())
    ]
    corners = clips[group.get("clip-path")[5:-1]].split()[:4]
    assert max(float(corner[1:].split(",")[0]) for corner in corners) > 1800


def test_a_heat_map_as_shapes_looks_like_its_bitmap(qapp):
    figure = _drawing(Heatmap([[0.0, 0.25], [0.5, 1.0]], 0, 0, 1, 1, smooth=False, colour="single"))
    bitmap, shapes = image_of(figure), QImage(1920, 1080, QImage.Format.Format_RGB32)
    with QPainter(shapes) as painter:
        QSvgRenderer(figure_bytes(figure, "svg")).render(painter, QRectF(shapes.rect()))
    for x, y in ((500, 250), (1400, 250), (500, 700), (1400, 700)):
        wanted = bitmap.pixelColor(2 * x, 2 * y).getRgb()
        assert shapes.pixelColor(x, y).getRgb() == pytest.approx(wanted, abs=10)
    assert shapes.pixelColor(1400, 250) != QColor("white")


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("out.gif", (), "must end in .png, .svg, .pdf or .csv"),
        ("out.png", ("--report",), "must end in .pdf or .csv"),
        ("out.png", ("--view", "nothing"), "--view: denoising has models, details, sweep"),
        ("out.png", ("--plot", "0"), "--plot: this view has theta, phi"),
        ("no/such/folder.svg", (), "cannot be written"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(export, tmp_path, name, flags, cause):
    with pytest.raises(InputError, match=cause):
        export(name, *flags)
    assert not (tmp_path / name).exists()


def test_impossible_data_are_explained_in_the_figure(export):
    drawing = export("none.svg", noise={"false_positive": 0, "false_negative": 0})
    assert "impossible" in svg_text(drawing)


def test_the_report_from_the_window(user, tmp_path):
    save_as(user, tmp_path / "report")
    user.press("Ctrl+P")
    page = pdf_page((tmp_path / "report.pdf").read_bytes())
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
    text = squeezed(page.extract_text())
    for words in ("8 ones in 10 readings", "errors are independent", "0.529 to 1", "density"):
        assert squeezed(words) in text


def test_a_report_carries_the_pages_own_sections_as_text(user):
    notes = Notes(["Rate: 5%"], ["Tests are <b>fair</b>."], "By quadrature.", ["From a&b.csv"])
    user.window.page.set_notes(lambda _: notes)
    days = {date.today()}
    text = squeezed(pdf_page(report_file(user.window.page, [], "pdf")).extract_text())
    assert any(day.isoformat() in text for day in days | {date.today()})
    for words in (
        "DataFroma&b.csv",
        "InputsRate:5%",
        "Testsare<b>fair</b>.",
        "MethodsByquadrature.",
    ):
        assert words in text


def test_a_figure_keeps_the_shares_that_the_view_declares(user, monkeypatch):
    boxes = {}
    monkeypatch.setattr(
        "noisycoin.gui.export.panels.draw_chart",
        lambda _, bounds, chart, __: boxes.setdefault(chart.title, bounds),
    )
    user.go("prevalence", "planning")
    image_of(page_figure(user.window.page, dark=False))
    left, right = boxes.values()
    assert (left.top(), left.bottom()) == (right.top(), right.bottom())
    assert left.right() < right.left() and right.right() < SLIDE.right()
    assert left.width() / right.width() == pytest.approx(3 / 2, abs=0.05)


def test_results_too_long_for_the_page_are_cut_and_say_so(user):
    sections = [Section("Long", {}, [f"line number {number}" for number in range(400)])]
    text = squeezed(pdf_page(report_file(user.window.page, sections, "pdf")).extract_text())
    assert "linenumber20" in text
    assert "linenumber399" not in text
    assert "morelines" in text


def test_copying_a_page(user):
    QApplication.clipboard().clear()
    user.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image() == image_of(page_figure(user.window.page, dark=False))
    QApplication.clipboard().clear()


def test_a_plots_own_menu_saves_that_plot(user, tmp_path):
    plot = user.card("theta").plot
    event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(9, 9), QPoint(9, 9))
    QApplication.sendEvent(plot, event)
    save_as(user, tmp_path / "theta")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_S)
    text = svg_text((tmp_path / "theta.svg").read_bytes())
    assert "mean 0.667" in text
    assert "mean 0.791" not in text


def test_a_failed_export_says_why(user, tmp_path):
    save_as(user, tmp_path / "figure.gif")
    user.press("Ctrl+E")
    assert "must end in" in user.window.findChild(QMessageBox).text()
    assert not list(tmp_path.glob("figure*"))


def test_an_export_waits_for_slow_work(user, export, tmp_path):
    user.document.edit({"denoising.view": "sampler"})
    save_as(user, tmp_path / "window.csv")
    user.press("Ctrl+E")
    assert (tmp_path / "window.csv").read_bytes() == export("command.csv", "--view", "sampler")


def test_the_wait_can_be_cancelled(user):
    def endless(_, progress):
        while True:
            progress(0.5)

    user.view.follow_slowly(endless, print)
    QApplication.clipboard().clear()
    asked = []
    user.answer(lambda dialog: (asked.append(type(dialog)), dialog.close()))
    QTest.keySequence(user.window, "Ctrl+Shift+C")
    assert asked == [QProgressDialog]
    assert QApplication.clipboard().image().isNull()
