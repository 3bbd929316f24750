"""Rows of equal length in one flat list, so that a column is a slice and no row need be built."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from .sheets import Row


class Grid(Sequence[Row]):
    def __init__(self, cells: list[str], width: int) -> None:
        """Each row's cells are followed by its line end."""
        self._cells, self.width = cells, width

    def __len__(self) -> int:
        return len(self._cells) // (self.width + 1)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        start = range(len(self))[index] * (self.width + 1)
        return tuple(self._cells[start : start + self.width])

    def __iter__(self) -> Iterator[Row]:
        return zip(*map(self.column, range(self.width)), strict=True)

    def column(self, place: int) -> list[str]:
        return self._cells[place :: self.width + 1]


def grid_of(lines: str, separator: str) -> Grid | None:
    """Cuts lines that hold no quotation marks, if they all have the same number of cells."""
    lines = lines if lines.endswith("\n") else f"{lines}\n"
    marked = lines.replace("\n", f"{separator}\n{separator}")
    cells = marked.split(separator)
    cells.pop()
    width, height = cells.index("\n"), (len(marked) - len(lines)) // 2
    ends = cells[width :: width + 1]
    return Grid(cells, width) if len(ends) == ends.count("\n") == height else None


def column_of(rows: Sequence[Row], place: int) -> Iterable[str]:
    return rows.column(place) if isinstance(rows, Grid) else map(itemgetter(place), rows)


def widths_of(rows: Sequence[Row]) -> set[int]:
    return {rows.width} if isinstance(rows, Grid) else set(map(len, rows))
