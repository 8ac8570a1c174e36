import pytest
from sqlalchemy import select

from deskhand.store.schema import metadata


@pytest.fixture
def traces():
    """Finds words in every table and in Redis, and in the bytes of every file that a desk writes."""

    def find(desk, folder, *words):
        database = desk.wiring.database
        with database.reading() as db:
            held = {
                name: repr(db.execute(select(table)).all()).encode()
                for name, table in metadata.tables.items()
            }
        held |= {
            str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()
        }
        if database.redis:
            from redis import Redis

            with Redis.from_url(desk.wiring.settings.redis_url) as redis:
                held |= {
                    key.decode(): redis.get(key) for key in redis.scan_iter() if redis.type(key) == b"string"
                }
        return sorted(
            (place, word)
            for place, content in held.items()
            for word in words
            if word.lower().encode() in (place.encode() + content).lower()
        )

    return find
