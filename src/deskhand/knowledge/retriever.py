"""Where answers come from: the desk's own library, or an outside vector database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from deskhand.core.source import Source


@dataclass(frozen=True)
class Passage:
    source: Source

    text: str
    """Markdown, fit to send as the reply."""

    score: float
    """From 0 to 1, how likely it is to answer the question. Below `knowledge.min_score`, it is not used."""

    similarity: float = 0.0
    """Its cosine to the question, to weigh against topics and tools. Left at 0, the score is used."""


class Retriever(Protocol):
    def search(self, question: str, limit: int) -> Sequence[Passage]:
        """The best passages, best first. It is called on a worker thread, so it may block."""
        ...
