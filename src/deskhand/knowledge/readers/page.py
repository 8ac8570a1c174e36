"""Finds the article in a page of HTML, and parts it into sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

from bs4 import BeautifulSoup
from bs4.element import Comment, Doctype, NavigableString, PageElement, Tag

from deskhand.core.source import Source
from deskhand.knowledge.article import Article, Section
from deskhand.knowledge.readers.blocks import Heading, block, is_navigation, join_lists, table, text_of
from deskhand.knowledge.readers.links import complete_links, own_address
from deskhand.knowledge.readers.markings import settle_markings
from deskhand.knowledge.readers.plain import is_in_capitals
from deskhand.language.text import printable

_NOT_CONTENT = (
    "head, script, style, noscript, template, svg, iframe, nav, footer, select, img, [role=navigation], "
    "[role=banner], [role=contentinfo], [role=search], [role=dialog], body > header, body > aside, "
    ".headerlink"
)
_FURNITURE = re.compile(
    r"cookie-?(banner|notice|consent|bar)|breadcrumb|^sidebar$|^toc$|^site-?(head|foot)er|votes"
)
_INLINE = {
    *("a", "abbr", "b", "bdi", "big", "br", "cite", "code", "data", "dfn", "em", "font", "i", "ins", "kbd"),
    *("mark", "q", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_BLOCKS = {"p", "ul", "ol", "pre", "blockquote"}
_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7, "dt": 7}
_FACT = re.compile(r"\d{3}|\w@\w")
_BOLD_LEVEL = 8
_LONGEST_HEADING = 120


@dataclass(frozen=True)
class Page:
    html: str
    title: str = ""
    url: str = ""
    """As written, so perhaps only a path within its site."""

    questions: tuple[str, ...] = ()
    language: str = ""


def to_article(page: Page, path: str, base_url: str) -> Article | None:
    soup = BeautifulSoup(page.html, "lxml")
    tab_title = re.split(r" [|–—] ", text_of(soup.title))[0] if soup.title else ""
    tagged = str(soup.html.get("lang") or soup.html.get("xml:lang") or "") if soup.html else ""
    content, url = _content(soup), own_address(page.url, base_url)
    settle_markings(content)
    complete_links(content, url, base_url)
    items = _without_empty_headings(list(_walk(content)))
    title = page.title
    first = items[0] if items else None
    # Several headings of one rank are sections, and the first of them is no title for the rest.
    is_alone = (
        isinstance(first, Heading)
        and sum(isinstance(i, Heading) and 0 < i.level <= first.level for i in items) == 1
    )
    if isinstance(first, Heading) and (first.text == title or (not title and is_alone)):
        title, items = first.text, items[1:]
    title = title or tab_title or re.sub(r"[-_\s]+", " ", PurePosixPath(path).stem).strip().capitalize()
    sections = tuple(_sections(items))
    source = Source(path, printable(title), url)
    return Article(source, sections, page.questions, page.language, tagged) if sections else None


def _without_empty_headings(items: list[Heading | str]) -> list[Heading | str]:
    """A line in bold with nothing under it is the title if it comes first, and otherwise just a line.

    So is any heading with nothing under it that gives a number or an address: "Call 0800 123 456".
    """

    def reread(at: int, item: Heading | str, after: Heading | str) -> Heading | str:
        if not (isinstance(item, Heading) and isinstance(after, Heading)):
            return item
        if item.level != _BOLD_LEVEL:
            return item.text if at and after.level <= item.level and _FACT.search(item.text) else item
        if after.level > _BOLD_LEVEL or (item.text.endswith((":", "?")) and at):
            return item
        return Heading(1, item.text) if at == 0 and after.text else item.text

    return [reread(at, *pair) for at, pair in enumerate(pairwise([*items, Heading(0, "")]))]


def _content(soup: BeautifulSoup) -> Tag:
    furniture = [tag for tag in soup.find_all(True) if tag.name != "body" and _is_furniture(tag)]
    for tag in (*soup.select(_NOT_CONTENT), *furniture):
        tag.extract()
    for remark in soup.find_all(string=lambda text: isinstance(text, Comment | Doctype)):
        remark.extract()
    articles = soup.find_all("article")
    return articles[0] if len(articles) == 1 else soup.select_one("main, [role=main]") or soup


def _is_furniture(tag: Tag) -> bool:
    return any(_FURNITURE.search(str(name)) for name in (*tag.get_attribute_list("class"), tag.get("id", "")))


def _walk(container: Tag) -> Iterator[Heading | str]:
    """A container's headings and blocks, in reading order."""
    loose: list[PageElement] = []
    for child in [*container.children, None]:
        if isinstance(child, NavigableString) or (isinstance(child, Tag) and child.name in _INLINE):
            loose.append(child)
            continue
        if any(each.get_text().strip() for each in loose):
            paragraph = Tag(name="p")
            paragraph.extend(loose)
            yield from _element(paragraph)
        loose = []
        if isinstance(child, Tag):
            yield from _element(child)


def _element(tag: Tag) -> Iterator[Heading | str]:
    text = text_of(tag) if tag.name in _LEVELS or tag.name == "p" else ""
    if tag.name in _LEVELS:
        yield from [Heading(_LEVELS[tag.name], text)] if text else []
    elif text and _stands_out(tag, text):
        below = tag.find_next_sibling()
        yield from [] if below and is_navigation(below) else [Heading(_BOLD_LEVEL, text)]
    elif tag.name == "table":
        yield from table(tag)
    elif tag.name in _BLOCKS:
        yield from [made] if not is_navigation(tag) and (made := block(tag)) else []
    else:
        inside = list(_walk(tag))
        yield from inside
        # What follows an accordion is no longer under the accordion's heading.
        folds = tag.name == "details" or any(
            "accordion" in str(name) for name in tag.get_attribute_list("class")
        )
        if folds and len(inside) > 1 and isinstance(inside[0], Heading):
            yield Heading(inside[0].level, "")


def _stands_out(paragraph: Tag, text: str) -> bool:
    bold = " ".join(text_of(each) for each in paragraph.find_all(["b", "strong"]))
    return (
        (bold == text or is_in_capitals(text))
        and len(text) <= _LONGEST_HEADING
        and not text.endswith((".", "!"))
    )


def _sections(items: list[Heading | str]) -> Iterator[Section]:
    above: list[Heading] = []
    blocks: list[str] = []
    for item in [*items, Heading(0, "")]:
        if isinstance(item, str):
            blocks.append(printable(item))
            continue
        # A lead-in whose list was only navigation introduces nothing.
        if blocks and blocks[-1].endswith(":") and "\n" not in blocks[-1] and len(blocks[-1]) < 80:
            blocks.pop()
        if blocks:
            yield Section(
                tuple(printable(each.text) for each in above if each.text), tuple(join_lists(blocks))
            )
        above, blocks = [*(each for each in above if each.level < item.level), item], []
