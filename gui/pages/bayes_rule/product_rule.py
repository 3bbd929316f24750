"""The product rule: one joint probability, reached in two ways."""

from noisycoin.gui.document import Document
from noisycoin.gui.editors.noise import rate_changes
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.marks import Handle
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.bayes_rule.product_rule import Screening, analyse

from .cases import frequency_tree, icon_array, split_by_condition, split_by_result

_EVENTS = "A is the result that was seen, and B is having the condition"
_FORMULAS = (
    Formula(
        r"P(A, B) = P(A \mid B)\, P(B) = P(B \mid A)\, P(A)",
        f"The product rule: the probability of both events, in either order. {_EVENTS}",
    ),
    Formula(
        r"P(B \mid A) = P(A \mid B)\, P(B) \,/\, P(A)",
        f"Bayes' rule: the product rule divided by the probability of A. {_EVENTS}",
    ),
)


def _handles(screening: Screening, scenario: Scenario) -> list[Handle]:
    rate, (hit, alarm) = screening.base_rate, screening.positive.likelihoods

    def move_hits(_: float, y: float) -> Changes:
        return rate_changes("noise.false_negative", scenario, round(1 - _unit(y), 9))

    def move_alarms(_: float, y: float) -> Changes:
        return rate_changes("noise.false_positive", scenario, _unit(y))

    path = "bayes_rule.product_rule.base_rate"
    handles = [Handle(rate, 0, "base rate", lambda x, _: {path: _unit(x)})]
    # Dragging an uncertain rate would throw its prior away.
    if not isinstance(scenario.noise.false_negative, UncertainRate):
        handles.append(Handle(rate / 2, hit, "sensitivity", move_hits, "y"))
    if not isinstance(scenario.noise.false_positive, UncertainRate):
        handles.append(Handle((1 + rate) / 2, alarm, "false positives", move_alarms, "y"))
    return handles


def _unit(place: float) -> float:
    """The diagram has a margin, where a drag stops at 0 or 1."""
    return min(max(place, 0.0), 1.0)


class ProductRuleView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.by_condition = self.add_card("by-condition", 0, 0, caption_lines=2)
        self.by_result = self.add_card("by-result", 0, 1, caption_lines=2)
        self.tree = self.add_card("frequencies", 1, 0, columns=2)
        self.icons = self.add_card("icons", 0, 2, rows=2, caption_lines=2)
        for card in (self.by_condition, self.by_result):
            card.caption.setToolTip(tooltip(f"{_EVENTS}. The bar | reads “given”"))
        self.icons.caption.setToolTip(
            tooltip("The chance that a positive result is right, and that a negative one is")
        )
        self.formulas = self.add(Formulas(*_FORMULAS), 2, 0, columns=3)
        self.stretch(rows=(7, 3, 0), columns=(5, 5, 6))
        self.follow(analyse, self.show_result)

    def show_result(self, screening: Screening) -> None:
        handles = _handles(screening, self.document.scenario)
        self.by_condition.show_chart(split_by_condition(screening, handles))
        self.by_result.show_chart(split_by_result(screening))
        self.tree.show_chart(frequency_tree(screening))
        self.icons.show_chart(icon_array(screening))
        self.formulas.show_numbers(screening.workings())
        self.say(screening.sentence())
