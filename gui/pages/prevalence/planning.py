"""The interval's width against N, and the best use of the next tests."""

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.marks import Area, Boxes, Line, Mark, Points, Rule, Text
from noisycoin.gui.plots.table import as_plotted
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, uncertain_rates
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.analysis import Analysis, analyse, plan_ahead
from noisycoin.model.prevalence.next_tests import CONTROLS, FURTHER_TESTS, use_names
from noisycoin.model.prevalence.planning import Plan, cut_text, points
from noisycoin.model.progress import Progress, stage
from noisycoin.model.text.percentages import per_cent

from .estimate import inputs
from .the_test import HOW_TO_DOUBT, RATE_COLOURS

_TESTS_TITLE = f"The next {FURTHER_TESTS} tests"
_COLOURS: dict[str, ColourRole] = {
    "subjects": "single",
    **{CONTROLS[k]: colour for k, colour in RATE_COLOURS.items()},
}


def _width_chart(analysis: Analysis, planned: Plan) -> Chart:
    found, is_uncertain = planned.widths, analysis.survey.noise.is_uncertain
    trials, name = found.trials, "with these controls" if is_uncertain else "exact rates"
    marks: list[Mark] = [Line(trials, found.widths, width=2.4, colour="single", name=name)]
    if is_uncertain:
        marks.append(Line(trials, found.known_noise, "dashed", 1.6, name="if the rates were exact"))
    # A lower floor could not be told from the axis.
    if found.limiting_width and not found.vanishes:
        reach = "floor" if found.is_limit else f"at {MAX_UNCERTAIN_TRIALS:,}"
        is_low = found.limiting_width < found.now / 4
        floor = f"{reach}: {points(found.limiting_width)}"
        marks += [
            Area([1, 10 * trials[-1]], [found.limiting_width] * 2, opacity=0.1, colour="muted"),
            Rule(y=found.limiting_width, dash="dotted", width=1.6, colour="muted", name="floor"),
            Text(
                trials[0],
                found.limiting_width,
                floor,
                "above right" if is_low else "below right",
                colour="muted",
            ),
        ]
    if found.tested:
        marks.append(Points([found.tested], [found.now], size=11, colour="single", name="now"))
    wanted = analysis.block.wanted_width
    marks.append(Rule(y=wanted, colour="green", dash="dash-dot", width=1.6, name="wanted"))

    def read(place: float, _: float) -> str:
        index = int(np.abs(np.log(np.divide(trials, max(place, 1)))).argmin())
        lines = [f"{trials[index]:,} tested", f"width {points(found.widths[index])}"]
        if is_uncertain:
            lines.append(f"{points(found.known_noise[index])} if the rates were exact")
        return "\n".join(lines)

    top = min(
        1.05 * max(*found.widths, found.limiting_width),
        3 * max(found.now, found.limiting_width),
        1.0,
    )
    label = f"width of the {analysis.share} interval"
    caption = f"{planned.sentences[0]} The share of positives is held at {per_cent(found.share)}."
    place = f" in {analysis.group.name}" * (len(analysis.fit.groups) > 1)
    return Chart(
        f"What more {analysis.group.unit}s would buy{place}",
        caption,
        Axis("number tested", trials[0], trials[-1], log=True),
        Axis(label, 0, top, sticky_range=True, per_cent=True),
        marks,
        caption,
        hover=read,
        table=as_plotted("number tested", label, marks),
    )


def _tests_chart(planned: Plan, unit: str) -> Chart:
    tests, noise, names = planned.next_tests, planned.outlook.noise, use_names(unit)
    useful = {"subjects", *(CONTROLS[key] for key in uncertain_rates(noise))}
    marks: list[Mark] = []
    lines = []
    for row, (use, name) in enumerate(reversed(names.items())):
        cut, is_best = tests.sd_cut(use), use == tests.best
        gain = (
            cut_text(cut)
            if cut
            else "no gain"
            if use in useful
            else "no gain, as the rate is exact"
        )
        lines.append(f"{name}: {gain}{' (best)' * is_best}")
        marks += [
            Boxes(0, row + 0.3, 100 * cut, row + 0.6, colour=_COLOURS[use], name=name),
            Text(0, row + 0.62, lines[-1], "above right", bold=is_best, backed=True),
        ]
    caption = f"The sd is {points(tests.sd)}"
    if noise.is_uncertain and tests.best:
        after = points(tests.expected_sd(tests.best))
        caption += f". The best choice is expected to bring it to {after}."
    longest = 100 * tests.sd_cut(tests.best) if tests.best else 1.0
    across = Axis("expected cut in the sd, %", 0, min(1.05 * longest, 100), sticky_range=True)
    described = ". ".join([f"The expected cut in the sd from {_TESTS_TITLE.lower()}", *lines[::-1]])
    return Chart(
        _TESTS_TITLE,
        f"{described}.",
        across,
        bare(0, len(names)),
        marks,
        caption,
        hint="" if noise.is_uncertain else HOW_TO_DOUBT,
        legend=False,
        table=lambda: [
            (name, {across.label: 100 * tests.sd_cut(use)}) for use, name in names.items()
        ],
    )


def _analyse(scenario: Scenario, progress: Progress) -> tuple[Chart, Chart, str]:
    found = analyse(scenario, stage(progress, 0, 0.4), any_test=True)
    (planned, size), unit = plan_ahead(found, stage(progress, 0.4, 1)), found.group.unit
    needs = [words.sample_size_words(size, unit)] if size else []
    lines = words.misfit_lines(found) or [*needs, planned.sentences[1]]
    return _width_chart(found, planned), _tests_chart(planned, unit), " ".join(lines)


class PlanningView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.widths = self.add_card("widths", 0, 0, caption_lines=2)
        self.tests = self.add_card("next-tests", 0, 1, caption_lines=2)
        self.stretch(rows=(1,), columns=(3, 2))
        self.follow_slowly(_analyse, self.show_result, key=inputs)

    def show_result(self, shown: tuple[Chart, Chart, str]) -> None:
        self.widths.show_chart(shown[0])
        self.tests.show_chart(shown[1])
        self.say(shown[2])
