"""The readings as a tape of dots: click to flip, type to add, paste to replace."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from noisycoin.gui.plots.pens import brush, pen
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.data import MAX_ORDERED, Data
from noisycoin.model.blocks.order import readings_between

_Key = Qt.Key
_TYPED = {"1": "1", "h": "1", "0": "0", "t": "0"}
_ROWS, _CELL = 2, 13
_MARK_CELLS = 3
"""Kept free at the end of each row, to count the readings that are out of sight."""
_HELP = (
    "The readings in order: a full dot is a 1, and a ring is a 0. Click or press Space to flip "
    "one. Type 1, 0, H or T to add one, and Backspace to remove one. Paste to replace them all. "
    "↑ and ↓ count the readings that are out of sight: click there to see them."
)


def _roughly(count: int) -> str:
    for size, unit in ((10**9, "bn"), (10**6, "M"), (1000, "k")):
        if count >= size:
            return f"{count // size}{unit}"
    return str(count)


class Tape(QWidget):
    """Shows the stretch of readings around its caret."""

    spliced = Signal(int, int, str)
    """Readings from one place up to another are to be replaced by these."""
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._data, self._hidden = Data(0, 0), ""
        self._playhead: int | None = None
        self._caret = 0
        self._dots: dict[object, QPixmap] = {}
        self.setObjectName("data.readings")
        self.setAccessibleName("The tape of readings")
        self.setToolTip(tooltip(_HELP))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_readings(self, data: Data, hidden: str, playhead: int | None) -> None:
        """Shows the data. `hidden` holds the true bits, if revealed, to mark misreadings."""
        if (data, hidden, playhead) != (self._data, self._hidden, self._playhead):
            is_at_end = self._caret == self._data.trials
            self._data, self._hidden, self._playhead = data, hidden, playhead
            self._move_caret(data.trials if is_at_end else self._caret)

    def _move_caret(self, caret: int) -> None:
        self._caret = caret = min(max(caret, 0), self._data.trials)
        last = readings_between(self._data, max(caret - 10, 0), caret)
        self.setAccessibleDescription(f"Up to reading {caret:,}: {' '.join(last)}. {_HELP}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, _ROWS * current_theme().px(_CELL) + 8)

    def changeEvent(self, event: QEvent) -> None:
        self._dots.clear()
        self.updateGeometry()

    @property
    def _columns(self) -> int:
        return max((self.width() - 8) // current_theme().px(_CELL) - _MARK_CELLS, 1)

    @property
    def _first(self) -> int:
        """The first reading on show."""
        place = self._caret if self._playhead is None else self._playhead
        return max(place // self._columns - _ROWS + 1, 0) * self._columns

    @property
    def out_of_sight(self) -> tuple[int, int]:
        """How many readings come before those on show, and how many after."""
        return self._first, max(self._data.trials - self._first - _ROWS * self._columns, 0)

    def cell(self, index: int) -> QRectF:
        row, column = divmod(index - self._first, self._columns)
        size = current_theme().px(_CELL)
        return QRectF(4 + column * size, 4 + row * size, size, size)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        size, place = current_theme().px(_CELL), event.position() - QPointF(4, 4)
        row, column = min(place.y() // size, _ROWS - 1), place.x() // size
        index = self._first + int(max(row, 0) * self._columns + max(column, 0))
        if column >= self._columns:
            self._move_caret(self._caret + (self._columns if row > 0 else -self._columns))
        elif index >= self._data.trials:
            self._move_caret(index)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._flip(index)

    def _flip(self, index: int) -> None:
        flipped = "0" if readings_between(self._data, index, index + 1) == "1" else "1"
        self.spliced.emit(index, index + 1, flipped)

    def _splice(self, start: int, stop: int, readings: str) -> None:
        if start >= 0 and stop <= self._data.trials:
            self.spliced.emit(start, stop, readings)
            self._move_caret(start + len(readings))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, caret, trials = event.key(), self._caret, self._data.trials
        moves: dict[int, int] = {
            _Key.Key_Left: caret - 1, _Key.Key_Right: caret + 1,
            _Key.Key_Up: caret - self._columns, _Key.Key_Down: caret + self._columns,
            _Key.Key_Home: 0, _Key.Key_End: trials,
        }  # fmt: skip
        if event.matches(QKeySequence.StandardKey.Copy) and trials <= MAX_ORDERED:
            QApplication.clipboard().setText(readings_between(self._data, 0, trials))
        elif key in moves:
            self._move_caret(moves[key])
        elif event.text().lower() in _TYPED:
            self._splice(caret, caret, _TYPED[event.text().lower()])
        elif key in (_Key.Key_Backspace, _Key.Key_Delete):
            start = caret - (key == _Key.Key_Backspace)
            self._splice(start, start + 1, "")
        elif key == _Key.Key_Space:
            # At the end it is only the gap in a typed "H T T".
            if caret < trials:
                self._flip(caret)
        elif event.text().isalnum():
            self.refused.emit(f"“{event.text()}” is not a reading. Type 1, 0, H or T.")
        else:
            event.ignore()

    def _dot(self, theme: Theme, is_one: bool, is_wrong: bool) -> QPixmap:
        key = (is_one, is_wrong, ratio := self.devicePixelRatioF())
        if key not in self._dots:
            size = theme.px(_CELL)
            self._dots[key] = dot = QPixmap(QSize(size, size) * ratio)
            dot.setDevicePixelRatio(ratio)
            dot.fill(theme.colour("paper"))
            with QPainter(dot) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(pen(theme, "error" if is_wrong else "text", 1.2))
                painter.setBrush(brush(theme, "error" if is_wrong else "text", float(is_one)))
                box = QRectF(0.18 * size, 0.18 * size, 0.64 * size, 0.64 * size)
                # A misreading is square as well as red.
                painter.drawRect(box) if is_wrong else painter.drawEllipse(box)
        return self._dots[key]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, first, columns = current_theme(), self._first, self._columns
        size = theme.px(_CELL)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            painter.setPen(pen(theme, "single" if self.hasFocus() else "edge", 1))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            shown = readings_between(self._data, first, first + _ROWS * columns)
            for offset, reading in enumerate(shown):
                if self._playhead is not None and first + offset >= self._playhead:
                    painter.setOpacity(0.2)
                is_wrong = bool(self._hidden) and self._hidden[first + offset] != reading
                row, column = divmod(offset, columns)
                dot = self._dot(theme, reading == "1", is_wrong)
                painter.drawPixmap(4 + column * size, 4 + row * size, dot)
            painter.setOpacity(1)
            if self.hasFocus():
                cell = self.cell(self._caret)
                painter.drawLine(cell.topLeft(), cell.bottomLeft())
            painter.setPen(theme.colour("muted"))
            for row, (arrow, count) in enumerate(zip("↑↓", self.out_of_sight, strict=True)):
                if count:
                    painter.setFont(theme.font(0.8))
                    box = QRectF(0, 4 + row * size, self.width() - 4, size)
                    flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    painter.drawText(box, flags, f"{arrow}{_roughly(count)}")
            if not shown:
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "Type or paste H, T, 1, 0"
                )
