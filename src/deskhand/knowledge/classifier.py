"""Learns a desk's topics from its examples, and knows how far to trust its guesses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deskhand.knowledge.cache import Arrays, Cache, as_array, fingerprint, from_array
from deskhand.knowledge.calibration import Calibration, threshold
from deskhand.knowledge.embedding import Embedder, Vectors
from deskhand.knowledge.spelling import Vocabulary, spellings
from deskhand.knowledge.topic_model import Scores, TopicModel, Topics
from deskhand.language.text import words

NONE = "none"
"""The topic of what a desk does not handle."""

# Raise it when the way of learning changes, so that what is cached is learnt again.
_EDITION = "1"
_FOLDS = 5
_FEW_WORDS_KNOWN = 0.34
_ENOUGH_HELD_BACK = 3000


class Example(NamedTuple):
    text: str
    topic: str


@dataclass(frozen=True)
class Guess:
    topic: str

    confidence: float
    """The chance that the topic is right."""

    sure: bool
    """Whether that is enough for the precision that the desk asks."""

    similarity: float
    """The cosine of the topic's nearest example."""


class Classifier:
    def __init__(
        self,
        examples: Sequence[Example],
        embedder: Embedder,
        cache: Cache,
        precision: float,
        kept_as: str = "topics",
    ) -> None:
        self._embedder, self._model = embedder, None
        self.topics = sorted({example.topic for example in examples})
        self.vocabulary, self.threshold, self.coverage = Vocabulary([]), precision, 0.0
        if not examples:
            return
        # A repeated row would be held back beside its own copy, and make guessing look easy.
        distinct = sorted(set(examples))
        made_from = fingerprint(_EDITION, embedder.name, *(part for example in distinct for part in example))
        learnt = cache.load(kept_as, made_from)
        if learnt is None:
            learnt = _learn(distinct, self.topics, embedder)
            cache.save(kept_as, made_from, learnt)
        self._model = TopicModel.unpack(learnt)
        self._calibration = Calibration(learnt["calibration"], learnt["strange"])
        self.vocabulary = Vocabulary(from_array(learnt["spellings"]))
        self.threshold = threshold(learnt["confidence"], learnt["right"], precision)
        self.coverage = float((learnt["confidence"] >= self.threshold).sum() / (len(learnt["right"]) or 1))

    def guess(self, text: str) -> Guess | None:
        if self._model is None:
            return None
        is_across = self._embedder.is_multilingual and self._is_in_other_words(text)
        # The few runs of letters that two languages share are shared by chance.
        scores = self._model.score("" if is_across else text, self._embedder.embed(text))
        calibration = self._calibration.across_languages() if is_across else self._calibration
        [confidence] = calibration.confidences([scores]).tolist()
        return Guess(self.topics[scores.topic], confidence, confidence >= self.threshold, scores.similarity)

    def _is_in_other_words(self, text: str) -> bool:
        said = words(text)
        return sum(word in self.vocabulary.known for word in said) < _FEW_WORDS_KNOWN * len(said)


def _learn(examples: Sequence[Example], names: Sequence[str], embedder: Embedder) -> Arrays:
    texts, numbers = [example.text for example in examples], {name: at for at, name in enumerate(names)}
    topics = np.array([numbers[example.topic] for example in examples])
    vectors = embedder.embed_all(texts, "Reading the examples")
    folds = _folds(topics)
    guesses: list[Scores] = []
    right: list[bool] = []
    for done, held_back in enumerate(folds):
        embedder.progress("Learning the topics", done, len(folds) + 1)
        for scores, is_right in _trial(texts, vectors, topics, held_back):
            guesses.append(scores)
            right.append(is_right)
    embedder.progress("Learning the topics", len(folds), len(folds) + 1)
    model = TopicModel.train(texts, vectors, topics)
    calibration = Calibration.fit(guesses, right, knows_meaning=embedder.knows_meaning)
    embedder.progress("Learning the topics", len(folds) + 1, len(folds) + 1)
    return {
        **model.pack(),
        "calibration": calibration.weights,
        "strange": calibration.strange,
        "confidence": calibration.confidences(guesses),
        "right": np.array(right, np.bool_),
        "spellings": as_array(spellings(texts)),
    }


def _folds(topics: Topics) -> list[Topics]:
    """Groups of rows to hold back in turn: a share of every topic, but never a topic's only example."""
    shuffled = np.random.default_rng(0).permutation(len(topics))
    counts = Counter(topics.tolist())
    dealt = np.array(
        [row for row in shuffled[np.argsort(topics[shuffled], kind="stable")] if counts[topics[row]] > 1]
    )
    folds = [dealt[first::_FOLDS] for first in range(min(_FOLDS, len(dealt)))]
    return folds[: -(-_ENOUGH_HELD_BACK // len(folds[0]))] if folds else []


def _trial(
    texts: Sequence[str], vectors: Vectors, topics: Topics, held_back: Topics
) -> Iterator[tuple[Scores, bool]]:
    kept = np.setdiff1d(np.arange(len(texts)), held_back)
    model = TopicModel.train([texts[row] for row in kept], vectors[kept], topics[kept])
    for row in held_back:
        scores = model.score(texts[row], vectors[row])
        yield scores, scores.topic == topics[row]
