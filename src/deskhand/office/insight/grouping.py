"""Puts an unanswered question with the others that mean the same."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from sqlalchemy import Connection, select

from deskhand.brains.local.sorter import Sorter
from deskhand.knowledge.embedding import Grasp, Vectors, cosines
from deskhand.store.tables.insight import gaps

# A model takes any two texts in a language foreign to it to be alike.
_SAME_FROM = {Grasp.NATIVE: 0.6, Grasp.SHARED: 0.7, Grasp.FOREIGN: 0.8, Grasp.WORDS: 0.55}
_LATEST_COMPARED = 2000


class GapStatus(StrEnum):
    OPEN = auto()
    CLOSED = auto()
    DISMISSED = auto()


@dataclass(frozen=True)
class Space:
    """Vectors can be compared only within one."""

    language: str
    embedder: str
    same_from: float


@dataclass(frozen=True)
class Meaning:
    space: Space
    vector: Vectors


def meaning_of(question: str, sorter: Sorter) -> Meaning:
    embedder, language = sorter.embedder, sorter.language
    space = Space(language.code, embedder.name, _SAME_FROM[embedder.grasp(language)])
    return Meaning(space, embedder.embed(question))


class Groups:
    """Good for one transaction.

    A dismissed gap goes on gathering, so that it stays dismissed. A closed one does not: if its question
    goes unanswered again, staff must see that.
    """

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._known: dict[Space, tuple[list[int], list[Vectors]]] = {}

    def gap_for(self, meaning: Meaning) -> int:
        if meaning.space not in self._known:
            self._known[meaning.space] = self._load(meaning.space)
        ids, vectors = self._known[meaning.space]
        if ids and (likeness := cosines(np.array(vectors), meaning.vector)).max() >= meaning.space.same_from:
            return ids[int(likeness.argmax())]
        ids.append(self._open(meaning))
        vectors.append(meaning.vector)
        return ids[-1]

    def _load(self, space: Space) -> tuple[list[int], list[Vectors]]:
        gathering = select(gaps.c.id, gaps.c.vector).where(
            gaps.c.status != GapStatus.CLOSED,
            gaps.c.language == space.language,
            gaps.c.embedder == space.embedder,
        )
        rows = self._db.execute(gathering.order_by(gaps.c.id.desc()).limit(_LATEST_COMPARED)).all()
        return [row.id for row in rows], [np.frombuffer(row.vector, np.float32) for row in rows]

    def _open(self, meaning: Meaning) -> int:
        row = {
            "status": GapStatus.OPEN,
            "language": meaning.space.language,
            "embedder": meaning.space.embedder,
            "vector": meaning.vector.astype(np.float32).tobytes(),
        }
        return int(self._db.execute(gaps.insert().returning(gaps.c.id), row).scalar_one())
