"""The parts of a process's picture: paths, cards and readings. A reading's column is 1 wide."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noisycoin.gui.plots.marks import Boxes, Glyphs, Mark, Segments
from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.pages.denoising.experiment import MOST_SHOWN

Mask = NDArray[np.bool_]

MIDDLE = MOST_SHOWN / 2
CARD_WIDTH, CARD_HEIGHT, READING_RADIUS = 0.3, 0.38, 0.33
"""Each from the centre."""
PATH_WIDTH = 1.2
_STEPS = np.linspace(0, 1, 9)[:, None]


def arc(x: ArrayLike, top: float, foot: float, share: ArrayLike) -> tuple[Floats, Floats]:
    """Places along the curves that spread from the middle at `top`, and fall to x at `foot`."""
    share = np.asarray(share, float)
    across = MIDDLE + (np.asarray(x, float) - MIDDLE) * share * (2 - share)
    return across, top + (foot - top) * share * (0.5 + 0.5 * share) + 0 * across


def fan(x: Floats, top: float, foot: float, colour: ColourRole) -> Segments:
    """Those curves, drawn whole."""
    across, up = arc(x, top, foot, _STEPS)
    return Segments(across[:-1], up[:-1], across[1:], up[1:], width=PATH_WIDTH, colour=colour)


def _picked(bits: str, mask: Mask) -> str:
    return "".join(bit for bit, is_picked in zip(bits, mask, strict=True) if is_picked)


def _rows(corners: Floats, mask: Mask) -> tuple[Floats, Floats, Floats, Floats]:
    x, y, x2, y2 = corners[:, mask]
    return x, y, x2, y2


def around(x: Floats, y: Floats | float, radius: float) -> Floats:
    """The corners of the squares round these centres, as the rows x, y, x2 and y2."""
    return np.array(np.broadcast_arrays(x - radius, y - radius, x + radius, y + radius))


def card_marks(
    x: Floats, y: Floats, size: Floats, hidden: str, turn: float, colour: ColourRole
) -> Iterator[Mark]:
    """Face down at a `turn` of 0, and face up at 1. They turn over one after another."""
    turns = np.clip(1.6 * turn - 0.6 * x / MOST_SHOWN, 0, 1) * bool(hidden)
    width, height = size * CARD_WIDTH * np.abs(np.cos(np.pi * turns)), size * CARD_HEIGHT
    corners, is_up = np.array([x - width, y - height, x + width, y + height]), turns > 0.5
    is_legible, tall = width > 0.75 * size.max() * CARD_WIDTH, 0.38 * size.max()
    if not is_up.all():
        yield Boxes(*_rows(corners, ~is_up), 1, shape="rounded", colour=colour)
        seen = is_legible & ~is_up
        yield Glyphs(x[seen], y[seen], "?" * seen.sum(), tall, colour="paper")
    if is_up.any():
        yield Boxes(*_rows(corners, is_up), 1, shape="rounded", colour="paper")
        yield Boxes(*_rows(corners, is_up), 0.1, True, shape="rounded", colour=colour)
        seen = is_legible & is_up
        yield Glyphs(x[seen], y[seen], _picked(hidden, seen), tall, colour=colour)


def reading_marks(x: Floats, y: Floats, readings: str, is_wrong: Mask) -> Iterator[Mark]:
    """As on the tape: a 1 is full and a 0 hollow, and a misreading is square as well as red."""
    corners, is_one = around(x, y, READING_RADIUS), np.array([bit == "1" for bit in readings])
    for group in (~is_wrong, is_wrong):
        colour: ColourRole = "error" if group is is_wrong else "text"
        ones, zeros = group & is_one, group & ~is_one
        discs = []
        if ones.any():
            discs.append(Boxes(*_rows(corners, ones), 1, colour=colour))
            yield Glyphs(x[ones], y[ones], "1" * ones.sum(), 0.32, colour="paper")
        if zeros.any():
            discs.append(Boxes(*_rows(corners, zeros), 1, colour="paper"))
            discs.append(Boxes(*_rows(corners, zeros), 0, True, colour=colour))
            yield Glyphs(x[zeros], y[zeros], "0" * zeros.sum(), 0.32, colour=colour)
        for disc in discs:
            disc.shape = "square" if group is is_wrong else "round"
        yield from discs
