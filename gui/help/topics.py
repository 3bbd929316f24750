"""The manual's Markdown files, in the order of its front page."""

import re
from dataclasses import dataclass
from pathlib import Path

from noisycoin.model.files.disk import RESOURCES

DOCS = RESOURCES.parent / "docs"
FRONT_PAGE = "README.md"


def _searchable(text: str) -> str:
    return " ".join(text.casefold().split())


@dataclass(frozen=True)
class Topic:
    path: Path
    title: str
    markdown: str

    def mentions(self, phrase: str) -> bool:
        return _searchable(phrase) in _searchable(re.sub(r"[*`]", "", self.markdown))


def _topic(path: Path) -> Topic:
    markdown = path.read_text("utf-8")
    heading = re.search(r"^#+ +(.+)", markdown, re.MULTILINE)
    return Topic(path, heading[1].replace("`", "").strip() if heading else path.stem, markdown)


def topics_in(folder: Path) -> list[Topic]:
    """The front page, what it links to, and then the rest."""
    topics = {path: _topic(path) for path in sorted(folder.rglob("*.md"))}
    front = topics.get(folder / FRONT_PAGE)
    linked = re.findall(r"\]\(([^)#\s]+)", front.markdown) if front else []
    order = dict.fromkeys([*(folder / name for name in (FRONT_PAGE, *linked)), *topics])
    return [topics[path] for path in order if path in topics]
