"""Compares the product with the oracle. `python -m tests.model.agreement 3000` is the long run."""

import math
import random
import sys

import mpmath as mp

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from tests.model import oracle

TOLERANCES = {"summary, in sd": 1e-5, "probability": 1e-6, "log evidence": 1e-5, "level": 1e-5}


def random_case(seed):
    rng = random.Random(seed)

    def shape():
        return rng.choice([1.0, 1e-4, 1e9, *(10 ** rng.uniform(-4, top) for top in (1, 1, 3, 9))])

    def rate():
        return rng.choice([0.0, 1.0, 10 ** rng.uniform(-12, 0), *(rng.random() for _ in range(5))])

    noise = Noise(rate(), rate())
    trials = rng.choice([10**9, *(int(10 ** rng.uniform(0, top)) for top in (2, 4, 9))])
    wobble = rng.gauss(0, 3) / math.sqrt(trials)
    share = rng.choice([0, 1, rng.random(), rng.random(), noise.false_positive + wobble])
    return Prior(shape(), shape()), noise, Data(trials, round(trials * min(max(share, 0), 1)))


def errors(seed):
    """The largest error of each kind. A float's own spacing is not counted as error."""
    case = random_case(seed)
    found = {kind: [0.0] for kind in TOLERANCES}

    def note(kind, ours, exact, unit=1):
        found[kind].append(float(max(abs(ours - exact) - 4 * math.ulp(ours), 0) / unit))

    if single := fit_single_bit(*case):
        p_true, log_evidence, mean, sd = oracle.single_bit(*case)
        note("probability", single.p_true, p_true)
        note("log evidence", single.log_evidence, log_evidence)
        note("summary, in sd", single.theta.mean, mean, sd)
        note("summary, in sd", single.theta.sd, sd, sd)
    if fresh := fit_fresh_bits(*case):
        exact, phi = oracle.FreshBits(*case), fresh.phi
        note("log evidence", fresh.log_evidence, exact.log_evidence)
        note("summary, in sd", phi.mean, exact.mean, exact.sd)
        note("summary, in sd", phi.sd, exact.sd, exact.sd)
        for mass in (0.025, 0.5, 0.975):
            z = phi.logit_ppf(mass)
            note("probability", mass, exact.cdf(z))
            note(
                "summary, in sd", mass, exact.cdf(z), max(mp.exp(exact.log_pdf(z)) * exact.sd, 1e-6)
            )
        pieces = phi.highest_density().logits
        note("probability", 0.95, sum(exact.cdf(high) - exact.cdf(low) for low, high in pieces))
        ends = [z for piece in pieces for z in piece if exact.cdf(z) > 1e-9 < 1 - exact.cdf(z)]
        for z in ends[1:]:
            note("level", float(exact.log_pdf(z)), exact.log_pdf(ends[0]))
        if fresh.p_true_given_positive is not None:
            c0, c1 = exact.fp, 1 - exact.fn
            imputed = exact.expect(lambda x: c1 * x / (c0 * (1 - x) + c1 * x) if c0 else 1)
            note("probability", fresh.p_true_given_positive, imputed)
    return {kind: max(values) for kind, values in found.items()}


def long_run(errors, random_case, tolerances):
    """Prints the worst error of each kind over as many seeds as the command line asks for."""
    results = {seed: errors(seed) for seed in range(1000, 1000 + int(sys.argv[1]))}
    failed = False
    for kind, tolerance in tolerances.items():
        worst, seed = max((result[kind], seed) for seed, result in results.items())
        print(f"{kind}: worst {worst:.1e} of {tolerance:.0e} allowed, at {random_case(seed)}")
        failed |= not all(result[kind] <= tolerance for result in results.values())
    sys.exit(failed)


if __name__ == "__main__":
    long_run(errors, random_case, TOLERANCES)
