"""Styles for several series on one plot. Each differs in line and symbol as well as colour."""

from typing import NamedTuple

from ..look import Ink
from .marks import Dash, Symbol


class Style(NamedTuple):
    ink: Ink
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
