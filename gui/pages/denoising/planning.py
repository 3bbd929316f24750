"""The interval's width against N, and the best use of the next tests."""

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, bare, explanation
from noisycoin.gui.plots.marks import Area, Boxes, Line, Mark, Points, Rule, Text
from noisycoin.gui.plots.table import as_plotted
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.noise import uncertain_rates
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.uncertain.latent_counts import FURTHER_TESTS
from noisycoin.model.prevalence.noise_analysis import HOW_TO_DOUBT, IMPOSSIBLE, is_impossible
from noisycoin.model.prevalence.planning import CONTROLS, USES, Plan, cut_text, plan
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting

from .uncertain_noise import RATE_COLOURS, inputs

_WIDTH_TITLE = "What more subjects would buy"
_TESTS_TITLE = f"The next {FURTHER_TESTS} tests"
_COLOURS: dict[str, ColourRole] = {
    "subjects": "fresh",
    **{CONTROLS[k]: colour for k, colour in RATE_COLOURS.items()},
}


def _analyse(scenario: Scenario, progress: Progress) -> tuple[Scenario, Plan | None]:
    prior, noise, data = scenario.prior, scenario.noise, scenario.data
    if is_impossible(noise, data):
        return scenario, None
    return scenario, plan(prior, noise, data, scenario.interval.mass, progress)


def _width_chart(scenario: Scenario, planned: Plan) -> Chart:
    found, is_uncertain = planned.widths, scenario.noise.is_uncertain
    trials, name = found.trials, "uncertain noise" if is_uncertain else "known noise"
    marks: list[Mark] = [Line(trials, found.widths, width=2.4, colour="fresh", name=name)]
    if is_uncertain:
        marks.append(Line(trials, found.known_noise, "dashed", 1.6, name="if the rates were known"))
    if found.limiting_width:
        floor = f"floor: {formatting.number(found.limiting_width)}"
        marks += [
            Area([1, 10 * trials[-1]], [found.limiting_width] * 2, opacity=0.1, colour="muted"),
            Rule(y=found.limiting_width, dash="dotted", width=1.6, colour="muted", name="floor"),
            Text(trials[0], found.limiting_width, floor, "below right", colour="muted"),
        ]
    if scenario.data.trials:
        marks.append(
            Points([scenario.data.trials], [found.now], size=11, colour="fresh", name="now")
        )

    def read(place: float, _: float) -> str:
        index = int(np.abs(np.log(np.divide(trials, max(place, 1)))).argmin())
        lines = [f"N = {trials[index]:,}", f"width {formatting.number(found.widths[index])}"]
        if is_uncertain:
            lines.append(f"{formatting.number(found.known_noise[index])} if the rates were known")
        return "\n".join(lines)

    top = min(
        1.05 * max(*found.widths, found.limiting_width),
        3 * max(found.now, found.limiting_width),
        1.0,
    )
    label = f"width of φ's {formatting.percent(scenario.interval.mass)} interval"
    caption = (
        f"Equal-tailed intervals, with the share of ones held at "
        f"{formatting.probability(found.share)}"
    )
    return Chart(
        _WIDTH_TITLE,
        f"{planned.sentences[0]} {caption}.",
        Axis("N, the subjects tested", trials[0], trials[-1], log=True),
        Axis(label, 0, top, sticky_range=True),
        marks,
        caption,
        hover=read,
        table=as_plotted("N, the subjects tested", label, marks),
    )


def _tests_chart(scenario: Scenario, planned: Plan) -> Chart:
    tests = planned.next_tests
    useful = {"subjects", *(CONTROLS[key] for key in uncertain_rates(scenario.noise))}
    marks: list[Mark] = []
    lines = []
    for row, (use, name) in enumerate(reversed(USES.items())):
        cut, is_best = tests.sd_cut(use), use == tests.best
        gain = (
            cut_text(cut)
            if cut
            else "no gain"
            if use in useful
            else "no gain, as the rate is known"
        )
        lines.append(f"{name}: {gain}{' (best)' * is_best}")
        marks += [
            Boxes(0, row + 0.3, 100 * cut, row + 0.6, colour=_COLOURS[use], name=name),
            Text(0, row + 0.62, lines[-1], "above right", bold=is_best, backed=True),
        ]
    caption = f"φ's sd is {formatting.number(tests.sd)}"
    if scenario.noise.is_uncertain and tests.best:
        after = formatting.number(tests.expected_sd(tests.best))
        caption += f". The best choice is expected to bring it to {after}."
    longest = 100 * tests.sd_cut(tests.best) if tests.best else 1.0
    across = Axis("expected cut in φ's sd, %", 0, min(1.05 * longest, 100), sticky_range=True)
    words = ". ".join([f"The expected cut in φ's sd from {_TESTS_TITLE.lower()}", *lines[::-1]])
    return Chart(
        _TESTS_TITLE,
        f"{words}.",
        across,
        bare(0, len(USES)),
        marks,
        caption,
        hint="" if scenario.noise.is_uncertain else HOW_TO_DOUBT,
        legend=False,
        table=lambda: [
            (name, {across.label: 100 * tests.sd_cut(use)}) for use, name in USES.items()
        ],
    )


class PlanningView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.widths = self.add_card("widths", 0, 0, caption_lines=2)
        self.tests = self.add_card("next-tests", 0, 1, caption_lines=2)
        self.stretch(rows=(1,), columns=(3, 2))
        self.follow_slowly(
            _analyse, self.show_result, key=inputs, quick=lambda s: not s.noise.is_uncertain
        )

    def show_result(self, shown: tuple[Scenario, Plan | None]) -> None:
        scenario, planned = shown
        if planned is None:
            self.widths.show_chart(explanation(_WIDTH_TITLE, IMPOSSIBLE))
            self.tests.show_chart(explanation(_TESTS_TITLE, IMPOSSIBLE))
            self.say(IMPOSSIBLE)
            return
        self.widths.show_chart(_width_chart(scenario, planned))
        self.tests.show_chart(_tests_chart(scenario, planned))
        self.say(" ".join(planned.sentences))
