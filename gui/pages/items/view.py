"""The rate's posterior, beside a budget's trade or a file's table."""

from noisycoin.gui.document import Document
from noisycoin.gui.pages.layout import Layout, Place
from noisycoin.gui.pages.view import View
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.items.analysis import (
    BudgetAnalysis,
    FileAnalysis,
    analyse,
    is_analysis_quick,
)
from noisycoin.model.pages.items.words import noise_text, verdict

from .allocation import dealt_chart
from .charts import rate_chart, spread_chart, trade_chart
from .table_panel import TablePanel

_POSTERIOR = Formula(
    r"p(\theta\mid\text{data})\propto p(\theta)\prod_i\left[\theta\,c_1^{s_i}(1-c_1)^{n_i-s_i}"
    r"+(1-\theta)\,c_0^{s_i}(1-c_0)^{n_i-s_i}\right]",
    "The posterior of the rate θ is proportional to its prior, times a factor for each item i "
    "with s ones in n readings. The item is true with chance θ, and then reads 1 with chance c1. "
    "Otherwise it reads 1 with chance c0.",
)


def _inputs(scenario: Scenario) -> object:
    return scenario.prior, scenario.noise, scenario.data, scenario.interval, scenario.items


class ItemsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.rate = self.add_card("items-rate", 0, 0, colour="green", caption_lines=2)
        self.trade = self.add_card("items-trade", 0, 1, caption_lines=2)
        self.dealt = self.add_card("items-dealt", 1, 0, columns=2)
        self.spread = self.add_card("items-spread", 1, 0, caption_lines=1)
        self.table = self.add(TablePanel(), 0, 1, rows=2)
        self.formulas = self.add(Formulas(_POSTERIOR), 2, 0, columns=2)
        shared = {self.rate: Place(0, 0), self.formulas: Place(2, 0, columns=2)}
        budget = shared | {self.trade: Place(0, 1), self.dealt: Place(1, 0, columns=2)}
        file = shared | {self.spread: Place(1, 0), self.table: Place(0, 1, rows=2)}
        self._of_budget = Layout(budget, (3, 1, 0), (1, 1))
        self._of_file = Layout(file, (3, 2, 0), (3, 4))
        self._arrange(document.scenario.items.counts is not None)
        self.follow_slowly(analyse, self.show_result, key=_inputs, quick=is_analysis_quick)

    def _arrange(self, has_file: bool) -> None:
        layout = self._of_file if has_file else self._of_budget
        if layout is not self.grid.declared:
            self.grid.arrange(layout)

    def refresh(self, *, wait: bool = False) -> None:
        super().refresh(wait=wait)
        self._offer_saving()

    def _offer_saving(self) -> None:
        """While a new fit is under way, the table still shows the old one."""
        shown = self.table.rows.result
        is_current = shown and _inputs(shown.scenario) == _inputs(self.document.played)
        self.table.save.setEnabled(bool(is_current and shown and shown.fit))

    def show_result(self, result: BudgetAnalysis | FileAnalysis) -> None:
        self._arrange(isinstance(result, FileAnalysis))
        self.rate.show_chart(rate_chart(result))
        if isinstance(result, FileAnalysis):
            fit = result.fit.by_pattern if result.fit else None
            self.spread.show_chart(spread_chart(result))
            self.table.rows.show_result(result)
        else:
            fit = result.fit
            self.trade.show_chart(trade_chart(result))
            self.dealt.show_chart(dealt_chart(result))
            self.table.rows.show_result(None)
        self.formulas.show_numbers([noise_text(result.scenario.noise, fit) if fit else ""])
        self._offer_saving()
        self.say(verdict(result))
