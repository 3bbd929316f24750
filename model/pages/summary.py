"""A posterior's numbers, for the window and the report."""

from typing import Any

from noisycoin.model.blocks.interval import Interval, region_of
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.text import formatting

KIND_NAMES = {"equal_tailed": "equal-tailed", "highest_density": "highest-density"}


def summary_values(posterior: Posterior, mass: float) -> dict[str, Any]:
    return {
        "mean": posterior.mean,
        "sd": posterior.sd,
        "median": posterior.median,
        "modes": posterior.modes,
        "equal_tailed": posterior.equal_tailed(mass).pieces[0],
        "highest_density": posterior.highest_density(mass).pieces,
    }


def mean_text(posterior: Posterior) -> str:
    digits = formatting.digits_for(posterior.mean, posterior.sd)
    return formatting.probability(posterior.mean, digits)


def summary_texts(posterior: Posterior) -> dict[str, str]:
    """The mean, sd, median and mode, each with the digits that the spread calls for."""
    digits = formatting.digits_for(posterior.mean, posterior.sd)
    modes = [formatting.probability(mode, digits) for mode in posterior.modes]
    return {
        "mean": formatting.probability(posterior.mean, digits),
        "sd": formatting.number(posterior.sd),
        "median": formatting.chance(posterior.logit_ppf(0.5), digits),
        "modes" if len(modes) > 1 else "mode": ", ".join(modes) or "none",
    }


def summary_lines(name: str, posterior: Posterior, mass: float) -> list[str]:
    numbers = ", ".join(f"{label} {text}" for label, text in summary_texts(posterior).items())
    share = formatting.percent(mass)
    return [
        f"{name}: {numbers}",
        f"  {share} equal-tailed: {formatting.region(posterior.equal_tailed(mass))}",
        f"  {share} highest-density: {formatting.region(posterior.highest_density(mass))}",
    ]


class Summary:
    """A posterior with its credible region, in the words that every chart uses for them."""

    def __init__(self, posterior: Posterior, interval: Interval) -> None:
        self.posterior, self.region = posterior, region_of(posterior, interval)
        self.share = formatting.percent(interval.mass)
        self.mean = f"mean {mean_text(posterior)}"
        self.interval = f"{self.share}: {formatting.region(self.region)}"

    def brief(self, gap: str = "    ") -> str:
        """Such as "mean 0.667    95%: 0.158 to 0.987"."""
        return f"{self.mean}{gap}{self.interval}"

    def caption(self, *, modes: bool = True) -> str:
        """`brief`, above the sd, the median and the modes."""
        _, *others = (f"{label} {text}" for label, text in summary_texts(self.posterior).items())
        return f"{self.brief()}\n{'    '.join(others if modes else others[:-1])}"

    def description(self, subject: str) -> str:
        sd = formatting.number(self.posterior.sd)
        return f"{subject} has {self.mean} and sd {sd}. Interval of {self.interval}."


def brief_text(posterior: Posterior, mass: float) -> str:
    """Such as "mean 0.667, 95%: 0.158 to 0.987", with an equal-tailed interval."""
    return Summary(posterior, Interval(mass)).brief(", ")
