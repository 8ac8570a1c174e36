"""Answers from a Qdrant collection: `Desk(articles=QdrantRetriever(client, "help", embed))`."""

from collections.abc import Callable
from dataclasses import dataclass

from qdrant_client import QdrantClient

from deskhand import Passage, Source


@dataclass
class QdrantRetriever:
    client: QdrantClient
    collection: str
    """It measures by cosine, and each point's payload holds `path`, `title` and `text`."""

    embed: Callable[[str], list[float]]
    """The function that made the collection's vectors."""

    def search(self, question: str, limit: int) -> list[Passage]:
        found = self.client.query_points(self.collection, query=self.embed(question), limit=limit)
        return [
            Passage(Source(point.payload["path"], point.payload["title"]), point.payload["text"], point.score)
            for point in found.points
        ]
