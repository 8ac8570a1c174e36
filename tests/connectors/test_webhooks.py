import asyncio
import base64
import re
import socket
import threading
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

import pytest
from helpers import Chat, records
from standardwebhooks import WebhookVerificationError
from standins.receiver import SECRET, Receiver, backlog, causes, retry_failed
from standins.server import DROP, HANG, After, Answer, Hold

from deskhand import Approvals, Call, Desk, Inbox, Kitchen, Refunds, SetupError, Unavailable
from deskhand.config.webhooks import EventType
from deskhand.connectors.webhooks.signing import Signer
from deskhand.core import ratings
from deskhand.office.imports import import_file
from deskhand.office.rehearsal import Script, play
from deskhand.office.samples import Samples
from deskhand.office.tickets import Tickets
from deskhand.web.api.staff import kitchen as kitchen_api
from deskhand.web.api.staff import tickets as tickets_api

OTHER_SECRET = "whsec_" + base64.b64encode(b"another key, of enough length").decode()
MANUAL = (Path(__file__).parents[2] / "docs/webhooks.md").read_text()
FEEDBACK = "take_feedback comment=Quick and kind; rating=5"


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv("HOOK_SECRET", SECRET)


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server
    for event in server.events():
        assert [name for name in event["data"] if f"`{name}`" not in MANUAL] == []


def hook(receiver, **more):
    return {"url": f"{receiver.url}/hooks/t0ken/", "secret_env": "HOOK_SECRET", **more}


@pytest.fixture
def desk(open_shop, receiver):
    return open_shop(webhooks=[hook(receiver)])


async def say(desk, *messages, **who):
    await Chat(desk, **who)(*messages)
    await desk.run_due()


async def later(desk, clock, **span):
    clock.advance(**span or {"hours": 1})
    await desk.run_due()


def test_the_signature_is_that_of_a_worked_example():
    at = datetime.fromtimestamp(1800000000, UTC)
    assert Signer({"KEY": SECRET}, "KEY").headers("evt_1", '{"type":"ticket.created"}', at) == {
        "webhook-id": "evt_1",
        "webhook-timestamp": "1800000000",
        "webhook-signature": "v1,LfRzJdIKa7eM1/uH1iKnd4/AWPpPNcVYUUHkOH9ummM=",
    }


def test_the_manual_has_every_event():
    assert [kind for kind in get_args(EventType) if f"`{kind}`" not in MANUAL] == []


async def test_an_escalation_and_its_ticket_are_told_from_start_to_end(desk, receiver):
    await say(desk, "person", "person", "ann@example.com")
    await Tickets(desk, "Sam").note("1001", "A note changes no field.")
    await Tickets(desk, "Sam").set_priority("1001", "urgent")
    await Inbox(desk, "Sam").resolve("c1")
    await desk.run_due()
    assert receiver.types() == [
        "ticket.created",
        "conversation.escalated",
        "ticket.updated",
        "ticket.updated",
        "ticket.resolved",
    ]
    created, escalated, addressed, raised, resolved = (event["data"] for event in receiver.events())
    assert (escalated["id"], escalated["ticket"]) == ("c1", created)
    assert (created["contact"], addressed["contact"], raised["priority"]) == (
        None,
        "ann@example.com",
        "urgent",
    )
    stored, _ = await Tickets(desk, "Sam").read("1001")
    assert resolved == tickets_api.Ticket.model_validate(stored).model_dump(mode="json")
    assert {each.path for each in receiver.taken} == {"/hooks/t0ken/"}
    assert len({each.headers["webhook-id"] for each in receiver.taken}) == 5


async def test_passing_a_conversation_to_a_team_is_an_escalation(desk, receiver):
    await say(desk, "hello")
    await Inbox(desk, "Sam").take("c1")
    await Inbox(desk, "Sam").reassign("c1", team="billing")
    await desk.run_due()
    assert receiver.events("conversation")[0]["data"]["ticket"]["team"] == "billing"


@pytest.mark.parametrize(
    ("decide", "decision", "by"),
    [("approve", "approved", "staff:Sam"), ("reject", "rejected", "staff:Sam"), (None, "expired", "desk")],
)
async def test_an_approval_is_told_when_asked_and_when_decided(
    open_shop, receiver, clock, decide, decision, by
):
    desk = open_shop(webhooks=[hook(receiver)], refunds={"approve_above": 10})
    await say(desk, "refund_order order=5004", "yes", user="C-1003")
    await (getattr(Approvals(desk, "Sam"), decide)("ORD-5004") if decide else later(desk, clock, days=4))
    await desk.run_due()
    assert receiver.types("approval") == ["approval.requested", "approval.decided"]
    asked, decided = (event["data"] for event in receiver.events("approval"))
    assert (asked["amount"], asked["record"], asked["customer_id"]) == ("75.00", "ORD-5004", "C-1003")
    assert asked["why"] and asked["decide_by"] and "Keyboard" in asked["read_back"]
    assert decided == asked | {"decision": decision, "decided_by": by}
    assert receiver.types("refund") == (["refund.created"] if decide == "approve" else [])


async def test_a_refund_is_told_as_it_stood_at_each_step(desk, receiver):
    await Chat(desk, user="C-1003")("refund_order order=5004", "yes")
    await Refunds(desk, "Sam").paid("ORD-5004")
    await desk.run_due()
    told = [
        (each["type"], each["data"]["status"], each["data"]["amount"]) for each in receiver.events("refund")
    ]
    assert told == [("refund.created", "pending", "75.00"), ("refund.paid", "done", "75.00")]


async def test_feedback_is_told_without_its_secrets(desk, receiver):
    await say(desk, FEEDBACK)
    await ratings.rate(desk.wiring, "c1", 2, "Très lent. My PIN is 4821, card 4242 4242 4242 4242")
    await desk.run_due()
    first, second = (event["data"] for event in receiver.events("feedback.received"))
    assert (first["rating"], first["text"], second["rating"]) == (5, "Quick and kind", 2)
    assert second["text"].startswith("Très lent.") and not re.search("4821|4242 4242", second["text"])


class TwoSoups:
    async def propose(self, view):
        changes = [{"do": "add", "item": "soup", "quantity": 2, "options": ["bread"], "without": ["butter"]}]
        return Call("update_cart", {"changes": changes, "name": "Ana", "table": 7})


async def test_a_point_of_sale_gets_the_whole_order(receiver, tmp_path, clock):
    settings = {
        "skills": ["restaurant"],
        "knowledge": {"embedding_model": "none"},
        "webhooks": [hook(receiver)],
    }
    (menu := tmp_path / "menu.csv").write_text(
        "name,price,option_groups,group\nsoup,4.50,sides,\nbread,0.50,,sides\nbutter,0,,sides\n"
    )
    async with Desk(settings, brain=TwoSoups(), clock=clock) as desk:
        import_file(desk.wiring, "menu", menu)
        await say(desk, "Two soups with bread, no butter, for Ana at table 7")
        assert receiver.events() == []
        await say(desk, "yes")
        shown = kitchen_api.FoodOrder.model_validate(await Kitchen(desk, "Sam").order("1001"))
        await Kitchen(desk, "Sam").cancel("1001")
    assert receiver.types() == ["order.placed", "order.cancelled"]
    placed, cancelled = (event["data"] for event in receiver.events())
    assert placed == shown.model_dump(mode="json") | {"conversation": "c1", "customer_id": None}
    assert (placed["number"], placed["table"], placed["total"]) == ("ORD-1001", 7, "10.00")
    soup = {"item": "soup", "quantity": 2, "price": "5.00", "options": ["bread"], "without": ["butter"]}
    assert placed["lines"] == [soup | {"notes": []}]
    assert cancelled == placed | {"status": "cancelled"}


async def test_imports_and_rehearsals_tell_nobody(desk, receiver, tmp_path):
    (old := tmp_path / "old.csv").write_text("id,summary,status\n7,An old matter,open\n")
    import_file(desk.wiring, "tickets", old)
    script = Script.model_validate({"name": "person", "turns": [{"say": "person", "outcome": "escalate"}]})
    assert (await play(desk, script, Samples())).differences == []
    await desk.run_due()
    assert "An old matter" in [row["summary"] for row in records(desk, "tickets")]
    assert receiver.requests == []


async def test_an_endpoint_chooses_its_events(open_shop, receiver):
    await say(open_shop(webhooks=[hook(receiver, events=["feedback.received"])]), FEEDBACK, "person")
    assert receiver.types() == ["feedback.received"]


@pytest.mark.parametrize(
    "fault", [Answer(500), Answer(400), Answer(401), Answer(404), DROP, HANG, After(DROP)], ids=str
)
async def test_a_receiver_that_recovers_after_a_restart_gets_one_id_and_body(
    open_shop, receiver, clock, fault
):
    settings = {"webhooks": [hook(receiver, events=["ticket.created"])]}
    receiver.script("POST", fault)
    desk = open_shop(**settings, limits={"tool_seconds": 0.5 if fault is HANG else 20})
    await say(desk, "person")
    [(cause, is_retried)] = causes(desk)
    assert is_retried and cause.startswith("127.0.0.1-") and "t0ken" not in cause
    await Tickets(desk, "Sam").set_priority("1001", "urgent")
    desk.wiring.database.close()

    await later(restarted := open_shop(**settings), clock)
    first, second = receiver.requests
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert receiver.events()[-1]["data"]["priority"] == "medium"
    assert backlog(restarted) == []


async def test_retry_after_holds_back_the_whole_endpoint(desk, receiver, clock):
    receiver.script("POST", Answer(429, headers={"Retry-After": "600"}))
    await say(desk, "person")
    await later(desk, clock, minutes=9)
    assert len(receiver.requests) == 1
    await later(desk, clock, minutes=1)
    assert receiver.types() == ["ticket.created", "conversation.escalated"]


async def test_a_redirect_is_not_followed(desk, receiver):
    receiver.script("POST", Answer(307, headers={"Location": f"{receiver.url}/elsewhere"}))
    await say(desk, FEEDBACK)
    assert len(receiver.requests) == 1
    assert causes(desk)[0][0].endswith("answered 307. Redirects are not followed.")


async def test_a_body_that_is_turned_down_is_given_up_and_holds_up_no_other(desk, receiver):
    receiver.script("POST", Answer(422))
    await say(desk, "person")
    assert receiver.types() == ["conversation.escalated"]
    assert [is_retried for _, is_retried in causes(desk)] == [False]


async def test_410_switches_an_endpoint_off_until_a_retry_succeeds(desk, receiver, clock):
    receiver.script("POST", Answer(410))
    await say(desk, "person")
    await later(desk, clock, days=2)
    assert len(receiver.requests) == 1
    assert [("410" in cause, is_retried) for cause, is_retried in causes(desk)] == [(True, False)] * 2

    await retry_failed(desk)
    await say(desk, FEEDBACK)
    assert receiver.types() == ["ticket.created", "conversation.escalated", "feedback.received"]


async def test_a_dead_endpoint_holds_up_no_other(open_shop, receiver):
    with Receiver() as stuck:
        stuck.script("POST", hold := Hold())
        receiver.script("POST", None, After(second := Hold()))
        desk = open_shop(webhooks=[hook(stuck), hook(receiver)])
        work = asyncio.create_task(say(desk, "person"))
        assert await asyncio.to_thread(lambda: hold.reached.wait(15) and second.reached.wait(15))
        assert (len(receiver.taken), len(stuck.taken)) == (2, 0)
        hold.released.set()
        second.released.set()
        await work
        assert stuck.types() == receiver.types()


async def test_deliveries_keep_to_their_endpoint_when_the_settings_change(open_shop, receiver, clock):
    with Receiver() as other:
        other.script("POST", Answer(503))
        desk = open_shop(webhooks=[hook(other), hook(receiver, events=["ticket.created"])])
        await say(desk, FEEDBACK)
        await later(desk := open_shop(webhooks=[hook(receiver)]), clock)
        assert receiver.requests == [] and len(backlog(desk)) == 1
        await later(open_shop(webhooks=[hook(receiver), hook(other)]), clock)
        assert (receiver.types(), other.types()) == ([], ["feedback.received"])


async def test_a_name_takes_waiting_deliveries_to_a_new_address(open_shop, receiver, clock):
    receiver.script("POST /hooks", Answer(404))
    await say(desk := open_shop(webhooks=[hook(receiver)]), FEEDBACK)
    name = causes(desk)[0][0].split()[0]
    await later(open_shop(webhooks=[hook(receiver, url=f"{receiver.url}/mended", name=name)]), clock)
    assert [each.path for each in receiver.taken] == ["/mended"]


async def test_either_key_verifies_during_a_rotation(open_shop, receiver, monkeypatch):
    monkeypatch.setenv("HOOK_SECRET", f"{OTHER_SECRET} {SECRET}")
    await say(open_shop(webhooks=[hook(receiver)]), FEEDBACK)
    assert receiver.events(secret=OTHER_SECRET) == receiver.events(secret=SECRET) != []
    with pytest.raises(WebhookVerificationError):
        receiver.events(secret="whsec_" + "A" * 32)


async def test_an_answer_with_no_end_is_not_read(open_shop):
    def pour(server):
        with server.accept()[0] as line, suppress(OSError):
            line.recv(65536)
            line.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            while True:
                line.sendall(b"x" * 4096)

    with socket.create_server(("127.0.0.1", 0)) as server:
        (pouring := threading.Thread(target=pour, args=(server,), daemon=True)).start()
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        await say(desk := open_shop(webhooks=[{"url": url, "secret_env": "HOOK_SECRET"}]), FEEDBACK)
        pouring.join(15)
    assert (backlog(desk), pouring.is_alive()) == ([], False)


async def test_doctor_connects_and_sends_nothing(open_shop):
    with Receiver() as server:
        desk = open_shop(webhooks=[hook(server, name="till")])
        assert (await desk.engine.connectors[0].check(desk.wiring)).startswith("till takes connections")
    assert server.requests == []
    with pytest.raises(Unavailable, match="till could not be reached"):
        await desk.engine.connectors[0].check(desk.wiring)


@pytest.mark.parametrize(
    ("tables", "value", "error"),
    [
        ([{}], "", "in .env as KEY"),
        ([{}], "whsec_not+base64!", "KEY must be whsec_ and some base64"),
        ([{}, {}], SECRET, "Give each a `name`"),
        ([{"url": "till.example.com"}], SECRET, r"webhooks\[1\].url: give an address"),
        ([{"events": ["ticket.create"]}], SECRET, "ticket.created"),
    ],
)
def test_a_mistake_in_the_settings_is_explained(tables, value, error):
    webhooks = [{"url": "http://127.0.0.1/hook", "secret_env": "KEY"} | table for table in tables]
    with pytest.raises(SetupError, match=error):
        Desk({"webhooks": webhooks}, secrets={"KEY": value})
