"""The Items page: many items, each read a few times."""

from noisycoin.gui.editors.controls import Switch
from noisycoin.gui.editors.interval import interval_editor
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.pages.page import Page

from .notes import notes
from .source import SourceEditor
from .view import ItemsView


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("items", "Items", ItemsView)
    source = SourceEditor(document)
    source.file_chosen.connect(page.import_requested)
    page.add_group("Items", source, Switch(document, "items.zoom"))
    page.add_group("Noise", NoiseEditor(document, diagram=False))
    page.add_group("Prior of the rate", PriorEditor(document))
    page.add_group("Interval", interval_editor(document), folded=True, essential=False)
