"""An index card for each excerpt of an article: what it says, in the forms that a search compares."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deskhand.core.source import Source
from deskhand.knowledge.article import Article
from deskhand.knowledge.cache import Arrays, as_array, from_array
from deskhand.knowledge.embedding import Embedder, Embedding, Grasp, Vectors, unit
from deskhand.knowledge.excerpts import Excerpt, excerpts, prose
from deskhand.language import Language
from deskhand.language.text import sentences

# Vectors are kept as whole numbers, a quarter of the size. No element of a unit vector comes near a half.
SCALE = 254

_MOST_SENTENCES = 30
_LONGEST_STEM = 30
_ARRAYS = ("outline", "sentences", "words", "terms")


@dataclass(frozen=True, slots=True)
class Card:
    outline: NDArray[np.int8]
    """Three vectors: the excerpt, its heading and its whole article."""

    sentences: NDArray[np.int8]
    """Each sentence, the title, and the questions that the article says it answers."""

    words: NDArray[np.uint8]
    """The signs of each telling word's vector, in context, as bits."""

    terms: NDArray[np.uint32]
    """Each stem's code and count."""


@dataclass(frozen=True)
class Entry:
    """An article, with a card for each of its excerpts."""

    source: Source
    language: str
    excerpts: Sequence[Excerpt]
    cards: Sequence[Card]


@dataclass(frozen=True)
class File:
    digest: str
    entries: Sequence[Entry] = ()

    spellings: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    """Its words in each language that it has an article in."""

    fault: str = ""
    """Why it could not be read."""


def term_code(term: str) -> int:
    return zlib.crc32(term.encode())


def search_terms(text: str, language: Language, grasp: Grasp) -> list[str]:
    """A text's stems. Where the model is weak, their runs of four letters and their pairs make up for it."""
    stems = language.terms(text)
    if grasp in (Grasp.NATIVE, Grasp.WORDS):
        return stems
    marked = [f"<{stem[:_LONGEST_STEM]}>" for stem in stems]
    runs = [f"#{stem[at : at + 4]}" for stem in marked for at in range(max(len(stem) - 3, 1))]
    return [*stems, *runs, *map(" ".join, pairwise(stems))]


def telling_words(text: str, embedding: Embedding, language: Language) -> tuple[list[str], Vectors]:
    """The stem and the vector of each word that carries meaning."""
    stems = [language.terms(word) for word in text.split()[: len(embedding.words)]]
    places = [place for place, found in enumerate(stems) if found]
    return [max(stems[place], key=len) for place in places], unit(embedding.words[places])


def catalogue(article: Article, embedder: Embedder, language: Language) -> Entry:
    parts, title = excerpts(article, language), article.source.title
    texts = [f"{'. '.join([title, *part.headings])}: {prose(part.text)}" for part in parts]
    names = [embedder.embed(name) for name in (title, *article.questions)]
    grasp, whole, words = embedder.grasp(language), [], []
    for text in texts:
        embedding = embedder.compute(text)
        whole.append(embedding.vector)
        words.append(np.packbits(telling_words(text, embedding, language)[1] > 0, axis=1))
    centre = unit(np.mean(whole, axis=0))
    cards = []
    for part, text, vector, bits in zip(parts, texts, whole, words, strict=True):
        heading = embedder.embed(part.headings[-1]) if part.headings else names[0]
        # "Forgot your password?" in running text points at an answer elsewhere.
        stated = [each for each in sentences(prose(part.text)) if not each.endswith("?")]
        said = [embedder.embed(each) for each in stated[:_MOST_SENTENCES]]
        counts = Counter(map(term_code, search_terms(" ".join([text, *article.questions]), language, grasp)))
        terms = np.array(list(counts.items()), np.uint32).reshape(-1, 2)
        cards.append(
            Card(_rounded([vector, heading, centre]), _rounded([*said, heading, *names]), bits, terms)
        )
    return Entry(article.source, article.language, parts, cards)


def pack(files: Mapping[str, File]) -> Arrays:
    cards = [card for file in files.values() for entry in file.entries for card in entry.cards]
    texts = {
        path: [
            file.digest,
            file.fault,
            {code: " ".join(words) for code, words in file.spellings.items()},
            [[astuple(e.source), e.language, e.excerpts] for e in file.entries],
        ]
        for path, file in files.items()
    }
    arrays = {"texts": as_array(texts)}
    for name in _ARRAYS if cards else ():
        arrays[name] = np.concatenate([getattr(card, name) for card in cards])
        arrays[f"{name}_edges"] = np.cumsum([0, *(len(getattr(card, name)) for card in cards)])
    return arrays


def unpack(arrays: Arrays) -> dict[str, File]:
    columns = [_cut(arrays[name], arrays[f"{name}_edges"].tolist()) for name in _ARRAYS if name in arrays]
    cards = map(Card, *columns) if columns else iter(())

    def entry(source: Sequence[Any], code: str, parts: Sequence[Sequence[Any]]) -> Entry:
        return Entry(Source(*source), code, [Excerpt(*part) for part in parts], [next(cards) for _ in parts])

    return {
        path: File(
            digest, [entry(*each) for each in entries], {c: w.split() for c, w in words.items()}, fault
        )
        for path, (digest, fault, words, entries) in from_array(arrays["texts"]).items()
    }


def _rounded(vectors: Sequence[Vectors]) -> NDArray[np.int8]:
    return np.clip(np.rint(np.array(vectors) * SCALE), -127, 127).astype(np.int8)


def _cut(rows: NDArray[Any], edges: Iterable[int]) -> list[NDArray[Any]]:
    return [rows[start:end] for start, end in pairwise(edges)]
