"""A student's prediction: the choices that they pick from, or a mark that they drag on a plot."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.marks import Handle, Mark, Rule, Segments, Text
from noisycoin.gui.plots.plot import Plot
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.teaching.lessons.entries import LETTERS, Drag
from noisycoin.model.teaching.lessons.lesson import Stop, Words
from noisycoin.model.teaching.lessons.placeholders import STYLES
from noisycoin.model.text import formatting

from .option_button import CROSS, TICK, Option

_NEAR = 0.05
"""As a share of the axis."""


def choice_options(stop: Stop, words: Words, guess: int | None) -> list[Option]:
    """Each keeps its letter and its place with the answer, since a class has voted by them."""
    options = []
    for index, choice in enumerate(words.choices):
        option, is_right = Option(LETTERS[index], choice), index == stop.step.correct
        if stop.is_revealed and index == guess:
            usual = "You predicted it." if is_right else "Your prediction"
            detail = words.replies[index] or usual
            option = replace(option, detail=detail, mark=CROSS, colour="error")
        if stop.is_revealed and is_right:
            option = replace(option, mark=TICK, colour="green")
        options.append(option)
    return options


def _part_way(axis: Axis, share: float) -> float:
    low, high = axis.to_linear(axis.low), axis.to_linear(axis.high)
    return axis.from_linear(low + share * (high - low))


def _holding(axis: Axis, value: float) -> Axis:
    if axis.clamp(value) == value:
        return axis
    low, high = axis.limits or (axis.low, axis.high)
    if not low <= value <= high:
        wider = replace(axis, low=min(low, value), high=max(high, value))
        low, high = (
            _part_way(wider, -0.2 * (value < low)),
            _part_way(wider, 1 + 0.2 * (value > high)),
        )
    return replace(axis, low=low, high=high)


@dataclass
class DraggedMark:
    """The mark while a question is asked, and then the truth beside it."""

    drag: Drag
    truth: float
    is_revealed: bool
    guess: float | None = None
    moved: Callable[[], object] | None = None
    """Without this the mark is a picture, as on a slide."""
    plot: Plot | None = None

    def show_on(self, plot: Plot) -> None:
        """It stays until the document restarts, as it does at every stop."""
        self.plot, plot.framing.annotate = plot, self._annotated
        plot.show_chart(plot.given)

    def _axis(self, chart: Chart) -> Axis:
        axis = chart.x if self.drag.along == "x" else chart.y
        for value in (self.truth, self.drag.start, self.guess):
            axis = axis if value is None else _holding(axis, value)
        return axis

    def _place(self, axis: Axis) -> float:
        places = (self.guess, self.drag.start, _part_way(axis, 0.5))
        return next(place for place in places if place is not None)

    def _move_to(self, x: float, y: float) -> Changes:
        """A prediction is no edit of the scenario."""
        self.guess = x if self.drag.along == "x" else y
        if self.plot and self.moved:
            self.plot.show_chart(self.plot.given)
            self.moved()
        return {}

    def nudge(self, steps: int) -> None:
        if self.plot and self.plot.isVisible() and not self.is_revealed:
            scale = getattr(self.plot.plotItem.projection, self.drag.along)
            place = scale.stepped(self._place(self._axis(self.plot.given)), steps)
            self._move_to(place, place)

    @property
    def is_near(self) -> bool:
        if self.guess is None or self.plot is None:
            return False
        if self.drag.within:
            return abs(self.guess - self.truth) <= self.drag.within * (1 + 1e-9)
        axis = self._axis(self.plot.framing.home)
        low, high, guess, truth = map(axis.to_linear, (axis.low, axis.high, self.guess, self.truth))
        return abs(guess - truth) <= _NEAR * (high - low)

    @property
    def option(self) -> Option:
        """What the panel says of it."""
        is_across, truth = self.drag.along == "x", STYLES[""](self.truth)
        badge, keys = ("↔", "← →") if is_across else ("↕", "↑ ↓")
        guess = "" if self.guess is None else f"Your prediction: {formatting.setting(self.guess)}"
        if not self.is_revealed:
            how = f"Drag the purple mark on the plot, or press {keys}."
            return Option(badge, guess or "Make your prediction", how, colour="purple")
        if not guess:
            return Option(badge, f"The answer: {truth}", colour="green")
        if self.is_near:
            return Option(badge, guess, f"Close: the answer is {truth}.", TICK, "green")
        side = "high" if (self.guess or 0) > self.truth else "low"
        return Option(badge, guess, f"Too {side}: the answer is {truth}.", CROSS, "error")

    def _annotated(self, chart: Chart) -> Chart:
        if not chart.marks:
            return chart
        axis, is_across = self._axis(chart), self.drag.along == "x"
        level = _part_way(chart.y if is_across else chart.x, 0.55)

        def point(value: float) -> tuple[float, float]:
            return (value, level) if is_across else (level, value)

        def line(value: float, text: str, is_truth: bool, is_upper: bool) -> list[Mark]:
            rule = Rule(value) if is_across else Rule(y=value)
            label = Text(*point(value), f" {text} ", bold=True, backed=True)
            rule.colour = label.colour = "green" if is_truth else "purple"
            rule.dash, rule.width = "solid" if is_truth else "dashed", 2.4
            # The two labels face away from each other, except at an edge, and never share a row.
            if not _part_way(axis, 0.2) < value < _part_way(axis, 0.8):
                is_upper = value < _part_way(axis, 0.5)
            is_right, is_above = (is_upper, not is_truth) if is_across else (is_truth, is_upper)
            if is_above:
                label.side = "above right" if is_right else "above left"
            else:
                label.side = "below right" if is_right else "below left"
            return [rule, label]

        place, marks = self._place(axis), list[Mark]()
        you = "drag me" if self.guess is None else f"you: {formatting.setting(place)}"
        if self.is_revealed:
            is_upper = (
                self.truth < _part_way(axis, 0.7) if self.guess is None else self.truth > place
            )
            if self.guess is not None:
                marks.append(Segments(*point(place), *point(self.truth), colour="purple"))
                marks += line(place, you, False, not is_upper)
            marks += line(self.truth, f"answer: {STYLES[''](self.truth)}", True, is_upper)
        elif self.moved:
            marks += line(place, f" {you} ", False, place < _part_way(axis, 0.7))
        # First among the handles, so that Tab comes to it first.
        handle = Handle(*point(place), "", self._move_to, self.drag.along, colour="purple")
        handles = [handle] if self.moved and not self.is_revealed else []
        chart = replace(chart, x=axis) if is_across else replace(chart, y=axis)
        return replace(chart, marks=[*handles, *chart.marks, *marks])
