"""The Spike and slab page: one weight shared by all coefficients, beside a weight for each."""

from noisycoin.gui.editors.controls import NumberRow, SeedRow
from noisycoin.gui.editors.interval import interval_editor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.pages.page import Page

from .learning import LearningView
from .notes import notes
from .observations import ObservationsEditor
from .prior import PriorView
from .vectors import VectorsView


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("prior", "The two priors", PriorView)
    page.add_view("draws", "Whole vectors", VectorsView)
    page.add_view("learning", "What each learns", LearningView)
    page.add_group("Prior of the spike's weight", PriorEditor(document, counts=("spikes", "slabs")))
    widths = (NumberRow(document, f"spike_and_slab.{part}_sd") for part in ("spike", "slab"))
    page.add_group("Spike and slab", *widths)
    page.add_group(
        "Coefficients",
        NumberRow(document, "spike_and_slab.coefficients"),
        SeedRow(document, "spike_and_slab.seed"),
        views=("prior", "draws"),
    )
    page.add_group("Observations", ObservationsEditor(document), views=("learning",))
    page.add_group(
        "Interval", interval_editor(document), views=("learning",), folded=True, essential=False
    )
