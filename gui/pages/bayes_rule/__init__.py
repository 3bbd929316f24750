"""The Bayes' rule page: from the product rule to sequential updating."""

from noisycoin.gui.editors.controls import Choice, NumberRow, Switch
from noisycoin.gui.editors.data import DataEditor
from noisycoin.gui.editors.interval import interval_editor
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.editors.tosses import PlainTossButtons, coin_settings
from noisycoin.gui.pages.page import Page
from noisycoin.gui.widgets.panel import side_by_side
from noisycoin.model.blocks.bayes_rule import Curves

from .notes import notes
from .predictions import PredictionsView
from .priors import PriorsView
from .product_rule import ProductRuleView
from .sequential import SequentialView
from .updating import UpdatingView


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("product_rule", "The product rule", ProductRuleView)
    page.add_view("updating", "Updating", UpdatingView)
    page.add_view("priors", "Compare priors", PriorsView)
    page.add_view("predictions", "Range and predictions", PredictionsView)
    page.add_view("sequential", "Reading by reading", SequentialView)
    with_prior = ("updating", "predictions", "sequential")

    def numbers(*keys: str) -> list[NumberRow]:
        return [NumberRow(document, f"bayes_rule.{key}") for key in keys]

    results = {"positive": "tested positive", "negative": "tested negative"}
    page.add_group(
        "The condition",
        *numbers("product_rule.base_rate", "product_rule.cases"),
        views=("product_rule",),
    )
    page.add_group(
        "The test",
        NoiseEditor(document, uncertain=False),
        Choice(document, "bayes_rule.product_rule.result", results),
        views=("product_rule",),
    )
    page.add_group("Prior", PriorEditor(document), views=with_prior)
    page.add_group(
        "Data, taken at face value",
        PlainTossButtons(document),
        DataEditor(document),
        views=(*with_prior, "priors"),
    )
    page.add_group("The tossed coin", coin_settings(document), views=("updating",), folded=True)
    page.add_group("Range of θ", *numbers("range.start", "range.end"), views=("predictions",))
    page.add_group("Further readings", *numbers("next_readings"), views=("predictions",))
    page.add_group(
        "An exact bias to test", NumberRow(document, "point_null"), views=("updating", "sequential")
    )
    page.add_group("Enough evidence", *numbers("threshold"), views=("sequential",))
    curves = (Switch(document, f"bayes_rule.curves.{key}") for key in Curves.__struct_fields__)
    page.add_group("Curves", side_by_side(*curves), views=("updating",))
    page.add_switch(Switch(document, "bayes_rule.zoom"), views=(*with_prior, "priors"))
    page.add_group(
        "Interval",
        interval_editor(document),
        views=("updating", "sequential"),
        folded=True,
        essential=False,
    )
