"""What is older than the desk keeps things."""

import asyncio

from helpers import Chat, mails, records, refunds

from deskhand.forgetting import retention
from deskhand.office.inbox import Inbox
from deskhand.office.privacy.requests import Requests
from deskhand.office.refunds import Refunds


def conversations(desk):
    return sorted(each["id"] for each in records(desk, "conversations") if each["messages"])


async def test_old_conversations_go_unless_somebody_still_waits(open_shop, clock, tmp_path):
    desk = open_shop(retention={"conversation_days": 30})
    await Chat(desk, "idle")("hello")
    await Chat(desk, "queued")("person")
    await Chat(desk, "owed", "C-1002")("refund_order order=5003", "yes")
    await Chat(desk, "paid", "C-1003")("refund_order order=5004", "yes")
    await Refunds(desk, "Sam").paid("ORD-5004")
    await desk.run_due()
    assert mails(tmp_path)
    clock.advance(days=29)
    await Chat(desk, "recent")("hello")
    await retention.enforce(desk.wiring)
    assert len(conversations(desk)) == 5
    clock.advance(days=2)
    await retention.enforce(desk.wiring)
    assert (conversations(desk), mails(tmp_path)) == (["owed", "queued", "recent"], [])
    assert ("ORD-5004", "75.00", "done") in refunds(desk)
    assert records(desk, "audit")[-1]["rule"] == "removed:2"
    clock.advance(days=-31)
    assert "already" in (await Chat(desk, "again", "C-1003")("refund_order order=5004")).reply
    await Requests(desk, "Sam").erase("C-1003")
    assert "C-1003" not in str(records(desk, "audit") + records(desk, "refunds"))


async def test_an_old_ticket_is_emptied_and_its_number_is_not_used_again(open_shop, clock):
    desk = open_shop(retention={"ticket_days": 7})
    await Chat(desk, "done")("person")
    await Inbox(desk, "Sam").resolve("done")
    clock.advance(days=8)
    async with desk:
        async with asyncio.timeout(30):
            while records(desk, "tickets")[0]["summary"] != "(erased)":
                await asyncio.sleep(0.02)
        await Chat(desk, "new")("person")
        assert [each["id"] for each in records(desk, "tickets")] == ["TKT-1001", "TKT-1002"]
        assert conversations(desk) == ["done", "new"]
