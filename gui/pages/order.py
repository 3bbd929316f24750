"""How the pages are grouped in the row of tabs, and numbered for the keyboard."""

from noisycoin.model.blocks.scenario import PAGE_TITLES, PageName

_TAUGHT = ("bayes-rule", "one-toss", "many-tosses", "spike-and-slab", "denoising", "wrong-model")
_PRACTICAL = ("prevalence", "items")
_NUMBERED = (
    "denoising", "bayes-rule", "one-toss", "many-tosses", "wrong-model", "items", "spike-and-slab",
)  # fmt: skip


def _ordered(names: list[PageName], first: tuple[str, ...]) -> list[PageName]:
    """Those in `first` in its order, and then any others."""
    return sorted(names, key=lambda name: (*first, name).index(name))


GROUPS = {
    "Learn, in order": _ordered([name for name in PAGE_TITLES if name not in _PRACTICAL], _TAUGHT),
    "Your data": _ordered([name for name in PAGE_TITLES if name in _PRACTICAL], _PRACTICAL),
}
"""The first is in the order of the lessons."""
SHORTCUTS = {
    name: f"Ctrl+{number}" for number, name in enumerate(_ordered([*PAGE_TITLES], _NUMBERED), 1)
}
"""A page keeps its number wherever its tab goes."""
