import numpy as np
import pytest
from PySide6.QtTest import QTest

from .test_one_toss import assert_drawable, edit_cell, named
from .user import LEFT


def test_the_spike_and_the_slab_are_both_in_plain_view(user):
    user.go("spike-and-slab")
    card = user.card("marginal")
    line, up = named(card, "both priors"), card.chart.y
    heights = up.low, np.interp(1, line.x, line.y), line.y.max(), up.high
    foot, slab, spike, top = (card.plot.point(1, height).y() for height in heights)
    assert foot - slab > 30 and slab - spike > 30 and spike >= top
    sizes = named(user.card("sizes"), "exact")
    assert np.trapezoid(sizes.y, np.log10(sizes.x)) == pytest.approx(1, abs=0.005)


def test_strength_moves_only_the_shared_count(user):
    user.go("spike-and-slab")
    assert "6.06 with a shared γ and 2.24 with local λ" in user.sentence
    for shape in ("alpha", "beta"):
        user.type(f"prior.{shape}", 9)
    assert "3.16 with a shared γ and 2.24 with local λ" in user.sentence


def test_a_tiny_strength_draws_shared_vectors_of_one_kind(user):
    user.load(prior={"alpha": 1e-4, "beta": 1e-4})
    user.go("spike-and-slab", "draws")

    def spikes(name):
        rows = [columns["θ"] for _, columns in user.card(name).chart.table()]
        return np.array([np.count_nonzero(np.abs(row) < 0.05) for row in rows])

    assert np.abs(spikes("shared-vectors") - 10).min() >= 8
    before = spikes("local-vectors")
    assert np.abs(before - 10).max() < 8
    user.click("spike_and_slab.seed:next")
    assert not np.array_equal(before, spikes("local-vectors"))


def test_moving_one_observation_reaches_the_others_only_through_a_shared_weight(user):
    user.go("spike-and-slab", "learning")
    plot, chances = user.card("coefficients").plot, user.card("spike-chances")
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.point(3, 10).toPoint())
    user.settle()
    assert "Coefficient 3" in user.card("lambda").chart.title
    before = {name: named(chances, name).y for name in ("Shared γ", "Local λ")}
    user.drag_handle(plot, 0, 3, 15)
    assert user.scenario.spike_and_slab.observations[2].value == pytest.approx(15, abs=0.5)
    assert named(chances, "Local λ").y[2] < 1e-6
    assert named(chances, "Local λ").y[0] == before["Local λ"][0]
    assert named(chances, "Shared γ").y[0] < before["Shared γ"][0] - 0.01
    user.press("Ctrl+Z")
    assert not user.scenario.spike_and_slab.observations


def test_own_observations_start_from_those_on_show(user):
    user.go("spike-and-slab", "learning")
    simulated = user.sentence
    user.choose("spike_and_slab.observations:source", "my own")
    assert user.sentence == simulated
    edit_cell(user, "spike_and_slab.observations", 0, 0, "-12.5")
    user.click("spike_and_slab.observations:add")
    assert named(user.card("coefficients"), "observed").y[0] == -12.5
    assert user.sentence.startswith("From 21 observations")


@pytest.mark.parametrize(
    ("shapes", "block"),
    [
        ((1e-4, 1e9), {"coefficients": 1, "spike_sd": 1e6, "slab_sd": 1e-6, "selected": 200}),
        ((1e9, 1e-4), {"coefficients": 200, "spike_sd": 1e-6, "slab_sd": 1e6, "noise_sd": 1e-6}),
        ((1, 1), {"spike_sd": 1, "slab_sd": 1, "observations": [{"value": 0}]}),
        ((1, 1), {"noise_sd": 1e-6, "observations": [{"value": 1e9}, {"value": -1e9}]}),
    ],
)
def test_every_view_draws_at_the_limits(user, shapes, block):
    user.load(prior=dict(zip(("alpha", "beta"), shapes, strict=True)), spike_and_slab=block)
    for view in ("prior", "draws", "learning"):
        user.go("spike-and-slab", view)
        assert_drawable(user)


def test_the_true_number_of_spikes_is_on_show_even_where_both_priors_miss_it(user):
    user.load(prior={"alpha": 1, "beta": 1e4}, spike_and_slab={"coefficients": 100})
    user.go("spike-and-slab", "learning")
    card = user.card("posterior-spikes")
    assert card.chart.x.low < named(card, "truth").x == 90 < card.chart.x.high
