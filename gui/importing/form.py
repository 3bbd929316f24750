"""The controls that say how to read a file."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QListView, QWidget

from noisycoin.gui.editors.controls import ComboBox
from noisycoin.model.files.tables.choices import COUNT_ROLES, SEPARATORS, Answer, Choices
from noisycoin.model.files.tables.importing import Preview
from noisycoin.model.files.tables.words import Meaning

from .models import ColumnsModel, column_title, one_line

# Whether the layout has items, and whether it has several columns of readings.
_LAYOUTS = {
    "One column of readings": (False, False),
    "Several columns, row by row": (False, True),
    "Items, long: a row a reading": (True, False),
    "Items, wide: a row an item": (True, True),
}
_ENCODINGS = {
    "Automatic": None,
    "UTF-8": "utf_8",
    "Western": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Japanese": "cp932",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "cp950",
    "Korean": "cp949",
    "Mac Roman": "mac_roman",
    "UTF-16": "utf_16_le",
}
_TOTALS = {"Leave out totals and notes": "skip", "Read them as data": "read"}
_HIDDEN = {"Leave them out": "skip", "Read them": "read"}
_ROWS = {
    "One reading": (),
    "As many as its count": ("count",),
    "Tested and positive": ("tested", "positive"),
    "Positive and negative": ("positive", "negative"),
}
_HEADER_ROWS = 200
_UNSET = object()


class _Picker(ComboBox):
    def __init__(self, name: str, pick: Callable[[Any], None]) -> None:
        super().__init__(name, [])
        self.setObjectName(f"import.{name.split()[0].lower()}")
        self._values: list[Any] = []
        self.setPlaceholderText("Choose…")
        self.setMinimumContentsLength(22)
        self.activated.connect(lambda index: pick(self._values[index]))

    def offer(self, options: Iterable[tuple[str, Any]], current: Any) -> None:
        listed = list(options)
        texts, self._values = [text for text, _ in listed], [value for _, value in listed]
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(self._values.index(current) if current in self._values else -1)


class ChoicesForm(QWidget):
    """Shows what the reader found, and turns what the user picks into `choices`."""

    changed = Signal()

    def __init__(self, as_items: bool) -> None:
        super().__init__()
        self.choices = Choices(as_items=as_items, suggest_item=as_items, suggest_rater=as_items)
        self._found = Preview()
        self._has_several = False
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._sheet = self._add("&Sheet", lambda name: self._start_over(sheet=name))
        self._encoding = self._add("&Encoding", lambda name: self._start_over(encoding=name))
        self._separator = self._add("Se&parator", lambda mark: self._start_over(separator=mark))
        self._header = self._add("&Header row", lambda row: self._change(header_row=row))
        self._totals = self._add("&Totals", lambda choice: self._change(totals=choice))
        self._hidden = self._add("Hi&dden rows", lambda choice: self._change(hidden=choice))
        self._layout = self._add("&Layout", self._pick_layout)
        self._item = self._add("Item &names", self._pick_item)
        self._optional = {
            role: self._add(label, partial(self._pick_optional, role))
            for role, label in (("rater", "R&ater"), ("gold", "&Gold labels"))
        }
        self._roles: tuple[str, ...] = ()
        self._row = self._add("Each ro&w is", self._pick_roles)
        self._counts = {
            role: self._add(role.capitalize(), partial(self._pick_count, role))
            for role in ("count", *COUNT_ROLES)
        }
        self._column = self._add("&Readings", self.pick_column)
        self._columns_model = ColumnsModel(self)
        self._columns_model.toggled.connect(self.pick_column)
        self.columns_view = QListView()
        self.columns_view.setObjectName("import.columns")
        self.columns_view.setAccessibleName("Columns to read")
        self.columns_view.setModel(self._columns_model)
        self.columns_view.setUniformItemSizes(True)
        self.columns_view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows.addRow("Rea&dings", self.columns_view)

    def _add(self, label: str, pick: Callable[[Any], None]) -> _Picker:
        picker = _Picker(label.replace("&", ""), pick)
        self._rows.addRow(label, picker)
        return picker

    def _change(self, **changes: Any) -> None:
        # Once the user works on a sheet, it must not give way to another.
        if self._found.sheet:
            changes.setdefault("sheet", self._found.sheet.name)
        self.choices = replace(self.choices, **changes)
        self.changed.emit()

    def _start_over(self, **changes: Any) -> None:
        """The rows, columns and values are now different ones."""
        old, self._roles = self.choices, ()
        self.choices = Choices(old.encoding, old.separator, as_items=old.as_items)
        self._change(suggest_item=old.as_items, suggest_rater=old.as_items, **changes)

    def answer(self, answer: Answer) -> None:
        self.choices = answer.applied_to(self.choices)
        self._change()

    def _without(self, *roles: str) -> dict[str, str]:
        return {role: given for role, given in self.choices.named.items() if role not in roles}

    def _pick_roles(self, roles: tuple[str, ...]) -> None:
        self._roles = roles
        self._change(named=self._without(*COUNT_ROLES), counts=(), no_counts=not roles)

    def _pick_count(self, role: str, index: int) -> None:
        position = f"#{index + 1}"
        if role == "count":
            self._change(counts=(position,))
        else:
            named = {**self.choices.named, role: position}
            self._change(named=named, columns=(), all_columns=False, meanings={})

    def _pick_layout(self, layout: tuple[bool, bool]) -> None:
        as_items, self._has_several = layout
        chosen = [] if self._has_several else self._found.chosen[:1]
        self._change(
            as_items=as_items,
            all_columns=self._has_several and "positive" not in self._roles,
            columns=tuple(column.position for column in chosen),
            named=self._without(*(() if as_items else ("item", *self._optional))),
            suggest_item=as_items,
            suggest_rater=as_items and not self._has_several,
        )

    def _pick_item(self, index: int | None) -> None:
        item = {} if index is None else {"item": f"#{index + 1}"}
        columns = tuple(column for column in self.choices.columns if column != item.get("item"))
        self._change(named=self._without("item") | item, suggest_item=False, columns=columns)

    def _pick_optional(self, role: str, index: int | None) -> None:
        named = {key: column.position for key, column in self._found.named.items() if key != role}
        position = "" if index is None else f"#{index + 1}"
        named = {key: given for key, given in named.items() if given != position}
        self._change(
            named=named | ({role: position} if position else {}),
            suggest_rater=False,
            columns=tuple(column for column in self.choices.columns if column != position),
        )

    def pick_column(self, index: int) -> None:
        """Reads this column: alone, or as one more or one fewer of several."""
        named = self._found.named
        taken = [column.index for column in (*named.values(), *self._found.counts)]
        if index >= len(self._found.columns) or index in taken or "positive" in self._roles:
            return
        indexes = {index}
        if self._has_several:
            indexes ^= {column.index for column in self._found.chosen}
        if indexes:
            self._change(
                columns=tuple(f"#{each + 1}" for each in sorted(indexes)),
                named={role: column.position for role, column in named.items()},
                suggest_item=False,
                meanings=self.choices.meanings if self._has_several else {},
            )

    def map_value(self, word: str, meaning: Meaning) -> None:
        if self.choices.meanings.get(word) != meaning:
            # A new meaning must not make other columns the likelier ones.
            columns = tuple(column.position for column in self._found.chosen)
            self._change(columns=columns, meanings={**self.choices.meanings, word: meaning})

    def focus_on_question(self) -> None:
        for picker in (self._sheet, self._header, self._column):
            if not picker.isHidden() and picker.currentIndex() < 0:
                picker.setFocus()
                return

    def show_preview(self, found: Preview) -> None:
        self._found, choices = found, self.choices
        self._has_several |= len(found.chosen) > 1
        sheet, columns = found.sheet, [(column_title(c), c.index) for c in found.columns]
        self._sheet.offer(((one_line(n), n) for n in found.sheet_names), sheet and sheet.name)
        self._encoding.offer(_ENCODINGS.items(), choices.encoding)
        separators = [(name.capitalize(), mark) for name, mark in SEPARATORS.items()]
        self._separator.offer([("Automatic", None), *separators], choices.separator)
        rows = [
            (f"{number}  {one_line(', '.join(filter(None, row[:12])), 40)}", number)
            for number, row in enumerate(sheet.top[:_HEADER_ROWS] if sheet else [], 1)
            if any(row)
        ]
        self._header.offer([("None: the first row is data", 0), *rows], found.header_row)
        self._layout.offer(_LAYOUTS.items(), (choices.as_items, self._has_several))
        item = found.named.get("item")
        self._item.offer([("Row numbers", None), *columns], item and item.index)
        free = [option for option in columns if not item or option[1] != item.index]
        self._column.offer(free, found.chosen[0].index if found.chosen else _UNSET)
        for role, picker in self._optional.items():
            unset = "Each column is one" if role == "rater" and self._has_several else "None"
            column = found.named.get(role)
            picker.offer([(unset, None), *free], column and column.index)
        self._columns_model.show(found)
        counts = {role: found.named[role] for role in COUNT_ROLES if role in found.named}
        counts |= {"count": found.counts[0]} if found.counts else {}
        if tuple(counts) in _ROWS.values() and counts:
            self._roles = tuple(counts)
        self._row.offer(_ROWS.items(), self._roles)
        for role, picker in self._counts.items():
            picker.offer(free, counts[role].index if role in counts else _UNSET)
        self._totals.offer(_TOTALS.items(), choices.totals)
        self._hidden.offer(_HIDDEN.items(), choices.hidden)
        is_workbook, has_values = any(found.sheet_names), columns and "positive" not in self._roles
        is_unread = found.problem and not found.sheet_names
        shown: dict[QWidget, object] = {
            self._sheet: is_workbook,
            self._encoding: found.detected_encoding or is_unread or choices.encoding,
            self._separator: (found.sheet_names and not is_workbook) or choices.separator,
            self._header: sheet,
            self._totals: choices.totals,
            self._hidden: choices.hidden,
            self._layout: columns,
            self._item: columns and choices.as_items,
            **dict.fromkeys(self._optional.values(), len(columns) > 2 and choices.as_items),
            self._row: columns,
            **{picker: role in self._roles for role, picker in self._counts.items()},
            self._column: has_values and not self._has_several,
            self.columns_view: has_values and self._has_several,
        }
        for widget, is_shown in shown.items():
            self._rows.setRowVisible(widget, bool(is_shown))
