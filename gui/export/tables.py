"""Plots and summaries as tidy tables of numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from noisycoin.gui.plots.chart import Chart
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.pages.report import report_values
from noisycoin.model.pages.section import Section

_Row = dict[str, object]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def csv(self) -> bytes:
        return csv_bytes(self.header, self.rows)


def _tidy(cell: Any) -> object:
    """A cell for CSV: whole floats become ints, and others are rounded to 15 digits."""
    if cell is None or cell != cell:
        return ""
    if not isinstance(cell, float):
        return cell
    short = float(f"{cell:.15g}")
    return int(cell) if cell.is_integer() and abs(cell) < 1e15 else cell if short == 1 else short


def _rows(chart: Chart) -> Iterator[_Row]:
    for name, columns in chart.table() if chart.table else ():
        arrays = (array.ravel().tolist() for array in np.broadcast_arrays(*columns.values()))
        for cells in zip(*arrays, strict=True):
            yield {"series": name} | dict(zip(columns, cells, strict=True))


def _table(rows: list[_Row], *first: str) -> Table:
    header = list(dict.fromkeys([*first, *(key for row in rows for key in row)]))
    return Table(header, [[_tidy(row.get(key)) for key in header] for row in rows])


def plot_table(chart: Chart) -> Table:
    """A row for each point of each series that the chart declares."""
    return _table(list(_rows(chart)), "series")


def page_table(charts: Sequence[Chart]) -> Table:
    """All of a page's plots, one under another."""
    titled = zip(distinct_titles(charts), charts, strict=True)
    rows = [{"plot": title} | row for title, chart in titled for row in _rows(chart)]
    return _table(rows, "plot", "series")


def distinct_titles(charts: Sequence[Chart]) -> list[str]:
    """Plots that share a title are numbered, in reading order."""
    titles = [chart.title for chart in charts]
    return [
        f"{title} ({titles[: place + 1].count(title)})" if titles.count(title) > 1 else title
        for place, title in enumerate(titles)
    ]


def _leaves(value: Any, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}.{key}" if path else str(key))
    else:
        yield path, _tidy(value)


def summary_table(sections: list[Section]) -> Table:
    """The JSON report, a row a value, under keys such as `fresh_bits.phi.mean`."""
    return Table(("quantity", "value"), list(_leaves(report_values(sections), "")))
