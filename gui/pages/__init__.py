"""The pages. Each is a module of its name that exports `build(page)`, and loads when shown."""

from importlib import import_module

from noisycoin.gui.document import Document
from noisycoin.model.blocks.scenario import PageName

from .page import Page

TITLES: dict[PageName, str] = {
    "denoising": "Denoising",
    "bayes-rule": "Bayes' rule",
    "one-toss": "One toss",
    "many-tosses": "Many tosses",
    "wrong-model": "Wrong model",
    "items": "Items",
    "spike-and-slab": "Spike and slab",
}


def built(page: Page) -> Page:
    """The page, with its controls and views."""
    if not page.is_built:
        import_module(f".{page.block}", __package__).build(page)
        page.finish()
    return page


def empty_page(document: Document, name: PageName) -> Page:
    return Page(document, name, TITLES[name])
