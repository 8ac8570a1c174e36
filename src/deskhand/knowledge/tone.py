"""How much a text sounds like each of a few kinds, such as fury or a request for a person."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from deskhand.knowledge.cache import Cache, fingerprint
from deskhand.knowledge.embedding import Embedder, Vectors, cosines
from deskhand.knowledge.spelling import Vocabulary, spellings

_REACH = 0.45
_SMOOTHING = 0.15


class Tone:
    """Kernel ridge regression on examples. A text far from all of them scores nothing."""

    def __init__(self, name: str, listed: Mapping[str, str], embedder: Embedder, cache: Cache) -> None:
        """`listed` holds each kind's examples, one a line. `name` is what they are cached under."""
        self._embedder = embedder
        rows = [(kind, text) for kind, texts in listed.items() for text in texts.splitlines()]
        self._kinds, texts = list(listed), [text for _, text in rows]
        made_from = fingerprint(embedder.name, *listed.values())
        learnt = cache.load(name, made_from)
        if learnt is None:
            vectors = embedder.embed_all(texts, "Learning the language")
            targets = np.array([[kind == each for each in self._kinds] for kind, _ in rows], np.float32)
            weights = np.linalg.solve(_kernel(vectors @ vectors.T) + _SMOOTHING * np.eye(len(rows)), targets)
            learnt = {"vectors": vectors, "weights": weights.astype(np.float32)}
            cache.save(name, made_from, learnt)
        self._vectors, self._weights = learnt["vectors"], learnt["weights"]
        self._texts = texts

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(spellings(self._texts))

    def of(self, text: str) -> dict[str, float]:
        """For each kind of example, about 1 if the text is just like them and about 0 if it is not."""
        scores = _kernel(cosines(self._vectors, self._embedder.embed(text))) @ self._weights
        return dict(zip(self._kinds, scores.tolist(), strict=True))


def _kernel(likeness: Vectors) -> Vectors:
    return np.asarray(np.exp((likeness - 1) / _REACH))
