"""What a page gives to the report."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Section:
    """A page's part of the report."""

    title: str
    values: dict[str, Any]
    """Top-level keys of the JSON report. Infinities become null there."""
    lines: list[str] = field(default_factory=list)
    """The same in words, for the text report."""
