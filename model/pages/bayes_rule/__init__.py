"""Bayes' rule and the Bernoulli model, in which every reading is taken at face value."""

from collections.abc import Callable
from typing import Any, Protocol

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.section import Section

from . import comparison, predictions, product_rule, sequential, updating


class _Reported(Protocol):
    def values(self) -> dict[str, Any]: ...

    def lines(self) -> list[str]: ...


_VIEWS: dict[str, tuple[str, Callable[[Scenario], _Reported]]] = {
    "product_rule": ("The product rule", product_rule.analyse),
    "priors": ("Priors compared", comparison.analyse),
    "predictions": ("Range and predictions", predictions.analyse),
    "sequential": ("Sequential updating", sequential.analyse),
}


def report(scenario: Scenario) -> list[Section]:
    update = updating.analyse(scenario)
    results = {key: analyse(scenario) for key, (_, analyse) in _VIEWS.items()}
    is_used = scenario.page == "bayes-rule" or scenario.bayes_rule != Scenario().bayes_rule
    lines = [
        line
        for key, (title, _) in _VIEWS.items()
        if is_used
        for line in (title, *(f"  {text}" for text in results[key].lines()))
    ]
    values = {key: result.values() for key, result in results.items()}
    return [
        Section("Ignoring the noise (conjugate)", {"conjugate": update.values()}, update.lines()),
        Section("Bayes' rule", {"bayes_rule": values}, lines),
    ]
