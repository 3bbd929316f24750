"""The pages. Each is a module of its name that exports `build(page)`, and loads when shown."""

from importlib import import_module

from noisycoin.gui.document import Document
from noisycoin.model.blocks.scenario import PAGE_TITLES, PageName

from .page import Page


def built(page: Page) -> Page:
    """Gives a page its controls and views, if it has none yet, and returns it."""
    if not page.is_built:
        import_module(f".{page.block}", __package__).build(page)
        page.finish()
    return page


def empty_page(document: Document, name: PageName) -> Page:
    return Page(document, name, PAGE_TITLES[name])
