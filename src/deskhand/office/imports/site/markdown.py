"""Writes an article's blocks as Markdown, which the desk reads back as the same words."""

import re
from itertools import groupby

from bs4 import BeautifulSoup
from lxml import html
from markdownify import MarkdownConverter

from deskhand.knowledge.readers.markings import settle_markings
from deskhand.language.text import printable
from deskhand.office.imports.site.blocks import Block
from deskhand.office.imports.site.scope import linkable

_ANCHOR_MARKS = {"", "#", "¶", "§", "🔗", "\u200b"}


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        """Braces in the text would be read back as a template's tags."""
        escaped: str = super().escape(text, parent_tags)  # type: ignore[misc]
        return escaped.replace("{", "&#123;")


_CONVERTER = _Converter(
    bullets="-", heading_style="atx", escape_misc=True, autolinks=False, wrap=True, wrap_width=None
)


def to_markdown(blocks: list[Block], url: str) -> str:
    parts = []
    for fold, inside in groupby(blocks, _fold):
        text = "\n\n".join(filter(None, (_converted(block, url) for block in inside)))
        # Markdown cannot say where a folded answer ends and the article goes on.
        parts.append(text if fold is None else f"<details>\n\n{text}\n\n</details>")
    return printable("\n\n".join(parts))


def _fold(block: Block) -> html.HtmlElement | None:
    """The outermost accordion that a block is in."""
    folds = block.element.xpath("ancestor::*[self::details or contains(@class, 'accordion')]")
    return folds[0] if folds else None


def _converted(block: Block, url: str) -> str:
    element = block.element
    if element.tag in ("summary", "dt"):
        element.tag = "h6"
    for link in element.xpath(".//a"):
        _tidy_link(link, url)
    soup = BeautifulSoup(html.tostring(element, encoding="unicode", with_tail=False), "html.parser")
    settle_markings(soup)
    return _CONVERTER.convert_soup(soup).strip()


def _tidy_link(link: html.HtmlElement, url: str) -> None:
    address = link.get("href", "")
    if link.text_content().strip() in _ANCHOR_MARKS:
        link.drop_tree()
    elif address.partition("#")[0] == url or not re.match(r"https?://|mailto:|tel:", address):
        link.drop_tag()
    else:
        link.attrib.clear()
        link.set("href", re.sub(r"\s", "%20", linkable(address)))
