"""The audit trail shows any change, and who has read what."""

import pytest
from helpers import Chat, records
from sqlalchemy import text

from deskhand.office.inbox import Inbox
from deskhand.office.privacy import trail
from deskhand.office.privacy.requests import Requests
from deskhand.office.refunds import Refunds


@pytest.fixture
async def desk(open_shop):
    desk = open_shop()
    await Chat(desk, "c1", "C-1002")("refund_order order=5003", "yes")
    await Chat(desk, "c2", "C-1003")("refund_order order=5004", "yes")
    await Refunds(desk, "Sam").paid("ORD-5004")
    await Requests(desk, "Sam").erase("C-1003")
    return desk


def verified(desk, head=None):
    with desk.wiring.database.reading() as db:
        return trail.verify(db, head)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE {} SET amount = 1 WHERE id = 2",
        "UPDATE {} SET actor = 'staff:Kim' WHERE id = 2",
        "UPDATE {} SET customer_id = 'C-1001' WHERE id = 2",
        "DELETE FROM {} WHERE id = 1",
        "DELETE FROM {} WHERE id = 2",
        "UPDATE {0} SET customer_id = NULL, salt = NULL, erased_in = (SELECT max(id) FROM {0}) WHERE id = 2",
        "UPDATE {} SET customer_id = NULL, salt = NULL, erased_in = 999 WHERE id = 2",
        "UPDATE {} SET record = 'ORD-1' WHERE erased_in IS NOT NULL",
        "DELETE FROM {} WHERE id > 2",
    ],
)
async def test_tampering_shows(desk, change):
    head = verified(desk)
    with desk.wiring.database.writing() as db:
        assert db.execute(text(change.format("deskhand_audit"))).rowcount
    with pytest.raises(trail.Tampered):
        verified(desk, head)


async def test_a_head_that_was_noted_outlasts_an_erasure(desk):
    head = verified(desk)
    await Refunds(desk, "Sam").paid("ORD-5003")
    await Requests(desk, "Sam").erase("C-1002")
    assert verified(desk, head).id > head.id


async def test_each_sitting_with_a_conversation_is_recorded(desk, clock):
    for name, minutes in [("Sam", 0), ("Sam", 1), ("Kim", 1), ("Sam", 60)]:
        clock.advance(minutes=minutes)
        await Inbox(desk, name).background("c1")
    read = [
        (each["actor"], each["conversation"]) for each in records(desk, "audit") if each["event"] == "read"
    ]
    assert read == [("staff:Sam", "c1"), ("staff:Kim", "c1"), ("staff:Sam", "c1")]
