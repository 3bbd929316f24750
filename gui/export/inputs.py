"""What a page's figure was made from, in words. The page's own controls say what counts."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTableView, QWidget

from noisycoin.gui.editors.binding import Binding
from noisycoin.gui.pages.page import Page
from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import stated_text
from noisycoin.model.pages.summary import KIND_NAMES
from noisycoin.model.text import formatting

from .tracing import is_put_away

_MOST_ROWS = 6
_NOT_INPUTS = (
    "world.both_rates",
    "denoising.tosses",
    "denoising.overlays",
    "denoising.next_readings",
)
"""The figure shows these itself, or they repeat other inputs."""


def _rate(rate: float | UncertainRate) -> str:
    if isinstance(rate, UncertainRate) and rate.tested:
        return f"{stated_text(rate)} ({rate.correct:,} of {rate.tested:,} controls correct)"
    return stated_text(rate)


def _shared_blocks(scenario: Scenario) -> dict[str, str]:
    data, noise, interval = scenario.data, scenario.noise, scenario.interval
    missing = f", {data.missing:,} missing" if data.missing else ""
    return {
        "prior": formatting.beta_name(scenario.prior.alpha, scenario.prior.beta),
        "noise": f"false positives {_rate(noise.false_positive)}, "
        f"false negatives {_rate(noise.false_negative)}",
        "data": f"{formatting.counted(data.successes, 'one')} in "
        f"{formatting.counted(data.trials, 'reading')}{missing}",
        "interval": f"{formatting.percent(interval.mass)} {KIND_NAMES[interval.kind]}",
    }


def _controls(widget: QWidget) -> Iterator[QWidget]:
    """Those that hold a value and apply now. Presenting hides some, which still count."""
    if (is_put_away(widget) and not widget.property("advanced")) or not widget.isEnabled():
        return
    if hasattr(widget, "binding") or isinstance(widget, QTableView):
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget):
            yield from _controls(child)


def _rows(table: QTableView) -> str:
    model, texts = table.model(), []
    for row in range(min(model.rowCount(), _MOST_ROWS)):
        cells = [model.index(row, column).data() for column in range(model.columnCount())]
        filled = [" ".join(str(cell).split())[:30] for cell in cells if cell not in (None, "")]
        texts.append(f"({', '.join(filled)})" if len(filled) > 1 else "".join(filled))
    more = model.rowCount() - len(texts)
    listed = ", ".join(texts) + (f" and {more:,} more" if more else "")
    names = [model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())]
    return f"({', '.join(names).lower()}) = {listed}" if len(names) > 1 else listed


def _value(control: QWidget, binding: Binding, scenario: Scenario) -> str:
    label, value = binding.declared.label, binding.read(scenario)
    if label[1:2].islower():
        label = label[0].lower() + label[1:]
    if isinstance(value, bool):
        return label * value
    if box := control.findChild(QComboBox):
        return f"{label} “{box.currentText()}”"
    if isinstance(value, int | float):
        is_symbol = len(label.rstrip("₀₁").rpartition(" ")[2]) == 1
        return f"{label}{' =' * is_symbol} {formatting.setting(value)}"
    return ""


def inputs_of(page: Page) -> list[str]:
    """Such as "Prior: Beta(1, 1)", one for each group of controls."""
    scenario, lines = page.document.played, []
    shared, said = _shared_blocks(scenario), set[str]()
    if page.block == "items" and (counts := scenario.items.counts):
        ones, items = formatting.counted(sum(counts.successes), "one"), len(counts.readings)
        readings = formatting.counted(sum(counts.readings), "reading")
        lines.append(f"Data: {ones} in {readings} of {formatting.counted(items, 'item')}")
    for group in page.groups:
        texts = []
        for control in (each for outer in group.controls for each in _controls(outer)):
            binding = getattr(control, "binding", None)
            path = binding.name if binding else control.objectName()
            block = path.partition(".")[0].partition(":")[0]
            if block in shared:
                texts += [] if block in said else [shared[block]]
                said.add(block)
            elif isinstance(control, QTableView):
                texts.append(_rows(control))
            elif binding and not path.startswith(_NOT_INPUTS):
                texts.append(_value(control, binding, scenario))
        if any(texts):
            listed = ", ".join(filter(None, texts)).removeprefix(f"{group.title.lower()} ")
            lines.append(f"{group.title}: {listed}")
    return lines
