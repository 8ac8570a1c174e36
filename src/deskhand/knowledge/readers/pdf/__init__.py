"""PDF has no structure, so headings are told by their type, and paragraphs and tables by their gaps."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

from deskhand.knowledge.readers.page import Page
from deskhand.knowledge.readers.pdf.furniture import without_furniture
from deskhand.knowledge.readers.pdf.ink import Style, inked_pages
from deskhand.knowledge.readers.pdf.lines import Printed, lines_of
from deskhand.knowledge.readers.plain import BOLD, Line, html, lines_to_html

_LEAST_GAP = 0.8
"""In ems. With less, the second line is in another column, or on another page."""

_NEW_PARAGRAPH = 1.3
"""The gap above its first line, against that between the lines of a paragraph."""

_LABEL = re.compile(r"\W|.*:|\(?\w{1,3}(?:[.)]\d{0,3}){1,5}")
"""A bullet, a number or a lead-in, after which a tab makes no table."""


def page(data: bytes) -> Page:
    with closing(inked_pages(data)) as pages:
        printed = without_furniture([lines_of(ink) for ink in pages])
    used: Counter[Style] = Counter()
    for line in printed:
        used[line.style] += len(line.text)
    body = max(used, key=used.__getitem__, default=(0, False))
    lines = list(_in_paragraphs(printed, body))
    larger = sorted({style for _, style in lines if style > body}, reverse=True)
    if not larger:
        return Page(html("\n".join(text for text, _ in lines)))
    levels = {style: BOLD if style[0] == body[0] else min(at, 6) for at, style in enumerate(larger, 1)}
    return Page(lines_to_html([Line(text, levels.get(style, 0)) for text, style in lines]))


def _in_paragraphs(lines: list[Printed], body: Style) -> Iterator[tuple[str, Style]]:
    """A table's rows become a list. An empty line stands for a gap, unless a sentence plainly goes on."""
    gaps = [(above.baseline - line.baseline) / max(line.style[0], 1) for above, line in pairwise(lines)]
    downward = sorted(gap for gap in gaps if gap > _LEAST_GAP)
    usual, is_row = downward[len(downward) // 4] if downward else 0, False
    for line, gap in zip(lines, [0, *gaps], strict=False):
        if (is_row or gap > usual * _NEW_PARAGRAPH) and not line.text[:1].islower():
            yield "", body
        is_row = len(line.cells) > 1 and line.style[0] <= body[0] and not _LABEL.fullmatch(line.cells[0])
        yield (f"- {' – '.join(line.cells)}", body) if is_row else (line.text, line.style)
