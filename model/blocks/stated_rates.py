"""The ways to state an error rate, and moving between them."""

import math
from typing import Literal

from msgspec.structs import replace

from noisycoin.model.text import formatting

from .fields import MAX_SHAPE, MAX_TRIALS
from .noise import UncertainRate, mean_rate

RateKind = Literal["number", "prior", "controls", "range", "stretched"]

_FIRST_STRENGTH = 50
"""A number that is made uncertain is at first worth this many controls."""
_AS_GOOD_AS_NONE = 1e-9
"""No beta has a mean of 0, so this stands for it."""


def kind_of(rate: float | UncertainRate) -> RateKind:
    if not isinstance(rate, UncertainRate):
        return "number"
    if rate.is_stretched:
        return "range" if rate.alpha == rate.beta == 1 else "stretched"
    return "controls" if rate.tested else "prior"


def _range_of(rate: float | UncertainRate) -> tuple[float, float]:
    """Round ends, about two sds to each side, that never span the whole of 0 to 1."""
    if isinstance(rate, UncertainRate) and rate.is_stretched:
        return rate.low, rate.high
    mean = mean_rate(rate)
    spread = math.sqrt(rate.moments[1]) if isinstance(rate, UncertainRate) else 0.025
    reach = min(max(2 * spread, 1e-6), 0.4)
    digits = 1 - math.floor(math.log10(2 * reach))
    return max(round(mean - reach, digits), 0.0), min(round(mean + reach, digits), 1.0)


def restated(rate: float | UncertainRate, kind: RateKind) -> float | UncertainRate:
    """Much the same belief, stated another way."""
    mean = mean_rate(rate)
    if kind == kind_of(rate):
        return rate
    if kind == "number":
        if min(mean, 1 - mean) <= _AS_GOOD_AS_NONE * 1.001:
            return float(round(mean))
        return formatting.rounded(mean, 9)
    if kind in ("range", "stretched"):
        shape = 1 if kind == "range" else 2
        return UncertainRate(shape, shape, 0, 0, *_range_of(rate))
    if isinstance(rate, UncertainRate) and not rate.is_stretched:
        shapes = [min(shape, MAX_SHAPE) for shape in (rate.shapes.alpha, rate.shapes.beta)]
    else:
        shares = [max(share, _AS_GOOD_AS_NONE) for share in (mean, 1 - mean)]
        # A rare error needs a stronger prior, or its density would be all spike.
        strength = max(_FIRST_STRENGTH, 0.5 / min(shares))
        shapes = [formatting.rounded(strength * share, 10) for share in shares]
    if kind == "prior":
        return UncertainRate(shapes[0], shapes[1])
    wrong, right = (min(max(round(shape - 1), 0), MAX_TRIALS // 2) for shape in shapes)
    return UncertainRate(tested=max(wrong + right, 1), correct=right)


def with_controls(
    rate: UncertainRate, tested: int | None = None, correct: int | None = None
) -> UncertainRate:
    """One count changed, with the other moved only if it must be."""
    tested = max(rate.tested, correct or 0) if tested is None else tested
    return replace(
        rate, tested=tested, correct=min(rate.correct if correct is None else correct, tested)
    )


def stated_text(stated: float | UncertainRate) -> str:
    """An error rate as it was set: a number, or a beta that includes its controls."""
    if isinstance(stated, UncertainRate) and stated.is_stretched:
        ends = f"from {formatting.setting(stated.low)} to {formatting.setting(stated.high)}"
        is_flat = stated.alpha == stated.beta == 1
        return f"{'uniform' if is_flat else formatting.beta_name(stated.alpha, stated.beta)} {ends}"
    if isinstance(stated, UncertainRate):
        return formatting.beta_name(stated.shapes.alpha, stated.shapes.beta)
    return formatting.setting(stated)
