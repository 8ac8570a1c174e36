import uuid

import pytest
import redis
from helpers import Chat, Obedient, records, sample_shop
from standins.post_office import free_port

from deskhand import Desk, SetupError, StorageError
from deskhand.core import ratings


@pytest.fixture
def keys(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        client.flushall()
        yield client


@pytest.fixture
async def shop(tmp_path, clock, redis_url, keys):
    async with sample_shop(tmp_path, clock, redis_url=redis_url, redis_hours=2) as desk:
        yield desk


def in_sql(desk):
    return [row["id"] for row in records(desk, "conversations")]


async def test_questions_stay_out_of_sql_and_every_key_expires(shop, keys):
    await Chat(shop, user="C-1002")("hello", "order_status order=5003")
    assert in_sql(shop) == []
    assert {round(keys.ttl(key) / 3600) for key in keys.scan_iter()} == {2}


@pytest.mark.parametrize(
    ("user", "message"),
    [("C-1002", "refund_order order=5003"), (None, "person"), (None, "John Doe, PIN 1234")],
)
async def test_it_moves_for_good_before_it_comes_to_anything(shop, keys, user, message):
    chat = Chat(shop, user=user)
    await chat("hello", message, "no", "thanks")
    assert (in_sql(shop), keys.keys()) == (["c1"], [])
    assert len(await chat.said_by("customer")) == 4


async def test_a_rating_keeps_it(shop):
    await Chat(shop)("hello")
    await ratings.rate(shop.wiring, "c1", 5, "")
    assert in_sql(shop) == ["c1"]


async def test_a_copy_left_in_redis_is_never_read(shop, keys):
    await Chat(shop)("hello")
    before = {key: keys.dump(key) for key in keys.scan_iter()}
    await Chat(shop)("person")
    for key, value in before.items():
        keys.restore(key, 0, value)
    assert await Chat(shop).said_by("customer") == ["hello", "person"]


async def test_one_that_has_expired_begins_again(shop, keys):
    await Chat(shop)("hello")
    keys.flushall()
    assert "automated" in (await Chat(shop)("again")).reply
    assert await Chat(shop).said_by("customer") == ["again"]


async def test_desks_with_other_names_share_nothing(redis_url):
    one, other = (Desk({"name": uuid.uuid4().hex, "redis_url": redis_url}, brain=Obedient()) for _ in "12")
    async with one, other:
        await Chat(one)("hello")
        assert await other.history("c1") == []


async def test_without_redis_what_is_in_sql_carries_on(shop, tmp_path, clock):
    await Chat(shop, user="C-1002")("refund_order order=5003")
    async with sample_shop(tmp_path, clock, redis_url=f"redis://:hush@127.0.0.1:{free_port()}") as cut_off:
        assert (await Chat(cut_off, user="C-1002")("yes")).actions[0].status in ("pending", "awaiting_staff")
        with pytest.raises(
            StorageError, match=r"^Redis at 127\.0\.0\.1:\d+ could not be used \(ConnectionError\)\.$"
        ):
            await Chat(cut_off, "new")("hello")


def test_a_wrong_address_is_named():
    with pytest.raises(SetupError, match="redis://host"):
        Desk({"redis_url": "localhost:6379"})
