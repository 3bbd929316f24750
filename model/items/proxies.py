"""Points that stand in for many patterns, and how many of them a given accuracy takes.

A pattern's log odds are linear in its counts. So over a box of patterns, log(1 + odds) is as near
to a polynomial in the counts as it is to one in the log odds, which is known before it is computed.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial.chebyshev import chebpts2, chebvander

from noisycoin.model.numerics.arrays import Floats, Ints

DEGREES = (-1, 2, 4, 6, 9, 12, 16, 21)
"""The first is no polynomial at all, which suits a box whose items are all decided."""
_PER_OCTAVE = 4
_REACHES = 2.0 ** (np.arange(-8 * _PER_OCTAVE, 30 * _PER_OCTAVE) / _PER_OCTAVE)
_GAPS = np.arange(-8, 40)
_TOLERANCES = 2.0 ** np.arange(-40, 30)


@dataclass(frozen=True, eq=False)
class PaduaPoints:
    """They interpolate every polynomial of a total degree on [−1, 1]² (Caliari et al. 2005)."""

    points: Floats
    """Rows of x, y and 1."""
    terms: tuple[Ints, Ints]
    """The degrees in x and y of each product of Chebyshev polynomials."""
    to_series: Floats
    """Takes values at the points to those terms' coefficients."""


@cache
def padua_points(degree: int) -> PaduaPoints:
    i, j = np.indices((degree + 1, degree + 2)).reshape(2, -1)
    x, y = np.compress((i + j) % 2, [chebpts2(degree + 1)[i], chebpts2(degree + 2)[j]], axis=1)
    terms = i[i + j <= degree], j[i + j <= degree]
    basis = chebvander(x, degree)[:, terms[0]] * chebvander(y, degree)[:, terms[1]]
    return PaduaPoints(np.array([x, y, np.ones(len(x))]), terms, np.linalg.inv(basis))


@cache
def _choices() -> Ints:
    """At [tolerance, reach, gap]: how many of `DEGREES` fall short."""
    x = chebpts2(3 * DEGREES[-1])
    middles = (_REACHES[:, None] + _GAPS).clip(0)
    middles[:, 0] = 0
    values = np.log1p(np.exp(-abs(logs := _REACHES[:, None, None] * x - middles[..., None])))
    series = abs((values + logs.clip(0)) @ np.linalg.inv(chebvander(x, len(x) - 1)).T)
    errors = series @ (np.arange(len(x))[:, None] > DEGREES)
    errors[-1, 0] = np.inf
    errors = np.maximum.accumulate(errors[:, ::-1], axis=1)[:, ::-1]
    errors = np.maximum.accumulate(errors, axis=0)
    return np.array([(errors > most).sum(axis=2) for most in _TOLERANCES], np.uint8)


def octaves(tolerances: Floats) -> Ints:
    """Tolerances in the form that `degree_places` takes, where a step down halves them."""
    return np.asarray(np.log2(tolerances / _TOLERANCES[0]).astype(int))


def degree_places(middles: Floats, reaches: Floats, tolerances: Ints) -> Ints:
    """The first of `DEGREES` that is enough for log odds within `reaches` of `middles`, if any."""
    rows = np.log2(reaches / _REACHES[0] + 1e-9) * _PER_OCTAVE + 1
    # The margin covers rounding where the log odds are enormous.
    gaps = abs(middles) - reaches * (1 + 1e-12) - _GAPS[0]
    choices, places = _choices(), 0
    for size, place in zip(choices.shape, (tolerances, rows, gaps), strict=True):
        places = places * size + np.minimum(np.maximum(place, 0), size - 1).astype(int)
    return np.asarray(choices.take(places))
