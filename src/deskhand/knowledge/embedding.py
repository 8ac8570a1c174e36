"""Texts as unit vectors, so that a dot product says how alike two of them are."""

import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from deskhand.language import Language

Vectors = NDArray[np.float32]

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is finished, and how much there is."""

MAX_TOKENS = 256


def no_progress(doing: str, done: int, total: int) -> None:
    pass


class Embedder(ABC):
    name: str
    """Tells one embedder's vectors from another's in a cache."""

    knows_meaning: bool
    """False where only shared words count. Likeness then runs lower, so thresholds differ."""

    def __init__(self, progress: Progress = no_progress) -> None:
        self.progress = progress
        # Cues, topics, tools and articles all look at the same message, and it is embedded once.
        self.embed: Callable[[str], Vectors] = lru_cache(maxsize=512)(self._unit_vector)

    def embed_all(self, texts: Sequence[str], doing: str) -> Vectors:
        """One row a text. `doing` is what a progress bar calls the work."""
        rows = np.empty((len(texts), self.embed("").size), np.float32)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            for done, vector in enumerate(pool.map(self._unit_vector, texts)):
                rows[done] = vector
                self.progress(doing, done + 1, len(texts))
        return rows

    def knows(self, word: str) -> bool:
        """Whether this is surely a word, and not a typo."""
        return False

    def _unit_vector(self, text: str) -> Vectors:
        vector = self._vector(text)
        return vector / np.float32(np.linalg.norm(vector) or 1)

    @abstractmethod
    def _vector(self, text: str) -> Vectors: ...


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
        self._truncation = Truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        # Texts run side by side on one core each. Padding them into batches would be no faster,
        # and an 8-bit model would then give a text a different vector in different company.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]

    def _vector(self, text: str) -> Vectors:
        ids = np.array(
            [self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids], np.int64
        )
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens: Vectors = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        return np.asarray(tokens.mean(axis=0))

    def knows(self, word: str) -> bool:
        pieces = self._tokenizer.encode(word, add_special_tokens=False, padding=None, truncation=None)
        return len(pieces) == 1


class WordEmbedder(Embedder):
    """Stands in when there is no model: hashed stems, with their letter triples to forgive typos."""

    name = "words"
    knows_meaning = False
    _SIZE = 1024

    def __init__(self, language: Language, progress: Progress = no_progress) -> None:
        super().__init__(progress)
        self._language = language

    def _vector(self, text: str) -> Vectors:
        vector = np.zeros(self._SIZE, np.float32)
        for term in set(self._language.terms(text)):
            triples = [f"<{term}>"[start : start + 3] for start in range(len(term))]
            for feature, weight in [(term, 1.0), *((triple, len(triples) ** -0.5) for triple in triples)]:
                code = zlib.crc32(feature.encode())
                # The sign makes collisions cancel out instead of adding up.
                vector[code % self._SIZE] += weight if code >> 31 else -weight
        return vector
