"""Regular expressions from a language's lists."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from deskhand.language.text import fold

NOTHING = "(?!)"

_DEEPEST = 10


def entries(listed: str) -> list[str]:
    return [each.strip() for each in listed.split(",") if each.strip()]


def any_of(expressions: Iterable[str], accents: str | None = None) -> str:
    """Matches whole plain words. Given `accents`, it also matches them as they are typed."""
    longest_first = sorted(expressions, key=len, reverse=True)
    if not longest_first:
        return NOTHING
    pattern = "|".join(re.escape(each).replace("\\ ", " ") for each in longest_first)
    return rf"\b(?:{pattern if accents is None else pattern.translate(_as_typed(accents))})\b"


def with_parts(patterns: Sequence[str], parts: Mapping[str, str]) -> re.Pattern[str]:
    """Any of some patterns, in which <name> stands for one of the parts."""
    pattern = "|".join(patterns) or NOTHING
    for _ in range(_DEEPEST):
        pattern, filled = re.subn(r"<(\w+)>", lambda part: f"(?:{parts[part[1]]})", pattern)
        if not filled:
            return re.compile(rf"\b(?:{pattern.replace(chr(10), '')})\b")
    raise RecursionError


@cache
def _as_typed(accents: str) -> dict[int, str]:
    letters = {fold(each) for each in accents if len(fold(each)) == 1}
    classes = {
        ord(letter): f"[{letter}{''.join(each for each in accents if fold(each) == letter)}]"
        for letter in letters
    }
    return classes | {ord(" "): r"[ '’\xa0-]"}
