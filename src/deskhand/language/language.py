"""One language's phrases and word lists."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from Stemmer import Stemmer

from deskhand.language.text import words


class Phrase:
    """Something to say: a key in the language's `[phrases]`, and the values that fill it."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code = code
        self.tables = _read(code)
        self._stop_words = frozenset(self.tables["words"]["stop"].split())
        self._stemmer = Stemmer(self.tables["words"]["stemmer"])
        self._stemming = Lock()  # A Snowball stemmer keeps state between words.

    def terms(self, text: str) -> list[str]:
        """The stems of the words that carry a text's meaning, in order."""
        kept = [word for word in words(text) if word not in self._stop_words]
        with self._stemming:
            return list(self._stemmer.stemWords(kept))


@cache
def _read(code: str) -> Mapping[str, Any]:
    tables: dict[str, Any] = {}
    for file in sorted(Path(__file__).with_name(code).glob("*.toml")):
        tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return tables
