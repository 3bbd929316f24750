"""The chances of a reading as logs, where no product underflows."""

import numpy as np

from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_of


def log_reading_chances(channel: Channel, log_p: Floats, log_q: Floats) -> Floats:
    """`Channel.reading_chances` in logs: a one's, then a zero's."""
    of_zero = log_of([channel.c0, 1 - channel.c0])[:, None]
    of_one = log_of([channel.c1, channel.false_negative])[:, None]
    return np.asarray(np.logaddexp(of_zero + log_q, of_one + log_p))
