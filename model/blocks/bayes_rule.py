"""The Bayes' rule page's settings."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Name, Probability, Shape, slider

MAX_PRIORS = 6


class ProductRule(Block, frozen=True):
    base_rate: Annotated[
        Probability,
        Meta(title="Base rate", description="P(B): the share of cases that have the condition"),
        slider(0, 1),
    ] = 0.2
    cases: Annotated[
        int,
        Meta(ge=10, le=10_000, title="Cases", description="How many cases the icons stand for"),
        slider(10, 10_000, log=True),
    ] = 200
    result: Annotated[
        Literal["positive", "negative"],
        Meta(title="Result", description="The result of the test that you have seen"),
    ] = "positive"


class NamedPrior(Block, frozen=True):
    """A beta prior with shapes `alpha` and `beta`, or a point mass at `point`."""

    name: Annotated[Name, Meta(title="Name", description="What to call this prior")] = ""
    kind: Annotated[
        Literal["beta", "point"],
        Meta(title="Kind", description="A beta distribution, or all the mass on one point"),
    ] = "beta"
    alpha: Annotated[Shape, Meta(title="α", description="Shape α of a beta prior")] = 1.0
    beta: Annotated[Shape, Meta(title="β", description="Shape β of a beta prior")] = 1.0
    point: Annotated[
        Probability, Meta(title="Point", description="The one value that a point mass allows")
    ] = 0.5
    weight: Annotated[
        float,
        Meta(ge=0, le=1e9, title="Weight", description="How much you back it before the data"),
    ] = 1.0


class Range(Block, frozen=True):
    """The ends may come in either order, so that one can be dragged past the other."""

    start: Annotated[
        Probability, Meta(title="From", description="One end of the range of θ"), slider(0, 1)
    ] = 0.5
    end: Annotated[
        Probability,
        Meta(title="Up to", description="The other end of the range of θ"),
        slider(0, 1),
    ] = 0.9


class Curves(Block, frozen=True):
    prior: Annotated[
        bool, Meta(title="Prior", description="What was believed about θ before the data")
    ] = True
    likelihood: Annotated[
        bool, Meta(title="Likelihood", description="How probable the data are at each θ")
    ] = True
    posterior: Annotated[
        bool, Meta(title="Posterior", description="What is believed about θ after the data")
    ] = True


class BayesRule(Block, frozen=True):
    view: Literal["product_rule", "updating", "priors", "predictions", "sequential"] = "updating"
    zoom: Annotated[
        bool, Meta(title="Zoom to fit", description="Fit the plots to the posterior")
    ] = False
    curves: Curves = Curves()
    product_rule: ProductRule = ProductRule()
    priors: Annotated[
        tuple[NamedPrior, ...],
        Meta(
            min_length=1,
            max_length=MAX_PRIORS,
            title="the priors",
            description="The priors to compare",
        ),
    ] = (
        NamedPrior("Uniform"),
        NamedPrior("Mild", alpha=3.0, beta=5.0),
        NamedPrior("Strong", alpha=9.0, beta=15.0),
        NamedPrior("Fair coin", "point"),
    )
    range: Range = Range()
    next_readings: Annotated[
        int,
        Meta(ge=1, le=1000, title="Predict", description="How many further readings to predict"),
        slider(1, 100),
    ] = 10
    threshold: Annotated[
        float,
        Meta(
            ge=1.01,
            le=1e9,
            title="Threshold",
            description="The Bayes factor, for either side, that you would take as enough",
        ),
        slider(2, 1000, log=True),
    ] = 3.0
