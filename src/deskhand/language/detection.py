"""Tells which language a message is in, by its commonest words.

A library's character statistics cannot tell a sentence from a name or an address, and most of what a
customer types is that short. Here a language needs a word that only a sentence would have.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from deskhand.language.packs import Tables
from deskhand.language.text import words

_LONGEST_READ = 600
_LONGEST_REQUEST = 120
# Addresses, links, references, and the marks that stand for what was taken out of the message.
_NO_LANGUAGE = re.compile(r"(?<!\S)\S*(?:@|://|www\.|\d)\S*|\[[^\]\n]{1,30}\]")
_QUOTED = re.compile(r'["“«][^"“”«»]{1,300}["”»]')
_SENTENCE = re.compile(r"[^.!?¿¡\n]+")
_CLAUSE = re.compile(r"[^.,;:!?¿¡\n]+")

_TO_SWITCH = 4
_LEAST_SHARE = 1 / 3
_TITLE_CASE_WORDS = 4


@dataclass(frozen=True)
class Signs:
    """A language's `[detection]` table. `en/notation.toml` says what each list is."""

    common: frozenset[str]
    courtesies: frozenset[str]
    small: frozenset[str]
    unlike: frozenset[str]
    letters: frozenset[str]
    called: frozenset[str]
    asks: frozenset[str]
    secrets: frozenset[str]

    @staticmethod
    def of(table: Tables) -> "Signs":
        lists = {name: frozenset(table.get(name, "").split()) for name in Signs.__annotations__}
        return Signs(**lists | {"letters": frozenset(table.get("letters", ""))})

    def known(self, said: set[str]) -> set[str]:
        return said & self.common | said & self.courtesies | said & self.small


class Detector:
    def __init__(self, signs: Mapping[str, Signs]) -> None:
        """The first of `signs` is the language that is spoken until another is heard."""
        self._signs = signs
        self._asks = frozenset[str]().union(*(each.asks for each in signs.values()))
        self._names = {name: code for code, each in signs.items() for name in each.called}

    def heard(self, text: str, current: str | None) -> str | None:
        """The language after this text: `current`, unless the text clearly is in another or asks for one."""
        text = text[:_LONGEST_READ]
        asked = [code for clause in _CLAUSE.findall(text) if (code := self.asked_for(clause))]
        if asked:
            return asked[-1]
        typed = _own_words(text, is_first=current is None)
        said, letters = set(words(typed)), set(typed.lower())
        holder = self._signs[current or next(iter(self._signs))]
        leads = {
            code: _lead(signs, holder, said, letters, is_first=current is None)
            for code, signs in self._signs.items()
            if signs is not holder
        }
        best = [code for code, lead in leads.items() if lead == max(leads.values()) > 0]
        if len(best) == 1:
            return best[0]
        is_real = not (said.isdisjoint(holder.common) and said.isdisjoint(holder.courtesies))
        return current or (next(iter(self._signs)) if is_real else None)

    def asked_for(self, text: str) -> str | None:
        """The language that a text asks for, if it says nothing else."""
        said = words(text) if len(text) <= _LONGEST_REQUEST else []
        named = {self._names[word] for word in said if word in self._names}
        is_all = len(named) == 1 and all(word in self._asks or word in self._names for word in said)
        return named.pop() if is_all else None

    def hinted(self, text: str) -> list[str]:
        """The languages of which a text has so much as one word."""
        said = set(words(text))
        return [
            code
            for code, signs in self._signs.items()
            if not all(map(said.isdisjoint, (signs.common, signs.courtesies, signs.secrets)))
        ]


def _lead(signs: Signs, holder: Signs, said: set[str], letters: set[str], *, is_first: bool) -> int:
    """By how much a language beats the one being spoken, or 0 unless that is enough to take over."""
    known, held = signs.known(said), holder.known(said)
    telling = (known - held) & signs.common | (known - held) & (signs.courtesies if is_first else set())
    if not telling or len(telling) <= 3 * len(
        (said | {each for each in letters if each > "z"}) & signs.unlike
    ):
        return 0
    spelt = min(2, len(letters & signs.letters - holder.letters))
    gain = len(known - held) + len(telling) + spelt
    loss = len(held - known) + len((held - known) & holder.common)
    is_enough = gain > loss if is_first else gain >= _TO_SWITCH and gain > 3 * loss
    return gain - loss if is_enough and len(known) + spelt >= _LEAST_SHARE * len(said) else 0


def _own_words(text: str, *, is_first: bool) -> str:
    """A text without what it only cites: names, titles, addresses and quoted messages."""
    text = _NO_LANGUAGE.sub(" ", text)
    text = unquoted if (unquoted := _QUOTED.sub(" ", text)).strip(" .") else text
    kept = (_without_names(each.split(), is_first=is_first) for each in _SENTENCE.findall(text))
    return " ".join(word for sentence in kept for word in sentence) + "¿" * ("¿" in text or "¡" in text)


def _without_names(typed: Sequence[str], *, is_first: bool) -> Sequence[str]:
    is_name = [word[0].isupper() and word[1:2].islower() for word in typed]
    # Some People Write Like This.
    if is_first and len(typed) >= _TITLE_CASE_WORDS and all(word[0].isupper() for word in typed):
        return typed
    opens_a_name = not is_first and is_name[:2] == [True, True] and typed[0].isalpha()
    return [word for at, word in enumerate(typed) if not is_name[at] or not (at or opens_a_name)]
