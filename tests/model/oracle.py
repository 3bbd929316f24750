"""The two models with known noise in mpmath, sharing no code with the product."""

from itertools import pairwise

import mpmath as mp

mp.mp.dps = 40


def _log_power(base, power):
    return power * mp.log(base) if power else mp.mpf(0)


def _log_binomial(data, one, zero):
    ways = mp.loggamma(data.trials + 1) - mp.loggamma(data.successes + 1)
    ways -= mp.loggamma(data.failures + 1)
    return ways + _log_power(one, data.successes) + _log_power(zero, data.failures)


def single_bit(prior, noise, data):
    """P(T=1), the log evidence, and θ's mean and sd."""
    a, b, fp, fn = map(
        mp.mpf, (prior.alpha, prior.beta, noise.false_positive, noise.false_negative)
    )
    on = a * mp.exp(_log_binomial(data, 1 - fn, fn))
    off = b * mp.exp(_log_binomial(data, fp, 1 - fp))
    p = on / (on + off)
    mean = (a + p) / (a + b + 1)
    square = (a + 1) * (a + 2 * p) / ((a + b + 1) * (a + b + 2))
    return p, mp.log((on + off) / (a + b)), mean, mp.sqrt(square - mean**2)


class FreshBits:
    """φ's posterior: a ternary search for the peak, then Gauss–Legendre on widening pieces."""

    def __init__(self, prior, noise, data):
        self.a, self.b = mp.mpf(prior.alpha), mp.mpf(prior.beta)
        self.fp, self.fn = mp.mpf(noise.false_positive), mp.mpf(noise.false_negative)
        self.data = data
        low, high = mp.mpf(-60), mp.mpf(60)
        for _ in range(70):
            left, right = (2 * low + high) / 3, (low + 2 * high) / 3
            low, high = (left, high) if self.log(left) < self.log(right) else (low, right)
        self.top = self.log(low)
        self.cuts = sorted([low, *self._cuts(low, -1), *self._cuts(low, 1)])
        self.rule = [node for piece in pairwise(self.cuts) for node in self._nodes(*piece)]
        self.total = mp.fsum(weight for _, weight in self.rule)
        self.mean = self.expect(lambda x: x)
        self.sd = mp.sqrt(self.expect(lambda x: (x - self.mean) ** 2))
        self.log_evidence = (
            self.top
            + mp.log(self.total)
            + _log_binomial(data, 1, 1)
            - mp.log(mp.beta(self.a, self.b))
        )

    def log(self, z):
        x, y = mp.sigmoid(z), mp.sigmoid(-z)
        one, zero = self.fp * y + (1 - self.fn) * x, (1 - self.fp) * y + self.fn * x
        prior = self.a * mp.log(x) + self.b * mp.log(y)
        return prior + _log_power(one, self.data.successes) + _log_power(zero, self.data.failures)

    def _cuts(self, z, direction):
        step, height = mp.mpf(1e-5), self.top
        while height > self.top - 45:
            step = min(step * 3, max(2, abs(z) - 40))
            while height - self.log(z + direction * step) > 6:
                step /= 2
            z += direction * step
            height = self.log(z)
            yield z

    def _nodes(self, low, high):
        half = (high - low) / 2
        places = [(low + half * (1 + node), half * weight) for node, weight in _RULE]
        return [(z, weight * mp.exp(self.log(z) - self.top)) for z, weight in places]

    def expect(self, function):
        return mp.fsum(function(mp.sigmoid(z)) * weight for z, weight in self.rule) / self.total

    def cdf(self, z):
        """The mass below a logit."""
        z = min(max(mp.mpf(z), self.cuts[0]), self.cuts[-1])
        start = max(cut for cut in self.cuts if cut <= z)
        nodes = [node for node in self.rule if node[0] < start] + self._nodes(start, z)
        return mp.fsum(weight for _, weight in nodes) / self.total

    def log_pdf(self, z):
        return self.log(z) - mp.log(mp.sigmoid(z) * mp.sigmoid(-z)) - self.top - mp.log(self.total)


_RULE = mp.calculus.quadrature.GaussLegendre(mp.mp).calc_nodes(3, mp.mp.prec)
