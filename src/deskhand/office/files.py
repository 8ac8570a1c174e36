"""Names for the files that a desk adds to its folder."""

from collections.abc import Collection
from itertools import chain, count

from deskhand.language.text import words

_LONGEST_STEM = 60


def stem_for(title: str, otherwise: str) -> str:
    """A file's name, made of nothing but a title's letters and digits."""
    stem = "-".join(filter(str.isalnum, words(title)))
    return stem.encode()[:_LONGEST_STEM].decode(errors="ignore").strip("-") or otherwise


def unused(path: str, taken: Collection[str]) -> str:
    """The path, with a number before its suffix if it needs one."""
    stem, _, suffix = path.rpartition(".")
    numbered = (f"{stem}-{number}.{suffix}" for number in count(2))
    return next(each for each in chain([path], numbered) if each not in taken)
