"""Reads a page's letters as lines, as the eye does."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from deskhand.knowledge.readers.pdf.ink import Ink, Letter, Style
from deskhand.sheets.cells import RAISED

# All are in ems.
_LOWEST_STRIKE, _HIGHEST_STRIKE, _MOST_OVERHANG = 0.12, 0.6, 2.5
_INTO_A_LETTER, _LEAST_RAISED, _MOST_RAISED, _WIDEST_LETTER = 0.15, 0.15, 0.6, 1.5

_NEXT_CELL = 2.2

_MOST_POINTS_BELOW = 20
_MARGIN = 1 / 8
"""Of a page's height."""

_Word = list[Letter]


class Printed(NamedTuple):
    cells: list[str]
    """Several where wide gaps part it, as in a table."""

    style: Style
    """The plainest type in it: one bold word does not make a heading."""

    baseline: float
    is_artifact: bool
    is_in_margin: bool

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def lines_of(page: Ink) -> list[Printed]:
    struck = set(_struck_out(page))
    standing = (line for line in _broken(page.letters) if _ink_in(set(line) - struck))
    return [_printed(_from_the_left(line), struck, page) for line in standing]


def _ink_in(letters: Iterable[Letter]) -> list[Letter]:
    return [letter for letter in letters if not letter.text.isspace()]


def _struck_out(ink: Ink) -> Iterator[Letter]:
    """A rule that runs on past the words is a divider, which lies hidden behind them."""
    upward = sorted(_ink_in(ink.letters), key=lambda each: each.baseline)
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
            elif has_ended and last and last.style < letter.style and letter.text.isalnum():
                line.append(Letter(" "))
            last, has_ended = letter, False
        line.append(letter)
    yield line


def _is_beside(one: Letter, other: Letter) -> bool:
    small, large = sorted((one.style[0], other.style[0]))
    is_level = abs(other.baseline - one.baseline) < _MOST_RAISED * large
    return small < large and is_level and 0 < other.left - one.left < _WIDEST_LETTER * large


def _from_the_left(line: list[Letter]) -> list[_Word]:
    """Its words. A program may draw them in any order, such as a form's boxes before their labels."""
    words = [list(word) for is_gap, word in groupby(line, lambda each: each.text.isspace()) if not is_gap]
    is_level = all(abs(one[0].baseline - other[0].baseline) < 1 for one, other in pairwise(words))
    reads_leftward = any(bidirectional(word[0].text) in ("R", "AL") for word in words)
    return sorted(words, key=lambda word: word[0].left) if is_level and not reads_leftward else words


def _printed(words: list[_Word], struck: set[Letter], page: Ink) -> Printed:
    raised = {letter for word in words for letter in _raised(word)}
    level = [letter for word in words for letter in word if letter not in raised]
    cells = [
        " ".join(filter(None, (_spelt(word, struck, raised) for word in cell))) for cell in _in_cells(words)
    ]
    baseline, margin = level[-1].baseline, (page.top - page.bottom) * _MARGIN
    return Printed(
        [cell for cell in cells if cell],
        min(letter.style for letter in level),
        baseline,
        is_artifact=all(letter.is_artifact for letter in level),
        is_in_margin=not page.bottom + margin < baseline < page.top - margin,
    )


def _in_cells(words: list[_Word]) -> list[list[_Word]]:
    """A wide gap before a small letter is only a justified line's."""
    cells = [words[:1]]
    for before, word in pairwise(words):
        first = word[0]
        if first.left - before[-1].left > _NEXT_CELL * first.style[0] and not first.text.islower():
            cells.append([])
        cells[-1].append(word)
    return cells


def _spelt(word: _Word, struck: set[Letter], raised: set[Letter]) -> str:
    kept = (each for each in word if each not in struck)
    text = "".join(each.text.translate(RAISED) if each in raised else each.text for each in kept)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # An emoji comes in two halves.


def _raised(word: _Word) -> Iterator[Letter]:
    """The small letters that hang on the top of a word's end."""
    base = word[0]
    for letter in word:
        size = base.style[0]
        if letter.style[0] < size and letter.baseline - base.baseline > _LEAST_RAISED * size:
            yield letter
        else:
            base = letter
