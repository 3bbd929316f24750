"""The Wrong model page: both models, scored in a world that need not be either of them."""

from noisycoin.gui.editors.controls import Choice, NumberRow
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.pages.page import Page
from noisycoin.model.pages.wrong_model.words import SCORE_NAMES

from .draw import DrawView
from .forecasts import ForecastsView
from .models import ModelsView
from .notes import notes
from .winner_maps import MapView
from .world_editor import claim_buttons, draw_button, separate_rates, world_controls


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("forecasts", "Forecasts of T", ForecastsView)
    page.add_view("models", "Prediction and coverage", ModelsView)
    page.add_view("map", "Who wins where", MapView)
    page.add_view("draw", "One data set", DrawView)

    score = Choice(document, "wrong_model.score", SCORE_NAMES)
    page.add_group("Score", score, views=("forecasts", "map"))
    page.add_group("The true world", *world_controls(document), draw_button(document))
    page.add_group("Unequal true rates", *separate_rates(document), folded=True, essential=False)
    page.add_group(
        "Two claims for large N",
        claim_buttons(document),
        NumberRow(document, "wrong_model.seed", slider=False),
        views=("draw",),
    )
    page.add_group("Interval", NumberRow(document, "interval.mass"), views=("models",))
    page.add_group(
        "The noise the models assume", NoiseEditor(document, uncertain=False, diagram=False)
    )
    page.add_group("Prior", PriorEditor(document), essential=False)
