"""The One toss page: four ways to pick and toss a coin, each beside the one coin that it equals."""

from functools import partial

from noisycoin.gui.editors.controls import EditButton, NumberRow, SeedRow
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.editors.rows import RowsEditor
from noisycoin.gui.pages.page import Page
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.panel import side_by_side
from noisycoin.model.blocks.one_toss import MAX_COINS, MAX_TOSSES, Coin
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.one_toss.words import PROCEDURE_NAMES

from .notes import notes
from .procedure import ProcedureView


def _toss_more(scenario: Scenario, count: int) -> Changes:
    return {"one_toss.tosses": min(scenario.one_toss.tosses + count, MAX_TOSSES)}


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    for procedure, title in PROCEDURE_NAMES.items():
        page.add_view(procedure, title, partial(ProcedureView, procedure=procedure))
    coins = RowsEditor(document, "one_toss.coins", Coin, lambda _: Coin(), most=MAX_COINS)
    page.add_group("The coin", NumberRow(document, "one_toss.bias"), views=("coin", "channel"))
    page.add_group("The coins and the die", coins, views=("die",))
    page.add_group("The beta", PriorEditor(document), views=("beta",))
    page.add_group("Noise", NoiseEditor(document, uncertain=False), views=("channel",))
    more = (
        EditButton(
            document,
            f"Toss {count}",
            f"Simulate {count} more",
            partial(_toss_more, count=count),
            f"one_toss:toss-{count}",
        )
        for count in (1, 10, 100)
    )
    page.add_group(
        "Simulation",
        NumberRow(document, "one_toss.tosses"),
        side_by_side(*more),
        EditButton(
            document,
            "Back to the first toss",
            "Rewind this run, to add its tosses a few at a time",
            lambda _: {"one_toss.tosses": 1},
            "one_toss:rewind",
        ),
        advanced(SeedRow(document, "one_toss.seed", "New run")),
    )
