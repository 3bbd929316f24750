"""Puts the model's numbers into a step's words."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_args

from noisycoin.model.blocks.scenario import PageName, Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.pages.report import page_sections, report_values
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text import formatting
from noisycoin.model.text.latex import typeset

from .formulas import runs
from .lesson import Lesson, Step, Words
from .placeholders import STYLES, Placeholder, filled

_PAGE_OF_KEY = {
    **{page.replace("-", "_"): page for page in get_args(PageName)},
    **dict.fromkeys(("single_bit", "fresh_bits", "comparison", "uncertain_noise"), "denoising"),
    "conjugate": "bayes-rule",
    "study": "wrong-model",
}
_KEPT_AS_LOGS = {"p_true": ("log_odds", "chance"), "tail": ("log_tail", "exp")}
"""Keys that can round to 0 or 1, with the neighbour that cannot, and its style."""
_MISSING = object()
_LONGEST_LIST = 8


@lru_cache(maxsize=8)
def _report(scenario: Scenario, page: str) -> dict[str, Any]:
    return report_values(page_sections(scenario, page))


def _inside(value: Any, key: str) -> Any:
    for part in key.split("."):
        if isinstance(value, list | tuple):
            value = {str(index): each for index, each in enumerate(value)}
        if value is None:
            break
        if part in getattr(value, "__struct_fields__", ()):
            value = getattr(value, part)
        else:
            value = value.get(part, _MISSING) if isinstance(value, dict) else _MISSING
    return value


def reported(scenario: Scenario, key: str) -> Any:
    """A value of the JSON report. Only the page that gives it is worked out."""
    page = _PAGE_OF_KEY.get(key.partition(".")[0])
    value = _inside(_report(scenario, page), key) if page else _MISSING
    if value is _MISSING:
        raise InputError("neither the scenario nor its report has this key")
    if value is None:
        raise InputError("it has no value in this scenario")
    return value


def quoted(
    scenario: Scenario, key: str, style: str = "", source: Callable[[Scenario, str], Any] = reported
) -> str:
    """A setting, or else a value of the report, as text. `source` looks that value up."""
    setting = _inside(scenario, key)
    if type(setting) is float and style == "":
        return formatting.setting(setting)
    if type(setting) is float and style == "percent":
        return formatting.percent(setting)
    if isinstance(setting, int | float | str):
        return STYLES[style](setting)
    value = source(scenario, key)
    outer, _, last = key.rpartition(".")
    if last in _KEPT_AS_LOGS and (not style or (style == "percent" and value in (0, 1))):
        neighbour, log_style = _KEPT_AS_LOGS[last]
        with suppress(InputError):  # The neighbour may be missing.
            return STYLES[log_style](source(scenario, f"{outer}.{neighbour}"))
    return STYLES[style](value)


def _numbers_in(value: Any, key: str) -> Iterator[tuple[str, float]]:
    if isinstance(value, list | tuple) and len(value) <= _LONGEST_LIST:
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _numbers_in(inner, f"{key}.{name}".lstrip("."))
    elif _is_finite(value):
        yield key, value


def quotable_numbers(scenario: Scenario) -> dict[str, float]:
    """The counts, and the numbers in the report of the scenario's page, by key."""
    report = _report(scenario, scenario.page)
    results = {key: value for key, value in report.items() if key in _PAGE_OF_KEY}
    counts = {"trials": scenario.data.trials, "successes": scenario.data.successes}
    return dict(_numbers_in(results | {"data": counts}, ""))


def _is_finite(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _truth(step: Step) -> float | None:
    if step.drag is None:
        return None
    key = step.drag.truth
    try:
        setting = _inside(step.after, key)
        value = setting if _is_finite(setting) else reported(step.after, key)
        if not _is_finite(value):
            raise InputError("it is not one number")
    except InputError as error:
        raise InputError(f"{step.place}: `drag.truth`: `{key}`: {error}") from None
    return float(value)


def _check_formulas(text: str, place: str) -> None:
    try:
        for run, is_formula in runs(text):
            if is_formula:
                typeset(run, inline=True)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def worded(step: Step) -> Words:
    """The step's words with their numbers. This can be slow, as a report can."""

    def fill(name: str, text: str, shown: Scenario) -> str:
        def quote(found: Placeholder) -> str:
            scenario = {"before": step.before, "after": step.after, "": shown}[found.state]
            try:
                return quoted(scenario, found.key, found.style)
            except InputError as error:
                raise InputError(f"{step.place}: `{name}`: `{found.written}`: {error}") from None

        _check_formulas(text, f"{step.place}: `{name}`")
        return filled(text, quote)

    words = step.words
    return Words(
        fill("text", words.text, step.before),
        fill("question", words.question, step.before),
        tuple(fill("choices", choice, step.before) for choice in words.choices),
        fill("answer", words.answer, step.after),
        tuple(fill("replies", reply, step.after) for reply in words.replies),
        _truth(step),
    )


def check_numbers(lesson: Lesson, progress: Progress = ignore_progress) -> None:
    """Raises `InputError` for the first placeholder with no value, or formula with a mistake."""
    for index, step in enumerate(lesson.steps):
        progress(index / len(lesson.steps))
        worded(step)
    check_recap(lesson)


def check_recap(lesson: Lesson) -> None:
    for point in lesson.recap:
        _check_formulas(point, f"{lesson.place}: `recap`")
