"""The small standard dialogs. What they say is always plain text."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from noisycoin.gui.storage import settings

Button = QMessageBox.StandardButton
DATA_PATTERNS = "*.csv *.tsv *.txt *.xlsx *.xls *.ods"


def _box(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def complain(parent: QWidget | None, title: str, text: str, details: str = "") -> QMessageBox:
    """Says what went wrong, without waiting for an answer."""
    box = _box(parent, QMessageBox.Icon.Warning, title, text)
    box.setDetailedText(details)
    box.open()
    return box


def ask(parent: QWidget, title: str, text: str, *buttons: Button) -> Button:
    """Asks a question, and waits for the answer. The first button is the default."""
    box = _box(parent, QMessageBox.Icon.Question, title, text)
    for button in buttons:
        box.addButton(button)
    box.setDefaultButton(buttons[0])
    return Button(box.exec())


def _choose(dialog: QFileDialog, name: str = "") -> Path | None:
    dialog.setDirectory(str(settings().value("folder", str(Path.cwd()))))
    dialog.selectFile(name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen:
        settings().setValue("folder", str(chosen.parent))
    return chosen


def choose_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """Asks for an existing file. `kinds` is a name filter, such as "Lessons (*.toml)"."""
    dialog = QFileDialog(parent, title, filter=f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _choose(dialog)


def choose_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """Asks where to save. `kinds` names each suffix; a name with none gets the chosen one."""
    suffixes = {f"{words} (*.{suffix})": suffix for suffix, words in kinds.items()}
    dialog = QFileDialog(parent, title, filter=";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    return _choose(dialog, name)
