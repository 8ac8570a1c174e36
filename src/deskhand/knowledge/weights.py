"""What each kind of evidence is worth, which depends on how well the model reads the language."""

from dataclasses import dataclass
from typing import NamedTuple

from deskhand.knowledge.embedding import Grasp


class Evidence(NamedTuple):
    """For and against an excerpt answering a question."""

    sentence: float
    """The cosine of its closest sentence or title."""

    words: float
    """How well each of the question's words is met by one of its own, the rarer ones counting more."""

    keywords: float
    merit: float
    lead: float
    """Over the best other article."""

    margin: float
    """Over the next few."""

    length: float
    """The logarithm of the question's. A long one never fits as closely as a short one."""


@dataclass(frozen=True)
class Merit:
    """What ranks excerpts."""

    keywords: float
    sentence: float
    words: float

    unrelated: float
    """The merit of an article on another subject, which stands in for rivals that a small desk lacks."""


@dataclass(frozen=True)
class Weights:
    merit: Merit

    odds: Evidence
    """With the bias, the logarithm of the odds that an excerpt answers."""

    bias: float


# All of these were fitted to development questions. docs/benchmarks.md says which.
OUTLINE = (0.1, 0.07, 0.17)
_USUAL = Merit(keywords=0.08, sentence=0.26, words=0.32, unrelated=0.15)
_BY_SPELLING = Merit(keywords=0.8, sentence=0.26, words=0.5, unrelated=0.3)
_BY_GRASP = {
    Grasp.NATIVE: Weights(_USUAL, Evidence(5.4, 8.2, -2, 0.5, 4.8, 8.9, 1.1), -8.8),
    Grasp.WORDS: Weights(_USUAL, Evidence(-1.3, -5, 5.6, 4.6, 2.9, 11.8, 1.1), -4.4),
    Grasp.SHARED: Weights(_BY_SPELLING, Evidence(2.1, 1.2, 0.8, 0.9, 5.7, 9.5, 1.7), -7.0),
    Grasp.FOREIGN: Weights(_BY_SPELLING, Evidence(-0.6, 1.1, 2.5, 0.3, 6.9, 10.2, 2.3), -6.5),
}
_ACROSS = Weights(_BY_SPELLING, Evidence(1.8, 7.4, -0.6, -1.4, 5.2, 9.5, 1.2), -6.7)


def weights_for(grasp: Grasp, *, is_across: bool) -> Weights:
    """`is_across` is for a question in another language than the articles, with which it shares few words."""
    return _ACROSS if is_across and grasp is Grasp.SHARED else _BY_GRASP[grasp]
