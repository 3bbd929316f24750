"""A coin, at rest or in the air."""

import math

from .marks import Boxes, Glyphs, Mark

_HALF_TURNS = 4


def coin_marks(x: float, y: float, radius: float, face: str, flight: float = 0.0) -> list[Mark]:
    """`flight` runs from 0 to 1 over one toss. In the air the coin shows no face."""
    is_flying = 0 < flight < 1
    y += 0.35 * radius * math.sin(math.pi * flight) * is_flying
    height = radius * max(abs(math.cos(math.pi * _HALF_TURNS * flight * is_flying)), 0.12)
    rim = x - radius, y - height, x + radius, y + height
    inner = x - 0.8 * radius, y - 0.8 * height, x + 0.8 * radius, y + 0.8 * height
    return [
        Boxes(*rim, 1, shape="round", colour="brass"),
        Boxes(*rim, 0, True, shape="round", colour="gold"),
        Boxes(*inner, 0.45, shape="round", colour="paper"),
        Glyphs([x] * bool(face and not is_flying), y, face, radius, colour="text"),
    ]
