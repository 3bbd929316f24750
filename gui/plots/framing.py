"""What the user has done to a plot: its zoom, its hidden curves and its ghosts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from .chart import Axis, Chart
from .ghosts import Ghost, with_ghosts
from .marks import Mark
from .zoom import Span, has_heights, limited, marks_within, tallest, zoomed_axis

_HEADROOM = 1.06


def _is_alike(one: Axis, other: Axis) -> bool:
    return (one.low, one.high, one.log, one.ticks) == (
        other.low,
        other.high,
        other.log,
        other.ticks,
    )


class Framing:
    """Turns the chart that a view gives into the one that is drawn and exported."""

    def __init__(self) -> None:
        self.given = self.home = Chart("", "")
        """As given, and as it would be drawn with no zoom."""
        self.x_span: Span | None = None
        self.y_span: Span | None = None
        self.hidden: frozenset[str] = frozenset()
        self.ghosts: dict[str, Ghost] = {}
        self.annotate: Callable[[Chart], Chart] = lambda chart: chart
        """Adds marks that are not the view's own, such as a student's prediction."""
        self.refits = False
        """Whether the next chart's sticky ranges owe nothing to this one's."""
        self._wanted_height = self.home.y
        self._within: tuple[object, list[Mark], float] | None = None

    @property
    def is_zoomed(self) -> bool:
        return bool(self.x_span or self.y_span)

    def shares_x(self, other: "Framing") -> bool:
        return _is_alike(self.given.x, other.given.x)

    def shares_y(self, other: "Framing") -> bool:
        return self.shares_x(other) and self.given.y == other.given.y

    def give(self, chart: Chart, neighbours: Sequence["Framing"]) -> None:
        """Neighbours that are given the same height are drawn with the same."""
        before, self.given = self.given, chart
        if chart.marks and not before.marks:
            self.x_span = next(
                (each.x_span for each in neighbours if each is not self and self.shares_x(each)),
                self.x_span,
            )
        elif chart.marks:
            # A zoom is dropped once its axis has come to mean something else.
            if (before.x.log, before.x.limits) != (chart.x.log, chart.x.limits):
                self.x_span = self.y_span = None
            if (before.y.log, before.y.label) != (chart.y.log, chart.y.label):
                self.y_span = None
        if chart.hidden != self.hidden:
            chart = replace(chart, hidden=self.hidden)
        chart = self.annotate(with_ghosts(chart, list(self.ghosts.values())))
        last_x, last_height = (None, None) if self.refits else (self.home.x, self.home.y)
        self._wanted_height, self.refits = chart.y, False
        for other in neighbours if chart.y.sticky_range else ():
            if other is not self and other._wanted_height == chart.y:
                last_height = other.home.y
        self.home, self._within = chart.settled(last_x, last_height), None

    def _zoomed_axes(self) -> tuple[Axis, Axis]:
        x, y = self.home.x, self.home.y
        return zoomed_axis(x, limited(self.x_span, x)), zoomed_axis(y, limited(self.y_span, y))

    def _marks_and_height(self) -> tuple[list[Mark], float]:
        axes = self._zoomed_axes()
        if self._within is None or self._within[0] != axes:
            marks = marks_within(self.home, *axes)
            self._within = (
                axes,
                marks,
                tallest(replace(self.home, marks=marks).shown_marks, axes[0]),
            )
        return self._within[1:]

    def framed(self, neighbours: Sequence["Framing"]) -> Chart:
        if not self.is_zoomed:
            return self.home
        x, y = self._zoomed_axes()
        if y is self.home.y and x is not self.home.x and has_heights(self.home):
            paired = {self, *(other for other in neighbours if self.shares_y(other))}
            if (height := max(each._marks_and_height()[1] for each in paired)) > 1e-290:
                # A needle that was cut off comes into view by degrees, as it widens.
                closer = max((self.home.x.high - self.home.x.low) / (x.high - x.low), 1)
                y = zoomed_axis(y, (0, min(_HEADROOM * height, closer * y.high)))
        return replace(self.home, x=x, y=y, marks=self._marks_and_height()[0])
