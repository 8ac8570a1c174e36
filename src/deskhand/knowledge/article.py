"""A help article, in the one form that every kind of file is read into."""

import re
from dataclasses import dataclass

from deskhand.core.source import Source

LIST_ITEM = re.compile(r"(?:-|\d+\.) ")


@dataclass(frozen=True)
class Section:
    headings: tuple[str, ...]
    """The headings that it stands under, outermost first, without the article's title."""

    blocks: tuple[str, ...]
    """Clean Markdown. A block is a paragraph, or a whole list, table, quotation or piece of code."""


@dataclass(frozen=True)
class Article:
    source: Source
    sections: tuple[Section, ...]
    questions: tuple[str, ...] = ()
    """Other ways to ask what the title asks, from `questions` in the front matter and the file's name."""

    language: str = ""
    """The one that its author gave, in the front matter or a table's column."""

    tagged: str = ""
    """The one in `<html lang>`, which is as often the theme's as the article's."""
