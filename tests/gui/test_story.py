import re

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialogButtonBox, QLabel, QWidget

from noisycoin.gui.editors.story import StoryDialog
from noisycoin.gui.export.outputs import figure_file
from noisycoin.gui.plots.marks import Rule, Text
from noisycoin.gui.shell.appearance import restyle_everything
from noisycoin.gui.theme import Theme
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.examples import examples
from tests.gui.user import LEFT

NAMES = {"one": "head", "ones": "heads", "zero": "tail", "zeros": "tails"}


def fill_in(user, **texts):
    (action,) = [each for each in user.window.actions() if each.text().startswith("&Title")]
    action.trigger()
    dialog = user.window.findChild(StoryDialog)
    for name, text in texts.items():
        QTest.keyClicks(dialog.findChild(QWidget, name.replace("_", ".")), text)
    buttons = dialog.findChild(QDialogButtonBox)
    QTest.mouseClick(buttons.button(buttons.StandardButton.Ok), LEFT)
    return dialog


def test_the_dialog_sets_plain_text_in_one_undo_step(user):
    banner = user.window.page.findChild(QWidget, "story-banner")
    assert not banner.isVisible()
    fill_in(user, title="<b>Mint</b>", story="A & B", outcomes_one="<i>heads")
    user.settle()
    assert banner.isVisible()
    assert (banner.title.text(), banner.story.text()) == ("<b>Mint</b>", "A & B")
    assert "<i>heads, S" in [label.text() for label in user.window.page.findChildren(QLabel)]
    svg = figure_file(user.window.page, None, "svg", dark=False).decode()
    assert "&lt;b&gt;Mint" in svg and "A &amp; B" in svg and "8 &lt;i&gt;heads" in svg
    user.document.history.undo()
    assert user.scenario == Scenario() and not banner.isVisible()


def test_a_refusal_keeps_what_was_typed(user):
    dialog = fill_in(user, title="Mint", outcomes_one="up", outcomes_zero="Up")
    assert user.refusals() == ["The two outcomes need different names."]
    assert dialog.isVisible() and user.scenario == Scenario()
    dialog.reject()


def test_no_view_still_speaks_of_ones_and_zeros(user):
    user.document.edit({"outcomes": NAMES})
    for view in user.every_view():
        page = user.window.page
        shown = [*page.findChildren(QLabel), *page.findChildren(QAbstractButton)]
        texts = [each.text() for each in shown if each.isVisible()]
        for chart in (card.chart for card in user.view.cards):
            texts += [chart.description, chart.x.label, chart.y.label]
            texts += [mark.name for mark in chart.marks]
            texts += [mark.text for mark in chart.marks if isinstance(mark, Text | Rule)]
        assert not [text for text in texts if re.search(r"(?i)\b(ones|zeros)\b", text)], view
        # Words come first, and a symbol second.
        labels = [axis.label for card in user.view.cards for axis in (card.chart.x, card.chart.y)]
        assert not [label for label in labels if re.match(r"\|?\w\|?, ", label)], view


def test_a_near_certainty_is_said_in_words_with_its_figure_in_the_tooltip(user):
    user.load(denoising={"view": "sweep"}, data={"trials": 300, "successes": 300})
    label = user.view.sentence.label
    # 99^−300
    assert "all but certain at" in label.text() and "e-" not in label.text()
    assert "all but certain (1 − 2.0e-599)" in label.toolTip()
    user.type("data.successes", 150)
    assert "0.500" in label.text() and not label.toolTip()


def test_new_data_drop_an_examples_words_and_keep_the_users(user):
    example = next(each for each in examples() if each.scenario.outcomes.ones == "heads")
    user.window.files.start_from(example.scenario)
    user.document.edit({"title": "Mine"})
    QApplication.clipboard().setText("1 0 1")
    user.press("Ctrl+V")
    scenario = user.scenario
    assert (scenario.data.readings, scenario.title, scenario.story) == ("101", "Mine", "")
    assert scenario.outcomes == Scenario().outcomes


def test_the_channels_diagram_takes_the_outcomes_names(user):
    user.document.edit({"outcomes": NAMES | {"zero": "the other side"}})
    marks = user.find("noise:diagram").chart.marks
    texts = [mark.text for mark in marks if isinstance(mark, Text)]
    assert texts.count("head") == texts.count("the othe…") == 2 and "true 1" not in texts


def test_at_large_text_a_story_leaves_the_plots_their_room(user):
    user.load(story="A long story. " * 20)
    restyle_everything(user.window, Theme(False, 2, False))
    user.settle()
    story = user.window.page.findChild(QWidget, "story-banner").story
    assert story.text().endswith("…") and story.height() < 2 * story.label.fontMetrics().height()


def test_the_hidden_bits_caption_says_a_near_certainty_in_words(user):
    user.load(denoising={"view": "details"}, data={"trials": 100, "successes": 90})
    label = user.card("single-hidden").caption.label
    # 9^−80
    assert label.text().startswith("T = 1 is all but certain\n") and "4.6e-77" in label.toolTip()
