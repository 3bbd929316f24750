"""Lays pieces out. Qt's own layouts would follow the window's size and zoom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter, QPen

from noisycoin.gui.theme import Theme

from .pieces import Piece

_WIDEST_FIXED = 0.6
"""The share of a row that pieces of a fixed width may take from those that widen."""


@dataclass(frozen=True)
class Cell:
    piece: Piece
    rows: range
    columns: range


class Sheet(Piece):
    """A panel of paper around its body, with a caption below."""

    widens = True

    def __init__(self, body: Piece, caption: Piece, theme: Theme) -> None:
        self._body, self._caption, self._theme = body, caption, theme
        self._margins = QMarginsF(10, 7, 10, 7) * theme.scale
        self.width, self.deepens = body.width + 2 * self._margins.left(), body.deepens
        self.caption_room = 0.0
        """Sheets side by side keep the same room, so that their axes line up."""

    def caption_height(self, width: float) -> float:
        height = self._caption.height(width - 2 * self._margins.left())
        return height and height + self._theme.px(5)

    def height(self, width: float) -> float:
        body = self._body.height(width - 2 * self._margins.left())
        return body + self.caption_height(width) + 2 * self._margins.top()

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        theme, inside = self._theme, bounds - self._margins
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("edge"), 1))
        painter.setBrush(theme.colour("paper"))
        painter.drawRoundedRect(bounds, theme.px(7), theme.px(7))
        needed = self.caption_height(bounds.width())
        top = inside.bottom() - (
            max(needed, self.caption_room) if needed and self.deepens else needed
        )
        self._body.draw(painter, inside.adjusted(0, 0, 0, top - inside.bottom()))
        self._caption.draw(painter, QRectF(inside.left(), top, inside.width(), needed))


def _shared(total: float, least: Sequence[float], shares: Sequence[float]) -> list[float]:
    """Sizes in proportion to the shares, but none below its least."""
    held = {index for index, share in enumerate(shares) if not share}
    while len(held) < len(shares):
        free = [index for index in range(len(shares)) if index not in held]
        unit = (total - sum(least[index] for index in held)) / sum(shares[index] for index in free)
        if not (short := {index for index in free if unit * shares[index] < least[index]}):
            return [least[i] if i in held else unit * share for i, share in enumerate(shares)]
        held |= short
    return list(least)


class Grid(Piece):
    """Rows and columns with shares of the room, as in a `QGridLayout`."""

    def __init__(
        self,
        cells: Sequence[Cell],
        gaps: tuple[float, float],
        row_shares: Sequence[int] = (),
        column_shares: Sequence[int] = (),
    ) -> None:
        """`gaps` are between the rows, and between the columns."""
        self._cells, (self._row_gap, self._column_gap) = cells, gaps
        self._rows = self._shares([(c.rows, c.piece.deepens) for c in cells], row_shares)
        self._columns = self._shares([(c.columns, c.piece.widens) for c in cells], column_shares)
        self.widens = any(cell.piece.widens for cell in cells)
        self.deepens = any(cell.piece.deepens for cell in cells)
        self._natural = self._least(self._columns, [(c.columns, c.piece.width) for c in cells])
        self.width = sum(self._natural) + self._column_gap * (len(self._columns) - 1)

    @staticmethod
    def _shares(spans: list[tuple[range, bool]], given: Sequence[int]) -> dict[int, int]:
        """The share of each line that holds something."""
        used = sorted({line for span, _ in spans for line in span})
        shares = {line: given[line] if line < len(given) else 0 for line in used}
        growing = {line for span, grows in spans if grows for line in span}
        return shares if any(shares.values()) else {line: line in growing for line in used}

    @staticmethod
    def _least(lines: dict[int, int], needs: list[tuple[range, float]]) -> list[float]:
        sizes = dict.fromkeys(lines, 0.0)
        for span, need in sorted(needs, key=lambda each: len(each[0])):
            takers = [line for line in span if lines[line]] or span
            lack = max(need - sum(sizes[line] for line in span), 0.0)
            for line in takers:
                sizes[line] += lack / len(takers)
        return list(sizes.values())

    @staticmethod
    def _edges(
        lines: dict[int, int], sizes: list[float], gap: float, span: range
    ) -> tuple[float, float]:
        """Where a span starts, and its length."""
        starts = [0.0, *accumulate(size + gap for size in sizes)]
        first = list(lines).index(span[0])
        return starts[first], starts[first + len(span)] - starts[first] - gap

    def _across(self, width: float) -> list[tuple[float, float]]:
        room, shares = width - self._column_gap * (len(self._columns) - 1), self._columns.values()
        fixed = [0.0 if share else size for size, share in zip(self._natural, shares, strict=True)]
        squeeze = min(room * (_WIDEST_FIXED if any(shares) else 1.0) / (sum(fixed) or 1.0), 1.0)
        sizes = _shared(room, [size * squeeze for size in fixed], list(shares))
        return [self._edges(self._columns, sizes, self._column_gap, c.columns) for c in self._cells]

    def _least_heights(self, width: float) -> list[float]:
        placed = zip(self._cells, self._across(width), strict=True)
        return self._least(self._rows, [(c.rows, c.piece.height(w)) for c, (_, w) in placed])

    def height(self, width: float) -> float:
        return sum(self._least_heights(width)) + self._row_gap * max(len(self._rows) - 1, 0)

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        room = bounds.height() - self._row_gap * (len(self._rows) - 1)
        heights = _shared(room, self._least_heights(bounds.width()), list(self._rows.values()))
        placed = list(zip(self._cells, self._across(bounds.width()), strict=True))
        for cell, (left, width) in placed:
            if isinstance(cell.piece, Sheet):
                cell.piece.caption_room = max(
                    other.piece.caption_height(across)
                    for other, (_, across) in placed
                    if isinstance(other.piece, Sheet) and other.rows == cell.rows
                )
            top, height = self._edges(self._rows, heights, self._row_gap, cell.rows)
            cell.piece.draw(painter, QRectF(left, top, width, height).translated(bounds.topLeft()))


def column_of(pieces: Sequence[Piece], gap: float, shares: Sequence[int] = ()) -> Grid:
    cells = [Cell(piece, range(row, row + 1), range(1)) for row, piece in enumerate(pieces)]
    return Grid(cells, (gap, 0), row_shares=shares)


def row_of(pieces: Sequence[Piece], gap: float, shares: Sequence[int] = ()) -> Grid:
    cells = [Cell(piece, range(1), range(place, place + 1)) for place, piece in enumerate(pieces)]
    return Grid(cells, (0, gap), column_shares=shares)
