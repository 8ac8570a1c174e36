"""Scores a text against each topic: a linear SVM over meaning and letters, plus the nearest example."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.cache import Arrays, as_array, from_array
from deskhand.knowledge.embedding import Vectors, cosines
from deskhand.knowledge.letters import Letters

Topics = NDArray[np.intp]
"""Topics by number."""

_FOR_LETTERS = 0.7
_FOR_NEAREST = 1.5


class Scores(NamedTuple):
    topic: int
    """The best."""

    score: float
    lead: float

    similarity: float
    """The cosine of that topic's nearest example."""


@dataclass(frozen=True)
class TopicModel:
    letters: Letters

    weights: Vectors
    """A column for each topic. The rows are the vector's, then the letters', then the bias."""

    examples: Vectors
    """Ordered by topic."""

    topics: Topics
    starts: Topics

    @classmethod
    def train(cls, texts: Sequence[str], vectors: Vectors, topics: Topics) -> Self:
        letters, order = Letters.learn(texts), np.argsort(topics, kind="stable")
        known, starts = np.unique(topics[order], return_index=True)
        weights = np.zeros((vectors.shape[1] + len(letters.runs) + 1, 1), np.float32)
        if len(known) > 1:
            weights = _fit(letters, texts, vectors, topics)
        return cls(letters, weights, vectors[order], known, starts)

    @classmethod
    def unpack(cls, arrays: Arrays) -> Self:
        letters = Letters(from_array(arrays["runs"]), arrays["rarity"])
        return cls(letters, arrays["weights"], arrays["examples"], arrays["topics"], arrays["starts"])

    def pack(self) -> Arrays:
        own = {name: value for name, value in vars(self).items() if name != "letters"}
        return {"runs": as_array(self.letters.runs), "rarity": self.letters.rarity, **own}

    def score(self, text: str, vector: Vectors) -> Scores:
        columns, filled = self.letters.weigh(text)
        by_meaning = np.einsum("i,ij", vector, self.weights[: len(vector)])
        by_letters = np.einsum("i,ij", filled, self.weights[len(vector) + columns])
        nearest = np.maximum.reduceat(cosines(self.examples, vector), self.starts)
        scores = by_meaning + _FOR_LETTERS * by_letters + self.weights[-1] + _FOR_NEAREST * nearest
        best, *others = np.argsort(-scores)[:2]
        lead = scores[best] - (scores[others[0]] if others else 0)
        return Scores(int(self.topics[best]), float(scores[best]), float(lead), float(nearest[best]))


def _fit(letters: Letters, texts: Sequence[str], vectors: Vectors, topics: Topics) -> Vectors:
    from scipy import sparse
    from sklearn.svm import LinearSVC

    columns, filled = zip(*map(letters.weigh, texts), strict=True)
    edges = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    parts = _FOR_LETTERS * np.concatenate(filled), np.concatenate(columns).astype(np.int32), edges
    by_letters = sparse.csr_array(parts, shape=(len(texts), len(letters.runs)))
    with warnings.catch_warnings():
        # It warns of desks with few examples for each topic, which are expected here.
        warnings.simplefilter("ignore")
        svm = LinearSVC(tol=0.1, dual=True, random_state=0)
        svm.fit(sparse.hstack([sparse.csr_array(vectors), by_letters], format="csr"), topics)
    weights = np.column_stack([svm.coef_, svm.intercept_]).T
    # Two topics get one column between them.
    return np.ascontiguousarray(weights if weights.shape[1] > 1 else weights * [-1, 1], np.float32)
