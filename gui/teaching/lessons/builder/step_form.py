"""The form for one step: its words, its kind of prediction, and what it points at."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.widgets.labels import Label
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.paths import parameter
from noisycoin.model.errors import InputError
from noisycoin.model.teaching.lessons.entries import LETTERS, listed

from .fields import NamesButton, NumberPicker, Picker, TextField, captioned

_KINDS = {
    "open": "An open question",
    "choices": "Choose an answer",
    "x": "Drag a mark sideways",
    "y": "Drag a mark up and down",
}


def _unwrapped(text: str) -> str:
    """A typed file breaks its lines at its own width, and such a break means only a space."""
    return re.sub(r"(?<=\S)\n(?=\S)", " ", text.strip("\n"))


def _lettered(letter: str, choice: TextField, reply: TextField) -> QWidget:
    row = QWidget()
    grid = QGridLayout(row)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(0)
    grid.addWidget(Label(letter, colour="single", bold=True), 0, 0)
    grid.addWidget(choice, 0, 1)
    grid.addWidget(reply, 1, 1)
    grid.setColumnMinimumWidth(0, 14)
    grid.setColumnStretch(1, 1)
    return row


class StepForm(QWidget):
    edited = Signal(object)
    """The keys that changed, with their values. The others stay as the file has them."""
    capture_wanted = Signal(bool)
    show_wanted = Signal(bool)
    """Both with whether it is the answer's page, and not the question's."""

    def __init__(self, window: PageWindow) -> None:
        super().__init__()
        self._window, self._drag = window, dict[str, Any]()
        self._reported: dict[str, Any] = {}
        self._texts = {
            "title": TextField("step-title", "The step's title"),
            "text": TextField("text", r"What is on show. $\theta$ is a formula.", 2),
            "question": TextField("question", "Ask for a prediction, if you like"),
            "answer": TextField("answer", "What happened, and why", 2),
        }
        self._choices = [TextField(f"choice:{each}", f"Choice {each}") for each in LETTERS]
        self._replies = [TextField(f"reply:{each}", f"A reply to {each}") for each in LETTERS]
        self._kind = Picker("kind", "How a student predicts")
        self._correct = Picker("correct", "The right choice")
        self._plot = Picker("plot", "The plot that holds the mark")
        self._truth = NumberPicker("truth", "The true value: type to search")
        self._insert = NumberPicker("insert", "Insert a live number: type to search")
        self._ring = NamesButton("point_at", "Ring", "What to ring", self._ringable)
        self._cover = NamesButton(
            "cover", "Cover", "What to hide until the answer", self._coverable
        )
        self._enlarge = Picker("enlarge", "The plot that fills the page")
        self._typing_in = self._texts["text"]
        self._lay_out()
        for field in (*self._texts.values(), *self._choices, *self._replies):
            field.edited.connect(self._report)
            if field is not self._texts["title"]:
                field.focused.connect(self._note_focus)
        for each in (self._kind, self._correct, self._plot, self._ring, self._cover, self._enlarge):
            each.edited.connect(self._report)
        self._truth.editTextChanged.connect(self._report)
        self._insert.picked.connect(self._insert_number)

    def _page_buttons(self, part: str, *, answered: bool) -> QWidget:
        return side_by_side(
            button(
                "Use this page",
                f"Make the page, as it is now set, the {part}'s",
                lambda: self.capture_wanted.emit(answered),
                f"builder:use-{part}",
            ),
            button(
                "Show it",
                f"Set the page as the {part} has it",
                lambda: self.show_wanted.emit(answered),
                f"builder:show-{part}",
            ),
        )

    def _lay_out(self) -> None:
        texts = self._texts
        self._rows = [
            _lettered(*each) for each in zip(LETTERS, self._choices, self._replies, strict=True)
        ]
        self._chosen = stacked(*self._rows, self._correct)
        self._dragged = stacked(self._plot, self._truth)
        self._asked = stacked(
            self._kind,
            self._chosen,
            self._dragged,
            captioned("Answer", texts["answer"]),
            captioned("The page with the answer", self._page_buttons("answer", answered=True)),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (
            captioned("Step", stacked(texts["title"], texts["text"])),
            captioned("The step's page", self._page_buttons("question", answered=False)),
            captioned("Question", texts["question"]),
            self._asked,
            self._insert,
            captioned("Point things out", side_by_side(self._ring, self._cover, self._enlarge)),
        ):
            column.addWidget(widget)

    def _plots(self) -> dict[str, str]:
        view = self._window.page.view
        view.refresh()
        return {card.objectName(): card.chart.title or card.objectName() for card in view.cards}

    def _coverable(self) -> dict[str, str]:
        return self._plots() | {"sentence": "The sentence under the plots"}

    def _ringable(self) -> dict[str, str]:
        controls = {}
        for group in self._window.page.groups:
            for name in map(QWidget.objectName, group.findChildren(QWidget)):
                with suppress(InputError, KeyError):
                    controls[name] = f"{group.title}: {parameter(name).label}"
        return self._plots() | controls

    def offer_numbers(self, numbers: Mapping[str, float]) -> None:
        self._truth.offer(numbers)
        self._insert.offer(numbers)

    def _note_focus(self, field: TextField) -> None:
        self._typing_in = field

    def _insert_number(self, key: str) -> None:
        self._insert.setCurrentIndex(-1)
        self._insert.clearEditText()
        if key:
            field = self._typing_in if self._typing_in.isVisible() else self._texts["text"]
            field.insertPlainText(f"{{{key}}}")
            field.setFocus()

    def start_typing(self) -> None:
        self._texts["title"].setFocus()
        self._texts["title"].selectAll()

    def load(self, step: Mapping[str, Any]) -> None:
        """Shows a step's keys. Its page must be on show, since that names the plots."""
        choices, replies = step.get("choices", []), step.get("replies", {})
        self._drag, plots = dict(step.get("drag", {})), self._plots()
        for key, field in self._texts.items():
            field.load(_unwrapped(step.get(key, "")))
        for index, letter in enumerate(LETTERS):
            self._choices[index].load(choices[index] if index < len(choices) else "")
            self._replies[index].load(replies.get(letter, ""))
        kind = "open" if step.get("answer") and not choices else "choices"
        self._kind.load(_KINDS, str(self._drag.get("along", "x")) if self._drag else kind)
        rights = {"": "Which is right?"} | {letter: f"{letter} is right" for letter in LETTERS}
        self._correct.load(rights, step.get("correct", ""))
        self._plot.load(plots, str(self._drag.get("plot", next(iter(plots), ""))))
        self._truth.blockSignals(True)
        self._truth.setEditText(str(self._drag.get("truth", "")))
        self._truth.blockSignals(False)
        self._ring.load(listed(step.get("point_at", ())))
        self._cover.load(listed(step.get("cover", ())))
        self._enlarge.load({"": "Enlarge…"} | plots, step.get("enlarge", ""))
        self._fold()
        self._reported = self._values()

    def _typed_choices(self) -> list[str]:
        """Up to the last that has a text, so that none changes its letter."""
        choices = [field.toPlainText() for field in self._choices]
        while choices and not choices[-1].strip():
            choices.pop()
        return choices

    def _fold(self) -> None:
        """Shows only the fields that apply, with one spare choice."""
        kind, count = self._kind.currentData(), len(self._typed_choices())
        asked = (self._texts[key].toPlainText() for key in ("question", "answer"))
        self._asked.setVisible(any(asked) or bool(count))
        self._chosen.setVisible(kind == "choices")
        self._dragged.setVisible(kind in ("x", "y"))
        for index, (row, reply) in enumerate(zip(self._rows, self._replies, strict=True)):
            row.setVisible(index <= max(count, 1))
            is_wrong = index < count and LETTERS[index] != self._correct.currentData()
            reply.setVisible(is_wrong or bool(reply.toPlainText()))

    def _report(self) -> None:
        self._fold()
        before, self._reported = self._reported, self._values()
        self.edited.emit({key: new for key, new in self._reported.items() if new != before[key]})

    def _values(self) -> dict[str, Any]:
        kind = self._kind.currentData()
        choices = self._typed_choices() if kind == "choices" else []
        replies = zip(
            LETTERS, map(TextField.toPlainText, self._replies[: len(choices)]), strict=False
        )
        drag = {"plot": self._plot.currentData(), "truth": self._truth.key}
        drag |= {"along": kind} if kind == "y" or "along" in self._drag else {}
        return {key: field.toPlainText() for key, field in self._texts.items()} | {
            "point_at": self._ring.names,
            "cover": self._cover.names,
            "enlarge": self._enlarge.currentData(),
            "choices": choices,
            "correct": self._correct.currentData() if choices else "",
            "replies": {letter: reply for letter, reply in replies if reply},
            "drag": self._drag | drag if kind in ("x", "y") else {},
        }
