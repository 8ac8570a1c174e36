from contextlib import closing

from helpers import source
from qdrant_client import QdrantClient, models
from qdrant_retriever import QdrantRetriever

from deskhand import Desk

ARTICLES = [
    {"path": "returns", "title": "Returns", "text": "You can return an item within 30 days."},
    {"path": "parking", "title": "Parking", "text": "Parking is free behind the shop."},
]


async def test_a_desk_answers_from_an_outside_vector_database(embedder, cache):
    def embed(text):
        return embedder.embed(text).tolist()

    with closing(QdrantClient(":memory:")) as client:
        client.create_collection("help", models.VectorParams(size=len(embed("")), distance="Cosine"))
        points = [
            models.PointStruct(id=number, vector=embed(article["text"]), payload=article)
            for number, article in enumerate(ARTICLES)
        ]
        client.upsert("help", points)
        async with Desk(articles=QdrantRetriever(client, "help", embed), cache=cache / "model") as desk:
            turn = await desk.chat("How long do I have to return something?")
            assert (source(turn), ARTICLES[0]["text"] in turn.reply) == ("returns", True)
            assert source(await desk.chat("Do you sell gift cards?")) is None
