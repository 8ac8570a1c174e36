"""Turns a topic's score into the chance that it is right, going by guesses at held-back examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.topic_model import Scores

Numbers = NDArray[np.float64]

# For the score, the lead and the bias. A desk with few examples stays near these.
_USUAL = np.array([1.5, 3.0, -1.0])
_PULL_OF_THE_USUAL = 2.0

# Every example belongs to some topic, but a real message may belong to none. It is taken for a stranger
# if no example is near it, or if it scores well below all but a few of the right guesses.
_FAR_BY_MEANING, _FAR_BY_WORDS = 0.37, 0.27
_FAR_ACROSS_LANGUAGES = 0.5
_RARELY, _WELL_BELOW = 0.013, 0.23
_ENOUGH_TO_TELL = 200
_HAZE = 0.03

# Examples resemble each other more than real messages resemble them, so some room for error is kept.
_ERRORS_SPENT = 0.85
_LEAST_THRESHOLD = 0.25


@dataclass(frozen=True)
class Calibration:
    weights: Numbers

    strange: Numbers
    """The similarity and the score at which a message is as likely to be a stranger as not."""

    @classmethod
    def fit(cls, guesses: Sequence[Scores], right: Sequence[bool], *, knows_meaning: bool) -> Self:
        """Logistic regression, drawn towards the usual weights."""
        from scipy.optimize import minimize

        facts, signs = _facts(guesses), np.where(right, 1, -1)

        def loss(weights: Numbers) -> float:
            misfit = np.logaddexp(0, -signs * (facts @ weights)).sum()
            return float(misfit + _PULL_OF_THE_USUAL * ((weights - _USUAL) ** 2).sum() / 2)

        scores = facts[signs > 0, 0]
        lowest = np.quantile(scores, _RARELY) - _WELL_BELOW if len(scores) >= _ENOUGH_TO_TELL else -np.inf
        far = _FAR_BY_MEANING if knows_meaning else _FAR_BY_WORDS
        return cls(minimize(loss, _USUAL).x, np.array([far, lowest]))

    def across_languages(self) -> Self:
        """For a message in another language than the examples, which no held-back example was."""
        return replace(self, strange=np.array([_FAR_ACROSS_LANGUAGES, self.strange[1]]))

    def confidences(self, guesses: Sequence[Scores]) -> Numbers:
        nearness = np.array([(guess.similarity, guess.score) for guess in guesses]).reshape(-1, 2)
        familiar = _sigmoid((nearness - self.strange) / _HAZE).min(axis=1)
        return np.asarray(_sigmoid(_facts(guesses) @ self.weights) * familiar)


def threshold(confidence: Numbers, right: NDArray[np.bool_], precision: float) -> float:
    """The lowest confidence from which guesses were, and were expected to be, right often enough."""
    order = np.argsort(-confidence)
    reached = np.minimum(confidence[order].cumsum(), right[order].cumsum()) / np.arange(1, len(order) + 1)
    taken = np.flatnonzero(1 - reached <= (1 - precision) * _ERRORS_SPENT).max(initial=-1) + 1
    first_left_out = confidence[order][taken:].max(initial=0)
    # A few examples prove little, so the fewer they are, the less doubt a guess may have.
    most_doubt = (1 - precision) * (4 + len(order) / 10)
    lowest = max(np.nextafter(first_left_out, 1), 1 - most_doubt, _LEAST_THRESHOLD)
    # Guesses that are each as sure as the precision meet it together, whatever the examples show.
    return float(min(lowest, precision))


def _facts(guesses: Sequence[Scores]) -> Numbers:
    return np.array([(guess.score, guess.lead, 1) for guess in guesses], np.float64).reshape(-1, 3)


def _sigmoid(values: Numbers) -> Numbers:
    return np.asarray(np.exp(-np.logaddexp(0, -values)))
