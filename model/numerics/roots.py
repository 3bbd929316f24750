"""A scalar root finder. Importing scipy.optimize would cost more than the rest of start-up."""

from collections.abc import Callable


def bracketed_newton(
    function: Callable[[float], tuple[float, float]],
    low: float,
    high: float,
    guess: float,
    tolerance: float,
) -> float:
    """The root in [low, high] of an increasing `function`, which returns its value and slope.

    Newton's method starts from `guess`, and bisects whenever a step leaves the bracket or fails to
    shrink. It stops at a step of at most `tolerance`.
    """
    x = guess if low <= guess <= high else (low + high) / 2
    last_step = 2 * (high - low)
    for _ in range(200):
        value, slope = function(x)
        if value == 0:
            break
        if value < 0:
            low = x
        else:
            high = x
        step = value / slope if slope > 0 else last_step
        if not (low <= x - step <= high and abs(step) < 0.7 * abs(last_step)):
            step = x - (low + high) / 2
        x, last_step = x - step, step
        if abs(step) <= tolerance:
            break
    return x
