"""Turns a paragraph, list or table into Markdown that is fit to send to a customer."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from textwrap import indent

from bs4 import Tag
from markdownify import MarkdownConverter

from deskhand.knowledge.article import LIST_ITEM
from deskhand.knowledge.readers.links import INWARD
from deskhand.sheets import places

QUESTION_AND_ANSWER = {
    "question": ["q", "title", "faq", "subject"],
    "answer": ["a", "body", "content", "response", "reply", "text"],
}

_WEB_LINK = re.compile(r"https?://", re.I)
_LATER_STEP = re.compile(r"(?!1\.)\d+\. ")
_MOST_BETWEEN_STEPS = 4
_WIDEST_SPAN = 50
_MARKDOWN = MarkdownConverter(bullets="-", escape_asterisks=False, escape_underscores=False, autolinks=False)


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


def text_of(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def is_navigation(tag: Tag) -> bool:
    """Whether a list holds only links, most within its own site, as "related articles" and contents do."""
    links = tag.find_all("a", href=True)
    linked = sum(len(text_of(link)) + 1 for link in links)
    is_inward = 2 * sum(link.has_attr(INWARD) for link in links) > len(links)
    return tag.name in ("ul", "ol") and is_inward and linked >= 0.95 * len(text_of(tag))


def block(tag: Tag) -> str:
    for link in tag.find_all("a"):
        _tidy_link(link)
    for heading in tag.find_all(re.compile(r"^h\d$")):
        heading.name = "p"
    if tag.name != "pre":
        for text in tag.find_all(string=True):
            if "\n" in text and not text.find_parent("pre"):
                text.replace_with(re.sub(r"\s+", " ", text))
    made: str = _MARKDOWN.convert_soup(tag).replace("\xa0", " ").strip("\n")
    return re.sub(r"\n\s*\n", "\n", made).strip() if tag.name in ("ul", "ol") else made.strip()


def table(tag: Tag) -> Iterator[Heading | str]:
    """A table as a list with a row on each line, which a narrow chat window can show."""
    rows = list(_rows(tag))
    header = [text_of(cell) for cell in rows[0]] if rows else []
    if len(at := places(header, QUESTION_AND_ANSWER)) == 2:
        for row in (row for row in rows[1:] if len(row) == len(header)):
            yield from (Heading(9, text_of(row[at["question"]])), _cell(row[at["answer"]]))
        yield Heading(9, "")
        return
    has_header = len(rows) > 1 and (len(header) > 2 or all(cell.name == "th" for cell in rows[0]))
    lines = [
        _row([" ".join(_cell(cell).split()) for cell in row], header if has_header else [])
        for row in rows[has_header:]
    ]
    if any(lines):
        yield "\n".join(filter(None, lines))


def join_lists(blocks: Sequence[str]) -> list[str]:
    """Makes one block of steps that a note, a picture or careless indenting has split."""
    joined: list[str] = []
    for made in blocks:
        starts = [at for at, each in enumerate(joined) if re.match(r"\d+\. ", each)]
        follows_step = bool(starts) and starts[-1] == len(joined) - 1
        if starts and _LATER_STEP.match(made) and len(joined) - starts[-1] <= _MOST_BETWEEN_STEPS:
            first, *between = joined[starts[-1] :]
            joined[starts[-1] :] = ["\n".join([first, *(indent(each, "   ") for each in between), made])]
        elif follows_step and made.startswith("- "):
            joined[-1] += "\n" + indent(made, "   ")
        elif joined and made.startswith("- ") and LIST_ITEM.match(joined[-1]):
            joined[-1] += "\n" + made
        else:
            joined.append(made)
    return joined


def _rows(table: Tag) -> Iterator[list[Tag]]:
    """A cell that spans rows is in each, and one that spans columns leaves the others empty."""
    hanging: dict[int, tuple[int, Tag]] = {}
    for number, tr in enumerate(table.find_all("tr")):
        own = deque(_columns(tr.find_all(["td", "th"], recursive=False)))
        above = {column: cell for column, (end, cell) in hanging.items() if end > number}
        row: list[Tag] = []
        while own or len(row) in above:
            if len(row) in above:
                row.append(copy(above[len(row)]))
                continue
            if (rows := _span(own[0], "rowspan")) > 1:
                hanging[len(row)] = number + rows, copy(own[0])
            row.append(own.popleft())
        if row:
            yield row


def _columns(cells: Sequence[Tag]) -> Iterator[Tag]:
    """A cell alone in its row is a title, and would pass for a header if it filled the columns."""
    for cell in cells:
        yield cell
        rows = {"rowspan": str(_span(cell, "rowspan"))}
        for _ in range(1, _span(cell, "colspan") if len(cells) > 1 else 1):
            yield Tag(name=cell.name, attrs=rows)


def _span(cell: Tag, direction: str) -> int:
    written = re.match(r"\s*(\d{1,4})", str(cell.get(direction, "")))
    return min(int(written[1]), _WIDEST_SPAN) if written else 1


def _cell(cell: Tag) -> str:
    cell.name = "div"
    return block(cell.extract())


def _row(cells: list[str], header: list[str]) -> str:
    names = [*header, *[""] * len(cells)]
    rest = [
        f"{name}: {cell}" if name else cell for name, cell in zip(names[1:], cells[1:], strict=False) if cell
    ]
    first = cells[0].strip("*")
    if not rest:
        return f"- {first}" if first else ""
    return f"- **{first}** – {'; '.join(rest)}" if first else f"- {'; '.join(rest)}"


def _tidy_link(link: Tag) -> None:
    """Only a full web address still leads anywhere from a chat."""
    address, text = str(link.get("href", "")), text_of(link)
    scheme, _, target = address.partition(":")
    if scheme in ("mailto", "tel") and not re.search(r"[@\d]", text):
        link.append(f" ({target.partition('?')[0]})")
    if _WEB_LINK.match(address) and text and address.rstrip("/") != text.rstrip("/"):
        link.attrs = {"href": address}
    else:
        link.unwrap()
