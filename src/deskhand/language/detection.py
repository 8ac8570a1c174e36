"""Tells which language a message is in, by its commonest words.

A library's character statistics cannot tell a sentence from a name or an address, and most of what a
customer types is that short. Here a language needs words that only a sentence would have.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from deskhand.language.packs import Tables
from deskhand.language.text import words

_LONGEST_READ = 600
_LONGEST_REQUEST = 120
_MOST_WORDS_ASKING = 12
# Addresses, links, references, identifiers, and the marks that stand for what was taken out.
_NO_LANGUAGE = re.compile(r"(?<!\S)\S*(?:[@_=\d]|://|www\.)\S*|\[[^\]\n]{1,30}\]")
_QUOTED = re.compile(r'["“«][^"“”«»]{1,300}["”»]')
_SENTENCE = re.compile(r"[^.!?¿¡\n]+")
_CLAUSE = re.compile(r"[^.,;:!?¿¡\n]+")

# A word counts 1, and a telling word 2.
_TO_SWITCH = 4
# How many times over the signs of a language must outweigh those against it.
_AGAINST = 3
_LEAST_SHARE = 1 / 3
_TITLE_CASE_WORDS = 4


@dataclass(frozen=True)
class Signs:
    """A language's `[detection]` table. `en/detection.toml` says what each list is."""

    common: frozenset[str]
    courtesies: frozenset[str]
    small: frozenset[str]
    linking: frozenset[str]
    counts: frozenset[str]
    endings: frozenset[str]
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
        return said & self.common | said & self.courtesies | said & self.small | said & self.counts

    def telling(self, said: set[str], *, is_first: bool) -> set[str]:
        return said & self.common | (said & self.courtesies if is_first else set())


class Detector:
    def __init__(self, signs: Mapping[str, Signs]) -> None:
        """The first of `signs` is the language that is spoken until another is heard."""
        self._signs = signs
        self._asks = frozenset[str]().union(*(each.asks for each in signs.values()))
        self._names = {name: code for code, each in signs.items() for name in each.called}

    def heard(self, text: str, current: str | None) -> str | None:
        """The language after this text: `current`, unless the text clearly is in another or asks for one."""
        text = text[:_LONGEST_READ]
        if asked := self._asked_within(text):
            return asked
        typed, is_first = _own_words(text, is_first=current is None), current is None
        said, letters = words(typed), {each for each in typed.lower() if each > "z"}
        spoken = current or next(iter(self._signs))
        holder, others = (
            self._signs[spoken],
            {code: each for code, each in self._signs.items() if code != spoken},
        )
        leads = {code: _lead(each, holder, said, letters, is_first=is_first) for code, each in others.items()}
        best = [code for code, lead in leads.items() if lead == max(leads.values()) > 0]
        if len(best) == 1:
            return best[0]
        unshared = set(said).difference(*(each.known(set(said)) for each in others.values()))
        return spoken if holder.telling(unshared, is_first=True) else current

    def asked_for(self, text: str) -> str | None:
        """The language that a text asks for, if it says nothing else."""
        said = words(text) if len(text) <= _LONGEST_REQUEST else []
        named = {self._names[word] for word in said if word in self._names}
        is_all = len(named) == 1 and all(word in self._asks or word in self._names for word in said)
        return named.pop() if is_all else None

    def _asked_within(self, text: str) -> str | None:
        """The same where it says a little more: "I don't speak French, English please"."""
        if len(text.split()) > _MOST_WORDS_ASKING:
            return None
        clauses = [text, *(each for each in _CLAUSE.findall(text) if len(each.split()) > 1)]
        asked = set(filter(None, map(self.asked_for, clauses)))
        return asked.pop() if len(asked) == 1 else None

    def hinted(self, text: str) -> list[str]:
        """The languages of which a text has so much as one word."""
        said = set(words(text))
        return [
            code
            for code, signs in self._signs.items()
            if not all(map(said.isdisjoint, (signs.common, signs.courtesies, signs.secrets)))
        ]


def _lead(signs: Signs, holder: Signs, in_order: list[str], letters: set[str], *, is_first: bool) -> int:
    """By how much a language beats the one being spoken, or 0 unless that is enough to take over."""
    said = set(in_order)
    known, held = signs.known(said), holder.known(said)
    own, against = known - held, held - known
    if not own:
        return 0
    # What its spelling shows: accented letters, and the endings of words that no list has.
    spelt = len(letters & signs.letters - holder.letters)
    spelt = min(2, spelt + sum(word.endswith(tuple(signs.endings)) for word in said - known - held))
    telling = len(signs.telling(own, is_first=is_first)) + ("¿" in letters & signs.letters)
    if is_first and not (telling or against & holder.common) and own - signs.linking:
        telling = len(own - signs.linking) + spelt > 1 + 2 * len(against)
    # An order needs no verb: "dos hamburguesas sin cebolla". The links in it may be those of a dish's name.
    is_counted = len(in_order) > 1 and in_order[0] in own & signs.counts
    if is_counted and not (telling or against & holder.common) and len(own - signs.linking) > len(against):
        telling, own = 1, own - signs.linking
    if telling <= _AGAINST * len((said | letters) & signs.unlike) or len(known) + spelt < _LEAST_SHARE * len(
        said
    ):
        return 0
    gain, loss = len(own) + telling + spelt, len(against) + len(against & holder.common)
    is_enough = gain > loss if is_first else gain >= _TO_SWITCH and gain > _AGAINST * loss
    return gain - loss if is_enough else 0


def _own_words(text: str, *, is_first: bool) -> str:
    """A text without what it only cites: names, titles, addresses and quoted messages."""
    text = _NO_LANGUAGE.sub(" ", text)
    text = unquoted if (unquoted := _QUOTED.sub(" ", text)).strip(" .") else text
    kept = (_without_names(each.split(), is_first=is_first) for each in _SENTENCE.findall(text))
    return " ".join(word for sentence in kept for word in sentence) + "¿" * ("¿" in text or "¡" in text)


def _without_names(typed: Sequence[str], *, is_first: bool) -> Sequence[str]:
    # Some People Write Like This, AND SOME LIKE THIS.
    is_title_case = len(typed) >= _TITLE_CASE_WORDS and all(word[0].isupper() for word in typed)
    if (is_first and is_title_case) or "".join(typed).isupper():
        return typed
    is_name = [word[0].isupper() and word[1:2].isalpha() for word in typed]
    opens_a_name = not is_first and is_name[:2] == [True, True] and typed[0].isalpha()
    return [word for at, word in enumerate(typed) if not is_name[at] or not (at or opens_a_name)]
