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
    is_listed: bool
    """Whether the front page links to it. The rest are for developers, and open only by a link."""

    def mentions(self, phrase: str) -> bool:
        return _searchable(phrase) in _searchable(re.sub(r"[*`]", "", self.markdown))


def _topic(path: Path, is_listed: bool) -> Topic:
    markdown = path.read_text("utf-8")
    heading = re.search(r"^#+ +(.+)", markdown, re.MULTILINE)
    title = heading[1].replace("`", "").strip() if heading else path.stem
    return Topic(path, title, markdown, is_listed)


def topics_in(folder: Path) -> list[Topic]:
    """The front page, what it links to, and then the rest."""
    paths, front = sorted(folder.rglob("*.md")), folder / FRONT_PAGE
    linked = re.findall(r"\]\(([^)#\s]+)", front.read_text("utf-8")) if front in paths else []
    listed = [front, *(folder / name for name in linked)]
    order = dict.fromkeys([*listed, *paths])
    return [_topic(path, path in listed) for path in order if path in paths]
