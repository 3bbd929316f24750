"""What a chart can hold. Places are in the axes' units; sizes are in pixels at normal zoom.

A mark with a `name` is listed in the legend, where a click hides it.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from numpy.typing import ArrayLike

from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.numerics.arrays import Floats

Dash = Literal["solid", "dashed", "dotted", "dash-dot"]
Symbol = Literal["circle", "square", "triangle", "diamond", "cross", "plus"]
Role = Literal["", "posterior", "pinned"]
"""A posterior can be pinned, and zooming homes in on its peak."""
Density = Callable[[Floats], Floats]
"""A curve's exact height at any x, by which a zoomed plot evaluates it afresh."""


@dataclass(eq=False, slots=True)
class Mark:
    _: KW_ONLY
    colour: ColourRole = "text"
    name: str = ""


@dataclass(eq=False, slots=True)
class Line(Mark):
    """A curve, broken wherever y is NaN. Thousands of jagged points need a width of 1."""

    x: ArrayLike
    y: ArrayLike
    dash: Dash = "solid"
    width: float = 2.0
    _: KW_ONLY
    opacity: float = 1.0
    pdf: Density | None = None
    role: Role = ""


@dataclass(eq=False, slots=True)
class Area(Mark):
    """A tint between y and `base`, which is the foot of the plot by default. x must rise."""

    x: ArrayLike
    y: ArrayLike
    base: ArrayLike | None = None
    opacity: float = 0.22
    pdf: Density | None = None


@dataclass(eq=False, slots=True)
class Bars(Mark):
    """Bars centred on rising x. Too thin to tell apart, they become a tinted outline."""

    x: ArrayLike
    y: ArrayLike
    width: float = 0.8
    """In the units of x."""
    opacity: float = 0.85
    base: float = 0.0
    """The level that they stand on."""


@dataclass(eq=False, slots=True)
class Points(Mark):
    x: ArrayLike
    y: ArrayLike
    symbol: Symbol = "circle"
    size: float = 8.0
    hollow: bool = False


@dataclass(eq=False, slots=True)
class Glyphs(Mark):
    """One character at each place. Unlike a `Text`, they grow with the picture."""

    x: ArrayLike
    y: ArrayLike
    characters: str
    height: float
    """In the units of y."""


@dataclass(eq=False, slots=True)
class Segments(Mark):
    """Straight lines from (x, y) to (x2, y2), such as intervals or arrows."""

    x: ArrayLike
    y: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    dash: Dash = "solid"
    width: float = 1.5
    arrow: bool = False


@dataclass(eq=False, slots=True)
class Boxes(Mark):
    """Shapes with opposite corners (x, y) and (x2, y2)."""

    x: ArrayLike
    y: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    opacity: float = 0.85
    outlined: bool = False
    hatched: bool = False
    shape: Literal["square", "rounded", "round"] = "square"


@dataclass(eq=False, slots=True)
class Rule(Mark):
    """A line across the whole plot, at x or at y, with `text` beside it."""

    x: float | None = None
    y: float | None = None
    text: str = ""
    dash: Dash = "dashed"
    width: float = 1.3


@dataclass(eq=False, slots=True)
class Text(Mark):
    """Plain text, nudged to stay inside the chart. `side` is where it lies from its point."""

    x: float
    y: float
    text: str
    side: Literal[
        "centre", "left", "right", "above", "below",
        "above left", "above right", "below left", "below right",
    ] = "centre"  # fmt: skip
    size: float = 1.0
    bold: bool = False
    backed: bool = False
    """On a patch of paper, to be read over other marks."""
    if_cut_off: bool = False
    """Shown only while its point lies above the top of the plot."""
    tallest: float | None = None
    """In the units of y. In a small picture the type shrinks to this, and so keeps to its room."""


@dataclass(eq=False, slots=True)
class Heatmap(Mark):
    """`values[row, column]`, from 0 (paper) to 1 (ink), in even cells from (x, y) to (x2, y2)."""

    values: ArrayLike
    x: float
    y: float
    x2: float
    y2: float
    smooth: bool = True


@dataclass(eq=False, slots=True)
class Handle(Mark):
    """A point to drag, or to move with the arrow keys. `move` says what a new place changes."""

    x: float
    y: float
    label: str
    move: Callable[[float, float], Changes]
    along: Literal["x", "y", "xy"] = "x"
