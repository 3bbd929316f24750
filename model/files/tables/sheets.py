"""Text files and workbooks alike are books of sheets, whose cells are text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from noisycoin.model.progress import Progress, ignore_progress

MAX_MEGABYTES = 200
MAX_COLUMNS = 16_384
BATCH_ROWS = 250
"""Few enough to be freed before the garbage collector looks at them."""
_SAMPLE_ROWS, _SAMPLE_CELLS = 1000, 200_000

Row = Sequence[str]


@dataclass(frozen=True)
class Sheet:
    name: str
    batches: Callable[[Progress], Iterator[list[Row]]]
    """Reads every row from the first, a batch at a time."""
    unit: str = "row"
    """What messages call a row."""
    ends_abruptly: bool = False
    """Whether the last line has no line end, as in a file that was cut short."""
    is_spaced: bool = False
    """Whether spaces separate the cells, so that an empty one leaves no trace."""
    hidden: Sequence[range] = ()
    """The hidden rows, from 0."""
    merged: Sequence[tuple[int, range]] = ()
    """The column and the rows, from 0, of each cell that is merged downwards."""

    def rows(self, start: int = 0) -> Iterator[Row]:
        return islice(chain.from_iterable(self.batches(ignore_progress)), start, None)

    def sample(self, start: int) -> list[Row]:
        """Enough rows to show the pattern of a table."""
        width = max(map(len, islice(self.rows(start), 5)), default=0)
        return list(islice(self.rows(start), min(_SAMPLE_ROWS, _SAMPLE_CELLS // (width + 1))))

    @cached_property
    def top(self) -> list[Row]:
        return self.sample(0)


@dataclass(frozen=True)
class Book:
    names: tuple[str, ...]
    """Of its sheets. A text file has one sheet, with no name."""
    sheet: Callable[[str], Sheet]
    hidden: frozenset[str] = frozenset()
    detected_encoding: str = ""
    """Where the text is not Unicode, and the user named no encoding."""
