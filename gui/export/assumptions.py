"""What each page's results take for granted, for its printed report."""

from noisycoin.model.blocks.scenario import Scenario

_READINGS = (
    "A true 0 reads as 1 at the false-positive rate, and a true 1 as 0 at the false-negative "
    "rate. The rates are the same for every reading, and errors are independent."
)
_MISSING = "Missing readings are left out, as if their absence said nothing about their value."
_EXACT = "Results come from formulas and quadrature, not from sampling."
_SEEDED = "The distributions are exact. Simulated draws follow from the seed."

_OF_PAGE = {
    "denoising": (
        "Two models share the beta prior. In one, θ gives a single hidden bit that is read N "
        "times. In the other, φ gives an independent hidden bit for each reading.",
        _READINGS,
        _EXACT,
    ),
    "bayes-rule": (
        "Readings are free of noise, and independent given the bias θ, which does not change.",
        "Bayes factors and model probabilities compare only the priors that are listed.",
        _EXACT,
    ),
    "one-toss": (
        "Each toss first picks its own coin, independently, and then tosses it once.",
        _SEEDED,
    ),
    "many-tosses": (
        "Tosses are independent given their coins. The mixture and the beta-binomial pick one "
        "coin for all N tosses. The Poisson-binomial tosses N known coins once each.",
        _SEEDED,
    ),
    "wrong-model": (
        "The world draws its bias from the prior, and has its own error rates and sharing. "
        "Both models assume the stated noise instead.",
        "Scores are exact averages over every data set that this world can make.",
    ),
    "items": (
        "Each item is truly 1 or 0, independently, at one rate with a beta prior. An item's "
        "readings are all noisy looks at its one true value.",
        _READINGS,
        _EXACT,
    ),
    "spike-and-slab": (
        "Each coefficient is normal around 0, with the spike's sd or the slab's. Their mixing "
        "weight is shared by all coefficients in one model, and local to each in the other.",
        "An observation is its coefficient plus independent normal noise of known sd.",
        _SEEDED,
    ),
}


def assumptions(scenario: Scenario, page: str) -> list[str]:
    lines = list(_OF_PAGE[page])
    if _READINGS in lines:
        uncertain = "An error rate with a beta prior is averaged over, independently of the bias."
        known = "The error rates are taken as known exactly."
        lines.insert(2, uncertain if scenario.noise.is_uncertain else known)
    if page == "wrong-model" and scenario.noise.is_uncertain:
        lines.append("An error rate with a beta prior is taken at its mean.")
    if page == "denoising" and scenario.denoising.view == "sampler":
        lines[-1] += " The sampler only checks them."
    if scenario.data.missing and page in ("denoising", "bayes-rule", "items"):
        lines.append(_MISSING)
    return lines
