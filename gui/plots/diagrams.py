"""Small diagrams: the noisy channel, and the two graphical models."""

from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.outcomes import UNNAMED, Outcomes
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.text import formatting

from .chart import Chart, bare
from .marks import Boxes, Mark, Segments, Text

_LONGEST_NAME = 9
"""The letters that fit beside the arrows."""


def _complement(rate: float) -> str:
    return formatting.compact(1 - rate) if rate > 1e-6 or not rate else f"1 − {rate:.2g}"


def _short_name(outcomes: Outcomes, bit: int) -> str:
    return formatting.shortened(outcomes.given(bit, singular=True) or str(bit), _LONGEST_NAME)


def channel_diagram(channel: Channel, outcomes: Outcomes) -> Chart:
    """True bits on the left, readings on the right, and arrows as thick as their chances."""
    false_negative, false_positive = channel.false_negative, channel.false_positive
    sensitivity, specificity = (
        f"sensitivity {_complement(false_negative)}",
        f"specificity {_complement(false_positive)}",
    )
    is_named = outcomes != UNNAMED
    top, bottom, margin = 0.68, 0.32, 0.25 if is_named else 0.19
    routes = (
        (top, top, 1 - false_negative),
        (top, bottom, false_negative),
        (bottom, top, false_positive),
        (bottom, bottom, 1 - false_positive),
    )
    marks: list[Mark] = [
        Segments(
            margin,
            start,
            1 - margin,
            end + 0.2 * (start - end),
            width=round(0.8 + 2.2 * chance, 1),
            arrow=True,
            colour="muted" if start == end else "error",
        )
        for start, end, chance in routes
        if chance
    ]
    for level, bit in ((top, 1), (bottom, 0)):
        name = _short_name(outcomes, bit)
        marks.append(Text(margin, level, name if is_named else f"true {bit}", "left", 0.92))
        marks.append(Text(1 - margin, level, name if is_named else f"reads {bit}", "right", 0.92))
    if is_named:  # A name leaves no room for a word before it.
        marks.append(Text(margin, 1, "truly", "left", 0.85, colour="muted"))
        marks.append(Text(1 - margin, 1, "reads", "right", 0.85, colour="muted"))
    marks.append(Text(0.5, top, sensitivity, "above", 0.92, colour="muted"))
    marks.append(Text(0.5, bottom, specificity, "below", 0.92, colour="muted"))
    return Chart(
        "The noisy channel", f"The channel has {sensitivity} and {specificity}.", marks=marks
    )


def graphical_model(
    symbols: tuple[str, str, str], in_plate: int, colour: ColourRole, words: str
) -> Chart:
    """A chain of three nodes. The last is observed, and the last `in_plate` repeat N times."""
    radius, gap = 0.36, 1.25
    plate = Boxes((3 - in_plate) * gap - 0.52, -0.48, 2 * gap + 0.9, 0.48, 0, True, colour="muted")
    plate.shape = "rounded"
    marks: list[Mark] = [plate, Text(2 * gap + 0.64, -0.2, "N", size=0.85, colour="muted")]
    for index, symbol in enumerate(symbols):
        x, shade = index * gap, 0.22 * (index == 2)
        marks.append(
            Boxes(
                x - radius, -radius, x + radius, radius, shade, True, shape="round", colour=colour
            )
        )
        marks.append(Text(x, 0, symbol, size=0.92))
        if index:
            marks.append(
                Segments(x - gap + radius, 0, x - radius, 0, width=1.1, arrow=True, colour=colour)
            )
    return Chart("Graphical model", words, bare(-0.4, 3.45), bare(-0.5, 0.5), marks, square=True)
