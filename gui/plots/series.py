"""Styles for several series on one plot. Each differs in line and symbol as well as colour."""

from typing import NamedTuple

from noisycoin.gui.theme import ColourRole

from .marks import Dash, Symbol


class Style(NamedTuple):
    colour: ColourRole
    dash: Dash
    symbol: Symbol


SERIES = (
    Style("single", "solid", "circle"),
    Style("green", "dashed", "square"),
    Style("purple", "dash-dot", "triangle"),
    Style("gold", "dotted", "diamond"),
    Style("text", "solid", "cross"),
    Style("fresh", "dashed", "plus"),
)
