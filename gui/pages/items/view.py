"""The rate's posterior, beside a budget's trade or a file's table."""

from PySide6.QtCore import Qt

from noisycoin.gui.document import Document
from noisycoin.gui.pages.layout import Layout, Place
from noisycoin.gui.pages.view import View
from noisycoin.gui.widgets.formulas import Formulas
from noisycoin.gui.widgets.panel import Panel
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.items import ITEM_COLUMNS, item_rows
from noisycoin.model.pages.items.analysis import (
    BudgetAnalysis,
    FileAnalysis,
    analyse,
    is_analysis_quick,
)
from noisycoin.model.pages.items.words import noise_text, verdict

from .allocation import dealt_chart
from .charts import rate_chart, spread_chart, trade_chart
from .formulas import CROWD, EXACT
from .table import ItemRows
from .table_panel import TablePanel
from .testimony import testimony_chart


def inputs_of(scenario: Scenario) -> object:
    return scenario.prior, scenario.noise, scenario.data, scenario.interval, scenario.items


class ItemsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.rate = self.add_card("items-rate", 0, 0, colour="green", caption_lines=2)
        self.trade = self.add_card("items-trade", 0, 1, caption_lines=2)
        self.dealt = self.add_card("items-dealt", 1, 0, columns=2)
        self.spread = self.add_card("items-spread", 1, 0, caption_lines=1)
        self.testimony = self.add_card("items-testimony", 0, 0, rows=2, caption_lines=2)
        self.rows = ItemRows(self)
        by_doubt = (4, Qt.SortOrder.DescendingOrder)
        self.table = self.add(TablePanel("item", self.rows, self._csv, by_doubt), 0, 1, rows=2)
        self.table.chosen_changed.connect(self._show_chosen)
        self.formulas = self.add(Formulas(EXACT), 2, 0, columns=2)
        self.crowd_formulas = self.add(Formulas(CROWD), 2, 0, columns=2)
        self._arrange()
        self.follow_slowly(analyse, self.show_result, key=inputs_of, quick=is_analysis_quick)

    def _arrange(self) -> None:
        file, places = self.rows.result, dict[Panel, Place]()
        if not (file or self.document.scenario.items.counts):
            places |= {self.rate: Place(0, 0), self.trade: Place(0, 1)}
            places[self.dealt] = Place(1, 0, columns=2)
        elif self.table.chosen is None:
            places |= {self.rate: Place(0, 0), self.spread: Place(1, 0)}
        else:
            places[self.testimony] = Place(0, 0, rows=2)
        is_budget, is_crowd = self.trade in places, file and file.fit and file.fit.crowd
        places |= {} if is_budget else {self.table: Place(0, 1, rows=2)}
        places[self.crowd_formulas if is_crowd else self.formulas] = Place(2, 0, columns=2)
        layout = Layout(places, (3, 1 if is_budget else 2, 0), (1, 1) if is_budget else (9, 10))
        if layout != self.grid.declared:
            self.grid.arrange(layout)

    def _csv(self) -> bytes:
        result = self.rows.result
        assert result and result.fit, "the button is enabled only for a current fit"
        return csv_bytes(ITEM_COLUMNS, item_rows(result.counts, result.fit))

    def refresh(self, *, wait: bool = False) -> None:
        super().refresh(wait=wait)
        self._offer_saving()

    def _offer_saving(self) -> None:
        """While a new fit is under way, the table still shows the old one."""
        shown = self.rows.result
        is_current = shown and inputs_of(shown.scenario) == inputs_of(self.document.played)
        self.table.save.setEnabled(bool(is_current and shown and shown.fit))

    def _show_chosen(self) -> None:
        if self.rows.result and self.table.chosen is not None:
            self.testimony.show_chart(testimony_chart(self.rows.result, self.table.chosen))
        self._arrange()

    def show_result(self, result: BudgetAnalysis | FileAnalysis) -> None:
        file, shown = result if isinstance(result, FileAnalysis) else None, self.rows.result
        if not (file and file.fit and shown and file.counts is shown.counts):
            self.table.choose_none()
        self.rows.show_result(file)
        self._show_chosen()
        self.rate.show_chart(rate_chart(result))
        if isinstance(result, FileAnalysis):
            fit = result.fit.by_pattern if result.fit else None
            self.spread.show_chart(spread_chart(result))
        else:
            fit = result.fit
            self.trade.show_chart(trade_chart(result))
            self.dealt.show_chart(dealt_chart(result))
        formulas = self.crowd_formulas if fit and not fit.is_exact else self.formulas
        formulas.show_numbers([noise_text(result.scenario.noise, fit) if fit else ""])
        self._offer_saving()
        self.say(verdict(result))
