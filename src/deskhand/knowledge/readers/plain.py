"""Finds the headings, paragraphs and steps in text that has no markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

_ITEM = re.compile(r"(?:(\d{1,3})[.)]|[-*•▪◦·–\x7f\uf0b7])\s+")
_QUESTION = re.compile(r"(?:Q|Question)\s*\d*[:.]\s+", re.I)
_ANSWER = re.compile(r"(?:A|Answer)\s*\d*:\s+", re.I)
_RULE = re.compile(r"[=\-_*~]{3,}")
_LONGEST_HEADING = 70

BOLD = 7
"""The level of a line that is only bold, and may as well be a warning as a heading."""


@dataclass(frozen=True)
class Line:
    text: str
    heading: int = 0
    """Its level, where the file shows it to be a heading."""


def html(text: str) -> str:
    lines = [line.strip() for line in text.split("\n")]
    around = zip(["", *lines], lines, [*lines[1:], ""], strict=False)
    levels = [_level(before, line, after) for before, line, after in around]
    written = [at for at, line in enumerate(lines) if line and not _RULE.fullmatch(line)]
    if written and levels[written[0]] and not lines[written[0]].endswith("?"):
        levels[written[0]] = 1
    # With nothing under it, a short line is no heading: "No returns on sale items".
    for at, below in zip_longest(written, written[1:]):
        is_bare = levels[at] == 2 and (below is None or levels[below] == 2)
        if is_bare and not (lines[at].endswith("?") or lines[at].startswith("#")):
            levels[at] = 0
    return lines_to_html(
        [Line(line.lstrip("# ") if level else line, level) for line, level in zip(lines, levels, strict=True)]
    )


def lines_to_html(lines: Sequence[Line]) -> str:
    return "\n".join(_tagged(line) for line in _unwrapped(lines))


def is_in_capitals(line: str) -> bool:
    """As a heading is typed, and a code or a postcode is not."""
    return line.isupper() and len(line) > 3 and not re.search(r"[\d:_]", line.rstrip(":"))


def _level(before: str, line: str, after: str) -> int:
    if _QUESTION.match(line):
        return 3
    is_short = 0 < len(line) <= _LONGEST_HEADING and not line.endswith((".", ",", ":", ";", "!", "-"))
    if (
        not is_short
        or (before and not is_in_capitals(line))
        or _ITEM.match(line)
        or _RULE.fullmatch(line)
        or ": " in line
    ):
        return 0
    # A short line on top of a paragraph is a heading, unless the sentence simply runs on below it.
    return 2 if not after or (not after[0].islower() and (len(line) < 50 or line.endswith("?"))) else 0


def _unwrapped(lines: Sequence[Line]) -> Iterator[Line]:
    """Joins the lines that only the width of a page has parted."""
    width = max((len(line.text) for line in lines if not line.heading), default=0)
    held, last = Line(""), ""
    for line in lines:
        text = "" if _RULE.fullmatch(line.text) else line.text
        starts_anew = (
            _ITEM.match(text) or _QUESTION.match(text) or _ANSWER.match(text) or line.heading != held.heading
        )
        is_hyphenated = re.search(r"\w-$", last) is not None
        is_full = len(last) > 0.7 * width and not (_ITEM.match(held.text) and last.endswith("."))
        ran_on = text[:1].islower() or is_hyphenated or is_full
        if held.text and text and ran_on and not starts_anew:
            held = Line(("" if is_hyphenated else " ").join((held.text, text)), held.heading)
        else:
            yield from [held] if held.text else []
            held = Line(text, line.heading)
        last = text
    yield from [held] if held.text else []


def _tagged(line: Line) -> str:
    text = _ANSWER.sub("", line.text, count=1) if _ANSWER.match(line.text) else line.text
    if asked := _QUESTION.match(text):
        return f"<h3>{escape(text[asked.end() :])}</h3>"
    if line.heading == BOLD:
        return f"<p><b>{escape(text)}</b></p>"
    if line.heading:
        return f"<h{line.heading}>{escape(text)}</h{line.heading}>"
    if item := _ITEM.match(text):
        inside = f"<li>{escape(text[item.end() :])}</li>"
        return f'<ol start="{item[1]}">{inside}</ol>' if item[1] else f"<ul>{inside}</ul>"
    return f"<p>{escape(text)}</p>"
