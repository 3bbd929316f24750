"""Wordings that this page's views share."""

import math

from noisycoin.model.text import formatting


def shape_text(shape: float) -> str:
    # Enough digits that a shape of 1e-4 still shows after 1e9 readings.
    return f"{shape:.14g}"


def beta_name(alpha: float, beta: float) -> str:
    return formatting.beta_name(alpha, beta, shape_text)


def chance_text(log_odds: float | None) -> str:
    return "undefined" if log_odds is None else formatting.chance(log_odds)


def evidence_text(log_probability: float) -> str:
    """A probability that may be far below any float, or within rounding of 1."""
    if log_probability > -1e-12:
        return "1" if log_probability == 0 else "almost 1"
    return formatting.chance(log_probability - math.log(-math.expm1(log_probability)))
