"""The welcome, the tour, and the order of the pages."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from noisycoin.gui.pages.order import GROUPS
from noisycoin.gui.shell.appearance import restyle_everything
from noisycoin.gui.shell.welcome import Welcome, welcome_once
from noisycoin.gui.theme import Theme
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.disk import RESOURCES
from noisycoin.model.pages.denoising.tosses import toss
from noisycoin.model.teaching.lessons.reading import built_in_lessons, load_lesson

from .test_lessons import Student


def welcome(user):
    welcome_once(user.window, user.window.files)
    user.settle()
    return user.window.findChildren(Welcome)


def test_the_welcome_comes_once_and_blocks_nothing(user):
    (strip,) = welcome(user)
    user.type("prior.alpha", 2)
    assert strip.isVisible() and QApplication.activeModalWidget() is None
    user.click(strip.findChild(QWidget, "welcome:close"))
    assert welcome(user) == [strip] and strip.isHidden()


def test_the_tour_runs_to_its_end_and_leaves_the_scenario_as_it_was(user):
    (strip,) = welcome(user)
    user.click(strip.findChild(QWidget, "welcome:tour"))
    student = Student(user)
    guide = student.panel.guide
    assert strip.isHidden() and guide.stop.lesson.title == "A short tour"
    for _ in guide.stops[1:]:
        student.press("PgDown")
        assert not student.says("problem")
    assert guide.stop is guide.stops[-1]
    guide.leave()
    assert user.scenario == Scenario() and not user.document.is_modified


def test_the_truth_that_the_tour_reveals_was_really_tossed():
    steps = load_lesson(RESOURCES / "tour.toml").steps
    (tossed,) = [step.before for step in steps if step.before.denoising.tosses.run]
    tosses = tossed.denoising.tosses
    seeded = edited(Scenario(), {"denoising.tosses.seed": tosses.seed})
    again = toss(seeded, tossed.data.trials)["denoising.tosses"].run
    assert (again.hidden, again.readings) == (tosses.run.hidden, tossed.data.readings)
    assert again.bias == pytest.approx(tosses.run.bias)


def test_the_tabs_for_learning_are_in_the_order_of_the_lessons():
    taught = GROUPS["Learn, in order"]
    pages = (lesson.steps[0].before.page for lesson in built_in_lessons())
    assert list(dict.fromkeys(page for page in pages if page in taught)) == taught


@pytest.mark.parametrize("is_presenting", [False, True])
def test_no_page_title_is_cut_short(user, is_presenting):
    restyle_everything(user.window, Theme(scale=1.2 if is_presenting else 1))
    user.settle()
    tabs = user.window.tabs
    for index in range(tabs.count()):
        assert tabs.tabRect(index).width() >= tabs.tabSizeHint(index).width()


def test_pages_keep_their_numbers(user):
    for number, name in ((7, "spike-and-slab"), (2, "bayes-rule"), (1, "denoising")):
        user.press(f"Ctrl+{number}")
        assert user.window.page_name == name
