"""The Items page: many items, each read a few times."""

from noisycoin.gui.editors.controls import Switch
from noisycoin.gui.editors.interval import interval_editor
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.pages.page import Page
from noisycoin.model.blocks.scenario import Scenario

from .correlation import CorrelationView
from .notes import notes
from .raters import RatersView
from .source import CorrelationEditor, SourceEditor, is_simulated
from .view import ItemsView


def _has_inputs(scenario: Scenario) -> bool:
    """A simulated crowd is always fitted with flat priors."""
    return not is_simulated(scenario)


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("items", "Items", ItemsView)
    page.add_view("raters", "Raters", RatersView)
    page.add_view("correlation", "Errors that go together", CorrelationView)
    source = SourceEditor(document)
    source.file_chosen.connect(page.import_requested)
    page.add_group("Items", source)
    page.add_group(
        "Errors that go together",
        CorrelationEditor(document),
        when=lambda scenario: bool(scenario.items.counts) or is_simulated(scenario),
    )
    page.add_group("Noise", NoiseEditor(document, diagram=False), when=_has_inputs)
    page.add_group(
        "Prior of the rate", PriorEditor(document), Switch(document, "items.zoom"), when=_has_inputs
    )
    page.add_group("Interval", interval_editor(document), folded=True, essential=False)
