"""The editor of a beta prior: by shapes, by mean and strength, by an interval, or by dragging."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.plots.chart import HALVES, Axis, Chart
from noisycoin.gui.plots.densities import density_axis
from noisycoin.gui.plots.marks import Area, Handle, Line
from noisycoin.gui.plots.plot import Plot
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.elicitation import PRESETS, prior_between, prior_with_mean, sure_ends
from noisycoin.model.blocks.fields import MAX_SHAPE, MIN_SHAPE
from noisycoin.model.blocks.paths import Changes, Parameter, value_at
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.text import formatting

from .binding import Binding, bound
from .controls import ComboBox, Editor, NumberRow

_MODES = ["As if seen", "Mean, strength", "95% sure between"]
_INSIDE = (0.005, 0.995)
_MEAN = Parameter("Mean", "The prior's mean, α / (α + β)", slider=_INSIDE)
_STRENGTH = Parameter(
    "Strength",
    "The prior's strength, α + β: how many readings it is worth",
    2 * MIN_SHAPE,
    2 * MAX_SHAPE,
    slider=(0.2, 2000),
    log=True,
)
_LOW = Parameter(
    "From", "I am 95% sure that it lies between this and the value below", slider=_INSIDE
)
_HIGH = Parameter(
    "To", "I am 95% sure that it lies between the value above and this", slider=_INSIDE
)


def _as_count(shape: Binding, symbol: str, counted: str) -> Binding:
    return shape.but(
        label=f"{counted.capitalize()}, {symbol}",
        description=f"The beta's shape {symbol}: it is as if this many {counted} had been seen",
    )


_DERIVED: dict[str, tuple[Parameter, Callable[[Prior], float], Callable[[Prior, float], Prior]]] = {
    "mean": (_MEAN, lambda p: p.mean, lambda p, mean: prior_with_mean(mean, p.strength)),
    "strength": (_STRENGTH, lambda p: p.strength, lambda p, size: prior_with_mean(p.mean, size)),
    "low": (_LOW, lambda p: sure_ends(p)[0], lambda p, low: prior_between(low, sure_ends(p)[1])),
    "high": (
        _HIGH,
        lambda p: sure_ends(p)[1],
        lambda p, high: prior_between(sure_ends(p)[0], high),
    ),
}


class PriorEditor(Editor):
    """Edits the beta at `path`. `counts` names what the shapes of the scenario's prior count."""

    def __init__(
        self,
        document: Document,
        path: str = "prior",
        *,
        plot: bool = True,
        counts: tuple[str, str] = ("ones", "zeros"),
    ) -> None:
        super().__init__(document)
        self._path = path
        self._modes = ComboBox("How the prior is stated", _MODES)
        self._modes.setObjectName(f"{path}:mode")
        self._modes.currentIndexChanged.connect(self._show_mode)
        self._presets = ComboBox("Preset priors", list(PRESETS))
        self._presets.setObjectName(f"{path}:preset")
        self._presets.setPlaceholderText("Preset…")
        self._presets.activated.connect(self._use_preset)
        self.row.addWidget(advanced(side_by_side(self._modes, self._presets)))
        shapes = [bound(f"{path}.{shape}") for shape in ("alpha", "beta")]
        if path == "prior":
            shapes = list(map(_as_count, shapes, "αβ", counts))
        self._forms: dict[int, QWidget] = {0: stacked(*(NumberRow(document, s) for s in shapes))}
        self.column.addWidget(self._forms[0])
        self.plot = Plot(document, height=52)
        self.plot.setObjectName(f"{path}:plot")
        self.column.addWidget(self.plot)
        self.plot.setVisible(plot)
        self.follow(path)

    def _prior(self, scenario: Scenario) -> Prior:
        return Prior(*(value_at(scenario, f"{self._path}.{shape}") for shape in ("alpha", "beta")))

    def _changes(self, prior: Prior) -> Changes:
        return {f"{self._path}.alpha": prior.alpha, f"{self._path}.beta": prior.beta}

    def _binding(self, key: str) -> Binding:
        declared, read, write = _DERIVED[key]
        return Binding(
            f"{self._path}.{key}",
            declared,
            lambda scenario: read(self._prior(scenario)),
            lambda scenario, value: self._changes(write(self._prior(scenario), value)),
        )

    def _show_mode(self, mode: int) -> None:
        if mode not in self._forms:
            keys = ("mean", "strength") if mode == 1 else ("low", "high")
            self._forms[mode] = stacked(*(NumberRow(self.document, self._binding(k)) for k in keys))
            self.column.insertWidget(1, self._forms[mode])
        for index, form in self._forms.items():
            form.setVisible(index == mode)

    def _use_preset(self, index: int) -> None:
        self.attempt(lambda _: self._changes(list(PRESETS.values())[index]), "choice of a preset")

    def _drag(self, key: str, x: float, _: float) -> Changes:
        return self._binding(key).write(self.document.scenario, min(max(x, 0.001), 0.999))

    def showEvent(self, event: QShowEvent) -> None:
        self.sync(self.document.scenario)

    def sync(self, scenario: Scenario) -> None:
        if not self.isVisible():
            return
        prior, presets = self._prior(scenario), list(PRESETS.values())
        self._presets.setCurrentIndex(presets.index(prior) if prior in presets else -1)
        if self.plot.isHidden():
            return
        density = beta_distribution(prior.alpha, prior.beta)
        across = Axis(ticks=HALVES)
        words = {"low": "95% from", "mean": "mean", "high": "95% to"}
        places = {key: _DERIVED[key][1](prior) for key in words}
        labels = {key: f"{words[key]} {formatting.probability(places[key])}" for key in words}
        marks = [
            Area(*density.curve, opacity=0.13, colour="muted"),
            Line(*density.curve, width=1, colour="muted"),
            *(Handle(places[key], 0, labels[key], partial(self._drag, key)) for key in words),
        ]
        height = replace(density_axis([density], across), label="", ticks=())
        description = f"The prior: {', '.join(labels.values())}. Drag a handle, or use the arrows."
        self.plot.show_chart(Chart("The prior", description, across, height, marks))
