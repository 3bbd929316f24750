"""The editor of the observations, which are either simulated or the user's own."""

from dataclasses import replace

from noisycoin.gui.document import Document
from noisycoin.gui.editors.binding import Binding, bound
from noisycoin.gui.editors.controls import Choice, Editor, NumberRow, SeedRow
from noisycoin.gui.editors.rows import RowsEditor
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.panel import stacked
from noisycoin.model.blocks.paths import Changes, Parameter
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.spike_and_slab import MAX_COEFFICIENTS, Observation
from noisycoin.model.pages.spike_and_slab.learning import learn

PATH = "spike_and_slab.observations"


def _count(scenario: Scenario) -> int:
    return len(scenario.spike_and_slab.observations) or scenario.spike_and_slab.coefficients


def _choose_source(scenario: Scenario, is_own: bool) -> Changes:
    """The user's own start as a copy of those on show."""
    observed = learn(scenario.spike_and_slab, scenario.prior).observed.tolist()
    return {PATH: [Observation(value) for value in observed] if is_own else []}


_SOURCE = Binding(
    f"{PATH}:source",
    Parameter("Source", "Simulate the observations, or edit them in a table"),
    lambda scenario: bool(scenario.spike_and_slab.observations),
    _choose_source,
)
_SELECTED = replace(
    bound("spike_and_slab.selected"),
    read=lambda scenario: min(scenario.spike_and_slab.selected, _count(scenario)),
)


class ObservationsEditor(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._simulated = stacked(
            NumberRow(document, "spike_and_slab.coefficients"),
            NumberRow(document, "spike_and_slab.true_share"),
            advanced(SeedRow(document, "spike_and_slab.seed")),
        )
        self._own = RowsEditor(
            document, PATH, Observation, lambda _: Observation(), most=MAX_COEFFICIENTS
        )
        for control in (
            NumberRow(document, "spike_and_slab.noise_sd"),
            NumberRow(document, _SELECTED, span=lambda scenario: (1, _count(scenario))),
            Choice(document, _SOURCE, {False: "simulated", True: "my own"}),
            self._simulated,
            self._own,
        ):
            self.column.addWidget(control)
        self.follow(PATH)

    def sync(self, scenario: Scenario) -> None:
        is_own = bool(scenario.spike_and_slab.observations)
        self._simulated.setVisible(not is_own)
        self._own.setVisible(is_own)
