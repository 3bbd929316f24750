"""The One toss page's numbers in sentences, for the window and the report."""

from noisycoin.model.blocks.one_toss import Procedure
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.biases import BetaCoins, chance_texts
from noisycoin.model.text import formatting
from noisycoin.model.text.workings import product

from .analysis import Toss

PROCEDURE_NAMES: dict[Procedure, str] = {
    "coin": "One coin",
    "die": "A loaded die picks the coin",
    "beta": "A beta picks the coin",
    "channel": "A noisy channel",
}


def sentence(toss: Toss) -> str:
    """What the procedure comes to."""
    coin = f"one coin of bias {toss.mean_text}"
    if toss.procedure == "beta":
        return (
            "Why does nobody talk of a beta-Bernoulli distribution? Because it is just "
            f"{coin}: one toss depends on the beta's mean alone."
        )
    if toss.procedure == "die":
        return f"Rolling the die and tossing the coin that it picks is the same as tossing {coin}."
    if toss.procedure == "channel":
        return f"The true bit picks a coin of bias c0 or c1, so a noisy reading is just {coin}."
    spread = (
        f"and so does the variance, {formatting.number(toss.variance)}"
        if toss.variance
        else "and here the outcome is certain"
    )
    return (
        f"Every distribution on 0 and 1 is a coin. Both chances follow from its mean, "
        f"{toss.mean_text}, {spread}."
    )


def workings(scenario: Scenario, toss: Toss) -> list[str]:
    """The mean and the variance, worked through with the current numbers."""
    biases, short = toss.biases, formatting.compact
    one, zero = chance_texts(biases)
    variance = formatting.number(toss.variance)
    if toss.procedure == "coin":
        return [
            f"P(X = 1) = {one} and P(X = 0) = {zero}",
            f"mean {one}, variance {product(one, zero)} = {variance}",
        ]
    if isinstance(biases, BetaCoins):
        alpha = short(scenario.prior.alpha)
        terms = f"{alpha} / ({alpha} + {short(scenario.prior.beta)})"
    else:
        products = [
            product(formatting.probability(min(weight, 1.0)), short(bias))
            for weight, bias in zip(biases.weights, biases.ones, strict=True)
        ]
        terms = " + ".join(products if len(products) <= 4 else [*products[:2], "…", products[-1]])
    within, between = map(formatting.number, (biases.within, biases.between))
    return [f"{terms} = {one}", f"{within} within the coins + {between} between them = {variance}"]
