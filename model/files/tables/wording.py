"""What the preview says about a file."""

from noisycoin.model.text.formatting import counted

from .choices import Question
from .importing import Preview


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
    cause = found.problem.cause if isinstance(found.problem, Question) else str(found.problem)
    place = ", ".join(found.place) if found.sheet_names else "this cannot be imported"
    sentence = f"{place}: {cause}" if place else cause
    return f"{sentence[0].upper()}{sentence[1:]}{'.' * (not sentence.endswith('?'))}"
