"""Inputs from the whole range of the limits, corners included."""

from hypothesis import strategies as st

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior

shapes = st.sampled_from([1e-4, 0.5, 1.0, 2.0, 1e9]) | st.floats(-4, 9).map(lambda x: 10**x)
rates = (
    st.sampled_from([0.0, 1.0, 0.5, 0.1, 1e-300, 1 - 1e-15])
    | st.floats(0, 1)
    | st.floats(-15, 0).map(lambda x: 10**x)
)
priors = st.builds(Prior, shapes, shapes)
noises = st.builds(Noise, rates, rates)


@st.composite
def counts(draw, most=10**9):
    sizes = st.sampled_from([0, 1, 2, most]) | st.floats(0, 1).map(lambda x: int(most**x))
    trials = draw(sizes)
    share = draw(st.sampled_from([0, 1, 0.1, 0.5]) | st.floats(0, 1))
    return Data(trials, round(trials * share))
