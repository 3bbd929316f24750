"""How long work reports progress and is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share of the work done. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """Nobody wants the result any longer."""


def ignore_progress(share: float) -> None:
    """The `Progress` of callers who just wait."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one part of some work."""
    return lambda share: progress(start + share * (end - start))
