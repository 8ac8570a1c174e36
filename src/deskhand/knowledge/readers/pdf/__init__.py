"""PDF has no structure, so headings are told by their type and page furniture by its repeating."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

from deskhand.knowledge.readers.page import Page
from deskhand.knowledge.readers.pdf.ink import Style, inked_pages
from deskhand.knowledge.readers.pdf.lines import Printed, lines_of
from deskhand.knowledge.readers.plain import BOLD, Line, html, lines_to_html

_LEAST_GAP = 0.8
"""In ems. With less, the second line is in another column, or on another page."""

_NEW_PARAGRAPH = 1.3
"""The gap above its first line, against that between the lines of a paragraph."""


def page(data: bytes) -> Page:
    with closing(inked_pages(data)) as pages:
        lines = list(_in_paragraphs(_without_furniture([lines_of(ink) for ink in pages])))
    used: Counter[Style] = Counter()
    for text, style in lines:
        used[style] += len(text)
    body = max(used, key=used.__getitem__, default=(0, False))
    larger = sorted((style for style in used if style > body), reverse=True)
    if not larger:
        return Page(html("\n".join(text for text, _ in lines)))
    levels = {style: BOLD if style[0] == body[0] else min(at, 6) for at, style in enumerate(larger, 1)}
    return Page(lines_to_html([Line(text, levels.get(style, 0)) for text, style in lines]))


def _in_paragraphs(lines: list[Printed]) -> Iterator[tuple[str, Style]]:
    """With an empty line wherever the page has a gap, unless a sentence plainly goes on after it."""
    gaps = [(above.baseline - line.baseline) / max(line.style[0], 1) for above, line in pairwise(lines)]
    downward = sorted(gap for gap in gaps if gap > _LEAST_GAP)
    usual = downward[len(downward) // 4] if downward else 0
    for line, gap in zip(lines, [0, *gaps], strict=False):
        if gap > usual * _NEW_PARAGRAPH and not line.text[0].islower():
            yield "", line.style
        yield line.text, line.style


def _without_furniture(pages: list[list[Printed]]) -> list[Printed]:
    def shape(line: Printed) -> tuple[str, Style]:
        return re.sub(r"\d+", "#", line.text), line.style

    at_edges = Counter(
        each for lines in pages for each in {shape(line) for line in (*lines[:2], *lines[-2:])}
    )
    repeated = {each for each, times in at_edges.items() if times >= max(2, len(pages) / 2)}
    return [
        line
        for number, lines in enumerate(pages, 1)
        for at, line in enumerate(lines)
        if 2 <= at < len(lines) - 2
        or not (line.is_artifact or shape(line) in repeated or _numbers_page(line.text, number, len(pages)))
    ]


def _numbers_page(line: str, number: int, pages: int) -> bool:
    """As "Page 1 of 1" does, and the line that a browser prints, though a single page repeats nothing."""
    return (
        line.isdigit() or re.search(rf"(?:^|\s){number}(?: ?/ ?| of | de | sur ){pages}$", line) is not None
    )
