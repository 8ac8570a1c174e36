"""Ranks excerpts against a question, by meaning and by words, and judges whether the best one answers it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.core.source import Source
from deskhand.knowledge.cards import SCALE, Card, Entry, search_terms, telling_words, term_code
from deskhand.knowledge.embedding import Embedder, Vectors, cosines
from deskhand.knowledge.excerpts import Excerpt
from deskhand.knowledge.keywords import Keywords
from deskhand.knowledge.weights import OUTLINE, Evidence, Merit, Weights, weights_for
from deskhand.language import Language

_SHORTLIST = 16
_RIVALS = 4
_FOR_THE_WORST_MET = 0.37
_CLEAR_LEAD = 0.3
_SAME_TEXT = 0.93
_FOR_ITS_TITLE = 0.1

Admits = Callable[[Source, Excerpt], bool]
"""Says which excerpts a search may find."""


@dataclass(frozen=True)
class Hit:
    entry: Entry
    excerpt: int
    evidence: Evidence
    chance: float


class _Match(NamedTuple):
    merit: float
    sentence: float
    words: float
    keywords: float
    row: int


class Index:
    def __init__(self, entries: Iterable[Entry], embedder: Embedder, language: Language) -> None:
        self.entries, self._embedder, self._language = list(entries), embedder, language
        self._places = [
            (at, part) for at, entry in enumerate(self.entries) for part in range(len(entry.cards))
        ]
        self._cards = [card for entry in self.entries for card in entry.cards]
        self._keywords = Keywords([card.terms for card in self._cards], [at for at, _ in self._places])
        self._grasp, shares = embedder.grasp(language), np.array(OUTLINE, np.float32) / SCALE
        self._outlines = np.array([shares @ card.outline for card in self._cards], np.float32)

    def search(
        self, question: str, limit: int, asked_in: Language, admits: Admits | None = None
    ) -> list[Hit]:
        """The best excerpt of each of the best articles."""
        terms = set(asked_in.terms(question))
        if not (terms and self._cards):
            return []
        weights = weights_for(self._grasp, is_across=asked_in.code != self._language.code)
        best: dict[int, _Match] = {}
        for match in sorted(self._matches(question, asked_in, weights.merit, admits), reverse=True):
            best.setdefault(self._places[match.row][0], match)
        if not (ranked := list(best.values())):
            return []
        gists = np.array([self._cards[match.row].outline[0] for match in ranked], np.float32) / np.float32(
            SCALE
        )
        # Two articles that say the same thing do not compete.
        differ = (cosines(gists[:limit, None], gists) < _SAME_TEXT).tolist()
        return [
            self._hit(
                match,
                [other.merit for other in compress(ranked, rivals) if other is not match],
                len(terms),
                weights,
            )
            for match, rivals in zip(ranked, differ, strict=False)
        ]

    def _matches(
        self, question: str, asked_in: Language, worth: Merit, admits: Admits | None
    ) -> list[_Match]:
        """Every excerpt gets a quick look, and the likeliest a close one."""
        embedding = self._embedder.embedding(question)
        meant = question if asked_in.code == self._language.code else _without_stop_words(question, asked_in)
        terms = set(search_terms(meant, self._language, self._grasp))
        outline, keywords = (
            cosines(self._outlines, embedding.vector),
            self._keywords.scores(map(term_code, terms)),
        )
        quick = outline + worth.keywords * keywords
        rows = self._shortlist(quick, admits)
        if not len(rows):
            return []
        cards = [self._cards[row] for row in rows]
        said = np.concatenate([card.sentences for card in cards], dtype=np.float32)
        sentence = _most(
            cosines(said, embedding.vector) / np.float32(SCALE), [len(card.sentences) for card in cards]
        )
        words = self._words_met(*telling_words(question, embedding, asked_in), cards)
        merit = quick[rows] + worth.sentence * sentence + worth.words * words
        merit += _FOR_ITS_TITLE * self._is_titled(question, rows)
        return list(map(_Match, *(each.tolist() for each in (merit, sentence, words, keywords[rows], rows))))

    def _shortlist(self, quick: Vectors, admits: Admits | None) -> NDArray[np.intp]:
        if admits is None:
            return np.argpartition(-quick, min(_SHORTLIST, len(quick)) - 1)[:_SHORTLIST]
        places = ((row, *self._places[row]) for row in np.argsort(-quick).tolist())
        rows = (
            row
            for row, at, part in places
            if admits(self.entries[at].source, self.entries[at].excerpts[part])
        )
        return np.fromiter(islice(rows, _SHORTLIST), np.intp)

    def _is_titled(self, question: str, rows: Iterable[int]) -> NDArray[np.bool_]:
        """Whether each excerpt's article has the question for its title, in whatever form."""
        asked = set(self._language.terms(question))
        titles = (self.entries[self._places[row][0]].source.title for row in rows)
        return np.array([asked == set(self._language.terms(title)) for title in titles])

    def _words_met(self, stems: Sequence[str], asked: Vectors, cards: Sequence[Card]) -> Vectors:
        # A card without a telling word gets a row of its own, so that none is empty.
        bits = [
            card.words if len(card.words) else np.zeros((1, card.words.shape[1]), np.uint8) for card in cards
        ]
        size = asked.shape[1]
        ones = np.unpackbits(np.concatenate(bits), axis=1, count=size).astype(np.float32)
        likeness = (2 * cosines(ones[:, None], asked) - asked.sum(axis=1)) / math.sqrt(size)
        rarity = np.array([self._keywords.rarity(term_code(stem)) for stem in stems], np.float32)
        met = _most(likeness, [len(each) for each in bits])
        # One word with nothing like it in the excerpt often means that the question is about something else.
        usual, worst = met @ rarity / (rarity.sum() or 1), met.min(axis=1) if stems else 0
        return np.asarray(usual + _FOR_THE_WORST_MET * (worst - usual))

    def _hit(self, match: _Match, others: Sequence[float], length: int, weights: Weights) -> Hit:
        rivals = [*others, *[weights.merit.unrelated] * _RIVALS][:_RIVALS]
        lead, margin = (min(match.merit - other, _CLEAR_LEAD) for other in (rivals[0], sum(rivals) / _RIVALS))
        evidence = Evidence(
            match.sentence,
            match.words,
            match.keywords,
            match.merit,
            lead,
            margin,
            math.log1p(min(length, 20)),
        )
        odds = math.exp(
            weights.bias + sum(w * value for w, value in zip(weights.odds, evidence, strict=True))
        )
        entry, excerpt = self._places[match.row]
        return Hit(self.entries[entry], excerpt, evidence, odds / (1 + odds))


def _without_stop_words(text: str, language: Language) -> str:
    return " ".join(word for word in text.split() if language.terms(word))


def _most(values: Vectors, lengths: Sequence[int]) -> Vectors:
    """The greatest of each run of rows."""
    greatest: Vectors = np.maximum.reduceat(values, np.cumsum([0, *lengths[:-1]]))
    return greatest
