"""What the preview says about a file."""

from ..formatting import counted
from .choices import Question
from .importing import Preview


def _next_step(found: Preview) -> str:
    if found.sheet is None:
        return "Choose a sheet." if any(found.sheet_names) else ""
    if found.header_row is None:
        return "Choose the header row."
    if any(value.meaning is None for value in found.values):
        return "Tick what each value counts as."
    return "Choose the column of readings."


def outcome_sentence(found: Preview) -> str:
    """The counts that an import would give, or what stands in its way."""
    if data := found.data:
        items = f"{counted(len(found.items.names), 'item')}, with " if found.items else ""
        return (
            f"{items}{counted(data.trials, 'reading')}: {counted(data.successes, 'one')} and "
            f"{counted(data.failures, 'zero')}. {data.missing:,} missing."
        )
    if found.problem is None:
        return "Reading…"
    is_question = isinstance(found.problem, Question)
    cause = found.problem.cause if isinstance(found.problem, Question) else str(found.problem)
    place = ", ".join(found.place) if found.sheet_names else "this cannot be imported"
    sentence = f"{place}: {cause}" if place else cause
    ending = "" if sentence.endswith("?") else "."
    step = _next_step(found) if is_question else ""
    return f"{sentence[0].upper()}{sentence[1:]}{ending} {step}".strip()
