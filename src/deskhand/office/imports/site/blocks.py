"""Cuts a page into headings, paragraphs, lists and tables, whatever tags it is laid out with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.html import Element, HtmlElement

from deskhand.office.imports.site.document import Document, parsed
from deskhand.office.imports.site.furniture import HEADINGS, remove_furniture, text_of
from deskhand.office.imports.site.scope import host_of

_TITLES = {*HEADINGS, "summary", "dt"}
_WHOLE = {*_TITLES, "p", "ul", "ol", "table", "pre", "blockquote"}
_BOXES = {"div", "section", "article", "main", "header", "aside", "form", "details", "dl", "dd", "center"}
_NOT_INLINE = {*_WHOLE, *_BOXES, "li", "figure", "figcaption", "address", "fieldset"}
_SENTENCE_END = re.compile(r"[.!?。！？](?:\s|$)")


@dataclass(frozen=True, eq=False)
class Block:
    element: HtmlElement
    text: str

    leads_to: tuple[str, ...]
    """Where it leads within the site, if it is little but links."""

    @property
    def is_heading(self) -> bool:
        return self.element.tag in _TITLES

    @property
    def is_label(self) -> bool:
        """A few words that are no sentence, such as a date or a count of votes."""
        return self.element.tag == "p" and len(self.text) < 80 and not _SENTENCE_END.search(self.text)


def blocks_of(page: Document) -> list[Block]:
    """In reading order. Their elements are of one tree, which is made afresh for each call."""
    root = parsed(page.html)
    remove_furniture(root)
    _flatten_layout(root)
    for line_break in root.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    return [
        Block(element, text, _leads_to(element, text, page.url))
        for element in _walk(root)
        if (text := text_of(element))
    ]


def _flatten_layout(root: HtmlElement) -> None:
    """Tables that place columns, and lists of whole sections or of teasers, become plain boxes."""
    for table in root.xpath(
        "//table[@role='presentation' or .//table or .//td//h1 or .//td//h2 or .//td//h3"
        " or count(.//tr) < 2 or not(.//tr/*[2]) or (not(.//th) and .//td[count(.//a) > 4 or count(p) > 2])]"
    ):
        for part in table.xpath(". | tbody | thead | tfoot | tr | */tr | tr/* | */tr/*"):
            part.tag = "div"
    for items in root.xpath(
        "//ul[not(ancestor::ol)][li//*[self::h2 or self::h3 or self::h4 or self::h5 or self::h6"
        " or self::details] or li/a/following-sibling::*[self::p or self::div]]"
    ):
        for part in items.xpath(". | li"):
            part.tag = "div"


def _walk(box: HtmlElement) -> Iterator[HtmlElement]:
    _wrap_loose_text(box)
    for child in list(box):
        if child.tag in _WHOLE and (child.tag == "h1" or child.find(".//h1") is None):
            yield child
        else:
            yield from _walk(child)


def _wrap_loose_text(box: HtmlElement) -> None:
    """Afterwards all of a box's text is within paragraphs or other blocks."""
    children, paragraph = list(box), Element("p")
    paragraph.text, box.text = box.text, None
    box.insert(0, paragraph)
    for child in children:
        if next(child.iter(*_NOT_INLINE), None) is None:
            paragraph.append(child)
        else:
            paragraph = Element("p")
            paragraph.text, child.tail = child.tail, None
            child.addnext(paragraph)
    for empty in [child for child in box if not child.text_content().strip()]:
        box.remove(empty)


def _leads_to(element: HtmlElement, text: str, url: str) -> tuple[str, ...]:
    is_list = element.tag in ("ul", "ol")
    # A link to the page itself is a heading's anchor or opens an answer, but a list of them is the contents.
    links = [
        link
        for link in element.xpath(".//a[@href] | ancestor::a[@href]")
        if link.get("href").startswith(("http://", "https://"))
        and _is_within(link.get("href"), url)
        and (is_list or link.get("href").partition("#")[0] != url)
    ]
    linked = sum(_letters(text_of(link)) for link in links)
    # In a menu or a trail, the page that is open is named without a link.
    is_menu = len(links) > 1 and not _SENTENCE_END.search(text.replace("?", "")) and element.tag != "table"
    is_trail = is_menu and not is_list and len(re.findall(r"\s[>›»/|·]\s", text)) >= len(links)
    least = 0 if is_trail else 0.75 if is_menu else 0.95
    return tuple(link.get("href") for link in links) if linked >= least * _letters(text) else ()


def _is_within(link: str, url: str) -> bool:
    return link.split("/")[2].removeprefix("www.") == host_of(url)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
