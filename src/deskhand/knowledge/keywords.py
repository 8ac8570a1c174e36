"""BM25 over excerpts. The usual library brings SciPy, whose import alone would double the time to start."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.embedding import Vectors

_SATURATION, _FOR_LENGTH = 1.2, 0.75


class Keywords:
    def __init__(self, excerpts: Sequence[NDArray[np.uint32]], articles: Sequence[int]) -> None:
        """Each excerpt is rows of a term's code and its count. `articles` says whose each is, in order."""
        self._size, self._articles = len(excerpts), len(set(articles))
        codes, counts = np.concatenate([np.empty((0, 2), np.uint32), *excerpts]).T
        rows = np.repeat(np.arange(self._size, dtype=np.int32), [len(terms) for terms in excerpts])
        lengths = np.bincount(rows, counts, self._size)
        relative = lengths[rows] * self._size / (lengths.sum() or 1)
        weights = counts / (counts + _SATURATION * (1 - _FOR_LENGTH + _FOR_LENGTH * relative))
        order = np.argsort(codes, kind="stable")
        codes, self._rows, self._weights = codes[order], rows[order], weights[order].astype(np.float32)
        known, starts = np.unique(codes, return_index=True)
        # Rarity goes by articles, so that a long one does not make its own subject look common.
        is_first = np.diff(np.array(articles, np.int32)[self._rows], prepend=-1) != 0
        is_first[starts] = True
        spread = np.add.reduceat(is_first, starts, dtype=np.int32)
        ends = [*starts[1:].tolist(), len(codes)]
        self._postings = dict(
            zip(known.tolist(), zip(starts.tolist(), ends, spread.tolist(), strict=False), strict=True)
        )

    def rarity(self, code: int) -> float:
        spread = self._postings.get(code, (0, 0, 0))[2]
        return math.log(1 + (self._articles - spread + 0.5) / (spread + 0.5))

    def scores(self, codes: Iterable[int]) -> Vectors:
        """Each excerpt's score, as a share of the most that the terms could earn."""
        scores, most = np.zeros(self._size, np.float32), 0.0
        for code in codes:
            start, end, _ = self._postings.get(code, (0, 0, 0))
            scores[self._rows[start:end]] += self.rarity(code) * self._weights[start:end]
            most += self.rarity(code)
        return scores / np.float32(most or 1)
