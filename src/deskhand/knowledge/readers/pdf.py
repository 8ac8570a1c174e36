"""PDF has no structure, so headings are told by their type and page furniture by its repeating."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

from deskhand.errors import InputError
from deskhand.knowledge.readers.page import Page
from deskhand.knowledge.readers.plain import BOLD, Line, html, lines_to_html

_MOST_PAGES = 1000
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}

Style = tuple[float, bool]
"""Size, and whether it is bold."""


def page(data: bytes) -> Page:
    from pypdf import PdfReader

    # It narrates every flaw that it works around, and the desk names a file that really is unreadable.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError("it has a password. Save a copy without one.")
    if len(reader.pages) > _MOST_PAGES:
        raise InputError(f"it has more than {_MOST_PAGES:,} pages. Split it.")
    lines = _without_furniture([_lines(each) for each in reader.pages])
    used: Counter[Style] = Counter()
    for text, style in lines:
        used[style] += len(text)
    body = max(used, key=used.__getitem__, default=(0, False))
    larger = sorted((style for style in used if style > body), reverse=True)
    if not larger:
        return Page(html("\n".join(text for text, _ in lines)))
    levels = {style: BOLD if style[0] == body[0] else min(at, 6) for at, style in enumerate(larger, 1)}
    return Page(lines_to_html([Line(text, levels.get(style, 0)) for text, style in lines]))


def _lines(pdf_page: Any) -> list[tuple[str, Style]]:
    """Each line, with the plainest type in it: one bold word does not make a heading."""
    lines: list[list[tuple[str, Style]]] = [[]]

    def see(text: str, page_matrix: Sequence[float], matrix: Sequence[float], font: Any, size: float) -> None:
        scale = math.hypot(*matrix[2:4]) * math.hypot(*page_matrix[2:4])
        style = round(size * scale), "bold" in str((font or {}).get("/BaseFont", "")).lower()
        first, *rest = text.translate(_LIGATURES).split("\n")
        lines[-1].append((first, style))
        lines.extend([(part, style)] for part in rest)

    pdf_page.extract_text(visitor_text=see)
    return [
        (
            " ".join("".join(text for text, _ in runs).split()),
            min(style for text, style in runs if text.strip()),
        )
        for runs in lines
        if any(text.strip() for text, _ in runs)
    ]


def _without_furniture(pages: list[list[tuple[str, Style]]]) -> list[tuple[str, Style]]:
    def shape(line: tuple[str, Style]) -> tuple[str, Style]:
        return re.sub(r"\d+", "#", line[0]), line[1]

    at_edges = Counter(
        each for lines in pages for each in {shape(line) for line in (*lines[:2], *lines[-2:])}
    )
    repeated = {each for each, times in at_edges.items() if times >= max(2, len(pages) / 2)}
    return [
        line
        for number, lines in enumerate(pages, 1)
        for at, line in enumerate(lines)
        if 2 <= at < len(lines) - 2
        or not (shape(line) in repeated or _numbers_page(line[0], number, len(pages)))
    ]


def _numbers_page(line: str, number: int, pages: int) -> bool:
    """As "Page 1 of 1" does, and the line that a browser prints, though a single page repeats nothing."""
    return (
        line.isdigit() or re.search(rf"(?:^|\s){number}(?: ?/ ?| of | de | sur ){pages}$", line) is not None
    )
