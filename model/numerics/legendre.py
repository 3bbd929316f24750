"""A density on one panel, [−1, 1], as the polynomial through its values at Gauss–Legendre nodes.

Polynomials are lists of power coefficients, lowest first. Each coefficient is a float for one
panel, or an array for many panels at once.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.polynomial import legendre

from .arrays import Floats

Value = TypeVar("Value", float, Floats)

ORDER = 16
NODES, WEIGHTS = legendre.leggauss(ORDER)
_NEWTON_STEPS = 4

# Two steps, values to Legendre series to powers, since one matrix would amplify rounding.
TO_SERIES = legendre.legvander(NODES, ORDER - 1) * WEIGHTS[:, None] * (np.arange(ORDER) + 0.5)
_BASIS = np.eye(ORDER + 1)
for _n in range(2, ORDER + 1):
    _BASIS[_n] = ((2 * _n - 1) * np.roll(_BASIS[_n - 1], 1) - (_n - 1) * _BASIS[_n - 2]) / _n
TO_POWERS = _BASIS[:-1, :-1]
_TO_INTEGRAL_POWERS = legendre.legint(np.eye(ORDER), lbnd=-1, axis=1) @ _BASIS

_BRACKETS = np.linspace(-1, 1, 65)
_POWERS_AT_BRACKETS = _BRACKETS[1:-1] ** np.arange(ORDER + 1)[:, None]


def nodes_between(left: Floats, right: Floats) -> Floats:
    """The Gauss–Legendre nodes of the panels from `left` to `right`, a row a panel."""
    return np.asarray(((left + right) / 2)[:, None] + ((right - left) / 2)[:, None] * NODES)


def horner(powers: Sequence[Value], u: Value) -> tuple[Value, Value]:
    """A polynomial's value and derivative at u, by Horner's rule."""
    value = slope = 0.0 * u
    for coefficient in reversed(powers):
        slope = slope * u + value
        value = value * u + coefficient
    return value, slope


def cdf_powers(masses: Floats) -> Floats:
    """The polynomial for the mass between −1 and u, from the quadrature `masses` at the nodes.

    The last axis runs over the nodes in `masses`, and over the coefficients in the result.
    """
    return np.asarray((masses / WEIGHTS) @ TO_SERIES @ _TO_INTEGRAL_POWERS)


def panel_cdf(powers: Floats, u: Floats) -> Floats:
    """The mass below u in each panel, given its `cdf_powers`."""
    return horner(list(np.moveaxis(powers, -1, 0)), u)[0]


def panel_quantile(powers: Floats, mass: Floats) -> Floats:
    """The u with this mass below it in each panel, given its `cdf_powers`.

    A table of the cdf brackets the answer, and Newton's method finishes inside the bracket.
    """
    bracket = (powers @ _POWERS_AT_BRACKETS < mass[..., None]).sum(axis=-1)
    low, high = _BRACKETS[bracket], _BRACKETS[bracket + 1]
    coefficients = list(np.ascontiguousarray(np.moveaxis(powers, -1, 0)))
    u = (low + high) / 2
    for _ in range(_NEWTON_STEPS):
        below, density = horner(coefficients, u)
        u = np.clip(u - (below - mass) / np.maximum(density, 1e-100), low, high)
    return np.asarray(u)
