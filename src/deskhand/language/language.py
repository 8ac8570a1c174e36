"""One language: its phrases, and the word lists by which code reads it."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache
from threading import Lock

from Stemmer import Stemmer

from deskhand.language import packs
from deskhand.language.packs import Tables
from deskhand.language.patterns import any_of, entries
from deskhand.language.phrases import Phrasebook
from deskhand.language.text import words

SHORT_TERMS = 3


class Language:
    def __init__(self, code: str = packs.ENGLISH, own: Tables | None = None) -> None:
        """`own` are a desk's tables, which are laid over the language's."""
        self.code = code
        self.own_tables = own or {}
        self.tables = packs.completed(code, self.own_tables)
        self.locale: str = self.tables["notation"]["locale"]
        self.phrasebook = Phrasebook(self.locale, self.tables["phrases"], self.own_tables.get("phrases", {}))
        self._stop_words = frozenset(self.tables["words"]["stop"].split())
        self._stemmer = Stemmer(self.tables["words"]["stemmer"])
        self._stemming = Lock()  # A Snowball stemmer keeps state between words.
        self._markers: dict[str, str] = {}
        self._compiled: dict[str, re.Pattern[str]] = {}
        # Readers ask the same of a whole message at each of its words.
        self._has = lru_cache(maxsize=256)(self._search)

    def terms(self, text: str) -> list[str]:
        """The stems of the words that carry a text's meaning, in order."""
        kept = [word for word in words(text) if word not in self._stop_words]
        with self._stemming:
            return list(self._stemmer.stemWords(kept))

    def is_short(self, text: str) -> bool:
        """Whether it says so little that it leans on what came before, as an answer does."""
        return len(self.terms(text)) <= SHORT_TERMS

    def marker(self, name: str) -> str:
        """A pattern for any of the expressions listed under `[markers]`, in `plain` text or as typed."""
        if name not in self._markers:
            listed = entries(self.tables["markers"][name])
            self._markers[name] = any_of(listed, self.tables["notation"]["accents"])
        return self._markers[name]

    def has(self, marker: str, text: str) -> bool:
        return self._has(marker, text)

    def starts_with(self, marker: str, text: str) -> bool:
        return self._pattern(marker).match(plain(text)) is not None

    def name(self, key: str) -> str:
        """What an argument, a choice, a team or a reason is called."""
        return str(self.tables["names"].get(key, key.replace("_", " ")))

    def in_catalogue_words(self, text: str) -> str:
        """A text's plain words, with the goods in it called what the catalogue calls them."""
        pattern, meanings = self._goods
        return pattern.sub(lambda found: " ".join(meanings[found[0]]), plain(text))

    @cached_property
    def _goods(self) -> tuple[re.Pattern[str], dict[str, list[str]]]:
        meanings, plural = defaultdict(list), self.tables["shop"]["plural"]
        for name, listed in self.tables["goods"].items():
            for word in entries(listed):
                meanings[word].append(plain(name))
                for ending in self.tables["notation"]["plurals"]:
                    meanings[word + ending].append(plain(name).removesuffix(plural) + plural)
        return re.compile(any_of(meanings)), meanings

    def _search(self, marker: str, text: str) -> bool:
        return self._pattern(marker).search(plain(text)) is not None

    def _pattern(self, marker: str) -> re.Pattern[str]:
        if marker not in self._compiled:
            self._compiled[marker] = re.compile(any_of(entries(self.tables["markers"][marker])))
        return self._compiled[marker]


def plain(text: str) -> str:
    """A text's folded words, with one space between them and no punctuation."""
    return " ".join(words(text))
