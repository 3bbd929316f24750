"""Importing data: a preview first, then one undoable edit."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.model.files.disk import read_bytes
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import book_of_bytes
from noisycoin.model.files.tables.sheets import MAX_MEGABYTES, Book
from noisycoin.model.files.tables.text import book_of_text

from .dialog import ImportDialog


def import_file(parent: QWidget, document: Document, path: Path, *, as_items: bool = False) -> None:
    def open_book(choices: Choices) -> Book:
        return book_of_bytes(read_bytes(path, MAX_MEGABYTES), choices)

    ImportDialog(parent, document, path.name, open_book, as_items).open()


def import_text(parent: QWidget, document: Document, text: str, *, as_items: bool = False) -> None:
    def open_book(choices: Choices) -> Book:
        return book_of_text(text, choices)

    ImportDialog(parent, document, "pasted text", open_book, as_items).open()
