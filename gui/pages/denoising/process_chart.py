"""A model's process as a picture: the coin, the hidden bits, the noise and the readings.

Time runs from left to right, and each reading falls from the top. The two models differ in where
the paths fan out: above the hidden bits, or below the one.
"""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from noisycoin.gui.plots.chart import Chart, bare
from noisycoin.gui.plots.coin import coin_marks
from noisycoin.gui.plots.marks import Boxes, Mark, Points, Segments, Text
from noisycoin.gui.plots.table import Series
from noisycoin.gui.plots.two_models import MODEL_STYLES
from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.pages.denoising.experiment import MOST_SHOWN, TITLES, Experiment
from noisycoin.model.text import formatting

from .process_marks import (
    CARD_HEIGHT,
    CARD_WIDTH,
    MIDDLE,
    PATH_WIDTH,
    READING_RADIUS,
    arc,
    around,
    card_marks,
    fan,
    reading_marks,
)

_SLOTS: Floats = np.arange(MOST_SHOWN, dtype=np.float64) + 0.5
_ACROSS, _UP = bare(-2.1, MOST_SHOWN + 0.1), bare(0, 4.75)
_COIN, _CARDS, _NOISE, _READINGS = 4.13, 2.62, 1.2, 0.4
"""The heights of the rows."""
_COIN_RADIUS, _NOISE_HEIGHT = 0.45, 0.22
"""Each from the centre."""
_LONGEST_NAME = 16
_SPINS_UNTIL, _DEALT_BY, _READ_BY = 0.3, 0.52, 0.96
"""The stages of one toss, as shares of its time."""
_ABOVE_NOISE = 0.6
"""The share of its fall that a reading spends unseen."""

_SPECKS = np.linspace(0, 1, 150), np.arange(150) ** 2 * 0.6180339 % 1
_BAND = 0, _NOISE - _NOISE_HEIGHT, MOST_SHOWN, _NOISE + _NOISE_HEIGHT
_HAZE = Boxes(*_BAND, 0.14, shape="rounded", colour="muted")
_STATIC = Points(
    0.08 + (MOST_SHOWN - 0.16) * _SPECKS[0],
    _NOISE + 1.6 * _NOISE_HEIGHT * (_SPECKS[1] - 0.5),
    size=1.8,
    colour="muted",
)


def _eased(phase: float, start: float, stop: float) -> float:
    """From 0 to 1 between two phases, gently at both ends."""
    share = min(max((phase - start) / (stop - start), 0), 1)
    return share * share * (3 - 2 * share)


def _label(
    x: float, y: float, words: str, side: Literal["left", "right"], colour: ColourRole
) -> Text:
    return Text(x, y, words, side, 0.92, tallest=0.42, colour=colour)


class _Picture:
    """One frame. With a `phase` above 0, the last reading is still on its way."""

    def __init__(self, shown: Experiment, phase: float, turn: float) -> None:
        self.shown, self.turn, self.colour = shown, turn, MODEL_STYLES[shown.model].colour
        self.is_single, count = shown.model == "single_bit", len(shown.readings)
        phase = phase or 1.0
        # A full row moves up to make room.
        self.x = _SLOTS[:count] + (1 - _eased(phase, 0, _SPINS_UNTIL)) * (shown.first > 0)
        is_tossed = not self.is_single or shown.count == 1
        self.flight = min(phase / _SPINS_UNTIL, 1) if is_tossed else 1
        self.dealt = _eased(phase, _SPINS_UNTIL, _DEALT_BY) if is_tossed else 1
        self.fallen = _eased(phase, _DEALT_BY, _READ_BY)
        self.hidden = shown.truth.hidden if shown.truth else ""
        self.card_size = 1.25 if self.is_single else 1.0
        self.card_foot = _CARDS - self.card_size * CARD_HEIGHT

    def paths(self, x: Floats, dealt: Floats, colour: ColourRole) -> Iterator[Mark]:
        """From the coin to the bits at `dealt`, and on to the readings at x."""
        top, bend = _COIN - _COIN_RADIUS, _NOISE + _NOISE_HEIGHT
        if len(dealt):
            yield fan(dealt, top, 2 * _CARDS - self.card_foot, colour)
        if len(x) and self.is_single:
            yield fan(x, self.card_foot, bend, colour)
        if len(x):
            start = bend if self.is_single else self.card_foot
            yield Segments(x, start, x, _READINGS + READING_RADIUS, width=PATH_WIDTH, colour=colour)

    def marks(self) -> Iterator[Mark]:
        read = self.x[: len(self.x) - (self.fallen == 0)]
        cards = np.array([MIDDLE])[: len(self.x)] if self.is_single else self.x
        dealt = cards[: len(cards) - (self.dealt == 0)]
        yield from self.empty_places(len(self.x) - (self.fallen < 1), len(cards) - (self.dealt < 1))
        yield from self.paths(read, dealt, self.colour)
        yield from (_HAZE, _STATIC) if self.shown.is_noisy else ()
        if len(read):
            yield from self.readings(read)
        if len(dealt):
            x, y = arc(dealt, _COIN - _COIN_RADIUS, _CARDS, self.shares(dealt, self.dealt))
            size = self.card_size * (0.4 + 0.6 * self.shares(dealt, self.dealt))
            yield from card_marks(x, y, size, self.hidden[: len(dealt)], self.turn, self.colour)
        yield from coin_marks(MIDDLE, _COIN, _COIN_RADIUS, "θφ"[not self.is_single], self.flight)
        yield from self.labels()

    @staticmethod
    def shares(x: Floats, last: float) -> Floats:
        """How far each has come: all the way, except the last if it has set out."""
        return np.append(np.ones(len(x) - 1), last or 1)

    def empty_places(self, read: int, dealt: int) -> Iterator[Mark]:
        """The process in outline, after the readings and the bits that are in place."""
        x = _SLOTS[read:]
        cards = (np.array([MIDDLE]) if self.is_single else _SLOTS)[dealt:]
        if self.shown.first:
            return
        yield from self.paths(x, cards, "edge")
        if len(cards):
            width, top = self.card_size * CARD_WIDTH, 2 * _CARDS - self.card_foot
            corners = cards - width, self.card_foot, cards + width, top
            yield Boxes(*corners, 0, True, shape="rounded", colour="edge")
        if len(x):
            left, foot, right, head = around(x, _READINGS, READING_RADIUS)
            yield Boxes(left, foot, right, head, 0, True, shape="round", colour="edge")

    def readings(self, x: Floats) -> Iterator[Mark]:
        """A copy of the bit falls unseen as far as the noise, and comes out as a reading."""
        y, readings = np.full(len(x), _READINGS), self.shown.readings[: len(x)]
        if 0 < self.fallen < _ABOVE_NOISE:
            share = self.fallen / _ABOVE_NOISE
            at, level = arc(x[-1:], self.card_foot, _NOISE + _NOISE_HEIGHT, share)
            left, foot, right, head = around(at if self.is_single else x[-1:], level, 0.2)
            yield Boxes(left, foot, right, head, 1, shape="round", colour=self.colour)
            x, y, readings = x[:-1], y[:-1], readings[:-1]
        elif self.fallen:
            y[-1] = np.interp(self.fallen, (_ABOVE_NOISE, 1), (_NOISE, _READINGS))
        if readings:
            truths = self.hidden if self.hidden and self.turn == 1 else readings
            is_wrong = np.array([a != b for a, b in zip(readings, truths, strict=False)])
            yield from reading_marks(x, y, readings, is_wrong)

    def labels(self) -> Iterator[Mark]:
        shown = self.shown
        row = f"last {MOST_SHOWN}" if shown.first else "readings"
        if shown.count > 1 and not shown.is_ordered:
            row = "some\nreadings" if shown.first else "readings,\nany order"
        for level, words in (
            (_COIN, "coin"),
            (_CARDS, "hidden\nbit" if self.is_single else "hidden\nbits"),
            (_NOISE, "noise" if shown.is_noisy else "no noise"),
            (_READINGS, row),
        ):
            yield _label(0, level, words, "left", "muted")
        if shown.names:
            lines = (
                f"{bit}: {formatting.shortened(shown.names[bit], _LONGEST_NAME)}" for bit in (1, 0)
            )
            yield _label(MIDDLE + 0.55, _COIN + 0.15, "\n".join(lines), "right", "text")
        tosses = min(shown.count, 1) if self.is_single else shown.count
        if tosses := tosses - (tosses > 0 and self.flight < 1):
            words = {1: "tossed once", 2: "tossed twice"}.get(tosses, f"tossed {tosses:,} times")
            words = "tossed every time" if shown.is_sample and not self.is_single else words
            if shown.truth and self.turn == 1:
                words += f"\ntrue bias {formatting.probability(shown.truth.bias)}"
            yield _label(MIDDLE - 0.55, _COIN + 0.15, words, "left", self.colour)


def process_chart(shown: Experiment, caption: str, phase: float = 0, turn: float = 1) -> Chart:
    """`phase` is how far the last reading has come, and `turn` how far the bits have turned."""

    def table() -> Iterator[Series]:
        columns = {"reading": [int(bit) for bit in shown.readings]}
        if shown.truth:
            columns["hidden bit"] = [int(bit) for bit in shown.truth.hidden]
        yield "last readings" if shown.is_ordered else "some readings, in any order", columns

    marks = list(_Picture(shown, phase, turn).marks())
    return Chart(
        TITLES[shown.model],
        shown.description,
        _ACROSS,
        _UP,
        marks,
        caption,
        legend=False,
        square=True,
        table=table,
    )
