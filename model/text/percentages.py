"""Probabilities in per cent, with the decimals that their uncertainty calls for."""

import math
from collections.abc import Iterable

from . import formatting


def decimals_for(spread: float) -> int:
    """Decimals of a percentage that show `spread` to about two figures."""
    return min(max(1 - math.floor(math.log10(max(100 * spread, 1e-12))), 1), 8)


def figure(share: float, decimals: int = 1) -> str:
    """100 × `share`, with more decimals wherever it would be rounded to 0 or 100."""
    if share in (0, 1):
        return f"{100 * share:.0f}"
    nearest = 100 * min(abs(share), abs(1 - share))
    if nearest < 1e-6:
        return formatting.number(100 * share, 1) if abs(share) < 0.5 else "> 99.999999"
    decimals = max(decimals, -math.floor(math.log10(nearest)))
    return f"{100 * share:.{decimals}f}".replace("-", "−")


def per_cent(share: float, decimals: int = 1) -> str:
    return f"{figure(share, decimals)}%"


def per_cent_range(pieces: Iterable[tuple[float, float]], decimals: int = 1) -> str:
    return " and ".join(f"{per_cent(a, decimals)} to {per_cent(b, decimals)}" for a, b in pieces)


def likelihood(chance: float) -> str:
    """A probability that quadrature has found to about 1e-5, so that its extremes are bounds."""
    return (
        "over 99.99%" if chance > 0.9999 else "under 0.01%" if chance < 1e-4 else per_cent(chance)
    )
