"""The controls of where the items come from: a budget of readings, or a file."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal

from noisycoin.gui.document import Document
from noisycoin.gui.editors.binding import bound
from noisycoin.gui.editors.controls import EditButton, Editor, NumberRow, SeedRow, Switch, button
from noisycoin.gui.editors.data import DataEditor
from noisycoin.gui.widgets.dialogs import DATA_PATTERNS, Button, ask, choose_to_open
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.labels import Label, LiveLabel
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise, UncertainRate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items.fit import can_learn_noise
from noisycoin.model.items.patterns import group
from noisycoin.model.pages.items.analysis import items_sharing
from noisycoin.model.pages.items.words import contents_text, shape_text

_SPLIT = replace(
    bound("items.split"),
    read=lambda scenario: items_sharing(scenario.data, scenario.items.split),
    write=lambda scenario, items: {"items.split": items_sharing(scenario.data, items)},
    also_follows=("data",),
)
_KINDS = f"Data ({DATA_PATTERNS})"


def is_simulated(scenario: Scenario) -> bool:
    """Without a file, the views that need raters show a made-up crowd."""
    return scenario.items.counts is None and scenario.items.view != "items"


class CorrelationEditor(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        assumed = replace(
            bound("items.correlation"),
            write=lambda _, rho: {"items.correlation": rho, "items.learn_correlation": False},
        )
        self._assumed = NumberRow(document, assumed)
        self.row.addWidget(stacked(Switch(document, "items.learn_correlation"), self._assumed))
        self.follow("items")

    def sync(self, scenario: Scenario) -> None:
        self._assumed.setVisible(not scenario.items.learn_correlation)


class SourceEditor(Editor):
    file_chosen = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        split = NumberRow(document, _SPLIT, span=lambda s: (1, max(s.data.trials, 1)))
        # The page's main slider gets the whole width, with its ends named.
        split.column.insertWidget(1, split.slider)
        split.row.insertStretch(1)
        ends = [Label(text, colour="muted", size=0.92) for text in ("1 item × N", "N items × 1")]
        ends[1].setAlignment(Qt.AlignmentFlag.AlignRight)
        self._budget = stacked(split, side_by_side(*ends), DataEditor(document, tape=False))
        self._simulation = stacked(
            Label("No file is open, so this crowd is simulated.", colour="muted", wrap=True),
            *(
                NumberRow(document, f"items.simulation.{key}")
                for key in ("items", "raters", "correlation")
            ),
            SeedRow(document, "items.simulation.seed"),
        )
        self._contents = LiveLabel(3)
        self._by_rater = Switch(document, "items.by_rater")
        self._learn = button(
            "Learn the noise from the repeats",
            "Give both error rates flat priors, and let the repeats settle them",
            self._learn_noise,
            "items:learn",
        )
        self._file = stacked(
            self._contents, NumberRow(document, "items.sure"), self._by_rater, self._learn
        )
        self._close = EditButton(
            document,
            "Close items",
            "Put the file's items away, and go back to the budget of readings",
            lambda _: {"items.counts": None},
            "items:close",
        )
        opener = button("Open items…", "Open a file of items' readings", self._open, "items:open")
        self.row.addWidget(
            stacked(
                self._budget,
                self._simulation,
                self._file,
                advanced(side_by_side(opener, self._close)),
            )
        )
        self.follow("items", "noise")

    def _learn_noise(self) -> None:
        """The noise is every page's, and the others take fewer readings when it is uncertain."""
        changes: dict[str, object] = {
            "noise": Noise(UncertainRate(), UncertainRate()),
            "items.learn_correlation": True,
            "items.by_rater": True,
        }
        if (trials := self.document.scenario.data.trials) > MAX_UNCERTAIN_TRIALS:
            question = (
                f"The other pages hold {trials:,} readings, and with uncertain noise they take "
                f"{MAX_UNCERTAIN_TRIALS:,} at most. Clear those readings? The items stay, and "
                "Undo brings the readings back."
            )
            if ask(self, "Learn the noise", question, Button.Yes, Button.Cancel) != Button.Yes:
                return
            changes["data"] = Data(0, 0)
        self.attempt(lambda _: changes, "learning of the noise")

    def _open(self) -> None:
        if path := choose_to_open(self, "Open items", _KINDS):
            self.file_chosen.emit(path)

    def sync(self, scenario: Scenario) -> None:
        counts = scenario.items.counts
        self._budget.setVisible(counts is None and not is_simulated(scenario))
        self._simulation.setVisible(is_simulated(scenario))
        self._file.setVisible(counts is not None)
        self._close.setVisible(counts is not None)
        if counts:
            patterns = group(counts)[0]
            self._contents.setText(f"{shape_text(patterns)}\n{contents_text(counts)}")
            self._learn.setEnabled(can_learn_noise(counts) and not scenario.noise.is_uncertain)
            self._learn.setVisible(not scenario.noise.is_uncertain)
            self._by_rater.setVisible(bool(counts.raters) and scenario.noise.is_uncertain)
