"""Rows of totals and notes. One that could as well be data is a question."""

from dataclasses import dataclass

from .choices import Question, Totals
from .columns import Column
from .sheets import Row, is_remark
from .words import quoted, word_of


@dataclass(frozen=True)
class Remarks:
    columns: list[Column]
    chosen: list[Column]
    choice: Totals | None

    def _has_readings(self, row: Row) -> bool:
        """As in "Mean,1", which may be an item and its reading."""
        filled = [(c, word_of(row[c.index])) for c in self.chosen if c.index < len(row)]
        fits = [word in ("0", "1") or c.counts[word] > 1 for c, word in filled if word]
        return bool(fits) and all(fits)

    def _suits_its_column(self, row: Row) -> bool:
        """As a long name does, or a comment on a reading that is missing."""
        filled = [column for column in self.columns[: len(row)] if row[column.index].strip()]
        if len(filled) != 1:
            return False
        column = filled[0]
        if is_remark(row):
            return any(other.is_used for other in self.columns[: column.index])
        length = len(row[column.index].split())
        return any(len(cell.split()) >= length for cell in column.sample)

    def leaves_out(self, row: Row, number: int) -> bool:
        """Takes a row that looks like a total or a note."""
        if self.choice is None and (self._has_readings(row) or self._suits_its_column(row)):
            text = quoted(", ".join(filter(str.strip, row)))
            raise Question(
                f"row {number:,}: {text} could be a total or a note, or could be data",
                "give --totals skip to leave such rows out, or --totals read",
            )
        return self.choice != "read"
