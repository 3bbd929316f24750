"""The Many tosses page: four distributions of the number of ones."""

from noisycoin.gui.document import Document
from noisycoin.gui.editors.controls import Choice, Editor, NumberRow, SeedRow, Switch
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.editors.rows import RowsEditor
from noisycoin.gui.pages.page import Page
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.panel import stacked
from noisycoin.model.blocks.one_toss import MAX_COINS, Coin
from noisycoin.model.blocks.scenario import Scenario

from .draws import DrawsView
from .notes import notes
from .together import TogetherView
from .variance import VarianceView

_FUNCTIONS = {
    "exactly": "exactly, P(S = s)",
    "at_most": "at most, P(S ≤ s)",
    "at_least": "at least, P(S ≥ s)",
}
_SOURCES = {"range": "spread over a range", "table": "as in the mixture"}


class _DifferentCoins(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        path = "many_tosses.different_coins"
        self._range = stacked(*(NumberRow(document, f"{path}.{end}") for end in ("first", "last")))
        self.row.addWidget(Choice(document, f"{path}.source", _SOURCES))
        self.column.addWidget(self._range)
        self.follow(path)

    def sync(self, scenario: Scenario) -> None:
        self._range.setEnabled(scenario.many_tosses.different_coins.source == "range")


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("together", "All four together", TogetherView)
    page.add_view("variance", "Why they differ", VarianceView)
    page.add_view("draws", "Simulated draws", DrawsView)
    page.add_group(
        "Tosses",
        NumberRow(document, "many_tosses.trials"),
        NumberRow(document, "many_tosses.bias"),
        Switch(document, "many_tosses.equal_means"),
    )
    page.add_group(
        "Plot",
        Choice(document, "many_tosses.function", _FUNCTIONS),
        Switch(document, "many_tosses.log_scale"),
        views=("together", "draws"),
    )
    page.add_switch(Switch(document, "many_tosses.zoom"), views=("together", "draws"))
    page.add_group(
        "Simulation",
        NumberRow(document, "many_tosses.draws"),
        advanced(SeedRow(document, "many_tosses.seed")),
        views=("draws",),
    )
    coins = RowsEditor(document, "many_tosses.coins", Coin, lambda _: Coin(), most=MAX_COINS)
    page.add_group("Mixture of binomials", coins)
    page.add_group("Beta-binomial", PriorEditor(document, plot=False))
    page.add_group("Poisson-binomial", _DifferentCoins(document))
    tail = NumberRow(document, "many_tosses.tail_share")
    page.add_group("Tail", tail, views=("together",), essential=False)
