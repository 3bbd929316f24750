import pytest

from tests.gui.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_monkey_run(user, seed, tmp_path):
    """The monkey asserts that plots are fresh and undo is whole. An exception fails the test."""
    monkey = Monkey(user, seed, tmp_path)
    assert len(set(monkey.run(400, may_close=False))) >= 8


def test_closing_in_the_middle_of_a_computation(user, tmp_path):
    monkey = Monkey(user, 0, tmp_path)
    user.document.edit({"denoising.view": "sampler", "denoising.sampler_draws": 20_000})
    user.wait_until(lambda: user.sentence)
    view = user.view
    assert view.is_busy
    assert monkey.window.close()
    assert not view.is_busy
