"""Reads a page's letters as lines, as the eye does."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from deskhand.knowledge.readers.markings import RAISED
from deskhand.knowledge.readers.pdf.ink import Ink, Letter, Style

# All are in ems.
_LOWEST_STRIKE, _HIGHEST_STRIKE, _MOST_OVERHANG = 0.12, 0.6, 2.5
_INTO_A_LETTER, _LEAST_RAISED, _MOST_RAISED, _WIDEST_LETTER = 0.15, 0.15, 0.6, 1.5

_MOST_POINTS_BELOW = 20


class Printed(NamedTuple):
    text: str

    style: Style
    """The plainest type in it: one bold word does not make a heading."""

    baseline: float
    is_artifact: bool


def lines_of(ink: Ink) -> list[Printed]:
    struck = set(_struck_out(ink))
    kept = ([letter for letter in line if letter not in struck] for line in _broken(ink.letters))
    return [_printed(line) for line in kept if any(letter.text.strip() for letter in line)]


def _struck_out(ink: Ink) -> Iterator[Letter]:
    """A rule that runs on past the words is a divider, which lies hidden behind them."""
    upward = sorted((each for each in ink.letters if each.text.strip()), key=lambda each: each.baseline)
    baselines = [each.baseline for each in upward]
    for left, right, height in ink.rules:
        below = upward[bisect_left(baselines, height - _MOST_POINTS_BELOW) : bisect_left(baselines, height)]
        crossed = [
            each
            for each in below
            if _LOWEST_STRIKE * each.style[0] < height - each.baseline < _HIGHEST_STRIKE * each.style[0]
            and left < each.left + _INTO_A_LETTER * each.style[0] < right
        ]
        lefts = [each.left for each in crossed]
        if crossed and max(min(lefts) - left, right - max(lefts)) < _MOST_OVERHANG * crossed[0].style[0]:
            yield from crossed


def _broken(letters: list[Letter]) -> Iterator[list[Letter]]:
    """PDFium also breaks a line at a raised or lowered letter, where it goes on."""
    line: list[Letter] = []
    last, has_ended = None, False
    for letter in letters:
        if letter.text in "\r\n":
            has_ended = True
            continue
        if letter.text.strip():
            if has_ended and not (last and _is_beside(last, letter)):
                yield line
                line = []
            elif has_ended and last and last.style < letter.style:
                line.append(Letter(" "))
            last, has_ended = letter, False
        line.append(letter)
    yield line


def _is_beside(one: Letter, other: Letter) -> bool:
    small, large = sorted((one.style[0], other.style[0]))
    is_level = abs(other.baseline - one.baseline) < _MOST_RAISED * large
    return small < large and is_level and 0 < other.left - one.left < _WIDEST_LETTER * large


def _printed(line: list[Letter]) -> Printed:
    raised = set(_raised(line))
    text = "".join(letter.text.translate(RAISED) if letter in raised else letter.text for letter in line)
    level = [letter for letter in line if letter.text.strip() and letter not in raised]
    return Printed(
        # PDFium gives an emoji as its two halves.
        " ".join(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").split()),
        min(letter.style for letter in level),
        level[-1].baseline,
        all(letter.is_artifact for letter in level),
    )


def _raised(line: list[Letter]) -> Iterator[Letter]:
    """The small letters that hang on the top of a word's end."""
    base = Letter(" ")
    for letter in line:
        size = base.style[0]
        if letter.style[0] < size and letter.baseline - base.baseline > _LEAST_RAISED * size:
            yield letter
        else:
            base = letter
