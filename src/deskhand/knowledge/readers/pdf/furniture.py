"""Tells headers, footers and page numbers from the text."""

import re
from collections import Counter

from deskhand.knowledge.readers.pdf.lines import Printed

_MOST_NUMBERS = 8


def without_furniture(pages: list[list[Printed]]) -> list[Printed]:
    times = Counter(
        shape
        for number, lines in enumerate(pages, 1)
        for shape in {shape for line in lines if line.is_in_margin for shape in _shapes(line, number)}
    )

    def is_furniture(line: Printed, number: int) -> bool:
        repeats = any(times[shape] >= max(2, len(pages) / 2) for shape in _shapes(line, number))
        return line.is_artifact or repeats or _numbers_page(line.text, number, len(pages))

    return [
        line
        for number, lines in enumerate(pages, 1)
        for line in lines
        if not (line.is_in_margin and is_furniture(line, number))
    ]


def _shapes(line: Printed, page: int) -> list[tuple[object, ...]]:
    """What would be the same on the next page: all of it, or all but a number that counts up."""
    text, look = line.text, (line.style, round(line.baseline))
    numbers = list(re.finditer(r"\d{1,6}", text))[-_MOST_NUMBERS:]
    counting = [(text[: each.start()], int(each[0]) - page, text[each.end() :]) for each in numbers]
    return [(*look, *parts) for parts in [(text,), *counting]]


def _numbers_page(line: str, number: int, pages: int) -> bool:
    """As "Page 1 of 1" does, and the line that a browser prints, though a single page repeats nothing."""
    return re.search(rf"^{number}$|(?:^|\s){number}(?: ?/ ?| of | de | sur ){pages}$", line) is not None
