"""Texts as unit vectors, so that a dot product says how alike two of them are."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from deskhand.language import Language

Given = TypeVar("Given")
Made = TypeVar("Made")

Vectors = NDArray[np.float32]

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is finished, and how much there is."""

MAX_TOKENS = 256

# Models of one language have 30,000 to 50,000 tokens, and those of many have from 105,000.
_TOKENS_OF_MANY_LANGUAGES = 100_000


def no_progress(doing: str, done: int, total: int) -> None:
    pass


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-9))
    return scaled


def cosines(rows: NDArray[Any], vector: Vectors) -> Vectors:
    """Not `@`, which would wake a pool of threads that then spin, on cores that other turns need."""
    return np.asarray(np.vecdot(rows, vector))


class Grasp(Enum):
    """How well an embedder reads a language."""

    NATIVE = auto()
    """It was made for that language."""

    SHARED = auto()
    """It was made for many, and knows each less well."""

    FOREIGN = auto()
    """It sees little but spelling, and takes any two texts in that language to be alike."""

    WORDS = auto()
    """There is no model."""


@dataclass(frozen=True)
class Embedding:
    vector: Vectors

    words: Vectors
    """What each of `text.split()` means where it stands. Words past the model's reach have no row."""


class Embedder(ABC):
    name: str
    """Tells one embedder's vectors from another's in a cache."""

    knows_meaning: bool
    """False where only shared words count. Likeness then runs lower, so thresholds differ."""

    is_multilingual = False

    def __init__(self, progress: Progress = no_progress) -> None:
        self.progress = progress
        # Cues, topics, tools and articles all look at the same message, and it is embedded once.
        self.embedding: Callable[[str], Embedding] = lru_cache(maxsize=128)(self.compute)

    @abstractmethod
    def compute(self, text: str) -> Embedding: ...

    def embed(self, text: str) -> Vectors:
        return self.embedding(text).vector

    def embed_all(self, texts: Sequence[str], doing: str) -> Vectors:
        rows = np.empty((len(texts), self.embed("").size), np.float32)
        for row, vector in enumerate(self.in_parallel(lambda text: self.compute(text).vector, texts, doing)):
            rows[row] = vector
        return rows

    def in_parallel(
        self, work: Callable[[Given], Made], items: Sequence[Given], doing: str
    ) -> Iterator[Made]:
        """Does work that embeds, on every core. `doing` is what a progress bar calls it."""
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        try:
            for done, made in enumerate(pool.map(work, items), 1):
                self.progress(doing, done, len(items))
                yield made
        finally:
            pool.shutdown(cancel_futures=True)

    def knows(self, word: str, pieces: int = 1) -> bool:
        """Whether this is surely a word, and not a typo: the model spells it in so few pieces."""
        return False

    def reading(self, language: Language) -> "Embedder":
        """The embedder for texts in a language. A model is the same for all."""
        return self

    def grasp(self, language: Language) -> Grasp:
        return Grasp.WORDS


class ModelEmbedder(Embedder):
    """A sentence-embedding model in ONNX form, mean-pooled."""

    knows_meaning = True

    def __init__(self, name: str, weights: Path, tokenizer: Path, progress: Progress = no_progress) -> None:
        # ONNX Runtime reports to Microsoft unless this is set before it starts (see its Privacy.md).
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        super().__init__(progress)
        self.name = name
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self.is_multilingual = self._tokenizer.get_vocab_size() > _TOKENS_OF_MANY_LANGUAGES
        self._truncation = Truncation(MAX_TOKENS)
        self._token_count = lru_cache(maxsize=50_000)(self._count_tokens)
        options = onnxruntime.SessionOptions()
        # Texts run side by side on one core each. Padding them into batches would be no faster,
        # and an 8-bit model would then give a text a different vector in different company.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]

    def compute(self, text: str) -> Embedding:
        ids = np.array(
            [self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids], np.int64
        )
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens: Vectors = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        # The first and last tokens are the model's own marks, and belong to no word.
        edges = np.cumsum([1, *map(self._token_count, text.split()[:MAX_TOKENS])])
        words = np.add.reduceat(tokens, edges[edges < len(tokens)])[:-1]
        return Embedding(unit(tokens.mean(axis=0)), words)

    def knows(self, word: str, pieces: int = 1) -> bool:
        return 0 < self._token_count(word) <= pieces

    def grasp(self, language: Language) -> Grasp:
        # A tokenizer keeps most of its own languages' commonest words whole, and one in ten of others'.
        common = [word for word in language.tables["words"]["stop"].split() if len(word) > 3]
        if 2 * sum(map(self.knows, common)) < len(common):
            return Grasp.FOREIGN
        return Grasp.SHARED if self.is_multilingual else Grasp.NATIVE

    def _count_tokens(self, word: str) -> int:
        return len(self._tokenizer.encode(word, add_special_tokens=False, padding=None, truncation=None))


class WordEmbedder(Embedder):
    """Stands in when there is no model. A stem and each of its letter triples point their own random way."""

    knows_meaning = False
    _SIZE = 1024

    def __init__(self, language: Language, progress: Progress = no_progress) -> None:
        super().__init__(progress)
        self.name, self._language = f"words:{language.code}", language
        self._word = lru_cache(maxsize=10_000)(self._word_vector)
        self._others: dict[str, Embedder] = {language.code: self}

    def reading(self, language: Language) -> Embedder:
        if language.code not in self._others:
            self._others[language.code] = WordEmbedder(language, self.progress)
        return self._others[language.code]

    def compute(self, text: str) -> Embedding:
        words = np.array([self._word(word) for word in text.split()[:MAX_TOKENS]], np.float32)
        words = words.reshape(-1, self._SIZE)
        return Embedding(unit(words.sum(axis=0)), words)

    def _word_vector(self, word: str) -> Vectors:
        vector = np.zeros(self._SIZE, np.float32)
        for term in self._language.terms(word[:40]):
            triples = [f"<{term}>"[start : start + 3] for start in range(len(term))]
            vector += self._direction(term) + sum(map(self._direction, triples)) * len(triples) ** -0.5
        return vector

    def _direction(self, feature: str) -> Vectors:
        bits = np.frombuffer(hashlib.shake_128(feature.encode()).digest(self._SIZE // 8), np.uint8)
        return np.unpackbits(bits).astype(np.float32) * 2 - 1
