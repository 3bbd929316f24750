"""Numbers as text that never misleads: 0.9999981 is not 1, and 1e-40 is not 0."""

import math
import re
from collections.abc import Callable, Iterable

from noisycoin.model.numerics.logs import LOG_TEN, log_of
from noisycoin.model.numerics.regions import Region
from noisycoin.model.numerics.special import log_odds, sigmoid

_ALL_BUT_CERTAIN = 18
"""Log odds past which a probability is too close to 0 or 1 to read as a decimal."""
_FIGURE = re.compile(r"(?<=all but )(certain|impossible) \((?:1 − )?[\d.]+e-\d+\)")


def rounded(value: float, digits: int) -> float:
    """To this many significant digits, so that a derived setting is short to read and to save."""
    return float(f"{value:.{digits}g}")


def from_log(log_value: float, digits: int = 3) -> str:
    """exp(log_value), even where that is beyond a float."""
    if math.isinf(log_value):
        return "∞" if log_value > 0 else "0"
    if abs(log_value) < 690:
        return number(math.exp(log_value), digits)
    exponent, fraction = divmod(log_value / LOG_TEN, 1)
    mantissa, _, carry = f"{10**fraction:.{digits - 1}e}".partition("e")
    return f"{mantissa}e{int(exponent) + int(carry)}"


def number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, in plain notation from 0.0001 to a billion."""
    if value == 0 or math.isinf(value):
        return "0" if value == 0 else "∞" if value > 0 else "−∞"
    sign = "−" if value < 0 else ""
    mantissa, _, power = f"{abs(value):.{digits - 1}e}".partition("e")
    if not -4 <= int(power) <= 9:
        return f"{sign}{mantissa}e{int(power)}"
    return f"{sign}{abs(value):,.{max(digits - 1 - int(power), 0)}f}"


def setting(value: float) -> str:
    """A value that a user set, with no padding zeros and no thousands separators."""
    mantissa, _, power = f"{value:.10g}".partition("e")
    return f"{mantissa}e{int(power)}" if power else mantissa


def compact(value: float) -> str:
    """A setting in about eight characters, or more where it would else look like 1."""
    text = setting(value)
    if 0.999 < value < 1:
        return repr(value) if text == "1" else text
    if len(text) <= 8:
        return text
    short = setting(rounded(value, 5 if value >= 0.01 else 3))
    mantissa, _, power = f"{value:.{3 if value > 1 else 2}e}".partition("e")
    return (
        short
        if len(short) <= 8 and value < 1e5
        else f"{mantissa.rstrip('0').rstrip('.')}e{int(power)}"
    )


def chance(logit: float, digits: int = 3) -> str:
    """The probability with these log odds."""
    if math.isinf(logit):
        return "1" if logit > 0 else "0"
    if logit < -30:
        return from_log(logit, digits)
    if logit <= 0:
        return number(sigmoid(logit), digits)
    if logit > _ALL_BUT_CERTAIN:
        return f"1 − {chance(-logit, max(digits - 1, 1))}"
    nines = int(-math.log10(sigmoid(-logit)))
    return f"{sigmoid(logit):.{max(digits, nines + digits - 1)}f}"


def certainty(logit: float) -> str:
    """An event's probability in a sentence: "0.769", or "all but certain (1 − 2.8e-573)"."""
    if _ALL_BUT_CERTAIN < abs(logit) < math.inf:
        return f"all but {'certain' if logit > 0 else 'impossible'} ({chance(logit)})"
    return chance(logit)


def without_figures(text: str) -> str:
    """The text without the bracketed figures of `certainty`, for where a tooltip can give them."""
    return _FIGURE.sub(r"\1", text) if "all but " in text else text


def probability(p: float, digits: int = 3) -> str:
    """Prefer `chance` where p may have rounded to 0 or 1."""
    return chance(log_odds(p), digits)


def share_of(part: float, rest: float) -> str:
    """The probability part / (part + rest), which keeps the digits of a tiny `rest`."""
    log_part, log_rest = log_of([part, rest]).tolist()
    return chance(log_part - log_rest)


def relation(p: float) -> str:
    """Such as "= 0.25" for a sum of chances, or a bound where rounding may have hidden it."""
    if 1e-300 < p < 1 - 1e-12:
        return f"= {probability(p)}"
    return "> 1 − 1e-12" if p > 0.5 else "< 1e-300"


def estimate(value: float) -> str:
    """A rate that can leave [0, 1], with the digits that tell on which side of 1 it lies."""
    if abs(value - 1) < 1e-12:
        return "1"
    return number(value, 2 + max(1, -math.floor(math.log10(abs(value - 1)))))


def percent(share: float) -> str:
    """A share that a user set, such as an interval's mass."""
    return f"{setting(100 * share)}%"


def digits_to_resolve(centre: float, spread: float) -> int:
    """Enough digits of a probability to show a difference of `spread` to two figures."""
    scale = min(centre, 1 - centre)
    if spread <= 0 or scale <= 0:
        return 3
    extra = math.floor(math.log10(scale)) - math.floor(math.log10(spread))
    return min(max(3, extra + (2 if centre <= 0.5 else 3)), 12)


def digits_for(mean: float, sd: float) -> int:
    """Enough digits for a place within a distribution on [0, 1]."""
    return digits_to_resolve(mean, 4 * sd)


def region(shown: Region) -> str:
    """Such as "0 to 0.461 and 0.539 to 1", with enough digits to tell the ends apart."""
    texts = []
    for (low, high), (start, end) in zip(shown.logits, shown.pieces, strict=True):
        digits = digits_to_resolve((start + end) / 2, end - start)
        texts.append(f"{chance(low, digits)} to {chance(high, digits)}")
    return " and ".join(texts)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def listed(names: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def beta_name(alpha: float, beta: float, shape: Callable[[float], str] = setting) -> str:
    return f"Beta({shape(alpha)}, {shape(beta)})"
