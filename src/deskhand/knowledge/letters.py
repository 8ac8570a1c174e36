"""A text as runs of two to four letters, weighted by rarity. They catch words that a vector blurs."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.embedding import Vectors
from deskhand.language.text import fold

_MOST_RUNS = 30_000
_MOST_CHARACTERS = 1000


class Letters:
    """TF-IDF. scikit-learn's own would add a second's importing to every start."""

    def __init__(self, runs: Sequence[str], rarity: Vectors) -> None:
        self.runs, self.rarity = runs, rarity
        self._columns = {run: column for column, run in enumerate(runs)}

    @classmethod
    def learn(cls, texts: Sequence[str]) -> Self:
        spread = Counter(run for text in texts for run in _runs(text)).most_common(_MOST_RUNS)
        rarity = [1 + math.log((1 + len(texts)) / (1 + count)) for _, count in spread]
        return cls([run for run, _ in spread], np.array(rarity, np.float32))

    def weigh(self, text: str) -> tuple[NDArray[np.intp], Vectors]:
        """The columns that a text fills, and their weights."""
        found = [(self._columns[run], count) for run, count in _runs(text).items() if run in self._columns]
        columns, counts = np.array(found, np.intp).reshape(-1, 2).T
        weights = ((1 + np.log(counts)) * self.rarity[columns]).astype(np.float32)
        return columns, weights / np.float32(np.linalg.norm(weights) or 1)


def _runs(text: str) -> Counter[str]:
    padded = [f" {word} " for word in fold(text[:_MOST_CHARACTERS]).split()]
    return Counter(
        [
            word[start : start + size]
            for word in padded
            for size in (2, 3, 4)
            for start in range(len(word) - size + 1)
        ]
    )
