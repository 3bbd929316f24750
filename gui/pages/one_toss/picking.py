"""The first stage of a toss: where the coin's bias comes from."""

from functools import partial

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.densities import area_under, density_axis, density_readout, posterior_marks
from noisycoin.gui.plots.marks import Handle, Line, Mark, Points, Rule, Segments, Text
from noisycoin.gui.plots.table import as_densities, as_plotted
from noisycoin.model.blocks.one_toss import Coin
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.pages.biases import BetaCoins
from noisycoin.model.pages.one_toss.analysis import Toss
from noisycoin.model.text import formatting

_TITLE = "First pick a coin"
_BIAS = Axis("the coin's bias")
_PICKED = Axis("chance picked")
_RECENT = 30


def bias_handle(bias: float, y: float) -> Handle:
    return Handle(bias, y, f"b = {formatting.compact(bias)}", lambda x, _: {"one_toss.bias": x})


def _moved_coin(coins: tuple[Coin, ...], row: int, bias: float, share: float) -> Changes:
    """The coin at a new bias, weighted so that the die picks it this often."""
    total, weight = sum(coin.weight for coin in coins), coins[row].weight
    if share != weight / total and total > weight:
        weight = formatting.rounded((total - weight) * share / max(1 - share, 0.001), 3)
    return {"one_toss.coins": (*coins[:row], Coin(bias, weight), *coins[row + 1 :])}


def _stems(biases: list[float], shares: list[float]) -> list[Mark]:
    return [
        Segments(biases, 0, biases, shares, width=3, colour="purple"),
        Points(biases, shares, size=10, colour="purple", name="coins"),
    ]


def _die(coins: tuple[Coin, ...]) -> list[Mark]:
    total = sum(coin.weight for coin in coins)
    biases, shares = [coin.bias for coin in coins], [coin.weight / total for coin in coins]
    handles = [
        Handle(
            bias, share, f"coin {row + 1}", partial(_moved_coin, coins, row), "xy", colour="purple"
        )
        for row, (bias, share) in enumerate(zip(biases, shares, strict=True))
    ]
    return [*_stems(biases, shares), *handles]


def _channel(rates: list[float], bias: float) -> list[Mark]:
    marks = _stems(rates, [1 - bias, bias])
    for bit, (rate, share) in enumerate(zip(rates, (1 - bias, bias), strict=True)):
        label = Text(rate, share / 2, f"c{bit}: true {bit}", "right", 0.92, colour="purple")
        if rate > 0.5:
            label.side = "left"
        marks.append(label)
    words = f"b = {formatting.compact(bias)}"
    drag = Handle(rates[1], bias, words, lambda _, y: {"one_toss.bias": y}, "y", colour="purple")
    return [*marks, drag]


def _recent_picks(toss: Toss, level: float) -> list[Mark]:
    picked, shown = toss.simulation.picked[-_RECENT:], toss.simulation.procedure[-_RECENT:]
    return [
        Points(
            picked[shown == bit],
            np.full(np.count_nonzero(shown == bit), level * (1 + bit)),
            size=7,
            hollow=not bit,
            name=f"recent picks: a {bit}",
        )
        for bit in (1, 0)
    ]


def _likelihood(bias: float, toss: Toss) -> Chart:
    marks = [
        Line([0, 1], [0, 1], colour="purple", name="after a one: b"),
        Line([0, 1], [1, 0], "dashed", colour="purple", name="after a zero: 1 − b"),
        Rule(bias, colour="green", dash="dotted"),
        Points([bias, bias], [bias, 1 - bias], colour="green"),
        bias_handle(bias, 0),
    ]
    words = f"A one has likelihood {toss.mean_text} at this bias."
    title, table = "The likelihood of one toss", as_plotted(_BIAS.label, "likelihood", marks)
    return Chart(title, words, _BIAS, Axis("likelihood"), marks, words, table=table)


def picking_chart(scenario: Scenario, toss: Toss) -> Chart:
    block, biases, run = scenario.one_toss, toss.biases, toss.simulation
    if toss.procedure == "coin":
        return _likelihood(block.bias, toss)
    height, hover = _PICKED, None
    if isinstance(biases, BetaCoins):
        density = beta_distribution(biases.alpha, biases.beta)
        height, hover = density_axis([density], _BIAS), density_readout(density, "bias")
        line, *peak_note = posterior_marks(density, None, "purple", height, "coins")
        assert isinstance(line, Line)
        line.role = ""  # It is drawn like a posterior, but is none to pin.
        marks = [
            area_under(density, 0, 1, "purple"),
            line,
            *peak_note,
            *_recent_picks(toss, 0.07 * height.high),
        ]
    elif toss.procedure == "die":
        marks = _die(block.coins)
    else:
        marks = _channel(biases.ones.tolist(), block.bias)
    marks.append(Rule(toss.mean, text=f"mean {toss.mean_text}", colour="green"))
    # A small shape gives biases such as 1 − 2e-10, or ones that round to 0 or 1.
    latest = formatting.probability(bias := run.picked[-1])
    if isinstance(biases, BetaCoins) and min(bias, 1 - bias) < 1e-4:
        latest = f"nearly {bias:.0f}"
    caption = f"Last pick: bias {latest}, showed {run.procedure[-1]}."
    words = f"The coins that can be picked have a mean bias of {toss.mean_text}. {caption}"
    hint = "Drag a coin." if toss.procedure == "die" else ""
    table = as_plotted(_BIAS.label, _PICKED.label, marks)
    if isinstance(biases, BetaCoins):
        table = as_densities(_BIAS.label, marks)
    return Chart(_TITLE, words, _BIAS, height, marks, caption, hint, hover=hover, table=table)
