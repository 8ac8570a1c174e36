"""One language: its phrases, and the word lists by which code reads it."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from Stemmer import Stemmer

from deskhand.language.phrases import Phrasebook
from deskhand.language.text import words


class Language:
    def __init__(self, code: str = "en", phrases: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        """`phrases` are a desk's own, in the form of the language's `[phrases]`."""
        self.code = code
        self.tables = _read(code)
        self.phrasebook = Phrasebook(code, self.tables["phrases"], phrases or {})
        self._stop_words = frozenset(self.tables["words"]["stop"].split())
        self._stemmer = Stemmer(self.tables["words"]["stemmer"])
        self._stemming = Lock()  # A Snowball stemmer keeps state between words.

    def terms(self, text: str) -> list[str]:
        """The stems of the words that carry a text's meaning, in order."""
        kept = [word for word in words(text) if word not in self._stop_words]
        with self._stemming:
            return list(self._stemmer.stemWords(kept))

    def marker(self, name: str) -> str:
        """A pattern for any of the expressions listed under `[markers]`, in text that `plain` has made."""
        return _any_of(self.tables["markers"][name])

    def has(self, marker: str, text: str) -> bool:
        return re.search(self.marker(marker), plain(text)) is not None

    def starts_with(self, marker: str, text: str) -> bool:
        return re.match(self.marker(marker), plain(text)) is not None


def plain(text: str) -> str:
    """A text's folded words, with one space between them and no punctuation."""
    return " ".join(words(text))


@cache
def _any_of(listed: str) -> str:
    longest_first = sorted((each.strip() for each in listed.split(",")), key=len, reverse=True)
    return rf"\b(?:{'|'.join(re.escape(each) for each in longest_first if each)})\b"


@cache
def _read(code: str) -> Mapping[str, Any]:
    tables: dict[str, Any] = {}
    for file in sorted(Path(__file__).with_name(code).glob("*.toml")):
        # A skill keeps its words in a file of its own, which adds to the same tables.
        for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
            tables[name] = tables[name] | table if name in tables else table
    if code == "en":
        return tables
    english = _read("en")
    phrases = english["phrases"] | {
        group: english["phrases"].get(group, {}) | own for group, own in tables.get("phrases", {}).items()
    }
    return tables | {name: english[name] | tables.get(name, {}) for name in english} | {"phrases": phrases}
