"""The Prevalence page: how many are truly positive, given an imperfect test."""

from noisycoin.gui.editors.controls import Choice, NumberRow
from noisycoin.gui.editors.data import DataEditor
from noisycoin.gui.editors.interval import interval_editor
from noisycoin.gui.editors.noise import NoiseEditor
from noisycoin.gui.editors.prior import PriorEditor
from noisycoin.gui.pages.page import Page
from noisycoin.model.blocks.prior import Prior

from .decisions import DecisionsView
from .editors import GroupChoice, Only, SurveyEditor, TitleField, gold_editor
from .estimate import EstimateView
from .groups import GroupsView
from .notes import notes
from .planning import PlanningView
from .rate_editor import RateEditor
from .the_test import TestView

_SOURCES = {"survey": "this page's survey", "shared": "the shared readings"}


def build(page: Page) -> None:
    document = page.document
    page.set_notes(notes)
    page.add_view("estimate", "Estimate", EstimateView)
    page.add_view("groups", "Groups", GroupsView)
    page.add_view("noise", "Uncertain test", TestView)
    page.add_view("decisions", "Decisions", DecisionsView)
    page.add_view("planning", "What to test next", PlanningView)

    page.add_group("Decision", NumberRow(document, "prevalence.threshold"), views=("decisions",))
    page.add_group(
        "Wanted interval", NumberRow(document, "prevalence.wanted_width"), views=("planning",)
    )
    page.add_group(
        "Results",
        Choice(document, "prevalence.source", _SOURCES),
        Only(document, "shared", lambda: DataEditor(document)),
        SurveyEditor(document),
        GroupChoice(document, "prevalence.group"),
        GroupChoice(document, "prevalence.versus"),
    )
    page.add_group(
        "The test",
        RateEditor(document, "false_negative"),
        RateEditor(document, "false_positive"),
        Only(document, "shared", lambda: NoiseEditor(document, diagram=False)),
    )
    page.add_group("Gold subset", gold_editor(document), folded=True, essential=False)
    page.add_group(
        "Prior for prevalence",
        PriorEditor(document),
        folded=True,
        open_when=lambda scenario: scenario.prior != Prior(),
    )
    page.add_group(
        "Interval and report",
        interval_editor(document),
        TitleField(document),
        folded=True,
        essential=False,
    )
