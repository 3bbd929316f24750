"""The problems. Those written here can be done with a calculator."""

from noisycoin.model.blocks.one_toss import Coin

from .judgement import JUDGEMENTS
from .topic import Part, Topic, counts_of, data, hundredths, noise, prior

_A, _B, _N, _S = "{prior.alpha}", "{prior.beta}", "{data.trials}", "{data.successes}"
_FP, _FN = "{noise.false_positive}", "{noise.false_negative}"
_RATE = "{bayes_rule.product_rule.base_rate}"
_PRIOR = f"Beta({_A}, {_B})"
_MEAN = f"{_A}/({_A} + {_B})"
_ERRORS = f"A true 0 reads as 1 with probability {_FP}, and a true 1 as 0 with probability {_FN}."
_TEST = (
    "The test's false-positive rate is {noise.false_positive:percent}, "
    "and its false-negative rate is {noise.false_negative:percent}."
)
_COINS = [(f"{{one_toss.coins.{k}.bias}}", f"{{one_toss.coins.{k}.weight}}") for k in range(2)]

TOPICS: dict[str, Topic] = {
    "product_rule": Topic(
        "The product rule",
        (hundredths(1, 20), hundredths(2, 12), hundredths(5, 25, 5)),
        lambda rate, *errors: {"bayes_rule.product_rule.base_rate": rate, **noise(*errors)},
        "Of the parts from a factory, {bayes_rule.product_rule.base_rate:percent} are faulty. "
        f"One part is picked at random and tested for the fault. {_TEST}",
        (
            Part(
                "What is the probability of a positive result?",
                "{bayes_rule.product_rule.p_positive}",
                f"{_RATE} × (1 − {_FN}) + (1 − {_RATE}) × {_FP}",
            ),
            Part(
                "The result is positive. What is the probability that the part is faulty?",
                "{bayes_rule.product_rule.positive_predictive_value}",
                f"{_RATE} × (1 − {_FN}), divided by (a)",
            ),
        ),
    ),
    "updating": Topic(
        "Updating a beta prior",
        (range(2, 10), range(2, 10), counts_of(range(12, 41, 4), 0.15, 0.85)),
        lambda alpha, beta, counts: prior(alpha, beta) | data(counts),
        f"Your prior for a coin's bias θ is {_PRIOR}. You see {_S} ones in {_N} tosses.",
        (
            Part(
                "Which θ maximises the likelihood?", "{conjugate.maximum_likelihood}", f"{_S}/{_N}"
            ),
            Part(
                "Name the posterior distribution.",
                "Beta({conjugate.alpha:setting}, {conjugate.beta:setting})",
                f"Beta({_A} + {_S}, {_B} + {_N} − {_S})",
            ),
            Part(
                "What is the probability that the next toss is a one?",
                "{conjugate.theta.mean}",
                f"the posterior mean, ({_A} + {_S})/({_A} + {_B} + {_N})",
            ),
        ),
    ),
    "evidence": Topic(
        "Evidence and Bayes factors",
        (counts_of(range(6, 21), 0.2, 0.8), hundredths(30, 70, 5)),
        lambda counts, null: {**data(counts), "point_null": null},
        "One hypothesis says that a coin's bias is exactly {point_null}. Another gives the bias a "
        f"flat prior. You see {_S} ones in {_N} tosses.",
        (
            Part(
                "What is the probability of this count under the flat prior?",
                "{conjugate.log_evidence:exp}",
                f"every count is equally likely, so 1/({_N} + 1)",
            ),
            Part(
                "What is the Bayes factor for the flat prior over the exact value?",
                "{conjugate.log_bayes_factor:exp}",
                f"(a), divided by C({_N}, {_S}) × {{point_null}}^{_S} × "
                f"(1 − {{point_null}})^({_N} − {_S})",
            ),
        ),
    ),
    "one_toss": Topic(
        "One toss",
        (hundredths(5, 45, 5), hundredths(55, 95, 5), range(2, 8), range(2, 8)),
        lambda low, high, lows, highs: {
            "one_toss.coins": (Coin(low, lows), Coin(high, highs)),
            "one_toss.tosses": 1,
        },
        f"A bag holds {_COINS[0][1]} coins of bias {_COINS[0][0]} and {_COINS[1][1]} coins of bias "
        f"{_COINS[1][0]}. You draw one coin at random and toss it once.",
        (
            Part(
                "What is the probability of a one?",
                "{one_toss.die.mean}",
                f"({_COINS[0][1]} × {_COINS[0][0]} + {_COINS[1][1]} × {_COINS[1][0]})"
                f"/({_COINS[0][1]} + {_COINS[1][1]})",
            ),
            Part(
                "What is the variance of the outcome?",
                "{one_toss.die.variance}",
                "the outcome is Bernoulli, so (a) × (1 − (a))",
            ),
        ),
    ),
    "many_tosses": Topic(
        "Many tosses",
        (range(1, 9), range(1, 9), range(10, 55, 4)),
        lambda alpha, beta, trials: {
            **prior(alpha, beta),
            "many_tosses.trials": trials,
            "many_tosses.bias": alpha / (alpha + beta),
        },
        f"A coin's bias is drawn from {_PRIOR}, and that coin is tossed {{many_tosses.trials}} "
        "times. S is the number of ones.",
        (
            Part(
                "What is the mean of S?",
                "{many_tosses.beta_binomial.mean:number}",
                f"{{many_tosses.trials}} m, where m = {_MEAN}",
            ),
            Part(
                "What would the variance of S be if a new coin were drawn for each toss?",
                "{many_tosses.binomial.variance:number}",
                "S would be binomial, so {many_tosses.trials} m (1 − m)",
            ),
            Part(
                "What is the variance of S with the one coin?",
                "{many_tosses.beta_binomial.variance:number}",
                f"(b) × (1 + ({{many_tosses.trials}} − 1) ρ), where ρ = 1/(1 + {_A} + {_B})",
            ),
        ),
    ),
    "single_bit": Topic(
        "One hidden bit",
        (
            counts_of(range(3, 7), 0.3, 0.7),
            *[hundredths(15, 35, 5)] * 2,
            *[range(1, 5)] * 2,
        ),
        lambda counts, fp, fn, alpha, beta: data(counts) | noise(fp, fn) | prior(alpha, beta),
        f"θ is drawn from {_PRIOR}, and one bit T is 1 with probability θ. T is read {_N} times, "
        f"and the count of ones is {_S}. {_ERRORS}",
        (
            Part(
                "What are the posterior odds of T = 1 against T = 0?",
                "{single_bit.log_odds:exp}",
                f"({_A}/{_B}) × ((1 − {_FN})/{_FP})^{_S} × ({_FN}/(1 − {_FP}))^({_N} − {_S})",
            ),
            Part("What is the probability that T = 1?", "{single_bit.p_true}", "(a)/(1 + (a))"),
            Part(
                "What is the posterior mean of θ?",
                "{single_bit.theta.mean}",
                f"T is one toss, so ({_A} + (b))/({_A} + {_B} + 1)",
            ),
        ),
    ),
    "prevalence": Topic(
        "Prevalence with an imperfect test",
        (counts_of(range(100, 301, 50), 0.03, 0.2), hundredths(3, 9), hundredths(10, 20, 5)),
        lambda counts, *errors: data(counts) | noise(*errors),
        f"In a random sample of {_N} people, {_S} test positive. {_TEST}",
        (
            Part(
                "What is the Rogan–Gladen estimate of the prevalence?",
                "{comparison.rogan_gladen}",
                f"({_S}/{_N} − {_FP})/(1 − {_FN} − {_FP})",
            ),
            Part(
                "With a flat prior, where does the posterior of the prevalence peak?",
                "{fresh_bits.phi.modes.0}",
                "at (a), or at 0 if (a) is negative",
            ),
        ),
    ),
    "two_models": Topic(
        "One bit or fresh bits?",
        (*[range(1, 7)] * 2, *[hundredths(5, 25, 5)] * 2),
        lambda alpha, beta, *errors: prior(alpha, beta) | noise(*errors) | data((2, 2)),
        f"A coin's bias is drawn from {_PRIOR}. You take two noisy readings. {_ERRORS}",
        (
            Part(
                "If both readings are of the same toss, what is the probability of two ones?",
                "{single_bit.log_evidence:exp}",
                f"m (1 − {_FN})² + (1 − m) × {_FP}², where m = {_MEAN}",
            ),
            Part(
                "If each reading is of a fresh toss of that coin, what is it then?",
                "{fresh_bits.log_evidence:exp}",
                f"({_FP} + g m)² + g² m (1 − m)/({_A} + {_B} + 1), where g = 1 − {_FN} − {_FP}",
            ),
            Part(
                "You see two ones. What is the Bayes factor for one toss over fresh tosses?",
                "{comparison.log_bayes_factor:exp_minus}",
                "(a)/(b)",
            ),
        ),
    ),
    "spike_and_slab": Topic(
        "Spike and slab",
        (range(2, 10), range(1, 7), range(10, 125, 10)),
        lambda alpha, beta, count: {**prior(alpha, beta), "spike_and_slab.coefficients": count},
        "Each of {spike_and_slab.coefficients} coefficients comes from a spike or from a slab. The "
        f"spike's weight has the prior {_PRIOR}. Find the variance of the number of spikes:",
        (
            Part(
                "when each coefficient has a weight of its own;",
                "{spike_and_slab.local.spikes_variance:number}",
                f"binomial, so {{spike_and_slab.coefficients}} m (1 − m), where m = {_MEAN}",
            ),
            Part(
                "when all share one weight.",
                "{spike_and_slab.shared.spikes_variance:number}",
                "beta-binomial, so (a) × "
                f"(1 + ({{spike_and_slab.coefficients}} − 1)/(1 + {_A} + {_B}))",
            ),
        ),
    ),
    **JUDGEMENTS,
}
