"""The Denoising page: one hidden bit read N times, beside a fresh bit for each reading."""

from noisycoin.gui.document import Document
from noisycoin.gui.editors.controls import NumberRow, SeedRow, Switch
from noisycoin.gui.editors.data import DataEditor
from noisycoin.gui.editors.interval import interval_editor
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.editors.rows import RowsEditor
from noisycoin.gui.editors.tosses import TossButtons, toss_settings
from noisycoin.gui.pages.page import Page
from noisycoin.gui.pages.view import View
from noisycoin.model.blocks.denoising import MAX_LEVELS, Level, Overlays

from .models import ModelsView
from .notes import notes


# Each of these views loads when first shown, which keeps it off the start-up path.
def _details_view(document: Document) -> View:
    from .details import DetailsView

    return DetailsView(document)


def _sweep_view(document: Document) -> View:
    from .sweep import SweepView

    return SweepView(document)


def _sampler_view(document: Document) -> View:
    from .sampler import SamplerView

    return SamplerView(document)


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("models", "The two models", ModelsView)
    page.add_view("details", "Bits and predictions", _details_view)
    page.add_view("sweep", "Noise sweep", _sweep_view)
    page.add_view("sampler", "Check with a sampler", _sampler_view)
    page.add_switch(Switch(document, "denoising.zoom"), views=("models", "details"))
    with_noise = ("models", "details", "sampler")

    page.add_group(
        "Sampler",
        NumberRow(document, "denoising.sampler_draws"),
        SeedRow(document, "denoising.sampler_seed", "Run again"),
        views=("sampler",),
    )
    page.add_group("Prior", PriorEditor(document))
    page.add_group("Noise", NoiseEditor(document), views=with_noise)
    levels = RowsEditor(document, "denoising.levels", Level, lambda _: Level(0.35), most=MAX_LEVELS)
    page.add_group("Noise levels", levels, views=("sweep",))
    page.add_group("Data", TossButtons(document), DataEditor(document))
    page.add_group("The tossed coin", toss_settings(document), folded=True)
    page.add_group(
        "Overlays",
        *(Switch(document, f"denoising.overlays.{key}") for key in Overlays.__struct_fields__),
        views=("models", "details"),
        folded=True,
    )
    page.add_group(
        "Further readings", NumberRow(document, "denoising.next_readings"), views=("details",)
    )
    page.add_group(
        "Interval",
        interval_editor(document),
        views=("models", "details"),
        folded=True,
        essential=False,
    )
