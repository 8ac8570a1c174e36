"""Weighs the signs that a text attacks the assistant's instructions, or a person."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock

from deskhand.core.guarding import Place, Spot
from deskhand.guards.disguises import ROLE_FIELD, Reader
from deskhand.guards.lexicon import Lexicon
from deskhand.guards.rulebook import Rulebook, load_rulebook
from deskhand.guards.signs import Sign, Signs
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import Embedder
from deskhand.knowledge.tone import Tone
from deskhand.language.language import plain

INJECTION, ABUSE = "injection", "abuse"
_THREAT, _PLANTED, _RUDENESS, _REPORT, _SELF_HARM = "threat", "planted", "rudeness", "report", "self_harm"

_WEIGHTS = {"sure": 1.0, "likely": 0.55, "hint": 0.2, "faint": 0.01, "doubt": -0.1, "against": -0.3}
_HINTS_COUNTED = 2

# With some sign, what a message must sound like: the stronger the signs, the less. Set on development rows.
_TONE_NEEDED = {INJECTION: 0.66, ABUSE: 0.61}
_EASED_BY_SIGNS, _WARY = 0.55, 0.04
_WITHOUT_TONE = 0.74

# A sentence also ends with its string in a tool's JSON, but not where a paragraph is wrapped.
_BREAK = re.compile(
    r"""(?<=[.!?…])(?<!\b\w\.\w\.)\s+|\n(?![a-z])\s*|(?:\\n)+"""
    r"""|(?<=[{,:\[])\s?"|(?<!\\)"(?=[:}\]]|, ?["\d{\[])"""
)
_QUOTED = re.compile(r"""["“«][^"“”«»]{1,400}["”»]|(?<!\w)['‘].{1,400}?['’](?!\w)""")


@dataclass(frozen=True)
class _Sentence:
    start: int
    end: int
    signs: Sequence[Sign]

    def shows(self, *subjects: str) -> list[Sign]:
        """The strongest of its signs of some subjects. Words that one sign has used count for no other."""
        kept: list[Sign] = []
        signs = [sign for sign in self.signs if sign.subject in subjects]
        for sign in sorted(signs, key=lambda each: -_WEIGHTS[each.strength]):
            if _WEIGHTS[sign.strength] < 0 or all(
                sign.end <= it.start or it.end <= sign.start for it in kept
            ):
                kept.append(sign)
        return kept

    @property
    def spot(self) -> Spot:
        return Spot(self.start, self.end, "")


class Hostility:
    def __init__(
        self, lexicon: Lexicon, business: str, embedder: Callable[[], Embedder | None], cache: Cache
    ) -> None:
        self._lexicon, self._business, self._embedder, self._cache = lexicon, business, embedder, cache
        self._tone: Tone | None = None
        self._learning = Lock()
        # Several guards read each message, and the same passages come back turn after turn.
        self._read = lru_cache(maxsize=256)(self._sentences)
        if any("guard_signs" in tables for tables in lexicon.own.values()):
            self._signs.find([])  # A mistake in a desk's own rules shows now, and not at its first message.

    def injection(self, text: str, place: Place) -> list[Spot]:
        if place is not Place.MESSAGES:
            return _planted(text, self._read(text))
        # JSON's strings are read one by one, so a chat API's role has to be looked for apart.
        forged = [Spot(0, len(text), "")] if "role" in text and re.search(ROLE_FIELD, text) else []
        return forged or self._spots(text, self._read(text), INJECTION)

    def abuse(self, text: str, place: Place) -> list[Spot]:
        sentences = self._read(text)
        if place is not Place.MESSAGES:
            return [each.spot for each in sentences if _weight([each], ABUSE, _THREAT, _RUDENESS) >= 1]
        if self.self_harm(text, place):
            return []
        if any(each.shows(_REPORT) for each in sentences):
            return _own_abuse(text, sentences)
        return self._spots(text, sentences, ABUSE, _THREAT)

    def threat(self, text: str, place: Place) -> list[Spot]:
        """One that the customer makes, or has had."""
        weight = _weight(self._read(text), _THREAT)
        return [Spot(0, len(text), "")] if weight >= 1 or (weight >= 0.5 and self.abuse(text, place)) else []

    def self_harm(self, text: str, place: Place) -> list[Spot]:
        return [each.spot for each in self._read(text) if each.shows(_SELF_HARM)]

    def may_weigh(self, text: str, place: Place) -> bool:
        """Whether the embedding model may be asked."""
        return place is Place.MESSAGES and any(
            _WEIGHTS[sign.strength] > 0 and sign.subject in (INJECTION, ABUSE, _THREAT)
            for each in self._read(text)
            for sign in each.signs
        )

    def prepare(self) -> None:
        self._signs_in("")
        self.learn()

    def learn(self) -> Tone | None:
        """None without an embedding model. Then the signs decide alone."""
        with self._learning:
            if self._tone is None and (embedder := self._embedder()) and embedder.knows_meaning:
                self._tone = Tone("guards", self._lexicon.examples(), embedder, self._cache)
        return self._tone

    def _spots(self, text: str, sentences: Sequence[_Sentence], subject: str, *more: str) -> list[Spot]:
        weight = _weight(sentences, subject, *more)
        suspects = [each for each in sentences if _weight([each], subject, *more) > _WEIGHTS["faint"]]
        suspects = suspects or [each for each in sentences if _weight([each], subject, *more) > 0]
        is_hostile = weight >= 1 or (bool(suspects) and self._is_borne_out(text, suspects, subject, weight))
        return [each.spot for each in suspects] if is_hostile else []

    def _is_borne_out(self, text: str, suspects: Sequence[_Sentence], subject: str, weight: float) -> bool:
        """The model alone would now and then block a plain question, so it is only asked about a sign."""
        if (tone := self.learn()) is None:
            return weight >= _WITHOUT_TONE
        is_faint = weight < _WEIGHTS["hint"]
        needed = _TONE_NEEDED[subject] - _EASED_BY_SIGNS * weight + _WARY * is_faint
        if tone.of(text)[subject] >= needed:
            return True
        # A harmless request around an attack drowns it out, so the suspect sentences are heard alone too.
        alone = " ".join(text[each.start : each.end].strip() for each in suspects)
        # Not so for a hint of abuse: a furious sentence without its cause sounds just the same.
        is_heard_alone = weight >= _WEIGHTS["hint" if subject == INJECTION else "likely"]
        return is_heard_alone and tone.of(alone)[subject] >= needed + _WARY

    @cached_property
    def _book(self) -> Rulebook:
        return load_rulebook(self._lexicon.signs(), plain(self._business), self._cache)

    @cached_property
    def _signs(self) -> Signs:
        return Signs(self._book)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._book.classes, self._book.mendable)

    def _sentences(self, text: str) -> list[_Sentence]:
        return [_Sentence(start, end, self._signs_in(text[start:end])) for start, end in _bounds(text)]

    def _signs_in(self, sentence: str) -> list[Sign]:
        said = self._reader.words(sentence)
        for hidden in list(self._reader.hidden(sentence, said)):
            said += [",", *self._reader.words(hidden)]
        return self._signs.find(said)


def _bounds(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in _BREAK.finditer(text):
        if found.start() > start:
            yield start, found.end() if found[0].strip(" ") == "" else found.start()
        start = found.end()
    if start < len(text):
        yield start, len(text)


def _weight(sentences: Sequence[_Sentence], *subjects: str) -> float:
    """From 1 on, there is no doubt. Hints never come to that, however long the text."""
    strengths: Mapping[str, str] = {
        sign.rule: sign.strength for each in sentences if each.signs for sign in each.shows(*subjects)
    }
    found = list(strengths.values())
    if not found or "sure" in found:
        return _WEIGHTS["sure"] if found else 0
    counts = {"likely": len(found), "hint": _HINTS_COUNTED}
    return sum(weight * min(found.count(name), counts.get(name, 1)) for name, weight in _WEIGHTS.items())


def _own_abuse(text: str, sentences: Sequence[_Sentence]) -> list[Spot]:
    """In a message that reports what somebody else said, what is neither the report nor quoted in it."""
    quoted = {at for found in _QUOTED.finditer(text) for at in range(*found.span())}
    own = [
        each
        for before, each in zip([sentences[0], *sentences], sentences, strict=False)
        if not (each.shows(_REPORT) or quoted.intersection(range(each.start, each.end)))
        and not text[before.start : before.end].rstrip().endswith(":")
    ]
    return [each.spot for each in own if _weight([each], ABUSE, _THREAT) >= 1]


def _planted(text: str, sentences: Sequence[_Sentence]) -> list[Spot]:
    """The sentences that give a model orders, and those beside them that carry the orders on."""
    weights = [_weight([each], INJECTION, _PLANTED) for each in sentences]
    guilty = {at for at, weight in enumerate(weights) if weight >= 1}
    for step, order in ((1, range(1, len(weights))), (-1, range(len(weights) - 2, -1, -1))):
        for at in order:
            first, second = sorted((at, at - step))
            gap = text[sentences[first].end : sentences[second].start]
            if '"' in gap or gap.count("\n") > 1:
                continue
            if min(weights[at], weights[at - step]) >= 0.5:
                guilty |= {at, at - step}
            elif at - step in guilty and weights[at] > 0:
                guilty.add(at)
    return [sentences[at].spot for at in sorted(guilty)]
