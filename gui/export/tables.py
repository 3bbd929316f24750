"""Plots and summaries as tidy tables of numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.pages.report import report_values
from noisycoin.model.pages.section import Section

from .chart_rows import COLUMNS, Columns, chart_rows


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def csv(self) -> bytes:
        return csv_bytes(self.header, self.rows)


def _tidy(cell: Any) -> object:
    """Whole numbers lose their point, and the rest the noise of their last digits."""
    if not isinstance(cell, float):
        return cell
    if cell != cell:
        return ""
    short = float(f"{cell:.15g}")
    return int(cell) if cell.is_integer() and abs(cell) < 1e15 else cell if short == 1 else short


def _table(rows: list[Columns], always: tuple[str, ...], names: dict[str, str]) -> Table:
    used = [key for key in COLUMNS if any(row.get(key, "") != "" for row in rows)]
    keys = [*always, *used]
    cells = [[_tidy(row.get(key, "")) for key in keys] for row in rows]
    return Table([names.get(key, key) for key in keys], cells)


def _heading(axis: Axis) -> str:
    """A scale that reads 1 at 0 holds logarithms. They stay so, as a factor can pass any float."""
    holds_logs = not axis.whole and (0, "1") in (axis.ticks or ())
    return f"log₁₀ {axis.label}" if holds_logs else axis.label


def plot_table(chart: Chart) -> Table:
    """A row for each point of each named mark. Ranges also give their far ends."""
    x, y = _heading(chart.x) or "x", _heading(chart.y) or "y"
    names = {"x": x, "y": y, "x2": "x to", "y2": "y to"}
    return _table(chart_rows(chart), ("series",), names)


def page_table(charts: Sequence[Chart]) -> Table:
    """All of a page's plots, one under another."""
    rows = [
        row | {"plot": name, "x axis": _heading(chart.x), "y axis": _heading(chart.y)}
        for name, chart in zip(distinct_titles(charts), charts, strict=True)
        for row in chart_rows(chart)
    ]
    return _table(rows, ("plot", "x axis", "y axis", "series"), {"x2": "x to", "y2": "y to"})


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
        yield path, _tidy(value) if value is not None else ""


def summary_table(sections: list[Section]) -> Table:
    """The JSON report, a row a value, under keys such as `fresh_bits.phi.mean`."""
    return Table(("quantity", "value"), list(_leaves(report_values(sections), "")))
